"""The time that scoring takes on a simulated private bank: python -m benchmarks.concerns [CLIENTS]"""

import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Any
from unittest.mock import patch

from pipeline.core.sql import connect_for_steps
from pipeline.patterns.network import SHIPPED_WEIGHTS
from pipeline.run import scoring
from pipeline.services.runs.one_off import analyse_book, throwaway_book
from pipeline.simulation.private_bank import PrivateBank, write_private_bank
from pipeline.views.run_tables import stored_run

# The functions that score_clients calls. They are timed where they are, so the real step is what is measured.
STAGES = {
    "load_known_rows": "Loading the ledger",
    "as_batches": "Arrays",
    "find_patterns": "Published score",
    "find_balances": "Balances",
    "find_partial_accounts": "Accounts' days",
    "find_changes": "Search for sprees",
    "find_concerns": "Detectors",
    "window_totals": "Totals",
    "score_clients": "The whole step",
}
SECONDS: Counter[str] = Counter()


def timed(stage: str, function: Callable[..., Any]) -> Callable[..., Any]:
    def call(*arguments: Any) -> Any:
        started = time.process_time()
        result = function(*arguments)
        SECONDS[stage] += time.process_time() - started
        return result

    return call


def time_stages(transactions: Path, clients: Path) -> int:
    """Returns how many rows there were."""
    with throwaway_book([transactions], [clients]) as book, ExitStack() as timers:
        view = analyse_book(book)
        run, policy, rows = stored_run(view.store, view.run), view.summary.policy, 0
        setting = scoring.ScoringContext(
            run.spending.as_of, False, policy, run.spending.seasons, SHIPPED_WEIGHTS, run.currency
        )
        for name, stage in STAGES.items():
            timers.enter_context(patch.object(scoring, name, timed(stage, getattr(scoring, name))))
        for keys in run.in_buckets():
            with connect_for_steps() as sql:
                scoring.score_clients(sql, run.ledger(keys), run.activity(keys), run.clients(keys), setting)
                rows += sql.table("ledger").shape[0]
    return rows


if __name__ == "__main__":
    bank = PrivateBank(int(sys.argv[1]) if len(sys.argv) > 1 else 440)
    with tempfile.TemporaryDirectory() as folder:
        transactions, clients, _ = write_private_bank(bank, folder)
        rows = time_stages(transactions, clients)
    for stage, seconds in SECONDS.items():
        print(f"{stage}: {1e6 * seconds / rows:.2f} s of processor time a million rows")
