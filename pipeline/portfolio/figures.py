"""From a bucket's activity to each portfolio's figures, holdings and history."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date, timedelta
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
from duckdb import DuckDBPyConnection

from pipeline.core.activity import Activity, AssetClass
from pipeline.core.steps import make_table, one_of
from pipeline.portfolio.instruments import CASH, IS_HOLDING, identify_instruments
from pipeline.portfolio.positions import roll_positions
from pipeline.portfolio.returns import YEAR_DAYS, growth, money_weighted
from pipeline.portfolio.tables import SCHEMAS, Portfolios
from pipeline.portfolio.valuation import Valuation, day_dates, load_closes, value_daily

HISTORY_DAYS = 3 * YEAR_DAYS
WEEK_DAYS = 7
# Of the value. With more, the activity is not all there, and so neither is a return.
UNEXPLAINED_SHARE = 0.01

TRADES = one_of([Activity.BUY, Activity.SELL])


def value_portfolios(
    sql: DuckDBPyConnection, prices: Sequence[Path], as_of: date, classes: Mapping[str, AssetClass]
) -> Portfolios:
    """From `portfolio_rows`, and from `activity_spans`: the first and last date that each client's files cover.

    It leaves its three tables for the detectors, and `entries`, `securities`, `closing_prices` and `portfolio_days`.
    """
    identify_instruments(sql, classes)
    roll_positions(sql, as_of)
    load_closes(sql, prices, as_of)
    (first,) = sql.execute(
        "SELECT least((SELECT min(first) FROM activity_spans), min(date)) FROM entries"
    ).fetchall()[0]
    valuation = value_daily(
        sql, max(min(first, as_of) - timedelta(1), as_of - timedelta(HISTORY_DAYS)), as_of
    )
    sql.register("closing_prices", valuation.prices)
    make_table(sql, "holdings", _HOLDINGS, eve=valuation.eve)
    make_table(sql, "standing", _STANDING, as_of=as_of, year_ago=as_of - timedelta(YEAR_DAYS))
    firsts = (
        sql.sql("SELECT first_date FROM standing ORDER BY client").df().first_date.to_numpy("datetime64[D]")
    )
    starts = np.maximum((firsts - np.datetime64(valuation.eve)).astype(int) - 1, 0)

    sql.register("of_the_year", _of_the_year(valuation, starts))
    sql.register("portfolio_days", _by_day(valuation, starts))
    make_table(sql, "portfolios", _PORTFOLIOS)
    weekly = f"""
        SELECT client, date, round(value, 2) AS value, round(put_in, 2) AS put_in, growth::FLOAT AS growth
        FROM portfolio_days WHERE (DATE '{as_of}' - date) % {WEEK_DAYS} = 0 OR is_first ORDER BY client, date
    """
    tables = ("FROM portfolios ORDER BY client", "FROM holdings ORDER BY client, account, instrument", weekly)
    return Portfolios(
        *(
            sql.sql(query).to_arrow_table().cast(SCHEMAS[name]).to_pandas()
            for query, name in zip(tables, Portfolios._fields, strict=True)
        )
    )


def _flows_and_differences(valuation: Valuation) -> tuple[np.ndarray, np.ndarray]:
    """Money in and out. What holdings show and activity does not is counted with them, since it is no performance."""
    unexplained = valuation.unexplained
    return valuation.money_in + np.maximum(unexplained, 0), valuation.money_out + np.maximum(-unexplained, 0)


def _from_their_start(valuation: Valuation, starts: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Value and flows, as if each portfolio had been put in whole on the eve of its own history."""
    day = np.arange(valuation.value.shape[1]) - starts[:, None]
    money_in, money_out = (each * (day > 0) for each in _flows_and_differences(valuation))
    value = valuation.value * (day >= 0)
    return value, money_in + value * (day == 0), money_out


