"""Money going to someone."""

from pipeline.simulation.private_bank import entries as e
from pipeline.simulation.private_bank.life import PLANNED, Life
from pipeline.simulation.private_bank.parties import CASH, brands, firm, person
from pipeline.simulation.private_bank.second_stories.moves import (
    every,
    rounded,
)
from pipeline.simulation.private_bank.story import (
    PROTECT,
    SOMEONE,
    Span,
    Story,
)
from pipeline.simulation.sampling import tidy

REMITTERS = (
    "Western Union=WU.COM 0808|WESTERN UNION INTL; MoneyGram=MONEYGRAM INTL; Remitly=REMITLY UK;"
    "Ria=RIA FINANCIAL SVCS; Sendwave; Taptap Send"
)
VOUCHERS = (
    "Razer Gold; Steam=STEAMGAMES.COM; Dundle=DUNDLE.COM;"
    "Recharge=RECHARGE.COM; One4all=ONE4ALL GIFT CARD; Giftcards Online=EGIFT VOUCHERS"
)
OLDER = ("retiree",)


def a_friend_met_online(life: Life) -> Span:
    rng, (start, end) = life.rng, life.span(60, 210, ago=18)
    friend, days = person(rng), rng.scatter(start, end, rng.randint(7, 20))
    by = rng.choice((e.TRANSFER, e.TRANSFER, e.ABROAD))
    sums = rounded(life, life.year * rng.size(0.25, 1.3), len(days), rng.uniform(3, 10))
    for day, pounds in zip(days, sums, strict=True):
        life.pay(
            friend,
            day,
            pounds,
            by,
            rng.choice(("", "", "XX", "TICKET", "CLINIC", "RELEASE FEE", "AS PROMISED")),
        )
    return start, end


def a_helper_who_helps_themselves(life: Life) -> Span:
    rng, (start, end) = life.rng, life.span(100, 240, ago=8)
    helper, days = person(rng), every(life, start, end, 3, 11)
    sums = rounded(life, life.year * rng.size(0.22, 0.6), len(days), rng.uniform(5, 14))
    for day, pounds in zip(days, sums, strict=True):
        life.pay(helper, day, pounds, note=rng.choice(("", "SHOPPING", "BITS", "PETROL", "LEND")))
    return start, days[-1]


def a_trader_who_keeps_coming_back(life: Life) -> Span:
    rng, (start, end) = life.rng, life.span(25, 100, ago=25)
    trader = firm(rng, "GUTTERING|DRIVEWAYS|LOFT FOAM|TREE CARE|DAMP SOLUTIONS", nameless=0.3)
    days = rng.scatter(start, end, rng.randint(6, 12))
    life.pay(trader, days, rounded(life, life.year * rng.size(0.3, 0.9), len(days), rng.uniform(5, 15)))
    return start, end


def an_unregulated_bond(life: Life) -> Span:
    rng, (start, end) = life.rng, life.span(45, 150, ago=25)
    seller = firm(rng, "CASK TRADING|ESCROW|CARBON UNITS|RECOVERY AGENTS", nameless=0.4)
    days = rng.scatter(start, end, rng.randint(5, 9))
    sums = rounded(life, life.year * rng.size(0.6, 2), len(days), rng.uniform(4, 10))
    life.pay(seller, days, sums, note=f"ALLOC {rng.randint(1000, 9999)}")
    life.receive(seller, days[1] + 3, sums[0] * 0.04, e.OTHER_IN)
    return start, end


def a_safe_account(life: Life) -> Span:
    rng, (start, end) = life.rng, life.span(1, 5, ago=30)
    life.reserve = life.year * rng.uniform(1, 1.8)
    payees = [person(rng) for _ in range(rng.randint(2, 4))]
    days = rng.scatter(start, end, rng.randint(4, 8))
    limit = tidy(life.reserve * rng.uniform(0.6, 1) / len(days))
    for turn, day in enumerate(days):
        life.pay(payees[turn % len(payees)], day, limit * rng.choice((1, 1, 0.99, 0.95, 0.8)))
    return start, end


