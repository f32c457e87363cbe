"""Ways of mistaking who was paid, each taken through the ledger and the detectors.

`ledger/test_parties.py` has namesakes, and `concerns/test_signs.py` has mortgages that end, returned payments and
savings sent on.
"""

import numpy as np
import pytest

from pipeline.concerns import checks
from pipeline.concerns.model import EventKind, Kind
from pipeline.concerns.status import shortfalls
from pipeline.core.flows import Flow, PartyKind
from pipeline.ledger.headings import headings_of
from pipeline.services.runs.replays import MATCHES, replay_decision
from pipeline.services.uploads.undoing import set_undone
from pipeline.views.client import ClientView
from tests.books import day, decide, key_of, weekly_shop
from tests.ledgers import (
    EVERYDAY,
    MONTHLY,
    MORTGAGE,
    SALARY,
    SHOPPING,
    ledger_of,
    paid,
    received,
    scored,
    sentences,
)

RICH = {"opening": {"current": 400_000, "savings": 300_000}, "assets": 2e6}
DAYS, RISING = [80, 71, 66, 50, 47, 31, 20, 16, 4], np.linspace(1000, 5000, 9)


def read(rows, *others, **options):
    """The ledger's rows for these, beside an ordinary life."""
    ledger = ledger_of(*EVERYDAY, rows, *others, **options).to_pandas()
    return ledger[ledger.text.isin(rows.text)]


def gaps(*parts):
    return scored(*EVERYDAY, *parts, **RICH).clients.gaps.item()


# A relative is not the client, who is Ann Lister and lives with Bo Haddad.


@pytest.mark.parametrize("initial", ["FPO A LISTER", "FPO LISTER A"])
def test_an_initial_is_not_the_client_if_they_deal_with_a_relative_who_shares_it(initial):
    sums = paid(initial, DAYS, RISING)
    assert set(read(sums, paid("FPO BEN LISTER", 300, 50)).flow) == {Flow.OWN_TRANSFER}
    found = scored(*EVERYDAY, sums, paid("FPO ALICE LISTER", 300, 50)).concerns
    assert found.kind.tolist() == [Kind.NEW_PAYEE]


def test_a_shared_initial_is_the_clients_beside_a_word_for_their_own_account():
    rows = read(paid(["SO A LISTER SAVINGS", "SO ALICE LISTER SAVINGS"], [20, 10], 900))
    assert rows.flow.tolist() == [Flow.OWN_TRANSFER, Flow.SPENDING]


@pytest.mark.parametrize("text", ["FPO JUERG MUELLER", "FPO JURG MULLER"])
def test_the_clients_name_is_known_in_either_spelling(text):
    assert read(paid(text, 10, 900), name="Jürg Müller").flow.tolist() == [Flow.OWN_TRANSFER]


def test_the_clients_full_name_stays_theirs_beside_a_relatives():
    rows = read(paid(["FPO ANN LISTER", "FPO ALICE LISTER"], [20, 10], 900))
    assert rows.flow.tolist() == [Flow.OWN_TRANSFER, Flow.SPENDING]


def test_an_initial_that_two_of_a_household_share_is_not_the_clients():
    rows = read(
        paid(["FPO B HADDAD", "FPO BEA HADDAD", "FPO BO HADDAD"], [30, 20, 10], 900), name="Bea Haddad"
    )
    assert rows.kind.tolist() == [PartyKind.HOUSEHOLD, PartyKind.OWN_ACCOUNT, PartyKind.HOUSEHOLD]


def test_an_initial_alone_is_a_gap_until_money_comes_back():
    sums = paid("FPO A LISTER", DAYS, RISING)
    assert gaps(sums) == checks.ONLY_AN_INITIAL
    assert gaps(sums, received("FPI A LISTER", 400, 700)) == gaps(sums.assign(text="FPO ANN LISTER")) == ""


# A bank's wording is not the payee.

STRANGERS = ["JAMES OKAFOR", "MARIA SANTOS", "PETER KELLER", "LAURA BENNETT", "DAVID MOORE", "SARAH KLEIN"]


