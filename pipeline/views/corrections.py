"""Labels and corrections, in a manager's words."""

from pipeline.core.flows import PartyKind as Kind
from pipeline.ledger.corrections import EARNINGS
from pipeline.parties.labels import LABELS
from pipeline.store.kinds import Corrects
from pipeline.store.records import Correction

_GROUPS: dict[str, dict[str, str]] = {
    "Still their own money": {
        Kind.OWN_ACCOUNT: "Their own account",
        Kind.INVESTMENT: "Their portfolio or investments",
        Kind.PENSION: "Their pension",
        Kind.CARD: "Their credit card",
    },
    "People": {
        Kind.PERSON: "Family, a friend or another person",
        Kind.HOUSEHOLD: "A partner, or someone else in their household",
        Kind.STAFF: "Staff, such as a cleaner or nanny",
    },
    "Money that they receive": {
        Kind.PAY: "Pay, bonus or drawings",
        Kind.OTHER_INCOME: "Dividends, interest or benefits",
        Kind.PROCEEDS: "Sale proceeds, a gift or an inheritance",
    },
    "Home and commitments": {
        Kind.TAX: "Tax",
        Kind.MORTGAGE: "Mortgage",
        Kind.RENT: "Rent, paid or received",
        Kind.SCHOOL: "School fees",
        Kind.CARE: "Care fees",
        Kind.BABY: "Baby or childcare",
        Kind.CHARITY: "Charity",
    },
    "Services and large outlays": {
        Kind.TRADE: "A builder or other trade",
        Kind.PROFESSIONAL: "A solicitor, accountant or other professional",
        Kind.FAMILY_LAW: "Family law or maintenance",
        Kind.FUNERAL: "Funeral or probate",
        Kind.DEALER: "Cars, art, jewellery or a wedding",
    },
    "Shops and bills": {name: name for name in sorted(LABELS) if name not in list(Kind)},
    "Borrowing": {
        Kind.LENDER: "A loan",
        Kind.SHORT_TERM_LENDER: "A short-term or high-cost loan",
        Kind.DEBT_COLLECTOR: "A debt collector",
        Kind.BANK_CHARGE: "Overdraft or unpaid-item fees",
    },
    "Bets and money that is hard to trace": {
        Kind.GAMBLING: "Gambling",
        Kind.CRYPTO: "Crypto",
        Kind.TRADING: "CFDs or spread bets",
        Kind.WALLET: "An e-wallet",
        Kind.REMITTANCE: "Remittances abroad",
        Kind.GIFT_CARD: "Gift cards",
        Kind.CASH: "Cash",
    },
    "Anything else": {Kind.RETURNED: "A returned payment", Kind.BUSINESS: "Not known"},
}
_WORDS = {label: words for group in _GROUPS.values() for label, words in group.items()}


def label_choices(money_in: bool) -> dict[str, dict[str, str]]:
    """By heading, the words for each label that fits a transaction's direction."""
    groups = {
        heading: {str(label): words for label, words in group.items() if money_in or label not in EARNINGS}
        for heading, group in _GROUPS.items()
    }
    return {heading: group for heading, group in groups.items() if group}


def label_in_words(label: str | None) -> str:
    return _WORDS.get(label or Kind.BUSINESS, str(label))


def subject_of(correction: Correction) -> str:
    return f"“{correction.text}”" if correction.applies_to == Corrects.WORDING else correction.party


def changes_of(correction: Correction) -> str:
    if correction.applies_to == Corrects.BANK_CATEGORY:
        return f"Read as {correction.label}"
    if correction.merged_into:
        verb = "Merged with"
    elif correction.applies_to == Corrects.WORDING:
        verb = "Split off as"
    else:
        verb = "Renamed"
    parts = [
        correction.name and f"{verb} {correction.name}",
        correction.label and label_in_words(correction.label),
    ]
    return ". ".join(filter(None, parts))


def described(correction: Correction) -> str:
    return f"{subject_of(correction)}: {changes_of(correction)}"
