"""A book's cases, as queues to work through and as a table to export."""

from collections.abc import Iterable
from datetime import date

import pandas as pd

from pipeline.store.kinds import Step
from pipeline.views.case_owners import Owners
from pipeline.views.cases import Case, cases
from pipeline.views.run_view import RunView

QUEUES = {
    "open": "Open",
    "mine": "Mine",
    "overdue": "Overdue",
    "escalated": "Escalations",
    "unowned": "Need an owner",
    "closed": "Closed",
}
_COLUMNS = """client_id case_id status about owner due overdue escalated driver opened opened_by first_contact
    days_to_first_contact closed closed_by outcome until last_note reason"""


def chosen_cases(view: RunView, manager: str | None, driver: str | None) -> list[Case]:
    return [
        case
        for case in cases(view)
        if (not manager or manager == case.identity["manager"]) and (not driver or driver == case.plan.driver)
    ]


def queues(view: RunView, known: Iterable[Case]) -> dict[str, list[Case]]:
    """By the keys of QUEUES. Open cases are in order of due date, escalations by longest wait, closed by latest."""
    known, owners, me = list(known), Owners(view), view.viewer.name
    live = sorted((case for case in known if case.is_open), key=lambda case: case.plan.due or date.max)
    escalated = {case.escalation.id: case for case in live if case.escalation}
    closed = {case.closing.id: case for case in known if case.closing}
    return {
        "open": live,
        "mine": [case for case in live if case.plan.owner == me],
        "overdue": [case for case in live if case.is_overdue],
        "escalated": [escalated[number] for number in sorted(escalated)],
        "unowned": [case for case in live if owners.has_left(case)],
        "closed": [closed[number] for number in sorted(closed, reverse=True)],
    }


def cases_table(known: Iterable[Case]) -> pd.DataFrame:
    """A row a case, under the firm's own ids."""
    rows = []
    for case in known:
        plan, closing = case.plan, case.closing
        notes = [entry.note for entry in case.entries if entry.note]
        rows.append(
            (
                case.identity["client_id"], case.id, "closed" if closing else "open", case.about, plan.owner, plan.due,
                case.is_overdue, case.last(Step.ESCALATED) is not None, plan.driver, case.opened,
                case.entries[0].actor, case.first_contact, case.days_to_first_contact,
                *((closing.day, closing.actor, closing.outcome, closing.until) if closing else [None] * 4),
                notes[-1] if notes else None, case.reason or None,
            )
        )  # fmt: skip
    return pd.DataFrame(rows, columns=_COLUMNS.split()).astype({"days_to_first_contact": "Int64"})
