"""A client's months and their cash line. A point's customdata is the address of its transactions."""

from collections.abc import Callable, Sequence
from datetime import date
from textwrap import wrap
from typing import NamedTuple

import numpy as np
import pandas as pd

from clientlens.figures.theme import (
    ALARM,
    AMOUNTS,
    CONCERN_DAY,
    INK,
    MUTED,
    NAVY,
    SERIES,
    as_text,
    plain_figure,
)
from pipeline.core import formats
from pipeline.core.flows import Flow
from pipeline.ledger.months import COLUMNS

Address = Callable[[Flow, date, date], str]
FLOW_COLOURS = {
    Flow.INCOME: SERIES[1],
    Flow.SPENDING: NAVY,
    Flow.TO_INVESTMENTS: SERIES[2],
    Flow.FROM_INVESTMENTS: SERIES[3],
}
_DAY = 86_400_000  # Plotly measures dates in milliseconds.


class Mark(NamedTuple):
    """A concern on a line."""

    sentence: str
    first: pd.Timestamp
    last: pd.Timestamp
    days: pd.DatetimeIndex  # Of its payments.
    address: str


def flows_shown(months: pd.DataFrame) -> dict[str, Flow]:
    """By their columns' names."""
    return {name: flow for name, (flow, _) in COLUMNS.items() if flow in FLOW_COLOURS and months[name].any()}


def months_figure(months: pd.DataFrame, currency: str | None, address: Address) -> dict:
    """Income beside spending, each with a tick at the same month a year before. Investments have a panel below."""
    before = (
        months[months.is_whole].shift(12, "MS").reindex(months.index[months.is_whole]).reindex(months.index)
    )
    shown = flows_shown(months)
    has_investments = bool({Flow.TO_INVESTMENTS, Flow.FROM_INVESTMENTS} & set(shown.values()))
    traces = []
    for name, flow in shown.items():
        is_right = flow in (Flow.SPENDING, Flow.FROM_INVESTMENTS)
        shift = pd.Timedelta(days=(6 if is_right else -6) * (len(shown) > 1))
        common = {
            "x": list((months.index + shift).date),
            "yaxis": "y" if flow in (Flow.INCOME, Flow.SPENDING) else "y2",
        }
        hover = [
            f"<b>{flow}, {'' if is_whole else 'part of '}{month:%B %Y}</b><br>{formats.money(now, currency)}"
            + ("" if np.isnan(then) else f"<br>{formats.money(then, currency)} a year before")
            for month, now, then, is_whole in zip(
                months.index, months[name], before[name], months.is_whole, strict=True
            )
        ]
        bar = {
            "type": "bar",
            "y": months[name].to_numpy(),
            "width": 11.5 * _DAY,
            "marker": {"color": FLOW_COLOURS[flow], "opacity": np.where(months.is_whole, 1, 0.5)},
            "hovertext": hover,
            "hoverinfo": "text",
            "customdata": [
                address(flow, month.date(), (month + pd.offsets.MonthEnd()).date()) for month in months.index
            ],
        }
        is_on_the_bar = before[name].to_numpy(float) < months[name].to_numpy() - 0.02 * months[name].max()
        colours = np.where(is_on_the_bar, "white", INK).tolist()
        tick = {"symbol": "line-ew", "size": 6, "line": {"color": colours, "width": 1.5}}
        traces += [
            common | bar,
            common
            | {"y": before[name].to_numpy(float), "mode": "markers", "marker": tick, "hoverinfo": "skip"},
        ]
    axis = _money_axis(currency) | {"rangemode": "tozero"}
    return plain_figure(
        traces,
        barmode="overlay",
        xaxis=months_axis(len(months)) | {"anchor": "y2" if has_investments else "y"},
        yaxis=axis | {"domain": [0.3 * has_investments, 1]},
        yaxis2=axis | {"domain": [0, 0.22], "nticks": 3, "visible": has_investments},
    )


def cash_figure(
    cash: pd.Series,
    overdrawn: pd.DataFrame,
    marks: Sequence[Mark],
    currency: str | None,
    address: Callable[[date, int | None], str],
) -> dict:
    """`overdrawn` has a column for each account to draw beside the total, under its number and name."""
    day = formats.date_of("%-d", "%b", "%Y")
    hover = f"<b>%{{x|{day}}}</b><br>%{{meta}}: {formats.symbol(currency)}%{{y:,.0f}}<extra></extra>"
    common: dict = {
        "x0": cash.index[0].date(),
        "dx": _DAY,
        "mode": "lines",
        "hovertemplate": hover,
    }
    total = {
        "y": cash.to_numpy(),
        "meta": "All accounts",
        "customdata": [address(day, None) for day in cash.index.date],
        "fill": "tozeroy",
        "fillcolor": "rgba(107,172,230,0.18)",
    }
    traces: list[dict] = [common | total | {"line": {"color": AMOUNTS[3], "width": 1.5}}]
    traces += [
        common
        | {"y": balance.to_numpy(), "meta": as_text(name), "line": {"color": ALARM, "width": 1.5}}
        | {"customdata": [address(day, account) for day in cash.index.date]}
        for (account, name), balance in overdrawn.items()
    ]
    for mark in marks:
        days = (
            mark.days.intersection(cash.index) if len(mark.days) else cash.index[cash.index <= mark.last][-1:]
        )
        traces.append(
            {
                "x": list(days.date),
                "y": cash[days].to_numpy(),
                "mode": "markers",
                "marker": {
                    "color": ALARM,
                    "size": 7 if len(days) > 5 else 10,
                    "line": {"color": "white", "width": 1},
                },
                "hovertext": "<br>".join(map(as_text, wrap(mark.sentence, 44))),
                "hoverinfo": "text",
                "customdata": [mark.address] * len(days),
                "cliponaxis": False,
            }
        )
    amounts = np.c_[cash, overdrawn]
    return plain_figure(
        traces,
        shapes=concern_bands(marks),
        xaxis=months_axis(len(cash) // 30)
        | {"range": [cash.index[0], cash.index[-1] + pd.Timedelta(days=1)]},
        yaxis=money_ticks(min(amounts.min(), 0), max(amounts.max(), 1), currency)
        | {"zeroline": True, "zerolinecolor": MUTED, "zerolinewidth": 1},
    )


def concern_bands(marks: Sequence[Mark]) -> list[dict]:
    band = {
        "type": "rect",
        "yref": "paper",
        "y0": 0,
        "y1": 1,
        "fillcolor": CONCERN_DAY,
        "line": {"width": 0},
        "layer": "below",
    }
    return [band | {"x0": mark.first, "x1": mark.last + pd.Timedelta(days=1)} for mark in marks]


def months_axis(months: int) -> dict:
    step = "M1" if months <= 7 else "M3" if months <= 15 else "M6"
    return {"type": "date", "showgrid": False, "dtick": step, "tickformat": "%b\n%Y", "tickangle": 0}


def _money_axis(currency: str | None) -> dict:
    return {"tickprefix": formats.symbol(currency), "tickformat": "~s", "nticks": 6}


def money_ticks(low: float, high: float, currency: str | None, most: int = 5) -> dict:
    """Plotly would put the minus sign after the currency's."""
    steps = np.array([1, 2, 5, 10]) * 10 ** np.floor(np.log10((high - low) / most))
    step = steps[steps >= (high - low) / most][0]
    ticks = np.arange(low // step, high // step + 2) * step
    return {"tickvals": ticks, "ticktext": [formats.money(each, currency) for each in ticks]}