def _by_day(valuation: Valuation, starts: np.ndarray) -> pa.Table:
    day = np.arange(valuation.value.shape[1]) - starts[:, None]

    def columns() -> Iterator[tuple[str, np.ndarray]]:
        """One at a time, since each is large."""
        value, money_in, money_out = _from_their_start(valuation, starts)
        yield "put_in", (money_in - money_out).cumsum(axis=1)
        yield "growth", growth(value, money_in, money_out)
        del value, money_in, money_out
        yield "client", valuation.clients[:, None]
        yield "date", day_dates(valuation)
        yield "is_first", day == 0
        yield "value", valuation.value
        yield from valuation.parts.items()
        yield "money_out", valuation.money_out * (day > 0)

    is_shown = day >= 0
    return pa.table({name: pa.array(np.broadcast_to(each, day.shape)[is_shown]) for name, each in columns()})


def _of_the_year(valuation: Valuation, starts: np.ndarray) -> pd.DataFrame:
    year, after_its_eve = np.s_[:, -YEAR_DAYS - 1 :], np.s_[:, max(valuation.value.shape[1] - YEAR_DAYS, 1) :]
    value, money_in, money_out = (each[year] for each in _from_their_start(valuation, starts))
    dates = day_dates(valuation)[year[1]]
    is_month_end = (dates + 1).astype("datetime64[M]") != dates.astype("datetime64[M]")
    month_ends = value[:, 1:][:, is_month_end[1:]]
    months = (month_ends > 0).sum(axis=1)

    def total(sums: np.ndarray) -> np.ndarray:
        """Summed in order, so that leading days of nothing change no digit."""
        return sums[after_its_eve].cumsum(axis=1)[:, -1]

    return pd.DataFrame(
        {
            "client": valuation.clients,
            "mean_value": np.where(
                months, month_ends.clip(0).sum(axis=1) / np.maximum(months, 1), value[:, -1]
            ),
            "opening_value": value[
                np.arange(len(value)), (starts - (valuation.value.shape[1] - value.shape[1])).clip(0)
            ],
            "highest_value": value.max(axis=1),
            "money_in": total(valuation.money_in),
            "money_out": total(valuation.money_out),
            "unexplained": total(abs(valuation.unexplained)),
            "time_weighted": growth(value, money_in, money_out)[:, -1] - 1,
            "money_weighted": money_weighted(value, money_in, money_out),
        }
    )


