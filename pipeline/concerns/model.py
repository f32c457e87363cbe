"""What a concern is, and the values that shape one. Cheap to import."""

from datetime import date
from enum import StrEnum
from typing import Literal

from pydantic import BaseModel, Field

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


class ConcernLimits(BaseModel, frozen=True, allow_inf_nan=False):
    extra_weeks: float = Field(
        1.25,
        ge=0.5,
        le=52,
        title="Smallest rise",
        description="Spending above the usual that a concern needs, in the client's baseline weeks.",
    )
    income_share: float = Field(
        0.1,
        ge=0,
        le=3,
        title="Smallest share of income",
        description="Where pay is shown, a rise must also reach this share of a month's income.",
    )
    deviations: float = Field(
        4.5,
        ge=2,
        le=10,
        title="How unusual",
        description="How far a rise must lie outside the client's normal variation, in standard deviations.",
    )
    gambling_share: float = Field(
        0.1,
        ge=0.01,
        le=2,
        title="Heavy week of gambling",
        description="A week's gambling counts once it passes this share of a baseline week.",
    )
    marker_weeks: float = Field(
        1.25,
        ge=0.1,
        le=52,
        title="Smallest gambling or credit",
        description="What heavy gambling or stacked credit must add up to, in baseline weeks.",
    )
    credit_plans: int = Field(
        3,
        ge=2,
        le=10,
        title="Stacked credit",
        description="How many lenders or repayment plans within eight weeks count as stacking.",
    )
    payee_months: float = Field(
        1,
        ge=0.05,
        le=60,
        title="Money going to someone",
        description="What repeated payments to one payee must add up to, in months of the client's means.",
    )
    repeated_payments: int = Field(
        4, ge=2, le=50, title="Repeated", description="How many payments to one payee count as repeated."
    )
    rise: float = Field(
        3,
        ge=1.2,
        le=100,
        title="Rising",
        description="The multiple of their earlier pace that payments to a known payee must reach.",
    )
    large_months: float = Field(
        3,
        ge=0.5,
        le=120,
        title="A large sum",
        description="For savings sent on within days, in months of the client's means.",
    )
    venture_months: float = Field(
        1,
        ge=0.05,
        le=60,
        title="Heavy funding",
        description="What new funding of crypto, CFDs or e-wallets must add up to, in months of the client's means.",
    )
    overdrawn_days: int = Field(
        28, ge=1, le=182, title="Lasting overdraft", description="Days overdrawn within half a year."
    )
    low_cash: float = Field(
        0.18,
        ge=0,
        le=3,
        title="Cash all but gone",
        description="A week's average cash under this share of a month's income, with nothing to draw on.",
    )
    runway_years: float = Field(
        5,
        ge=0.5,
        le=40,
        title="Beyond their means",
        description="Spending above income counts if it would use up cash and assets within this many years.",
    )
    affordable_share: float = Field(
        0.05,
        ge=0,
        le=1,
        title="Affordable rise",
        description="A spree under this share of cash and assets is an event, and no concern.",
    )
    lapse_weeks: int = Field(
        26,
        ge=1,
        le=40,
        title="Lapse after",
        description="Weeks after its last payment that a concern lapses.",
    )


class PortfolioLimits(BaseModel, frozen=True, allow_inf_nan=False):
    turnover: float = Field(
        6,
        ge=1,
        le=100,
        title="High turnover",
        description="A year's purchases, as a multiple of the mean value.",
    )
    careful_turnover: float = Field(
        2,
        ge=1,
        le=100,
        title="High turnover, with care",
        description="The same for a cautious client, or against a quiet past.",
    )
    costs: float = Field(
        0.2,
        ge=0.01,
        le=1,
        title="High costs",
        description="A year's fees, commissions and margin interest, as a share of the mean value.",
    )
    careful_costs: float = Field(
        0.06,
        ge=0.01,
        le=1,
        title="High costs, with care",
        description="The same for a cautious client, or against a quiet past.",
    )
    one_company: float = Field(
        0.25,
        ge=0.05,
        le=1,
        title="Concentrated",
        description="The share of a client's known wealth that is much to have in one company.",
    )
    smallest_sum: float = Field(
        2500,
        ge=0,
        title="Smallest sum at stake",
        description="In the book's currency. A portfolio's concern or event needs at least this.",
    )
    cautious_class: int = Field(
        3,
        ge=1,
        le=7,
        title="Cautious",
        description="The highest risk class, from 1 to 7, that suits this profile.",
    )
    moderately_cautious_class: int = Field(
        4,
        ge=1,
        le=7,
        title="Moderately cautious",
        description="The highest risk class, from 1 to 7, that suits this profile.",
    )
    balanced_class: int = Field(
        5,
        ge=1,
        le=7,
        title="Balanced",
        description="The highest risk class, from 1 to 7, that suits this profile.",
    )
    moderately_adventurous_class: int = Field(
        6,
        ge=1,
        le=7,
        title="Moderately adventurous",
        description="The highest risk class, from 1 to 7, that suits this profile.",
    )
    adventurous_class: int = Field(
        7,
        ge=1,
        le=7,
        title="Adventurous",
        description="The highest risk class, from 1 to 7, that suits this profile.",
    )

    @property
    def risk_classes(self) -> list[int]:
        """From the most cautious profile to the most adventurous."""
        return [
            self.cautious_class,
            self.moderately_cautious_class,
            self.balanced_class,
            self.moderately_adventurous_class,
            self.adventurous_class,
        ]


class Seasons(BaseModel, frozen=True):
    """The weeks in which the whole book spends more. Each list has a value a week, from `start`."""

    start: date | None = None
    lifts: dict[Category, list[float]] = {}  # A client's extra spending, in their baseline weeks.


def severity_in_words(severity: float) -> Literal["Low", "Medium", "High"]:
    return "High" if severity >= HIGH else "Medium" if severity >= MEDIUM else "Low"
