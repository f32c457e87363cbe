"""What imports cost: a rolling seven-day feed, many statements, one large file, and files shared among workers.

python -m benchmarks.imports nights [CLIENTS] [NIGHTS]
python -m benchmarks.imports statements [CLIENTS] [DAYS]
python -m benchmarks.imports book [CLIENTS]
.ci/with-services python -m benchmarks.imports workers [FILES] [CLIENTS]
"""

import os
import resource
import secrets
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from duckdb import DuckDBPyRelation

from benchmarks.book import bank_files
from benchmarks.pages import clientlens
from dashboard.jobs.launching import launch
from dashboard.jobs.tasks import read_soon
from pipeline.core.sql import connect
from pipeline.intake import ReadOptions
from pipeline.services.admin.users import add_user
from pipeline.services.jobs import active_jobs
from pipeline.services.opening import get_store
from pipeline.services.uploads.drafts import Drafts
from pipeline.services.uploads.importing import import_files
from pipeline.store.home import Store
from pipeline.store.kinds import Role
from pipeline.store.uploads import book_rows
from pipeline.uploads.counted import counted_rows
from pipeline.uploads.files import REPEATED, ROWS
from pipeline.views.viewer import Viewer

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


def book(folder: Path, clients: int = 1750) -> None:
    transactions, _ = bank_files(folder, clients)
    for name in ("A first import", "The same file again"):
        wall, cpu = command(folder / "home", transactions, "--no-analyse")
        print(f"{name:20}{wall:6.1f} s, {cpu:6.1f} s of CPU, with starting Python")


def workers(folder: Path, files: int = 12, clients: int = 100) -> None:
    """Files dropped on the Data page, read by one Celery worker and then by two. Each has a single process."""
    os.environ.update(
        CLIENTLENS_HOME=str(folder / "home"),
        DATABASE_URL=os.environ["TEST_DATABASE_URL"],
        REDIS_URL=os.environ["TEST_REDIS_URL"],
        SECRET_KEY=secrets.token_hex(),
    )
    add_user(store := get_store(), "admin", Role.ADMIN, None, None, "benchmark")
    payments(clients, 0, HISTORY_DAYS).write_csv(str(folder / "feed.csv"))
    drafts, started = Drafts(store), []

    def read_all() -> float:
        for _ in range(files):
            with (folder / "feed.csv").open("rb") as file:
                read_soon(drafts.receive(file, "feed.csv", Viewer("admin"), None))
        start = time.perf_counter()
        launch()
        while active_jobs(store):
            time.sleep(0.2)
        assert all(draft.is_ready for draft in drafts.waiting("admin", None))
        return time.perf_counter() - start

    try:
        seconds = []
        for _ in range(2):
            started.append(clientlens(folder / "home", "worker", "--processes", 1))
            time.sleep(8)  # To start.
            seconds.append(min(read_all(), read_all()))
    finally:
        for worker in started:
            worker.terminate()
            worker.wait()
    print(f"One worker {seconds[0]:.1f} s, two {seconds[1]:.1f} s: {seconds[0] / seconds[1]:.2f} × as fast")


def command(home: Path, *arguments: object) -> tuple[float, float]:
    """The seconds that `clientlens import` takes, by the clock and of CPU."""
    start, used = time.perf_counter(), sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    line = [sys.executable, "-m", "dashboard", "import", *map(str, arguments)]
    subprocess.run(line, env=os.environ | {"CLIENTLENS_HOME": str(home)}, check=True, capture_output=True)
    return time.perf_counter() - start, sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - used


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        cases = {each.__name__: each for each in (nights, statements, book, workers)}
        cases[sys.argv[1]](Path(scratch), *map(int, sys.argv[2:]))
