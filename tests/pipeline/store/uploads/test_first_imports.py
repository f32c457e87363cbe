"""Several imports at once, into a book that does not exist yet."""

import io
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Event

import pytest

from pipeline.core.errors import InputError
from pipeline.intake import ReadOptions
from pipeline.services.uploads import importing
from pipeline.services.uploads.drafts import Drafts
from pipeline.store.home import Store
from pipeline.store.roster import load_roster
from pipeline.views.books import find_book, list_books
from pipeline.views.viewer import Viewer
from tests.books import weekly_shop, write_statement


@pytest.fixture
def importer(tmp_path, either_database):
    """Imports a file for each client, through a store of its own as another process would."""

    def run(book, *clients):
        paths = [write_statement(tmp_path / f"{client}.csv", weekly_shop(client)) for client in clients]
        with closing(Store(tmp_path / "home", either_database)) as store:
            importing.import_files(store, book, paths, ReadOptions(), "tester")

    return run


@pytest.fixture
def opened(tmp_path, either_database):
    with closing(Store(tmp_path / "home", either_database)) as store:
        yield store


def clients_by_book(store):
    return [sorted(load_roster(store, book.id).client_id) for book in list_books(store)]


def test_three_first_imports_all_succeed(importer, opened):
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(importer, ["New book", "new book", "New  book"], "ABC"))
    assert clients_by_book(opened) == [["A", "B", "C"]]


def test_a_first_import_that_fails_takes_no_book_from_another(importer, opened, monkeypatch):
    is_created, add_uploads = Event(), importing.add_uploads

    def add_slowly(*arguments):
        if not is_created.is_set():
            is_created.set()
            time.sleep(0.5)
        return add_uploads(*arguments)

    monkeypatch.setattr(importing, "add_uploads", add_slowly)
    with ThreadPoolExecutor(1) as pool:
        failing = pool.submit(importer, "New", "007", "7")
        assert is_created.wait(60)
        importer("New", "B")
    assert "looks like" in str(failing.exception())
    assert clients_by_book(opened) == [["B"]]


@pytest.mark.parametrize("is_used", [False, True])
def test_a_first_import_that_fails_leaves_a_book_only_if_a_file_waits_for_it(
    importer, opened, monkeypatch, is_used
):
    def fail(store, *_):
        if is_used:
            Drafts(store).receive(io.BytesIO(b"rows"), "a.csv", Viewer("tester"), find_book(store, "New"))
        raise InputError("No.")

    monkeypatch.setattr(importing, "add_uploads", fail)
    with pytest.raises(InputError):
        importer("New", "A")
    assert len(list_books(opened)) == is_used
