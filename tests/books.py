"""Small books for tests."""

from datetime import date, timedelta

import pandas as pd
import pyarrow.parquet as pq

from pipeline.concerns.products import Choice
from pipeline.intake import ReadOptions
from pipeline.services.admin.books import create_book
from pipeline.services.casework.corrections import save_correction
from pipeline.services.casework.decisions import record_decision
from pipeline.services.runs.making import make_run
from pipeline.services.uploads.adding import add_uploads
from pipeline.services.uploads.read_files import read_for_upload
from pipeline.services.uploads.remembered_answers import Memory
from pipeline.store.catalogue import catalogue
from pipeline.store.records import Correction, new_id
from pipeline.views.books import BookView
from pipeline.views.client import ClientView
from pipeline.views.results import result_parts
from pipeline.views.run_view import RunView
from pipeline.views.viewer import Viewer

LAST_DAY = date(2025, 11, 30)  # A Sunday, so that the window is 40 whole weeks.
FIRST_DAY = LAST_DAY - timedelta(days=279)


def day(number):
    return FIRST_DAY + timedelta(days=number)


def weekly_shop(client, amount=100, days=range(0, 280, 7)):
    return [(client, day(number), -amount, "TESCO STORES") for number in days]


def write_statement(path, rows, header="client_id,date,amount,merchant"):
    path.write_text("\n".join([header, *(",".join(map(str, row)) for row in rows)]) + "\n", encoding="utf-8")
    return path


class Desk:
    """One book, and the short way to do things to it."""

    def __init__(self, store, folder, name="Test book", currency="GBP"):
        self.store, self.folder = store, folder
        self.id = create_book(store, name, currency, "tester").id

    def add(self, rows, header="client_id,date,amount,merchant", **options):
        return self.add_file(write_statement(self.folder / f"{new_id()}.csv", rows, header), **options)

    def add_file(self, path, owner=None, manager=None, choices=None, **options):
        memory = Memory(self.store, BookView.open(self.store, self.id, Viewer("tester")).book, manager)
        file = read_for_upload(
            self.store, path, self.folder / new_id(), ReadOptions(**options), owner, choices, memory
        )
        return add_uploads(self.store, self.id, [file], manager or "tester", manager)[0]

    def correct(self, text, label="Cafe"):
        """For the whole book."""
        said = {"applies_to": "party", "text": text, "party": text, "label": label}
        save_correction(self.store, correction := Correction(book_id=self.id, actor="tester", **said))
        return correction

    def run(self, as_of=None):
        return self.view(make_run(self.store, self.id, "tester", as_of))

    def view(self, run, viewer=None):
        return RunView(BookView.open(self.store, self.id, viewer or Viewer("tester")), run.id)


def scores_of(view):
    return (
        view.query("SELECT scores.*, client_id FROM scores JOIN roster USING (client)")
        .set_index(["client_id", "category"])
        .sort_index()
    )


def key_of(view, client_id):
    return view.records("SELECT client FROM roster WHERE client_id = $id", id=client_id)[0]["client"]


def casino_nights(client, days, stake=400):
    return [(client, day(number), -stake, "GROSVENOR CASINO") for number in days]


def decide(view, client_id, product="Credit line", choice=Choice.DEFERRED, reason="", amends=None):
    with view.store.transaction() as session:
        entry = next(
            entry for entry, each in catalogue(session, view.book.id).items() if each.name == product
        )
    return record_decision(ClientView.open(view, key_of(view, client_id)), entry, choice, reason, amends)


def everything_in(folder):
    """Every file under a folder as text: Parquet decoded, and all else byte for byte, free space included."""
    files = [path for path in folder.rglob("*") if path.is_file()]
    tables = [str(pq.read_table(path).to_pylist()) for path in files if path.suffix == ".parquet"]
    return " ".join(
        [*tables, *map(str, files), *(path.read_bytes().decode("latin-1") for path in files)]
    ).lower()


def result_table(view, name):
    return pd.concat(result_parts(view, name), ignore_index=True)
