"""The next file: what the book remembers for it, and what becomes of one that it already has."""

from datetime import date

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from sqlalchemy import func, select

from pipeline.core.errors import InputError
from pipeline.intake import Ambiguous
from pipeline.services.casework.notes import reassign
from pipeline.services.uploads.choices import Choices
from pipeline.services.uploads.rates import forget_rates
from pipeline.store.checksums import rewriting
from pipeline.store.records import ClientDetail
from pipeline.store.roster import load_roster
from tests.books import Desk, day, write_statement
from tests.pipeline.store.uploads.ledger import counted, receipts, rows_by_client, undo

PLAIN, IN_EUROS = "Date,Description,Amount", "client_id,date,amount,merchant,currency"


def either_order(payee, month=8):
    return [(f"{n:02}/{month:02}/2025", payee, -n) for n in range(1, 13)]


def test_an_answer_crosses_neither_books_nor_banks(desk, store, tmp_path):
    desk.add(either_order("WALMART"), PLAIN, owner="A", date_order="mdy")
    assert desk.add(either_order("WALMART", 9), PLAIN, owner="A").reading["first"] == "2025-01-09"
    other_book = Desk(store, tmp_path, "Another")
    for book, payee, owner in ((other_book, "WALMART", "A"), (desk, "WALMART", "B"), (desk, "TESCO", "A")):
        with pytest.raises(Ambiguous):
            book.add(either_order(payee), PLAIN, owner=owner)

    desk.add(either_order("TESCO"), PLAIN, owner="A", date_order="dmy")
    assert desk.add(either_order("TESCO", 10), PLAIN, owner="A").reading["first"] == "2025-10-01"
    assert desk.add(either_order("WALMART", 10), PLAIN, owner="A").reading["first"] == "2025-01-10"


def test_an_answer_follows_its_account_and_goes_with_an_undo(desk):
    def add(account, payee, month, **options):
        return desk.add(
            [(*row, account) for row in either_order(payee, month)], f"{PLAIN},Account number", **options
        )

    uploads = [add("11112222", "WALMART", 8, date_order="mdy"), add("11112222", "TARGET", 9)]
    with pytest.raises(Ambiguous):
        add("33334444", "WALMART", 9)
    for upload in uploads:
        undo(desk, upload)
    with pytest.raises(Ambiguous):
        add("11112222", "WALMART", 10)


def test_a_correction_of_columns_stays_in_its_book_and_a_managers_stays_theirs(desk, store, tmp_path):
    def money_out(book, client, **options):
        rows = [(client, day(n), -1, -10, "TESCO") for n in range(5)]
        return book.add(rows, "client_id,date,amount,ours,merchant", **options).reading["receipt"][
            "money_out"
        ]

    assert money_out(desk, "A", manager="North", columns={"amount": "ours"}) == 50
    assert (money_out(desk, "B", manager="North"), money_out(desk, "C")) == (50, 5)
    money_out(desk, "D", columns={"amount": "ours"})
    assert (money_out(desk, "E"), money_out(Desk(store, tmp_path, "Another"), "F")) == (50, 5)


def test_a_file_that_is_read_differently_can_replace_its_first_reading(desk, tmp_path):
    path = write_statement(tmp_path / "august.csv", either_order("TESCO"), PLAIN)
    first = desk.add_file(path, "A", date_order="mdy")
    assert desk.add_file(path, "A") is None
    with pytest.raises(Ambiguous, match="--replace"):
        desk.add_file(path, "A", date_order="dmy")
    assert desk.add_file(path, "A", date_order="dmy", choices=Choices(replace=True)).replaces == first.number
    assert sorted(counted(desk).date) == [date(2025, 8, n) for n in range(1, 13)]
    assert receipts(desk) == [(12, 0)] and desk.add_file(path, "A") is None


