from pathlib import Path

import pytest

from pipeline.core.errors import InputError
from pipeline.intake import Ambiguous

SAMPLES = Path(__file__).with_name("investments")


def happened(found):
    """Each row's activity, cash in and quantity."""
    return [
        (a, round(-b, 2), c) for a, b, c in zip(found.activity, found.amount, found.quantity, strict=True)
    ]


@pytest.mark.parametrize(
    ("name", "cash", "trades", "held", "proof"),
    [
        ("73_sections_ibkr.csv", (50000, -4600, 243, -37.3), 3, [22000, 9600, 15852.7], "holds"),
        ("75_investment_statement.ofx", (40000, -3000, 151.2, -212.45), 3, [26400, 3840, 8338.75], "holds"),
        ("82_qif_investments_quicken.qif", (6000, 0, 21.5, 0), 2, [], "none"),
    ],
)
def test_each_sample_gives_its_totals(read, name, cash, trades, held, proof):
    found = read(SAMPLES / name)
    groups = ["Deposit"], ["Withdrawal"], ["Dividend", "Interest"], ["Fee", "Tax", "Payment"]
    totals = [sum(amount for kind, amount, _ in happened(found) if kind in group) for group in groups]
    assert totals == pytest.approx(cash)
    assert sum(kind in ("Buy", "Sell") for kind in found.activity) == trades
    assert [value for value in found.value if value] == held
    assert (found.reading.proof.status, found.rejected) == (proof, [])


def ofx(kind="", fields="", after=""):
    entry = (
        f"<{kind}><INVTRAN><FITID>1<DTTRADE>20250314</INVTRAN>"
        f"<SECID><UNIQUEID>99Z10B4D1<UNIQUEIDTYPE>CUSIP</SECID>{fields}</{kind}>"
    )
    return (
        "<OFX><INVSTMTRS><DTASOF>20250630<CURDEF>USD<INVACCTFROM><ACCTID>7</INVACCTFROM>"
        f"<INVTRANLIST><DTSTART>20250101{entry if kind else fields}</INVTRANLIST>{after}</INVSTMTRS></OFX>"
    )


@pytest.mark.parametrize(
    ("kind", "fields", "expected"),
    [
        ("BUYMF", "<UNITS>10<UNITPRICE>5<COMMISSION>1<TOTAL>51", [("Buy", -51, 10)]),
        ("SELLOTHER", "<UNITS>10<UNITPRICE>5<TOTAL>45<WITHHOLDING>5", [("Sell", 50, -10), ("Tax", -5, None)]),
        (
            "BUYDEBT",
            "<UNITS>1000<UNITPRICE>98<TOTAL>-980<ACCRDINT>12",
            [("Buy", -980, 1000), ("Interest", -12, None)],
        ),
        (
            "BUYDEBT",
            "<UNITS>1000<UNITPRICE>98<TOTAL>-992<ACCRDINT>12",
            [("Buy", -980, 1000), ("Interest", -12, None)],
        ),
        (
            "SELLDEBT",
            "<UNITS>-1000<UNITPRICE>100<TOTAL>1000<SELLREASON>MATURITY",
            [("Maturity", 1000, -1000)],
        ),
        (
            "REINVEST",
            "<INCOMETYPE>CGLONG<TOTAL>-20<UNITS>2<UNITPRICE>10",
            [("Buy", -20, 2), ("Dividend", 20, None)],
        ),
        ("INCOME", "<INCOMETYPE>INTEREST<TOTAL>7", [("Interest", 7, None)]),
        ("INCOME", "<TOTAL>10<CURRENCY><CURRATE>1.1<CURSYM>EUR</CURRENCY>", [("Dividend", 11, None)]),
        ("RETOFCAP", "<TOTAL>7", [("Dividend", 7, None)]),
        ("INVEXPENSE", "<TOTAL>7", [("Fee", -7, None)]),
        ("MARGININTEREST", "<TOTAL>-7", [("Fee", -7, None)]),
        ("SPLIT", "<OLDUNITS>25<NEWUNITS>2<FRACCASH>30", [("Split", 0, -23), ("Dividend", 30, None)]),
        ("TRANSFER", "<UNITS>4<TFERACTION>OUT<POSTYPE>LONG", [("Transfer out", 0, -4)]),
        ("CLOSUREOPT", "<OPTACTION>EXPIRE<UNITS>2", [("Maturity", 0, -2)]),
        ("CLOSUREOPT", "<OPTACTION>ASSIGN<UNITS>2", [("Maturity", 0, 2)]),
        (
            "BUYMF",
            "<UNITS>1<UNITPRICE>5<TOTAL>-5<INV401KSOURCE>MATCH",
            [("Buy", -5, 1), ("Deposit", 5, None)],
        ),
    ],
)
def test_ofx_transactions(read, kind, fields, expected):
    assert happened(read(ofx(kind, fields))) == expected