def a_portfolio_cashed_and_passed_on(life: Life) -> Span:
    rng, (start, end) = life.rng, life.span(3, 8, ago=35)
    total = tidy(min(life.client.assets * 0.4, life.year * rng.size(0.8, 3)))
    life.draw(start, total, note="SALE PROCEEDS")
    days = rng.scatter(start + 1, end, rng.randint(2, 4))
    for day, pounds in zip(days, rounded(life, total * 0.97, len(days)), strict=True):
        payee = rng.choice((person(rng), firm(rng, "TRADING|LOGISTICS|CONSULTING")))
        life.pay(payee, day, pounds, rng.choice((e.CHAPS, e.TRANSFER, e.ABROAD)), tag=PLANNED)
    return start, end


def fees_wired_for_a_prize(life: Life) -> Span:
    rng, (start, end) = life.rng, life.span(35, 140, ago=15)
    agents = rng.sample(brands(REMITTERS, 4829), rng.randint(1, 3))
    days = rng.scatter(start, end, rng.randint(10, 26))
    for day, pounds in zip(days, rounded(life, life.year * rng.size(0.1, 0.4), len(days), 2), strict=True):
        life.pay(rng.choice(agents), day, pounds + rng.choice((1.99, 2.9, 4.9)), e.CARD)
    return start, end


def vouchers_read_over_the_phone(life: Life) -> Span:
    rng, (start, end) = life.rng, life.span(12, 70, ago=20)
    sellers = rng.sample(brands(VOUCHERS, rng.choice((5816, 5947, 6540))), rng.randint(2, 3))
    face = max(100, 50 * round(life.month / 1200))
    for day in rng.scatter(start, end, rng.randint(7, 14)):
        life.buy(rng.choice(sellers), [day] * rng.randint(1, 4), face * rng.choice((1, 1, 2)))
    return start, end


def the_daily_limit(life: Life) -> Span:
    start, end = life.span(14, 40, ago=20)
    days = every(life, start, end, 1, 2)
    life.pay(CASH, days, life.rng.choice((500, 600, 750, 1000)), e.ATM)
    return start, days[-1]


def a_card_in_other_hands(life: Life) -> Span:
    start, end = life.span(60, 130, ago=10)
    limit = life.rng.choice((400, 500, 800))
    days = [
        first + more for first in every(life, start, end - 3, 6, 11) for more in range(life.rng.randint(2, 4))
    ]
    life.pay(CASH, days, limit, e.ATM)
    return start, days[-1]


def one_invoice_paid_again_and_again(life: Life) -> Span:
    rng, (start, end) = life.rng, life.span(8, 40, ago=25)
    supplier = firm(rng, "FUEL OILS|BOILER SERVICES|INSURANCE BROKERS|ALARMS")
    pounds, note = life.month * rng.size(0.15, 0.6), f"INV {rng.randint(10000, 99999)}"
    life.pay(supplier, rng.scatter(start, end, rng.randint(3, 6)), pounds, note=note)
    return start, end


def yearly_bills_paid_over(life: Life) -> Span:
    rng, (start, end) = life.rng, life.span(15, 55, ago=20)
    for insurer in rng.sample(
        brands("NFU Mutual; Saga=SAGA SERVICES LTD; Ecclesiastical; Ageas=AGEAS INS", 6300), 2
    ):
        premium, by = life.month * rng.size(0.12, 0.4), rng.choice((e.CARD, e.TRANSFER))
        life.pay(insurer, start - 365, premium * 0.93, by)
        life.pay(insurer, rng.scatter(start, end, rng.randint(3, 4)), premium, by)
    return start, end


STORIES = (
    Story(a_friend_met_online, PROTECT, SOMEONE, single=True),
    Story(a_helper_who_helps_themselves, PROTECT, SOMEONE, OLDER, single=True),
    Story(a_trader_who_keeps_coming_back, PROTECT, SOMEONE, OLDER),
    Story(an_unregulated_bond, PROTECT, SOMEONE),
    Story(a_safe_account, PROTECT, SOMEONE),
    Story(a_portfolio_cashed_and_passed_on, PROTECT, SOMEONE),
    Story(fees_wired_for_a_prize, PROTECT, SOMEONE, ("retiree", "landlord")),
    Story(vouchers_read_over_the_phone, PROTECT, SOMEONE, ("retiree", "heir")),
    Story(the_daily_limit, PROTECT, SOMEONE, ("retiree", "landlord")),
    Story(a_card_in_other_hands, PROTECT, SOMEONE, OLDER),
    Story(one_invoice_paid_again_and_again, PROTECT, SOMEONE, OLDER),
    Story(yearly_bills_paid_over, PROTECT, SOMEONE, OLDER),
)
