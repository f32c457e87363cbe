"""Reasons to get in touch, and what is just noted."""

from pipeline.simulation.portfolios import securities as s
from pipeline.simulation.portfolios.portfolio import Portfolio
from pipeline.simulation.portfolios.story import BOLD, EVENT, Story
from pipeline.simulation.sampling import tidy


def down_by_a_tenth(p: Portfolio) -> None:
    p.keep_one_account()
    p.stop("rebalance")
    share = p.rng.uniform(0.3, 0.42)
    p.main.model = {each: weight * (1 - 2 * share) for each, weight in p.main.model.items()}
    p.main.model |= dict.fromkeys(p.rng.sample(p.market.groups[s.SECTOR_FUNDS], 2), share)


def long_in_cash(p: Portfolio) -> None:
    p.keep_one_account()
    p.on(p.ago(200, 500), p.shift, None, p.rng.uniform(0.33, 0.6), p.by)


def securities_leaving(p: Portfolio) -> None:
    def leave() -> None:
        held = list(p.main.held.items())
        for security, quantity in p.rng.sample(held, round(len(held) * p.rng.uniform(0.6, 1))):
            p.main.transfer(security, -quantity, "Transfer out to Harcourt Wealth Nominees")
            p.main.model.pop(security, None)

    day = p.ago(3, 45)
    p.stop("rebalance", "switches", "saving", "drawdown", start=day)
    p.on(day, leave)


def a_deposit_not_invested(p: Portfolio) -> None:
    def deposit() -> None:
        p.deposit(tidy(p.value * p.rng.size(0.2, 0.8)), None)
        p.aim(None, p.main.cash / p.main.value)

    p.on(p.ago(45, 100), deposit)


def fees_and_no_review(p: Portfolio) -> None:
    p.stop("rebalance", "switches")


def a_bond_maturing(p: Portfolio) -> None:
    p.aim(p.pick(s.MATURING), p.rng.uniform(0.08, 0.2))


def a_long_standing_holding(p: Portfolio) -> None:
    p.keep_one_account()
    p.stop("rebalance", "switches")
    p.aim(p.pick(s.SHARES), p.rng.uniform(0.4, 0.65))


STORIES = (
    Story(down_by_a_tenth, EVENT, "Down by a tenth", BOLD[-1:]),
    Story(long_in_cash, EVENT, "Long in cash"),
    Story(securities_leaving, EVENT, "Securities leaving", unbanked=True),
    Story(a_deposit_not_invested, EVENT, "A deposit not invested", unbanked=True),
    Story(fees_and_no_review, EVENT, "Fees and no review", review_in=(-400, -45)),
    Story(a_bond_maturing, EVENT, "A bond maturing"),
    Story(a_long_standing_holding, EVENT, "A long-standing holding", BOLD),
)
