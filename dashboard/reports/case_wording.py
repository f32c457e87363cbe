"""Cases and their standing in words, for the pages, the evidence pack and the exports alike."""

from pipeline.concerns.continuity import LAPSED, RESOLVED, Change
from pipeline.concerns.model import LEVELS, Kind
from pipeline.core import formats
from pipeline.store.kinds import Step
from pipeline.store.records import CaseEntry
from pipeline.views.cases import Case, Seen
from pipeline.views.findings import Finding, Standing
from pipeline.views.run_view import RunView

_LEVEL_NAMES: dict[str, str] = {
    Kind.OVERDRAFT: "The overdraft",
    Kind.CASH_GONE: "The shortage of cash",
    Kind.MARGIN: "The loan",
    Kind.SOLD_IN_A_FALL: "The sum left in cash",
}
IN_HINDSIGHT = "Found after it had ended, when later statements or changed settings showed it to be unusual"


def describe_standing(finding: Finding) -> str | None:
    """None for an event that is just noted."""
    if finding.is_concern and not finding.is_live:
        return Change.LAPSED.value if finding.row.state == LAPSED else finding.row.change
    if finding.case and finding.case.closing and finding.standing == Standing.CLOSED:
        return describe_outcome(finding.case.closing)
    return finding.standing.value if finding.is_live or finding.case else None


def describe_outcome(closing: CaseEntry) -> str:
    return f"{closing.outcome}{f' until {formats.day(closing.until)}' if closing.until else ''}"


def describe_plan(case: Case) -> str:
    return f"{case.plan.owner}, due {formats.day(case.plan.due)}" if case.plan.due else f"{case.plan.owner}"


def remarks_on(view: RunView, finding: Finding) -> list[str]:
    """Its kind and date, and the reason for any news."""
    now, then, money = finding.now, finding.then, formats.in_currency(view.book.currency)
    remarks = [now.kind, f"{'Last seen ' * finding.is_concern}{formats.day(now.end)}"]
    closing = finding.case and finding.case.closing
    if finding.faster and then and then.rate is not None:
        what, unit = (
            (_LEVEL_NAMES.get(now.kind, "The amount at risk"), "")
            if now.kind in LEVELS
            else ("It", " a week")
        )
        remarks.append(
            f"{what} has grown from {money(then.rate)} to {money(finding.faster)}{unit} since it was last checked"
        )
    elif finding.standing == Standing.REOPENED and closing:
        remarks.append(f"It was closed as “{describe_outcome(closing)}”")
    elif finding.standing == Standing.NEW and finding.is_concern:
        if finding.row.state == RESOLVED:
            remarks.append("No case was opened")
        elif getattr(finding.row, "in_hindsight", False):
            remarks.append(IN_HINDSIGHT)
    return remarks


def describe_seen(seen: Seen, currency: str | None) -> str:
    about = "an estimated " * seen.is_an_estimate
    amount = f"{about}{formats.money(abs(seen.amount), currency)}, " if seen.amount else ""
    return f"{seen.kind}: {amount}{formats.period(seen.start, seen.end)}"


def describe_entry(entry: CaseEntry, currency: str | None) -> str:
    """What an entry recorded, besides its step and its note."""
    parts = []
    if entry.step in (Step.OPENED, Step.JOINED):
        parts += [describe_seen(Seen.from_json(each), currency) for each in entry.seen]
    if entry.due:
        parts.append(f"Owner {entry.owner}, due {formats.day(entry.due)}")
    if entry.driver:
        parts.append(f"Driver: {entry.driver.lower()}")
    if entry.outcome:
        parts.append(describe_outcome(entry))
    if entry.corrects:
        parts.append(f"The right date is {formats.day(entry.day)}")
    elif entry.day < formats.local_time(entry.created_at).date():
        parts.append(f"On {formats.day(entry.day)}")
    return "".join(f"{part}. " for part in parts).strip()
