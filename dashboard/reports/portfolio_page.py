"""A portfolio on paper, for the meeting brief and the evidence pack. It never reads a score, a concern or an event."""

from textwrap import shorten
from typing import Any

import numpy as np
import pandas as pd

from dashboard.figures.money import money_ticks
from dashboard.figures.portfolio import MOST_TICKS, value_range
from dashboard.reports.portfolio_wording import (
    describe_gain,
    describe_history,
    headline,
    signed_percent,
    steps_of_the_year,
)
from pipeline.core import formats
from pipeline.views.portfolio import Portfolio

MOST_HOLDINGS, LONGEST_NAME, MOST_MONTHS = 10, 50, 6


def portfolio_page(portfolio: Portfolio, whose: str) -> dict[str, Any]:
    """What portfolio.typ draws. A part that cannot be known is empty."""
    money = formats.in_currency(portfolio.client.view.book.currency)
    mix = portfolio.mix if portfolio.knows_holdings else portfolio.mix[:0]
    return {
        "headline": f"{headline(portfolio, whose)}.",
        "figures": _figures(portfolio),
        "chart": _chart(portfolio) if portfolio.has_history else None,
        "mix": [
            [each.Index, each.share, formats.percent(each.share), money(each.value)]
            for each in mix.itertuples()
        ]
        + ([["Borrowed", 0, "", money(-portfolio.borrowed)]] if len(mix) and portfolio.borrowed else []),
        "gain": describe_gain(portfolio),
        "steps": [[name, amount] for name, amount, _ in steps_of_the_year(portfolio)],
        "holdings": _holdings(portfolio) if portfolio.knows_holdings else [],
    }


def _figures(portfolio: Portfolio) -> list[list[str]]:
    figures, money = portfolio.figures, formats.in_currency(portfolio.client.view.book.currency)
    shown = [
        ("The investments’ return", "return", "Time-weighted"),
        ("Return on the money put in", "money_weighted_return", "Money-weighted, a year"),
        ("Dividends and interest", "income", "Received"),
        ("Fees and commission", "costs", "Paid"),
    ]
    if portfolio.gain is None:  # Otherwise they are among the year's steps.
        shown += [("Put in", "deposits", ""), ("Taken out", "withdrawals", "")]
    return [
        [name, (signed_percent if "return" in column else money)(figures[column]), remark]
        for name, column, remark in shown
        if figures[column] is not None
    ]


def _chart(portfolio: Portfolio) -> dict[str, Any]:
    """Places are shares of its width, and of its height from the top."""
    value, put_in = portfolio.valuations.value, portfolio.put_in
    (low, high), first, last = value_range(value, put_in), value.index[0], value.index[-1]

    def points(line: pd.Series) -> list[list[float]]:
        return np.c_[(line.index - first) / (last - first), (high - line) / (high - low)].tolist()

    ticks = money_ticks(low, high, portfolio.client.view.book.currency, MOST_TICKS)
    months = pd.date_range(first, last, freq="MS")
    return {
        "title": describe_history(portfolio),
        "value": points(value),
        "put_in": None if put_in is None else points(put_in),
        "amounts": [
            [(high - amount) / (high - low), text]
            for amount, text in zip(ticks["tickvals"], ticks["ticktext"], strict=True)
            if low <= amount <= high
        ],
        "months": [
            [(month - first) / (last - first), f"{month:%b %Y}"]
            for month in months[:: len(months) // MOST_MONTHS + 1]
        ],
    }


def _holdings(portfolio: Portfolio) -> list[list[str]]:
    held, money = portfolio.holdings, formats.in_currency(portfolio.client.view.book.currency)
    shown = held if len(held) <= MOST_HOLDINGS else held[: MOST_HOLDINGS - 1]
    rows = [
        [
            shorten(each.name, LONGEST_NAME, placeholder="…"),
            f"Priced on {formats.day(each.price_date)}" if each.is_stale else "",
            each.asset_class,
            money(each.value),
            formats.percent(each.share) if each.share > 0 else "",
        ]
        for each in shown.itertuples()
    ]
    if len(rest := held[len(shown) :]):
        share = rest.share.clip(lower=0).sum()
        rows.append(
            [
                f"{formats.digits(len(rest))} others",
                "",
                "",
                money(rest.value.sum(min_count=1)),
                formats.percent(share),
            ]
        )
    return rows
