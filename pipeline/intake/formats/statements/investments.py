"""What the statements of investment accounts have in common."""

from dataclasses import replace
from decimal import Decimal

from pipeline.core.activity import Activity
from pipeline.intake.formats.statements.model import Line, is_out
from pipeline.intake.values.words import says

ZERO = Decimal()


def own_cash(amount: Decimal | str) -> str:
    return Activity.WITHDRAWAL if is_out(amount) else Activity.DEPOSIT


def interest(amount: Decimal | str) -> str:
    """On the account's cash. What is charged is a cost."""
    return Activity.FEE if is_out(amount) else Activity.INTEREST


def transfer(gained: Decimal) -> str:
    return Activity.TRANSFER_OUT if gained < 0 else Activity.TRANSFER_IN


def in_words(text: str, amount: Decimal | str) -> str:
    """The activity of a cash entry whose type says too little, or "" if its text says no more."""
    said = {
        "entry_tax": Activity.TAX,
        "entry_fee": Activity.FEE,
        "entry_payment": Activity.PAYMENT,
        "entry_dividend": Activity.DIVIDEND,
        "entry_interest": interest(amount),
        "entry_own_cash": own_cash(amount),
    }
    return next((activity for topic, activity in said.items() if says(text, topic)), "")


def shares_moved(units: Decimal, memo: str) -> str:
    """A retirement plan takes its fees as shares that leave."""
    return Activity.FEE if units < 0 and in_words(memo, units) == Activity.FEE else transfer(units)


def beside(line: Line, activity: str, amount: Decimal | str) -> Line:
    """A second row that one entry stands for, such as the dividend that pays for a reinvestment."""
    own_id = line.id and f"{line.id} {activity}"
    return replace(line, activity=activity, amount=amount, id=own_id, quantity="", price="", commission="")


def cash_holding(day: str, value: Decimal, currency: str = "") -> Line:
    return Line(day, ZERO, "Cash", currency=currency, activity=Activity.HOLDING, value=value)


def named(line: Line) -> Line:
    """With its security's name as its text, where it has no other."""
    line.merchant = line.merchant or line.security or line.symbol or line.isin
    return line
