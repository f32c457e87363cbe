"""A party's label, and what follows from it: its kind, its category, its heading and its flow in each direction."""

from typing import NamedTuple

from pipeline.core.category_names import Category
from pipeline.core.flows import Flow
from pipeline.core.flows import PartyKind as Kind

UNSEEN_CARD = "A card that is not in the book"


class Label(NamedTuple):
    kind: Kind
    category: Category  # Of money out.
    # None where it could be a refund, income or neither, so the party's behaviour decides.
    money_in: Flow | None
    heading: str = ""  # What its spending is listed under, if not the category.
    money_out: Flow = Flow.SPENDING
    # Whatever its name resembles. Otherwise only where the text gives no category.
    sets_category: bool = False


_MOVED, _OTHER, _BILLS, _FINANCES = Category.TRANSFER, Category.OTHER, Category.BILLS, Category.FINANCES
_NONE = Category.UNCATEGORISED
_REFUND = Flow.SPENDING

_KINDS = [
    Label(Kind.OWN_ACCOUNT, _MOVED, Flow.OWN_TRANSFER, money_out=Flow.OWN_TRANSFER, sets_category=True),
    Label(Kind.INVESTMENT, _MOVED, Flow.FROM_INVESTMENTS, money_out=Flow.TO_INVESTMENTS, sets_category=True),
    Label(Kind.CARD, _MOVED, Flow.OWN_TRANSFER, UNSEEN_CARD, sets_category=True),
    Label(Kind.HOUSEHOLD, _NONE, Flow.OTHER_IN, "To the household"),
    Label(Kind.PERSON, _NONE, None, "Payments to people"),
    Label(Kind.PAY, _NONE, Flow.INCOME),
    Label(Kind.PENSION, _NONE, Flow.INCOME, money_out=Flow.TO_INVESTMENTS),
    Label(Kind.OTHER_INCOME, _NONE, Flow.INCOME),
    Label(Kind.PROCEEDS, _NONE, Flow.OTHER_IN),
    Label(Kind.TAX, _BILLS, _REFUND, Kind.TAX, sets_category=True),
    Label(Kind.MORTGAGE, _BILLS, Flow.BORROWING, Kind.MORTGAGE),
    Label(Kind.RENT, _BILLS, Flow.INCOME, Kind.RENT),
    Label(Kind.SCHOOL, Category.EDUCATION, None, Kind.SCHOOL),
    Label(Kind.CARE, _BILLS, None, Kind.CARE, sets_category=True),
    Label(Kind.STAFF, _OTHER, None, Kind.STAFF),
    Label(Kind.TRADE, _OTHER, None, "Trades"),
    Label(Kind.PROFESSIONAL, _OTHER, None, "Professional fees"),
    Label(Kind.FAMILY_LAW, _OTHER, None, Kind.FAMILY_LAW),
    Label(Kind.FUNERAL, _OTHER, Flow.OTHER_IN, Kind.FUNERAL),
    Label(Kind.BABY, Category.FAMILY, None, Kind.BABY),
    Label(Kind.DEALER, _OTHER, None, "Cars, art and occasions"),
    Label(Kind.CHARITY, _OTHER, None, Kind.CHARITY),
    Label(Kind.CRYPTO, _MOVED, Flow.OTHER_IN, Kind.CRYPTO, sets_category=True),
    Label(Kind.TRADING, _MOVED, Flow.OTHER_IN, Kind.TRADING, sets_category=True),
    Label(Kind.GAMBLING, Category.GAMBLING, Flow.OTHER_IN),
    Label(Kind.WALLET, _MOVED, Flow.OTHER_IN, "E-wallets", sets_category=True),
    Label(Kind.REMITTANCE, _MOVED, None, "Remittances", sets_category=True),
    Label(Kind.GIFT_CARD, _OTHER, None, Kind.GIFT_CARD),
    Label(Kind.LENDER, _FINANCES, Flow.BORROWING, "Loan repayments"),
    Label(Kind.SHORT_TERM_LENDER, Category.SHORT_TERM_CREDIT, Flow.BORROWING),
    Label(Kind.DEBT_COLLECTOR, _FINANCES, None, "Loan repayments", sets_category=True),
    Label(Kind.BANK_CHARGE, _FINANCES, None),
    Label(Kind.RETURNED, _NONE, _REFUND),
    Label(Kind.CASH, Category.CASH, None),
    Label(Kind.BILL, _NONE, None),
    Label(Kind.BUSINESS, _NONE, None),
    Label(Kind.SHOP, _NONE, None),
]
BY_KIND = {label.kind: label for label in _KINDS}
# Money put into these is staked, not saved. What comes back is neither income nor a refund.
STAKED = (Kind.GAMBLING, Kind.WALLET, Kind.CRYPTO, Kind.TRADING)

_HAVE_A_KIND = {Category.GAMBLING, Category.SHORT_TERM_CREDIT, Category.CASH, _MOVED, _NONE, Category.INCOME}
_SHOPS = {
    str(category): Label(Kind.BILL if category in (_BILLS, _FINANCES) else Kind.SHOP, category, None)
    for category in Category
    if category not in _HAVE_A_KIND
}
# By name. A plain shop or bill goes by its category, such as Supermarket.
LABELS = {str(kind): label for kind, label in BY_KIND.items()} | _SHOPS