@pytest.mark.parametrize(
    ("kind", "amount", "name", "expected"),
    [
        ("CASH", -50, "ELECTRONIC FUNDS TRANSFER PAID", "Withdrawal"),
        ("DEBIT", -50, "HILLTOP HARDWARE", "Payment"),
        ("OTHER", -50, "ADVISORY FEE", "Fee"),
        ("INT", -50, "", "Fee"),
        ("CHECK", -50, "CHECK 1042", "Payment"),
    ],
)
def test_ofx_cash_entries(read, kind, amount, name, expected):
    entry = f"<STMTTRN><TRNTYPE>{kind}<DTPOSTED>20250314<TRNAMT>{amount}<FITID>1<NAME>{name}</STMTTRN>"
    assert happened(read(ofx(fields=f"<INVBANKTRAN>{entry}</INVBANKTRAN>"))) == [(expected, amount, None)]


def test_ofx_journals_are_on_the_receipt_and_a_sweep_fund_counts_once(read):
    after = (
        "<INVPOSLIST><POSMF><SECID><UNIQUEID>X<UNIQUEIDTYPE>OTHER</SECID><UNITS>90<UNITPRICE>1<MKTVAL>90</POSMF>"
        "<POSSTOCK><SECID><UNIQUEID>Y</SECID><POSTYPE>SHORT<UNITS>2<UNITPRICE>5<MKTVAL>10</POSSTOCK></INVPOSLIST>"
        "<INVBAL><AVAILCASH>90<MARGINBALANCE>-25</INVBAL>"
    )
    found = read(ofx("JRNLFUND", "<TOTAL>500", after))
    assert (found.value, found.quantity) == ([90, -10, -25], [90, -2, None])
    assert list(found.reasons.values()) == ["Does not move the balance"]


def qif(*records):
    return "!Type:Invst\n" + "".join(f"D3/14'25\n{record.replace('|', chr(10))}\n^\n" for record in records)


@pytest.mark.parametrize(
    ("record", "expected"),
    [
        ("NBuyX|YA|I10 1/2|Q2|O1|T22.00|L[Bank]|$22.00", [("Buy", -22, 2), ("Deposit", 22, None)]),
        ("NSell|YA|I1.250|Q1,000|O1", [("Sell", 1249, -1000)]),
        ("NSell|YA|I1,250|Q1.000|T1.250,00", [("Sell", 1250, -1000)]),
        ("NShtSell|YA|I5|Q2|T10", [("Sell", 10, -2)]),
        ("NReinvInt|YA|I5|Q2|T10", [("Interest", 10, None), ("Buy", -10, 2)]),
        ("NCGLongX|YA|T5|L[Bank]", [("Dividend", 5, None), ("Withdrawal", -5, None)]),
        ("NMiscExp|T5|LTax:Foreign", [("Tax", -5, None)]),
        ("NMargInt|T5", [("Fee", -5, None)]),
        ("NWithdrwX|T5|L[Bank]", [("Withdrawal", -5, None)]),
        ("NCash|T-5|PHilltop Hardware", [("Payment", -5, None)]),
        ("NCash|T5|L[Bank]", [("Deposit", 5, None)]),
        ("NShrsIn|YA|Q30|I5|T150", [("Transfer in", 0, 30)]),
        ("NShrsOut|YA|Q0.5|I50|MRecordkeeping fee", [("Fee", -25, -0.5)]),
    ],
)
def test_qif_actions(read, record, expected):
    assert happened(read(qif(record))) == expected


def test_a_qif_category_in_square_brackets_is_a_transfer(read):
    found = read(SAMPLES / "82_qif_investments_quicken.qif")
    assert found.file_category[:3] == ["Salary", "Groceries", "Transfer"]
    assert found.activity[:4] == [None, None, None, "Deposit"]


