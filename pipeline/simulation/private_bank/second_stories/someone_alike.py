"""What looks like money going to someone, and is not."""

from pipeline.simulation.private_bank import entries as e
from pipeline.simulation.private_bank.life import PLANNED, Life
from pipeline.simulation.private_bank.parties import HMRC, brands, firm, person
from pipeline.simulation.private_bank.second_stories.moves import (
    WORKING,
    every,
    one_of,
    rounded,
    shop,
)
from pipeline.simulation.private_bank.story import (
    HARMLESS,
    SOMEONE,
    Span,
    Story,
)
from pipeline.simulation.sampling import tidy


def new_help_in_the_house(life: Life) -> Span:
    rng, (start, _) = life.rng, life.span(50, 200, ago=0)
    gap = rng.choice((7, 7, 14))
    days, wage = every(life, start, life.today, gap, gap), tidy(life.month * rng.size(0.01, 0.03) * gap / 7)
    wages = [wage * rng.choice((1, 1, 1, 1, 1, 1.25)) for _ in days]
    life.pay(person(rng), days, wages, note=rng.choice(("", "HOUSE", "HOURS", "CLEANING", "IRONING")))
    return start, days[-1]


def an_extension_in_stages(life: Life) -> Span:
    rng, (start, end) = life.rng, life.span(100, 220)
    cost, count = life.year * rng.size(0.25, 0.8), rng.randint(4, 6)
    builder = firm(rng, "CONSTRUCTION|BUILDING CONTRACTORS|RESTORATION|DESIGN & BUILD")
    life.pay(firm(rng, "ARCHITECTS|SURVEYORS"), start - rng.randint(30, 80), cost * 0.06)
    for stage, pounds in enumerate(rng.split(cost, count, 0.7)):
        day = start + (end - start) * stage // (count - 1)
        life.pay(builder, day, pounds, note=f"VALUATION {stage + 1}", tag=PLANNED)
    shop(life, brands("Fired Earth; Jewson; CP Hart", 5211), rng.scatter(start + 30, end, 5), cost * 0.07)
    return start, end


def a_deposit_for_a_daughter(life: Life) -> Span:
    rng, day = life.rng, life.today - life.rng.randint(3, 70)
    child = person(rng, rng.choice((life.client.surname, life.client.surname, "")))
    small = every(life, rng.randint(0, 40), life.today, 30, 90)
    life.pay(child, small, rounded(life, life.month * 0.05 * len(small), len(small)), note="LOVE FROM HOME")
    gift = tidy(life.client.assets * rng.uniform(0.02, 0.07))
    life.draw(day - rng.randint(2, 9), gift)
    life.pay(child, day, gift, note=rng.choice(("FLAT", "GIFT", "")), tag=PLANNED)
    return day, day


def a_better_rate_elsewhere(life: Life) -> Span:
    rng, (start, end) = life.rng, life.span(2, 30)
    days = rng.scatter(start, end, rng.randint(2, 5))
    sums = rounded(life, life.reserve * rng.uniform(0.3, 0.6), len(days))
    life.pay(life.me, days, sums, note=rng.choice(("", "MARCUS", "1YR FIX", "ATOM SAVER")), flow=e.OWN)
    return start, end


def a_change_of_car(life: Life) -> Span:
    rng, (start, end) = life.rng, life.span(5, 45)
    dealer = rng.choice(
        (firm(rng, "MOTOR CO|PRESTIGE CARS", 5511), one_of(life, "Sytner; Stratstone; HR Owen", 5511))
    )
    price = life.year * rng.size(0.2, 0.6)
    life.pay(dealer, start, tidy(price * 0.05), e.CARD)
    life.pay(dealer, end, price * 0.95, rng.choice((e.TRANSFER, e.CHAPS)), tag=PLANNED)
    return start, end


def a_lot_at_auction(life: Life) -> Span:
    rng, day = life.rng, life.today - life.rng.randint(10, 70)
    house = rng.choice(
        (firm(rng, "FINE ART|AUCTIONEERS"), one_of(life, "Dreweatts; Bonhams=BONHAMS 1793; Lyon & Turnbull"))
    )
    price = life.year * rng.size(0.15, 0.7)
    life.draw(day - rng.randint(1, 5), tidy(price))
    life.pay(house, day, price, note=f"LOT {rng.randint(5, 400)}", tag=PLANNED)
    life.pay(firm(rng, "ART HANDLING|FRAMERS"), day + 8, price * 0.012)
    return day, day + 8


def a_family_wedding(life: Life) -> Span:
    rng, (start, end) = life.rng, life.span(120, 240)
    cost = life.year * rng.size(0.18, 0.45)
    for trade, share in (
        ("MANOR|BARN EVENTS", 0.4),
        ("CATERING", 0.3),
        ("MARQUEES", 0.15),
        ("FLOWERS", 0.08),
        ("PHOTOGRAPHY", 0.07),
    ):
        days = [start + rng.randint(0, 45), end - rng.randint(0, 20)]
        sums = [tidy(cost * share * 0.25), cost * share * 0.75]
        life.pay(
            firm(rng, trade),
            days,
            sums,
            note=rng.choice(("", "WEDDING", life.client.surname.upper())),
            tag=PLANNED,
        )
    return start, end


def tax_on_a_gain(life: Life) -> Span:
    rng, (start, end) = life.rng, life.span(1, 3, ago=60)
    bill = min(life.year * rng.size(0.3, 1.1), life.client.assets * 0.12)
    life.draw(start - rng.randint(1, 6), tidy(bill))
    days = rng.scatter(start, end, rng.randint(1, 3))
    life.pay(HMRC, days, bill / len(days), tag=PLANNED)
    return start, end


STORIES = (
    Story(new_help_in_the_house, HARMLESS, SOMEONE),
    Story(an_extension_in_stages, HARMLESS, "Building work", wealth=(8, 25)),
    Story(a_deposit_for_a_daughter, HARMLESS, SOMEONE, ("retiree", "owner"), ages=(62, 80)),
    Story(a_better_rate_elsewhere, HARMLESS, SOMEONE),
    Story(a_change_of_car, HARMLESS, "A large purchase"),
    Story(a_lot_at_auction, HARMLESS, "A large purchase", ("owner", "heir", "retiree")),
    Story(a_family_wedding, HARMLESS, SOMEONE, WORKING, ages=(52, 63)),
    Story(tax_on_a_gain, HARMLESS, SOMEONE),
)
