"""What could be checked for a client, and what could not."""

from math import isnan

from pipeline.concerns.client import Client
from pipeline.concerns.periods import ENOUGH_MONTHS
from pipeline.core import formats

NO_BALANCES = "no balances"
NO_INCOME = "no income shown"
NO_ASSETS = "no portfolio value"
SHORT = "short history"
EARLIER_METHOD = "analysed by an earlier version"
# An unknown payee could be a bookmaker, a lender or the client's own broker.
NOT_UNDERSTOOD = "payees not understood"
GUESSED_INCOME = "income only guessed at"
UNSEEN_CARD = "a card that is not in the book"
LARGE_SUMS = "large sums unexplained"
ONLY_AN_INITIAL = "an own account known only by an initial"
ONLY_CARDS = "only cards or loans"
STARTS_LATE = "an account's statements start late"
STOPS_EARLY = "an account's statements end early"
HAS_GAP = "an account's statements have a gap"
# Each check, and the gaps that rule it out.
CHECKS = {
    "spending sprees": {SHORT, STOPS_EARLY, UNSEEN_CARD},
    "gambling": {NOT_UNDERSTOOD, UNSEEN_CARD},
    "short-term credit": {NOT_UNDERSTOOD, GUESSED_INCOME},
    "crypto and CFDs": {NOT_UNDERSTOOD, LARGE_SUMS, EARLIER_METHOD},
    "repeated payments to someone": {LARGE_SUMS, ONLY_AN_INITIAL, EARLIER_METHOD},
    "payees who are new": {SHORT, STARTS_LATE, ONLY_AN_INITIAL, EARLIER_METHOD},
    "returned payments": {ONLY_CARDS, NOT_UNDERSTOOD, EARLIER_METHOD},
    "overdrafts and low cash": {
        NO_BALANCES,
        ONLY_CARDS,
        STOPS_EARLY,
        NO_INCOME,
        GUESSED_INCOME,
        EARLIER_METHOD,
    },
    "income stopping": {NO_INCOME, STOPS_EARLY, SHORT, GUESSED_INCOME, EARLIER_METHOD},
    "how long the money lasts": {
        NO_INCOME,
        NO_ASSETS,
        STOPS_EARLY,
        HAS_GAP,
        SHORT,
        NOT_UNDERSTOOD,
        GUESSED_INCOME,
        LARGE_SUMS,
        EARLIER_METHOD,
    },
    "life events": {STARTS_LATE, STOPS_EARLY, HAS_GAP, NOT_UNDERSTOOD, LARGE_SUMS, EARLIER_METHOD},
}
NO_STATEMENTS = "no bank statements"  # Of a client who has a portfolio. It stands for all the gaps above.

NO_ACTIVITY = "no portfolio activity"
NO_HOLDINGS = "no holdings"
UNPRICED = "holdings with no price"
NO_CASH = "trades without their cash"
NO_PROFILE = "no risk profile"
OLD_PRICES = "old or few prices"
UNKNOWN_CLASS = "much of the portfolio of unknown class"
UNPROVEN = "holdings that do not add up"
ENDS_EARLY = "portfolio files that end early"
NEW_PORTFOLIO = "under three months of portfolio activity"
_INCOMPLETE = {UNPROVEN, ENDS_EARLY}
_NO_FLOWS = {NO_ACTIVITY, NO_CASH, *_INCOMPLETE}
_NO_VALUE = {NO_HOLDINGS, UNPRICED, ENDS_EARLY}
PORTFOLIO_CHECKS = {
    "turnover and costs": {NO_ACTIVITY, NEW_PORTFOLIO, *_NO_VALUE, *_INCOMPLETE},
    "patterns of trading": {NO_ACTIVITY, NEW_PORTFOLIO, *_INCOMPLETE},
    "risk against the profile": {NO_PROFILE, UNKNOWN_CLASS, *_NO_VALUE},
    "concentration and leverage": {UNKNOWN_CLASS, *_NO_VALUE},
    "market falls and selling after them": {OLD_PRICES, *_NO_FLOWS, *_NO_VALUE},
    "investments sold for a new payee": {NEW_PORTFOLIO, *_NO_FLOWS},
    "how long the portfolio lasts": {NEW_PORTFOLIO, *_NO_FLOWS, *_NO_VALUE},
}


def find_gaps(client: Client, doubts: list[str]) -> list[str]:
    """Of their bank statements. `doubts` are the client's from `find_doubts`."""
    gaps = {
        NO_BALANCES: isnan(client.cash),
        NO_INCOME: isnan(client.monthly_income),
        NO_ASSETS: isnan(client.assets),
        SHORT: len(client.months_shown) <= ENOUGH_MONTHS,
        ONLY_CARDS: client.has_only_cards,
        STARTS_LATE: bool(client.late_starts),
        STOPS_EARLY: bool(client.early_ends),
        HAS_GAP: client.has_gap_in_year,
    }
    return [*(gap for gap, applies in gaps.items() if applies), *doubts]


def describe_checks(gaps: str, has_portfolio: bool = False) -> list[str]:
    """Up to three sentences, without their full stops. `gaps` are joined by commas."""
    found = gaps.split(", ")
    checks = ({} if NO_STATEMENTS in found else CHECKS) | (PORTFOLIO_CHECKS if has_portfolio else {})
    missed = [name for name, needs in checks.items() if needs.intersection(found)]
    made = [name for name in checks if name not in missed]
    sentences = [f"Checked: {formats.listing(made) or 'nothing'}"]
    if missed:
        why = ", ".join(gap for gap in found if gap != NO_STATEMENTS)
        sentences.append(f"Not checked ({why}): {formats.listing(missed)}")
    if NO_STATEMENTS in found:
        sentences.append("There are no bank statements, so spending and income were not checked")
    return sentences
