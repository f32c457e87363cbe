"""More risk than agreed, and the bold or lopsided portfolios that are as they should be."""

from pipeline.simulation.portfolios import securities as s
from pipeline.simulation.portfolios.account import ADVISER, CLIENT
from pipeline.simulation.portfolios.portfolio import Portfolio
from pipeline.simulation.portfolios.securities import Security
from pipeline.simulation.portfolios.story import BOLD, CAREFUL, HARM, LOOK_ALIKE, MIDDLING, RISK, Story


def _build_up(p: Portfolio, security: Security, share: float, end: int) -> None:
    """In one to four purchases, the last on `end`."""
    steps = p.rng.randint(1, 4)
    p.keep_one_account()
    p.stop("rebalance", "switches", start=end - 12 * steps)
    for step in range(1, steps + 1):
        p.on(end - 12 * (steps - step), p.shift, security, share * step / steps, CLIENT)


def _sell_down(p: Portfolio, company: Security, days: list[int]) -> None:
    def sell() -> None:
        before = p.main.cash
        p.main.trade(company, -p.main.values().get(company, 0) * part, ADVISER)
        p.aim(company, p.main.values().get(company, 0) / p.main.value)
        p.main.invest(p.main.cash - before, ADVISER)

    part = p.rng.uniform(0.05, 0.1)
    p.keep_one_account()
    p.stop("rebalance", "switches")
    p.on(days, sell)


def a_mix_far_above_the_profile(p: Portfolio) -> None:
    day = p.ago(30, 300)
    p.on(day, p.choose_models, p.rng.uniform(0.8, 0.97), p.rng.choice((0, 14)))
    p.on(day, p.rebalance, p.by)


def swings_far_above_the_profile(p: Portfolio) -> None:
    _build_up(p, p.pick(s.CRYPTO), p.rng.uniform(0.3, 0.5), p.ago(60, 250))


def newly_in_one_company(p: Portfolio) -> None:
    _build_up(p, p.pick(s.SHARES), p.rng.uniform(0.35, 0.8), p.ago(10, 100))


def a_leveraged_fund_held_for_weeks(p: Portfolio) -> None:
    _build_up(p, p.pick(s.LEVERAGED), p.rng.size(0.12, 0.4), p.ago(35, 100))


def an_inverse_fund_held_for_weeks(p: Portfolio) -> None:
    _build_up(p, p.pick(s.INVERSE), p.rng.size(0.15, 0.4), p.ago(35, 100))


def growing_margin_borrowing(p: Portfolio) -> None:
    def borrow() -> None:
        pounds = p.value * loan / len(days)
        scale = (p.value - p.main.cash + pounds) / p.value / sum(p.main.model.values())
        p.main.model = {each: share * scale for each, share in p.main.model.items()}
        p.main.invest(pounds, CLIENT)

    days, loan = p.monthly(p.ago(150, 330)), p.rng.uniform(0.3, 0.7)
    p.keep_one_account()
    p.stop("rebalance", start=days[0])
    p.on(days, borrow)


def one_broad_fund(p: Portfolio) -> None:
    fund = p.pick(s.TRACKERS if p.client.risk_profile == BOLD[-1] else s.MIXED_FUNDS)
    for account in p.accounts:
        account.model = {fund: 0.98}


def a_founder_selling_down(p: Portfolio) -> None:
    company = p.pick(s.SHARES)
    p.aim(company, p.rng.uniform(0.6, 0.85))
    _sell_down(p, company, p.monthly(every=3))


def an_heir_selling_down(p: Portfolio) -> None:
    def inherit() -> None:
        p.main.transfer(company, p.main.units(company, p.value * size), "Transfer in from executors")
        p.aim(company, size / (1 + size))

    company, day, size = p.pick(s.SHARES), p.ago(130, 300), p.rng.size(0.6, 2)
    p.on(day, inherit)
    _sell_down(p, company, p.monthly(day + 14))


def an_adventurous_clients_shares(p: Portfolio) -> None:
    p.keep_one_account()
    count = p.rng.randint(9, 16)
    p.main.model = dict.fromkeys(p.rng.sample(p.market.groups[s.SHARES], count), 0.98 / count)


def drift_in_a_rising_market(p: Portfolio) -> None:
    """It was last rebalanced years before the book began."""
    p.choose_models(p.equity + p.rng.uniform(0.05, 0.1))
    p.stop("rebalance", "switches")


STORIES = (
    Story(a_mix_far_above_the_profile, HARM, RISK, CAREFUL),
    Story(swings_far_above_the_profile, HARM, RISK, CAREFUL),
    Story(newly_in_one_company, HARM, RISK, MIDDLING),
    Story(a_leveraged_fund_held_for_weeks, HARM, RISK, MIDDLING),
    Story(an_inverse_fund_held_for_weeks, HARM, RISK, MIDDLING),
    Story(growing_margin_borrowing, HARM, RISK, MIDDLING),
    Story(one_broad_fund, LOOK_ALIKE, RISK, ("Balanced", *BOLD)),
    Story(a_founder_selling_down, LOOK_ALIKE, RISK, ("Balanced", *BOLD)),
    Story(an_heir_selling_down, LOOK_ALIKE, RISK, ("Balanced", *BOLD)),
    Story(an_adventurous_clients_shares, LOOK_ALIKE, RISK, BOLD[-1:]),
    Story(drift_in_a_rising_market, LOOK_ALIKE, RISK, MIDDLING),
)
