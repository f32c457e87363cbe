"""DuckDB and Arrow read meaning into paths: a=b is a column, and * ? [ are patterns."""

from pipeline.services.admin.policy import current_policy
from pipeline.services.opening import get_store
from pipeline.services.runs.previews import preview_policy
from pipeline.services.runs.replays import MATCHES, replay_decision
from pipeline.services.uploads.moving import move_account
from pipeline.views.books import left_out_rows
from pipeline.views.client import ClientView
from pipeline.views.held_data import held_tables
from pipeline.views.results import RESULTS
from tests.books import Desk, casino_nights, day, decide, key_of, result_table, weekly_shop, write_statement

HEADER = "client_id,date,amount,merchant,account number,transaction id"
ACCOUNTS = {"A": "11111111", "B": "22222222", "C": "33333333"}


def work_in(folder, run_command, monkeypatch):
    folder.mkdir(parents=True)
    monkeypatch.setenv("CLIENTLENS_HOME", str(folder / "home"))
    monkeypatch.setattr("tempfile.tempdir", str(folder))
    desk = Desk(store := get_store(), folder)
    rows = [row for client in ACCOUNTS for row in weekly_shop(client)] + casino_nights("A", [250, 252, 255])
    rows = [(*row, ACCOUNTS[row[0]], f"T{number}") for number, row in enumerate(rows)]
    desk.add([row for row in rows if row[1] < day(260)] + rows[:1], HEADER)
    desk.add([("A", "Ann", 40), ("B", "Bo", 50)], "client_id,name,age")
    decision = decide(desk.run(), "A")
    night = desk.add([row for row in rows if row[1] > day(240)], HEADER)
    view = desk.run()
    assert len(left_out_rows(store, night)) and len(held_tables(ClientView.open(view, key_of(view, "A")))) > 5
    assert not preview_policy(view.of_book, current_policy(store, desk.id))["changes"]
    move_account(store, desk.id, ACCOUNTS["C"], "B", "tester")
    for arguments in (
        ["erase", "B", "--yes"],
        ["backup", folder / "b.zip"],
        ["restore", folder / "b.zip", "--replace"],
        ["export", "--out", folder / "out"],
        [
            "analyse",
            "--transactions",
            write_statement(folder / "a.csv", rows, HEADER),
            "--out",
            folder / "out",
        ],
        ["check"],
    ):
        assert run_command(*arguments).exit_code == 0, arguments
    assert replay_decision(store, desk.id, decision.id, "tester") == MATCHES
    view = desk.run()
    return {name: result_table(view, name).to_csv() for name in RESULTS}


def test_a_folders_name_changes_no_result(tmp_path, run_command, monkeypatch):
    expected = work_in(tmp_path / "plain", run_command, monkeypatch)
    for name in ("client=acme/amount=2/date=x/line=1/client_id=0", "it's %41 {a} #1 *?[d]"):
        assert work_in(tmp_path / name, run_command, monkeypatch) == expected
