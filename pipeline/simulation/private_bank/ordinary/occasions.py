"""What comes now and then: holidays, Christmas, family, trades, professionals and payments that come back."""

from pipeline.simulation.private_bank import entries as e
from pipeline.simulation.private_bank.life import Life
from pipeline.simulation.private_bank.parties import AIRLINES, TOUR_OPERATORS, brands, firm, person
from pipeline.simulation.sampling import tidy

HOTELS = brands(
    "Four Seasons; Belmond; Gleneagles; Rosewood; Airbnb=AIRBNB * HM; Booking.com=HOTEL AT BOOKING.COM", 7011
)
ABROAD = brands("Le Petit Port; Trattoria da Nino; Chez Odile; Taverna Kyma; Berghaus Alpina; El Faro", 5812)
CHRISTMAS_SHOPS = brands(
    "Fortnum & Mason; Hamleys; Harrods=HARRODS LTD; The White Company=THE WHITE CO", 5311
)
TRADES = "PLUMBING|ELECTRICAL|ROOFING|DECORATORS|TREE CARE|JOINERY|HEATING|MOTORS|VETS|DENTAL"


def add_occasions(life: Life) -> None:
    rng = life.rng
    for month in rng.sample((2, 4, 5, 7, 8, 8, 10, 12), rng.randint(1, 3)):
        cost = life.budget * rng.uniform(0.025, 0.06)
        for day in life.dates.monthly(14, months=(month,)):
            holiday(life, day + rng.randint(-13, 13), cost * rng.size(0.7, 1.4))
    for day in life.dates.monthly(23, months=(12,)):
        christmas(life, day, life.budget * rng.uniform(0.008, 0.025))
    _family(life)
    _trades(life)
    if rng.chance(0.15):  # A payment sent to an old account number, which comes straight back.
        payee = firm(rng, TRADES)
        day = rng.randint(0, life.today - 3)
        pounds = tidy(life.month * rng.size(0.05, 0.4))
        life.pay(payee, day, pounds, tag="occasion")
        life.receive(payee, day + rng.randint(0, 3), pounds, e.SPENDING, note="REVERSAL", tag="occasion")
    if rng.chance(0.15):
        pounds = tidy(life.month * rng.size(0.03, 0.5))
        life.receive(person(rng), rng.randint(0, life.today), pounds, e.OTHER_IN, tag="occasion")


def holiday(life: Life, leave: int, cost: float, booked: int | None = None) -> None:
    rng, nights = life.rng, life.rng.choice((4, 7, 7, 10, 14))
    booked = leave - rng.randint(20, 150) if booked is None else booked
    life.buy(rng.choice(AIRLINES), booked, cost * 0.25, "holiday")
    if rng.chance(0.5):
        days, by = [booked, (booked + leave) // 2], rng.choice((e.CARD, e.TRANSFER))
        life.pay(rng.choice(TOUR_OPERATORS), days, [cost * 0.15, cost * 0.45], by, tag="holiday")
    else:
        life.buy(rng.choice(HOTELS), leave + nights, cost * 0.6, "holiday")
    for night, pounds in enumerate(rng.split(cost * 0.15, nights)):
        life.buy(rng.choice(ABROAD), leave + night, pounds, "holiday")


def christmas(life: Life, last: int, cost: float) -> None:
    for pounds in life.rng.split(cost, life.rng.randint(4, 10)):
        life.buy(life.rng.choice(CHRISTMAS_SHOPS), last - life.rng.randint(0, 24), pounds, "occasion")


def relative(life: Life) -> e.Party:
    """Someone in the family, who has had a present every birthday and Christmas."""
    rng = life.rng
    kin = life.me
    while kin.name == life.me.name:
        kin = person(rng, life.client.surname if rng.chance(0.6) else "")
    for month, note in ((rng.randint(1, 11), "BIRTHDAY"), (12, "XMAS")):
        days = life.dates.monthly(rng.randint(1, 23), months=(month,))
        life.pay(kin, days, tidy(life.month * rng.size(0.01, 0.06)), note=note, tag="family")
    return kin


def _family(life: Life) -> None:
    rng = life.rng
    for _ in range(rng.randint(0, 3)):
        kin = relative(life)
        if life.client.age > 48 and rng.chance(0.3):
            pounds = tidy(life.month * rng.size(0.02, 0.06))
            life.pay(kin, life.dates.monthly(1), pounds, e.ORDER, rng.choice(("ALLOWANCE", "")), "family")
    for _ in range(rng.randint(0, 6)):  # Friends, paid back for something shared.
        note = rng.choice(("DINNER", "TICKETS", "THANKS", ""))
        life.pay(person(rng), rng.randint(0, life.today), round(rng.size(25, 450)), note=note, tag="occasion")


def _trades(life: Life) -> None:
    rng = life.rng
    for _ in range(round(life.today / 365 * rng.uniform(1.5, 5))):
        trader = firm(rng, TRADES) if rng.chance(0.75) else person(rng)
        for day in rng.sample(range(life.today + 1), rng.choice((1, 1, 2, 3))):
            pounds, invoice = life.budget * rng.size(0.001, 0.016), f"INV {rng.randint(100, 9999)}"
            life.pay(trader, day, pounds, note=invoice, tag="occasion")
    if rng.chance(0.7):
        days = life.dates.monthly(rng.randint(1, 28), months=(rng.randint(1, 12),))
        fees = rng.around(life.budget * 0.012, len(days), 0.15)
        life.pay(firm(rng, "ACCOUNTANTS|TAX ADVISERS|& CO"), days, fees, tag="occasion")
    if rng.chance(0.15):
        pounds = life.budget * rng.size(0.004, 0.02)
        life.pay(firm(rng, "SOLICITORS|SURVEYORS"), rng.randint(0, life.today), pounds, tag="occasion")
