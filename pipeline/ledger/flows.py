"""Say what each transaction does to a client's money."""

import numpy as np

from pipeline.core.arrays import first_of_each, numbered
from pipeline.core.category_names import CODE, Category
from pipeline.core.flows import FLOW_CODE, Flow
from pipeline.core.flows import PartyKind as Kind
from pipeline.ledger.rows import Ledger

REGULAR_MONTHS = 3  # Money that comes from one party in this many months is income, whatever it is called.
# Money put into these is staked, not saved. What comes back is neither income nor a refund.
STAKED = (Kind.GAMBLING, Kind.WALLET, Kind.CRYPTO, Kind.TRADING)
EARNED = (Kind.PAY, Kind.PENSION, Kind.OTHER_INCOME, Kind.RENT)
LENT = (Kind.LENDER, Kind.SHORT_TERM_LENDER, Kind.MORTGAGE)
# Money back from these is winnings, a loan or earnings, even if it equals a payment.
NEVER_REFUNDS = (
    Kind.INVESTMENT,
    *STAKED,
    *EARNED,
    Kind.LENDER,
    Kind.SHORT_TERM_LENDER,
    Kind.CASH,
    Kind.PROCEEDS,
)


def find_flows(ledger: Ledger, is_own: np.ndarray, is_undoing: np.ndarray) -> np.ndarray:
    is_in, party = ledger.amount < 0, ledger.party

    def of_party(values: np.ndarray) -> np.ndarray:
        return np.bincount(party, values)[party]

    could_be_refund = ~ledger.is_kind(*NEVER_REFUNDS, Kind.MORTGAGE, Kind.PERSON)
    is_regular = _is_regular(ledger) | (of_party(is_in & ledger.is_kind(Kind.PAY)) > 0)
    # A shop that pays in more than it is paid, month after month, is the employer.
    is_from_a_shop = ledger.is_kind(Kind.SHOP) & (ledger.category != CODE[Category.INCOME])
    is_from_a_shop &= ~(is_regular & (of_party(ledger.amount) < 0))
    is_refund = (
        is_from_a_shop
        | ledger.is_kind(Kind.RETURNED, Kind.TAX)
        | (could_be_refund & (of_party(ledger.amount) >= 0))
    )
    # An investment firm can be the employer, and its bonus need not say so.
    is_invested = ledger.is_kind(Kind.INVESTMENT)
    is_employer = 2 * of_party(is_in & (ledger.is_kind(Kind.PAY) | _is_like_net_pay(ledger))) > of_party(
        is_in
    )
    # One DRAWDOWN, from a party that is then repaid and never invested with, was a loan.
    is_lender = (of_party(is_invested) == 1) & (of_party(~is_in & ~is_invested) >= REGULAR_MONTHS - 1)
    rules = [
        (is_own, Flow.OWN_TRANSFER),
        (is_undoing, Flow.SPENDING),
        (ledger.is_kind(Kind.INVESTMENT, Kind.PENSION) & ~is_in, Flow.TO_INVESTMENTS),
        (~is_in, Flow.SPENDING),
        (is_invested & is_lender, Flow.BORROWING),
        (is_invested & ~is_employer, Flow.FROM_INVESTMENTS),
        (ledger.is_kind(*EARNED, Kind.INVESTMENT), Flow.INCOME),
        (ledger.is_kind(*LENT), Flow.BORROWING),
        (ledger.is_kind(*STAKED, Kind.PROCEEDS, Kind.FUNERAL, Kind.HOUSEHOLD), Flow.OTHER_IN),
        (is_refund, Flow.SPENDING),
        (is_regular, Flow.INCOME),
    ]
    codes = [np.int8(FLOW_CODE[flow]) for _, flow in rules]
    return np.select([holds for holds, _ in rules], codes, np.int8(FLOW_CODE[Flow.OTHER_IN]))


def _is_like_net_pay(ledger: Ledger) -> np.ndarray:
    """One odd sum, again and again. A portfolio's yield varies, and drawings make a round sum a year."""
    at, found = (
        np.flatnonzero(ledger.is_kind(Kind.INVESTMENT) & (ledger.amount < 0)),
        np.zeros(len(ledger.day), bool),
    )
    pence = np.rint(-100 * ledger.amount[at]).astype(np.int64)
    same_sum, is_round_a_year = numbered(ledger.party[at], pence), (12 * pence + 12) % 10_000 <= 24
    found[at] = (pence % 100 > 0) & ~is_round_a_year & (np.bincount(same_sum)[same_sum] >= REGULAR_MONTHS)
    return found


def _is_regular(ledger: Ledger) -> np.ndarray:
    """A short history cannot show a rhythm, so there the text's own category decides."""
    month, at = ledger.day // 30, np.flatnonzero(ledger.amount < 0)
    paid = at[first_of_each(numbered(ledger.party[at], month[at]))]
    months_paid = np.bincount(ledger.party[paid], minlength=len(month))[ledger.party]
    months_known = np.bincount(ledger.client[first_of_each(numbered(ledger.client, month))])[ledger.client]
    says_income = ledger.category == CODE[Category.INCOME]
    is_a_firm = ledger.is_kind(Kind.BUSINESS, Kind.BILL)  # A company can pay its owner only once a year.
    return (months_paid + is_a_firm >= REGULAR_MONTHS) | (says_income & (months_known <= REGULAR_MONTHS + 1))
