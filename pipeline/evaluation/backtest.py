"""Analyse clients as they stood before each known outcome, and count who was flagged."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from pipeline.concerns.continuity import OPEN
from pipeline.core.errors import InputError
from pipeline.core.progress import Progress, silent
from pipeline.core.threads import MOST_THREADS
from pipeline.evaluation.crude_rules import low_balance_in_run
from pipeline.evaluation.findings import Backtest, Lead, OutcomeFigures
from pipeline.evaluation.known_outcomes import read_outcomes
from pipeline.evaluation.measures import share_of
from pipeline.evaluation.past_book import Flagged, PastBook, kinds_by_client
from pipeline.intake.model import ReadOptions
from pipeline.services.runs.one_off import analyse_book, throwaway_book
from pipeline.views.run_view import RunView

METHODS = ["Concerns", "Published threshold", "Crude low-balance rule"]
DAY, WEEK = pd.Timedelta(days=1), pd.Timedelta(weeks=1)
STEP = 4 * WEEK
_SPANS = """
    SELECT client_id, client, min(date) AS first, max(date) AS last FROM (
        SELECT client, date FROM transactions UNION ALL SELECT client, date FROM activity
        UNION ALL SELECT client, last_date::DATE FROM portfolios
        UNION ALL SELECT client, first_date::DATE FROM portfolios WHERE NOT has_activity
    ) JOIN roster USING (client) GROUP BY ALL
"""


def evaluate_outcomes(
    files: Sequence[Path],
    outcomes: Path,
    tables: Sequence[Path] = (),
    options: ReadOptions | None = None,
    no_harm: Sequence[str] = (),
    weeks: int = 52,
    progress: Progress = silent,
    holdings: Sequence[Path] = (),
    prices: Sequence[Path] = (),
) -> tuple[OutcomeFigures, pd.DataFrame]:
    """The figures, and a row for each client who was judged. `weeks` is how far back a flag is followed."""
    known = read_outcomes(outcomes, no_harm, options.date_order if options else None)
    progress("Reading", 0)
    with throwaway_book(files, tables, options, holdings, prices, accounts_of="several") as book:
        latest = analyse_book(book)
        spans = latest.query(_SPANS).set_index("client_id")
        clients = _to_judge(known, spans, outcomes.name)
        clients = clients.join(_follow(latest, clients, spans["last"].max(), weeks * WEEK, progress))

    harmed, rest = clients[clients.is_harm], clients[~clients.is_harm]
    kinds = clients.kinds.explode().value_counts().sort_index().sort_values(ascending=False, kind="stable")
    figures = OutcomeFigures(
        files=[file.name for file in (*files, *holdings, *prices, *tables, outcomes)],
        undated=harmed.date.isna().sum(),
        without_history=len(known.index.difference(clients.index)),
        unlisted=len(spans.index.difference(known.index).difference(clients.index)),
        weeks=weeks,
        methods={name: _backtest(harmed[name], rest[name]) for name in METHODS},
        by_concern={
            kind: _backtest(
                *(each[METHODS[0]].where([kind in own for own in each.kinds]) for each in (harmed, rest))
            )
            for kind in kinds.index
        },
        by_outcome={
            outcome: {name: share_of(own[name].notna()) for name in METHODS}
            for outcome, own in harmed.groupby("outcome")
        },
        leads={name: _lead(harmed[name].dropna()) for name in METHODS if harmed[name].notna().any()},
    )
    listed = clients[["outcome", "is_harm", "date"]].assign(concerns=clients.kinds.str.join("; "))
    return figures, listed.join(clients[METHODS].add_suffix(": weeks before")).sort_index().reset_index()


def _to_judge(known: pd.DataFrame, spans: pd.DataFrame, name: str) -> pd.DataFrame:
    """Those with transactions before their date. A table of harm alone says that the others came to none."""
    clients = spans.join(known, how="left" if known.is_harm.all() else "inner")
    clients = (
        clients[~(clients.date <= clients["first"])].fillna({"is_harm": False}).astype({"is_harm": bool})
    )
    if not clients.is_harm.any():
        raise InputError(
            f"No client who came to harm in {name} has transactions before that. "
            "Its ids must be those of the transactions."
        )
    if clients.is_harm.all():
        raise InputError(
            f"Every client in {name} counts as harmed, so false alarms cannot be measured. "
            "Give the others an outcome of 0.",
            option="Or name the outcome that means no harm, with --no-harm VALUE.",
        )
    return clients


def _follow(
    latest: RunView, clients: pd.DataFrame, end: pd.Timestamp, reach: pd.Timedelta, progress: Progress
) -> pd.DataFrame:
    """The kinds of concern open on each client's eve, and for how many weeks each method had flagged them by then.

    Dates go back in time. There is one for each eve, and one every four weeks while a harmed client's flag lasts.
    """
    eve = (clients.date - DAY).fillna(end).clip(upper=end)
    happened = clients.date.fillna(clients["last"])
    earliest = (happened - reach).where(clients.is_harm)
    steps = pd.date_range(end=end, periods=max((end - earliest.min()) // STEP, 0) + 1, freq=STEP)
    dates = sorted({*eve, *steps}, reverse=True)
    past = PastBook(latest)

    leads = pd.DataFrame(index=clients.index, columns=METHODS, dtype=float)
    is_unbroken = pd.DataFrame(True, clients.index, METHODS)
    kinds: dict[str, list[str]] = {}
    # A few dates are analysed side by side, so a client may be followed a little past the start of their flags.
    for done in range(0, len(dates), MOST_THREADS):
        progress("Analysing earlier dates", done / len(dates))
        flagged_by = is_unbroken.set_axis(clients.client).set_axis(Flagged._fields, axis=1)
        is_due = {
            day: (eve == day) | ((earliest <= day) & (day < eve)) for day in dates[done : done + MOST_THREADS]
        }
        found = past.flag(
            {day.date(): flagged_by[due.to_numpy()] for day, due in is_due.items() if day < end}
        )
        for day, due in is_due.items():
            flagged, keys = found[day.date()] if day < end else _flag_at_end(latest), clients.client[due]
            kinds |= {
                client: sorted(flagged.concerns.get(key, ())) for client, key in keys[eve == day].items()
            }
            for name, picked in zip(METHODS, flagged, strict=True):
                is_unbroken.loc[due, name] &= keys.isin(list(picked))
            weeks = (happened - day).dt.days.clip(lower=0) // 7
            leads = leads.mask(is_unbroken.mul(due, axis=0), weeks, axis=0)
    return leads.assign(kinds=pd.Series(kinds))


def _flag_at_end(latest: RunView) -> Flagged:
    concerns = latest.query("SELECT client, kind FROM concerns WHERE state = $open", open=OPEN)
    high = latest.query("SELECT client FROM scores WHERE above_threshold").client
    return Flagged(kinds_by_client(concerns), set(high), set(low_balance_in_run(latest)))


def _backtest(harmed: pd.Series, rest: pd.Series) -> Backtest:
    return Backtest(found=share_of(harmed.notna()), false_alarms=share_of(rest.notna()))


def _lead(weeks: pd.Series) -> Lead:
    return Lead(median=weeks.median(), quartiles=tuple(weeks.quantile([0.25, 0.75])))
