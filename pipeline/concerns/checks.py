"""What could be checked for a client, and what could not."""

from math import isnan

from pipeline.concerns.client import Client
from pipeline.concerns.periods import ENOUGH_MONTHS
from pipeline.core import formats

NO_BALANCES, NO_INCOME, NO_ASSETS, SHORT = (
    "no balances",
    "no income shown",
    "no portfolio value",
    "short history",
)
EARLIER_METHOD = "analysed by an earlier version"
# An unknown payee could be a bookmaker, a lender or the client's own broker.
NOT_UNDERSTOOD = "payees not understood"
GUESSED_INCOME = "income only guessed at"
UNSEEN_CARD = "a card that is not in the book"
LARGE_SUMS = "large sums unexplained"
ONLY_AN_INITIAL = "an own account known only by an initial"
# Each check, and the gaps that rule it out.
CHECKS = {
    "spending sprees": {SHORT, UNSEEN_CARD},
    "gambling": {NOT_UNDERSTOOD, UNSEEN_CARD},
    "short-term credit": {NOT_UNDERSTOOD, GUESSED_INCOME},
    "crypto and CFDs": {NOT_UNDERSTOOD, LARGE_SUMS, EARLIER_METHOD},
    "repeated payments to someone": {LARGE_SUMS, ONLY_AN_INITIAL, EARLIER_METHOD},
    "payees who are new": {SHORT, ONLY_AN_INITIAL, EARLIER_METHOD},
    "returned payments": {NOT_UNDERSTOOD, EARLIER_METHOD},
    "overdrafts and low cash": {NO_BALANCES, NO_INCOME, GUESSED_INCOME, EARLIER_METHOD},
    "income stopping": {NO_INCOME, SHORT, GUESSED_INCOME, EARLIER_METHOD},
    "how long the money lasts": {
        NO_INCOME,
        NO_ASSETS,
        SHORT,
        NOT_UNDERSTOOD,
        GUESSED_INCOME,
        LARGE_SUMS,
        EARLIER_METHOD,
    },
    "life events": {NOT_UNDERSTOOD, LARGE_SUMS, EARLIER_METHOD},
}


def find_gaps(client: Client, doubts: list[str]) -> str:
    """Joined by commas. `doubts` are the client's from `find_doubts`."""
    gaps = {
        NO_BALANCES: isnan(client.cash),
        NO_INCOME: isnan(client.monthly_income),
        NO_ASSETS: isnan(client.assets),
        SHORT: len(client.months_shown) <= ENOUGH_MONTHS,
    }
    return ", ".join([*(gap for gap, applies in gaps.items() if applies), *doubts])


def describe_checks(gaps: str) -> list[str]:
    """One or two sentences, without their full stops."""
    found = set(gaps.split(", "))
    missed = [name for name, needs in CHECKS.items() if needs & found]
    checked = f"Checked: {formats.listing([name for name in CHECKS if name not in missed])}"
    return [checked, f"Not checked ({gaps}): {formats.listing(missed)}"] if missed else [checked]
