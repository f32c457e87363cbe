"""The crude rules that concerns are measured against."""

import numpy as np
import pyarrow.compute as pc

from pipeline.concerns.model import DISCRETIONARY, MARKERS
from pipeline.concerns.periods import MONTH_DAYS
from pipeline.core.arrays import before, ratio, run_ends, run_starts, total
from pipeline.core.batch import Batch
from pipeline.core.category_names import CATEGORIES, CODE
from pipeline.core.flows import Flow
from pipeline.core.window import WEEKS
from pipeline.ledger.batches import in_batches
from pipeline.ledger.cash import Accounts
from pipeline.ledger.rows import Ledger
from pipeline.patterns.heatmaps import typical_weeks
from pipeline.views.run_tables import stored_run
from pipeline.views.run_view import RunView

PAST_WEEKS = 8
LOW_BALANCE, BALANCE_DAYS = 0.15, 182


def low_balance(view: RunView) -> list[int]:
    """The keys of those whose cash, in their last 26 weeks, fell under 15% of what came in in a month."""
    run, found = stored_run(view.store, view.run), []
    for part in run.ledgers():
        known = (
            part.filter(pc.less_equal(part["date"], run.spending.as_of)) if run.is_date_asked_for else part
        )
        for keys, rows in in_batches(known):
            found += list(keys[_runs_low(Ledger.of(rows))])
    return found


def _runs_low(ledger: Ledger) -> np.ndarray:
    first, last = (ledger.day[edge(ledger.client)] for edge in (run_starts, run_ends))
    is_counted = (ledger.day > last[ledger.client] - BALANCE_DAYS) & ~ledger.is_flow(Flow.OWN_TRANSFER)
    received = np.bincount(ledger.client, -ledger.amount.clip(max=0) * is_counted)
    income = received / np.minimum(last - first + 1, BALANCE_DAYS) * MONTH_DAYS
    client, ago = np.indices((len(last), BALANCE_DAYS))
    cash = Accounts.of(ledger).cash(client.ravel(), (last[client] - ago).ravel()).reshape(client.shape)
    is_settled = last[client] - ago >= first[client] + MONTH_DAYS  # A new account starts out empty.
    return (is_settled & (cash < LOW_BALANCE * income[client])).any(axis=1)


def above_own_past(view: RunView) -> np.ndarray:
    """The keys of those with four weeks at thrice the earlier average, and two typical weeks above it."""
    return np.concatenate([keys[_jumps(batch)] for keys, batch in stored_run(view.store, view.run).batches()])


def _jumps(batch: Batch) -> np.ndarray:
    weeks, watched = batch.window.weeks, [CODE[name] for name in (*DISCRETIONARY, *MARKERS)]
    at = (batch.day >= 0) & (batch.amount > 0)
    series, shape = (
        batch.client * len(CATEGORIES) + batch.category,
        (batch.clients * len(CATEGORIES), weeks + 1),
    )
    spent = total(series[at], batch.day[at] // 7, batch.amount[at], shape)
    so_far = before(spent.reshape(batch.clients, len(CATEGORIES), -1)[:, watched])
    weeks_before = before(batch.covered)[:, None, ::7][..., :-3] / 7
    month, usual = so_far[..., 4:] - so_far[..., :-4], 4 * ratio(so_far[..., :-4], weeks_before)
    jumps = (month >= 3 * usual) & (month - usual >= 2 * typical_weeks(batch)[:, None, None])
    return (jumps & (weeks_before >= PAST_WEEKS))[..., -WEEKS:].any(axis=(1, 2))
