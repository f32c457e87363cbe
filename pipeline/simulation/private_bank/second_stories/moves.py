"""Steps that several stories share."""

from collections.abc import Sequence

from pipeline.simulation.private_bank import entries as e
from pipeline.simulation.private_bank.entries import Party
from pipeline.simulation.private_bank.life import Life
from pipeline.simulation.private_bank.parties import brands
from pipeline.simulation.sampling import tidy

WORKING = ("executive", "partner", "owner")
CARD_DEBTS = (
    "Tesco Bank=TESCO BANK CC; NewDay=NEWDAY LTD; M&S Bank=M&S CREDIT CARD; Sainsbury's Bank=SAINSBURYS BANK"
)


def one_of(life: Life, listing: str, mcc: int | None = None) -> Party:
    return life.rng.choice(brands(listing, mcc))


def every(life: Life, start: int, end: int, shortest: int, longest: int) -> list[int]:
    """Days from `start` to at most `end`, with gaps of `shortest` to `longest` days."""
    days = [start]
    while (day := days[-1] + life.rng.randint(shortest, longest)) <= end:
        days.append(day)
    return days


def rounded(life: Life, total: float, count: int, growth: float = 1) -> list[float]:
    """Parts of a total, as a person would type them."""
    return [tidy(part) for part in life.rng.split(total, count, growth)]


def shop(life: Life, shops: Sequence[Party], days: Sequence[int], total: float, growth: float = 1) -> None:
    for day, pounds in zip(days, life.rng.split(total, len(days), growth), strict=True):
        life.buy(life.rng.choice(shops), day, pounds)


def last_year(life: Life, flow: str) -> float:
    """Pounds of that flow in the last 365 days, with money out negative."""
    return sum(each.pence for each in life.entries if each.flow == flow and each.day > life.today - 365) / 100


def lose_income(life: Life, start: int) -> None:
    life.entries = [each for each in life.entries if each.flow != e.INCOME or each.day < start]


def tighten(life: Life, start: int, overdraft: float = 0, at_first: float = 1) -> None:
    """Leave no savings, and nothing over each month. The overdraft grows from `at_first` of its final depth."""
    life.stop("bonus", "tax", "saving", "drawdown", "school", "holiday", "occasion")
    factor = life.rng.uniform(0.8, 0.9) * last_year(life, e.INCOME) / -last_year(life, e.SPENDING)
    for each in life.entries:
        if each.flow == e.SPENDING:
            each.pence = round(each.pence * factor)
    life.reserve, life.creditors = 0, life.rng.sample(brands(CARD_DEBTS), 2)
    for day in range(start, life.today + 1):
        life.floor[day] = -overdraft * (at_first + (1 - at_first) * (day - start) / (life.today - start))
