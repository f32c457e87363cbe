"""Events that are just noted. Most also look like a concern."""

from pipeline.simulation.private_bank.life import Life
from pipeline.simulation.private_bank.ordinary.bills import school_fees
from pipeline.simulation.private_bank.ordinary.income import employer, paid_monthly
from pipeline.simulation.private_bank.ordinary.occasions import holiday
from pipeline.simulation.private_bank.parties import brands, firm
from pipeline.simulation.private_bank.stories.spending import HIGH_LIFE, spend_at
from pipeline.simulation.private_bank.story import HARMLESS, Span, Story
from pipeline.simulation.sampling import tidy

MERCHANTS = brands("Travis Perkins; Farrow & Ball; Fired Earth; Howdens=HOWDENS JOINERY", 5211)
DEALERS = brands(
    "Porsche Centre=PORSCHE CENTRE READING; Sytner=SYTNER GROUP; H.R. Owen=HR OWEN PLC; Tesla=TESLA MOTORS"
)
AUCTIONEERS = brands("Christie's=CHRISTIE MANSON WOODS; Sotheby's=SOTHEBYS LONDON; Bonhams=BONHAMS 1793 LTD")


def building_work(life: Life) -> Span:
    rng, (start, end) = life.rng, life.span(70, 200)
    cost, stages = life.year * rng.size(0.2, 0.6), rng.randint(3, 6)
    builder = firm(rng, "BUILDERS|CONSTRUCTION|BUILDING SERV|LOFTS")
    label = rng.choice(("STAGE", "VALUATION", "INV"))
    life.pay(firm(rng, "ARCHITECTS|DESIGN"), start, cost * 0.06)
    for stage, pounds in enumerate(rng.split(cost, stages), 1):
        life.pay(builder, start + (end - start) * stage // stages, tidy(pounds), note=f"{label} {stage}")
    return spend_at(life, (start, end), cost * 0.08, rng.randint(3, 9), MERCHANTS)


def a_car(life: Life) -> Span:
    rng, span = life.rng, life.span(5, 40)
    dealer = rng.choice((*DEALERS, firm(rng, "MOTORS|CLASSIC CARS")))
    price = life.year * rng.size(0.2, 0.5)
    life.pay(dealer, list(span), [tidy(price * 0.08), price * 0.92])
    return span


def a_work_of_art(life: Life) -> Span:
    rng, span = life.rng, life.span(3, 14)
    seller = rng.choice((*AUCTIONEERS, firm(rng, "FINE ART|GALLERY")))
    price = life.year * rng.size(0.12, 0.5)
    life.pay(seller, span[0], price, note=f"LOT {rng.randint(1, 300)}")
    life.pay(firm(rng, "FRAMERS|ART LOGISTICS"), span[1], price * 0.02)
    return span


def a_big_holiday(life: Life) -> Span:
    leave = life.today - life.rng.randint(15, 70)
    booked = leave - life.rng.randint(10, 60)
    holiday(life, leave, life.year * life.rng.size(0.1, 0.22), booked)
    return booked, leave + 14


def a_new_employer(life: Life) -> Span:
    rng, last = life.rng, life.tagged("pay")[-life.rng.randint(4, 7)]
    life.stop("pay", "bonus", start=last.day + 1)
    new = last.party
    while new == last.party:
        new = employer(life)
    pounds = last.pence / 100 * rng.uniform(1.05, 1.4)
    paid_monthly(life, new, pounds, rng.choice(("SALARY", "")), "pay", last.day + rng.choice((10, 10, 40)))
    return last.day, life.today


def school_fees_starting(life: Life) -> Span:
    life.stop("school")
    term = life.dates.monthly(1, months=(1, 4, 9))
    start = max(day for day in term if day < life.today - 16)
    school_fees(life, life.rng.size(18_000, 45_000), start)
    return start, life.today


def an_affordable_rise(life: Life) -> Span:
    rng, span = life.rng, life.span(80, 180, ago=3)
    total = life.month * rng.uniform(0.12, 0.25) * (span[1] - span[0]) / 30
    life.scale("pay", rng.uniform(1.2, 1.4), span[0] - 30)
    return spend_at(life, span, total, rng.randint(25, 60), HIGH_LIFE)


STORIES = (
    Story(building_work, HARMLESS, "Building work"),
    Story(a_car, HARMLESS, "A large purchase"),
    Story(a_work_of_art, HARMLESS, "A large purchase"),
    Story(a_big_holiday, HARMLESS, "A holiday"),
    Story(a_new_employer, HARMLESS, "A new employer", ("executive",)),
    Story(school_fees_starting, HARMLESS, "School fees starting", ("executive", "partner"), ages=(38, 50)),
    Story(an_affordable_rise, HARMLESS, "An affordable rise", ("executive", "partner"), (8, 16)),
)
