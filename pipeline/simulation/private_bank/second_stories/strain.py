"""Under strain, and what looks like it."""

from pipeline.simulation.private_bank import entries as e
from pipeline.simulation.private_bank.life import Life
from pipeline.simulation.private_bank.parties import brands, firm
from pipeline.simulation.private_bank.second_stories.moves import (
    every,
    lose_income,
    one_of,
    rounded,
    tighten,
)
from pipeline.simulation.private_bank.story import (
    HARMLESS,
    PROTECT,
    STRAIN,
    Span,
    Story,
)
from pipeline.simulation.sampling import tidy

SALARIED, LITTLE = ("executive",), (0.05, 0.3)
MORTGAGES = (
    "Kensington=KENSINGTON MTG CO; Yorkshire Building Society=YORKSHIRE BS;"
    "Clydesdale=CLYDESDALE HOMELOAN; Hampden=HAMPDEN & CO LOAN"
)
DEAR_LOANS = (
    "Lending Stream; Drafty; 118 118 Money;"
    "Suttons & Robertsons=SUTTONS PAWNBROKERS; Moneyboat; Swiftbridge=SWIFTBRIDGE SHORT TERM LOANS"
)
COLLECTORS = (
    "Moorcroft=MOORCROFT DEBT REC; Cabot=CABOT FINANCIAL; Intrum=INTRUM UK;"
    "Marston=MARSTON HOLDINGS; Harrowgate=HARROWGATE COLLECTIONS"
)


def direct_debits_sent_back(life: Life) -> Span:
    rng, (start, end) = life.rng, life.span(50, 110, ago=0)
    tighten(life, start, life.month * rng.size(0.2, 0.6))
    debits = [each for each in life.entries if each.by == e.DEBIT and each.pence < 0 and each.day >= start]
    debits = [each for each in debits if each.account == e.CURRENT]
    for debit in rng.sample(debits, min(len(debits), rng.randint(3, 8))):
        life.receive(debit.party, debit.day, -debit.pence / 100, e.SPENDING, e.DEBIT)
    return start, end


def mortgage_arrears(life: Life) -> Span:
    rng, lender = life.rng, one_of(life, MORTGAGES)
    days = [day for day in life.dates.monthly(rng.randint(1, 12)) if day <= life.today - 10]
    missed = days[-rng.randint(2, 3) :]
    life.stop("home")
    life.pay(lender, days, life.month * rng.uniform(0.22, 0.35), e.DEBIT, tag="home")
    tighten(life, missed[0] - 20, life.month * rng.size(0.05, 0.3))
    if rng.chance(0.5):
        life.stop("home", start=missed[0])
    for debit in life.tagged("home", missed[0]):
        life.receive(lender, debit.day, -debit.pence / 100, e.SPENDING, e.DEBIT)
    return missed[0], life.today


def living_in_the_overdraft(life: Life) -> Span:
    start, end = life.span(130, 280, ago=0)
    tighten(life, start, life.month * life.rng.size(2, 4), at_first=life.rng.choice((0.1, 0.3, 0.9)))
    return start, end


def nothing_left_to_draw_on(life: Life) -> Span:
    rng, (start, end) = life.rng, life.span(90, 180, ago=0)
    cushion = life.month * rng.uniform(2, 4)
    tighten(life, start)
    for day in range(start):
        life.floor[day] = cushion * min(1, (start - day) / 180)
    return start, end


def borrowing_at_any_price(life: Life) -> Span:
    rng, (start, end) = life.rng, life.span(70, 170, ago=20)
    tighten(life, start)
    lenders = rng.sample(brands(DEAR_LOANS), 3)
    for turn, day in enumerate(rng.scatter(start, end, rng.randint(3, 6))):
        lender, loan = lenders[turn % 3], tidy(life.month * rng.size(0.1, 0.4))
        life.receive(lender, day, loan, e.BORROWING)
        life.pay(lender, life.dates.monthly_from(day)[1:5], loan * 0.42, e.DEBIT)
    return start, life.today


