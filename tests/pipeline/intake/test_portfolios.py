"""What is particular to reading activity and holdings."""

import json
from datetime import date
from pathlib import Path

import pytest
from openpyxl import Workbook

from pipeline.core.activity import Activity
from pipeline.core.errors import InputError
from pipeline.intake import Ambiguous, ReadOptions, outline
from pipeline.intake.formats import delimited
from pipeline.intake.portfolio.meanings import Kind, meaning_of
from pipeline.intake.portfolio.trade_texts import split_ratio
from tests.books import everything_in

HERE = Path(__file__).parent
HEADER = "Date,Action,Symbol,Description,Quantity,Price,Amount\n"
BOUGHT = "2025-01-14,Buy,NVWD,Norvane World,50,100,-5000\n"
POSITIONS = "Symbol,Name,Quantity,Market Value\nNVWD,Norvane World,50,5500\nKSTL,Kestrel Foods,100,900\n"


def workbook(path, **sheets):
    book = Workbook()
    book.remove(book.active)
    for title, text in sheets.items():
        sheet = book.create_sheet(title)
        for line in text.splitlines():
            sheet.append(line.split(","))
    book.save(path)
    return path


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("YOU BOUGHT WESTLAKE DIVIDEND ETF", Kind.BUY),
        ("Buy Tax Exempt Bond Fund", Kind.BUY),
        ("Dividend tax", Kind.TAX),
        ("Dividendbelasting", Kind.TAX),
        ("Wire transfer fee", Kind.FEE),
        ("Margin Interest", Kind.FEE),
        ("Tax relief", Kind.DEPOSIT),
        ("Stock dividend", Kind.SPLIT),
        ("Prélèvements sociaux", Kind.TAX),
        ("Corporate action", Kind.VAGUE),
        ("Frobnication", Kind.UNKNOWN),
    ],
)
def test_the_first_and_longest_phrase_decides(text, kind):
    assert meaning_of(text).kind == kind


@pytest.mark.parametrize(
    ("text", "ratio"),
    [
        ("4 for 1", 4),
        ("Aktiensplit 1:4", 4),
        ("Split 3-for-2", 1.5),
        ("Reverse split 10:1", 0.1),
        ("Split 10:1 Hallam Contrafund", 10),
        ("Split 2 for 1 Consolidated Water", 2),
        ("Split 3 for 1 Dividend ETF", 3),
        ("Bonus issue 1 for 4", 1.25),
    ],
)
def test_a_splits_ratio(text, ratio):
    assert split_ratio(text) == ratio


def test_no_bank_file_or_client_table_is_taken_for_a_portfolios():
    for path in [*(HERE / "cases").iterdir(), *(HERE / "more").iterdir()]:
        try:
            assert not outline(path).is_portfolio, path.name
        except InputError:
            continue


@pytest.mark.parametrize(
    "content",
    [
        "Date,Product,Type,Quantity,Price,Amount\n2025-01-14,Paper,Purchase,5,4.00,-20.00\n",
        "Date,Description,Type,Amount,Account\n2025-01-14,Best Buy,Sale,-20.00,Card\n",
        "Date,Description,Amount\n2025-01-14,Purchase 20.00 EUR @ 1.17,-17.09\n2025-01-15,Fee,-0.50\n",
        "Date,Payee,Symbol,Amount\n2025-01-14,Kettle Cafe,0308,-20.00\n",
        "Date,Description,Category,Account,Amount\n2025-01-14,Osprey,Dividend,Checking,20.00\n",
    ],
)
def test_a_bank_file_with_a_portfolios_words_stays_a_banks(read, content):
    assert "activity" not in read(content, spending_sign="negative").rows


def test_a_night_with_no_trades_is_still_a_portfolios(read):
    assert read(HEADER + "2025-04-15,Advisor Fee,,To advisor,,,-12\n").activity == ["Fee"]


