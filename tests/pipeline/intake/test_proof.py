"""A reading is checked against the file's balances and totals."""

import random
from datetime import date, timedelta

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from pipeline.intake.formats import delimited
from pipeline.intake.proof import movements

HEADER = "Date,Description,Amount,Balance\n"
SHOPS = ["Kettle Cafe", "Oak Furniture", "Quill Books", "Total Fitness", "Northway Fuel"]


def history(seed, count=14):
    """Rows of day, text, pence out and the balance after, oldest first, from a balance of 1,000."""
    dice, day, balance, rows = random.Random(seed), date(2025, 3, 13), 100_000, []
    for n in range(count):
        day += timedelta(dice.choice([0, 0, 1, 3]))
        text, out = ("Salary", -dice.randrange(10**4, 10**5)) if n % 5 == 2 else (dice.choice(SHOPS), 0)
        out = out or dice.randrange(100, 30_000)
        balance -= out
        rows.append((day, text, out, balance))
    return rows


def signed(out):
    return f"{-out / 100:.2f}"


def two_columns(out):
    return f"{out / 100:.2f}," if out > 0 else f",{-out / 100:.2f}"


def marked(out):
    return f"{abs(out) / 100:.2f},{'DR' if out > 0 else 'CR'}"


LAYOUTS = {"Amount": signed, "Paid out,Paid in": two_columns, "Amount,Dr/Cr": marked}


def written(rows, layout="Amount"):
    lines = (
        f"{day},{text},{LAYOUTS[layout](out)},{'' if balance is None else f'{balance / 100:.2f}'}\n"
        for day, text, out, balance in rows
    )
    return f"Date,Description,{layout},Balance\n" + "".join(lines)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=120, derandomize=True)
@given(
    seed=st.integers(0, 10**6),
    layout=st.sampled_from(list(LAYOUTS)),
    way=st.sampled_from([1, -1]),
    damage=st.sampled_from(["none", "drop", "flip", "repeat", "mistype", "total", "unlabelled total"]),
    at=st.integers(1, 12),
)
def test_a_damaged_file_is_read_right_or_fails(read, seed, layout, way, damage, at):
    """The oldest row and the newest are left alone: no balance stands on both sides of them."""
    rows = history(seed)
    true = sorted(out / 100 for _, _, out, _ in rows)
    day, text, out, balance = rows[at]
    so_far = sum(max(row[2], 0) for row in rows[: at + 1])
    rows[at : at + 1] = {
        "none": [rows[at]],
        "drop": [],
        "flip": [(day, text, -out, balance)],
        "repeat": [rows[at]] * 2,
        "mistype": [(day, text, out + 10, balance)],
        "total": [rows[at], (day, "Total", so_far, None)],
        "unlabelled total": [rows[at], (day, "Kokku", so_far, balance)],
    }[damage]
    result = read(written(rows[::way], layout))
    status = result.reading.proof.status
    assert status == "fails" or (status == "holds" and sorted(result.amount) == true)
    assert damage != "none" or status == "holds"


def test_a_failure_says_where_and_by_how_much(read):
    proof = read(HEADER + "2025-03-01,A,-£5.00,95.00\n2025-03-02,B,-£5.00,90.00\n2025-03-03,C,-£5.00,72.50\n")
    assert "on line 4, the balance is £12.50 lower" in proof.reading.proof.sentence


def test_one_small_gap_in_a_long_file_fails(read):
    rows = history(1, 600)
    assert rows[301][2] > 0
    proof = read(written(rows[:301] + rows[302:])).reading.proof
    assert proof.status == "fails"


def shuffled_within_days(rows):
    return sorted(random.Random(1).sample(rows, len(rows)), key=lambda row: row[0])


def closed_daily(rows, others):
    closes = {day: balance for day, _, _, balance in rows}
    return [(*row[:3], row[3] if row[3] == closes[row[0]] else others(closes[row[0]])) for row in rows]


