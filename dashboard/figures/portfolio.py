"""A portfolio's value against the money put in. A point's customdata is the address of its activity."""

from collections.abc import Callable, Sequence
from datetime import date, timedelta
from textwrap import wrap

import numpy as np
import pandas as pd

from clientlens.figures.theme import ALARM, MUTED, NAVY, SERIES, as_text, plain_figure
from dashboard.figures.money import Mark, concern_bands, money_ticks, months_axis
from pipeline.core import formats
from pipeline.core.activity import Activity

TRADE_MARKS = {
    Activity.BUY: ("Bought", "triangle-up", SERIES[1]),
    Activity.SELL: ("Sold", "triangle-down", SERIES[3]),
}
MARKED_SHARE = 0.02  # Of the value. A savings plan's purchases would bury the line.
SMALLEST_SPAN = 0.2  # Of the highest value, so that a quiet year does not look like a stormy one.
MOST_TICKS = 7
MARK_OFFSET = 0.045  # Of the chart's height.


def traded_by_week(value: pd.Series, activity: pd.DataFrame) -> dict[Activity, pd.Series]:
    """What was bought, and sold, up to each of the value's dates, where that is worth marking."""
    marked = {}
    for side in TRADE_MARKS:
        rows = activity[(activity.activity == side) & activity.date.between(value.index[0], value.index[-1])]
        sums = np.bincount(value.index.searchsorted(rows.date), rows.amount.abs(), len(value))
        marked[side] = pd.Series(sums, value.index)[(sums > 0) & (sums >= MARKED_SHARE * value)]
    return {side: sums for side, sums in marked.items() if len(sums)}


def value_range(value: pd.Series, put_in: pd.Series | None) -> tuple[float, float]:
    both = np.r_[value, [] if put_in is None else put_in]
    margin = max(SMALLEST_SPAN * both.max() - np.ptp(both), 0) / 2 + 0.09 * np.ptp(both) or 1
    return max(both.min() - margin, min(both.min(), 0)), both.max() + margin


def value_figure(
    value: pd.Series,
    put_in: pd.Series | None,
    traded: dict[Activity, pd.Series],
    marks: Sequence[Mark],
    currency: str | None,
    address: Callable[[date, date], str],
) -> dict:
    money, days = formats.in_currency(currency), list(value.index.date)
    firsts = [days[0], *(day + timedelta(1) for day in days[:-1])]
    addresses = pd.Series(map(address, firsts, days), value.index)
    low, high = value_range(value, put_in)

    hover = [
        f"<b>{formats.day(day)}</b><br>Worth {money(each)}" for day, each in zip(days, value, strict=True)
    ]
    line = {"x": days, "mode": "lines", "hoverinfo": "skip"}
    traces: list[dict] = []
    if put_in is not None:
        hover = [f"{text}<br>{money(each)} put in" for text, each in zip(hover, put_in, strict=True)]
        traces.append(line | {"y": put_in.to_numpy(), "line": {"color": MUTED, "width": 1.5, "dash": "dot"}})
    traces.append(
        line
        | {
            "y": value.to_numpy(),
            "line": {"color": NAVY, "width": 2.25},
            "fill": "tozeroy" if put_in is None else "tonexty",
            "fillcolor": "rgba(107,172,230,0.18)",
            "hovertext": hover,
            "hoverinfo": "text",
            "customdata": addresses.tolist(),
        }
    )
    points = {"mode": "markers", "hoverinfo": "text", "cliponaxis": False}
    for side, sums in traded.items():
        word, symbol, colour = TRADE_MARKS[side]
        offset = MARK_OFFSET * (high - low) * (1 if side == Activity.SELL else -1)
        traces.append(
            points
            | {
                "x": list(sums.index.date),
                "y": value[sums.index].to_numpy() + offset,
                "marker": {"symbol": symbol, "color": colour, "size": 8},
                "hovertext": [
                    f"<b>Week to {formats.day(day)}</b><br>{word} {money(each)}" for day, each in sums.items()
                ],
                "customdata": addresses[sums.index].tolist(),
            }
        )
    for mark in marks:
        at = min(value.index.searchsorted(mark.last), len(value) - 1)
        traces.append(
            points
            | {
                "x": [days[at]],
                "y": [value.iloc[at]],
                "marker": {"color": ALARM, "size": 11, "line": {"color": "white", "width": 1.5}},
                "hovertext": "<br>".join(map(as_text, wrap(mark.sentence, 44))),
                "customdata": [mark.address],
            }
        )
    return plain_figure(
        traces,
        shapes=concern_bands(marks),
        hoverdistance=40,
        xaxis=months_axis((days[-1] - days[0]).days // 30) | {"range": [days[0], days[-1]]},
        yaxis=money_ticks(low, high, currency, MOST_TICKS) | {"range": [low, high], "ticklabelstandoff": 6},
    )
