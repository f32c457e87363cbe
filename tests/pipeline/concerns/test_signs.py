import numpy as np
import pandas as pd
import pytest

from pipeline.concerns.checks import describe_checks
from pipeline.concerns.limits import ConcernLimits
from pipeline.concerns.model import EventKind, Kind
from pipeline.concerns.status import Shortfall, shortfalls
from tests.ledgers import (
    EVERYDAY,
    MONTHLY,
    MORTGAGE,
    SALARY,
    SHOPPING,
    TODAY,
    paid,
    received,
    scored,
    sentences,
)

SAVINGS = [paid("TO CURRENT ACCOUNT", 12, 90_000, "savings"), received("FROM SAVINGS", 12, 90_000)]
HELPER = paid("FPO DARREN COLE", [80, 71, 66, 50, 47, 31, 20, 16, 4], np.linspace(1000, 5000, 9))
NIGHTS = paid("GROSVENOR CASINO", [110, 89, 60, 30], [6000, 9000, 7600, 10_400])
HARMS = {
    Kind.NEW_PAYEE: [HELPER],
    Kind.RISING_PAYEE: [HELPER, paid("FPO DARREN COLE", MONTHLY[4:], 100)],
    Kind.SENT_ON: [
        *SAVINGS,
        paid(["FPO KJH HOLDINGS", "FPO M OKAFOR", "FPO ZENTA TRADE"], [11, 10, 10], 29_000),
    ],
    Kind.REMITTANCES: [paid("WESTERN UNION", [70, 52, 40, 21, 9], [900, 1500, 2000, 2400, 3000])],
    Kind.GIFT_CARDS: [paid("AMAZON GIFT CARD", [30, 27, 20, 12, 9, 3], 500)],
    Kind.CASH_RUN: [paid("ATM WITHDRAWAL", np.arange(5, 25, 2), 500)],
    Kind.PAID_TWICE: [paid("FPO THAMES WATER", [90, 88, 60, 57, 54, 20, 19], 410)],
    Kind.GAMBLING: [NIGHTS],
    Kind.WALLETS: [paid("SKRILL LTD", np.arange(2, 60, 3) + np.arange(20) % 2, np.linspace(300, 1500, 20))],
    Kind.TRADING: [paid("PLUS500UK", [60, 41, 30, 9], [2000, 5000, 9000, 12_000])],
    Kind.RETURNED: [paid("DD BUPA", [71, 41, 11], 410), received("UNPAID DD BUPA", [70, 40, 10], 410)],
    Kind.CREDIT: [received(["LENDING STREAM", "MONEYBOAT", "CASHFLOAT"], [40, 30, 12], 900)],
    Kind.COLLECTORS: [paid("LOWELL PORTFOLIO", [70, 40, 10], 200)],
}
HARMLESS = {
    "nothing": [],
    "a new cleaner": [paid("SO ANA KOWALSKA", np.arange(0, 200, 7), 400)],
    "a builder's stages": [paid("FPO HOLLAND BUILDERS", [120, 90, 55, 20], [20_000, 35_000, 30_000, 12_000])],
    "a gift to family": [paid("FPO EMMA LISTER", [600, 380, 240, 30], [200, 200, 300, 60_000])],
    "a gift beside an allowance": [
        paid("FPO EMMA LISTER", MONTHLY, 400),
        paid("FPO EMMA LISTER", 30, 60_000),
    ],
    "the client's own account elsewhere": [HELPER.assign(text="FPO A LISTER")],
    "a car": [*SAVINGS, paid("FPO GREYFIELD LTD", [11, 4], [10_000, 78_000])],
    "tax": [*SAVINGS, paid("HMRC SELF ASSESSMENT", [11, 10, 9], 29_000)],
    "a lottery ticket": [paid("NATIONAL LOTTERY", np.arange(0, 700, 3), 2.5)],
    "race days": [paid("BET365", [160, 159, 158], [900, 700, 800])],
    "a small monthly purchase": [paid("COINBASE", MONTHLY[:9], 1500)],
    "an allowance sent abroad": [paid("WESTERN UNION", MONTHLY[:6], 900)],
    "one plan whose instalments are rounded": [paid("KLARNA", [40, 26, 12], [2000.01, 2000, 1999.99])],
    "one loan": [received("LENDING STREAM", 60, 500), paid("LENDING STREAM", 30, 620)],
    "two children's fees": [paid("FPO WYCOMBE ABBEY", np.repeat([600, 480, 360, 240, 120, 5], 2), 4000)],
}
RICH = {"opening": {"current": 400_000, "savings": 300_000}, "assets": 2e6}


