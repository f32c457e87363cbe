"""A feed that arrives every night, with nobody watching."""

import signal
import subprocess
import sys

import pandas as pd
import pytest

from pipeline.services.runs.replays import MATCHES, replay_decision
from pipeline.services.uploads.undoing import set_undone
from pipeline.views.books import BookView
from pipeline.views.client import ClientView
from pipeline.views.results import transaction_parts
from pipeline.views.run_view import RunView
from pipeline.views.timeline import concern_changes
from pipeline.views.viewer import Viewer
from tests.books import Desk, casino_nights, day, decide, key_of, result_table, weekly_shop, write_statement

CLIENTS = [f"C{number:02}" for number in range(12)]


def life(client, days):
    """Two purchases a day, and pay every 28."""
    rows = [
        (client, day(n), -20 - n % 7 - int(client[1:]), shop) for n in days for shop in ("TESCO", "COSTA")
    ]
    return rows + [(client, day(n), 3000, "ACME SALARY") for n in days if n % 28 == 0]


def book(days, clients=CLIENTS):
    return [row for client in clients for row in life(client, days)]


def latest(desk):
    return RunView(BookView.open(desk.store, desk.id, Viewer("tester")))


def ledger(view):
    rows = pd.concat(part.to_pandas() for part in transaction_parts(view))
    return rows.sort_values("client_id", kind="stable", ignore_index=True)


def test_nights_give_the_results_of_one_import_and_earlier_runs_never_change(desk, store, tmp_path):
    rows = book(range(283)) + casino_nights("C01", [250, 252, 281])
    rows += [("C02", day(270), -900, "JOHN LEWIS"), ("C02", day(281), 900, "JOHN LEWIS")]
    desk.add([row for row in rows if row[1] < day(280)])
    first = desk.run()
    then, decision = ledger(first), decide(first, "C02")
    for night in (280, 281, 282):
        desk.add([row for row in rows if day(night - 7) < row[1] <= day(night)])
        view = desk.run()
    whole = Desk(store, tmp_path, "Whole")
    whole.add(rows)
    at_once = whole.run()
    for name in ("scores", "concerns", "events", "months"):
        pd.testing.assert_frame_equal(result_table(view, name), result_table(at_once, name))
    pd.testing.assert_frame_equal(ledger(view), ledger(at_once))
    pd.testing.assert_frame_equal(ledger(desk.view(first.run)), then)
    assert replay_decision(store, desk.id, decision.id, "tester") == MATCHES
    assert len(list(store.book_folder(desk.id).glob("runs/*/ledger"))) == 1


def test_an_undone_upload_stays_in_the_runs_that_had_it(desk, store):
    desk.add(weekly_shop("A"))
    second = desk.add(weekly_shop("B"))
    both = desk.run()
    set_undone(store, desk.id, second.id, True, "tester")
    assert set(ledger(desk.run()).client_id) == {"A"}
    assert set(ledger(desk.view(both.run)).client_id) == {"A", "B"}


def test_no_stray_date_or_one_clients_file_moves_the_books_date(desk):
    desk.add(book(range(200)))
    desk.add([(client, day(199 + 150 * (client == "C03")), -5, "BOOTS") for client in CLIENTS[:4]])
    desk.add(life("C05", range(200, 260)) + casino_nights("C05", [240, 243, 250]))
    view = desk.run()
    assert view.spending.as_of == day(199)
    assert result_table(view, "concerns")[["client_id", "kind"]].values.tolist() == [
        ["C05", "Heavy gambling"]
    ]


def test_a_feed_that_loses_accounts_is_blamed_and_clients_are_not(desk, clientlens, tmp_path):
    desk.add(book(range(200)))
    without_pay = [row for row in book(range(200, 280)) if row[2] < 0]
    result = clientlens(
        "import",
        write_statement(tmp_path / "feed.csv", without_pay),
        "--book",
        "Test book",
        "--spending-sign",
        "negative",
    )
    assert "feed seems to be missing accounts" in result.stdout
    assert result_table(latest(desk), "concerns").empty


def test_a_thin_or_late_feed_is_said_to_be(desk):
    desk.add(book(range(200)))
    assert desk.run().spending.feed_fault is None
    desk.add(book(range(200, 207), CLIENTS[:5]))
    assert "looks incomplete" in desk.run().spending.feed_fault
    for night in range(207, 214):
        desk.add(book([night]))
    assert "late" in desk.run().spending.feed_fault


