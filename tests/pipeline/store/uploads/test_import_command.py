import re
import sqlite3
from contextlib import closing
from datetime import date, timedelta

import psycopg
import pytest

from pipeline.services.uploads import queries
from pipeline.store.uploads import book_uploads
from pipeline.views.books import find_book, left_out_rows
from tests.books import day, everything_in, weekly_shop, write_statement
from tests.pipeline.store.uploads.ledger import ACCOUNTS, counted, rows_by_client


@pytest.fixture
def importing(clientlens, desk):
    return lambda *arguments: clientlens("import", "--book", "Test book", "--no-analyse", *arguments)


def test_a_header_only_file_does_not_refuse_its_batch(importing, desk, tmp_path):
    dormant, busy = (
        write_statement(tmp_path / "dormant.csv", []),
        write_statement(tmp_path / "a.csv", weekly_shop("A")),
    )
    assert importing(dormant).exit_code == 2
    result = importing(dormant, busy)
    assert result.exit_code == 0 and "dormant.csv: no rows" in result.stdout
    assert rows_by_client(desk) == {"A": 40}


@pytest.mark.parametrize("manager", [None, "North"])
def test_rows_dated_in_the_future_are_left_out_on_the_receipt(desk, store, manager):
    today = date.today()
    rows = [
        ("A", when, -10, "TESCO")
        for when in (today - timedelta(2), today + timedelta(364), today - timedelta(1), today)
    ]
    upload = desk.add(rows, manager=manager)
    assert upload.reading["receipt"]["left_out"] == [
        {"reason": "Dated in the future", "rows": 1, "total": 10}
    ]
    assert (upload.reading["last"], upload.reading["receipt"]["money_out"]) == (str(today), 30)
    assert counted(desk).date.max() == today
    assert left_out_rows(store, upload)[["line", "client_id"]].to_numpy().tolist() == [[3, "A"]]


def test_the_receipt_says_what_was_proved_and_what_money_is_missing(importing, tmp_path):
    rows = [("A", day(n), -10, "TESCO", 990 - 10 * n) for n in range(12)]
    header = "client_id,date,amount,merchant,balance"
    assert (
        "Adds up to the bank's balances"
        in importing(write_statement(tmp_path / "a.csv", rows, header)).stdout
    )
    gap = write_statement(tmp_path / "b.csv", rows[:5] + rows[6:], header)
    assert (refused := importing(gap)).exit_code == 2 and "--accept-unproved" in refused.stderr
    assert importing(gap, "--accept-unproved").exit_code == 0
    undated = write_statement(tmp_path / "c.csv", [*weekly_shop("B"), ("B", "31/31/2025", -6790, "BET365")])
    assert "1 row, with £6,790.00, is not counted" in importing(undated).stdout


def test_a_question_about_a_new_books_files_leaves_no_book(clientlens, store, tmp_path):
    files = [write_statement(tmp_path / f"{client}.csv", weekly_shop(client)) for client in ("007", "7")]
    assert "--similar-ids" in clientlens("import", *files).stderr and find_book(store, "Clients") is None
    assert (
        clientlens("import", *files, "--similar-ids", "same", "--no-analyse").stdout.count(
            "Already in the book"
        )
        == 1
    )


def test_merge_and_tie(importing, clientlens, desk, tmp_path):
    desk.add([(*row[1:], "12345678") for row in weekly_shop("")], ACCOUNTS)
    desk.add(weekly_shop("A", 5) + weekly_shop("B", 6))
    assert clientlens("tie", "12345678", "--client", "A").exit_code == 0
    assert clientlens("merge", "A", "--into", "nobody", "--yes").exit_code == 2
    assert clientlens("merge", "A", "--into", "B", input="n\n").exit_code == 1
    assert clientlens("merge", "A", "--into", "B", "--yes").exit_code == 0
    assert rows_by_client(desk) == {"B": 120}


@pytest.fixture
def source(either_database, tmp_path, monkeypatch):
    """The firm's own database, with a table of payments."""
    rows = ", ".join(f"('007', '{day(n)} 23:30:00', -1.234, '100% TESCO :x')" for n in range(25))
    script = f"""
        CREATE TABLE payments (client_id TEXT, date TIMESTAMP, amount NUMERIC(9, 3), merchant TEXT);
        INSERT INTO payments VALUES {rows}
    """
    if either_database:
        with psycopg.connect(either_database) as connection:
            connection.execute(script)
    else:
        with closing(sqlite3.connect(tmp_path / "core-banking.db")) as connection:
            connection.executescript(script)
    monkeypatch.setenv(
        "CLIENTLENS_SOURCE_URL", address := either_database or f"sqlite:///{tmp_path}/core-banking.db"
    )
    monkeypatch.setattr(queries, "ROWS_AT_ONCE", 10)
    return address


