"""What happens in any portfolio: income, fees, corporate actions, a little trading, and cash in and out."""

from collections.abc import Sequence
from datetime import date
from itertools import accumulate

from pipeline.core.activity import Activity, AssetClass
from pipeline.simulation.portfolios import securities as s
from pipeline.simulation.portfolios.account import AUTOMATIC
from pipeline.simulation.portfolios.market import SPLIT
from pipeline.simulation.portfolios.portfolio import Portfolio
from pipeline.simulation.portfolios.securities import Security
from pipeline.simulation.sampling import tidy

CASH_RATE, MARGIN_RATE, WITHHOLDING = 0.02, 0.08, 0.15
ISA_ALLOWANCE = 20_000
USUAL_FUNDS, MOST_SHARES = 10, 45
SWITCHED = (s.SHARES, s.US_SHARES, s.EQUITY_FUNDS, s.BOND_FUNDS)


def plan_upkeep(p: Portfolio) -> None:
    market, rng = p.market, p.rng
    # These come first on their days, as the day's prices already reflect them.
    p.on(market.split_day, _split, p)
    for bond, day in market.maturities.items():
        p.on(day, _repay, p, bond)
    p.on(market.dates.monthly(15), _pay_income, p, tag="upkeep")
    p.on(
        market.dates.monthly(5, months=(1, 4, 7, 10)),
        _end_quarter,
        p,
        rng.uniform(0.005, 0.012),
        tag="upkeep",
    )
    if rng.chance(0.6):
        p.on(p.monthly(rng.randint(1, 180), rng.choice((6, 12))), p.rebalance, p.by, tag="rebalance")
    switches = [rng.randint(1, p.today) for _ in range(min(p.client.trades // 8, 10))]
    p.on(switches, switch_one, p, p.by, tag="switches")
    if len(p.accounts) > 1 and rng.chance(0.4):
        p.on(market.dates.monthly(12, months=(4,)), _fill_isa, p, tag="switches")


def plan_own_cash(p: Portfolio) -> None:
    """For a client whose bank is not in the book."""
    rng = p.rng
    if p.client.drawdown:
        p.on(p.monthly(), p.withdraw, tidy(p.client.drawdown / 12), tag="drawdown")
    elif rng.chance(0.4):
        p.on(p.monthly(), p.deposit, tidy(p.client.income * rng.size(0.003, 0.015)), AUTOMATIC, tag="saving")
    if rng.chance(0.3):
        p.on(rng.randint(1, p.today), p.deposit, tidy(p.size * rng.size(0.01, 0.1)), p.by, tag="saving")
    if rng.chance(0.2):
        p.on(rng.randint(1, p.today), p.withdraw, tidy(p.size * rng.size(0.005, 0.04)), tag="drawdown")


def follow_client_table(p: Portfolio) -> None:
    """Hold and trade about as much as the bank's client table says, so that its segments show in the portfolios."""
    p.choose_models(p.equity, shares=min(max(p.client.instruments - USUAL_FUNDS, 0), MOST_SHARES))
    p.reinvests = False
    p.stop("switches", "rebalance")
    days = [p.rng.randint(1, p.today) for _ in range(p.client.trades * p.today // 365 // 2)]
    p.on(days, _trim_and_top_up, p, tag="switches")


def plan_bank_payments(p: Portfolio, payments: Sequence[tuple[date, float]]) -> None:
    """The other leg of each payment that the bank shows, into the portfolio if positive."""
    for when, pounds in payments:
        day, lag = p.market.day_of(when), p.rng.randint(0, 2)
        if pounds > 0:
            p.on(min(day + lag, p.today), p.deposit, pounds, p.by, tag="bank")
        else:
            p.on(max(p.market.dates.working_before[max(day - lag, 1)], 1), p.withdraw, -pounds, tag="bank")
    # It opens with enough to end near the bank's figure for its assets, and never to run dry.
    paid_in = list(accumulate((pounds for _, pounds in payments), initial=0.0))
    p.size = max(p.size - paid_in[-1], p.size * 0.3 - 1.4 * min(paid_in))


def switch_one(p: Portfolio, by: str) -> float:
    """Swap a holding for a like one. Returns its value."""
    values = {each: value for each, value in p.main.values().items() if each.group in SWITCHED}
    if not values:
        return 0
    old = p.rng.choice(list(values))
    p.main.switch(old, p.pick(old.group), by)
    return values[old]


def _trim_and_top_up(p: Portfolio) -> None:
    """A sale and a purchase, each of a little."""
    values = {each: value for each, value in p.main.values().items() if each.group in SWITCHED}
    if len(values) > 1:
        trimmed, topped_up = p.rng.sample(list(values), 2)
        pounds = min(values[trimmed] * 0.2, p.main.value * 0.006)
        p.main.trade(trimmed, -pounds, p.by)
        p.main.trade(topped_up, pounds, p.by)


def _split(p: Portfolio) -> None:
    share = p.market.split_share
    for account in p.accounts:
        gained = account.held.get(share, 0) * (SPLIT - 1)
        account.enter(Activity.SPLIT, f"Stock split {SPLIT} for 1 {share.name}", 0, share, gained)


def _repay(p: Portfolio, bond: Security) -> None:
    face = p.main.held.get(bond, 0)
    p.main.enter(Activity.MATURITY, f"Redemption {bond.name}", face, bond, -face)
    p.main.model.pop(bond, None)


def _pay_income(p: Portfolio) -> None:
    """Each security pays twice a year."""
    month = p.market.dates.dates[p.day].month
    for account in p.accounts:
        for security, value in account.values().items():
            group = security.group
            if not group.income or (month + security.number) % 6:
                continue
            if group.asset_class == AssetClass.BONDS:
                coupon = account.held[security] * group.income / 2
                account.enter(Activity.INTEREST, f"Coupon {security.name}", coupon, security)
                continue
            pounds = value * group.income / 2
            account.enter(Activity.DIVIDEND, f"Dividend {security.name}", pounds, security)
            if group == s.US_SHARES:
                account.enter(
                    Activity.TAX, f"Withholding tax {security.name}", -pounds * WITHHOLDING, security
                )
            elif p.reinvests:
                account.trade(security, pounds, AUTOMATIC)
        if account.cash_share < 0:
            account.enter(Activity.FEE, "Margin interest", min(account.cash, 0) * MARGIN_RATE / 12)


def _end_quarter(p: Portfolio, fee: float) -> None:
    for account in p.accounts:
        value = account.value
        account.enter(Activity.INTEREST, "Interest on cash", max(account.cash, 0) * CASH_RATE / 4)
        spare = account.cash - value * (account.cash_share + fee / 4)
        if account.cash < value * fee and account.cash_share > 0:
            account.raise_cash(-spare, p.by)
        elif spare > 0.03 * value:
            account.invest(spare, p.by)
        account.enter(Activity.FEE, "Management fee", -value * fee / 4)


def _fill_isa(p: Portfolio) -> None:
    if len(p.accounts) > 1 and p.main.value > 10 * ISA_ALLOWANCE:
        p.move(p.main, p.accounts[1], ISA_ALLOWANCE)
        p.accounts[1].invest(ISA_ALLOWANCE, p.by)
