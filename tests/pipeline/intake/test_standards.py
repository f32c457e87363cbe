"""Where the formats' specifications say what an entry means."""

import json
import re

import pyarrow.parquet as pq
import pytest

from pipeline.core.errors import InputError
from pipeline.intake import read_file


@pytest.fixture
def rows(tmp_path):
    def read(text):
        (path := tmp_path / "statement").write_text(text)
        reading = read_file(path, tmp_path / "read")
        kept = pq.read_table(tmp_path / "read/rows.parquet").to_pylist()
        return [row["amount"] for row in kept], [row["merchant"] for row in kept], reading.proof.status

    return read


@pytest.mark.parametrize(
    ("kind", "entries", "is_turned"),
    [
        ("STMTRS", [("POS", 30), ("POS", 20), ("XFER", -400)], False),
        ("STMTRS", [("FEE", 5), ("POS", -20), ("OTHER", -4)], False),
        ("STMTRS", [("ATM", 200), ("DEP", 50)], False),
        ("CCSTMTRS", [("PAYMENT", 500), ("PAYMENT", 70), ("POS", 9), ("DEBIT", -20)], False),
        ("CCSTMTRS", [("POS", 30), ("POS", 8), ("PAYMENT", -500)], True),
        ("CCSTMTRS", [("POS", 30), ("PAYMENT", -500), ("PAYMENT", -7)], False),
        ("STMTRS", [("POS", 30), ("ATM", 20), ("ATM", 60), ("PAYMENT", -400)], False),
        ("STMTRS", [("PAYMENT", 30), ("PAYMENT", 20), ("DEBIT", -4)], False),
        ("STMTRS", [("DEBIT", 30), ("CHECK", 20), ("XFER", -400)], True),
    ],
)
def test_ofx_signs(rows, kind, entries, is_turned):
    listed = "".join(
        f"<STMTTRN><TRNTYPE>{a}<DTPOSTED>20250314<TRNAMT>{b}<NAME>Pell</STMTTRN>" for a, b in entries
    )
    amounts, _, _ = rows(f"<OFX><{kind}><CURDEF>GBP<BANKTRANLIST>{listed}</BANKTRANLIST></{kind}></OFX>")
    assert amounts == [amount if is_turned else -amount for _, amount in entries]


def camt(total, shares, more="", head=""):
    details = "".join(
        "<TxDtls>"
        + f'<Amt Ccy="EUR">{share}</Amt>' * bool(share)
        + f"<RltdPties><Cdtr><Nm>{name}</Nm></Cdtr></RltdPties></TxDtls>"
        for name, share in shares.items()
    )
    return (
        f'<Document><BkToCstmrStmt><Stmt>{head}<Ntry><Amt Ccy="EUR">{total}</Amt><CdtDbtInd>DBIT</CdtDbtInd>'
        f"<BookgDt><Dt>2025-03-14</Dt></BookgDt><NtryDtls>{more}{details}</NtryDtls></Ntry></Stmt></BkToCstmrStmt></Document>"
    )


@pytest.mark.parametrize(
    ("shares", "more", "expected"),
    [
        ({"Bet365": 20, "Wendt": 50}, "", ([20, 50, 30], ["Bet365", "Wendt", ""])),
        ({"Bet365": 20, "Wendt": None}, "", ([20, 80], ["Bet365", "Wendt"])),
        ({"Bet365": None, "Wendt": None}, "", ([100], [""])),
        ({"Bet365": 20, "Wendt": 500}, "", ([100], [""])),
        ({"Bet365": 20}, "<Btch><NbOfTxs>3</NbOfTxs></Btch>", ([20, 80], ["Bet365", ""])),
    ],
)
def test_no_payee_gets_more_than_its_share_of_a_batch(rows, shares, more, expected):
    assert rows(camt(100, shares, more))[:2] == expected


def test_a_camt_statement_whose_next_page_is_missing(rows):
    balance = "<Bal><Tp><CdOrPrtry><Cd>{}</Cd></CdOrPrtry></Tp><Amt>{}</Amt></Bal>".format
    page = "<StmtPgntn><PgNb>1</PgNb><LastPgInd>false</LastPgInd></StmtPgntn>"
    assert rows(camt(100, {}, head=page + balance("OPBD", 300) + balance("ITBD", 200)))[2] == "fails"


@pytest.mark.parametrize("kind", ["Stmt", "Rpt"])
def test_a_batch_beside_its_breakdown(rows, kind):
    whole, parts = (
        camt(100, shares).replace("<NtryDtls>", "<AcctSvcrRef>R1</AcctSvcrRef><NtryDtls>")
        for shares in ({}, {"Bet365": 20, "Wendt": 80})
    )
    text = re.sub(r"\bStmt>", f"{kind}>", whole) + re.sub(r"\bStmt>", "Ntfctn>", parts)
    assert rows(text)[:2] == ([20, 80], ["Bet365", "Wendt"])