def test_a_query_is_imported_like_a_file_and_changes_nothing_at_its_source(source, importing, desk, store):
    assert importing("--query", "DELETE FROM payments").exit_code == 2
    assert "nowhere" in importing("--query", "SELECT * FROM nowhere").stderr
    query = "SELECT * FROM payments WHERE merchant LIKE '100%:x' ORDER BY date"
    assert "25 rows = 25 kept" in importing("--query", query).stdout
    assert "already in the book" in importing("--query", query).stdout
    rows = counted(desk)
    assert (set(rows.client), set(rows.amount), rows.date.max()) == ({"007"}, {1.234}, day(24))
    with store.transaction() as session:
        assert [upload.name for upload in book_uploads(session, desk.id)] == ["SQL query"]
    assert source.rpartition("/")[2] not in everything_in(store.home)


def test_no_statement_changes_the_source(source, importing, tmp_path):
    for query in [
        "DROP TABLE payments",
        "ALTER TABLE payments RENAME TO gone",
        "CREATE TABLE more AS SELECT * FROM payments",
        "SELECT * INTO more FROM payments",
        "UPDATE payments SET amount = 0 RETURNING *",
        "WITH gone AS (DELETE FROM payments RETURNING *) SELECT * FROM gone",
        "SELECT 1; COMMIT; DROP TABLE payments; COMMIT",
        "PRAGMA user_version = 7",
        "PRAGMA journal_mode = WAL",
        "VACUUM",
        f"VACUUM INTO '{tmp_path}/copy.db'",
        f"ATTACH '{tmp_path}/copy.db' AS copy",
    ]:
        files = {path: path.read_bytes() for path in tmp_path.glob("co*.db*")}
        assert "The query failed" in importing("--query", query).stderr, query
        assert files == {path: path.read_bytes() for path in tmp_path.glob("co*.db*")}
    assert "25 rows = 25 kept" in importing("--query", "SELECT * FROM payments WHERE amount < 0").stdout


@pytest.mark.parametrize("address", ["sqlite:///{}", "sqlite:///file:{}?mode=rwc&uri=true"])
def test_a_mistyped_address_makes_no_database(importing, monkeypatch, tmp_path, address):
    monkeypatch.setenv("CLIENTLENS_SOURCE_URL", address.format(tmp_path / "typo.db"))
    assert "could not be reached" in importing("--query", "SELECT 1").stderr
    assert not (tmp_path / "typo.db").exists()


def test_money_in_another_currency_stops_an_import_until_it_has_a_rate(importing, desk, tmp_path):
    rows = [f"A,{day(0)},TESCO,-1.50,GBP", f"A,{day(1)},TESCO,-2.50,GBP", f"A,{day(2)},SALARY,100.00,EUR"]
    (path := tmp_path / "night.csv").write_text("\n".join(["client,date,payee,amount,currency", *rows]))
    refused = importing(path)
    assert refused.exit_code == 2 and "--rate EUR=" in refused.stderr
    assert "3 rows = 3 kept" in importing(path, "--currency", "GBP", "--rate", "EUR=0.8").stdout


def test_one_small_gap_stops_an_import_until_it_is_accepted(importing, tmp_path):
    rows = [f"A,{day(n // 20)},TESCO,-1.50,{5000 - 1.5 * n:.2f}" for n in range(600) if n != 300]
    (path := tmp_path / "night.csv").write_text("\n".join(["client,date,payee,amount,balance", *rows]))
    refused = importing(path)
    assert refused.exit_code == 2 and "Does not add up" in refused.stderr
    assert "Does not add up" in importing(path, "--accept-unproved").stdout


@pytest.mark.parametrize(
    "address", ["", "hunter2", "nosuch://me:hunter2@/db", "sqlite:///{folder}/hunter2/none.db"]
)
def test_a_bad_address_is_named_by_its_setting_alone(importing, monkeypatch, tmp_path, address):
    monkeypatch.setenv("CLIENTLENS_SOURCE_URL", address.format(folder=tmp_path))
    result = importing("--query", "SELECT 1")
    assert (
        result.exit_code == 2 and "CLIENTLENS_SOURCE_URL" in result.stderr and "hunter2" not in result.output
    )


def test_statements_read_side_by_side_are_added_like_any_others(importing, desk, tmp_path, monkeypatch):
    monkeypatch.setattr("pipeline.services.uploads.many_files.FILES_FOR_A_PROCESS", 1)
    stray = [("B", date.today() + timedelta(364), -1, "TESCO")]
    contents = {
        "a": weekly_shop("A"),
        "dormant": [],
        "b": weekly_shop("B") + stray,
        "again": weekly_shop("A")[30:],
    }
    result = importing(*(write_statement(tmp_path / f"{name}.csv", rows) for name, rows in contents.items()))
    assert re.findall(r"^(\w+)\.csv", result.stdout, re.MULTILINE) == list(contents)
    assert rows_by_client(desk) == {"A": 40, "B": 40}
