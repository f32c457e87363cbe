"""Money going to someone, and the harmless payments that look like it."""

from pipeline.simulation.private_bank import entries as e
from pipeline.simulation.private_bank.life import Life
from pipeline.simulation.private_bank.ordinary.occasions import relative
from pipeline.simulation.private_bank.parties import CASH, brand, brands, firm, person
from pipeline.simulation.private_bank.story import HARMLESS, PROTECT, SOMEONE, Span, Story
from pipeline.simulation.sampling import tidy

REMITTERS = brands(
    "Western Union=WESTERN UNION|WU *WUIB LONDON; MoneyGram=MONEYGRAM INTL; Remitly=RMTLY* UK; WorldRemit;"
    "Ria=RIA FINANCIAL SERV; Xoom=PAYPAL *XOOM",
    4829,
)
GIFT_CARDS = brands(
    "Apple Gift Cards=APPLE GIFT CARD; One4all=ONE4ALL GIFT CARDS; Steam=STEAMGAMES WALLET; Prezzee=PREZZEE UK;"
    "Recharge=RECHARGE.COM; Giftcards.co.uk",
    5947,
)
OLDER = ("retiree",)


def _send(
    life: Life, party: e.Party, span: Span, total: float, count: int, by: str, growth: float = 1
) -> Span:
    rng = life.rng
    notes = rng.choice((("",), ("", "LOAN", "URGENT", "FEES"), ("SHOPPING", "BILLS", "CAR", "THANK YOU")))
    for day, pounds in zip(rng.scatter(*span, count), rng.split(total, count, growth), strict=True):
        life.pay(party, day, tidy(pounds), by, rng.choice(notes))
    return span


def rising_sums_to_a_new_person(life: Life) -> Span:
    rng, span = life.rng, life.span(60, 240, ago=15)
    total = life.year * rng.size(0.2, 1.2)
    return _send(life, person(rng), span, total, rng.randint(7, 30), e.TRANSFER, rng.size(2, 10))


def steady_sums_to_a_new_person(life: Life) -> Span:
    rng, span = life.rng, life.span(70, 220, ago=12)
    total = life.month * rng.size(0.4, 1.2) * (span[1] - span[0]) / 30
    return _send(life, person(rng), span, total, rng.randint(10, 35), e.TRANSFER)


def sums_to_a_person_abroad(life: Life) -> Span:
    rng, total = life.rng, life.year * life.rng.size(0.2, 1)
    return _send(life, person(rng), life.span(45, 200), total, rng.randint(5, 14), e.ABROAD, rng.size(1.5, 8))


def a_trader_who_keeps_coming_back(life: Life) -> Span:
    rng = life.rng
    trader = firm(rng, "ROOFLINE|DRIVEWAYS|PROPERTY CARE|ASSET RECOVERY|RARE WHISKY", nameless=0.3)
    total = life.year * rng.size(0.25, 0.9)
    return _send(life, trader, life.span(21, 120), total, rng.randint(7, 16), e.TRANSFER, rng.size(2, 7))


def savings_sent_on_within_days(life: Life) -> Span:
    rng, (start, end) = life.rng, life.span(1, 8)
    payees = [
        person(rng) if rng.chance(0.6) else firm(rng, "HOLDINGS|TRADING") for _ in range(rng.randint(1, 4))
    ]
    total, count = life.reserve * rng.uniform(0.6, 1.4), rng.randint(3, 9)
    for day, pounds in zip(rng.scatter(start, end, count), rng.split(total, count), strict=True):
        life.pay(rng.choice(payees), day, tidy(pounds), note=rng.choice(("", "TRANSFER", "HOLDING")))
    return start, end


def repeated_remittances(life: Life) -> Span:
    rng, span = life.rng, life.span(40, 180, ago=20)
    for service in rng.sample(REMITTERS, rng.randint(1, 2)):
        total, by = life.year * rng.size(0.08, 0.35), rng.choice((e.CARD, e.TRANSFER))
        _send(life, service, span, total, rng.randint(8, 22), by, rng.size(1, 4))
    return span


def repeated_gift_cards(life: Life) -> Span:
    rng, span = life.rng, life.span(10, 90, ago=25)
    sellers = rng.sample(GIFT_CARDS, rng.randint(1, 3))
    for day in rng.scatter(*span, rng.randint(14, 45)):
        life.buy(rng.choice(sellers), day, rng.choice((200, 250, 400, 500, 500, 1000)))
    return span


