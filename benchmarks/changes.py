"""What small changes to a large book cost: python -m benchmarks.changes [CLIENTS ...] [--keep FOLDER]

Imports are timed as a scheduled job runs them, from the start of their process. The others are timed as the
dashboard's waiting worker does them: in a process that has started, until the page's data has been read.
"""

import argparse
import os
import tempfile
from datetime import timedelta
from pathlib import Path

import duckdb

from benchmarks.book import FLOOR, bank_files, measure
from benchmarks.nights import ACTOR, seconds
from pipeline.services.admin.policy import current_policy
from pipeline.services.casework.corrections import Change, make_correction, of_party, preview_correction
from pipeline.services.runs.making import make_run
from pipeline.services.runs.previews import preview_policy
from pipeline.services.uploads.undoing import set_undone
from pipeline.store.home import Store
from pipeline.store.records import Correction
from pipeline.views.books import BookView, named_book
from pipeline.views.client import ClientView
from pipeline.views.run_view import RunView
from pipeline.views.viewer import Viewer

SIX_PAYMENTS = """
    SELECT min(row) AS row, arg_min(client, row) AS client FROM transactions
    WHERE amount > 0 AND category = 'Uncategorised' GROUP BY party_id HAVING count(*) = 6 ORDER BY min(text) LIMIT 1
"""


def write_extracts(transactions: Path, history: Path, night: Path) -> None:
    """All but the last day, and the last week."""
    rows = duckdb.read_csv(str(transactions), all_varchar=True)
    ((last,),) = rows.aggregate("max(date)::DATE").fetchall()
    rows.filter(f"date < '{last}'").write_csv(str(history))
    rows.filter(f"date > '{last - timedelta(7)}'").write_csv(str(night))


def main(clients: int, files: Path, scratch: Path) -> None:
    (transactions, table), history, night = (
        bank_files(files, clients),
        scratch / "history.csv",
        scratch / "night.csv",
    )
    write_extracts(transactions, history, night)
    floor, _ = min(measure("-c", FLOOR, transactions) for _ in range(2))
    os.environ["CLIENTLENS_HOME"] = str(scratch / "home")

    def imported(*arguments: object) -> float:
        return measure("-m", "dashboard", "import", *arguments, "--book", "Changes")[0]

    times = {
        "The first import": imported(history, table),
        "A night that adds a day": imported(night),
        "A file that the book has": imported(history),
    }
    store = Store(scratch / "home")

    def book() -> BookView:
        return BookView(store, named_book(store, None), Viewer(ACTOR))

    def correction() -> Correction:
        client = ClientView.open(RunView(book()), payment["client"])
        assert client
        return of_party(client, payment["row"], Change("Cafe", is_for_book=True))

    def correct() -> None:
        make_correction(RunView(book()), correction())
        make_run(store, book_id, ACTOR)
        client = ClientView.open(RunView(book()), payment["client"])
        assert client and "correction" in set(client.transactions.source)

    def undo() -> None:
        set_undone(store, book_id, book().uploads[-1].id, True, ACTOR)
        make_run(store, book_id, ACTOR)

    book_id, (payment,) = book().book.id, RunView(book()).records(SIX_PAYMENTS)
    times["Analysing again, with no change"] = seconds(make_run, store, book_id, ACTOR)
    times["Previewing a correction"] = seconds(preview_correction, RunView(book()), correction())
    times["A correction of six payments"] = seconds(correct)
    policy = current_policy(store, book_id)
    for name, changes in {"threshold": {"threshold": 0.5}, "limit": {"concerns": {"rise": 2}}}.items():
        times[f"Previewing a new {name}"] = seconds(preview_policy, book(), policy.revised(changes))
    times["Undoing the night"] = seconds(undo)

    print(f"{clients:,} clients. The floor is {floor:.2f} s")
    for name, taken in times.items():
        print(f"{name:34}{taken:7.1f} s{taken / floor:7.1f} × floor{taken / times['The first import']:7.0%}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clients", type=int, nargs="*", default=[1750, 17_500])
    parser.add_argument("--keep", type=Path, help="A folder in which to keep the simulated files.")
    options = parser.parse_args()
    for size in options.clients:
        with tempfile.TemporaryDirectory() as folder:
            main(size, options.keep or Path(folder), Path(folder))