@pytest.mark.parametrize(
    "wording",
    [
        "E-BANKING AUFTRAG {}",
        "TWINT AN {}",
        "VENMO *{}",
        "INTERAC E-TRANSFER TO {}",
        "ORIG CO NAME:{} ORIG ID:9000142 DESC DATE:0412 CO ENTRY DESCR:PAYMENT SEC:WEB",
        "WIRE TYPE:WIRE OUT DATE:260412 TIME:1201 ET TRN:2026041200 BNF:{} ID:4471",
    ],
)
def test_strangers_behind_one_wording_are_not_one_payee(wording):
    sums = paid([wording.format(each) for each in STRANGERS], DAYS[:6], RISING[3:])
    assert read(sums).party_id.nunique() == len(STRANGERS)
    assert scored(*EVERYDAY, sums, **RICH).concerns.empty


@pytest.mark.parametrize("wording", ["CHECK {}", "CHEQUE 00{}", "E-BANKING AUFTRAG {}"])
def test_wording_with_no_name_is_nobody(wording):
    sums = paid([wording.format(1040 + each) for each in DAYS], DAYS, RISING)
    assert set(read(sums).party) == {""} and scored(*EVERYDAY, sums, **RICH).concerns.empty


# Money that stays the client's is neither spending nor income.


@pytest.mark.parametrize(
    ("out", "back"),
    [
        ("FID BKG SVC LLC MONEYLINE PPD ID: 0368004600", "FID BKG SVC LLC MONEYLINE PPD ID: 0368004600"),
        ("SCHWAB BROKERAGE MONEYLINK", "SCHWAB BROKERAGE MONEYLINK"),
        ("ROTH IRA CONTRIBUTION", "ROTH IRA WITHDRAWAL"),
        ("EINZAHLUNG SAEULE 3A", "BEZUG SAEULE 3A"),
        ("FESTGELD ANLAGE", "FESTGELD RUECKZAHLUNG"),
        ("ALDER FUND IV LP CAPITAL CALL", "ALDER FUND IV LP DISTRIBUTION"),
    ],
)
def test_investments_and_what_comes_back(out, back):
    rows = read(
        paid([out, out, back, back, back], [400, 300, 200, 100, 10], [9000, 7000, -2000, -3000, -4000])
    )
    assert rows.flow.tolist() == [Flow.TO_INVESTMENTS] * 2 + [Flow.FROM_INVESTMENTS] * 3


@pytest.mark.parametrize(
    ("text", "amount", "flow"),
    [
        ("UEBERTRAG AUF SPARKONTO", 900, Flow.OWN_TRANSFER),
        ("VIREMENT VERS LIVRET A", 900, Flow.OWN_TRANSFER),
        ("ONLINE TRANSFER FROM MONEY MARKET", -900, Flow.OWN_TRANSFER),
        ("VENMO CASHOUT", -900, Flow.OTHER_IN),
        ("STUDENT LOANS CO", -900, Flow.BORROWING),
    ],
)
def test_savings_a_wallets_cash_out_and_a_student_loan(text, amount, flow):
    assert set(read(paid(text, MONTHLY[:6], amount)).flow) == {flow}


def test_a_spouses_account_is_known_by_its_number_even_if_it_is_added_later(desk):
    def flows(view):
        rows = ClientView.open(view, key_of(view, "A")).transactions
        return set(
            zip(rows.kind[rows.amount.abs() == 2000], rows.flow[rows.amount.abs() == 2000], strict=True)
        )

    header = "client_id,date,amount,merchant,account"
    desk.add([("A", "Ann Lister", "H1", 50), ("B", "Bo Haddad", "H1", 52)], "client_id,name,household,age")
    sums = [("A", day(each), 2000, "TRANSFER FROM 40099871") for each in range(5, 280, 30)]
    pay = [("A", day(each), 3000, "VELLUM WORKS SALARY") for each in range(1, 280, 30)]
    desk.add([(*row, "40012345") for row in [*weekly_shop("A"), *pay, *sums]], header)
    assert flows(desk.run()) == {(PartyKind.BUSINESS, Flow.INCOME)}

    spouses = desk.add([(*row, "20-11-33 40099871") for row in weekly_shop("B")], header)
    assert flows(desk.run()) == {(PartyKind.HOUSEHOLD, Flow.OTHER_IN)}
    desk.add([("A", day(279), -12, "TESCO STORES", "40012345")], header)
    view = desk.run()
    assert flows(view) == {(PartyKind.HOUSEHOLD, Flow.OTHER_IN)}
    assert replay_decision(desk.store, desk.id, decide(view, "A").id, "tester") == MATCHES

    set_undone(desk.store, desk.id, spouses.id, True, "tester")
    assert flows(desk.run()) == {(PartyKind.BUSINESS, Flow.INCOME)}


