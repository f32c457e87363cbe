import pandas as pd
import pytest

from pipeline.core.errors import InputError
from pipeline.intake import ReadOptions
from pipeline.services.runs.making import next_run
from pipeline.services.uploads.adding import add_uploads
from pipeline.services.uploads.read_files import read_for_upload
from pipeline.services.uploads.undoing import set_undone
from pipeline.views.books import BookView, named_book
from pipeline.views.viewer import Viewer
from tests.books import weekly_shop, write_statement


@pytest.fixture
def files(tmp_path):
    write_statement(tmp_path / "bank.csv", weekly_shop("A") + weekly_shop("B"))
    (tmp_path / "monday.csv").write_text("Date,Ticker,Close\n2025-03-17,OSPR,10\n")
    (tmp_path / "tuesday.csv").write_text("Date,Ticker,Close,Adj Close\n2025-03-18,OSPR,11,9\n")
    return [tmp_path / name for name in ("bank.csv", "monday.csv", "tuesday.csv")]


def prices_in_force(store):
    _, inputs = next_run(store, named_book(store, None).id, "test", None)
    return [price for path in inputs.prices for price in pd.read_parquet(path).price]


def test_prices_are_added_once_and_can_be_undone_restored_and_read_again(clientlens, store, files):
    assert "Prices of 1 instrument" in clientlens("inspect", files[1]).output
    assert clientlens("import", *files).exit_code == 0
    assert clientlens("import", files[1]).output.startswith("monday.csv: already in the book")
    assert prices_in_force(store) == [10, 11]

    of_book = BookView(store, named_book(store, None), Viewer("test"))
    for undone, expected in ((True, [11]), (False, [10, 11])):
        set_undone(store, of_book.book.id, of_book.uploads[1].id, undone, "test")
        assert prices_in_force(store) == expected

    again = "import", files[2], "--column", "price=Adj Close", "--no-analyse"
    assert "read differently" in clientlens(*again).output
    assert clientlens(*again, "--replace").exit_code == 0
    assert prices_in_force(store) == [10, 9]


def test_prices_outlive_an_erasure_and_a_backup(clientlens, store, files, tmp_path):
    clientlens("import", *files[:2])
    assert clientlens("erase", "A", "--yes").exit_code == 0
    assert clientlens("import", files[2]).exit_code == 0
    for command in (["backup", tmp_path / "backup.zip"], ["check"], ["export", "--out", tmp_path / "out"]):
        assert clientlens(*command).exit_code == 0
    assert prices_in_force(store) == [10, 11]


def test_a_manager_cannot_add_prices(clientlens, store, files, tmp_path):
    clientlens("import", files[0], "--no-analyse")
    file = read_for_upload(store, files[1], tmp_path / "read", ReadOptions())
    with pytest.raises(InputError, match="Ask an admin"):
        add_uploads(store, named_book(store, None).id, [file], "jo", manager="Jo")
    assert prices_in_force(store) == []


def test_prices_alone_are_nothing_to_analyse(clientlens, files, tmp_path):
    assert "nothing to analyse" in clientlens("analyse", "--prices", files[1], "--out", tmp_path / "o").output
    assert "only prices so far" in clientlens("import", files[1]).output


def test_analyse_gives_prices_only_the_answers_that_they_ask_for(clientlens, files, tmp_path):
    files[1].write_text("Date,Ticker,Close\n03/17/2025,OSPR,10\n")
    files[2].write_text("Date,Ticker,Close\n03/04/2025,OSPR,10\n")
    given = "--holdings", files[0], "--prices", files[1], "--prices", files[2], "--out", tmp_path / "out"
    assert "--date-order" in clientlens("analyse", *given).output
    assert clientlens("analyse", *given, "--date-order", "dmy").exit_code == 0
