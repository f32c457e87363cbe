"""A bank's corrections and removals reach the rows of other uploads."""

import json
import zipfile
from itertools import permutations
from pathlib import Path

import pytest

from dashboard.reports.receipts import describe_upload
from pipeline.intake import Reading, ReadOptions
from pipeline.services.uploads.adding import effects_of
from pipeline.services.uploads.read_files import read_for_upload
from pipeline.store.uploads import CORRECTED, book_uploads
from pipeline.views.books import left_out_rows
from tests.books import day, weekly_shop
from tests.pipeline.store.uploads.ledger import counted, receipts, undo

STANDARDS = Path(__file__).parents[2] / "intake/standards"


def entry(id, amount, corrects="", action="REPLACE", name="Ostrow", on=250):
    correction = f"<CORRECTFITID>{corrects}<CORRECTACTION>{action}" if corrects else ""
    return (
        f"<STMTTRN><TRNTYPE>DEBIT<DTPOSTED>{str(day(on)).replace('-', '')}<TRNAMT>{-amount}"
        f"<FITID>{id}{correction}<NAME>{name}</STMTTRN>"
    )


def ofx(*entries, account="55501234"):
    return f"<OFX><STMTRS><CURDEF>GBP<ACCTID>{account}<BANKTRANLIST>{''.join(entries)}</BANKTRANLIST></STMTRS></OFX>"


def investments(entries):
    return (
        f"<OFX><INVSTMTRS><CURDEF>GBP<ACCTID>55501234<INVTRANLIST>{entries}</INVTRANLIST></INVSTMTRS></OFX>"
    )


def plaid(added=(), modified=(), removed=()):
    fixed = {"account_id": "k3", "date": str(day(250)), "pending": False, "iso_currency_code": "GBP"}
    added, modified = (
        [{"transaction_id": id, "amount": amount, "name": f"Shop {id}", **fixed} for id, amount in listed]
        for listed in (added, modified)
    )
    return json.dumps(
        {"added": added, "modified": modified, "removed": [{"transaction_id": id} for id in removed]}
    )


def open_banking(amount, mutability, status="Booked"):
    fixed = {"TransactionId": "t1", "CreditDebitIndicator": "Debit", "BookingDateTime": str(day(250))}
    money = {"Amount": str(amount), "Currency": "GBP"}
    return json.dumps([{**fixed, "Amount": money, "TransactionMutability": mutability, "Status": status}])


def add(desk, text, owner="A"):
    (path := desk.folder / "statement").write_text(text)
    return desk.add_file(path, owner)


def amounts(desk):
    return sorted(counted(desk).amount)


def readings(desk):
    with desk.store.transaction() as session:
        return [Reading(**upload.reading) for upload in book_uploads(session, desk.id)]


MARCH = ofx(entry("M1", 22, name="Pell"), entry("M2", 500))
INCOME = (
    "<INCOME><INVTRAN><FITID>D1<DTTRADE>20250314</INVTRAN><UNIQUEID>99Z10B4D1<TOTAL>40<WITHHOLDING>6</INCOME>"
)
CASH = "<INVBANKTRAN>{}</INVBANKTRAN>"
FILES = {
    "replaced": ([MARCH, ofx(entry("N1", 50, "M2"))], [22, 50]),
    "deleted": ([MARCH, ofx(entry("N1", 500, "M2", "DELETE"))], [22]),
    "renamed": ([MARCH, ofx(entry("M1", 22, name="Pell"), entry("N1", 500, "M2"))], [22, 500]),
    "twice": ([MARCH, ofx(entry("N1", 50, "M2")), ofx(entry("P1", 5, "N1"))], [5, 22]),
    "twice in one": ([MARCH, ofx(entry("N1", 50, "M2"), entry("P1", 5, "N1"))], [5, 22]),
    "another account": ([MARCH, ofx(entry("N1", 50, "M2"), account="77709876")], [22, 50, 500]),
    "plaid": (
        [plaid([("a", 40), ("b", 900), ("c", 7)]), plaid([], [("a", 48)]), plaid(removed="b")],
        [7, 48],
    ),
    "plaid's new id": ([plaid([("a", 40)]), plaid([("b", 40)], removed="a")], [40]),
    "mutable": ([open_banking(40, "Mutable"), open_banking(48, "Immutable")], [48]),
    "settled": ([open_banking(40, "Mutable"), open_banking(40, "Immutable")], [40]),
    "rejected": ([open_banking(40, "Mutable"), open_banking(40, "Immutable", "Rejected")], []),
    "investments": (
        [
            investments(INCOME + CASH.format(entry("M2", 500))),
            investments(CASH.format(entry("N1", 50, "M2")) + CASH.format(entry("N2", 0, "D1", "DELETE"))),
        ],
        [50],
    ),
    "reversed income": (
        [
            investments(INCOME + CASH.format(entry("M2", 500))),
            investments(INCOME + INCOME.replace("D1<DT", "D2<REVERSALFITID>D1<DT")),
        ],
        [500],
    ),
}


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        pytest.param(order, expected, id=name)
        for name, (texts, expected) in FILES.items()
        for order in permutations(texts)
    ],
)
def test_in_any_order(desk, texts, expected):
    for text in texts:
        add(desk, text)
    assert amounts(desk) == expected
    assert sum(each.receipt.money_out for each in readings(desk)) == sum(expected)
    assert len(receipts(desk)) == len(texts)