def test_unknown_kinds_are_asked_about_together_and_never_guessed(read):
    content = HEADER + BOUGHT + "2025-02-03,XQ7,WLDV,Westlake Dividend ETF,,,9\n2025-02-04,Frob,,,,,-3\n"
    with pytest.raises(Ambiguous) as asked:
        read(content)
    assert [text.value for text in asked.value.question.texts] == ["XQ7", "Frob"]
    assert '--activity "Frob=KIND"' in str(asked.value)
    result = read(content, activities={"xq7": "interest", "Frob": "Leave out"})
    assert (result.activity, result.reasons) == (["Buy", "Interest"], {4: "Left out, as answered"})


def test_a_transfer_with_no_sign_is_asked_about(read):
    content = HEADER + BOUGHT.replace("-5", "5") + "2025-02-03,Transfer,,,,,900\n"
    with pytest.raises(Ambiguous, match="Transfer"):
        read(content)
    assert read(content, activities={"Transfer": "Withdrawal"}).amount == [5000, 900]


@pytest.mark.parametrize("kind", [each for each in Activity if each != Activity.HOLDING])
def test_every_answer_is_taken(read, kind):
    leaves = kind in ("Buy", "Fee", "Tax", "Withdrawal", "Transfer out", "Payment")
    figures = "NVWD,,5,," if kind == "Split" else f",,,,{-9 if leaves else 9}"
    content = HEADER + BOUGHT + f"2025-02-03,Frob,{figures}\n"
    assert read(content, activities={"Frob": kind}).activity == ["Buy", kind]


def test_an_answer_that_is_no_kind_is_refused():
    with pytest.raises(InputError, match="choose one of Buy"):
        ReadOptions.checked({"activities": {"Frob": "Present"}})


def test_a_refund_keeps_its_sign_and_margin_interest_is_a_fee(read):
    result = read(HEADER + BOUGHT + "2025-02-03,Service Fee,,,,,4\n2025-02-04,Interest,,,,,-7\n")
    assert (result.activity[1:], result.amount[1:]) == (["Fee", "Fee"], [-4, 7])


def test_a_cancellation_of_an_earlier_files_trade_takes_it_back(read):
    result = read(HEADER + BOUGHT + "2025-02-03,Cancel Buy,KSTL,Kestrel Foods,200,8,1600\n")
    assert (result.quantity, result.amount) == ([50, -200], [5000, -1600])


@pytest.mark.parametrize(
    ("kind", "figures", "quantity", "amount"),
    [
        ("Fee", "-0.25,100,-25", -0.25, 25),
        ("Fee", "0.25,100,", -0.25, 25),
        ("Fee", "-2,100,0", -2, 200),
        ("Tax", "-2,100,-200", -2, 200),
        ("Fee", "-0.25,,", -0.25, 0),
        ("Fee rebate", "0.25,100,", 0.25, -25),
        ("Fee", "50,0.02,-1", None, 1),
        ("Fee", "-50,0.02,-1", None, 1),
        ("Tax", "50.5,2,-101", None, 101),
        ("Tax", "50,,0", None, 0),
    ],
)
def test_a_charge_is_paid_in_units_or_else_on_them(read, kind, figures, quantity, amount):
    result = read(HEADER + BOUGHT + f"2025-02-03,{kind},NVWD,Norvane World,{figures}\n")
    assert (result.quantity[1], result.amount[1]) == (quantity, amount)


def test_a_fee_in_units_leaves_the_balance_alone(read):
    rows = [
        "02,Deposit,,,,9000,9000",
        "14,Buy,NVWD,50,100,-5000,4000",
        "20,Fee,NVWD,-0.25,100,-25,4000",
        "21,Fee,,,,-5,3995",
    ]
    result = read(
        "Date,Action,Symbol,Quantity,Price,Amount,Balance\n" + "".join(f"2025-01-{each}\n" for each in rows)
    )
    assert (result.amount[2], result.reading.proof.status) == (25, "holds")


