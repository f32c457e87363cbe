"""A reversal in camt or MT940 reaches the payment that it undoes, whichever upload has that."""

import pytest

from tests.books import day, weekly_shop
from tests.pipeline.store.uploads.ledger import receipts, undo
from tests.pipeline.store.uploads.test_bank_corrections import add, amounts, readings

IBAN = "GB29NWBK60161331926819"


def mt940(*entries):
    lines = (
        f":61:{day(on):%y%m%d}{mark}{amount},00NTRFNONREF\n:86:/NAME/{name}/REMI/Invoice\n"
        for on, mark, amount, name in entries
    )
    return f":20:1\n:25:{IBAN}\n:28C:1\n:34F:GBP0,\n{''.join(lines)}-\n"


def camt(*entries):
    lines = (
        f"<Ntry><Amt Ccy='GBP'>{amount}</Amt><CdtDbtInd>{'CRDT' if mark in ('C', 'RD') else 'DBIT'}</CdtDbtInd>"
        f"<RvslInd>{str(mark[0] == 'R').lower()}</RvslInd><Sts>BOOK</Sts><BookgDt><Dt>{day(on)}</Dt></BookgDt>"
        f"<NtryDtls><TxDtls><RltdPties><{side}><Nm>{name}</Nm></{side}></RltdPties></TxDtls></NtryDtls></Ntry>"
        for on, mark, amount, name in entries
        for side in ["Dbtr" if mark[-1] == "C" else "Cdtr"]
    )
    return (
        "<Document xmlns='urn:iso:std:iso:20022:tech:xsd:camt.053.001.02'><BkToCstmrStmt><Stmt>"
        f"<Acct><Id><IBAN>{IBAN}</IBAN></Id><Ccy>GBP</Ccy></Acct>{''.join(lines)}</Stmt></BkToCstmrStmt></Document>"
    )


SHOP, PAID, AGAIN = (240, "D", 22, "Pell"), (245, "C", 500, "Ostrow"), (246, "C", 500, "Ostrow")
BACK, LATER = (255, "RC", 500, "Ostrow"), (260, "D", 7, "Pell")
FILES = {
    "in the next file": ([[SHOP, PAID], [BACK, LATER]], [7, 22]),
    "in a file that has both": ([[SHOP, PAID], [SHOP, PAID, BACK]], [22]),
    "another payer's stays": ([[PAID, (250, "C", 500, "Brook"), SHOP], [BACK]], [-500, 22]),
    "naming nobody": ([[SHOP, PAID], [(255, "RC", 500, "")]], [22]),
    "one of two": ([[PAID, AGAIN], [BACK]], [-500]),
    "two of two": ([[SHOP, PAID, AGAIN], [BACK, BACK]], [22]),
    "seen twice": ([[PAID, AGAIN], [BACK], [BACK, LATER]], [-500, 7]),
    "a later credit stays": ([[BACK], [(258, "C", 500, "Ostrow")]], [-500]),
    "an old one of another payer's stays": ([[(100, "C", 500, "Brook")], [BACK]], [-500]),
}


@pytest.mark.parametrize(
    ("write", "files", "expected"),
    [
        pytest.param(write, order, expected, id=name)
        for name, (files, expected) in FILES.items()
        for write, order in ((camt, files), (mt940, files[::-1]))
    ],
)
def test_in_either_order(desk, write, files, expected):
    for entries in files:
        add(desk, write(*entries))
    assert amounts(desk) == expected
    assert sum(each.receipt.money_in for each in readings(desk)) == -sum(min(each, 0) for each in expected)
    assert len(receipts(desk)) == len(files)


def test_another_clients_credit_is_left_alone(desk):
    add(desk, camt(PAID))
    add(desk, camt(BACK).replace(IBAN, "GB94BARC10201530093459"), "B")
    assert amounts(desk) == [-500]


@pytest.mark.parametrize(("write", "mark"), [(mt940, "C"), (camt, "D")])
def test_a_run_follows_a_reversal_of_either_kind_and_its_undoing(desk, write, mark):
    def left():
        rows = desk.run().query("SELECT net FROM transactions WHERE abs(amount) IN (500, 500000)")
        return rows.net.abs().sum()

    desk.add(weekly_shop("B"))
    add(desk, write(SHOP, (245, mark, 500, "Ostrow")))
    before = left()
    reversal = add(desk, write((255, f"R{mark}", 500, "Ostrow"), LATER))
    assert before > 0 and left() == 0
    undo(desk, reversal)
    assert left() == before
