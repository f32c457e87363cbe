"""What the pages and the brief say where a client's accounts have statements for different days."""

import random
import re
from datetime import date

import pandas as pd
import pytest

from dashboard.pages.client.parties import parties_card, regular_card
from dashboard.pages.client.peers import peers_card
from dashboard.pages.client.summary import summary_card
from dashboard.reports.brief import brief_contents
from pipeline.core.flows import Flow
from pipeline.views.finances import Finances
from pipeline.views.household import rest_of_household
from pipeline.views.outlook import outlook
from tests.dashboard.test_brief import brief_of
from tests.dashboard.test_overview import Overview, client_of

DAYS = pd.date_range("2023-12-01", "2025-11-30").date
ACCOUNTS = [("A", "Current"), ("A", "Card"), ("A", "Savings"), ("B", "Current")]
SHOPS = {
    ("A", "Current"): {"TESCO STORES": 90, "COSTA COFFEE": 5},
    ("A", "Card"): {"WAITROSE": 60, "SHELL": 50, "NANDOS": 40, "BOOTS": 15},
    ("B", "Current"): {"SAINSBURYS": 70, "PRET A MANGER": 9},
}
MONTHLY = [
    ("A", "Current", 1, -2000, "SO FOXTONS RENT"),
    ("A", "Current", 5, -180, "DD BRITISH GAS"),
    ("A", "Current", 25, 5000, "NORTHWIND LTD SALARY"),
    ("A", "Current", 26, -500, "TRANSFER TO SAVINGS"),
    ("A", "Savings", 26, 500, "TRANSFER FROM CURRENT ACCOUNT"),
    ("A", "Savings", 28, 20, "INTEREST"),
    ("A", "Card", 9, -11, "NETFLIX"),
    ("A", "Current", 2, -400, "SO ROBIN QUINCE"),
    ("B", "Current", 2, 400, "FROM NANCY WALKER"),
    ("B", "Current", 12, -300, "DD THAMES WATER"),
    ("B", "Current", 25, 3000, "NORTHWIND LTD SALARY"),
]


def life(seed):
    """Two years of a couple for whom nothing changes."""
    chance, rows, held = random.Random(seed), [], dict.fromkeys(ACCOUNTS, 9000) | {("A", "Card"): -300}
    for today in DAYS:
        due = [(who, account, *paid) for who, account, when, *paid in MONTHLY if when == today.day]
        for owner, shops in SHOPS.items():
            due += [
                (*owner, -round(usual * chance.uniform(0.95, 1.05), 2), shop)
                for at, (shop, usual) in enumerate(shops.items())
                if today.weekday() == (6 + 2 * at) % 7
            ]
        if today.day == 21:
            owed = round(-held["A", "Card"] - 100, 2)
            due += [
                ("A", "Current", -owed, "DD BARCLAYCARD"),
                ("A", "Card", owed, "PAYMENT RECEIVED - THANK YOU"),
            ]
        for who, account, amount, text in due:
            held[who, account] = round(held[who, account] + amount, 2)
            rows.append((who, account, today, amount, text, held[who, account]))
    return rows


def analysed(desk, cuts):
    """A household for each cut, in which one account keeps only its statements between two dates.

    With the later date first, it loses those between them.
    """
    rows = [
        (f"{row[0]}{number}", *row[1:])
        for number, (account, first, last) in enumerate(cuts)
        for row in life(number)
        if row[:2] != account or first <= row[2] <= last or (last < first and not last < row[2] < first)
    ]
    desk.add(rows, "client_id,account,date,amount,description,balance", accept_unproved=True)
    table = [(f"{who}{number}", f"H{number}") for number in range(len(cuts)) for who in "AB"]
    desk.add(table, "client_id,household")
    return desk.run()


