"""What happened in a period, a row for each thing that the board's report counts."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from enum import StrEnum

import pandas as pd

from pipeline.concerns.continuity import OPEN, first_occurrences
from pipeline.core.formats import local_time
from pipeline.core.periods import Period
from pipeline.store.kinds import Source, Step
from pipeline.views.cases import Case, Seen, cases
from pipeline.views.decisions import decisions, is_against
from pipeline.views.outcomes import CAME_BACK, CONFIRMED, EXPLAINED, last_verdicts, returns, with_returns
from pipeline.views.per_run import per_run
from pipeline.views.run_view import RunView
from pipeline.views.timeline import concern_history

NO_DRIVER = "None recorded"


class Measure(StrEnum):
    RAISED = "Concerns raised"
    UNREVIEWED = "Concerns raised and left with no case"
    OPENED = "Cases opened"
    CONTACTED = "Cases opened and contacted"
    DAYS = "Median days to first contact"
    ESCALATED = "Cases escalated"
    CLOSED = "Cases closed"
    CLOSED_LATE = "Cases closed after their due date"
    REOPENED = "Cases opened again"
    OPEN = "Cases open at the end"
    OVERDUE = "Cases overdue at the end"
    CONFIRMED = "Concerns confirmed"
    EXPLAINED = "Concerns explained"
    CAME_BACK = "Concerns explained, but since back"
    DECIDED = "Decisions recorded"
    AGAINST = "Decisions against the answer"


_OF_VERDICT = {CONFIRMED: Measure.CONFIRMED, EXPLAINED: Measure.EXPLAINED, CAME_BACK: Measure.CAME_BACK}
Fact = tuple[int, str, str, float]


class History:
    """A book's concerns, cases and decisions over all of its runs. Erased clients are in none of them."""

    def __init__(self, view: RunView) -> None:
        self.cases, self._decisions, self._raised = cases(view), decisions(view), _raised(view)
        self._returns = returns(view, self.cases)

    def facts(self, period: Period) -> pd.DataFrame:
        """client, measure, detail (a kind, driver or outcome, or empty) and value, which is 1 for a count."""
        known = [case.as_of(period.last) for case in self.cases if case.opened <= period.last]
        rows = list(self._concern_facts(known, period))
        rows += [fact for case in known for fact in _case_facts(case, period)]
        rows += [
            (each.client, _OF_VERDICT[each.verdict], each.concern.kind, 1)
            for each in with_returns(last_verdicts(known), self._returns)
            if each.day in period
        ]
        for decision in self._decisions:
            if local_time(decision.created_at).date() in period:
                rows.append((decision.client_key, Measure.DECIDED, "", 1))
                if is_against(decision):
                    rows.append((decision.client_key, Measure.AGAINST, "", 1))
        return pd.DataFrame(rows, columns=["client", "measure", "detail", "value"])

    def _concern_facts(self, known: list[Case], period: Period) -> Iterator[Fact]:
        in_cases: dict[int, list[Seen]] = defaultdict(list)
        for case in known:
            in_cases[case.client] += case.seen
        for client, concern, day in self._raised:
            if day in period:
                yield client, Measure.RAISED, concern.kind, 1
                if not any(concern.is_same_as(seen) for seen in in_cases[client]):
                    yield client, Measure.UNREVIEWED, "", 1


def _case_facts(case: Case, period: Period) -> Iterator[Fact]:
    is_opened = case.opened in period
    if is_opened:
        yield case.client, Measure.OPENED, case.plan.driver or NO_DRIVER, 1
    if is_opened and case.days_to_first_contact is not None:
        yield case.client, Measure.CONTACTED, "", 1
        yield case.client, Measure.DAYS, "", case.days_to_first_contact
    for closing, is_late in case.closings:
        if closing.day in period:
            yield case.client, Measure.CLOSED, closing.outcome or "", 1
            if is_late:
                yield case.client, Measure.CLOSED_LATE, "", 1
    steps = [entry.step for entry in case.entries if entry.day in period]
    counts = {
        Measure.ESCALATED: Step.ESCALATED in steps,
        Measure.REOPENED: steps.count(Step.REOPENED),
        Measure.OPEN: case.is_open,
        Measure.OVERDUE: case.is_overdue,
    }
    yield from ((case.client, measure, "", int(count)) for measure, count in counts.items() if count)


@per_run
def _raised(view: RunView) -> list[tuple[int, Seen, date]]:
    """Each concern once, on the day of the first run in which it was open."""
    occurrences = concern_history(view)
    occurrences = occurrences[occurrences.state == OPEN]
    occurrences["day"] = [local_time(at.to_pydatetime()).date() for at in occurrences.run_at]
    return [
        (row.client, Seen(Source.CONCERN, row.subject, row.kind, row.start.date(), row.end.date()), row.day)
        for row in first_occurrences(occurrences).itertuples()
    ]
