"""Living beyond their means, sprees, and what looks like them."""

from pipeline.simulation.private_bank import entries as e
from pipeline.simulation.private_bank.life import PLANNED, Life
from pipeline.simulation.private_bank.parties import LUXURY_SHOPS, brand, brands, firm
from pipeline.simulation.private_bank.second_stories.moves import (
    WORKING,
    every,
    last_year,
    one_of,
    shop,
)
from pipeline.simulation.private_bank.story import (
    BEYOND_MEANS,
    HARMLESS,
    PROTECT,
    SPREES,
    Span,
    Story,
)
from pipeline.simulation.sampling import tidy

BOUTIQUES = brands(
    "Chanel=CHANEL LTD; Loro Piana; Fenwick; Mr Porter; Dior=CHRISTIAN DIOR UK; Browns=BROWNS FASHION", 5651
)
TRINKETS = brands("Boodles; Watches of Switzerland=WATCHES OF SWITZ; Asprey", 5944)
HOME_SHOPPING = brands("QVC=QVC UK; Gemporia; Etsy=ETSY.COM; eBay=EBAY O*; Vinterior", 5969)
GOOD_LIVING = (
    *brands("Scott's=SCOTTS MAYFAIR; Annabel's=ANNABELS; Zuma; The River Cafe", 5812),
    *brands("Claridge's=CLARIDGES; Chewton Glen; Gleneagles", 7011),
    *BOUTIQUES,
)
FEW_YEARS, MONTHS = (1.5, 3.5), (0.15, 0.7)


def _excess(life: Life) -> float:
    """The extra spending in a year that would use up all they have in two to four years."""
    life.stop("saving")
    life.reserve = life.month * 2
    surplus = last_year(life, e.INCOME) + last_year(life, e.SPENDING)
    return max(surplus + (life.client.assets + life.reserve) / life.rng.uniform(2, 4), life.month)


def keeping_up_appearances(life: Life) -> Span:
    (start, end), yearly = life.span(330, 640, ago=0), _excess(life)
    shop(life, GOOD_LIVING, every(life, start, end, 1, 4), 0.7 * yearly * (end - start) / 365)
    life.pay(
        firm(life.rng, "CONCIERGE|CAR LEASING"), life.dates.monthly(3, start), yearly * 0.3 / 12, e.DEBIT
    )
    return start, end


def a_house_and_horses_too_dear(life: Life) -> Span:
    rng, yearly = life.rng, _excess(life)
    for trade, share in (
        ("LIVERY|STUD", 0.3),
        ("ESTATE MANAGEMENT", 0.3),
        ("EQUINE VETS", 0.15),
        ("GROUNDS", 0.25),
    ):
        days = life.dates.monthly(rng.randint(1, 28))
        life.pay(firm(rng, trade), days, rng.around(yearly * share / 12, len(days), 0.15))
    life.draw(life.dates.monthly(rng.randint(1, 28)), tidy(yearly / 15))
    return 0, life.today


def a_fortnight_without_brakes(life: Life) -> Span:
    rng, (start, end) = life.rng, life.span(6, 20, ago=35)
    life.reserve = life.month * rng.uniform(1, 2.5)
    days = rng.scatter(start, end, rng.randint(18, 45))
    shop(life, rng.sample((*BOUTIQUES, *TRINKETS, *LUXURY_SHOPS), 7), days, life.month * rng.uniform(3, 6))
    return start, end


def parcels_every_day(life: Life) -> Span:
    rng, (start, end) = life.rng, life.span(70, 150, ago=3)
    life.reserve = life.month * rng.uniform(1, 2.5)
    days = rng.scatter(start, end, end - start)
    total = life.month * (end - start) / 30 * rng.uniform(0.8, 1.4)
    shop(life, rng.sample((*HOME_SHOPPING, *BOUTIQUES), 5), days, total, growth=4)
    return start, end


def gone_by_the_weekend(life: Life) -> Span:
    rng, (start, _) = life.rng, life.span(120, 220, ago=0)
    life.reserve = life.month * rng.uniform(0.5, 1.5)
    pay = life.tagged("pay", start)
    for each in pay:
        days = rng.scatter(each.day, each.day + 3, rng.randint(7, 14))
        shop(life, GOOD_LIVING, days, each.pence / 100 * rng.uniform(0.65, 1))
    return pay[0].day, pay[-1].day + 3


def living_on_the_portfolio(life: Life) -> Span:
    start, end = life.span(200, 500, ago=0)
    yearly = life.client.assets * life.rng.uniform(0.008, 0.015)
    life.draw(life.dates.monthly(life.rng.randint(1, 28), start), tidy(yearly / 12), note="REGULAR PAYMENT")
    shop(life, GOOD_LIVING, every(life, start, end, 3, 9), yearly * (end - start) / 365)
    return start, end


