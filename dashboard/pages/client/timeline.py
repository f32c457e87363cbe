"""The client's cases, what has happened to their record, and the tools that act on the whole of it."""

from dash import State, dcc, html
from dash.development.base_component import Component

from dashboard.access.permissions import May, may
from dashboard.components.actions import action, action_store, on_action
from dashboard.components.case_table import case_table
from dashboard.components.controls import badge, download_link
from dashboard.components.effects import go_to
from dashboard.components.findings import finding_line
from dashboard.components.job_bar import refresh_jobs
from dashboard.components.layout import card, disclosure, note
from dashboard.components.notes import note_button
from dashboard.components.reassigning import reassign_button
from dashboard.components.tables import Column, table
from dashboard.context import Scope, open_client
from dashboard.links import export_link, link
from dashboard.reports.timeline import UPLOAD, TimelineEntry, timeline
from pipeline.core import formats
from pipeline.services.admin.erasure import refuse_if_held
from pipeline.services.jobs import enqueue
from pipeline.store.kinds import NoteKind, Task
from pipeline.views.cases import cases
from pipeline.views.client import ClientView
from pipeline.views.findings import client_findings

ERASE_WARNING = (
    "Erase this client from every file, run and record of this book, decisions included? Files that are waiting to be "
    "added will be removed too, and later files will be added without this client. This cannot be undone."
)


def timeline_tab(client: ClientView) -> list[Component | None]:
    view, is_held = client.view, client.is_on_legal_hold
    entries = timeline(client)
    uploads, others = (
        [each for each in entries if (each.kind == UPLOAD) == wanted] for wanted in (True, False)
    )

    rare = [
        download_link("Export everything held", export_link(view, "client.zip", client=client.key))
        if may(May.OVERSEE)
        else None,
        dcc.Link("Audit trail", href=link("/audit", book=view.book.id, client=client.key), className="button")
        if may(May.OVERSEE)
        else None,
        note_button(NoteKind.HOLD_LIFTED if is_held else NoteKind.HOLD_PLACED),
        reassign_button(),
        action("Erase", "client-erase", kind="button danger", confirm=ERASE_WARNING, disabled=is_held)
        if may(May.ADMINISTER)
        else None,
    ]
    return [
        note("This client is on legal hold, and cannot be erased.") if is_held else None,
        _cases_card(client),
        card(
            "Timeline",
            _entries(client, others, "Timeline") if others else None,
            disclosure(f"Files added ({len(uploads)})", _entries(client, uploads, "Files added"))
            if uploads
            else None,
            subtitle=None if others else "There are no calls, notes, cases or decisions yet.",
            tools=[
                note_button(NoteKind.NOTE),
                download_link("Evidence pack (PDF)", export_link(view, "evidence.pdf", client=client.key)),
            ],
        ),
        html.Div([each for each in rare if each is not None], className="toolbar"),
        action_store("client-erase"),
    ]


def _entries(client: ClientView, entries: list[TimelineEntry], name: str) -> Component:
    rows = [
        [
            html.Span([formats.moment(entry.when), html.Small(entry.actor)], className="two-lines unbroken"),
            badge(entry.kind),
            html.Div([html.P(entry.text), html.P(entry.note, className="said")]),
            dcc.Link(
                "Open as it was",
                href=link(f"/clients/{client.key}", book=client.view.book.id, decision=entry.decision_id),
                className="unbroken",
            )
            if entry.decision_id
            else None,
        ]
        for entry in entries
    ]
    return html.Div(
        table(["When", "What", "Detail", Column("Decision", optional=True)], rows, name), className="stacking"
    )


def _cases_card(client: ClientView) -> Component | None:
    """With everything that a case could be opened from."""
    view = client.view
    own = sorted(cases(view, client.key), key=lambda case: (case.is_open, case.opened), reverse=True)
    found = client_findings(view, client.key) if client.is_in_run else []
    lines = html.Ul([html.Li(finding_line(view, each)) for each in found], className="findings")
    if not own:
        return card("Concerns and events", lines, subtitle="No case has been opened.") if found else None
    return card(
        formats.count(len(own), "case"),
        case_table(view, own, with_client=False),
        disclosure(f"Concerns and events ({len(found)})", lines) if found else None,
    )


@on_action(May.ADMINISTER, "client-erase", State("client", "data"), State("scope", "data"))
def erase(_: bool, key: int, scope: Scope) -> None:
    client = open_client(scope, key)
    view = client.view
    refuse_if_held(view.store, view.book.id, client.key, view.viewer.name)
    enqueue(view.store, Task.ERASE, view.book.id, view.viewer.name, client=client.key)
    refresh_jobs()
    go_to(link("/", book=view.book.id))
