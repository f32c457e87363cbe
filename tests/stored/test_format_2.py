"""What the second release stored opens whole. The files here were written by commit 86b11b7, and never change.

The private bank's five runs follow: its history and a client table; an overlapping night and a correction; a wrong
file; that file undone, with an as-of date; and a merge, a moved account, a new policy and another night. A client
was then erased. The other book is the first release's, with two more runs.
"""

from pathlib import Path

import pandas as pd
import pytest
from werkzeug.security import check_password_hash

from pipeline.core.errors import InputError
from pipeline.services.admin.erasure import erase_client
from pipeline.services.admin.readmission import erased_key
from pipeline.services.admin.sign_ins import find_user
from pipeline.services.casework.corrections import Change, make_correction, of_party
from pipeline.services.runs.making import make_run
from pipeline.views.cases import cases
from pipeline.views.client import ClientView
from pipeline.views.decisions import decisions
from pipeline.views.results import RESULTS
from pipeline.views.run_view import RunView
from tests.books import everything_in, write_statement
from tests.stored.released import assert_decisions_replay, assert_shows, book_of

FILES = Path(__file__).parent / "format-2"
BANK, CARRIED_ON = "Simulated private bank", "Simulated clients"


def assert_runs_are_as_shown(store, unpacked):
    for name, count in ((BANK, 5), (CARRIED_ON, 4)):
        book = book_of(store, name)
        runs = {run.number: run for run in book.runs()}
        for number in range(1, count + 1):
            shown = unpacked / "shown" / name / f"run-{number}"
            assert_shows(
                RunView(book, runs[number].id),
                shown,
                [*(set(RESULTS) - {"portfolios", "holdings"}), "transactions"],
            )


def test_it_opens_whole(released, unpacked, run_command):
    assert_runs_are_as_shown(released, unpacked)
    bank, carried_on = book_of(released, BANK), book_of(released, CARRIED_ON)
    view = RunView(bank)
    assert (len(view.roster), len(decisions(view)), len(decisions(RunView(carried_on)))) == (6, 7, 6)
    assert [each.label for each in (*bank.corrections, *carried_on.corrections)] == [
        "Cafe",
        "Exercise",
        "Restaurant",
    ]
    assert [upload.name for upload in bank.uploads if upload.undone_at] == ["wrong.csv"]
    assert [(case.identity["client_id"], case.is_open, bool(case.escalation)) for case in cases(view)] == [
        ("SIM-000001", True, True),
        ("SIM-000002", False, False),
        ("SIM-000003", True, False),
    ]
    assert ClientView.open(view, bank.key_of("SIM-000002")).is_on_legal_hold
    assert erased_key(released, bank.book.id, "SIM-000010")
    assert check_password_hash(find_user(released, "marcus").password_hash, "another simulated password")
    assert run_command("check").exit_code == 0
    for book in (bank, carried_on):
        assert_decisions_replay(book)


def test_work_goes_on(released, unpacked, run_command, tmp_path):
    for name in (BANK, CARRIED_ON):
        before = RunView(book_of(released, name))
        make_run(released, before.book.id, "tester")
        after = RunView(book_of(released, name))
        # A few payees that were unknown then now have a category. The same heatmap gets the same score.
        heatmaps = "SELECT client, category, scores.payments, scores.spend, typical_week, score FROM scores"
        then, now = (each.query(f"{heatmaps} JOIN clients USING (client)") for each in (before, after))
        same = then.merge(now, on=["client", "category", "payments", "spend", "typical_week"])
        assert len(same) > len(then) / 2
        pd.testing.assert_series_equal(same.score_x, same.score_y, check_names=False)
    night = [(client, "2026-12-01", -25, "PRET A MANGER") for client in ("SIM-000001", "SIM-000010")]
    assert (
        run_command("import", "--book", BANK, write_statement(tmp_path / "night.csv", night)).exit_code == 0
    )
    bank = book_of(released, BANK)
    assert (bank.latest_run.number, len(bank.roster)) == (7, 6)
    assert_runs_are_as_shown(released, unpacked)
    assert_decisions_replay(bank)

    with pytest.raises(InputError, match="hold"):
        erase_client(released, bank.book.id, bank.key_of("SIM-000002"), "tester")
    # The first was merged, and was given another client's account.
    for name, client_id in ((BANK, "SIM-000007"), (CARRIED_ON, "C05")):
        book = book_of(released, name)
        erase_client(released, book.book.id, book.key_of(client_id), "tester")
    assert_decisions_replay(book_of(released, CARRIED_ON))
    left = everything_in(released.home)
    assert not [trace for trace in ("sim-000007", "sim-000107", "30000007", "'c05'") if trace in left]
    assert run_command("check").exit_code == 0


def test_an_erasure_before_the_next_run_keeps_the_corrections_that_others_need(released):
    bank = book_of(released, BANK)
    (correction,) = bank.corrections
    payers = (
        RunView(bank).query("SELECT DISTINCT client FROM transactions WHERE source = 'correction'").client
    )
    key = next(key for key in map(bank.key_of, ("SIM-000001", "SIM-000003")) if set(payers) - {key})
    erase_client(released, bank.book.id, key, "tester")
    assert [each.id for each in book_of(released, BANK).corrections] == [correction.id]
    make_run(released, bank.book.id, "tester")
    view = RunView(book_of(released, BANK))
    (payment, *_) = view.records("SELECT client, row, category FROM transactions WHERE source = 'correction'")
    assert payment["category"] == "Cafe"
    make_correction(
        view, again := of_party(ClientView.open(view, payment["client"]), payment["row"], Change("Tax"))
    )
    assert again.id > correction.id


def test_its_client_tables_have_their_meanings(released):
    book = book_of(released, BANK)
    earlier, later = (
        RunView(book, run.id) for run in (book.runs()[0], make_run(released, book.book.id, "tester"))
    )
    for view in (earlier, later):
        assert view.summary.meanings == {
            "assets": ["assets_under_management"],
            "age": ["age"],
            "household": ["household"],
            "vulnerable": ["vulnerable"],
            "next_review": ["next_review"],
            "risk": ["risk_profile"],
        }
    assert later.query("SELECT assets, age FROM profiles").notna().all(axis=None)
