"""Sold in a fall, and sales at that time for other reasons."""

from pipeline.core.activity import AssetClass
from pipeline.simulation.portfolios import securities as s
from pipeline.simulation.portfolios.account import ADVISER, CLIENT, Account
from pipeline.simulation.portfolios.portfolio import Portfolio
from pipeline.simulation.portfolios.securities import Security
from pipeline.simulation.portfolios.story import BOLD, HARM, LOOK_ALIKE, SOLD_IN_A_FALL, Story
from pipeline.simulation.private_bank.parties import firm
from pipeline.simulation.sampling import tidy

INVESTED = ("Balanced", *BOLD)


def _near_the_bottom(p: Portfolio) -> int:
    return p.market.trough + p.rng.randint(-10, 3)


def _equities(account: Account) -> dict[Security, float]:
    classes = (AssetClass.SHARES, AssetClass.EQUITY_FUND)
    return {each: value for each, value in account.values().items() if each.group.asset_class in classes}


def _sell_out(p: Portfolio, kept: float, steps: int, haven: Security | None = None) -> None:
    def sell(part: float) -> None:
        for account in p.accounts:
            before = account.cash
            for security, value in _equities(account).items():
                if part < 1:
                    account.trade(security, -value * part, CLIENT)
                else:
                    account.sell_all(security, CLIENT)
            if haven:
                account.trade(haven, (account.cash - before) * 0.99, CLIENT)
            account.model = {each: value / account.value for each, value in account.values().items()}

    start = _near_the_bottom(p)
    p.stop("rebalance", "switches", start=start)
    for step in range(steps):
        p.on(start + step * 6, sell, 1 - kept ** (1 / steps))


def sold_everything_in_the_fall(p: Portfolio) -> None:
    _sell_out(p, 0, 1)


def sold_most_over_a_few_weeks(p: Portfolio) -> None:
    _sell_out(p, p.rng.uniform(0.05, 0.3), p.rng.randint(2, 4))


def fled_to_a_money_market_fund(p: Portfolio) -> None:
    _sell_out(p, p.rng.uniform(0, 0.2), p.rng.randint(1, 2), p.pick(s.MONEY_FUNDS))


def sold_to_buy_a_house(p: Portfolio) -> None:
    solicitors, share = firm(p.rng, "SOLICITORS", nameless=0).texts[0], p.rng.uniform(0.4, 0.7)
    p.on(_near_the_bottom(p), lambda: p.pay(f"{solicitors} CLIENT ACCOUNT COMPLETION", tidy(p.value * share)))


def sold_to_pay_tax(p: Portfolio) -> None:
    share = p.rng.uniform(0.2, 0.5)
    p.on(_near_the_bottom(p), lambda: p.pay("HMRC CAPITAL GAINS TAX", tidy(p.value * share)))


def sold_at_a_loss_and_bought_the_like(p: Portfolio) -> None:
    def harvest() -> None:
        for account in p.accounts:
            for security in _equities(account):
                account.switch(security, p.pick(security.group), ADVISER)

    p.on(_near_the_bottom(p), harvest)


STORIES = (
    Story(sold_everything_in_the_fall, HARM, SOLD_IN_A_FALL, INVESTED),
    Story(sold_most_over_a_few_weeks, HARM, SOLD_IN_A_FALL, INVESTED),
    Story(fled_to_a_money_market_fund, HARM, SOLD_IN_A_FALL, INVESTED),
    Story(sold_to_buy_a_house, LOOK_ALIKE, SOLD_IN_A_FALL, INVESTED),
    Story(sold_to_pay_tax, LOOK_ALIKE, SOLD_IN_A_FALL, INVESTED),
    Story(sold_at_a_loss_and_bought_the_like, LOOK_ALIKE, SOLD_IN_A_FALL, INVESTED),
)