def test_cutting_the_start_middle_or_end_out_of_any_account_reports_no_change(desk):
    chance = random.Random(1)
    points = [
        (account, DAYS[chance.randrange(at, at + 230)]) for account in ACCOUNTS for at in (20, 250, 480)
    ]
    cuts = [cut for account, at in points for cut in ((account, at, DAYS[-1]), (account, DAYS[0], at))]
    cuts += [
        (account, DAYS[-ago], DAYS[-ago - missing])
        for account in ACCOUNTS
        for missing in (32, 91)
        for ago in (chance.randrange(10, 30), chance.randrange(30, 600))
    ]
    view, compared = analysed(desk, cuts), 0
    for number, cut in enumerate(cuts):
        client = client_of(view, f"{cut[0][0]}{number}")
        brief = brief_contents(client)["spending"]
        assert re.match("Nothing moved|There is not yet", brief["changes"][0]), cut
        for finances in (Finances(client), Finances(client, rest_of_household(client))):
            said = str(
                [card(finances) for card in (regular_card, parties_card)] + [summary_card(finances, None)]
            )
            assert not re.findall(
                r"'(?:Up|Down) .{30}|None since|new payee|was £|Income has changed", said
            ), cut
            assert not finances.comparison.spending(finances.headings).is_marked.any(), cut
            compared += finances.comparison.before is not None
    assert compared > 1.5 * len(cuts)  # It is not by refusing to compare.


def test_a_late_account_is_averaged_over_its_own_months_and_an_ended_one_is_not_todays_cash(desk):
    cuts = [
        (("A", "Current"), DAYS[0], DAYS[-1]),
        (("A", "Current"), date(2025, 8, 25), DAYS[-1]),
        (("B", "Current"), DAYS[0], date(2025, 2, 28)),
        (("A", "Card"), DAYS[0], date(2024, 6, 30)),
    ]
    view = analysed(desk, cuts)
    whole, late = (
        int(re.sub(r"\D", "", outlook(Finances(client_of(view, each))).line)) for each in ("A0", "A1")
    )
    assert late == pytest.approx(whole, rel=0.05)
    for text in (Overview(view, "A1").text, brief_of(view, "A1")):
        assert "There are statements for “Current” only from 25 Aug 2025" in text

    assert ["fewer statements" in str(peers_card(client_of(view, each))) for each in ("A0", "A1")] == [
        False,
        True,
    ]

    ann, bob = client_of(view, "A2"), client_of(view, "B2")
    home, text = Finances(ann, (bob,)), Overview(view, "A2", "show=household").text
    assert home.cash.iloc[-1] == Finances(ann).cash.iloc[-1]
    assert home.total(Flow.INCOME)[0] == 12 * 8020
    assert "Leaves out “Current (B2)”, last seen at £" in text and "Last seen 25 Feb 2025" in text
    assert re.search(r"Cash on \d+ Feb 2025", Overview(view, "B2").text)

    # An account that ended long ago does not hold the page in the past.
    assert Finances(client_of(view, "A3")).year.last == DAYS[-1]


def test_a_gap_is_named_and_the_export_agrees_with_the_page(desk):
    cuts = [
        (("A", "Current"), DAYS[0], DAYS[-1]),
        (("A", "Current"), date(2025, 10, 1), date(2025, 6, 30)),
        (("A", "Current"), date(2025, 8, 31), DAYS[-1]),
    ]
    view = analysed(desk, cuts)
    for text in (Overview(view, "A1").text, brief_of(view, "A1")):
        assert "Statements are missing for “Current” from 30 Jun 2025 to 30 Sep 2025" in text
    assert "missing" not in Overview(view, "A0").text
    exported = view.query(
        "SELECT client_id, income, spending FROM clients JOIN roster USING (client)"
    ).set_index("client_id")
    for each in ("A0", "A1", "A2"):
        on_page = int(re.sub(r"\D", "", outlook(Finances(client_of(view, each))).line))
        assert exported.income[each] - exported.spending[each] == pytest.approx(on_page, rel=0.05), each


def test_a_quiet_account_whose_pence_join_up_has_no_gap(desk):
    chance, balance, savings = random.Random(0), 9000, []
    for today in DAYS[::30]:
        balance = round(balance + (interest := round(chance.uniform(200, 300), 2)), 2)
        savings.append(("A", "Savings", today, interest, "INTEREST", balance))
    current = [row for row in life(0) if row[:2] == ("A", "Current")]
    desk.add(current + savings, "client_id,account,date,amount,description,balance")
    assert Finances(client_of(desk.run(), "A")).covered.all(axis=None)


@pytest.mark.parametrize("columns", [5, 6], ids=["no balances", "balances"])
def test_a_card_alone_is_said_to_be_one_card(desk, columns):
    header = ["client_id", "account", "date", "amount", "description", "balance"]
    desk.add([row[:columns] for row in life(0) if row[1] == "Card"], ",".join(header[:columns]))
    view = desk.run()
    for text in (Overview(view, "A").text, brief_of(view, "A")):
        assert "These figures are for one card only" in text