# Cards, loans and building societies.


@pytest.mark.parametrize("shop", ["WAITROSE 0412", "SKLEP ZIELONY KOSZYK"])
@pytest.mark.parametrize(
    "credit", ["PAYMENT", "IHRE ZAHLUNG - DANKE", "SPLATA ZADLUZENIA", "KORTIN LYHENNYS"]
)
def test_a_cards_balance_is_no_overdraft_and_its_repayment_no_income_in_any_language(shop, credit):
    card = paid(shop, np.arange(0, 720, 3), 300, "card"), received(credit, MONTHLY, 3000, "card")
    options = {"opening": {"current": 90_000, "card": -6000}}
    assert set(read(card[1], card[0], **options).flow) == {Flow.OWN_TRANSFER}
    assert scored(*EVERYDAY, *card, **options).concerns.empty


def test_a_bank_account_that_is_always_overdrawn_is_no_card():
    pay, bills = received("VELLUM WORKS LTD", MONTHLY, 8000), paid("DD BRITISH GAS", MONTHLY, 3000)
    assert Kind.OVERDRAFT in set(scored(pay, bills, SHOPPING, opening=-20_000).concerns.kind)


@pytest.mark.parametrize("text", ["LSV VISECA CARD SERVICES SA", "LASTSCHRIFT SWISSCARD AECS GMBH"])
def test_repaying_a_swiss_card_is_no_debt_collection(text):
    repaid = paid(text, MONTHLY, 800 + MONTHLY)
    assert set(read(repaid).kind) == {PartyKind.CARD} and scored(*EVERYDAY, repaid, **RICH).concerns.empty


@pytest.mark.parametrize("text", ["CAPITAL ONE AUTO CARPAY", "DD CAPITAL ONE", "DD MBNA"])
def test_a_car_loan_from_a_card_issuer_is_no_card(text):
    assert set(headings_of(read(paid(text, MONTHLY, 612.37)))) == {"Loan repayments"}


def test_a_card_that_is_repaid_by_a_level_round_sum_is_still_one():
    assert set(read(paid("DD CAPITAL ONE", MONTHLY, 250)).kind) == {PartyKind.CARD}


@pytest.mark.parametrize("text", ["DD COVENTRY BUILDING SOCIETY", "FPO HANLEY BUILDING SOC"])
def test_a_building_society_is_no_building_work(text):
    assert scored(*EVERYDAY, paid(text, MONTHLY, 1800), **RICH).events.empty


# Ordinary changes are no concern.

MODEST = [
    received("BGC VELLUM WORKS LTD SALARY", MONTHLY, 2400),
    paid("CARD PAYMENT TO TESCO", np.arange(0, 720, 3), np.linspace(71, 79, 240)),
    paid("DD HALIFAX MORTGAGE", MONTHLY - 2, 1500),
]


@pytest.mark.parametrize(("name", "concerns"), [("ZYX", []), ("NUVO", []), ("TESCO", [Kind.GIFT_CARDS])])
def test_round_sums_are_gift_cards_only_at_a_shop_that_sells_them(name, concerns):
    sums = paid(f"CARD PAYMENT TO {name}", [*DAYS, 2], [200, 500] * 5)
    assert scored(*EVERYDAY, sums, **RICH).concerns.kind.tolist() == concerns


@pytest.mark.parametrize(
    "instead",
    [
        [received(name, MONTHLY[:6], 5000) for name in ("BGC NORTHGATE PLC", "BGC OAKHURST LLP")],
        [received("BGC NORTHGATE PLC", MONTHLY[3:7], 6000), received("BGC OAKHURST LLP", MONTHLY[:7], 5500)],
        [received("BGC NORTHGATE PLC", MONTHLY[3:7], 9000), received("BGC OAKHURST LLP", MONTHLY[:3], 8000)],
    ],
    ids=["side by side", "one of which ends", "one after the other"],
)
def test_a_new_job_with_two_employers_takes_the_place_of_the_old(instead):
    found = scored(SALARY[7:], SHOPPING, MORTGAGE, *instead, **RICH)
    assert found.concerns.empty and EventKind.NEW_EMPLOYER in set(found.events.kind)


