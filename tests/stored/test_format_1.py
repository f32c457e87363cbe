"""What the first release stored opens whole. The files here were written by commit a2b95a7, and never change."""

from pathlib import Path

import pandas as pd
import pytest
from werkzeug.security import check_password_hash

from pipeline.core.errors import InputError
from pipeline.services.admin import audit_trail
from pipeline.services.admin.erasure import erase_client
from pipeline.services.admin.sign_ins import find_user
from pipeline.services.runs.making import make_run
from pipeline.store.home import Store
from pipeline.views.cases import cases
from pipeline.views.client import ClientView
from pipeline.views.decisions import decisions
from pipeline.views.run_view import RunView
from tests.books import everything_in, result_table
from tests.casework import standings
from tests.stored.released import assert_decisions_replay, assert_shows, book_of

FILES = Path(__file__).parent / "format-1"
BOOK = "Simulated clients"


def test_it_opens_whole_and_work_goes_on(released, unpacked):
    book = book_of(released, BOOK)
    for run in book.runs():
        tables, shown = ("scores", "contours", "concerns", "segments"), unpacked / f"shown/run-{run.number}"
        assert_shows(RunView(book, run.id), shown, tables, without=["reason", "segment_name"])

    view = RunView(book)
    assert (len(book.runs()), len(view.roster), len(decisions(view))) == (2, 12, 4)
    assert [each.label for each in book.corrections] == ["Exercise"]
    assert ClientView.open(view, book.key_of("C08")).identity["manager"] == "North"
    assert ClientView.open(view, book.key_of("C02")).is_on_legal_hold
    assert check_password_hash(find_user(released, "north").password_hash, "a simulated password")
    assert audit_trail.verify(released).fault is None
    assert_decisions_replay(book)

    make_run(released, book.book.id, "tester")
    assert [
        (
            case.identity["client_id"],
            case.is_open,
            bool(case.escalation),
            case.is_overdue,
            case.entries[-1].note,
        )
        for case in cases(view)
    ] == [
        ("C01", True, True, False, "Please look at this"),
        ("C02", False, False, False, "A birthday weekend"),
        ("C06", True, False, False, "They asked for a gambling block"),
        ("C03", True, False, False, "Left a message"),
    ]
    for run in (view, RunView(book_of(released, BOOK))):
        assert standings(run, "escalated") == {"C01": ["In hand"]}
        assert standings(run, "closed") == {"C02": ["Closed"]}
    pd.testing.assert_frame_equal(
        *(
            result_table(each, "scores")[["client_id", "category", "score"]]
            for each in (view, RunView(book_of(released, BOOK)))
        )
    )
    with pytest.raises(InputError, match="hold"):
        erase_client(released, book.book.id, book.key_of("C02"), "tester")
    erase_client(released, book.book.id, book.key_of("C05"), "tester")
    assert len(book_of(released, BOOK).roster) == 11
    assert "'c05'" not in everything_in(released.home)


def test_a_released_folder_without_its_database_is_refused(unpacked):
    (unpacked / "home/records.db").unlink()
    with pytest.raises(InputError, match="do not belong together"):
        Store(unpacked / "home")
    assert not (unpacked / "home/records.db").exists()