ORDERS = {
    "shuffled within days": shuffled_within_days,
    "days newest first, rows oldest first": lambda rows: sorted(rows, key=lambda row: row[0], reverse=True),
    "sorted by payee": lambda rows: sorted(rows, key=lambda row: row[1]),
    "the day's close on every row": lambda rows: closed_daily(rows, lambda close: close),
    "the day's close on its last row": lambda rows: closed_daily(rows, lambda close: None),
}


@pytest.mark.parametrize("order", ORDERS)
def test_rows_in_any_order_add_up_until_one_is_lost(read, order):
    rows = history(3, 30)
    arranged = ORDERS[order](rows)
    result = read(written(arranged))
    assert (result.reading.proof.status, len(result.amount)) == ("holds", 30)
    assert read(written([row for row in arranged if row[:3] != rows[15][:3]])).reading.proof.status == "fails"


def test_missing_balances_are_worked_out(read):
    rows = history(3, 30)
    assert read(written(closed_daily(rows, lambda close: None))).balance == [row[3] / 100 for row in rows]


def test_an_export_of_only_spending_is_unchecked_and_one_of_some_shops_fails(read):
    rows = history(4, 30)
    proof = read(written([row for row in rows if row[2] > 0])).reading.proof
    assert proof.status == "none" and "only money out" in proof.sentence
    proof = read(written([row for row in rows if row[1] in SHOPS[:2]])).reading.proof
    assert proof.status == "fails" and "filtered" in proof.sentence


def test_the_balance_of_the_day_of_download_is_no_rows_own(read):
    result = read(written([(*row[:3], 500) for row in history(1)]))
    assert (result.reading.proof.status, set(result.balance)) == ("none", {None})


@pytest.mark.parametrize("is_large", [False, True])
def test_accounts_are_checked_apart_and_what_is_owed_is_negative(read, monkeypatch, is_large):
    if is_large:
        monkeypatch.setattr(movements, "IN_MEMORY", 50)
        monkeypatch.setattr(delimited, "PARSE_BYTES", 2_000)
    rows = sorted((*row, n) for n in range(12) for row in history(n))
    rows.sort(key=lambda row: (row[0], row[4], history(row[4]).index(row[:4])))
    lines = [
        f"C{n // 2},{n},{day},{text},{signed(out)},{(-balance if n % 2 else balance) / 100}\n"
        for day, text, out, balance, n in rows
    ]
    result = read("Client,Account," + HEADER + "".join(lines))
    assert (result.reading.proof.status, result.balance) == ("holds", [row[3] / 100 for row in rows])
    del lines[rows.index((*history(3)[6], 3))]
    assert read("Client,Account," + HEADER + "".join(lines)).reading.proof.status == "fails"


ROWS = "2025-03-14,Kettle Cafe,-12.50\n2025-03-15,Oak Furniture,-200.00\n2025-03-17,Salary,900.00\n"
TABLE = "Date,Description,Amount\n"
STATED = {
    "rows": TABLE + "2025-03-01,Opening balance,100.00\n" + ROWS + "2025-03-31,Closing balance,787.50\n",
    "titles": "Opening balance: £100.00\nClosing balance:,£787.50\n\n" + TABLE + ROWS,
    "a footer": TABLE + ROWS + "\nAnfangssaldo,100.00 EUR\nEndsaldo,787.50 EUR\n",
    "a total": TABLE + ROWS + "Total,,687.50\n",
    "a total on top": "Total debits,212.50\nTotal credits,900.00\n\n" + TABLE + ROWS,
    "dated totals": TABLE
    + ROWS
    + "2025-03-31,Total debits for March,-212.50\n2025-03-31,Total credits,900.00\n",
}


@pytest.mark.parametrize("place", STATED)
def test_stated_figures_prove_a_file_with_no_running_balance(read, place):
    result = read(STATED[place])
    assert (result.reading.proof.status, result.amount) == ("holds", [12.5, 200, -900])
    assert result.balance == ([None] * 3 if "total" in place else [87.5, -112.5, 787.5])
    assert read(STATED[place].replace("-200.00", "-210.00")).reading.proof.status == "fails"


def test_an_opening_balance_proves_the_first_row(read):
    text = HEADER + "2025-03-01,Brought forward,,100.00\n2025-03-02,A,{},95.00\n2025-03-03,B,-5.00,90.00\n"
    assert [read(text.format(amount)).reading.proof.status for amount in ("-5.00", "-6.00")] == [
        "holds",
        "fails",
    ]


