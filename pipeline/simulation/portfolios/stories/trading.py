"""Heavy trading, and the busy portfolios that only look like it."""

from itertools import pairwise

from pipeline.simulation.portfolios import securities as s
from pipeline.simulation.portfolios.account import ADVISER, AUTOMATIC, CLIENT
from pipeline.simulation.portfolios.ordinary import switch_one
from pipeline.simulation.portfolios.portfolio import Portfolio
from pipeline.simulation.portfolios.securities import Security
from pipeline.simulation.portfolios.story import BOLD, CAREFUL, HARM, LOOK_ALIKE, MIDDLING, TRADING, Story
from pipeline.simulation.sampling import tidy


def _churn(p: Portfolio, start: int, turnover: float, by: str, commission: float) -> None:
    """Switch holdings from `start` on, until purchases come to `turnover` a year."""
    p.choose_models(p.equity, shares=p.rng.randint(10, 18))
    p.main.commission = commission
    days = p.rng.scatter(start, p.ago(0, 6), (p.today - start) // p.rng.randint(2, 5))
    owed = 0.0

    def trade() -> None:
        nonlocal owed
        owed += p.value * turnover * (p.today - start) / 365 / len(days)
        while owed > 0 and (bought := switch_one(p, by)):
            owed -= bought

    p.on(days, trade)


def _round_trip(p: Portfolio, share: Security, bought: int, sold: int, pounds: float) -> None:
    def buy() -> None:
        p.main.raise_cash(max(pounds - p.main.cash, 0), CLIENT)
        p.main.trade(share, pounds, CLIENT)

    p.on(bought, buy)
    p.on(sold, p.main.sell_all, share, CLIENT)


def churned_by_the_firm(p: Portfolio) -> None:
    _churn(p, p.ago(365, 500), p.rng.size(6.5, 14), ADVISER, p.rng.uniform(0.002, 0.006))


def trading_at_great_cost(p: Portfolio) -> None:
    turnover = p.rng.uniform(4, 5.5)
    _churn(p, p.ago(365, 420), turnover, ADVISER, p.rng.uniform(0.21, 0.26) / turnover / 2)


def busy_for_a_cautious_client(p: Portfolio) -> None:
    _churn(p, p.ago(365, 500), p.rng.uniform(3, 5), ADVISER, 0.005)


def a_burst_after_a_quiet_past(p: Portfolio) -> None:
    p.stop("switches")
    _churn(p, p.ago(60, 130), p.rng.size(8, 16), CLIENT, 0.002)


def in_and_out_again_and_again(p: Portfolio) -> None:
    rng, start, stake = p.rng, p.ago(120, 300), p.rng.uniform(0.1, 0.2)
    p.keep_one_account()
    p.stop("rebalance", "switches", start=start)
    p.on(start, p.shift, None, stake, CLIENT)
    for day in range(start, p.today - 5, rng.randint(6, 9)):
        pounds = p.size * stake * rng.uniform(0.6, 1)
        _round_trip(p, p.pick(s.SHARES), day, day + rng.randint(1, 5), pounds)


def ever_larger_purchases_after_losses(p: Portfolio) -> None:
    rng, market, count = p.rng, p.market, p.rng.randint(7, 12)
    end, gap, largest = p.ago(2, 20), rng.randint(9, 16), rng.uniform(0.25, 0.5)
    p.keep_one_account()
    p.choose_models(p.equity)
    p.stop("rebalance", "switches", start=end - gap * count)
    for number, (bought, sold) in enumerate(pairwise(range(end - gap * count, end + 1, gap)), 1):
        change = market.prices[market.open_day(sold)] / market.prices[market.open_day(bought)]
        loser = min(market.groups[s.SHARES][1:], key=lambda each: change[each.number])
        _round_trip(p, loser, bought, sold, p.size * largest * 12 ** (number / count - 1))


def funds_switched_at_a_charge(p: Portfolio) -> None:
    def switch() -> None:
        p.main.commission = charge
        for fund in [each for each in p.main.held if each.group in (s.EQUITY_FUNDS, s.BOND_FUNDS)]:
            p.main.switch(fund, p.pick(fund.group), ADVISER)
        p.main.commission = 0

    charge = p.rng.uniform(0.01, 0.02)
    p.choose_models(p.equity)
    p.on(range(p.ago(5, 30), p.ago(300, 450), -p.rng.randint(40, 65)), switch)


def a_monthly_savings_plan(p: Portfolio) -> None:
    def save() -> None:
        p.deposit(pounds, None)
        for security, share in p.main.model.items():
            p.main.trade(security, pounds * share, AUTOMATIC)

    p.size *= p.rng.size(0.03, 0.3)
    pounds = tidy(p.size * p.rng.size(0.02, 0.08))
    p.stop("saving", "drawdown")
    p.on(p.monthly(), save)


def reinvested_dividends(p: Portfolio) -> None:
    p.choose_models(p.equity, shares=p.rng.randint(25, 40))
    p.reinvests = True


def a_rebalance(p: Portfolio) -> None:
    p.choose_models(p.equity, shares=p.rng.randint(12, 25))
    p.stop("rebalance")
    p.on(p.ago(5, 60), p.rebalance, ADVISER)


def a_change_of_model(p: Portfolio) -> None:
    day = p.ago(10, 90)
    p.on(day, p.choose_models, p.equity, p.rng.choice((0, 15)))
    p.on(day, p.rebalance, ADVISER)


def a_change_of_manager(p: Portfolio) -> None:
    """A new client, whose holdings arrive in kind and are then replaced."""

    def arrive() -> None:
        for security, share in model.items():
            p.main.transfer(
                security, p.main.units(security, size * share), "Transfer in from previous manager"
            )
        p.deposit(tidy(size * 0.02), None)
        p.main.model = model

    day, size, model = p.ago(45, 300), p.size, p.main.model
    p.keep_one_account()
    p.stop("saving", "drawdown", "switches", "rebalance")
    p.size = 0
    p.on(day, arrive)
    p.on(day + 14, p.choose_models, p.equity)
    p.on(day + 14, p.rebalance, ADVISER)


def rolling_treasury_bills(p: Portfolio) -> None:
    bills, share = p.market.groups[s.BILLS], p.rng.uniform(0.4, 0.8)

    def roll(bill: Security) -> None:
        p.main.model[bill] = share
        p.main.trade(bill, min(p.main.value * share, p.main.cash), p.by)

    p.keep_one_account()
    p.aim(bills[0], share)
    for old, new in pairwise(bills):
        p.on(p.market.maturities[old], roll, new)
    p.stop("rebalance")


def a_small_play_account(p: Portfolio) -> None:
    def play() -> None:
        account.switch(p.rng.choice(list(account.held)), p.pick(s.SHARES), CLIENT)

    p.keep_one_account()
    account = p.open_account(p.rng.size(0.005, 0.025))
    account.model = dict.fromkeys(p.rng.sample(p.market.groups[s.SHARES], 3), 0.32)
    p.stop("switches")
    p.on(p.rng.scatter(p.ago(200, 700), p.ago(0, 10), p.rng.randint(40, 120)), play)


STORIES = (
    Story(churned_by_the_firm, HARM, TRADING),
    Story(trading_at_great_cost, HARM, TRADING),
    Story(busy_for_a_cautious_client, HARM, TRADING, CAREFUL[:1]),
    Story(a_burst_after_a_quiet_past, HARM, TRADING),
    Story(in_and_out_again_and_again, HARM, TRADING, MIDDLING),
    Story(ever_larger_purchases_after_losses, HARM, TRADING, BOLD),
    Story(funds_switched_at_a_charge, HARM, TRADING),
    Story(a_monthly_savings_plan, LOOK_ALIKE, TRADING, unbanked=True),
    Story(reinvested_dividends, LOOK_ALIKE, TRADING),
    Story(a_rebalance, LOOK_ALIKE, TRADING),
    Story(a_change_of_model, LOOK_ALIKE, TRADING),
    Story(a_change_of_manager, LOOK_ALIKE, TRADING, unbanked=True),
    Story(rolling_treasury_bills, LOOK_ALIKE, TRADING, CAREFUL),
    Story(a_small_play_account, LOOK_ALIKE, TRADING),
)
