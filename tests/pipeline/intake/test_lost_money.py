"""Money and payees that a file holds are never lost in silence."""

import pytest

from pipeline.core.errors import InputError
from pipeline.intake import Ambiguous, ReadOptions, read_in_full

MOVES = [("Larkspur Labs", -920), ("Cedar Homes", 285), ("Pine Market", 84.2), ("Ada Brook", -60.5)]
AMOUNTS = [amount for _, amount in MOVES]
SHOPS = ["Pine Market", "BET365", "Juniper Grill", "BET365"]


def two_columns(money_in, money_out, moves=MOVES, nothing="0", out_first=False):
    rows = [("Date", "Description", money_in, money_out)]
    for day, (payee, amount) in enumerate(moves, 13):
        cells = (f"{-amount:.2f}", nothing) if amount < 0 else (nothing, f"{amount:.2f}")
        rows.append((f"2025-03-{day}", payee, *cells))
    return "\n".join(",".join((*row[:2], *(row[:1:-1] if out_first else row[2:]))) for row in rows)


@pytest.mark.parametrize(("nothing", "out_first"), [("0", False), ("", True)])
@pytest.mark.parametrize(
    "headers",
    [
        "AmountIn,AmountOut",
        "amountin,amountout",
        "AMOUNT_IN,AMOUNT_OUT",
        "Amount (in),Amount (out)",
        "Amount in (GBP),Amount out (GBP)",
        "InAmt,OutAmt",
        "CRAMT,DRAMT",
        "Amount received,Amount paid",
        "Cash In,Cash Out",
        "Total in,Total out",
        "Credit,Amount",
        "Amount,Debit",
        "Betrag Ein,Betrag Aus",
        "Bedrag bij,Bedrag af",
        "Montant entrant,Montant sortant",
        "Importo in entrata,Importo in uscita",
        "Valor entrada,Valor saída",
        "Beløb ind,Beløb ud",
        "收入金额,支出金额",
    ],
)
def test_money_in_and_out_are_told_apart_in_any_spelling(read, headers, nothing, out_first):
    assert read(two_columns(*headers.split(","), nothing=nothing, out_first=out_first)).amount == AMOUNTS


@pytest.mark.parametrize("nothing", ["0", "0.00", ""])
@pytest.mark.parametrize("moves", [MOVES[1:3], MOVES[::3]], ids=["only out", "only in"])
def test_a_side_may_be_empty(read, moves, nothing):
    assert read(two_columns("AmountIn", "AmountOut", moves, nothing)).amount == [
        amount for _, amount in moves
    ]


@pytest.mark.parametrize("headers", [("Amount X", "Amount Y"), ("Mewn", "Allan"), ("Mewn", "Amount")])
def test_two_columns_that_nothing_tells_apart_are_asked_about(read, headers):
    with pytest.raises(Ambiguous) as asked:
        read(two_columns(*headers))
    assert {choice.value for choice in asked.value.question.choices} == set(headers)
    assert read(two_columns(*headers), money_out=headers[1]).amount == AMOUNTS
    assert read(two_columns(*headers), money_out=headers[0]).amount == [-amount for amount in AMOUNTS]
    assert read(two_columns(*headers).replace("Labs", "payroll")).amount == AMOUNTS


@pytest.mark.parametrize("cell", ["#N/A", "n/a", "#REF!"])
def test_a_zero_on_one_side_hides_no_error_on_the_other(read, cell):
    result = read(two_columns("AmountIn", "AmountOut").replace("84.20", cell))
    assert result.reasons == {4: "Unreadable amount"}


def test_the_balance_tells_two_unknown_columns_apart(read):
    balances = ["Balance", "1920.00", "1635.00", "1550.80", "1611.30"]
    rows = zip(two_columns("Amount X", "Amount Y").split("\n"), balances, strict=True)
    result = read("\n".join(map(",".join, rows)))
    assert (result.amount, result.reading.proof.status) == (AMOUNTS, "holds")


def test_signed_amounts_beside_an_unknown_column_of_money_are_refused_until_it_is_named(read):
    text = two_columns("Tâl", "Amount").replace("285.00", "-285.00")
    with pytest.raises(InputError, match="whether the other is a fee"):
        read(text)
    named = read(text, columns={"amount": "Amount", "fee": "Tâl"}, spending_sign="negative")
    assert named.amount == [920, 285, -84.2, 60.5]


def test_a_column_for_each_currency_is_refused(read):
    with pytest.raises(InputError, match="for each currency"):
        read(two_columns("Amount EUR", "Amount GBP"))


@pytest.mark.parametrize("transfers", [0, 6])
@pytest.mark.parametrize(
    "stamp",
    [
        "14:3{n} *4412",
        "Card 4412 14:3{n}",
        "Cerdyn XXXX4412 amser 14:3{n}",
        "kl. 14.3{n} Kortti 4412",
        "2:3{n} PM x4412",
    ],
)
def test_a_payee_under_an_unknown_header_beats_a_time_and_a_card_number(read, stamp, transfers):
    others = ["Rent", "Pocket money", "Window cleaner", "Piano lessons", "Allotment", "Choir"][:transfers]
    rows = [f"2025-03-1{n},{stamp.format(n=n)},{shop},-1{n}.50" for n, shop in enumerate(SHOPS)]
    rows += [f"2025-03-2{n},{text},,-5.00" for n, text in enumerate(others)]
    assert read("\n".join(["Date,Description,Derbynnydd,Amount", *rows])).merchant == SHOPS + others


