"""Find money that only moved between a client's own accounts, by its two legs."""

import numpy as np

from pipeline.core.arrays import run_ends
from pipeline.core.flows import PartyKind as Kind
from pipeline.ledger.pairs import pair_up
from pipeline.ledger.rows import Ledger

CLEARING_DAYS = 5
_UNSURE = (Kind.BUSINESS, Kind.BILL, Kind.PERSON, Kind.WALLET, Kind.REMITTANCE, Kind.INVESTMENT, Kind.LENDER)


def paired_legs(ledger: Ledger, same_sum: np.ndarray, is_nameless: np.ndarray) -> np.ndarray:
    """True for both legs. Those whose words say so are paired first, so that money sent on is not taken for one."""
    says_so, is_out, is_in = ledger.is_kind(Kind.OWN_ACCOUNT, Kind.CARD), ledger.amount > 0, ledger.amount < 0
    could_be, is_paired = says_so | ledger.is_kind(*_UNSURE, Kind.CASH), np.zeros(len(same_sum), bool)
    is_cash = ledger.is_kind(Kind.CASH)  # A savings account calls any payment a WITHDRAWAL.

    def fits(one: np.ndarray, other: np.ndarray) -> np.ndarray:
        is_no_chance = ~(is_cash[one] | is_cash[other]) & (
            (ledger.day[other] - ledger.day[one] <= 1)
            | (ledger.party[one] == ledger.party[other])
            | (is_nameless[one] & is_nameless[other])
            | (ledger.amount[one] % 1 != 0)
        )
        is_elsewhere = ledger.account[one] != ledger.account[other]
        return (says_so[one] & says_so[other]) | (
            is_elsewhere & (says_so[one] | says_so[other] | is_no_chance)
        )

    for candidates in (says_so, could_be):
        for first, second in (
            (is_out, is_in),
            (is_in, is_out),
        ):  # A card is often credited before the bank pays.
            free = candidates & ~is_paired
            for legs in pair_up(same_sum, ledger.day, free & first, free & second, CLEARING_DAYS, fits):
                is_paired[legs] = True
    return is_paired


def repays_a_card_in_the_book(ledger: Ledger, is_paired: np.ndarray) -> np.ndarray:
    """Repayments with no other leg: the card's file lists only purchases, or ends a little sooner."""
    is_repayment, clients = ledger.is_kind(Kind.CARD) & (ledger.amount > 0), ledger.client.max(initial=-1) + 1
    is_purchase = ledger.is_kind(Kind.SHOP)
    pays_its_way = np.bincount(ledger.account, is_repayment | ((ledger.amount < 0) & ~is_purchase)) > 0
    purchases = np.bincount(ledger.client, ledger.amount * ~pays_its_way[ledger.account], clients)
    unpaired = np.bincount(ledger.client, ledger.amount * (is_repayment & ~is_paired), clients)
    usually_paired = np.bincount(ledger.party, is_repayment * np.where(is_paired, 1, -1)) > 0
    is_clearing = ledger.day[run_ends(ledger.client)][ledger.client] - ledger.day <= CLEARING_DAYS
    return is_repayment & (
        (purchases > unpaired / 2)[ledger.client] | (usually_paired[ledger.party] & is_clearing)
    )


def on_a_card(ledger: Ledger) -> np.ndarray:
    """Rows of an account that is mostly used at shops, is seldom in credit, and has no sign of a bank account."""

    def count(rows: np.ndarray) -> np.ndarray:
        return np.bincount(ledger.account, rows)

    is_out = ledger.amount > 0
    is_for_shopping = count(is_out & ledger.is_kind(Kind.SHOP)) > count(is_out) / 2
    in_credit = count(ledger.balance > 0) > count(ledger.balance < 0)
    is_a_bank_account = (
        count(ledger.is_kind(Kind.PAY, Kind.PENSION, Kind.MORTGAGE, Kind.RENT, Kind.TAX, Kind.OWN_ACCOUNT))
        > 0
    )
    return (is_for_shopping & ~in_credit & ~is_a_bank_account)[ledger.account]
