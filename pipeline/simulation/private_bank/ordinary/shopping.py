"""Everyday card spending and cash, with its seasons and refunds."""

from typing import NamedTuple

from pipeline.simulation.private_bank import entries as e
from pipeline.simulation.private_bank.life import Life
from pipeline.simulation.private_bank.parties import CASH, LUXURY_SHOPS, brands, firm


class Habit(NamedTuple):
    shops: tuple[e.Party, ...]
    local: str  # The trades of small firms that compete with them.
    a_year: int
    pounds: float  # A usual payment, on a budget of £100,000.
    season: str = "flat"
    refunds: float = 0
    tag: str = "shopping"


GROCERIES = Habit(
    brands("Waitrose=WAITROSE 742|WAITROSE.COM; Ocado=OCADO RETAIL; M&S=M&S SIMPLY FOOD|MARKS&SPENCER PLC;"
           "Sainsbury's=SAINSBURYS S/MKTS; Tesco=TESCO STORES 2231; Daylesford", 5411),
    "FARM SHOP|BUTCHERS|DELI", 100, 65, "christmas",
)  # fmt: skip
HABITS = (
    Habit(brands("Pret=PRET A MANGER; Gail's=GAILS BAKERY; Caffe Nero", 5814), "COFFEE|BAKERY", 60, 8),
    Habit(
        brands("The Ivy; Hawksmoor; Dishoom; Cote=COTE BRASSERIE; Nobu; Deliveroo", 5812),
        "KITCHEN|ARMS|BRASSERIE", 50, 110, "christmas", tag="treats",
    ),
    Habit(brands("Uber=UBER *TRIP|UBR* PENDING.UBER.COM; Addison Lee", 4121), "CARS", 30, 24),
    Habit(brands("TfL=TFL TRAVEL CH; Trainline; GWR=GWR WEBSALES", 4112), "", 35, 18, refunds=0.02),
    Habit(brands("Shell=SHELL COBHAM; BP Fuel=BP CONNECT; Esso=MFG ESSO", 5541), "", 22, 70),
    Habit(
        brands("Amazon=AMZNMKTPLACE|AMAZON.CO.UK|AMZN MKTP UK; John Lewis=JOHN LEWIS|WWW.JOHNLEWIS.COM;"
               "Etsy=PAYPAL *ETSY; Waterstones", 5311),
        "", 50, 55, "gifts", 0.07,
    ),
    Habit(LUXURY_SHOPS, "BOUTIQUE|TAILORS", 14, 330, "gifts", 0.14, "treats"),
    Habit(brands("Boots=BOOTS 1132; Lloyds Pharmacy", 5912), "PHARMACY", 12, 26, "winter"),
    Habit(brands("Majestic=MAJESTIC WINE; Berry Bros & Rudd", 5921), "WINES", 8, 170, "christmas", tag="treats"),
    Habit(brands("Toni & Guy; Cowshed", 7230), "HAIR|SALON", 9, 85),
    Habit(brands("Royal Opera House; ATG Tickets; Ticketmaster", 7922), "", 6, 170, "winter", 0.03, "treats"),
    Habit(brands("Dobbies; Notcutts; Crocus=CROCUS.CO.UK", 5261), "NURSERIES", 7, 100, "summer"),
)  # fmt: skip
SUBSCRIPTIONS = brands("Netflix=NETFLIX.COM; Spotify=SPOTIFY UK|PAYPAL *SPOTIFY; Apple=APPLE.COM/BILL", 4899)


def shop(life: Life) -> None:
    rng = life.rng
    wallet = [e.CURRENT, life.card, life.card]
    if rng.chance(0.8 if life.card == e.CURRENT else 0.15):
        wallet += [e.OUTSIDE_CARD] * 2
    if not life.client.joint:
        follow_habit(life, GROCERIES, wallet)
    for habit in HABITS:
        if rng.chance(0.9):
            follow_habit(life, habit, wallet)
    for service in rng.sample(SUBSCRIPTIONS, rng.randint(0, 3)):
        life.buy(service, life.dates.monthly(rng.randint(1, 28)), rng.randint(5, 19) + 0.99, "subscriptions")
    days = rng.sample(range(life.today + 1), round(life.today / 365 * rng.size(2, 30)))
    life.pay(CASH, days, rng.choices((50, 100, 100, 150, 200, 300), k=len(days)), e.ATM, tag="cash")


def follow_habit(life: Life, habit: Habit, wallet: list[str]) -> None:
    rng = life.rng
    shops = rng.sample(habit.shops, min(len(habit.shops), 4))
    shops += [firm(rng, habit.local, shops[0].mcc) for _ in range(2 if habit.local else 0)]
    rng.shuffle(shops)
    count = round(habit.a_year * life.today / 365 * rng.size(0.5, 1.6))
    days = rng.choices(range(life.today + 1), cum_weights=life.dates.seasons[habit.season], k=count)
    places = rng.choices(shops, [1 / rank for rank in range(1, len(shops) + 1)], k=count)
    # Cheap things cost the rich little more, and treats much more.
    usual = habit.pounds * (life.budget / 100_000) ** (0.85 if habit.tag == "treats" else 0.3)
    accounts = rng.choices(wallet, k=count)
    for day, place, account, pounds in zip(
        days, places, accounts, rng.around(usual, count, 0.55), strict=True
    ):
        pence = round(pounds * 100)
        life.entries.append(e.Entry(day, account, -pence, place, e.SPENDING, e.CARD, tag=habit.tag))
        if rng.chance(habit.refunds):
            back = pence / 100 * rng.choice((1, 1, 0.5))
            life.receive(
                place, day + rng.randint(2, 24), back, e.SPENDING, e.CARD, tag=habit.tag, account=account
            )
