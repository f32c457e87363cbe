"""A client's timeline as plain entries, for the page, the evidence pack and the export alike."""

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
    view, entries = client.view, []
    for upload, own in client_uploads(client):
        what = "Their row of a client table"
        if upload.kind == "transactions":
            rows = formats.count(own["rows"], "row" if client.portfolio else "transaction")
            what = f"{rows}, {formats.period(own['first'], own['last'])}"
        entries.append(
            TimelineEntry(upload.created_at, UPLOAD, upload.actor, f"{what} (upload {upload.number})")
        )
        if upload.undone_at:
            entries.append(
                TimelineEntry(
                    upload.undone_at, "Upload undone", upload.undone_by or "", f"Upload {upload.number}"
                )
            )
    for concern in concern_changes(client).itertuples():
        kind = "New concern" if concern.change == "New" else concern.change
        entries.append(
            TimelineEntry(
                concern.run_at.to_pydatetime(),
                kind,
                f"Run {concern.run}",
                describe_concern(concern),
            )
        )
    for each in client_corrections(client):
        entries.append(TimelineEntry(each.created_at, "Correction", each.actor, described(each)))
        if each.undone_at:
            entries.append(
                TimelineEntry(each.undone_at, "Correction undone", each.undone_by or "", described(each))
            )
    for case in cases(view, client.key):
        for entry in case.entries:
            text = f"Case: {case.about}. {describe_entry(entry, view.book.currency)}".strip()
            entries.append(TimelineEntry(entry.created_at, entry.step, entry.actor, text, entry.note))

    made = {decision.id: decision for decision in decisions(view, client.key)}
    for decision in made.values():
        kind = "Amendment" if decision.amends_id else "Decision"
        entries.append(
            TimelineEntry(
                decision.created_at,
                kind,
                decision.actor,
                describe_decision(decision),
                decision.reason,
                decision.id,
            )
        )
    for note in notes_on(client):
        on = made.get(note.decision_id or "")
        text = f"On {on.product['name']}, decided {formats.day(on.created_at)}" if on else ""
        if note.day:
            text = f"On {formats.day(note.day)}."
            text += f" Follow up on {formats.day(note.follow_up)}." if note.follow_up else ""
        entries.append(
            TimelineEntry(note.created_at, note.kind, note.actor, text, note.text, note.decision_id)
        )
    return sorted(entries, key=lambda entry: entry.when, reverse=True)


def describe_decision(decision: Decision) -> str:
    return f"{decision.product['name']}: {decision.choice.lower()}. The answer was “{decision.answer}”."


def signature(view: RunView, decision: Decision) -> str:
    run = view.of_book.run(decision.run_id)
    versions = f"Run {run.number}, policy version {decision.policy_version}"
    return f"{decision.actor}, {formats.moment(decision.created_at)}. {versions}."