def a_run_of_maximum_cash(life: Life) -> Span:
    rng, (start, end) = life.rng, life.span(18, 100, ago=20)
    pace = rng.uniform(0.45, 0.95)
    days = [day for day in range(start, end + 1) if day in (start, end) or rng.chance(pace)]
    life.pay(CASH, days, rng.choice((500, 500, 750, 1000)), e.ATM)
    return start, end


def the_same_bill_paid_again(life: Life) -> Span:
    rng, span = life.rng, life.span(20, 70)
    for _ in range(rng.randint(2, 3)):
        biller = firm(rng, "HEATING|INSURANCE SERV|GARDENS|ALARMS")
        invoice = f"INV {rng.randint(1000, 9999)}"
        bill, first = life.month * rng.size(0.1, 0.45), rng.randint(span[0], span[1] - 18)
        life.pay(biller, first - 365, bill * 0.95)
        life.pay(biller, rng.scatter(first, first + 18, rng.randint(3, 5)), bill, note=invoice)
    return span


def a_new_cleaner(life: Life) -> Span:
    rng, (start, end) = life.rng, life.span(50, 200, ago=0)
    wage, note = tidy(rng.size(70, 320)), rng.choice(("CLEANING", "HOUSEKEEPING", ""))
    life.pay(person(rng), range(start, end + 1, 7), wage, rng.choice((e.TRANSFER, e.ORDER)), note)
    return start, end


def a_gift_to_family(life: Life) -> Span:
    rng, span = life.rng, life.span(0, 6)
    days, note = rng.scatter(*span, rng.randint(1, 2)), rng.choice(("GIFT", "DEPOSIT", "LOVE", ""))
    life.pay(relative(life), days, tidy(life.year * rng.size(0.1, 0.4) / len(days)), note=note)
    return span


def an_own_account_elsewhere(life: Life) -> Span:
    rng, span = life.rng, life.span(2, 70)
    count, note = rng.randint(2, 7), rng.choice(("", "FIXED BOND", "CHASE", "SAVER"))
    sums = [tidy(pounds) for pounds in rng.split(life.reserve * rng.uniform(0.25, 0.6), count)]
    life.pay(life.me, rng.scatter(*span, count), sums, note=note, flow=e.OWN)
    return span


def a_wedding(life: Life) -> Span:
    rng, (start, end) = life.rng, life.span(70, 180)
    trades = ("HALL EVENTS", "CATERING", "MARQUEES", "FLOWERS", "PHOTOGRAPHY", "BRIDAL")
    costs = sorted(rng.split(life.year * rng.size(0.15, 0.4), len(trades), 6), reverse=True)
    for trade, cost in zip(trades, costs, strict=True):
        days = [start + rng.randint(0, 30), end - rng.randint(0, 20)]
        life.pay(firm(rng, trade), days, [tidy(cost * 0.25), cost * 0.75], note=rng.choice(("WEDDING", "")))
    return start, end


def a_large_tax_bill(life: Life) -> Span:
    rng, span = life.rng, life.span(0, 2)
    office, bill = brand("HMRC=HMRC CGT|HMRC SDLT|HMRC SHIPLEY"), life.year * rng.size(0.2, 0.5)
    life.pay(office, rng.scatter(*span, 2), [tidy(bill * 0.6), bill * 0.4], note=f"X{rng.randrange(10**9)}")
    return span


STORIES = (
    Story(rising_sums_to_a_new_person, PROTECT, SOMEONE),
    Story(steady_sums_to_a_new_person, PROTECT, SOMEONE, OLDER, ages=(78, 92), single=True),
    Story(sums_to_a_person_abroad, PROTECT, SOMEONE, single=True),
    Story(a_trader_who_keeps_coming_back, PROTECT, SOMEONE, OLDER),
    Story(savings_sent_on_within_days, PROTECT, SOMEONE),
    Story(repeated_remittances, PROTECT, SOMEONE),
    Story(repeated_gift_cards, PROTECT, SOMEONE, ("retiree", "landlord")),
    Story(a_run_of_maximum_cash, PROTECT, SOMEONE, ("retiree", "landlord")),
    Story(the_same_bill_paid_again, PROTECT, SOMEONE, OLDER),
    Story(a_new_cleaner, HARMLESS, SOMEONE),
    Story(a_gift_to_family, HARMLESS, SOMEONE),
    Story(an_own_account_elsewhere, HARMLESS, SOMEONE),
    Story(a_wedding, HARMLESS, SOMEONE),
    Story(a_large_tax_bill, HARMLESS, SOMEONE),
)
