"""Parts of a client's page that are drawn only once they are opened, so that the first screen need not wait."""

from collections.abc import Callable

from dash import Input, Output, State, html, no_update
from dash.development.base_component import Component

from dashboard.access.permissions import May, callback
from dashboard.components.actions import attributes
from dashboard.components.states import Query
from dashboard.context import Scope, open_client, open_finances
from pipeline.views.finances import Finances

Draw = Callable[[Finances, Query], Component | None]


def fold(name: str, title: str, hint: str) -> Callable[[Draw], Draw]:
    """Put what a function draws under a title. A link with `name`=open has it open from the start."""

    def wrap(draw: Draw) -> Draw:
        def body(finances: Finances, query: Query) -> Component:
            return draw(finances, query) or html.P("The files show none of this.", className="muted")

        @callback(
            May.READ,
            Output(f"{name}-fold", "children"),
            Input(f"{name}-title", "n_clicks"),
            State("household", "data"),
            State("client", "data"),
            State("scope", "data"),
            prevent_initial_call=True,
        )
        def show_fold(clicks: int | None, is_household: bool, key: int, scope: Scope) -> object:
            if not (clicks or 0) % 2:  # It is closed again, or was open from the start.
                return no_update
            return body(open_finances(open_client(scope, key), is_household), {})

        def folded(finances: Finances, query: Query) -> Component:
            is_open = query.get(name) == "open"
            return html.Details(
                [
                    html.Summary(fold_title(title, hint), id=f"{name}-title"),
                    html.Div(body(finances, query) if is_open else None, id=f"{name}-fold"),
                ],
                open=is_open,
                className="fold",
                **attributes(data_link=name),
            )

        return folded

    return wrap


def fold_title(title: str, hint: str) -> list[Component]:
    return [html.H2(title), html.Span(hint, className="muted")]