def a_cottage_by_the_sea(life: Life) -> Span:
    rng, (start, end) = life.rng, life.span(20, 50)
    price = tidy(life.client.assets * rng.uniform(0.12, 0.25))
    solicitor = firm(rng, "CONVEYANCING|SOLICITORS", nameless=0)
    life.pay(firm(rng, "SURVEYORS"), start - 30, price * 0.002)
    life.draw([start - 6, end - 8], [price * 0.1, price * 0.95])
    for day, share, note in ((start, 0.1, "EXCHANGE"), (end, 0.95, "COMPLETION")):
        life.pay(solicitor, day, price * share, e.CHAPS, note, PLANNED)
    return start, end


def the_trip_of_a_lifetime(life: Life) -> Span:
    rng, (start, end) = life.rng, life.span(12, 24)
    cost = life.month * rng.size(1, 3)
    agent = one_of(life, "Black Tomato; Silversea=SILVERSEA CRUISES; Steppes Travel", 4722)
    life.buy(agent, [start - rng.randint(120, 200), start - rng.randint(20, 60)], [cost * 0.2, cost * 0.8])
    if rng.chance(0.6):
        away = (
            *brands("Ellerman House=ELLERMAN HOUSE CAPE TOWN; Singita=SINGITA LODGE ZA", 7011),
            brand("La Colombe=LA COLOMBE ZAF", 5812),
        )
        shop(life, away, rng.scatter(start, end, rng.randint(12, 24)), cost * 0.35)
    return start, end


def a_generous_christmas(life: Life) -> Span:
    rng, total = life.rng, life.month * life.rng.size(0.6, 1.4)
    shops = (*BOUTIQUES, *brands("Fortnum & Mason; Hamleys", 5311))
    eves = life.dates.monthly(23, months=(12,))
    for eve in eves:
        shop(life, shops, rng.scatter(eve - 22, eve, rng.randint(14, 28)), total * rng.uniform(0.85, 1.15))
    return eves[-1] - 22, eves[-1]


def the_same_season_as_last_year(life: Life) -> Span:
    rng, (start, end) = life.rng, life.span(25, 45, ago=85)
    places = (
        firm(rng, "SAILING CLUB", 7997),
        firm(rng, "SEAFOOD BAR", 5812),
        firm(rng, "CHANDLERY", 5551),
        BOUTIQUES[2],
    )
    total = life.month * rng.size(0.8, 1.8)
    for back in (0, 364, 728):
        days = rng.scatter(start - back, end - back, rng.randint(20, 30))
        shop(life, places, days, total * rng.uniform(0.88, 1.12))
    return start, end


def enjoying_a_promotion(life: Life) -> Span:
    rng, (start, end) = life.rng, life.span(90, 200, ago=0)
    life.scale("pay", rng.uniform(1.3, 1.6), start)
    shop(
        life,
        GOOD_LIVING,
        every(life, start + 15, end, 2, 6),
        life.month * (end - start) / 30 * rng.uniform(0.1, 0.2),
    )
    return start, end


def a_first_term_at_school(life: Life) -> Span:
    rng, (start, end) = life.rng, life.span(45, 85, ago=5)
    life.stop("school")
    school = firm(rng, "PREP SCHOOL|COLLEGE FEES|SCHOOL TRUST", nameless=0)
    fee = life.month * rng.uniform(0.3, 0.7)
    life.pay(school, start - rng.randint(60, 120), tidy(fee * 0.2), note="ACCEPTANCE")
    life.pay(school, life.dates.monthly_from(start), fee / 3, e.DEBIT)
    life.buy(brand("Schoolblazer", 5641), start - 10, fee * 0.07)
    return start, end


STORIES = (
    Story(
        keeping_up_appearances,
        PROTECT,
        BEYOND_MEANS,
        ("executive", "heir", "partner"),
        FEW_YEARS,
        single=True,
    ),
    Story(
        a_house_and_horses_too_dear,
        PROTECT,
        BEYOND_MEANS,
        ("retiree", "landlord", "owner"),
        FEW_YEARS,
        single=True,
    ),
    Story(a_fortnight_without_brakes, PROTECT, SPREES, ("executive", "landlord"), MONTHS, single=True),
    Story(parcels_every_day, PROTECT, SPREES, ("retiree", "executive"), MONTHS, single=True),
    Story(gone_by_the_weekend, PROTECT, SPREES, ("executive",), MONTHS, single=True),
    Story(living_on_the_portfolio, HARMLESS, BEYOND_MEANS, ("retiree", "heir")),
    Story(a_cottage_by_the_sea, HARMLESS, BEYOND_MEANS, ("owner", "heir", "retiree")),
    Story(the_trip_of_a_lifetime, HARMLESS, "A holiday"),
    Story(a_generous_christmas, HARMLESS, SPREES),
    Story(the_same_season_as_last_year, HARMLESS, SPREES),
    Story(enjoying_a_promotion, HARMLESS, "An affordable rise", ("executive",)),
    Story(a_first_term_at_school, HARMLESS, "School fees starting", WORKING, ages=(38, 50)),
)
