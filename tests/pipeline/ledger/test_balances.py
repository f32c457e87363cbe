from datetime import date

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pipeline.core.flows import Flow, PartyKind
from pipeline.core.sql import connect
from pipeline.core.steps import FLOW, KIND, MONEY, make_table
from pipeline.ledger.balances import cash_on, find_balances
from pipeline.ledger.months import by_month

START = date(2026, 1, 1)


def account(days, amounts, opening, name=None, client=1, **columns):
    """Its rows, in the order in which they happened."""
    rows = pd.DataFrame({"client": client, "account": name, "day": days, "amount": np.array(amounts, float)})
    flow = np.where(rows.amount > 0, Flow.SPENDING, Flow.INCOME)
    return rows.assign(balance=opening - rows.amount.cumsum(), flow=flow, kind=PartyKind.SHOP.value).assign(
        **columns
    )


def bucket(*accounts):
    """Their rows are listed in the order given."""
    sql = connect()
    sql.register("given", pd.concat(accounts, ignore_index=True).reset_index(names="row"))
    ledger = f"""
        SELECT client, row, DATE '{START}' + day::INTEGER AS date, amount::{MONEY} AS amount, amount::{MONEY} AS net,
            account::VARCHAR AS account, balance::{MONEY} AS balance, kind::{KIND} AS kind, flow::{FLOW} AS flow
        FROM given
    """
    make_table(sql, "ledger", ledger)
    find_balances(sql)
    return sql


def cash(sql, days):
    make_table(sql, "dates", f"SELECT 1 AS client, DATE '{START}' + unnest({list(days)}) AS date")
    return (
        sql.execute(f"SELECT cash::DOUBLE AS cash FROM ({cash_on('dates')}) ORDER BY date").df().cash.tolist()
    )


@given(st.integers(0, 1000), st.sampled_from(["oldest first", "newest first", "shuffled"]))
def test_cash_is_exact_in_any_order_of_rows(seed, order):
    rng = np.random.default_rng(seed)
    rows = account(np.sort(rng.integers(0, 20, 60)), rng.integers(-5000, 9000, 60) / 100, 1000)
    listed = {
        "oldest first": rows,
        "newest first": rows[::-1],
        "shuffled": rows.sample(frac=1, random_state=seed),
    }
    expected = [1000 - rows.amount[rows.day <= day].sum() for day in range(-1, 22)]
    assert cash(bucket(listed[order]), range(-1, 22)) == pytest.approx(expected)


@pytest.mark.parametrize("step", [1, -1])
def test_money_that_passes_through_in_a_day_leaves_nothing(step):
    rows = account([0, 0, 1, 1], [-500, 500, -70, 70], 10)
    assert cash(bucket(rows[::step]), [0, 1]) == [10, 10]


def test_a_day_without_a_balance_follows_from_the_others():
    rows = account([0, 1, 1, 2, 3], [10, 20, 5, 30, 40], 1000, balance=[None, None, 965, None, None])
    assert cash(bucket(rows), range(-1, 4)) == [1000, 990, 965, 935, 895]


def test_stated_balances_hold_across_missing_statements():
    rows = account([0, 1, 40, 41], [10, 20, 30, 40], 1000, balance=[990, 970, 500, 460])
    assert cash(bucket(rows), [1, 39, 40, 41]) == [970, 970, 500, 460]


def test_cards_are_credit_and_an_account_without_balances_is_left_out():
    sql = bucket(
        account([0, 1, 2], [50, -900, 50], -2000, "overdrawn"),
        account([0, 1, 2], [50, 60, 70], 0, "card"),
        account([0, 1, 2], [50, -90, 5], 0, "overpaid card", kind=PartyKind.CARD.value),
        account([0, 1], [5, 5], np.nan, "unstated"),
    )
    assert dict(sql.execute("SELECT account, is_credit FROM accounts").fetchall()) == {
        "overdrawn": False,
        "card": True,
        "overpaid card": True,
    }


def test_months_have_their_flows_and_closing_cash():
    sql = bucket(
        account([0, 20, 70], [-900, 200, 50], 100, "current"),
        account([75], [-10], 5000, "savings"),
        account([3], [25], np.nan, client=2),
    )
    assert by_month(sql).df()[["client", "month", "income", "spending", "cash"]].fillna(
        -1
    ).values.tolist() == [
        [1, "2026-01", 900, 200, 5800],
        [1, "2026-03", 10, 50, 5760],
        [2, "2026-01", 0, 25, -1],
    ]
