import random
from collections import Counter
from datetime import timedelta

import numpy as np
import pytest
from scipy.optimize import brentq

from pipeline.core.activity import Activity
from tests.portfolios import TODAY, deposit, figures, holding, row, trade, valued, write_prices

SEEDS = range(5)
COMPARED = ["value", "return", "money_weighted_return", "deposits", "withdrawals"]


def test_the_known_money_weighted_return():
    rows = [deposit(364, 200), trade(364, "X", 1, 200), trade(0, "X", -1, 210), deposit(0, -210)]
    assert figures(rows).money_weighted_return == pytest.approx(0.05014075, abs=1e-8)


def test_the_known_time_weighted_return(tmp_path):
    rows = [deposit(9, 177.94), trade(9, "X", 1, 177.94), deposit(6, 84), deposit(3, 67)]
    closes = {"X": {9: 177.94, 7: 160.26, 6: 264.57 - 84, 3: 426.82 - 151}}
    assert figures(rows, write_prices(tmp_path / "p", closes))["return"] == pytest.approx(0.2558, abs=5e-5)


def random_life(seed):
    """Rows, and closes on weekdays."""
    chance = random.Random(seed)
    open_days = [ago for ago in range(500, -1, -1) if (TODAY - timedelta(ago)).weekday() < 5]
    walks = np.exp(np.random.default_rng(seed).normal(0, 0.01, (2, len(open_days))).cumsum(axis=1))
    closes = {
        symbol: dict(zip(open_days, (50 * walk).round(2), strict=True))
        for symbol, walk in zip("XY", walks, strict=True)
    }
    first = open_days[0]
    rows = [deposit(first, 100_000), *(trade(first, symbol, 600, closes[symbol][first]) for symbol in closes)]
    for ago in sorted(chance.sample(open_days[1:], 30), reverse=True):
        symbol, size = chance.choice("XY"), chance.randint(1, 20)
        rows += chance.choice(
            [
                [trade(ago, symbol, chance.choice([size, -size]), closes[symbol][ago])],
                [deposit(ago, chance.choice([size, -size]) * 100)],
                [row(ago, Activity.FEE, size), row(ago, Activity.DIVIDEND, -3 * size, symbol=symbol)],
                [row(ago, Activity.TRANSFER_IN, symbol=symbol, quantity=size)],
            ]
        )
    return rows, closes


def plain_twin(rows, closes):
    held, cash, price, before, grown, flows = Counter(), 0, {}, 0, 1, []
    for ago in range(500, -1, -1):
        price |= {symbol: own[ago] for symbol, own in closes.items() if ago in own}
        moved = []
        for each in (each for each in rows if each["date"] == TODAY - timedelta(ago)):
            cash -= each["amount"]
            held[each.get("symbol")] += each.get("quantity", 0)
            if each["activity"] in ("Deposit", "Withdrawal"):
                moved.append(-each["amount"])
            if each["activity"] == "Transfer in":
                moved.append(each["quantity"] * price[each["symbol"]])
        value = cash + sum(held[symbol] * price[symbol] for symbol in price)
        if ago == 365:
            opening = value
        if ago < 365:
            grown *= (value - sum(min(each, 0) for each in moved)) / (
                before + sum(max(each, 0) for each in moved)
            )
            flows += [(ago, each) for each in moved]
        before = value
    rate = brentq(
        lambda r: sum(each * (1 + r) ** (ago / 365) for ago, each in [(365, opening), *flows]) - value,
        -0.9,
        9,
    )
    return [
        value,
        grown - 1,
        rate,
        sum(max(each, 0) for _, each in flows),
        -sum(min(each, 0) for _, each in flows),
    ]


def assert_same(found, expected):
    assert list(found[COMPARED]) == pytest.approx(list(expected), rel=1e-6, abs=1e-7)


@pytest.mark.parametrize("seed", SEEDS)
def test_both_returns_equal_a_plain_twin(seed, tmp_path):
    rows, closes = random_life(seed)
    assert_same(figures(rows, write_prices(tmp_path / "p", closes)), plain_twin(rows, closes))


@pytest.mark.parametrize("seed", SEEDS)
def test_positions_rolled_back_from_holdings_give_the_same_year(seed, tmp_path):
    rows, closes = random_life(seed)
    prices = write_prices(tmp_path / "p", closes)
    held = valued(rows, prices).holdings.fillna({"instrument": ""})
    stated = [holding(0, each.instrument or None, each.quantity, each.price) for each in held.itertuples()]
    lately = [row(400, Activity.FEE), *(each for each in rows if each["date"] > TODAY - timedelta(400))]
    assert_same(figures(lately + stated, prices), plain_twin(rows, closes))


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(
    ("closes_are", "given"), [("as they were", "quantity"), ("adjusted", "value"), ("missing", "value")]
)
def test_a_split_changes_no_value_or_return(seed, closes_are, given, tmp_path):
    rows, closes = random_life(seed)
    ago, ratio = random.Random(seed).choice(list(closes["X"])[150:-5]), [2, 3, 0.1, 4, 1.5][seed]
    day = TODAY - timedelta(ago)
    before = sum(each.get("quantity", 0) for each in rows if each.get("symbol") == "X" and each["date"] < day)
    after = [
        each | {"quantity": each["quantity"] * ratio, "price": each.get("price") and each["price"] / ratio}
        if each.get("symbol") == "X" and "quantity" in each and each["date"] >= day
        else each
        for each in rows
    ]
    after.append(
        row(ago, Activity.SPLIT, symbol="X", **{given: ratio if given == "value" else before * (ratio - 1)})
    )
    new = {
        at: price / ratio if at <= ago or closes_are == "adjusted" else price
        for at, price in closes["X"].items()
    }
    prices = [
        None if closes_are == "missing" else write_prices(tmp_path / name, each)
        for name, each in (("before", closes), ("after", closes | {"X": new}))
    ]
    assert_same(figures(after, prices[1]), figures(rows, prices[0])[COMPARED])


@pytest.mark.parametrize("seed", SEEDS)
def test_a_move_between_a_clients_accounts_changes_no_value_or_return(seed, tmp_path):
    rows, closes = random_life(seed)
    prices, ago = write_prices(tmp_path / "p", closes), random.Random(seed).randint(5, 360)
    moves = [
        deposit(ago, -7777),
        deposit(ago - seed % 3, 7777, account="B"),
        row(ago, Activity.TRANSFER_OUT, symbol="Y", quantity=-111),
        row(ago - seed, Activity.TRANSFER_IN, account="B", symbol="Y", quantity=111),
    ]
    assert_same(figures(rows + moves, prices), figures(rows, prices)[COMPARED])


@pytest.mark.parametrize("seed", SEEDS)
def test_a_deposit_that_is_invested_alike_changes_no_time_weighted_return(seed, tmp_path):
    _, closes = random_life(seed)
    price, days = closes["X"], list(closes["X"])
    eve, ago = days[(at := random.Random(seed).randint(150, len(days) - 2)) : at + 2]
    rows = [deposit(days[0], 100 * price[days[0]]), trade(days[0], "X", 100, price[days[0]])]
    more = [deposit(ago, 900 * price[eve]), trade(ago, "X", 900, price[eve])]
    plain, topped_up = (figures(each, write_prices(tmp_path / "p", closes)) for each in (rows, rows + more))
    assert topped_up["return"] == pytest.approx(plain["return"], abs=1e-7)
    assert topped_up.money_weighted_return != pytest.approx(plain.money_weighted_return, abs=1e-4)
