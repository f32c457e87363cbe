"""A past decision: what was recorded, what differs now, and whether it replays."""

from dash import Input, Output, State, dcc, html
from dash.development.base_component import Component

from dashboard.access.permissions import May, callback, may
from dashboard.components.actions import action, action_store, on_action
from dashboard.components.controls import badge, download_link
from dashboard.components.decisions import reasons_list
from dashboard.components.job_bar import refresh_jobs
from dashboard.components.layout import card
from dashboard.components.notes import note_button
from dashboard.components.tables import table
from dashboard.context import open_decision
from dashboard.links import decision_link, export_link, link
from dashboard.reports.then_and_now import NOT_IN_RUN, then_and_now
from dashboard.reports.timeline import signature
from pipeline.core import formats
from pipeline.services.casework.notes import is_own
from pipeline.services.jobs import enqueue_once, recent_jobs
from pipeline.store.kinds import ACTIVE, OUTCOMES, JobStatus, NoteKind, Task
from pipeline.store.records import Decision
from pipeline.views.client import ClientView
from pipeline.views.decisions import decisions
from pipeline.views.timeline import notes_on


def decision_section(then: ClientView, decision: Decision) -> Component:
    view = then.view
    others = [
        each
        for each in decisions(view, then.key)
        if decision.id == each.amends_id or each.id == decision.amends_id
    ]
    pack = export_link(view, "evidence.pdf", client=then.key, decision=decision.id)
    recorded = card(
        f"{decision.product['name']} for {then.identity['label']}: {decision.choice.lower()}",
        html.Div(["The answer was ", badge(decision.answer), reasons_list(decision.reasons)]),
        html.P(decision.reason, className="said") if decision.reason else None,
        *(_amendment_link(decision, other) for other in others),
        html.Ul(id="decision-notes", className="history", role="status"),
        html.Div(
            [
                action("Replay", "decision-replay") if may(May.NOTE) else None,
                download_link("Evidence pack (PDF)", pack),
                *(
                    note_button(kind, decision.id)
                    for kind in OUTCOMES
                    if not is_own(decision, view.viewer.name)
                ),
            ],
            className="toolbar",
        ),
        subtitle=signature(view, decision),
    )
    stores = [
        dcc.Store(id="decision-shown", data={"book": view.book.id, "decision": decision.id}),
        action_store("decision-replay"),
    ]
    return html.Div([recorded, _what_differs(then, decision), *stores], className="columns halves even")


def _amendment_link(decision: Decision, other: Decision) -> Component:
    relation = "Amended on" if other.amends_id == decision.id else "Amends the decision of"
    return html.P(
        dcc.Link(
            f"{relation} {formats.day(other.created_at)}: {other.choice.lower()}", href=decision_link(other)
        )
    )


def _what_differs(then: ClientView, decision: Decision) -> Component:
    if (compared := then_and_now(then, decision)) is None:
        return card("What differs now", subtitle=NOT_IN_RUN)
    rows = [[name, before, after] for name, before, after in compared if before != after]
    return card(
        "What differs now" if rows else "Nothing differs now",
        html.Div(table(["What", "Then", "Now"], rows, "What differs now"), className="scrolling")
        if rows
        else None,
        tools=dcc.Link(
            "Open today’s page",
            href=link(f"/clients/{then.key}", book=then.view.book.id),
            className="button small",
        ),
    )


@on_action(May.NOTE, "decision-replay", State("decision-shown", "data"))
def replay(_: bool, shown: dict) -> None:
    client, decision = open_decision(shown["book"], shown["decision"])
    enqueue_once(
        client.view.store, Task.REPLAY, decision.book_id, client.view.viewer.name, decision=decision.id
    )
    refresh_jobs()


@callback(
    May.READ,
    Output("decision-notes", "children"),
    Input("jobs-changed", "data"),
    Input("job-ended", "data"),
    Input("decision-shown", "data"),
)
def show_notes(_: object, __: object, shown: dict) -> list:
    client, decision = open_decision(shown["book"], shown["decision"])
    store = client.view.store
    notes = [note for note in notes_on(client) if note.decision_id == decision.id]
    last_replay = [note for note in notes if note.kind == NoteKind.REPLAY][-1:]
    items = [
        html.Li(
            [
                badge(note.kind),
                f" {note.text} ",
                html.Span(f"{note.actor}, {formats.moment(note.created_at)}", className="small muted"),
            ]
        )
        for note in notes
        if note.kind != NoteKind.REPLAY or note in last_replay
    ]
    jobs = recent_jobs(store, [Task.REPLAY], decision.book_id)
    job = next((job for job in jobs if job.arguments["decision"] == decision.id), None)
    if job and job.status != JobStatus.DONE:
        items.append(
            html.Li("Replaying…" if job.status in ACTIVE else "The replay did not finish. Try it again.")
        )
    return items
