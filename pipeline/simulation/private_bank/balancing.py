"""Makes a life add up: repays its cards, saves its surplus and covers its shortfalls."""

from itertools import accumulate
from math import ceil

from pipeline.simulation.private_bank import entries as e
from pipeline.simulation.private_bank.entries import Party
from pipeline.simulation.private_bank.life import STORY, Life
from pipeline.simulation.private_bank.parties import CARD_ISSUERS, brand
from pipeline.simulation.sampling import tidy

OWN_BANK = brand("Aldermoor Bank=ALDERMOOR BANK")
SAVINGS_RATE, OVERDRAFT_RATE = 0.03, 0.15
DAYS_TO_REPAY = 20
UNFORESEEN = (STORY, "occasion", "tax")  # No money is left in the current account for these.


def balance(life: Life) -> dict[str, int]:
    """Add the transfers that the life needs. Returns the opening balances, in pence."""
    _repay_card(life, e.CREDIT_CARD)
    _repay_card(life, e.OUTSIDE_CARD)
    current = life.floor[0] + life.month * life.rng.uniform(1, 1.5)
    savings = life.reserve * life.rng.uniform(0.6, 1)
    opening = {e.CURRENT: round(current * 100), e.SAVINGS: round(savings * 100), e.CREDIT_CARD: 0}
    _manage_cash(life, opening[e.CURRENT] / 100, opening[e.SAVINGS] / 100)
    life.entries = [x for x in life.entries if x.account != e.OUTSIDE_CARD and x.day < life.silent_from]
    return opening


def _by_day(life: Life, account: str, leave_out: tuple[str, ...] = ()) -> list[float]:
    pounds = [0.0] * (life.today + 1)
    for entry in life.entries:
        if entry.account == account and entry.tag not in leave_out:
            pounds[entry.day] += entry.pence / 100
    return pounds


def _repay_card(life: Life, card: str) -> None:
    issuer, repaid = life.rng.choice(CARD_ISSUERS), 0.0
    spent = list(accumulate(_by_day(life, card)))
    lag = life.rng.choice((0, 0, 1, 2))  # The card may show the money after it has left.
    for statement in life.dates.monthly(life.rng.randint(1, 28)):
        due, owed = statement + DAYS_TO_REPAY, round(-spent[statement] - repaid, 2)
        if owed <= 0 or due > life.today:
            continue
        due, repaid = life.dates.working[due], repaid + owed
        if card == e.OUTSIDE_CARD:
            life.pay(issuer, due, owed, e.DEBIT, tag="cards")
        elif due <= life.today:
            life.pay(Party(life.me.name, issuer.texts), due, owed, e.DEBIT, tag="cards", flow=e.OWN)
            thanks = Party(life.me.name, ("PAYMENT RECEIVED - THANK YOU",))
            life.receive(thanks, min(due + lag, life.today), owed, e.OWN, e.BANK, tag="cards", account=card)


def _manage_cash(life: Life, current: float, savings: float) -> None:
    moves, foreseen = _by_day(life, e.CURRENT), _by_day(life, e.CURRENT, UNFORESEEN)
    saved = _by_day(life, e.SAVINGS)
    sweeps, month_ends = set(life.dates.monthly(life.pay_day + 1)), set(life.dates.monthly(28))
    step = life.rng.choice((1000, 2500, 5000))
    for day in range(life.today + 1):
        current, savings = current + moves[day], savings + saved[day]
        if day in month_ends:
            earned, charged = round(savings * SAVINGS_RATE / 12, 2), round(-current * OVERDRAFT_RATE / 12, 2)
            interest = Party(OWN_BANK.name, ("GROSS INTEREST",))
            life.receive(interest, day, earned, e.INCOME, e.BANK, account=e.SAVINGS)
            savings += earned
            if charged > 0:
                life.pay(Party(OWN_BANK.name, ("ARRANGED O/D INT",)), day, charged, e.BANK)
                current -= charged
        if current < life.floor[day] and day < life.unaided_from:
            needed = ceil((life.floor[day] - current) / step) * step
            if needed <= savings:
                _move(life, e.SAVINGS, e.CURRENT, day, needed)
                savings -= needed
            else:
                life.draw(day, needed)
            current += needed
        elif day in sweeps and (spare := _spare(life, day, current, foreseen)) > 0:
            current -= spare
            if life.creditors:
                for creditor in life.creditors:
                    life.pay(creditor, day, spare / len(life.creditors))
            else:
                _move(life, e.CURRENT, e.SAVINGS, day, spare)
                savings += spare
            if savings > life.reserve * 1.25 and life.rng.chance(0.4):
                invested = min(tidy(savings - life.reserve), int(savings))
                life.pay(
                    life.portfolio, day, invested, note="TOP UP", flow=e.TO_INVESTMENTS, account=e.SAVINGS
                )
                savings -= invested


def _spare(life: Life, day: int, current: float, foreseen: list[float]) -> float:
    """What can leave today, in round money, and still cover the month ahead."""
    ahead = accumulate(foreseen[day + 1 : day + 31], initial=current)
    room = min(held - floor for held, floor in zip(ahead, life.floor[day:], strict=False))
    # The simulation ends before this month's bills do.
    unseen = max(day + 28 - life.today, 0) * life.budget / 365
    return (room - unseen) // 250 * 250


def _move(life: Life, source: str, target: str, day: int, pounds: float) -> None:
    life.pay(Party(life.me.name, (target.upper(),)), day, pounds, e.INTERNAL, flow=e.OWN, account=source)
    life.receive(Party(life.me.name, (source.upper(),)), day, pounds, e.OWN, e.INTERNAL, account=target)