@pytest.mark.parametrize(
    "name", ["ledger/transactions/0.parquet", "segments.parquet", "concerns.parquet", "history/*.parquet"]
)
def test_a_damaged_run_is_named_and_work_goes_on(desk, store, clientlens, tmp_path, name):
    desk.add(weekly_shop("A") + weekly_shop("B") + casino_nights("A", [250, 252, 255]))
    first, second = desk.run(), desk.run()
    assert clientlens("check").exit_code == 0
    (path,) = store.folder(second.run).glob(name)
    path.write_bytes(path.read_bytes()[:200])

    for arguments, code in (
        (["check"], 1),
        (["backup", tmp_path / "b.zip"], 1),
        (["export", "--out", tmp_path], 2),
    ):
        result = clientlens(*arguments)
        assert (result.exit_code, "Run 2" in result.output) == (code, True), arguments
    assert clientlens("erase", "B", "--yes").exit_code == 0
    result = clientlens(
        "import", write_statement(tmp_path / "c.csv", weekly_shop("C")), "--book", "Test book"
    )
    assert result.exit_code == 0
    assert set(ledger(latest(desk)).client_id) == {"A", "C"} and set(
        ledger(desk.view(first.run)).client_id
    ) == {"A"}
    assert clientlens("prune").exit_code == clientlens("check").exit_code == 0


def test_damage_within_the_ledger_is_never_built_on(desk, store):
    desk.add(book(range(100)))
    before = ledger(view := desk.run())
    (path,) = store.folder(view.run).glob("ledger/transactions/0.parquet")
    data = bytearray(path.read_bytes())
    data[100:140] = bytes(40)
    path.write_bytes(data)
    pd.testing.assert_frame_equal(ledger(desk.run()), before)


def test_pruning_keeps_cited_runs_and_what_the_others_found(desk, store, clientlens):
    desk.add(weekly_shop("A"))
    decision = decide(desk.run(), "A")
    desk.add(casino_nights("A", [250, 252, 255]))
    pruned = desk.run(), desk.run()
    desk.run()
    assert clientlens("prune", "--dry-run").stdout == "Would remove 2 runs: 2, 3.\n"
    assert clientlens("prune").stdout == "Removed 2 runs: 2, 3.\n"
    assert not any(store.folder(each.run).exists() for each in pruned)
    view = desk.run()
    assert concern_changes(ClientView.open(view, key_of(view, "A")))[["run", "change"]].values.tolist() == [
        [2, "New"]
    ]
    assert replay_decision(store, desk.id, decision.id, "tester") == MATCHES


KILLED = """
import os, signal, sys
from pipeline.services.runs import making
original = making.{step}
def dying(*arguments):
    {before}
    os.kill(os.getpid(), signal.SIGKILL)
making.{step} = dying
from dashboard.cli import app
app(["import", "--book", "Test book", *sys.argv[1:]])
"""


@pytest.mark.parametrize(
    ("step", "before", "clients"),
    [("save_for_next_run", "original(*arguments)", "A"), ("drop_superseded", "pass", "AB")],
)
def test_a_killed_night_leaves_the_old_results_or_the_new(desk, store, tmp_path, step, before, clients):
    desk.add(weekly_shop("A"))
    desk.run()
    file = write_statement(tmp_path / "night.csv", weekly_shop("B"))
    assert (
        subprocess.run([sys.executable, "-c", KILLED.format(step=step, before=before), file]).returncode
        == -signal.SIGKILL
    )
    assert set(ledger(latest(desk)).client_id) == set(clients)
    assert set(ledger(desk.run()).client_id) == {"A", "B"}
    assert len(list(store.book_folder(desk.id).glob("runs/*/ledger"))) == 1


def test_exported_tables_carry_the_runs_id_and_date(desk, clientlens, tmp_path):
    desk.add(weekly_shop("A") + casino_nights("A", [250, 252, 255]))
    decide(view := desk.run(), "A")
    clientlens("export", "--out", tmp_path / "out")
    tables = [
        pd.read_csv(tmp_path / f"out/{name}.csv", dtype=str) for name in ("scores", "months", "decisions")
    ]
    for rows in (*tables, pd.read_parquet(tmp_path / "out/transactions.parquet")):
        assert set(zip(rows.run_id, rows.as_of, strict=True)) == {(view.run.id, str(day(273)))}


def test_a_category_that_came_from_the_flow_goes_when_the_flow_does(desk):
    def category(view):
        return set(ledger(view).query("text == 'DD KESTREL'").category)

    header = "client_id,date,amount,merchant,account"
    rows = [
        (*row, "1") for row in [*weekly_shop("A", days=range(0, 99, 7)), ("A", day(100), -700, "DD KESTREL")]
    ]
    desk.add([*rows, ("A", day(100), 700, "FROM CURRENT ACCOUNT", "2")], header)
    paired = desk.run()
    desk.add([("A", day(101), -700, "TO SAVINGS", "1")], header)
    assert category(desk.run()) == {"Uncategorised"}
    assert category(desk.view(paired.run)) == {"Transfer"}