# A position that is just as a holdings file stated it keeps that file's own value.
_HOLDINGS = f"""
    WITH closing AS (
        SELECT client, account, instrument, name, asset_class, quantity,
            if(price_day >= 0 OR instrument = '{CASH}', price, NULL) AS price,
            if(price_day >= 0, $eve::DATE + price_day::INT, NULL) AS price_date
        FROM (
            SELECT client, account, instrument, sum(quantity)::DOUBLE AS quantity FROM changes
            GROUP BY ALL HAVING sum(quantity) != 0
        ) JOIN securities USING (client, instrument) JOIN closing_prices USING (security)
    ),
    as_stated AS (
        SELECT client, account, instrument, date AS price_date, sum(quantity) AS quantity, sum(value) AS value
        FROM entries WHERE {IS_HOLDING} GROUP BY ALL
    )
    SELECT client, nullif(account, '') AS account, nullif(instrument, '{CASH}') AS instrument, name, asset_class,
        quantity, format('{{:.8g}}', price)::DOUBLE AS price, price_date,
        round(coalesce(value, quantity * closing.price), if(instrument = '{CASH}', 3, 2)) AS value
    FROM closing LEFT JOIN as_stated USING (client, account, instrument, price_date, quantity)
"""
# Without its holdings, an account's value is known only if its activity starts from nothing: with no cash, and no
# sale or dividend of a security that it never brought in.
_STANDING = f"""
    WITH accounts AS (
        SELECT client, bool_or(has_activity) AS has_activity, max(stated_on) AS holdings_date,
            bool_and(has_cash OR NOT has_activity) AS has_cash
        FROM portfolio_accounts GROUP BY client
    ),
    from_before AS (
        SELECT client FROM (FROM portfolio_accounts WHERE stated_on IS NULL) SEMI JOIN (
            SELECT client, account FROM changes WHERE cause = 'opening'
            UNION SELECT client, account FROM changes WHERE instrument != '{CASH}'
                QUALIFY sum(quantity) OVER (PARTITION BY client, account, instrument ORDER BY date) < 0
            UNION SELECT client, account FROM entries ANTI JOIN changes USING (client, instrument)
                WHERE activity = '{Activity.DIVIDEND}' AND instrument != '{CASH}'
        ) USING (client, account)
    ),
    done AS (
        SELECT client, min(date) AS first_row, count_if(is_trade AND quantity IS NULL) = 0 AS has_quantities,
            count_if(is_trade AND date > $year_ago) AS trades,
            sum(amount::DECIMAL(18, 3)) FILTER (activity = '{Activity.BUY}' AND date > $year_ago) AS purchases,
            sum(if(activity = '{Activity.FEE}', amount, commission)::DECIMAL(18, 3)) FILTER (date > $year_ago) AS costs,
            -sum(amount::DECIMAL(18, 3)) FILTER (
                activity IN {one_of([Activity.DIVIDEND, Activity.INTEREST])} AND date > $year_ago
            ) AS income
        FROM (SELECT *, activity IN {TRADES} AS is_trade FROM entries) GROUP BY client
    ),
    held AS (
        SELECT client, sum(value::DECIMAL(18, 3)) AS value, count(*) = count(value) AS is_priced,
            count(DISTINCT instrument) FILTER (asset_class != '{AssetClass.CASH}') AS instruments,
            min(price_date) FILTER (asset_class != '{AssetClass.CASH}') AS oldest_price
        FROM holdings GROUP BY client
    )
    SELECT client, has_activity, has_cash, has_quantities IS NOT false AS has_quantities, holdings_date, oldest_price,
        spans.last AS last_date,
        least(spans.first, first_row, $as_of) AS first_date, coalesce(instruments, 0) AS instruments,
        coalesce(trades, 0) AS trades,
        coalesce(COLUMNS(['value', 'purchases', 'costs', 'income']), 0)::DOUBLE,
        coalesce(is_priced, true) AND client NOT IN (FROM from_before)
            AND (holdings_date IS NOT NULL OR (has_cash AND has_quantities)) AS is_whole
    FROM accounts LEFT JOIN done USING (client) LEFT JOIN held USING (client)
        LEFT JOIN activity_spans AS spans USING (client)
"""

_PORTFOLIOS = f"""
    SELECT client, if(is_whole, round(standing.value, 2), NULL) AS value, instruments::BIGINT AS instruments,
        if(has_activity, trades, NULL)::BIGINT AS trades,
        if(has_activity AND is_whole AND mean_value > 0, round(purchases / mean_value, 6), NULL) AS turnover,
        if(has_activity, costs, NULL) AS costs,
        if(has_activity AND has_cash, round(money_in, 2), NULL) AS deposits,
        if(has_activity AND has_cash, round(money_out, 2), NULL) AS withdrawals,
        if(has_returns, round(time_weighted, 9), NULL) AS "return",
        if(has_returns AND isfinite(money_weighted), round(money_weighted, 9), NULL) AS money_weighted_return,
        if(has_activity, income, NULL) AS income, purchases,
        round(opening_value, 2) AS opening_value, round(mean_value, 2) AS mean_value,
        round(standing.value, 2) AS value_seen, if(has_activity, round(unexplained, 2), 0) AS unexplained, adds_up,
        has_activity, first_date, last_date, holdings_date, oldest_price
    FROM (
        SELECT *, NOT has_activity OR unexplained <= {UNEXPLAINED_SHARE} * greatest(highest_value, 0) AS adds_up,
            has_activity AND is_whole AND has_quantities AND adds_up AND highest_value > 0 AS has_returns
        FROM standing JOIN of_the_year USING (client)
    ) AS standing
"""
