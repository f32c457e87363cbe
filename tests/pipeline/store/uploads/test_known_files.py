"""A file that the book already has is read again only if that could give something else."""

from datetime import date, timedelta

import pytest

from dashboard.jobs.tasks import do_job
from dashboard.pages.data.draft_card import draft_card
from pipeline import intake
from pipeline.core.errors import InputError
from pipeline.core.progress import silent
from pipeline.intake import Ambiguous, ReadOptions
from pipeline.services.jobs import enqueue
from pipeline.services.uploads.choices import Choices
from pipeline.services.uploads.importing import import_files
from pipeline.store.kinds import Task
from pipeline.store.records import Upload
from tests.books import day, weekly_shop, write_statement
from tests.pipeline.store.uploads.ledger import rows_by_client, undo
from tests.pipeline.store.uploads.test_drafts import drop
from tests.pipeline.store.uploads.test_second_time import IN_EUROS, PLAIN, either_order


@pytest.fixture
def reads(monkeypatch):
    """The files that are read in full."""
    paths, read_in_full = [], intake.read_in_full
    monkeypatch.setattr(
        intake, "read_in_full", lambda path, *rest: paths.append(path) or read_in_full(path, *rest)
    )
    return paths


@pytest.fixture
def is_read(store, reads):
    def importing(path, client=None, book="Test book", choices=None, **options):
        reads.clear()
        import_files(store, book, [path], ReadOptions(**options), "tester", client, choices)
        return bool(reads)

    return importing


@pytest.fixture
def shopping(tmp_path):
    return write_statement(tmp_path / "a.csv", weekly_shop("A") + weekly_shop("B"))


def test_only_the_new_files_of_a_batch_are_read(clientlens, desk, shopping, tmp_path, reads):
    desk.add_file(shopping)
    same_size = write_statement(tmp_path / "c.csv", weekly_shop("C") + weekly_shop("D"))
    reads.clear()
    result = clientlens("import", "--book", "Test book", "--no-analyse", shopping, same_size)
    assert "a.csv: already in the book" in result.stdout and reads == [same_size]
    assert rows_by_client(desk) == dict.fromkeys("ABCD", 40)


def test_a_file_that_gave_its_book_a_currency_is_known(is_read, tmp_path):
    path = write_statement(tmp_path / "a.csv", [("A", day(0), -100, "CAFE", "EUR")], IN_EUROS)
    assert is_read(path) and not is_read(path)
    with pytest.raises(InputError):
        is_read(path, currency="USD")


def test_other_options_or_another_client_are_read_and_compared(is_read, desk, tmp_path):
    path = write_statement(tmp_path / "a.csv", either_order("TESCO"), PLAIN)
    assert is_read(path, "A", date_order="mdy") and not is_read(path, "A", date_order="mdy")
    with pytest.raises(Ambiguous, match="--replace"):
        is_read(path, "A", date_order="dmy")
    with pytest.raises(InputError, match="--client"):
        is_read(path, date_order="mdy")
    assert is_read(path, "B", choices=Choices(held_account="joint"), date_order="mdy")
    assert rows_by_client(desk) == {"A": 12, "B": 12}


def test_a_file_is_read_again_once_its_banks_answer_has_changed(is_read, desk, tmp_path):
    first, second, third = (
        write_statement(tmp_path / f"{month}.csv", either_order("TESCO", month), PLAIN)
        for month in (8, 9, 10)
    )
    is_read(first, "A", date_order="mdy")
    assert is_read(second, "A") and not is_read(second, "A")
    is_read(third, "A", date_order="dmy")
    with pytest.raises(Ambiguous, match="--replace"):
        is_read(second, "A")


@pytest.mark.parametrize("change", ["an older reader", "an older release", "an undo"])
def test_a_file_is_read_again_after(is_read, desk, store, shopping, monkeypatch, change):
    upload = desk.add_file(shopping)
    assert not is_read(shopping)
    if change == "an older reader":
        monkeypatch.setattr("pipeline.services.uploads.known_files.READER_VERSION", intake.READER_VERSION + 1)
    elif change == "an undo":
        undo(desk, upload)
    else:
        with store.transaction() as session:
            del upload.reading["read_with"]
            session.get_one(Upload, upload.id).reading = upload.reading
    assert is_read(shopping) and rows_by_client(desk) == {"A": 40, "B": 40}


def test_rows_that_were_in_the_future_are_added_when_their_day_comes(is_read, desk, tmp_path, monkeypatch):
    later = date.today() + timedelta(9)
    path = write_statement(tmp_path / "a.csv", [*weekly_shop("A"), ("A", later, -5, "TESCO")])
    is_read(path)
    monkeypatch.setattr("pipeline.services.uploads.future_rows.latest_day", lambda: later)
    assert is_read(path) and rows_by_client(desk) == {"A": 41}


@pytest.mark.parametrize("is_undone", [False, True])
def test_a_known_file_on_the_page_is_added_only_if_its_upload_is_undone(
    desk, store, shopping, reads, is_undone
):
    upload = desk.add_file(shopping)
    reads.clear()
    draft = drop(desk, shopping.read_bytes())
    assert draft.is_ready and not reads and "already has this file" in str(draft_card(draft, False))
    undo(desk, upload, is_undone)
    job = enqueue(store, Task.ANALYSE, desk.id, "tester", drafts=[draft.id], manager=None)
    message = do_job(store, job, silent, None)
    assert message == (None if is_undone else "Already in the book, so not added again: dropped.csv.")
    assert rows_by_client(desk) == {"A": 40, "B": 40}
