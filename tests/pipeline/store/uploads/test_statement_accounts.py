import random
from datetime import date, timedelta

import pytest

from pipeline.core.errors import InputError
from pipeline.intake import Ambiguous, ReadOptions
from pipeline.services.runs.one_off import throwaway_book
from pipeline.services.uploads.choices import Choices
from pipeline.services.uploads.importing import import_files
from pipeline.views.client import ClientView
from pipeline.views.finances import Finances
from tests.books import key_of, write_statement
from tests.pipeline.store.uploads.ledger import ACCOUNTS, counted, rows_by_client, undo

HEADER = "date,amount,merchant,balance"
DAYS = [date(2025, 1, 1) + timedelta(n) for n in range(120)]


def with_balances(rows, balance):
    return [(*row, balance := round(balance + row[1], 2)) for row in sorted(rows, key=lambda row: row[0])]


def shopping(seed, opening):
    rng = random.Random(seed)
    rows = [(day, -rng.randint(100, 6000) / 100, rng.choice(["TESCO", "BOOTS", "SHELL"])) for day in DAYS]
    return with_balances(FEES + rows + [(day, 1000, "ACME SALARY") for day in DAYS if day.day == 25], opening)


FEES = [(day, -25, "ACCOUNT FEE") for day in DAYS if day.day == 1]
CURRENT = shopping(1, 300)
RESERVE = with_balances(FEES + [(day, 300 + day.month, "INTEREST") for day in DAYS if day.day == 27], 150_000)


def months(rows, *wanted):
    return [row for row in rows if row[0].month in wanted]


def add(desk, rows, account=None, header=HEADER):
    return desk.add(rows, header, owner="C", choices=Choices(account=account), spending_sign="negative")


def accounts(desk):
    """The number of rows that count in each."""
    return counted(desk).account.fillna("Account 1").value_counts().to_dict()


def sizes(desk):
    return sorted(accounts(desk).values())


def test_two_accounts_keep_their_cash_and_their_fees(desk):
    add(desk, CURRENT)
    add(desk, RESERVE)
    assert accounts(desk) == {"Account 1": len(CURRENT), "Account 2": len(RESERVE)}
    view = desk.run()
    cash = Finances(ClientView.open(view, key_of(view, "C"))).cash.iloc[-1]
    assert cash == pytest.approx(CURRENT[-1][3] + RESERVE[-1][3])


@pytest.mark.parametrize("periods", [[(1,), (2,), (3,), (4,)], [(1, 2), (2, 3), (3, 4)], [(1,), (3,)]])
@pytest.mark.parametrize("seed", range(3))
def test_each_statement_continues_its_own_account_in_any_order(desk, periods, seed):
    statements = [months(rows, *period) for rows in (CURRENT, RESERVE) for period in periods]
    random.Random(seed).shuffle(statements)
    for rows in statements:
        add(desk, rows[::-1] if seed == 1 else rows)
    covered = sum(periods, ())
    assert sizes(desk) == [len(months(RESERVE, *covered)), len(months(CURRENT, *covered))]


def test_accounts_that_are_alike_are_told_apart_when_dropped_together(desk):
    paths = [
        write_statement(desk.folder / f"{at}-{month}.csv", months(rows, month), HEADER)
        for month in (3, 1, 4, 2)
        for at, rows in enumerate([CURRENT, shopping(2, 500)])
    ]
    import_files(desk.store, "Test book", paths, ReadOptions(), "tester", "C")
    assert sizes(desk) == [len(CURRENT)] * 2


def test_where_nothing_can_tell_it_asks(desk):
    other = shopping(2, 500)
    add(desk, months(CURRENT, 1))
    add(desk, months(other, 1))
    with pytest.raises(Ambiguous, match='--account "Account 2"') as asked:
        add(desk, months(other, 3))
    assert [each.value for each in asked.value.question.choices] == ["Account 1", "Account 2", "Account 3"]
    add(desk, months(other, 3), "Account 2")
    add(desk, months(other, 4))
    assert accounts(desk)["Account 2"] == len(months(other, 1, 3, 4))


def test_an_undone_statement_keeps_its_account_for_when_it_is_restored(desk):
    first = add(desk, months(CURRENT, 1))
    undo(desk, first)
    for rows in (months(RESERVE, 1), months(CURRENT, 2), months(RESERVE, 2)):
        add(desk, rows)
    undo(desk, first, undone=False)
    assert accounts(desk) == {"Account 1": len(months(CURRENT, 1, 2)), "Account 2": 4}


def test_a_named_account_is_continued_and_can_be_named_again(desk):
    add(desk, months(RESERVE, 1, 2))
    assert add(desk, months(RESERVE, 1, 2), "Cara’s [reserve]").replaces == 1
    assert add(desk, months(RESERVE, 1, 2)) is None
    add(desk, months(RESERVE, 2, 3))
    add(desk, months(RESERVE, 4), "caras reserve")
    assert accounts(desk) == {"Cara’s [reserve]": len(RESERVE)}


def test_a_second_name_for_one_account_is_asked_about(desk):
    add(desk, months(CURRENT, 1))
    with pytest.raises(Ambiguous, match="continues an account"):
        add(desk, months(CURRENT, 2), "Current")