def test_dropping_again_a_file_stored_without_balances_fills_them_in(desk, store, tmp_path):
    rows = [(day(n), -10, "TESCO", "12345678", 990 - 10 * n) for n in range(15)]
    header = "date,amount,merchant,account number,balance"
    paths = [write_statement(tmp_path / f"{at}.csv", rows[at : at + 10], header) for at in (0, 5)]
    stored = store.folder(upload := desk.add_file(paths[0], "A")) / "rows.parquet"
    table = pq.read_table(stored)
    at = table.schema.get_field_index("balance")
    with rewriting(store, upload, stored) as unfinished:  # As the upgrade leaves the first release's.
        pq.write_table(table.set_column(at, "balance", pa.nulls(len(table), pa.float64())), unfinished)
    desk.add_file(paths[1])
    assert counted(desk).balance.count() == 5

    assert desk.add_file(paths[0], "A").replaces == 1
    assert sorted(counted(desk).balance) == sorted(row[-1] for row in rows)
    assert receipts(desk) == [(10, 0), (5, 5)] and desk.add_file(paths[0], "A") is None
    desk.add([(day(40), -10, "TESCO", "12345678", 1)], header)
    assert rows_by_client(desk) == {"A": 16}


def test_a_book_remembers_fixed_and_dated_rates(desk, store, tmp_path):
    def spent(client, currency, book=desk, **options):
        book.add(
            [(client, day(n), -100, "CAFE", currency) for n in (0, 10, 20)],
            IN_EUROS,
            currency="GBP",
            **options,
        )
        rows = counted(book).sort_values("date")
        return list(rows.amount[rows.client == client])

    assert spent("A", "EUR", rates={"EUR": 0.8}) == spent("B", "EUR") == [80, 80, 80]
    spent("C", "EUR", dated_rates={"EUR": {day(5): 0.85}})
    spent("D", "EUR", dated_rates={"EUR": {day(15): 0.9}})
    assert spent("E", "EUR") == [80, 85, 90]
    assert spent("F", "EUR", manager="North", rates={"EUR": 2}) == [200, 200, 200]
    assert spent("G", "EUR") == [80, 85, 90]
    forget_rates(store, desk.id, "EUR", "tester")
    for book, currency in ((desk, "USD"), (desk, "EUR"), (Desk(store, tmp_path, "Another"), "EUR")):
        with pytest.raises(Ambiguous):
            spent("H", currency, book)


def test_a_new_rate_does_not_make_an_old_file_look_different(desk, tmp_path):
    path = write_statement(tmp_path / "old.csv", [("A", day(0), -100, "CAFE", "EUR")], IN_EUROS)
    desk.add_file(path, currency="GBP", rates={"EUR": 0.8})
    desk.add([("A", day(30), -100, "CAFE", "EUR")], IN_EUROS, currency="GBP", rates={"EUR": 0.9})
    assert desk.add_file(path, currency="GBP") is None


def test_a_nightly_client_table_stores_only_what_changed_and_any_night_can_be_undone(desk, store):
    def night(aum, name="Ann", others=(("B", "Ben", "South", 1),)):
        return desk.add([("A", name, "North", aum), *others], "client_id,name,manager,aum")

    def stored():
        with store.transaction() as session:
            return session.scalar(select(func.count()).select_from(ClientDetail))

    def names():
        return sorted(load_roster(store, desk.id).name.dropna())

    nights = [night(1), night(2), night(3, others=[("C", "", "", 1)])]
    assert stored() == 4
    nights += [night(4, "Anna", [("C", "", "", 1)])]
    assert (stored(), names()) == (5, ["Anna", "Ben"])
    for upload, left in ((0, ["Anna", "Ben"]), (1, ["Anna"]), (3, ["Ann"]), (2, [])):
        undo(desk, nights[upload])
        assert names() == left
    night(5, "Anna")
    assert names() == ["Anna", "Ben"]

    key = load_roster(store, desk.id).query("client_id == 'A'").index.item()
    reassign(store, desk.id, key, "South", "tester")
    night(6, "Anna")
    assert load_roster(store, desk.id).manager[key] == "South"


def test_a_manager_cannot_replace_someone_elses_upload(desk, tmp_path):
    desk.add([("A", "North", 1)], "client_id,manager,aum")
    path = write_statement(tmp_path / "august.csv", either_order("TESCO"), PLAIN)
    desk.add_file(path, "A", date_order="mdy")
    with pytest.raises(InputError, match="Ask an admin"):
        desk.add_file(path, "A", "North", Choices(replace=True), date_order="dmy")
