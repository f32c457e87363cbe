import signal
import subprocess
import sys

import pytest

from pipeline.core.errors import InputError
from pipeline.intake import Ambiguous, Reading
from pipeline.services.runs.making import merge_client_tables
from pipeline.services.uploads.choices import Choices
from pipeline.services.uploads.undoing import set_undone
from pipeline.store.roster import load_roster
from pipeline.store.uploads import FEATURE, book_uploads
from pipeline.views.books import left_out_rows
from tests.books import day, scores_of, weekly_shop, write_statement

STATEMENT = "date,amount,merchant"


def payments(desk):
    return scores_of(desk.run()).payments.groupby("client_id").sum().to_dict()


def unnamed(rows):
    return [row[1:] for row in rows]


def test_the_same_file_twice_adds_nothing(desk, tmp_path):
    path = write_statement(tmp_path / "a.csv", weekly_shop("A"))
    assert desk.add_file(path) and desk.add_file(path) is None
    assert payments(desk) == {"A": 40}


def test_overlapping_exports_add_nothing_twice_and_say_so(desk):
    twice = weekly_shop("A", days=[140])  # Two identical payments on one day are both real.
    first = desk.add(weekly_shop("A", days=range(0, 200, 7)) + twice)
    second = desk.add(weekly_shop("A", days=range(105, 280, 7)) + twice)
    receipt = Reading(**second.reading).receipt
    assert [(part.reason, part.rows, part.total) for part in receipt.left_out] == [
        ("Already in the book", 15, 1500)
    ]
    assert (receipt.rows_in, receipt.kept, len(left_out_rows(desk.store, second))) == (26, 11, 15)
    assert payments(desk) == {"A": 41}

    set_undone(desk.store, desk.id, first.id, True, "tester")
    assert payments(desk) == {"A": 26}
    set_undone(desk.store, desk.id, first.id, False, "tester")
    assert payments(desk) == {"A": 41}


def test_exports_that_share_only_their_boundary_day(desk):
    desk.add(weekly_shop("A", days=range(0, 141, 7)))
    desk.add(weekly_shop("A", days=[140, *range(140, 280, 7)]))
    assert payments(desk) == {"A": 41}


def test_another_format_of_the_same_account_is_still_an_overlap(desk):
    desk.add([("A", day(n), -n - 1, "TESCO STORES") for n in range(20)])
    desk.add([("A", day(n), -n - 1, "Card payment to Tesco") for n in range(10, 30)])
    assert payments(desk) == {"A": 30}


def test_a_chance_match_between_different_statements_is_kept(desk):
    shared = [("A", day(50), -3, "COSTA")]
    desk.add([("A", day(n), -10, "TESCO") for n in range(100)] + shared)
    desk.add([("A", day(n), -20, "BOOTS") for n in range(100)] + shared)
    assert payments(desk) == {"A": 202}


def test_the_same_payments_on_two_accounts_are_both_real(desk):
    for account in ("11112222", "33334444"):
        desk.add(
            [(*row, account) for row in weekly_shop("A")], "client_id,date,amount,merchant,account number"
        )
    assert payments(desk) == {"A": 80}


def test_statements_are_matched_on_account_numbers_and_never_on_file_names(desk, tmp_path):
    def add(folder, name, account, days, owner=None):
        (tmp_path / folder).mkdir(exist_ok=True)
        rows = [(*row, account) for row in unnamed(weekly_shop("", days=days))]
        desk.add_file(write_statement(tmp_path / folder / name, rows, f"{STATEMENT},account number"), owner)

    add("a", "jan.csv", "12345678", range(10), owner="C1")
    add("a", "feb.csv", "1234 5678", range(40, 50))
    add("b", "jan.csv", "87654321", range(10))
    assert payments(desk) == {"C1": 20, "87654321": 10}