def debts_passed_to_collectors(life: Life) -> Span:
    rng, (start, end) = life.rng, life.span(90, 200, ago=0)
    tighten(life, start)
    for turn, collector in enumerate(rng.sample(brands(COLLECTORS, 7322), rng.randint(2, 3))):
        days, pounds = life.dates.monthly_from(start + 23 * turn), tidy(life.month * rng.size(0.02, 0.1))
        life.pay(collector, days, pounds, rng.choice((e.CARD, e.ORDER, e.DEBIT)))
    return start, end


def pay_that_never_came(life: Life) -> Span:
    start, end = life.span(80, 170, ago=0)
    lose_income(life, start)
    life.stop("saving", "holiday", start=start)
    life.scale("treats", 0.6, start + 30)
    return start, end


def tenants_gone(life: Life) -> Span:
    start, end = life.span(100, 190, ago=0)
    lose_income(life, start)
    life.stop("saving", "drawdown", start=start)
    return start, end


def caught_out_before_pay_day(life: Life) -> Span:
    rng = life.rng
    day = rng.choice([each.day for each in life.tagged("pay", life.today - 80)])
    start, pounds = day - rng.randint(1, 3), life.month * rng.uniform(0.25, 0.5)
    life.floor = [life.month * 0.05] * len(life.floor)
    life.floor[start:day] = [-life.month] * (day - start)
    life.pay(firm(rng, "KITCHENS|VETERINARY HOSPITAL|GARAGE"), start, pounds)
    return start, day


def a_move_to_a_rival(life: Life) -> Span:
    rng, (start, _) = life.rng, life.span(70, 130, ago=0)
    pay = life.tagged("pay")[-1].pence / 100 * rng.uniform(0.95, 1.3)
    life.stop("pay", "bonus", start=start)
    days = life.dates.monthly(rng.choice((14, 21, 28)), start + rng.randint(0, 25))
    life.receive(
        firm(rng, "TECHNOLOGIES|PHARMA|HOLDINGS"), days, pay, e.INCOME, e.BACS, rng.choice(("", "PAYROLL"))
    )
    return start, days[-1]


def drawings_when_the_firm_can(life: Life) -> Span:
    rng, pay = life.rng, life.tagged("pay")
    days = [life.today - ago for ago in every(life, rng.randint(10, 60), life.today, 20, 95)]
    life.stop("pay")
    sums = rounded(life, sum(each.pence for each in pay) / 100, len(days))
    life.receive(pay[0].party, days, sums, e.INCOME, note="ON ACCOUNT", tag="pay")
    return days[-1], days[0]


STORIES = (
    Story(direct_debits_sent_back, PROTECT, STRAIN, SALARIED, LITTLE, single=True),
    Story(mortgage_arrears, PROTECT, STRAIN, SALARIED, LITTLE, single=True),
    Story(living_in_the_overdraft, PROTECT, STRAIN, SALARIED, (0.2, 2), single=True),
    Story(nothing_left_to_draw_on, PROTECT, STRAIN, SALARIED, (0.005, 0.03), single=True),
    Story(borrowing_at_any_price, PROTECT, STRAIN, SALARIED, LITTLE, single=True),
    Story(debts_passed_to_collectors, PROTECT, STRAIN, SALARIED, LITTLE, single=True),
    Story(pay_that_never_came, PROTECT, STRAIN, ("executive", "partner"), (0.7, 3), (38, 54), single=True),
    Story(tenants_gone, PROTECT, STRAIN, ("landlord",), (1, 3), (45, 62), single=True),
    Story(caught_out_before_pay_day, HARMLESS, STRAIN, SALARIED),
    Story(a_move_to_a_rival, HARMLESS, "A new employer", SALARIED),
    Story(drawings_when_the_firm_can, HARMLESS, STRAIN, ("partner",)),
)