@pytest.mark.parametrize("amount", ["86", "0.00", ""])
def test_a_reinvestment_in_one_row_is_a_dividend_and_a_purchase(read, amount):
    result = read(HEADER + f"2025-03-27,Dividend Reinvestment,NVWD,Norvane World,0.4,215,{amount}\n" + BOUGHT)
    assert (result.activity, result.amount) == (["Buy", "Buy", "Dividend"], [86, 5000, -86])
    assert (result.line, result.quantity, result.value) == ([2, 3, 4], [0.4, 50, None], [None] * 3)
    assert (result.symbol[2], result.days[2], result.reading.receipt.money_in) == ("NVWD", "2025-03-27", 86)


def test_a_reinvestment_of_what_tax_left_has_no_second_dividend(read):
    rows = "2025-03-27,Dividend,NVWD,,,,100\n2025-03-27,Tax,NVWD,,,,14\n2025-03-28,Reinvestment,NVWD,,0.4,215,86\n"
    assert read(HEADER + BOUGHT.replace("-5", "5") + rows).amount == [5000, -100, 14, 86]


@pytest.mark.parametrize(
    ("text", "quantity", "gained"),
    [
        ("In Specie Transfer Out", 7, -7),
        ("In Specie Transfer In", 7, 7),
        ("Transfer in kind out", 7, -7),
        ("Transfer In Kind", -7, -7),
        ("Transfer (ISA) out", 7, -7),
        ("Transfer out from ISA", 7, -7),
        ("Transfer to Ashgrove", 7, -7),
        ("Transfer from GIA to ISA", -7, -7),
        ("Securities Received", 7, 7),
        ("Securities Delivered", 7, -7),
        ("Securities Received/Delivered", -7, -7),
        ("Stock In", 7, 7),
        ("Stock Out", 7, -7),
    ],
)
def test_which_way_securities_went(read, text, quantity, gained):
    result = read(HEADER + BOUGHT + f"2025-02-03,{text},NVWD,,{quantity},,\n")
    assert (result.activity[1], result.quantity[1]) == (
        "Transfer in" if gained > 0 else "Transfer out",
        gained,
    )


@pytest.mark.parametrize("text", ["Transfer to ISA", "Transfer from GIA to ISA"])
def test_a_signed_quantity_outranks_to_and_from(read, text):
    rows = f"2025-02-03,{text},NVWD,,-7,,\n2025-02-03,{text},NVWD,,7,,\n"
    assert read(HEADER + BOUGHT + rows).activity[1:] == ["Transfer out", "Transfer in"]


@pytest.mark.parametrize(
    ("text", "paid"), [("Transfer from GIA to ISA", "-5"), ("In specie", "5"), ("Stock In/Out", "5")]
)
def test_securities_that_could_have_gone_either_way_are_asked_about(read, text, paid):
    content = HEADER + BOUGHT.replace("-5", paid) + f"2025-02-03,{text},NVWD,,7,,\n"
    with pytest.raises(Ambiguous, match=text[:9]):
        read(content)
    assert read(content, activities={text: "Transfer out"}).quantity == [50, -7]


def test_funds_that_are_disbursed_are_withdrawn(read):
    assert read(HEADER + BOUGHT + "2025-02-03,Funds Disbursed,,,,,-9\n").activity[1] == "Withdrawal"


@pytest.mark.parametrize(
    ("headers", "cells", "amount"),
    [
        ("Commission,Other Fees,Reg Fee,SEC Fee,Stamp Duty,Amount", "4,3,2,1,25,-5035", 5035),
        ("FX fee,Finra fee,Transaction tax,Fee rate,Amount", "7,3,25,0.15,-5000", 5035),
        ("Total Fees,Commission,Exchange Fee,Amount", "10,6,4,-5010", 5010),
        ("Total Fees,Amount", "10,-5010", 5010),
        ("Commission (GBP),Commission (USD),Clearing charge,Amount (GBP)", "6,8,4,-5010", 5010),
    ],
)
def test_every_cost_of_a_trade_counts_once_and_no_tax_does(read, headers, cells, amount):
    result = read(f"Date,Action,Symbol,Quantity,Price,{headers}\n2025-01-14,Buy,NVWD,50,100,{cells}\n")
    assert (result.commission, result.amount, result.price) == ([10], [amount], [100])