def test_two_new_employers_who_have_each_paid_once_count():
    first_pay = received(["BGC NORTHGATE PLC", "BGC OAKHURST LLP"], [9, 6], 5000)
    assert scored(SALARY[2:], SHOPPING, MORTGAGE, first_pay, **RICH).concerns.empty


def test_a_much_smaller_income_is_not_called_nothing():
    found = scored(SALARY[4:], SHOPPING, MORTGAGE, received("BGC NORTHGATE PLC", MONTHLY[:3], 900), **RICH)
    assert sentences(found.concerns)[0].endswith("another payer has paid £2,700 since")


@pytest.mark.parametrize("weeks", [6, 20])
@pytest.mark.parametrize("a_week", [1, 2])
def test_a_hundred_pounds_a_week_more_in_cash_is_no_concern(weeks, a_week):
    def withdrawn(amount):
        more = paid("ATM WITHDRAWAL", np.arange(1, 7 * weeks, 7 / a_week).round(), amount / a_week)
        return scored(*MODEST, paid("ATM WITHDRAWAL", MONTHLY + 1, 20), more, opening=8000).concerns

    assert withdrawn(100).empty and not withdrawn(400).empty


def test_a_large_sum_to_a_new_person_straight_from_savings_is_a_reason_to_get_in_touch():
    found = scored(*EVERYDAY, paid("FPO DARREN COLE", 10, 290_000, "savings"), **RICH)
    assert found.events[["kind", "get_in_touch"]].values.tolist() == [[EventKind.NEW_PERSON, True]]


# What was not understood is said.

DOUBTS = {
    "nameless deposits": (received("COUNTER CREDIT", MONTHLY, 3000), checks.GUESSED_INCOME),
    "a person's uneven sums": (received("FPI DARREN COLE", MONTHLY, 3000 + MONTHLY), checks.GUESSED_INCOME),
    "a card elsewhere": (paid("DD AMERICAN EXPRESS", MONTHLY, 4000 + MONTHLY), checks.UNSEEN_CARD),
    "a firm's stages": (paid("FPO KJH HOLDINGS", [120, 90, 55, 20], 7800), checks.LARGE_SUMS),
    "a large sum from a firm": (received("FPI KJH HOLDINGS", 40, 35_000), checks.LARGE_SUMS),
    "a person paid from the start": (paid("FPO DARREN COLE", MONTHLY, 2700 + MONTHLY), checks.LARGE_SUMS),
}


@pytest.mark.parametrize("name", DOUBTS)
def test_much_money_that_was_not_understood_weakens_checks_and_is_never_clear(name):
    rows, gap = DOUBTS[name]
    found = scored(*EVERYDAY, rows, **RICH)
    assert gap in found.clients.gaps.item() and shortfalls(found.clients).notna().all()
    assert len(checks.describe_checks(gap)) == 2
    assert gaps(rows.assign(amount=rows.amount / 10)) == ""


def test_gambling_is_not_called_checked_while_most_purchases_have_no_category():
    tax = paid("HMRC SELF ASSESSMENT", MONTHLY[10:], 90_000)
    found = scored(SALARY, tax, paid("CARD PAYMENT TO QZX", np.arange(0, 720, 3), 51), **RICH)
    assert "gambling" in checks.describe_checks(found.clients.gaps.item())[1]


def test_a_tenants_rent_and_a_standing_order_to_the_clients_initial_are_no_gap():
    assert gaps(received("SO DARREN COLE", MONTHLY, 3000), paid("SO A LISTER", MONTHLY, 2000)) == ""


def test_a_banks_unknown_code_does_not_pass_one_payees_kind_to_the_rest():
    purposes = ["RENT", "MORTGAGE", "SCHOOL FEES", "ZIELONY KOSZYK"]
    rows = read(paid([f"QQ NL22RABO0329907932 {each}" for each in purposes], [10, 20, 30, 40], 900))
    assert rows.kind.iloc[0] in (PartyKind.BUSINESS, PartyKind.BILL)


def test_cash_withdrawn_by_card_is_no_gift_card():
    assert read(paid("card cash withdrawal", 10, 200)).kind.tolist() == [PartyKind.CASH]