def test_named_accounts_with_no_balances_keep_the_rows_that_they_have_in_common(desk):
    add(desk, [row[:3] for row in CURRENT], header="date,amount,merchant")
    add(desk, [row[:3] for row in RESERVE], "Reserve", "date,amount,merchant")
    assert sizes(desk) == [len(RESERVE), len(CURRENT)]


def test_a_late_payment_or_a_reordered_day_makes_no_second_account(desk):
    add(desk, months(CURRENT, 1, 2))
    late = with_balances([(DAYS[3], -9, "LATE"), *(row[:3] for row in reversed(CURRENT))], 300)
    add(desk, months(late, 2, 3))
    assert accounts(desk) == {"Account 1": len(months(CURRENT, 1, 2, 3))}


@pytest.mark.parametrize("account", ["", "12345678"])
def test_the_same_purchase_on_each_side_of_a_statements_end_is_no_repeat(desk, account):
    rows = with_balances([(DAYS[n], -3, "COSTA") for n in (0, 1, 2, 2, 3, 4)], 100)
    for part in (rows[:3], rows[3:]):
        add(desk, [(*row, account) for row in part], header=f"{HEADER},account number")
    assert sizes(desk) == [6]


def test_an_export_with_the_number_repeats_the_rows_that_had_none(desk):
    add(desk, RESERVE)
    add(desk, CURRENT)
    add(desk, [(*row[:3], "12345678") for row in CURRENT], header=ACCOUNTS)
    assert sizes(desk) == [len(RESERVE), len(CURRENT)]


def export(linked):
    rows = [(*row[:3], "11112222") for row in CURRENT] + [(*row[:3], "33334444") for row in RESERVE]
    for day in DAYS[5::30] if linked else ():
        rows += [(day, -200, "TRANSFER", "11112222"), (day, 200, "TRANSFER", "33334444")]
    return rows


def test_accounts_that_pay_each_other_are_one_persons(desk):
    with pytest.raises(InputError, match="Say whose file it is"):
        desk.add(export(linked=True), ACCOUNTS)
    desk.add(export(linked=True), ACCOUNTS, choices=Choices(accounts_of="several"))
    assert len(rows_by_client(desk)) == 2


@pytest.mark.parametrize(
    ("answer", "clients"),
    [({"owner": "C"}, {"C"}), ({"choices": Choices(accounts_of="several")}, {"11112222", "33334444"})],
)
def test_a_few_accounts_are_asked_about_once(desk, answer, clients):
    with pytest.raises(Ambiguous, match="--accounts-of"):
        desk.add(export(linked=False), ACCOUNTS)
    desk.add(months(export(linked=False), 1), ACCOUNTS, **answer)
    desk.add(months(export(linked=False), 2), ACCOUNTS)
    assert set(rows_by_client(desk)) == clients


def test_analyse_asks_about_a_few_accounts_too(run_command, tmp_path):
    path = write_statement(tmp_path / "export.csv", export(linked=False), ACCOUNTS)
    command = "analyse", "--transactions", path, "--out", tmp_path / "out"
    asked = run_command(*command)
    assert asked.exit_code == 2 and "--accounts-of several" in asked.output
    assert run_command(*command, "--client", "Cara").exit_code == 0
    assert "Cara" in (scores := (tmp_path / "out/scores.csv").read_text()) and "11112222" not in scores


@pytest.mark.parametrize(
    ("header", "answer", "clients"),
    [(ACCOUNTS, "one", 1), (ACCOUNTS, "several", 2), ("date,amount,merchant,client_id", None, 2)],
)
def test_a_client_column_or_an_answer_settles_it_for_analyse(tmp_path, header, answer, clients):
    path = write_statement(tmp_path / "export.csv", export(linked=False), header)
    with throwaway_book([path], accounts_of=answer) as book:
        assert book.uploads[0].clients == clients


def test_a_client_table_beside_an_export_shows_that_its_accounts_are_clients(desk):
    paths = [
        write_statement(desk.folder / "export.csv", export(linked=False), ACCOUNTS),
        write_statement(desk.folder / "t.csv", [("11112222", "Ann"), ("33334444", "Bo")], "client_id,name"),
    ]
    import_files(desk.store, "Test book", paths, ReadOptions(), "tester")
    assert len(rows_by_client(desk)) == 2


@pytest.mark.parametrize("numbered", [[(3,), (4,)], [(2, 3), (4,)], [(4,)]])
def test_a_numbered_export_continues_statements_that_had_no_number(desk, numbered):
    add(desk, months(CURRENT, 1, 2))
    add(desk, RESERVE)
    for period in numbered:
        add(desk, [(*row, "12345678") for row in months(CURRENT, *period)], header=f"{HEADER},account")
    assert sizes(desk) == [len(RESERVE), len(months(CURRENT, 1, 2, *sum(numbered, ())))]


def test_a_numbered_export_of_another_account_keeps_its_number(desk):
    add(desk, CURRENT)
    add(desk, [(*row, "12345678") for row in RESERVE], header=f"{HEADER},account")
    assert accounts(desk) == {"Account 1": len(CURRENT), "12345678": len(RESERVE)}
