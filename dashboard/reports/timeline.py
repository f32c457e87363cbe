"""A client's timeline as plain entries, for the page, the evidence pack and the export alike."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from dashboard.reports.case_wording import describe_entry
from pipeline.concerns.wording import describe_concern
from pipeline.core import formats
from pipeline.store.records import Decision
from pipeline.views.cases import cases
from pipeline.views.client import ClientView
from pipeline.views.corrections import described
from pipeline.views.decisions import decisions
from pipeline.views.run_view import RunView
from pipeline.views.timeline import client_corrections, client_uploads, concern_changes, notes_on

UPLOAD = "Upload"


@dataclass(frozen=True)
class TimelineEntry:
    when: datetime
    kind: str
    actor: str
    text: str
    note: str = ""
    decision_id: str | None = None


def timeline(client: ClientView) -> list[TimelineEntry]:
    """The latest first. It never gives a file's name, which can be another client's."""
    return sorted(_entries(client), key=lambda entry: entry.when, reverse=True)


def _entries(client: ClientView) -> Iterator[TimelineEntry]:
    view = client.view
    for upload, own in client_uploads(client):
        what = "Their row of a client table"
        if upload.kind == "transactions":
            rows = formats.count(own["rows"], "row" if client.portfolio else "transaction")
            what = f"{rows}, {formats.period(own['first'], own['last'])}"
        yield TimelineEntry(upload.created_at, UPLOAD, upload.actor, f"{what} (upload {upload.number})")
        if upload.undone_at:
            yield TimelineEntry(
                upload.undone_at, "Upload undone", upload.undone_by or "", f"Upload {upload.number}"
            )
    for row in concern_changes(client).itertuples():
        kind = "New concern" if row.change == "New" else row.change
        yield TimelineEntry(row.run_at.to_pydatetime(), kind, f"Run {row.run}", describe_concern(row))
    for each in client_corrections(client):
        yield TimelineEntry(each.created_at, "Correction", each.actor, described(each))
        if each.undone_at:
            yield TimelineEntry(each.undone_at, "Correction undone", each.undone_by or "", described(each))
    for case in cases(view, client.key):
        for entry in case.entries:
            text = f"Case: {case.about}. {describe_entry(entry, view.book.currency)}".strip()
            yield TimelineEntry(entry.created_at, entry.step, entry.actor, text, entry.note)
    made = {decision.id: decision for decision in decisions(view, client.key)}
    for decision in made.values():
        kind, text = "Amendment" if decision.amends_id else "Decision", describe_decision(decision)
        yield TimelineEntry(decision.created_at, kind, decision.actor, text, decision.reason, decision.id)
    for note in notes_on(client):
        on = made.get(note.decision_id or "")
        text = f"On {on.product['name']}, decided {formats.day(on.created_at)}" if on else ""
        if note.day:
            text = f"On {formats.day(note.day)}."
            text += f" Follow up on {formats.day(note.follow_up)}." if note.follow_up else ""
        yield TimelineEntry(note.created_at, note.kind, note.actor, text, note.text, note.decision_id)


def describe_decision(decision: Decision) -> str:
    return f"{decision.product['name']}: {decision.choice.lower()}. The answer was “{decision.answer}”."


def signature(view: RunView, decision: Decision) -> str:
    run = view.of_book.run(decision.run_id)
    versions = f"Run {run.number}, policy version {decision.policy_version}"
    return f"{decision.actor}, {formats.moment(decision.created_at)}. {versions}."