BROKER = """\
Statement,Header,Field Name,Field Value
Statement,Data,Period,"March 1, 2025 - March 31, 2025"
Account Information,Header,Field Name,Field Value
Account Information,Data,Account,U1
Account Information,Data,Base Currency,USD
Net Asset Value,Header,Asset Class,Current Total
Net Asset Value,Data,Cash,1
"""
TRADES = (
    "Trades,Header,DataDiscriminator,Asset Category,Currency,Symbol,Date/Time,Quantity,T. Price,Proceeds,"
)
SEVERAL = f"""{BROKER}\
Cash Report,Header,Currency Summary,Currency,Total
Cash Report,Data,Ending Cash,Base Currency Summary,1
Cash Report,Data,Starting Cash,EUR,0
Cash Report,Data,Ending Cash,EUR,497
Cash Report,Data,Starting Cash,USD,2000
Cash Report,Data,Sales Tax,USD,-0.4
Cash Report,Data,Ending Cash,USD,1887.6
{TRADES}Comm/Fee,Code
Trades,Data,Order,Stocks,EUR,KST,"2025-03-04, 10:00:00",10,50,-500,-3,O
Trades,Data,Trade,Stocks,EUR,KST,"2025-03-04, 10:00:00",10,50,-500,-3,O
Trades,Data,Order,Equity and Index Options,USD,A 21MAR25 5 C,"2025-03-21, 16:20:00",-1,0,0,0,C;Ep
{TRADES}Comm in USD,Code
Trades,Data,Order,Forex,USD,EUR.USD,"2025-03-03, 10:00:00","1,000",1.1,-1100,-2,
Transfers,Header,Asset Category,Currency,Symbol,Date,Type,Direction,Qty,Market Value,Cash Amount
Transfers,Data,Stocks,USD,BRDX,2025-03-10,ACATS,Out,-5,"-1,000.00",0.00
Transfers,Data,Total,,,,,,,-1000,0
Corporate Actions,Header,Asset Category,Currency,Report Date,Date/Time,Description,Quantity,Proceeds
Corporate Actions,Data,Stocks,USD,2025-03-12,2025-03-11,"A(US99Z77S2P12) Spinoff 1 for 5 (B, B CO, US99Z77S2P99)",4,0
Corporate Actions,Data,Stocks,USD,2025-03-13,2025-03-13,"A(US99Z77S2P12) Merged (A, A CO, US99Z77S2P12)",-20,1000
Fees,Header,Subtitle,Currency,Date,Description,Amount
Fees,Data,Other Fees,USD,2025-03-05,Balance of Monthly Minimum Fee for Feb 2025,-6
Interest,Header,Currency,Date,Description,Amount
Interest,Data,USD,2025-03-05,USD Debit Interest for Feb-2025,-4
Interest,Data,Total in USD,,,-4
"""


def test_interactive_brokers_is_proved_in_each_currency(read):
    with pytest.raises(Ambiguous, match="EUR"):
        read(SEVERAL)
    found = read(SEVERAL, currency="USD", rates={"EUR": 1.1})
    assert found.reading.proof.status == "holds"
    assert happened(found) == [
        ("Buy", -553.3, 10),
        ("Currency conversion", 1100, None),
        ("Holding", 0, None),
        ("Maturity", 0, -1),
        ("Currency conversion", -1100, None),
        ("Fee", -2, None),
        ("Transfer out", 0, -5),
        ("Split", 0, 4),
        ("Maturity", 1000, -20),
        ("Fee", -6, None),
        ("Fee", -4, None),
        ("Tax", -0.4, None),
        ("Holding", 0, None),
    ]
    assert (found.isin[7], found.security[7]) == ("US99Z77S2P99", "B CO")
    assert [value for value in found.value if value] == [546.7, 1000, 1887.6]


def test_interactive_brokers_with_a_row_missing_fails_its_proof(read):
    text = (SAMPLES / "73_sections_ibkr.csv").read_text()
    proof = read(text.replace("Fees,Data,Other", "Fees,Notes,Other")).reading.proof
    assert (proof.status, "by $10.00" in proof.sentence) == ("fails", True)


@pytest.mark.parametrize(
    ("text", "word"),
    [
        (ofx("LEVY", "<TOTAL>-5"), "LEVY"),
        (qif("NLevy|T5"), "Levy"),
        (f"{BROKER}Levy,Header,Currency,Date,Description,Amount\nLevy,Data,USD,2025-03-14,x,-5\n", "Levy"),
    ],
)
def test_an_unknown_kind_is_asked_about(read, text, word):
    with pytest.raises(Ambiguous, match=word):
        read(text)
    assert happened(read(text, activities={word: "Fee"})) == [("Fee", -5, None)]


@pytest.mark.parametrize("text", [ofx("INCOME", "<TOTAL>lots"), qif("NDiv|YA|Tlots")])
def test_an_unreadable_amount_is_not_taken_for_nothing(read, text):
    with pytest.raises(InputError, match="unreadable amount"):
        read(text)


def test_an_ofx_trade_stays_beside_its_reversal_for_the_book_to_cancel(read):
    entry = (
        "<BUYMF><INVTRAN><FITID>{}<DTTRADE>20250314{}</INVTRAN><SECID><UNIQUEID>99Z10B4D1</SECID>"
        "<UNITS>10<UNITPRICE>5<TOTAL>-50</BUYMF>"
    )
    found = read(ofx(fields=entry.format(1, "") + entry.format(2, "<REVERSALFITID>1")))
    assert happened(found) == [("Buy", -50, 10), ("Buy", 50, -10)]


@pytest.mark.parametrize(("old", "new"), [("Starting Cash", "Starting\xa0Cash"), (",Data,", ",DATA,")])
def test_interactive_brokers_rows_count_however_they_are_typed(read, old, new):
    text = (SAMPLES / "73_sections_ibkr.csv").read_text()
    retyped = read(text.replace(old, new))
    assert (retyped.rows, retyped.reading.proof.status) == (read(text).rows, "holds")


def test_an_interactive_brokers_table_without_its_header_is_refused(read):
    text = (SAMPLES / "73_sections_ibkr.csv").read_text()
    with pytest.raises(InputError, match="incomplete"):
        read(text.replace("Cash Report,Header", "Cash,Header"))
