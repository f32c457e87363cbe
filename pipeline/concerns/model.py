"""The kinds of concern and event. Cheap to import."""

from datetime import date
from enum import StrEnum
from typing import Literal

from pydantic import BaseModel

from pipeline.core.category_names import Category

HISTORY_WEEKS = 66  # The heatmap's 40 weeks, and half a year before them to compare with.
ACTIVE_WEEKS = 12  # Without this many behind it, spending cannot be called a change.
DISCRETIONARY = (
    Category.ENTERTAINMENT,
    Category.ONLINE_SHOP,
    Category.PERSONAL_CARE,
    Category.CLOTHING_SHOP,
    Category.RESTAURANT,
    Category.CAFE,
    Category.HOME_SHOP,
    Category.PUB_BAR,
    Category.TAKEAWAY,
    Category.SPORTS_SHOP,
    Category.CASH,
)
MARKERS = (Category.GAMBLING, Category.SHORT_TERM_CREDIT)
MEDIUM, HIGH = 4, 10


class Family(StrEnum):
    TO_SOMEONE = "Money going to someone"
    CHASING = "Chasing losses"
    STRAIN = "Under strain"
    BEYOND_MEANS = "Beyond their means"
    SPREES = "Spending sprees"
    HEAVY_TRADING = "Heavy trading"
    TOO_RISKY = "More risk than agreed"
    SOLD_IN_A_FALL = "Sold in a fall"


class Kind(StrEnum):
    NEW_PAYEE = "Repeated payments to a new payee"
    RISING_PAYEE = "Rising payments to one payee"
    SENT_ON = "Savings sent on to new payees"
    REMITTANCES = "Repeated remittances"
    GIFT_CARDS = "Repeated gift cards or round sums"
    CASH_RUN = "Run of large cash withdrawals"
    PAID_TWICE = "Same bill paid several times"
    WATCHED = "Payee on the watch list"
    GAMBLING = "Heavy gambling"
    WALLETS = "Heavy funding of e-wallets"
    TRADING = "Heavy funding of crypto or CFDs"
    RETURNED = "Returned payments"
    MORTGAGE = "Missed mortgage"
    OVERDRAFT = "Lasting overdraft"
    CASH_GONE = "Cash all but gone"
    CREDIT = "Stacked credit"
    COLLECTORS = "Debt collectors"
    INCOME_STOPPED = "Income stopped"
    BEYOND_MEANS = "Spending above income"
    BINGE = "Burst of spending"
    ESCALATION = "Sustained rise"
    PAY_DAY = "Sprees after pay day"
    MONTHLY = "Monthly sprees"  # The same, where the statements show no pay.
    SOLD_AND_SENT = "Investments sold for a new payee"
    DRAWN_DOWN = "Portfolio being drawn down"
    TURNOVER = "High turnover"
    COSTS = "High portfolio costs"
    IN_AND_OUT = "Buying and soon selling"
    RAISED_STAKES = "Larger purchases after losses"
    SWITCHES = "Funds switched at a charge"
    ABOVE_PROFILE = "Far above the risk profile"
    ONE_COMPANY = "Newly concentrated in one company"
    LEVERAGED = "Leveraged funds held for weeks"
    MARGIN = "Growing margin borrowing"
    SOLD_IN_A_FALL = "Sold after a fall and left in cash"


_FAMILIES = {
    Family.TO_SOMEONE: (
        "NEW_PAYEE RISING_PAYEE SENT_ON REMITTANCES GIFT_CARDS CASH_RUN PAID_TWICE WATCHED SOLD_AND_SENT"
    ),
    Family.CHASING: "GAMBLING WALLETS TRADING",
    Family.STRAIN: "RETURNED MORTGAGE OVERDRAFT CASH_GONE CREDIT COLLECTORS INCOME_STOPPED",
    Family.BEYOND_MEANS: "BEYOND_MEANS DRAWN_DOWN",
    Family.SPREES: "BINGE ESCALATION PAY_DAY MONTHLY",
    Family.HEAVY_TRADING: "TURNOVER COSTS IN_AND_OUT RAISED_STAKES SWITCHES",
    Family.TOO_RISKY: "ABOVE_PROFILE ONE_COMPANY LEVERAGED MARGIN",
    Family.SOLD_IN_A_FALL: "SOLD_IN_A_FALL",
}
FAMILY = {str(Kind[name]): str(family) for family, names in _FAMILIES.items() for name in names.split()}
PORTFOLIO_KINDS = tuple(Kind)[tuple(Kind).index(Kind.SOLD_AND_SENT) :]
# Their `rate` is a sum that is held or owed, where others' is money a week.
LEVELS = (
    Kind.OVERDRAFT,
    Kind.CASH_GONE,
    Kind.ABOVE_PROFILE,
    Kind.ONE_COMPANY,
    Kind.LEVERAGED,
    Kind.MARGIN,
    Kind.SOLD_IN_A_FALL,
)


class EventKind(StrEnum):
    FUNERAL = "Funeral or probate"
    RETIREMENT = "Pay giving way to a pension"
    NEW_CHILD = "New child"
    FAMILY_LAW = "Family-law fees or maintenance"
    CARE = "Care fees starting"
    WINDFALL = "Windfall"
    OTHER_MANAGER = "Money leaving for another manager"
    UNKNOWN_FIRM = "Large payment to an unknown firm"
    NEW_PERSON = "Large payment to a new person"
    SILENT = "Accounts gone silent"
    REVIEW = "Review falling due"
    NO_CONTACT = "No contact for a year"
    FOLLOW_UP = "Follow-up due"
    DOWN_A_TENTH = "Portfolio down by a tenth"
    LONG_IN_CASH = "Long in cash"
    SOLD_TO_CASH = "Sold and left in cash"
    TRANSFERRED_OUT = "Investments leaving for another firm"
    NOT_INVESTED = "Deposit not invested"
    FEES_NO_REVIEW = "Fees with the review overdue"
    BUILDING = "Building work"
    PURCHASE = "Large purchase"
    HOLIDAY = "Holiday"
    NEW_EMPLOYER = "New employer"
    SCHOOL = "School fees starting"
    AFFORDABLE_RISE = "Affordable rise"
    REBALANCE = "Rebalance"
    MATURITY = "Bond matured"
    CONCENTRATED = "Long-standing concentrated holding"


JUST_NOTED = tuple(EventKind)[tuple(EventKind).index(EventKind.BUILDING) :]
PORTFOLIO_EVENTS = (
    EventKind.DOWN_A_TENTH,
    EventKind.LONG_IN_CASH,
    EventKind.SOLD_TO_CASH,
    EventKind.TRANSFERRED_OUT,
    EventKind.NOT_INVESTED,
    EventKind.FEES_NO_REVIEW,
    EventKind.REBALANCE,
    EventKind.MATURITY,
    EventKind.CONCENTRATED,
)


class Seasons(BaseModel, frozen=True):
    """The weeks in which the whole book spends more. Each list has a value a week, from `start`."""

    start: date | None = None
    lifts: dict[Category, list[float]] = {}  # A client's extra spending, in their baseline weeks.


def severity_in_words(severity: float) -> Literal["Low", "Medium", "High"]:
    return "High" if severity >= HIGH else "Medium" if severity >= MEDIUM else "Low"