def test_a_loan_beside_investments(rows):
    text = "!Type:Invst\nD3/14'25\nNBuy\nYPell\nI5\nQ10\nT50.00\n^\n!Type:Oth L\nD3/31'25\nT-900.00\nPInterest\n^\n"
    assert rows(text)[0] == [50]


def mt940(body, opens="60F:C250301EUR100,", closes="62F:C250331EUR90,"):
    return f":20:A\n:25:99900011/1234567\n:{opens}\n{body}\n:{closes}\n-\n"


PAID = ":61:250304D10,NMSCNONREF\n:86:"


@pytest.mark.parametrize(
    ("pages", "proof"),
    [("012", "holds"), ("210", "holds"), ("01", "fails"), ("12", "fails"), ("02", "fails")],
)
def test_mt940_pages(rows, pages, proof):
    kinds = "FMMF"
    text = "".join(
        mt940(
            PAID + "Pell",
            f"60{kinds[n]}:C250301EUR{100 - 10 * n},",
            f"62{kinds[n + 1]}:C250301EUR{90 - 10 * n},",
        )
        for n in map(int, pages)
    )
    assert rows(text)[2] == proof


@pytest.mark.parametrize(
    ("details", "payee"),
    [
        ("105?20ABWA+Tipico?21ABWE+Henrike?32Adyen", "Tipico"),
        ("116?20ABWA+Henrike?21ABWE+Tipico?32Adyen", "Tipico"),
        ("/ORDP//NAME/Henrike/BENM//NAME/Tipico/ULTD/Henrike", "Tipico"),
        ("/BENM//NAME/Tipico/ORDP//NAME/Henrike", "Tipico"),
    ],
)
def test_the_payee_is_on_the_other_side(rows, details, payee):
    assert rows(mt940(PAID + details))[1] == [payee]


def test_a_credit_reversed_in_the_next_statement(rows):
    first = mt940(f":61:250304C50,NTRFX\n:86:166?32Jost\n{PAID}Pell", closes="62F:C250304EUR140,")
    assert rows(first + mt940(":61:250305RC50,NTRFX", "60F:C250304EUR140,")) == (
        [10, 0],
        ["Pell", "Removal of a credit"],
        "holds",
    )


def test_an_interim_report_beside_its_statement(rows):
    interim = f":20:B\n:25:99900011/1234567\n:34F:EUR0,\n{PAID}PELL BOOKS\n-\n"
    assert rows(interim + mt940(PAID + "Pell")) == ([10], ["Pell"], "holds")


def booked(amount, **more):
    return {
        "bookingDate": "2025-03-14",
        "transactionAmount": {"currency": "EUR", "amount": str(amount)},
        **more,
    }


@pytest.mark.parametrize(
    ("written", "more", "expected"),
    [
        ([20, 30, -500], {}, [20, 30, -500]),
        ([-20, -30, 500], {}, [20, 30, -500]),
        ([-20], {"debitAccounting": True}, [-20]),
        ([20], {"debitAccounting": False}, [-20]),
    ],
)
def test_a_cards_purchases_have_either_sign(rows, written, more, expected):
    assert (
        rows(json.dumps({**more, "cardTransactions": {"booked": list(map(booked, written))}}))[0] == expected
    )


PLAID = (
    '[{"account_id": "k", "transaction_id": "a", "amount": 1.25e1, "date": "2025-03-14", "pending": false}]'
)


def test_an_amount_with_an_exponent_keeps_its_direction(rows):
    assert rows(PLAID)[0] == [12.5]


def test_json_under_a_comment_is_refused(rows):
    with pytest.raises(InputError, match="damaged or incomplete JSON"):
        rows("// March\n" + PLAID)


def test_a_berlin_group_batch(rows):
    parts = [booked(20, creditorName="Bet365"), booked(80, creditorName="Wendt")]
    text = json.dumps({"transactions": {"booked": [booked(-100, transactionId="b", entryDetails=parts)]}})
    assert rows(text)[:2] == ([20, 80], ["Bet365", "Wendt"])


@pytest.mark.parametrize("padding", ["", "  "])
def test_padded_mt940_lines_keep_a_wrapped_name(read, padding):
    lines = [":20:1", ":25:NL71RABO0123456789", ":60F:C250302EUR100,00", ":61:250303D10,00NTRFNONREF"]
    lines += [":86:/BENM//NAME/Hol", "land ", "Casino/REMI/1", ":62F:C250303EUR90,00"]
    assert read("".join(f"{line}{padding}\n" for line in lines)).merchant == ["Holland Casino"]