def test_a_shop_with_a_time_beside_it_keeps_its_place(read):
    towns = ["Leeds", "York", "Hull", "Ripon"]
    rows = [f"2025-03-1{n},{shop} 14:3{n},{towns[n]},-1{n}.50" for n, shop in enumerate(SHOPS)]
    assert read("\n".join(["Date,Description,Lle,Amount", *rows])).merchant[1] == "BET365 14:31"


@pytest.mark.parametrize("shops", [SHOPS, SHOPS[:2], SHOPS[1:2]], ids=len)
@pytest.mark.parametrize("is_once_a_day", [False, True])
@pytest.mark.parametrize("first", ["POS PURCHASE", "14:32 Card 4412", ""])
@pytest.mark.parametrize("below", [",{},,,", ",,{},,", ",{}", ",{},,0.00,", ",{},,,{balance}"])
def test_a_payee_on_the_next_row_is_found(read, below, first, is_once_a_day, shops):
    rows = ["Date,Description,Manylion,Amount,Balance", "2025-03-13,Salary,,500.00,900.00"]
    for n, shop in enumerate(shops, 1):
        day = "" if is_once_a_day and n % 2 else f"2025-03-{13 + n}"
        balance = f"{900 - 10.5 * n:.2f}"
        rows += [f"{day},{first},,-10.50,{balance}", below.format(shop, balance=balance)]
    result = read("\n".join(rows))
    assert (result.merchant[1:], result.amount[1:]) == (shops, [10.5] * len(shops))
    assert result.reading.proof.status == "holds"


@pytest.mark.parametrize("has_balance", [True, False])
@pytest.mark.parametrize("newest_first", [False, True])
@pytest.mark.parametrize("place", [0, 1, 3])
@pytest.mark.parametrize(("nothing", "fee"), [("", "2.50"), ("0.00", "2.50"), ("-", "-2.50")])
def test_a_row_with_only_a_fee_counts(read, nothing, fee, place, newest_first, has_balance):
    moves = MOVES[:3]
    moves.insert(place, ("Plan", 2.5))
    rows, balance = [], 1000
    for day, (payee, amount) in enumerate(moves, 13):
        balance -= amount
        cells = f"{nothing},{fee}" if payee == "Plan" else f"{-amount:.2f},"
        rows.append(f"2025-03-{day},{payee},{cells}" + f",{balance:.2f}" * has_balance)
    header = "Date,Description,Amount,Fee" + ",Balance" * has_balance
    result = read("\n".join([header, *(rows[::-1] if newest_first else rows)]), spending_sign="negative")
    assert sorted(result.amount) == sorted(amount for _, amount in moves)
    assert (result.reading.proof.status, result.reading.warnings) == ("holds" if has_balance else "none", [])


STATEMENT = """Date,Description,Amount,Fee,Currency,Balance
2025-03-13,Salary,500.00,,GBP,900.00
2025-03-14,Pine Market,-10.00,,GBP,890.00
2025-03-15,Juniper Grill,-20.00,,GBP,870.00
2025-03-16,Cedar Homes,-30.00,,GBP,840.00
"""


@pytest.mark.parametrize(("cells", "worth"), [("100.00,", -80), ("-100.00,", 80), (",5.00", 4)])
def test_any_money_in_another_currency_needs_a_rate(read, tmp_path, cells, worth):
    text = f"{STATEMENT}2025-03-17,Ada Brook,{cells},EUR,300.00"
    (path := tmp_path / "abroad.csv").write_text(text)
    with pytest.raises(Ambiguous, match="EUR"):
        read_in_full(path, tmp_path / "out", ReadOptions(), path.name)
    assert read(text, currency="GBP", rates={"EUR": 0.8}).amount[-1] == worth


@pytest.mark.parametrize(
    "text",
    [
        STATEMENT + "2025-03-17,Plan,,,GBP,837.50",
        STATEMENT + "2025-03-17,Plan,,,GBP,",
        STATEMENT.replace("500.00", ""),
        STATEMENT + "2025-03-17,Plan,two,,GBP,",
        STATEMENT + "2025-13-45,Plan,-2.50,,GBP,",
        STATEMENT + "2025-13-45,Plan,-2.50,,GBP,837.50",
        STATEMENT + "2025-03-17,Ada Brook,100.00,,EUR,300.00",
        STATEMENT + ",,-2.50,,GBP,",
        STATEMENT.replace("500.00,", "500.00,2.50"),
    ],
    ids=[
        "no amount",
        "nor a balance",
        "none in the oldest row",
        "bad amount",
        "bad date",
        "bad date and a balance",
        "no rate",
        "bare figure",
        "oldest row's fee",
    ],
)
def test_a_proof_never_holds_while_money_is_left_out(read, text):
    reading = read(text).reading
    assert reading.proof.status != "holds" and reading.warnings


def test_a_notice_that_leaves_the_balance_alone_spoils_no_proof(read):
    assert read(STATEMENT + "2025-03-17,Rates are changing,,,GBP,840.00").reading.proof.status == "holds"


@pytest.mark.parametrize("client", ["", "C1,"])
def test_accounts_named_for_their_purpose_are_kept_without_balances(read, client):
    accounts = ["Current", "Current", "Savings", "Current", "Card"]
    rows = (f"{client}{name},2025-03-1{n},-1{n}.50,Shop {n}\n" for n, name in enumerate(accounts))
    result = read("client_id," * bool(client) + "account,date,amount,description\n" + "".join(rows))
    assert result.account == accounts
    assert len(set(result.client_id)) == 1
