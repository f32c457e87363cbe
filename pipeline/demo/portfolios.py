"""The demo's custodian: who has a portfolio, and what happens in it."""

from pipeline.simulation.portfolios import STORIES, Custodian
from pipeline.simulation.private_bank import PrivateBank

# Of harm and of its look-alikes there is a selection, and every event is told once.
BANKED = (
    "churned by the firm", "ever larger purchases after losses", "a change of model", "a small play account",
    "newly in one company", "a leveraged fund held for weeks", "a founder selling down", "one broad fund",
    "sold everything in the fall", "sold to buy a house", "sold at a loss and bought the like",
    "tax paid from the portfolio", "down by a tenth", "long in cash", "fees and no review", "a bond maturing",
    "a long standing holding",
)  # fmt: skip
# These clients bank elsewhere.
UNBANKED = (
    "sold and paid to a new person", "ever larger withdrawals", "drawing a few per cent", "a monthly savings plan",
    "securities leaving", "a deposit not invested", None, None,
)  # fmt: skip
WITHOUT_A_PORTFOLIO = 12


def assign_portfolios(bank: PrivateBank, free: list[str]) -> tuple[Custodian, list[str]]:
    """`free` are the clients with no story at the bank. Also returns those whose portfolio is not in the book."""
    chosen = dict(zip(free, (*UNBANKED, *BANKED), strict=False))
    custodian = Custodian(bank, STORIES, chosen, share=0, unbanked=free[: len(UNBANKED)])
    return custodian, free[len(chosen) :][:WITHOUT_A_PORTFOLIO]
