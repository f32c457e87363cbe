"""Chasing losses, and the small stakes that look like it."""

from collections.abc import Sequence

from pipeline.simulation.private_bank import entries as e
from pipeline.simulation.private_bank.life import Life
from pipeline.simulation.private_bank.parties import brand, brands
from pipeline.simulation.private_bank.story import HARMLESS, LOSSES, PROTECT, Span, Story
from pipeline.simulation.sampling import tidy

BOOKMAKERS = brands(
    "bet365; Betfair=BETFAIR|PPB ENT BETFAIR; William Hill=WILLIAMHILL ONLINE; Star Sports=STAR RACING LTD;"
    "Fitzdares; Grosvenor Casinos; 888=VF 888 CASINO; PokerStars; Hippodrome=HIPPODROME LONDON",
    7995,
)
WALLETS = brands(
    "Skrill=SKRILL LTD|SKR*SKRILL.COM; Neteller=NETELLER|NT*NETELLER; MuchBetter=MIR LTD MUCHBETTER", 6540
)
BEHIND_WALLETS = brands(
    "Betway=PAYPAL *BETWAY; Unibet=PP*UNIBET; LeoVegas=TRUSTLY LEOVEGAS; Coral=PAYPAL *CORAL", 8999
)
EXCHANGES = brands(
    "Coinbase=CB PAYMENTS LTD|COINBASE UK; Kraken=PAYWARD LTD; Crypto.com=FORIS DAX|CRYPTO.COM; Bitstamp;"
    "MoonPay; Gemini=GEMINI PAYMENTS UK",
    6051,
)
BROKERS = brands(
    "IG=IG INDEX LTD|IG MARKETS; CMC Markets=CMC SPREADBET PLC; Spreadex; Pepperstone; Plus500=PLUS500UK LTD;"
    "City Index=STONEX CITY INDEX; Capital.com=CAPITAL COM UK",
    6211,
)


def _chase(life: Life, venues: Sequence[e.Party], count: int, channels: Sequence[str]) -> Span:
    """Deposits that grow, a little of which comes back."""
    rng, span = life.rng, life.span(35, 210, ago=15)
    venues, by = rng.sample(venues, rng.randint(1, 3)), rng.choice(channels)
    total = life.month * rng.size(0.6, 3) * max((span[1] - span[0]) / 30, 3)
    win_chance = rng.choice((0, 0.08, 0.15))
    for day, stake in zip(rng.scatter(*span, count), rng.split(total, count, rng.size(1, 6)), strict=True):
        venue = rng.choice(venues)
        life.pay(venue, day, tidy(stake), by)
        if rng.chance(win_chance):
            life.receive(venue, day + rng.randint(1, 4), stake * rng.uniform(0.5, 3), e.OTHER_IN)
    return span


def heavy_gambling(life: Life) -> Span:
    return _chase(life, BOOKMAKERS, life.rng.randint(25, 140), (e.CARD, e.CARD, e.TRANSFER))


def gambling_through_wallets(life: Life) -> Span:
    return _chase(life, life.rng.choice((WALLETS, BEHIND_WALLETS)), life.rng.randint(25, 100), (e.CARD,))


def heavy_crypto_funding(life: Life) -> Span:
    return _chase(life, EXCHANGES, life.rng.randint(7, 35), (e.TRANSFER, e.TRANSFER, e.CARD))


def heavy_margin_funding(life: Life) -> Span:
    return _chase(life, BROKERS, life.rng.randint(7, 40), (e.TRANSFER, e.CARD))


def a_lottery_ticket(life: Life) -> Span:
    rng, (start, end) = life.rng, life.span(60, 600, ago=0)
    lottery = brand("National Lottery=NATIONAL LOTTERY|ALLWYN ENT LTD", 7995)
    life.pay(lottery, range(start, end + 1, 7), rng.choice((5, 10, 20)), e.CARD)
    life.receive(lottery, rng.randint(start, end), rng.choice((30, 140)), e.OTHER_IN)
    return start, end


def race_days(life: Life) -> Span:
    rng, (start, end) = life.rng, life.span(1, 3, ago=70)
    bookmaker, course = rng.choice(BOOKMAKERS[:5]), rng.choice(brands("Ascot Racecourse; Goodwood", 7941))
    for ago in (0, rng.randint(80, 200), 364):
        days = rng.scatter(start - ago, end - ago, rng.randint(3, 8))
        stakes = [tidy(stake) for stake in rng.split(life.month * rng.size(0.02, 0.1), len(days))]
        life.buy(course, days[0], rng.size(150, 900))
        life.pay(bookmaker, days, stakes, e.CARD)
        life.receive(bookmaker, days[-1] + 1, sum(stakes) * rng.uniform(0.1, 1.3), e.OTHER_IN)
    return start, end


def a_small_monthly_coin_purchase(life: Life) -> Span:
    rng, (start, end) = life.rng, life.span(90, 500, ago=0)
    life.pay(rng.choice(EXCHANGES), life.dates.monthly_from(start), tidy(life.month * rng.size(0.005, 0.025)))
    return start, end


STORIES = (
    Story(heavy_gambling, PROTECT, LOSSES),
    Story(gambling_through_wallets, PROTECT, LOSSES),
    Story(heavy_crypto_funding, PROTECT, LOSSES),
    Story(heavy_margin_funding, PROTECT, LOSSES),
    Story(a_lottery_ticket, HARMLESS, LOSSES),
    Story(race_days, HARMLESS, LOSSES),
    Story(a_small_monthly_coin_purchase, HARMLESS, LOSSES),
)