def test_the_last_version_counts_and_undo_brings_back_the_one_before(desk):
    uploads = [
        add(desk, text) for text in (plaid([("a", 40)]), plaid([], [("a", 48)]), plaid([], [("a", 40)]))
    ]
    for expected in (40, 48):
        assert amounts(desk) == [expected]
        undo(desk, uploads.pop())
    assert amounts(desk) == [40]


def test_another_clients_id_is_left_alone(desk):
    add(desk, plaid([("a", 40)]))
    add(desk, plaid([("b", 5)], removed="a"), "B")
    assert amounts(desk) == [5, 40]


def test_a_payment_that_came_first_without_its_id(desk):
    desk.add([("A", day(250), -22, "Pell"), ("A", day(250), -500, "Ostrow")])
    add(desk, MARCH)
    add(desk, ofx(entry("N1", 50, "M2")))
    assert amounts(desk) == [22, 50]


@pytest.mark.parametrize("way", [1, -1])
def test_a_batch_and_its_breakdown(desk, way):
    with zipfile.ZipFile(STANDARDS / "94_statement_and_its_breakdown.zip") as archive:
        for name in archive.namelist()[::way]:
            add(desk, archive.read(name).decode().replace("EUR", "GBP"))
    assert amounts(desk) == [25, 250, 450]


def test_the_preview_the_receipts_and_undo(desk, tmp_path):
    march = add(desk, MARCH)
    (path := tmp_path / "april.ofx").write_text(ofx(entry("N1", 50, "M2")))
    file = read_for_upload(desk.store, path, tmp_path / "read", ReadOptions(), "A")
    preview = effects_of(desk.store, desk.id, [file], "tester", None)[0].receipt
    april = desk.add_file(path, "A")
    first, second = readings(desk)
    assert preview == second.receipt
    assert "It corrects or removes 1 row of other files, with £500.00 out" in describe_upload(april)
    assert [(each.reason, each.rows, each.total) for each in first.receipt.left_out] == [(CORRECTED, 1, 500)]
    assert list(left_out_rows(desk.store, march).reason) == [CORRECTED]
    assert desk.add_file(path, "A") is None and add(desk, MARCH) is None

    undo(desk, april)
    assert amounts(desk) == [22, 500] and receipts(desk) == [(2, 0)]
    undo(desk, april, False)
    undo(desk, march)
    assert amounts(desk) == [50] and readings(desk)[0].receipt.corrected is None


def test_the_next_run_follows_and_finished_runs_stay(desk):
    def spent(view):
        return view.records("SELECT sum(amount) AS spent FROM transactions")[0]["spent"]

    desk.add(weekly_shop("B"))
    add(desk, plaid([("a", 40), ("b", 900)]))
    first = desk.run()
    before = spent(first)
    removal = add(desk, plaid(removed="b"))
    second = desk.run()
    assert spent(second) / before == pytest.approx(4040 / 4940)
    undo(desk, removal)
    assert spent(desk.run()) == before
    assert spent(desk.view(first.run)) == before and spent(desk.view(second.run)) < before
