"""What a correction would do, before it is saved."""

import pandas as pd
from dash import html
from dash.development.base_component import Component

from dashboard.components.layout import note
from dashboard.components.tables import Column, table
from pipeline.concerns.wording import describe_concern
from pipeline.core import formats
from pipeline.services.runs.correction_trials import Effect
from pipeline.views.run_view import RunView

MOST_CONCERNS = 3
_FIGURES = {
    "income": "Income",
    "spending": "Spending",
    "to_investments": "To investments",
    "from_investments": "From investments",
    "borrowing": "Borrowing",
    "other_in": "Other money in",
}


def effect_of(view: RunView, effect: Effect) -> Component:
    money = formats.in_currency(view.book.currency)
    ways = {"payment": effect.paid, "refund": effect.refunded, "receipt": effect.received}
    moved = [
        f"{formats.count(each.rows, way)} ({money(each.amount)})" for way, each in ways.items() if each.rows
    ]
    whose = f" of {formats.count(effect.clients, 'client')}" if effect.reached > 1 else ""
    lead = (
        f"This changes {formats.listing(moved)}{whose}." if moved else "This changes no transaction so far."
    )
    if effect.tried < effect.reached:
        reached, tried = formats.digits(effect.reached), formats.digits(effect.tried)
        lead = f"It reaches {reached} clients, and was tried on {tried} of them. {lead}"
    columns = [Column("Figure"), Column("Last 12 months", numeric=True), Column("All dates", numeric=True)]
    figures = [
        [
            _FIGURES[name],
            *(f"{money(old)} → {money(new)}" if old != new else "No change" for old, new in totals),
        ]
        for name, totals in effect.figures.items()
    ]
    is_quiet = effect.lost.empty and effect.gained.empty
    stays = [] if figures else ["Income and spending stay as they are."]
    stays += ["No concern comes or goes."] if is_quiet else []
    parts = [
        html.P([html.Strong(lead), " ", " ".join([*stays, "It can be undone."])]),
        table(columns, figures, "Figures that will move") if figures else None,
        _concerns(view, effect, effect.lost, "will go, and compliance will be told"),
        _concerns(view, effect, effect.gained, "will appear"),
    ]
    return html.Div(parts, className="stack")


def _concerns(view: RunView, effect: Effect, concerns: pd.DataFrame, fate: str) -> Component | None:
    if concerns.empty:
        return None
    names = dict(zip(view.roster["client"].to_pylist(), view.roster["label"].to_pylist(), strict=True))
    lines = [
        html.Li(
            f"{names[row.client]}: {describe_concern(row)}" if effect.reached > 1 else describe_concern(row)
        )
        for row in concerns[:MOST_CONCERNS].itertuples()
    ]
    if len(concerns) > MOST_CONCERNS:
        lines.append(html.Li(f"And {formats.digits(len(concerns) - MOST_CONCERNS)} more."))
    return note(
        html.Strong(f"{formats.count(len(concerns), 'concern')} {fate}."), html.Ul(lines, className="reasons")
    )