def test_a_statement_that_identifies_nobody_needs_an_owner(desk):
    rows = unnamed(weekly_shop(""))
    for header, extra in ((STATEMENT, ()), (f"{STATEMENT},card number", ("****0017",))):
        with pytest.raises(InputError, match="--client"):
            desk.add([row + extra for row in rows], header)
    desk.add(rows, STATEMENT, owner="A")
    desk.add(rows, STATEMENT, owner="B", choices=Choices(held_account="joint"))
    assert payments(desk) == {"A": 40, "B": 40}


def test_currencies_are_never_added_up(desk):
    rows, header = [(*row, "EUR") for row in weekly_shop("A")], "client_id,date,amount,merchant,currency"
    with pytest.raises(InputError, match="--rate EUR"):
        desk.add(rows, header)
    desk.add(rows, header, currency="GBP", rates={"EUR": 0.5})
    assert scores_of(desk.run()).spend.item() == 2000


def test_an_answer_is_remembered_but_never_overrides_what_a_file_shows(desk):
    def ambiguous(client):
        return [(client, f"0{n}/0{n + 1}/2025", -5, "TESCO") for n in range(1, 9)]

    with pytest.raises(Ambiguous):
        desk.add(ambiguous("A"))
    desk.add(ambiguous("A"), date_order="dmy")
    assert desk.add(ambiguous("B")).reading["first"] == "2025-02-01"
    assert desk.add([*ambiguous("C"), ("C", "09/25/2025", -5, "TESCO")]).reading["first"] == "2025-01-02"


def test_a_later_client_table_updates_the_earlier_until_it_is_undone(desk, store):
    first = desk.add([("A", "Old Name", 1, 30), ("B", "Other", 2, 40)], "client_id,name,AUM,age")
    second = desk.add([("A", "New Name", 5), ("B", "", ""), ("C", "Third", 7)], "client_id,name,aum")
    roster = load_roster(store, desk.id)
    merged = merge_client_tables(
        [store.folder(upload) / "rows.parquet" for upload in (first, second)], FEATURE, "float64"
    )
    assert merged.set_axis(roster.name[merged.index]).fillna(-1).T.to_dict("list") == {
        "New Name": [5, 30],
        "Other": [2, 40],
        "Third": [7, -1],
    }
    set_undone(store, desk.id, second.id, True, "tester")
    assert set(load_roster(store, desk.id).name.dropna()) == {"Old Name", "Other"}


KILLED_IMPORT = """
import os, signal, sys
from {module} import {owner} as owner
original = owner.{step}
def dying(*arguments):
    original(*arguments)
    os.kill(os.getpid(), signal.SIGKILL)
owner.{step} = dying
from dashboard.cli import app
app(["import", "--book", "Test book", *sys.argv[1:]])
"""


@pytest.mark.parametrize(
    ("module", "owner", "step"),
    [
        ("pipeline.services.uploads.staging", "Staging", "add"),
        ("pipeline.services.uploads.enrolment", "Enrolment", "save"),
    ],
)
def test_killing_an_import_leaves_the_book_as_it_was(desk, store, tmp_path, module, owner, step):
    kept = desk.add(weekly_shop("A"))
    files = [write_statement(tmp_path / f"{name}.csv", weekly_shop(name)) for name in "BC"]
    program = KILLED_IMPORT.format(module=module, owner=owner, step=step)
    assert subprocess.run([sys.executable, "-c", program, *files]).returncode == -signal.SIGKILL

    with store.transaction() as session:
        assert [upload.id for upload in book_uploads(session, desk.id, undone_too=True)] == [kept.id]
    assert list(load_roster(store, desk.id).client_id) == ["A"]
    assert payments(desk) == {"A": 40}
    assert list(store.folder(kept).parent.iterdir()) == [store.folder(kept)]


def test_birminghams_overlapping_months_are_all_accounted_for(desk, shared):
    files = sorted((shared / "data/transactions/birmingham").glob("*.xls"))
    receipts = [Reading(**desk.add_file(path).reading).receipt for path in files]
    assert sum(receipt.rows_in for receipt in receipts) == 48_589
    assert all(each.rows_in == each.kept + sum(part.rows for part in each.left_out) for each in receipts)
    assert sum(receipt.money_out for receipt in receipts) == pytest.approx(11_082_679.91, abs=0.01)
