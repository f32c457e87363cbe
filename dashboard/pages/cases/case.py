"""One case: what it is about, its journal, and the form that adds to it."""

from dash import dcc, html
from dash.development.base_component import Component

from dashboard.access.permissions import May, may
from dashboard.components.case_parts import journal
from dashboard.components.case_table import status_badges
from dashboard.components.controls import badge, download_link
from dashboard.components.findings import finding_line
from dashboard.components.layout import card, facts, heading
from dashboard.components.reviews import review_dialog
from dashboard.components.states import Query, page, scoped
from dashboard.components.watch_offers import watch_offers
from dashboard.context import open_client, open_view, scope_of
from dashboard.links import client_link, export_link
from dashboard.pages.cases.form import entry_form
from dashboard.reports.case_wording import describe_seen
from pipeline.core import formats
from pipeline.views.case_owners import Owners
from pipeline.views.cases import Case, find_case
from pipeline.views.client import ClientView
from pipeline.views.findings import client_findings


@page(May.READ)
def layout(query: Query) -> object:
    view = open_view(query.get("book"))  # A case goes on, so it is always seen beside the latest run.
    case = find_case(view, query.get("case", ""))
    client = open_client(scope_of(view), case.client)
    identity = client.identity
    subtitle = [
        status_badges(case, Owners(view)) or badge("Open"),
        identity["name"] and identity["client_id"],
        identity["manager"] and f"Managed by {identity['manager']}",
        view.book.simulated and "Simulated client",
    ]
    pack = export_link(view, "evidence.pdf", client=client.key)
    history = card("Journal", journal(case.entries, view.book.currency))
    return scoped(
        view,
        heading(
            ["Case: ", dcc.Link(identity["label"], href=client_link(view, client.key))],
            [html.Span(part, className="part") for part in subtitle if part],
            download_link("Evidence pack (PDF)", pack),
        ),
        facts(_facts(case)),
        *_findings(client, case),
        watch_offers(view, [case]),
        html.Div([entry_form(client, case), history], className="columns halves")
        if may(May.NOTE)
        else history,
        review_dialog(),
    )


def _facts(case: Case) -> dict[str, str]:
    plan = case.plan
    return {
        "Owner": plan.owner or formats.BLANK,
        "Opened": formats.day(case.opened),
        **({"Closed": formats.day(case.closing.day)} if case.closing else {}),
        **({"Due": formats.day(plan.due)} if case.is_open and plan.due else {}),
        "First contact": formats.day(case.first_contact) if case.first_contact else "None yet",
        **({"Driver of vulnerability": plan.driver} if plan.driver else {}),
    }


def _findings(client: ClientView, case: Case) -> list[Component]:
    """Its own as they are now, and any others of the client that nobody has taken up."""
    view = client.view
    findings = client_findings(view, client.key)
    own = [each for each in findings if any(each.now.is_same_as(seen) for seen in case.seen)]
    others = [each for each in findings if each not in own and each.is_live and each.needs_a_case]
    gone = [
        [html.Span(describe_seen(seen, view.book.currency), className="sentence"), badge("No longer found")]
        for seen in case.seen
        if not any(each.now.is_same_as(seen) for each in own)
    ]
    groups = {
        "What it is about": [*(finding_line(view, each, within=case) for each in own), *gone],
        "Not yet in a case": [finding_line(view, each, within=case) for each in others],
    }
    return [
        card(title, html.Ul(list(map(html.Li, lines)), className="findings"))
        for title, lines in groups.items()
        if lines
    ]