def test_an_unsigned_reinvestment_spends_its_dividend(read):
    rows = "2025-03-27,Dividend,NVWD,,,,86\n2025-03-27,Reinvestment,NVWD,,0.4,215,86\n"
    assert read(HEADER + BOUGHT.replace("-5", "5") + rows).amount == [5000, -86, 86]


def test_a_merger_for_cash_keeps_the_cash(read):
    result = read(HEADER + BOUGHT + "2025-03-27,Merger,NVWD,Norvane World,-50,,6100\n")
    assert (result.quantity, result.amount) == ([50, -50], [5000, -6100])


def test_a_split_with_neither_shares_nor_a_ratio_is_a_warning(read):
    result = read(HEADER + BOUGHT + "2025-03-03,Split,KSTL,Kestrel Foods,,,\n")
    assert result.quantity == [50, None]
    assert "See line 3" in result.reading.warnings[0]


def test_a_lost_row_breaks_the_cash_balance(read):
    rows = ["2025-01-06,Deposit,,,,900,900", "2025-01-07,Buy,NVWD,5,100,-500,400", "2025-01-08,Fee,,,,-1,349"]
    content = "\n".join(["Date,Action,Symbol,Quantity,Price,Amount,Cash Balance", *rows])
    assert read(content).reading.proof.status == "fails"


def test_a_lost_holding_misses_the_total(read):
    result = read(POSITIONS + "Total,,,7400\n", holdings_date="2025-06-30")
    assert result.reading.proof.status == "fails"
    assert "1,000" in result.reading.proof.sentence


def test_holdings_need_a_plain_date(read):
    with pytest.raises(Ambiguous, match="--holdings-date"):
        read(POSITIONS)
    with pytest.raises(Ambiguous) as asked:
        read("As of 03/04/2025\n\n" + POSITIONS)
    assert [choice.value for choice in asked.value.question.choices] == ["2025-03-04", "2025-04-03"]
    assert read(POSITIONS, holdings_date=date(2025, 4, 3)).days == ["2025-04-03"] * 2


def test_the_figures_show_whose_a_plain_currency_is(read):
    header = "Date,Event,ISIN,Currency,Amount,FX rate\n2025-01-06,Deposit,,EUR,9000,1\n"
    bought = "2025-01-14,Buy 50 @ 100,CH09Z4412074,CHF,{},1.02\n"
    assert read(header + bought.format(-5100)).price == [None, 102]
    with pytest.raises(Ambiguous, match="CHF"):
        read(header + bought.format(-5000))


def test_holdings_in_two_currencies_need_a_rate(read):
    content = "Date,ISIN,Quantity,Price,Market Value,Currency\n" + (
        "2025-06-30,GB00ZK41T7Q2,100,900,900,GBP\n2025-06-30,US99Z77S2P12,10,50,500,USD\n"
    )
    with pytest.raises(Ambiguous, match="USD"):
        read(content)
    result = read(content, currency="GBP", rates={"USD": 0.8})
    assert (result.value, result.price) == ([900, 400], [9, 40])


def test_a_workbooks_sheets_are_read_as_one(read, tmp_path):
    path = workbook(
        tmp_path / "book.xlsx",
        Holdings=POSITIONS,
        Trades=HEADER + BOUGHT,
        Dividends="Date,Symbol,Amount\n2025-03-20,KSTL,30",
        Cash="Date,Description,Amount\n2025-01-06,Deposit,9000\n2025-04-15,Custody fee,-12",
    )
    result = read(path)
    assert result.activity == ["Holding", "Holding", "Buy", "Dividend", "Deposit", "Fee"]
    assert result.line == [2, 3, 5, 7, 9, 10]
    assert result.days[0] == "2025-04-15"
    assert result.reading.notes[-1] == "The holdings fit the activity, with 1 position from before it."
    assert read(path, sheet="Trades").activity == ["Buy"]


