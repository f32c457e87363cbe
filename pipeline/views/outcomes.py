"""How people judged concerns, and who gets flagged."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from datetime import date
from math import inf
from typing import NamedTuple

import pandas as pd

from pipeline.concerns.continuity import OPEN
from pipeline.concerns.status import Status
from pipeline.store.kinds import Outcome, Source, Step
from pipeline.views.cases import Case, Seen, cases
from pipeline.views.findings import Standing, as_findings, with_cases
from pipeline.views.run_view import RunView

AGE_BANDS = {"Under 30": 30, "30 to 44": 45, "45 to 59": 60, "60 to 74": 75, "75 and over": 200}
CONFIRMED, EXPLAINED, CAME_BACK = "Confirmed", "Explained", "Explained, but since back"
# Help is only offered where a concern held up. The other outcomes say nothing either way.
_VERDICTS: dict[str, str] = {Outcome.EXPLAINED: EXPLAINED} | dict.fromkeys(
    [Step.CONFIRMED, Outcome.SUPPORTED, Outcome.REFERRED, Outcome.DECLINED], CONFIRMED
)
Returns = dict[int, list[tuple[float, Seen]]]


class Verdict(NamedTuple):
    client: int
    concern: Seen
    verdict: str
    day: date
    entry: int  # The id of the one that gave it.


def last_verdicts(known: Iterable[Case]) -> list[Verdict]:
    """One for each concern that has had any, however many cases it has been through."""
    judged = [
        Verdict(case.client, seen, verdict, entry.day, entry.id)
        for case in known
        for entry in case.entries
        if (verdict := _VERDICTS.get(entry.outcome or entry.step))
        # Opening a case again withdraws an explanation, but not the help that was given.
        if verdict == CONFIRMED or entry is case.closing
        for seen in case.seen
        if seen.source == Source.CONCERN
    ]
    by_client: dict[int, list[Verdict]] = defaultdict(list)
    for latest in sorted(judged, key=lambda each: each.entry):
        others = [each for each in by_client[latest.client] if not each.concern.is_same_as(latest.concern)]
        by_client[latest.client] = [*others, latest]
    return [verdict for own in by_client.values() for verdict in own]


def returns(view: RunView, known: list[Case]) -> Returns:
    """By client, each time a concern was taken up, with the entry's id. One that is back on the worklist is last."""
    found: Returns = defaultdict(list)
    for case in known:
        for entry in case.entries:
            if entry.step == Step.REOPENED:
                found[case.client] += [(entry.id, seen) for seen in case.seen]
            elif entry.step in (Step.OPENED, Step.JOINED):
                found[case.client] += [(entry.id, Seen.from_json(each)) for each in entry.seen]
    if found and view.summary.spending:
        rows = view.query(
            "FROM concerns WHERE state = $open AND client IN $keys", open=OPEN, keys=list(found)
        )
        for finding in with_cases(view, as_findings(Source.CONCERN, rows), known):
            if finding.standing == Standing.REOPENED:
                found[finding.client].append((inf, finding.now))
    return found


def with_returns(verdicts: Iterable[Verdict], returned: Returns) -> Iterator[Verdict]:
    """An explanation no longer counts once its concern has come back."""
    for each in verdicts:
        later = (seen for entry, seen in returned[each.client] if entry > each.entry)
        is_back = each.verdict == EXPLAINED and any(map(each.concern.is_same_as, later))
        yield each._replace(verdict=CAME_BACK) if is_back else each


def verdicts_by_kind(view: RunView) -> dict[str, Counter[str]]:
    """Over every run."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    known = cases(view)
    for each in with_returns(last_verdicts(known), returns(view, known)):
        counts[each.concern.kind][each.verdict] += 1
    return dict(sorted(counts.items()))


def age_bands(ages: pd.Series) -> pd.Series:
    return pd.cut(ages.astype(float), [0, *AGE_BANDS.values()], labels=list(AGE_BANDS), right=False)


def flag_rates(view: RunView) -> dict[str, pd.DataFrame]:
    """Clients, and the shares with a concern or a habit: by segment, and by age band if ages are known."""
    clients = view.query(
        """
        SELECT segment, age,
            client IN (SELECT client FROM concerns WHERE state = $open) AS concern,
            client IN (SELECT client FROM scores WHERE status = $habit) AS habit
        FROM clients LEFT JOIN profiles USING (client) LEFT JOIN segments USING (client)
        """,
        open=OPEN,
        habit=Status.HABIT.value,
    )
    groups = {"Segment": clients.segment.map(view.segment_names)}
    if clients.age.notna().any():
        groups["Age"] = age_bands(clients.age)
    measures = {"clients": ("concern", "size"), "concern": ("concern", "mean"), "habit": ("habit", "mean")}
    return {name: clients.groupby(group).agg(**measures) for name, group in groups.items()}
