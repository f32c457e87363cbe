"""Client: the heading and tabs of one client's page."""

from dash import dcc, html
from dash.development.base_component import Component

from dashboard.access.permissions import May
from dashboard.components.actions import attributes
from dashboard.components.calls import call_button, call_dialog
from dashboard.components.controls import download_link, page_link
from dashboard.components.corrections import correction_dialog
from dashboard.components.layout import note
from dashboard.components.notes import note_dialog
from dashboard.components.reviews import new_case_button, review_dialog
from dashboard.components.states import Query, note_missing, page, run_note, scoped
from dashboard.context import open_client, open_decision, open_view, scope_of
from dashboard.links import client_link, export_link
from dashboard.pages.client.concerns import concerns_card
from dashboard.pages.client.decision import decision_section
from dashboard.pages.client.focus import Focus
from dashboard.pages.client.overview import overview_tab
from dashboard.pages.client.payments import payments_tab
from dashboard.pages.client.portfolio import portfolio_tab
from dashboard.pages.client.products import products_tab
from dashboard.pages.client.profile import marks_on, profile_tab, who_they_are
from dashboard.pages.client.spending import spending_section
from dashboard.pages.client.timeline import timeline_tab
from pipeline.core import formats
from pipeline.core.category_names import TRADING
from pipeline.store.records import Decision
from pipeline.views.client import ClientView
from pipeline.views.household import rest_of_household

TABS = ("overview", "portfolio", "spending", "transactions", "products", "timeline", "profile")
MOVED = {"cases": "timeline"}  # Links to these were given out.


@page(May.READ)
def layout(query: Query) -> object:
    if "decision" in query:
        client, decision = open_decision(query.get("book"), query["decision"])
        then = note(f"Below is the page as it was on {formats.moment(decision.created_at)}.")
        tab: str = next(each for each in ("spending", "portfolio", "overview") if each in _tabs_of(client))
        parts = [
            decision_section(client, decision),
            then,
            _heading(client),
            *_content(client, tab, _on_linked(client, decision) | query),
        ]
    else:
        view = open_view(query.get("book"), query.get("run"))
        client = open_client(scope_of(view), query.get("client"))
        tab, query = _chosen_tab(client, query), _still_there(client, query)
        parts = [run_note(view), _heading(client), *_tabs(client, tab, query)]
    return scoped(
        client.view,
        *parts,
        dcc.Store(id="client", data=client.key),
        dcc.Store(id="household", data=query.get("show") == "household"),
        note_dialog(),
        call_dialog(),
        review_dialog(),
        correction_dialog(),
    )


def _still_there(client: ClientView, query: Query) -> Query:
    """Without a concern, event or household that the client no longer has."""
    gone = [name for name in ("concern", "event") if name in query and not Focus.parse(query).finding(client)]
    for name in gone:
        note_missing(name)
    if query.get("show") == "household" and not rest_of_household(client):
        note_missing("household")
    return {name: value for name, value in query.items() if not (gone and name in (*gone, "about"))}


def _on_linked(client: ClientView, decision: Decision) -> Query:
    """Open on a category that the product is linked to, if the client spent in one."""
    spent_in = [row["category"] for row in client.scores] if client.history else []
    return next(({"category": name} for name in spent_in if name in decision.product["categories"]), {})


def _tabs_of(client: ClientView) -> list[str]:
    """None that would be empty for want of the other kind of file."""
    has = {
        "portfolio": client.portfolio,
        "spending": client.history and (client.has_statements or not client.portfolio),
        "transactions": client.history,
        "profile": client.history,  # Otherwise it is all that the Overview has.
    }
    return [tab for tab in TABS if has.get(tab, True)]


def _chosen_tab(client: ClientView, query: Query) -> str:
    """A link to a finding opens where its rows are, and one to a category's score beside the other categories."""
    tabs = _tabs_of(client)
    asked = query.get("tab", "")
    if (tab := MOVED.get(asked, asked)) in tabs:
        return tab
    if client.portfolio:
        finding = Focus.parse(query).finding(client)
        if client.is_about_portfolio(finding) if finding else query.get("category") == TRADING:
            return "portfolio"
    return "spending" if "category" in query and "concern" not in query and "spending" in tabs else "overview"


def _tabs(client: ClientView, chosen: str, query: Query) -> list:
    if not client.is_in_run:
        return [
            note("This client is not in this run. The book still holds what is listed here."),
            *timeline_tab(client),
        ]
    links = [
        page_link(tab.title(), client_link(client.view, client.key, tab=tab), tab == chosen)
        for tab in _tabs_of(client)
    ]
    tabs = html.Nav(links, className="tabs", **attributes(aria_label="This client"))
    return [tabs, *_content(client, chosen, query)]


def _content(client: ClientView, chosen: str, query: Query) -> list:
    match chosen:
        case "overview":
            return overview_tab(client, query)
        case "portfolio":
            return portfolio_tab(client, query)
        case "spending":
            return [*_caveats(client), concerns_card(client, "spending"), spending_section(client, query)]
        case "transactions":
            return payments_tab(client, query)
        case "products":
            return products_tab(client)
        case "profile":
            return profile_tab(client)
    return timeline_tab(client)


def _heading(client: ClientView) -> Component:
    view = client.view
    brief = export_link(view, "brief.pdf", client=client.key)
    has_brief = client.portfolio or (client.history and client.history["transactions"])
    tools = [
        call_button(client.key) if view.is_latest else None,
        new_case_button(client.key) if view.is_latest else None,
        download_link("Meeting brief", brief, title="For the client, with no scores or flags")
        if has_brief
        else None,
    ]
    return html.Div(
        [
            html.Div([html.H1(client.identity["label"]), *marks_on(client)], className="name"),
            html.P(who_they_are(client), className="subtitle"),
            html.Div(tools, className="tools"),
        ],
        className="client-heading",
    )


def _caveats(client: ClientView) -> list[Component]:
    history = client.history
    assert history
    lines = [
        history["shortfall"] and f"{history['shortfall']}, so no category can be called Clear.",
        history["posting_days"]
        and "This bank gives the day that it posted a payment, not the day of purchase. Weekends show as “no data”, "
        "and the weekdays say nothing about the client.",
    ]
    return [note(line) for line in lines if line]
