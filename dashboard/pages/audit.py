"""Audit trail: who did what, and whether the chain is whole."""

from typing import Any

from dash import Input, Output, State, dcc, html

from dashboard.access.permissions import May, callback
from dashboard.components.controls import date_input, download_link, filter_select
from dashboard.components.effects import keep_in_link
from dashboard.components.layout import card, heading, note
from dashboard.components.states import Query, empty_state, page
from dashboard.components.tables import (
    Column,
    Page,
    filtered_pager,
    page_number,
    page_store,
    table,
)
from dashboard.links import link, trail_filter
from pipeline.core import formats
from pipeline.demo.book import ACTOR, SIMULATED
from pipeline.services.admin.audit_trail import verify
from pipeline.services.opening import get_store
from pipeline.store.kinds import Action
from pipeline.views.audit_trail import actors, count_rows, trail_rows

CHECKED_ROWS = 2000  # A page cannot wait for years of them.
FILTERS = ("event", "actor", "from", "to")
COLUMNS = [
    Column("Row"),
    Column("When"),
    Column("Who"),
    Column("What"),
    Column("Book", optional=True),
    Column("Client", optional=True),
    Column("Detail"),
]


@page(May.OVERSEE)
def layout(query: Query) -> object:
    store, chosen = get_store(), trail_filter(query)
    checked = verify(store, latest=CHECKED_ROWS)
    if checked.fault:
        title = "The audit trail is broken"
    elif checked.rows <= CHECKED_ROWS:
        title = f"The audit trail is intact: {formats.count(checked.rows, 'row')}"
    else:
        title = f"The last {formats.digits(CHECKED_ROWS)} of {formats.digits(checked.rows)} rows are intact"
    filters = [
        filter_select("audit-event", "What", sorted(Action), query.get("event")),
        filter_select("audit-actor", "Who", actors(store), query.get("actor")),
        date_input("audit-from", "From", chosen.first),
        date_input("audit-to", "To", chosen.last),
    ]
    return html.Div(
        [
            heading(
                title,
                checked.fault
                or [
                    "“clientlens audit verify” checks them all. " if checked.rows > CHECKED_ROWS else "",
                    "Keep a copy of this fingerprint, to prove later that nothing was changed: ",
                    html.Code(checked.head, className="small"),
                ],
                html.Div(id="audit-exports", className="toolbar"),
            ),
            html.Div(filters, className="filters"),
            note("Only one client’s rows. ", dcc.Link("Show all", href="/audit")) if chosen.client else None,
            dcc.Store(id="audit-client", data=chosen.client),
            card(None, id="audit-table", kind="stacking"),
            page_store("audit-page", query.get("page"), chosen),
        ],
        className="stack",
    )


@callback(
    May.OVERSEE,
    Output("audit-table", "children"),
    Output("audit-exports", "children"),
    Input("audit-page", "data"),
    *(Input(f"audit-{name}", "value") for name in FILTERS),
    State("audit-client", "data"),
)
def show_trail(paging: list, *values: object) -> tuple[object, list]:
    store, asked = get_store(), dict(zip((*FILTERS, "client"), values, strict=True))
    chosen = trail_filter(asked)
    shown = Page(page_number(paging, chosen), count_rows(store, chosen))
    keep_in_link(**asked, page=shown.current)
    rows = [
        [
            row.row,
            html.Span(formats.moment(row.time_utc), className="unbroken"),
            row.who,
            row.what,
            row.book_id and (row.book or "Deleted"),
            row.client_key and _client(row),
            _detail(row),
        ]
        for row in trail_rows(store, chosen, shown.size, shown.offset)
    ]
    if not rows:
        return empty_state("Nothing matches", "Clear a filter, or widen the dates."), []
    follows = {name: f"audit-{name}" for name in FILTERS}
    exports = [
        download_link(label, link(f"/export/audit.{extension}", **asked), follows)
        for label, extension in (("Export CSV", "csv"), ("Export Excel", "xlsx"))
    ]
    return [table(COLUMNS, rows, "Audit trail"), filtered_pager("audit-page", shown, chosen)], exports


def _client(row: Any) -> object:
    href = link(f"/clients/{row.client_key}", book=row.book_id, tab="timeline")
    return dcc.Link(row.client_id, href=href) if row.client_id else "Erased"


def _detail(row: Any) -> list:
    kind, _, decision = row.detail.partition(" ")
    href = link(f"/clients/{row.client_key}", book=row.book_id, decision=decision)
    return [
        dcc.Link(row.detail, href=href, className="in-text")
        if kind == "decision" and row.client_id
        else row.detail,
        " (the demo sets its dates back)" if row.who == ACTOR or row.who.endswith(SIMULATED) else None,
    ]