@pytest.mark.parametrize("kind", HARMS)
def test_each_harm_is_one_concern_of_its_kind(kind):
    assert scored(*EVERYDAY, *HARMS[kind], **RICH).concerns.kind.tolist() == [kind]


@pytest.mark.parametrize("name", HARMLESS)
def test_look_alikes_raise_nothing(name):
    assert scored(*EVERYDAY, *HARMLESS[name], **RICH).concerns.kind.tolist() == []


def test_three_payments_to_a_person_count_only_if_they_grow():
    growing = paid("FPO DARREN COLE", [50, 31, 4], [3000, 5000, 9000])
    assert scored(*EVERYDAY, growing).concerns.kind.tolist() == [Kind.NEW_PAYEE]
    assert scored(*EVERYDAY, growing.assign(amount=[5000.0, 3000, 9000])).concerns.empty


def test_an_account_that_buys_only_lottery_tickets_raises_nothing():
    assert scored(paid("NATIONAL LOTTERY", np.arange(0, 700, 7), 2)).concerns.empty


def test_one_present_is_no_new_child():
    shopping = paid("JOJO MAMAN BEBE", [50, 31, 4], 600)
    assert scored(*EVERYDAY, shopping).events.kind.tolist() == [EventKind.NEW_CHILD]
    assert scored(*EVERYDAY, shopping[:1]).events.empty


def test_a_concern_names_its_party_period_and_transactions():
    found = scored(*EVERYDAY, HELPER).concerns
    assert sentences(found) == [
        "£27,000 to Darren Cole in 9 payments from September to November; none in the 21 months before"
    ]
    assert len(found.rows.item()) == 9
    rising = scored(*EVERYDAY, *HARMS[Kind.RISING_PAYEE]).concerns
    assert sentences(rising)[0].endswith("£1,800 in the 18 months before")


def test_age_and_further_signs_raise_the_priority_and_make_no_concern():
    alone, old, both = (
        scored(*EVERYDAY, HELPER, *more, **profile).concerns.query("party == 'Darren Cole'").iloc[0]
        for more, profile in (([], {}), ([], {"age": 82}), (HARMS[Kind.CASH_RUN], {}))
    )
    assert alone.severity == old.severity and alone.priority < min(old.priority, both.priority)
    assert scored(*EVERYDAY, age=95).concerns.empty


def test_the_policy_sets_the_limits():
    assert scored(*EVERYDAY, HELPER, limits=ConcernLimits(payee_months=3)).concerns.empty


def test_gambling_says_what_came_back_and_needs_no_past():
    found = scored(NIGHTS[-2:], received("GROSVENOR CASINO", 29, 5000)).concerns
    assert "£5,000 came back; the statements show too little before" in sentences(found)[0]


def test_an_overdraft_lasts_or_has_savings_behind_it():
    drain = paid("HMRC", 100, 120_000)
    found = scored(*EVERYDAY, drain, opening=20_000, assets=2e6).concerns
    assert found[["kind", "account"]].values.tolist() == [[Kind.OVERDRAFT, "current"]]
    dips = paid("HMRC", MONTHLY + 2, 2000), received("GROSS INTEREST", 5, 10, "savings")
    assert scored(*EVERYDAY, *dips, opening={"current": 6200, "savings": 90_000}).concerns.empty