def test_trades_that_are_listed_in_two_tables_count_once(read):
    result = read("""
        Cash Transactions
        Date,Details,Amount,Balance
        06/01/2025,Deposit,9000.00,9000.00
        14/01/2025,Bought 50 Norvane World,-5000.00,4000.00

        Investment Transactions
        Date,InvestmentName,TransactionDetails,Quantity,Price,Cost
        16/01/2025,Norvane World,Bought 50 Norvane World,50,100.00,5000.00
    """)
    assert result.activity == ["Deposit", "Buy"]
    assert "Investment Transactions" in result.reading.warnings[0]


def test_columns_can_make_a_file_a_portfolios_or_a_banks(read):
    content = "Dag,Wat,Ding,Hoeveel,Amount\n2025-01-14,Buy,Norvane,50,-5000\n"
    columns = {"activity": "Wat", "security": "Ding", "quantity": "Hoeveel"}
    assert read(content, columns=columns).price == [100]
    assert "activity" not in read(HEADER + BOUGHT, columns={"activity": ""}).rows


def test_batches_do_not_change_the_rows(read, monkeypatch):
    rows = [f"2025-01-14,Buy,S{n % 7},Stock {n % 7},{n},2,{-2 * n}\n" for n in range(1, 900)]
    rows += ["2025-02-03,Cancel Buy,S1,Stock 1,8,2,16\n", "2025-03-03,Split,S0,2 for 1,,,\n"]
    whole = read(HEADER + "".join(rows))
    monkeypatch.setattr(delimited, "PARSE_BYTES", 4_096)
    assert read(HEADER + "".join(rows)).rows == whole.rows
    assert (whole.quantity[-2], whole.value[-1]) == (-8, 2)


def test_a_book_remembers_a_kind_of_activity(clientlens, tmp_path):
    def imported(name, content, *options):
        (tmp_path / name).write_text(content)
        return clientlens("import", tmp_path / name, "--book", "Firm", *options)

    first = "Client," + HEADER + "C1," + BOUGHT + "C1,2025-02-04,Frob,,,,,-3\n"
    assert imported("a.csv", first).exit_code != 0
    assert imported("a.csv", first, "--activity", "Frob=Fee").exit_code == 0
    assert imported("b.csv", first.replace("2025-02", "2025-03")).exit_code == 0
    other_layout = "Client,Date,Type,ISIN,Units,Amount\nC2,2025-04-04,FROB,,,-4\n"
    assert imported("c.csv", other_layout).exit_code == 0
    assert "Twiddle" in imported("d.csv", other_layout.replace("FROB", "Twiddle")).output


def test_erasure_forgets_the_answers_that_tell_of_a_client(clientlens, store, tmp_path):
    def imported(rows, *answers):
        (tmp_path / "a.csv").write_text("Client," + HEADER + rows)
        options = (part for answer in answers for part in ("--activity", answer))
        return clientlens("import", tmp_path / "a.csv", "--book", "Firm", *options).exit_code

    rows = f"ZQ-7741,{BOUGHT}ZQ-7741,2025-02-04,Bluewick,,Monthly,,,-3\nC2,2025-02-04,Frob,,Monthly,,,-3\n"
    assert imported(rows, "Bluewick=Payment", "Frob=Fee") == 0
    assert imported("C2,2025-03-04,Frob,,Monthly,,,-4\n") == 0
    assert clientlens("erase", "ZQ-7741", "--yes").exit_code == 0
    assert "bluewick" not in everything_in(store.home).lower()
    assert imported("C2,2025-04-04,Frob,,Monthly,,,-5\n") == 0


def test_inspect_takes_the_date_of_holdings(run_command, tmp_path):
    (tmp_path / "held.csv").write_text(POSITIONS)
    result = run_command("inspect", tmp_path / "held.csv", "--holdings-date", "2025-06-30", "--json")
    assert (json.loads(result.output)["holdings"], json.loads(result.output)["last"]) == (2, "2025-06-30")
