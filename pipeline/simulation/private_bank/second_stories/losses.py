"""Chasing losses, and what looks like it."""

from pipeline.simulation.private_bank import entries as e
from pipeline.simulation.private_bank.entries import Party
from pipeline.simulation.private_bank.life import Life
from pipeline.simulation.private_bank.parties import brands, firm
from pipeline.simulation.private_bank.second_stories.moves import (
    WORKING,
    every,
    one_of,
    rounded,
)
from pipeline.simulation.private_bank.story import (
    HARMLESS,
    LOSSES,
    PROTECT,
    Span,
    Story,
)
from pipeline.simulation.sampling import tidy

BOOKMAKERS = (
    "Betway; Unibet; BetVictor=BV GAMING; Star Sports;"
    "Fitzdares; LeoVegas; Spinharbour=SPINHARBOUR LTD; Quillbet=QB INTERACTIVE"
)
EXCHANGES = (
    "Kraken=PAYWARD LTD; Coinbase=CB PAYMENTS LTD; Bitstamp;"
    "MoonPay; Crypto.com=FORIS DAX; Tokenquay=TOKENQUAY DIGITAL ASSETS"
)
BROKERS = "Pepperstone; Spreadex; City Index; Capital.com=CAPITAL COM UK; ActivTrades; Norvane FX=NORVANE FX MARKETS"


def _stake(life: Life, parties: list[Party], days: list[int], total: float, by: str) -> None:
    """Rising stakes, of which a little comes back."""
    rng = life.rng
    for day, pounds in zip(days, rounded(life, total, len(days), rng.uniform(1.5, 6)), strict=True):
        party = rng.choice(parties)
        life.pay(party, day, pounds, by)
        if rng.chance(0.14):
            life.receive(party, day + rng.randint(1, 4), pounds * rng.uniform(0.4, 2), e.OTHER_IN)


def late_night_deposits(life: Life) -> Span:
    rng, (start, end) = life.rng, life.span(50, 200, ago=10)
    nights = rng.scatter(start, end, (end - start) // rng.randint(3, 6))
    days = [night for night in nights for _ in range(rng.randint(1, 5))]
    total = life.month * (end - start) / 30 * rng.size(0.3, 1.1)
    _stake(life, rng.sample(brands(BOOKMAKERS, 7995), rng.randint(2, 4)), days, total, e.CARD)
    return start, end


def nights_at_the_tables(life: Life) -> Span:
    rng, (start, end) = life.rng, life.span(45, 160, ago=20)
    club = rng.choice(
        (
            firm(rng, "CASINO|GAMING CLUB", 7995),
            one_of(life, "Les Ambassadeurs; Crown London Aspinalls=ASPINALLS CLUB", 7995),
        )
    )
    days = [night for night in rng.scatter(start, end, rng.randint(6, 14)) for _ in range(rng.randint(1, 3))]
    _stake(life, [club], days, life.year * rng.size(0.25, 0.9), e.CARD)
    return start, end


def betting_moved_to_a_wallet(life: Life) -> Span:
    rng, (start, end) = life.rng, life.span(70, 170, ago=10)
    wallet = one_of(life, "Skrill=SKRILL LTD|SKR*SKRILL.COM; Neteller; MuchBetter; Payz=PAYZ.COM", 6051)
    _stake(
        life, [one_of(life, BOOKMAKERS, 7995)], rng.scatter(start, start + 20, 6), life.month * 0.15, e.CARD
    )
    total = life.month * (end - start) / 30 * rng.size(0.3, 0.9)
    _stake(life, [wallet], rng.scatter(start + 21, end, rng.randint(25, 70)), total, e.CARD)
    return start, end


def buying_every_dip(life: Life) -> Span:
    rng, (start, end) = life.rng, life.span(25, 130, ago=20)
    days, exchanges = rng.scatter(start, end, rng.randint(7, 24)), rng.sample(brands(EXCHANGES, 6051), 2)
    _stake(life, exchanges, days, life.year * rng.size(0.4, 1.5), rng.choice((e.TRANSFER, e.CARD)))
    return start, end


def margin_calls(life: Life) -> Span:
    rng, (start, end) = life.rng, life.span(25, 120, ago=20)
    days = [day for day in rng.scatter(start, end, rng.randint(5, 12)) for _ in range(rng.randint(1, 3))]
    brokers = rng.sample(brands(BROKERS, 6211), rng.randint(1, 2))
    _stake(life, brokers, days, life.year * rng.size(0.4, 1.5), rng.choice((e.TRANSFER, e.CARD)))
    return start, end


def a_line_on_the_lottery(life: Life) -> Span:
    rng, (start, end) = life.rng, life.span(60, 400, ago=5)
    lottery = one_of(life, "Allwyn=NATIONAL LOTTERY INTE; Postcode Lottery; Omaze=OMAZE UK", 7995)
    life.pay(lottery, every(life, start, end, 3, 7), rng.choice((2.5, 5, 10, 12.5)), e.CARD)
    life.receive(lottery, rng.randint(start, end), rng.choice((30, 140)), e.OTHER_IN)
    return start, end


def a_few_days_at_the_races(life: Life) -> Span:
    rng, day = life.rng, life.today - life.rng.randint(5, 80)
    course = one_of(
        life, "Goodwood=GOODWOOD RACECOURSE; York Races=YORK RACECOURSE; Newbury Racecourse", 7941
    )
    bookmaker = one_of(life, "Tote=TOTE UK; Fitzdares; Star Sports", 7995)
    for meeting in (day - 364, day - rng.randint(70, 150), day):
        life.buy(course, meeting - 20, life.month * rng.size(0.02, 0.06))
        days = rng.scatter(meeting, meeting + 2, rng.randint(3, 8))
        life.pay(bookmaker, days, rounded(life, life.month * rng.size(0.015, 0.06), len(days)), e.CARD)
        life.receive(bookmaker, meeting + 3, life.month * rng.size(0.005, 0.04), e.OTHER_IN)
    return day, day + 3


def a_little_bitcoin_each_month(life: Life) -> Span:
    days = life.dates.monthly_from(life.today - life.rng.randint(80, 300))
    life.pay(one_of(life, EXCHANGES), days, tidy(life.month * life.rng.size(0.005, 0.025)), e.ORDER)
    return days[0], days[-1]


STORIES = (
    Story(late_night_deposits, PROTECT, LOSSES),
    Story(nights_at_the_tables, PROTECT, LOSSES, (*WORKING, "heir")),
    Story(betting_moved_to_a_wallet, PROTECT, LOSSES, (*WORKING, "heir")),
    Story(buying_every_dip, PROTECT, LOSSES),
    Story(margin_calls, PROTECT, LOSSES),
    Story(a_line_on_the_lottery, HARMLESS, LOSSES),
    Story(a_few_days_at_the_races, HARMLESS, LOSSES),
    Story(a_little_bitcoin_each_month, HARMLESS, LOSSES),
)