def test_low_cash_counts_only_with_nothing_to_draw_on():
    level = [*EVERYDAY, paid("HMRC", MONTHLY + 2, 2000)]
    assert scored(*level, opening=20_000).concerns.empty
    assert scored(*level, opening=5500).concerns.kind.tolist() == [Kind.CASH_GONE]
    assert scored(*level, opening=5500, assets=900_000).concerns.empty


def test_two_returned_payments_are_slips_only_with_savings_behind_them():
    twice = [*EVERYDAY, paid("DD BUPA", [41, 11], 410), received("UNPAID DD BUPA", [40, 10], 410)]
    assert scored(*twice, **RICH).concerns.empty
    assert Kind.RETURNED in set(scored(*twice).concerns.kind)
    assert Kind.RETURNED in set(scored(*twice, opening=-45_000).concerns.kind)


def test_savings_sent_to_a_new_person_in_one_payment():
    sent = [*EVERYDAY, *SAVINGS, paid("FPO DARREN COLE", 10, 88_000)]
    assert scored(*sent, **RICH).concerns.kind.tolist() == [Kind.SENT_ON]
    assert scored(*sent, paid("FPO DARREN COLE", [600, 240], 200), **RICH).concerns.empty


@pytest.mark.parametrize(
    ("cash", "since", "named"),
    [
        (2000, [], None),
        (-2000, [], "Halifax"),
        (2000, [MORTGAGE[:1]], "Halifax"),
        (2000, [paid("DD NATIONWIDE MORTGAGE", MONTHLY[:2], 2800)], None),
        (-2000, [paid("DD NATIONWIDE MORTGAGE", MONTHLY[:2], 2800)], None),
    ],
)
def test_a_mortgage_that_ends_or_moves_is_not_missed_for_low_cash_alone(cash, since, named):
    rows = pd.concat([SHOPPING, MORTGAGE[6:], *since])
    topped_up = rows.assign(text="BGC VELLUM WORKS LTD SALARY", amount=-rows.amount)
    missed = scored(rows, topped_up, opening=cash).concerns.query("kind == @Kind.MORTGAGE.value")
    assert [party.split()[0] for party in missed.party] == ([named] if named else [])


def test_a_mortgage_is_missed_or_paid_off():
    stopped = [SALARY, SHOPPING, MORTGAGE[3:]]
    assert scored(*stopped, **RICH).concerns.empty
    bounced = MORTGAGE[:3], received("UNPAID DD HALIFAX MORTGAGE", MONTHLY[:3] - 3, 3000)
    assert set(scored(*stopped, *bounced, **RICH).concerns.kind) == {Kind.MORTGAGE, Kind.RETURNED}


@pytest.mark.parametrize(
    ("instead", "concerns", "events"),
    [
        ([], [Kind.INCOME_STOPPED], []),
        ([received("BGC NORTHGATE PLC", MONTHLY[:3], 11_000)], [], [EventKind.NEW_EMPLOYER]),
        ([received("AVIVA PENSION", MONTHLY[:3], 4000)], [], [EventKind.RETIREMENT]),
    ],
)
def test_pay_that_stops(instead, concerns, events):
    found = scored(SALARY[4:], SHOPPING, MORTGAGE, *instead, **RICH)
    assert (found.concerns.kind.tolist(), found.events.kind.tolist()) == (concerns, events)


def test_drawdown_is_beyond_means_only_if_the_portfolio_will_not_last():
    parts = [
        *EVERYDAY,
        paid("DD NETJETS", MONTHLY, 20_000),
        received("PORTFOLIO WITHDRAWAL", MONTHLY, 18_000),
    ]
    assert sentences(scored(*parts, opening=30_000, assets=400_000).concerns)[0].endswith(
        "last about two years"
    )
    assert scored(*parts, opening=30_000, assets=6e6).concerns.empty


