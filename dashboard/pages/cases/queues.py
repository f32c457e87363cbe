"""Cases: what is open, whose it is, what is overdue, and what waits for compliance."""

from dash import Input, Output, State, dcc, html

from dashboard.access.permissions import May, callback, may
from dashboard.components.case_table import case_table
from dashboard.components.controls import download_link, filter_select, segmented
from dashboard.components.effects import keep_in_link
from dashboard.components.layout import card, heading
from dashboard.components.states import Query, empty_state, run_page
from dashboard.components.tables import Page, filtered_pager, page_number, page_store
from dashboard.context import Scope, view_of
from dashboard.links import export_link, link
from pipeline.core import formats
from pipeline.store.kinds import Driver, Role
from pipeline.views.case_queues import QUEUES, chosen_cases, queues
from pipeline.views.cases import cases
from pipeline.views.client_search import managers
from pipeline.views.run_view import RunView

FILTERS = {"queue": "case-queue", "manager": "case-manager", "driver": "case-driver-filter"}
# Each queue's heading after its count, and what to say when it is empty.
WORDS = {
    "open": ("open", "Open a case from the worklist, or from a client’s page."),
    "mine": ("yours", "An open case that you own appears here."),
    "overdue": ("overdue", "An open case appears here on the day after it was due."),
    "escalated": (
        "waiting for compliance",
        "An escalated case waits here until compliance answers or closes it.",
    ),
    "unowned": ("without an owner", "A case appears here if its owner can no longer see the client."),
    "closed": ("closed", "A case appears here once it has an outcome."),
}


@run_page
def layout(view: RunView, query: Query) -> object:
    queue = query.get("queue")
    if queue not in QUEUES:
        has_a_queue = view.viewer.role == Role.COMPLIANCE and any(case.escalation for case in cases(view))
        queue = "escalated" if has_a_queue else "open"
    controls = [
        segmented("case-queue", "Queue", QUEUES, queue),
        filter_select("case-manager", "Manager", managers(view), query.get("manager")),
        filter_select("case-driver-filter", "Driver of vulnerability", Driver, query.get("driver")),
    ]
    chosen = [queue, *(control.value for control in controls[1:])]
    return [
        html.Div(id="case-heading"),
        html.Div(controls, className="filters of-list"),
        card(None, id="case-table"),
        page_store("case-page", query.get("page"), chosen),
    ]


@callback(
    May.READ,
    Output("case-heading", "children"),
    Output("case-table", "children"),
    Output("case-queue", "data"),
    *(Input(id, "value") for id in FILTERS.values()),
    Input("case-page", "data"),
    State("scope", "data"),
)
def show_cases(queue: str, manager: str | None, driver: str | None, paging: list, scope: Scope) -> tuple:
    view, chosen = view_of(scope), [queue, manager, driver]
    found = queues(view, chosen_cases(view, manager, driver))
    own, (state, advice) = found[queue], WORDS[queue]
    page = Page(page_number(paging, chosen), len(own))
    filters = dict(zip(FILTERS, chosen, strict=True))
    keep_in_link(**filters, page=page.current)

    title = (
        f"{formats.count(len(own), 'case') if own else 'No cases'} {'is' if len(own) == 1 else 'are'} {state}"
    )
    top = heading(
        title + (" under these filters" if manager or driver else ""),
        "A case records what is done for a client, from the first note to the outcome.",
        download_link("Export", export_link(view, "cases.xlsx", **filters), FILTERS) if own else None,
        dcc.Link("Board report", href=link("/report", book=view.book.id), className="button")
        if may(May.REPORT)
        else None,
    )
    tabs = [
        {"value": name, "label": f"{label} ({formats.digits(len(found[name]))})"}
        for name, label in QUEUES.items()
        if found[name] or name in (queue, "open", "overdue", "escalated", "closed")
    ]
    if not own:
        return (
            top,
            empty_state("Nothing here", "Clear a filter to see more." if manager or driver else advice),
            tabs,
        )
    shown = case_table(view, own[page.slice])
    return top, [shown, filtered_pager("case-page", page, chosen)], tabs
