"""The crude rules that concerns are measured against."""

import numpy as np
from duckdb import DuckDBPyConnection

from pipeline.concerns.model import DISCRETIONARY, MARKERS
from pipeline.concerns.periods import MONTH_DAYS
from pipeline.core.arrays import before, ratio, total
from pipeline.core.batch import Batch
from pipeline.core.category_names import CATEGORIES, CODE
from pipeline.core.flows import Flow
from pipeline.core.window import WEEKS
from pipeline.ledger.balances import cash_on, find_balances
from pipeline.patterns.heatmaps import typical_weeks
from pipeline.views.run_tables import stored_run
from pipeline.views.run_view import RunView

PAST_WEEKS = 8
LOW_BALANCE, BALANCE_DAYS = 0.15, 182


def low_balance(sql: DuckDBPyConnection) -> list[int]:
    """The keys of those whose cash, in their last 26 weeks, fell under 15% of what came in in a month.

    From `ledger`, after find_balances.
    """
    return [client for (client,) in sql.execute(_RUNS_LOW).fetchall()]


def low_balance_in_run(view: RunView) -> list[int]:
    run, found = stored_run(view.store, view.run), []
    for keys in run.in_buckets():
        with run.opened(keys, "client, row, date, amount, account, balance, kind, flow") as sql:
            find_balances(sql)
            found += low_balance(sql)
    return found


# A new account starts out empty, so its first month is passed over.
_RUNS_LOW = f"""
    WITH spans AS (SELECT client, min(date) AS first, max(date) AS last FROM ledger GROUP BY client),
    incomes AS (
        SELECT client, {MONTH_DAYS} / least(last - first + 1, {BALANCE_DAYS})
            * -sum(if(date > last - {BALANCE_DAYS} AND flow != '{Flow.OWN_TRANSFER}', least(amount, 0), 0)) AS income
        FROM ledger JOIN spans USING (client) GROUP BY client, first, last
    ),
    days AS (
        SELECT client, last - ago::INT AS date FROM spans, range({BALANCE_DAYS}) AS days(ago)
        WHERE date >= first + {MONTH_DAYS}
    )
    SELECT DISTINCT client FROM ({cash_on("days")}) JOIN incomes USING (client) WHERE cash < {LOW_BALANCE} * income
"""


def above_own_past(view: RunView) -> np.ndarray:
    """The keys of those with four weeks at thrice the earlier average, and two typical weeks above it."""
    return np.concatenate([keys[_jumps(batch)] for keys, batch in stored_run(view.store, view.run).batches()])


def _jumps(batch: Batch) -> np.ndarray:
    weeks, watched = batch.window.weeks, [CODE[name] for name in (*DISCRETIONARY, *MARKERS)]
    at = (batch.day >= 0) & (batch.amount > 0)
    series = batch.client * len(CATEGORIES) + batch.category
    shape = (batch.clients * len(CATEGORIES), weeks + 1)
    spent = total(series[at], batch.day[at] // 7, batch.amount[at], shape)
    so_far = before(spent.reshape(batch.clients, len(CATEGORIES), -1)[:, watched])
    weeks_before = before(batch.covered)[:, None, ::7][..., :-3] / 7
    month, usual = so_far[..., 4:] - so_far[..., :-4], 4 * ratio(so_far[..., :-4], weeks_before)
    jumps = (month >= 3 * usual) & (month - usual >= 2 * typical_weeks(batch)[:, None, None])
    return (jumps & (weeks_before >= PAST_WEEKS))[..., -WEEKS:].any(axis=(1, 2))