def test_a_card_repayment_and_a_petrol_station_are_not_totals(read):
    rows = ["A,-10.10", "B,-20.20", "TOTAL,-45.10", "C,-30.30", "Payment received,105.70"]
    assert len(read(TABLE + "".join(f"2025-03-14,{row}\n" for row in rows)).amount) == 5


def test_money_that_is_left_out_is_a_warning(read):
    warnings = read(TABLE + ROWS * 3 + "2025-02-30,Shop,-4000.00\n", currency="GBP").reading.warnings
    assert warnings == ["1 row, with £4,000.00, is not counted: unreadable date. It is on line 11."]


def test_a_bare_figure_is_a_total_or_a_warning(read):
    assert read(TABLE + ROWS + ",,687.50\n").reading.proof.status == "holds"
    assert "line 5" in read(TABLE + ROWS + ",,-400.00\n").reading.warnings[0]


def test_totals_may_stand_above_each_group(read):
    groups = (f"C{n} Total,,,{-2 * n}.00\n" + f"C{n},2025-03-14,Shop,{-n}.00\n" * 2 for n in (3, 5, 11))
    result = read("Client," + TABLE + "".join(groups))
    assert (result.reading.proof.status, len(result.amount)) == ("holds", 6)


def test_words_show_which_way_round_a_balance_is(read):
    card = (
        "2025-03-14,Cafe,10.00,110.00\n2025-03-15,Payment received,50.00,60.00\n2025-03-16,Shop,5.00,65.00\n"
    )
    result = read(HEADER + card)
    assert (result.amount, result.balance) == ([10, -50, 5], [-110, -60, -65])
    savings = "2025-03-14,Salary,,10.00,110.00\n2025-03-15,Shop,5.00,,105.00\n2025-03-16,Gift,,7.00,112.00\n"
    assert read(savings).amount == [-10, 5, -7]


def test_a_running_balance_settles_the_order_of_dates(read):
    rows = "11/01/2025,A,-5.00,95.00\n12/01/2025,B,-6.00,89.00\n03/02/2025,C,-7.00,82.00\n"
    assert read(HEADER + rows).days[0] == "2025-01-11"


def test_rows_after_the_last_balance_are_not_vouched_for(read):
    text = written(history(1))
    assert "1 row beyond" in read(text + "2025-04-30,Shop,-5.00,\n").reading.proof.sentence
    assert read(text + "2025-04-30,Total,-5.00,\n").reading.proof.status == "fails"


def test_an_unreadable_first_row_is_not_called_proved(read):
    lines = written(history(1)).splitlines(keepends=True)
    proof = read("".join([lines[0], lines[1].replace("2025-03", "2025-13"), *lines[2:]])).reading.proof
    assert proof.status == "fails" and "line 2" in proof.sentence


def test_a_symbol_on_only_some_rows_does_not_split_an_account(read):
    rows = "2025-03-14,A,-£5.00,95.00\n2025-03-15,B,-6.00,89.00\n2025-03-16,C,-£7.00,82.00\n"
    assert read(HEADER + rows).reading.proof.status == "holds"


@pytest.mark.parametrize(
    "text",
    [
        "Id,Parent,Date,Payee,Amount\n7,,D,Store,-96.30\n8,7,D,Store,-61.30\n9,7,D,Store,-35.00\n",
        "Date,Payee,Memo,Amount\nD,Store,Split 2/2,-35.00\nD,Store,Split 1/2,-61.30\nD,Store,,-96.30\n",
        "Date,Payee,Amount,Impact\nD,Store,-96.30,Memo\nD,Store,-96.30,Debit\n",
        "Date,Payee,Gross,Fee,Net\nD,Store,-94.30,-2.00,-96.30\n",
    ],
    ids=["parts with their whole's id", "parts first", "a memo", "a fee"],
)
def test_money_counts_once_with_no_balance_to_show_it(read, text):
    assert sum(read(text.replace("D,", "2025-03-14,")).amount) == pytest.approx(96.3)
