"""What imports cost: a year of a rolling seven-day feed, and many statements against one file of the same rows.

python -m benchmarks.imports nights [CLIENTS] [NIGHTS]
python -m benchmarks.imports statements [CLIENTS] [DAYS]
"""

import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from duckdb import DuckDBPyRelation

from pipeline.core.sql import connect
from pipeline.intake import ReadOptions
from pipeline.services.uploads.importing import import_files
from pipeline.store.home import Store
from pipeline.store.uploads import book_rows
from pipeline.uploads.counted import counted_rows
from pipeline.uploads.files import REPEATED, ROWS

# Two payments a day, each with its own id, reference and balance. The amounts let a balance be worked out directly.
PAYMENTS = """
WITH rows AS (
    SELECT client, turn, hash(client, turn) AS noise, 1500 * turn + hash(client, turn) % 1400 AS spent,
        1500 * (turn - 1) + hash(client, turn - 1) % 1400 AS spent_before
    FROM range($clients) AS clients(client), range(2 * $first, 2 * $last + 2) AS turns(turn)
)
SELECT 'C' || client AS client_id, (10000000 + client)::TEXT AS "account number",
    DATE '2023-01-01' + (turn // 2)::INT AS date, ((spent_before - spent) / 100)::DECIMAL(12, 2) AS amount,
    ['TESCO', 'COSTA', 'SHELL', 'BOOTS', 'AMAZON'][(noise % 5)::INT + 1] || ' REF ' || noise % 99999999 AS merchant,
    'T' || noise AS "transaction id", (100000 - spent / 100)::DECIMAL(12, 2) AS balance
FROM rows ORDER BY client, turn
"""
HISTORY_DAYS = 280


def payments(clients: int, first: int, last: int) -> DuckDBPyRelation:
    return connect().sql(PAYMENTS, params={"clients": clients, "first": first, "last": last})


def nights(folder: Path, clients: int = 1000, count: int = 365) -> None:
    store, feed = Store(folder / "home"), folder / "feed.csv"
    seconds = []
    for night in range(count + 1):
        last = HISTORY_DAYS + night
        payments(clients, last - 6 if night else 0, last).write_csv(str(feed))
        start = time.process_time()
        book, _ = import_files(store, "Feed", [feed], ReadOptions(), "benchmark")
        uploads = book_rows(store, book.id).in_force
        with connect() as sql:
            added = len(counted_rows(sql, uploads, night).to_arrow_table())
        seconds.append(time.process_time() - start)
        assert added == 2 * clients * (1 if night else HISTORY_DAYS + 1)
    early, late = median(seconds[1:11]), median(seconds[-10:])
    print(f"CPU seconds to import and list the new rows. History: {seconds[0]:.2f}")
    print(f"First ten nights: {early:.2f}. Last ten: {late:.2f}, which is {late / early:.2f} ×")
    size = {
        name: sum((each.folder / name).stat().st_size for each in uploads[1:]) for name in (ROWS, REPEATED)
    }
    new_rows = 2 * clients * count
    print(
        f"Bytes a new row: {size[ROWS] / new_rows:.1f}. A repeated row: {size[REPEATED] / new_rows / 6:.1f}"
    )


def statements(folder: Path, clients: int = 499, days: int = 365) -> None:
    rows = payments(clients, 0, days - 1).df()
    rows.to_csv(folder / "all.csv", index=False)
    for client, own in rows.groupby("client_id"):
        own.to_csv(folder / f"{client}.csv", index=False)
    cases = {"One file": [folder / "all.csv"], f"{clients} statements": sorted(folder.glob("C*.csv"))}
    taken = {name: command(folder / name, *paths) for name, paths in cases.items()}
    for name, (wall, cpu) in taken.items():
        ratios = f"{wall / taken['One file'][0]:.1f} × and {cpu / taken['One file'][1]:.1f} ×"
        print(f"{name:16}{wall:6.1f} s, {cpu:6.1f} s of CPU: {ratios}")


def command(home: Path, *arguments: object) -> tuple[float, float]:
    """The seconds that `clientlens import` takes, by the clock and of CPU."""
    start, used = time.perf_counter(), sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    line = [sys.executable, "-m", "dashboard", "import", *map(str, arguments)]
    subprocess.run(line, env=os.environ | {"CLIENTLENS_HOME": str(home)}, check=True, capture_output=True)
    return time.perf_counter() - start, sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - used


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        {"nights": nights, "statements": statements}[sys.argv[1]](Path(scratch), *map(int, sys.argv[2:]))
