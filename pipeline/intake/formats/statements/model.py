"""What every statement format is read into."""

import re
from dataclasses import dataclass, field
from decimal import Decimal

from pipeline.core.errors import InputError

BOOKED, PENDING, CANCELLED, RECALLED, VALUATION = "Booked", "Pending", "Cancelled", "Recalled", "Valuation"


@dataclass(slots=True)
class Line:
    """The fields are named after their roles."""

    date: str
    amount: Decimal | str  # as written, if it is not a number
    merchant: str = ""
    description: str = ""
    reference: str = ""
    currency: str = ""  # where it may differ from the statement's
    category: str = ""
    mcc: str = ""
    status: str = BOOKED
    id: str = ""
    corrects: str = ""  # the id whose place it takes, which may be its own
    balance: Decimal | str = ""
    original_amount: Decimal | str = ""
    original_currency: str = ""
    activity: str = ""  # an Activity, or the file's own word where that is not known
    isin: str = ""
    symbol: str = ""
    security: str = ""
    security_type: str = ""
    quantity: Decimal | str = ""
    price: Decimal | str = ""
    value: Decimal | str = ""
    commission: Decimal | str = ""

    @property
    def moved(self) -> Decimal:
        """What it did to the balance."""
        is_booked = self.status in (BOOKED, RECALLED)
        return self.amount if is_booked and isinstance(self.amount, Decimal) else Decimal()


@dataclass
class Statement:
    account: str = ""
    currency: str = ""
    lines: list[Line] = field(default_factory=list)
    opening: Decimal | None = None
    closing: Decimal | None = None
    is_cut_short: bool = False
    has_page_before: bool = False
    has_page_after: bool = False
    is_advice: bool = False  # of entries that the account's statement will book
    meets_totals: bool = False  # which prove it, where it has no balances
    rounding: Decimal = Decimal()  # by which its lines may miss the closing balance


def number(text: object, is_debit: bool = False) -> Decimal | str:
    """The last point or comma is the decimal mark. What is not a number is returned as written."""
    written = "" if text is None else str(text).strip()
    plain = re.sub(r"[.,](?=.*[.,])|\s", "", written).replace(",", ".")
    if not re.fullmatch(r"[-+]?(\d{1,20}\.?\d{0,20}|\.\d{1,20})([eE][-+]?0?\d)?", plain):
        return written
    return -abs(Decimal(plain)) if is_debit else Decimal(plain)


def figure(text: object, is_debit: bool = False) -> Decimal | None:
    return value if isinstance(value := number(text, is_debit), Decimal) else None


def is_out(amount: Decimal | str) -> bool:
    return isinstance(amount, Decimal) and amount < 0


def negated(amount: Decimal | str) -> Decimal | str:
    return -amount if isinstance(amount, Decimal) else amount


def incomplete(name: str, format: str) -> InputError:
    return InputError(f"{name} is a damaged or incomplete {format} statement. Download it again.")