@pytest.mark.parametrize(
    ("kind", "rows"),
    [
        (EventKind.FUNERAL, paid("FPO J KENYON FUNERA", 40, 7000)),
        (EventKind.CARE, paid("DD OAKVIEW CARE HOME", MONTHLY[:3], 9000)),
        (EventKind.WINDFALL, received("CHAPS ESTATE OF E GREY", 20, 400_000)),
        (EventKind.OTHER_MANAGER, paid("CHAPS RATHBONES", 20, 300_000)),
        (EventKind.UNKNOWN_FIRM, paid("CHAPS KJH HOLDINGS", 20, 60_000)),
        (EventKind.FAMILY_LAW, paid("ORME FAMILY LAW", [50, 20], 4000)),
    ],
)
def test_events_are_a_reason_to_get_in_touch_and_no_concern(kind, rows):
    found = scored(*EVERYDAY, rows, **RICH)
    assert found.concerns.empty and found.events[["kind", "get_in_touch"]].values.tolist() == [[kind, True]]


BINGE = paid("CARD PAYMENT TO DELIVEROO", np.arange(40, 53), np.linspace(400, 650, 13))


def test_a_spree_is_a_concern_unless_it_is_affordable_or_came_last_year_too():
    assert scored(*EVERYDAY, BINGE).concerns.kind.tolist() == [Kind.BINGE]
    assert scored(*EVERYDAY, BINGE, **RICH).events.kind.tolist() == [EventKind.AFFORDABLE_RISE]
    assert scored(*EVERYDAY, BINGE, BINGE.assign(ago=BINGE.ago + 370)).concerns.empty
    assert scored(*EVERYDAY, BINGE, BINGE.assign(ago=BINGE.ago - 20, amount=-BINGE.amount)).concerns.empty


def test_silence_never_lapses_a_concern():
    now, later = (
        scored(*EVERYDAY, HELPER, NIGHTS, as_of=TODAY + pd.Timedelta(weeks=weeks)).concerns
        for weeks in (0, 30)
    )
    pd.testing.assert_frame_equal(now, later)
    assert scored(*EVERYDAY, NIGHTS.assign(ago=NIGHTS.ago + 160)).concerns.lapsed.tolist() == [True]


def test_a_client_alone_gets_the_same_rows():
    book = [pd.concat([*EVERYDAY, *parts]) for parts in HARMS.values()]
    together = scored(*(rows.assign(client=number) for number, rows in enumerate(book, 2))).concerns
    for number in (2, 5, 9):
        alone = scored(book[number - 2].assign(client=number)).concerns.drop(columns="rows")
        own = together[together.client == number].drop(columns="rows").reset_index(drop=True)
        pd.testing.assert_frame_equal(own, alone, check_exact=True, check_dtype=False)


def test_what_could_not_be_checked_is_said():
    checked, missed = describe_checks(scored(SHOPPING).clients.gaps.item())
    assert "gambling" in checked and "no balances, no income shown" in missed and "overdrafts" in missed
    assert len(describe_checks(scored(*EVERYDAY, **RICH).clients.gaps.item())) == 1


@pytest.mark.parametrize("text", ["FPO KJH HOLDINGS", "DD QZX", "40371902"])
def test_much_money_to_a_payee_that_is_not_understood_is_a_gap_and_never_clear(text):
    little, much = (scored(*EVERYDAY, paid(text, MONTHLY, each), **RICH).clients for each in (500, 4000))
    assert little.gaps.item() == "" and shortfalls(little).isna().all()
    checked, missed = describe_checks(much.gaps.item())
    assert "gambling" in missed and "how long the money lasts" in missed and "overdrafts" in checked
    assert shortfalls(much).item() == Shortfall.UNIDENTIFIED


def test_a_traders_sums_that_keep_growing_are_no_stages():
    sums = paid("FPO HOLLAND BUILDERS", [120, 95, 70, 45, 20], [2000, 3000, 5000, 8000, 12_000])
    assert scored(*EVERYDAY, sums).concerns.kind.tolist() == [Kind.NEW_PAYEE]
