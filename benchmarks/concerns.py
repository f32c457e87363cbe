"""The time that concerns take on a simulated private bank: python -m benchmarks.concerns [CLIENTS]"""

import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from pipeline.concerns.detect import find_concerns
from pipeline.concerns.sprees.changes import find_changes
from pipeline.concerns.sprees.seasons import count_seasons
from pipeline.core.sql import connect
from pipeline.core.window import WEEKS
from pipeline.ledger.balances import find_balances
from pipeline.ledger.batches import in_batches
from pipeline.patterns.analyse import find_patterns
from pipeline.run.scoring import load_bucket
from pipeline.services.runs.one_off import analyse_book, throwaway_book
from pipeline.simulation.private_bank import PrivateBank, write_private_bank
from pipeline.views.run_tables import stored_run

SECONDS: Counter[str] = Counter()


@contextmanager
def timed(stage: str) -> Iterator[None]:
    started = time.process_time()
    yield
    SECONDS[stage] += time.process_time() - started


def time_stages(transactions: Path, clients: Path) -> int:
    """Returns how many rows there were."""
    with throwaway_book([transactions], [clients]) as book:
        view = analyse_book(book)
        run, policy, rows = stored_run(view.store, view.run), view.summary.policy, 0
        profiles = view.query("SELECT *, true AS is_covered FROM profiles").set_index("client")
        for keys, ledger in (each for part in run.ledgers() for each in in_batches(part)):
            ((_, batch),), rows = run.batches_of(ledger), rows + len(ledger)
            with timed("Published score"):
                find_patterns(batch.last_weeks(WEEKS), policy.ranks, policy.spread_minimum)
            with timed("Seasons"):
                count_seasons(batch)
            with timed("Search for sprees"):
                rises = find_changes(batch, policy.concerns, view.spending.seasons)
            dates = {
                name: np.datetime64(batch.window.start) + rises[name].to_numpy() for name in ("start", "end")
            }
            with connect() as sql:
                load_bucket(sql, ledger, profiles.loc[keys])
                with timed("Balances"):
                    find_balances(sql)
                with timed("Detectors"):
                    rises = rises.assign(client=keys[rises.client], **dates)
                    find_concerns(sql, rises, view.spending.as_of, policy.concerns, None)
    return rows


if __name__ == "__main__":
    bank = PrivateBank(int(sys.argv[1]) if len(sys.argv) > 1 else 440)
    with tempfile.TemporaryDirectory() as folder:
        transactions, clients, _ = write_private_bank(bank, folder)
        rows = time_stages(transactions, clients)
    for stage, seconds in SECONDS.items():
        print(f"{stage}: {1e6 * seconds / rows:.2f} s of processor time a million rows")
