"""Under strain, and the passing dips that look like it."""

from pipeline.simulation.private_bank import entries as e
from pipeline.simulation.private_bank.life import PLANNED, Life
from pipeline.simulation.private_bank.ordinary.bills import mortgage
from pipeline.simulation.private_bank.parties import CARD_ISSUERS, brand, brands, firm
from pipeline.simulation.private_bank.story import HARMLESS, PROTECT, STRAIN, Span, Story
from pipeline.simulation.sampling import tidy

DEAR_LENDERS = brands(
    "Lending Stream=GAIN CREDIT LENDING STREAM; 118 118 Money; Everyday Loans; Drafty; Bamboo=BAMBOO LIMITED;"
    "Suttons & Robertsons; Moneyboat=EVERGREEN FIN MONEYBOAT"
)
COLLECTORS = brands(
    "Lowell=LOWELL PORTFOLIO I; Cabot=CABOT FINANCIAL; PRA Group=PRA GROUP UK; Moorcroft=MOORCROFT DEBT REC;"
    "Marston=MARSTON HOLDINGS; Intrum=INTRUM UK LTD"
)
UNPAID_FEE = brand("Aldermoor Bank=UNPAID ITEM FEE")
SALARIED = ("executive",)
LITTLE_TO_DRAW_ON = (0.02, 0.12)


def hand_to_mouth(life: Life) -> None:
    """Everything that comes in has always gone out again, the rest to cards held elsewhere."""
    life.stop("bonus", "saving", "school")
    life.scale("pay", 1.25)
    life.reserve = life.month * life.rng.uniform(0.01, 0.1)
    life.creditors = life.rng.sample(CARD_ISSUERS, 2)


def _slide_into_overdraft(life: Life, start: int, months: float, days: int) -> None:
    """The lowest balance slides to `months` of means overdrawn, over `days`."""
    hand_to_mouth(life)
    was, deepest = life.floor[start], -life.month * months
    for day in range(start, life.today + 1):
        life.floor[day] = was + (deepest - was) * min((day - start) / days, 1)
    life.unaided_from = start


def _bounce(life: Life, debit: e.Entry) -> None:
    day = debit.day + life.rng.choice((0, 0, 1))
    life.receive(debit.party, day, -debit.pence / 100, e.SPENDING, e.DEBIT)
    if life.rng.chance(0.5):
        life.pay(UNPAID_FEE, day, 15, e.BANK)


def returned_payments(life: Life) -> Span:
    rng, (start, end) = life.rng, life.span(60, 150, ago=0)
    _slide_into_overdraft(life, start - 40, rng.uniform(0.1, 0.6), 40)
    debits = life.tagged("bills", start)
    for debit in rng.sample(debits, rng.randint(3, 9)):
        _bounce(life, debit)
    return start, end


def a_missed_mortgage(life: Life) -> Span:
    rng = life.rng
    life.stop("home")
    mortgage(life, life.month * rng.uniform(0.15, 0.25))
    missed = life.tagged("home")[-rng.randint(2, 4) :]
    _slide_into_overdraft(life, missed[0].day - 60, rng.uniform(0, 0.4), 60)
    if rng.chance(0.5):
        life.stop("home", start=missed[0].day)
    else:
        for debit in missed:
            _bounce(life, debit)
    return missed[0].day, life.today


def a_deepening_overdraft(life: Life) -> Span:
    start, end = life.span(130, 300, ago=0)
    _slide_into_overdraft(life, start, life.rng.size(2.5, 6), end - start)
    return start, end


def a_lasting_overdraft(life: Life) -> Span:
    start, end = life.span(130, 280, ago=0)
    _slide_into_overdraft(life, start, life.rng.uniform(1.6, 2.6), 30)
    return start, end


def cash_all_but_gone(life: Life) -> Span:
    start, end = life.span(120, 260, ago=0)
    life.floor = [life.month * life.rng.uniform(2, 4)] * len(life.floor)
    _slide_into_overdraft(life, start, 0, end - start - 70)
    return start, end


def high_cost_loans(life: Life) -> Span:
    rng, (start, end) = life.rng, life.span(60, 180, ago=25)
    _slide_into_overdraft(life, start - 30, rng.uniform(0, 0.4), 60)
    lenders = rng.sample(DEAR_LENDERS, rng.randint(2, 4))
    for lender, day in zip(lenders, rng.scatter(start, end, len(lenders)), strict=True):
        lent = tidy(rng.size(1000, 9000))
        life.receive(lender, day, lent, e.BORROWING)
        life.pay(lender, life.dates.monthly_from(day)[1:], lent * rng.uniform(0.15, 0.3), e.DEBIT)
    return start, life.today


def debt_collectors(life: Life) -> Span:
    rng, (start, end) = life.rng, life.span(70, 200, ago=0)
    _slide_into_overdraft(life, start - 30, rng.uniform(0, 0.4), 60)
    for number, collector in enumerate(rng.sample(COLLECTORS, rng.randint(1, 3))):
        days, by = life.dates.monthly_from(start + 20 * number), rng.choice((e.DEBIT, e.TRANSFER))
        life.pay(collector, days, tidy(life.month * rng.size(0.02, 0.12)), by)
    return start, end


def income_that_stopped(life: Life) -> Span:
    start = life.tagged("pay")[-life.rng.randint(3, 7)].day
    life.stop("pay", "bonus", start=start)
    return start, life.today


def overdrawn_before_pay_day(life: Life) -> Span:
    rng = life.rng
    pay_days = [entry.day for entry in life.tagged("pay")][-rng.randint(1, 3) :]
    life.floor = [150.0] * len(life.floor)
    for day in pay_days:
        bill = rng.size(900, 3500)
        life.pay(firm(rng, "MOTORS|HEATING|DENTAL"), day - 2, bill, tag=PLANNED)
        life.floor[day - 2 : day] = [-bill, -bill]
    return pay_days[0] - 2, pay_days[-1]


def uneven_drawings(life: Life) -> Span:
    rng, drawings = life.rng, life.tagged("pay")
    # Lean months, each made up the month after: a pattern that last year had too.
    for lean, full in zip(drawings[-2::-3], drawings[::-3], strict=False):
        held = round(lean.pence * rng.choice((0.6, 0.8, 1)), -4)
        held = lean.pence if held > lean.pence * 0.9 else int(held)
        lean.pence, full.pence = lean.pence - held, full.pence + held
    life.entries = [entry for entry in life.entries if entry.pence]
    return drawings[-5].day, drawings[-1].day


STORIES = (
    *(
        Story(tell, PROTECT, STRAIN, SALARIED, LITTLE_TO_DRAW_ON, single=True)
        for tell in (
            returned_payments,
            a_missed_mortgage,
            a_deepening_overdraft,
            a_lasting_overdraft,
            cash_all_but_gone,
            high_cost_loans,
            debt_collectors,
        )
    ),
    Story(income_that_stopped, PROTECT, STRAIN, ("executive", "partner"), (1, 4), ages=(38, 56)),
    Story(overdrawn_before_pay_day, HARMLESS, STRAIN, SALARIED),
    Story(uneven_drawings, HARMLESS, STRAIN, ("partner",)),
)
