"""A score, taken apart."""

from dataclasses import replace

import numpy as np
import pandas as pd
from dash import html

from dashboard.components.actions import action
from dashboard.components.layout import facts
from dashboard.components.tables import Column, table
from dashboard.pages.client.focus import Focus
from pipeline.core import formats
from pipeline.core.category_names import SCORED, TRADING
from pipeline.views.client import ClientView, Days
from pipeline.views.contours import contour_dates
from pipeline.views.subjects import Subject

WHAT_A_CONTOUR_IS = "A contour is a cluster of days that touch on the grid."
_FIGURES = ("Weekdays (a)", "Weeks (b)", "Days (c)", "Money (d)", "Variation (f)", "Weight (v)", "Share")
COLUMNS = [Column("Contour"), *(Column(title, numeric=True) for title in _FIGURES)]


def why_this_score(subject: Subject, focus: Focus) -> object:
    client, days, contours = subject.finances.client, subject.days, subject.contours
    row = client.score_of(subject.category)
    if not subject.is_as_scored or subject.category not in (*SCORED, TRADING):
        unflagged = "Only trading and whole categories of spending are called Habit or Clear."
        return [
            html.P(f"{WHAT_A_CONTOUR_IS} {unflagged}"),
            *(_contours(subject, focus) if contours.v.any() else []),
        ]
    if row is None:
        return html.P(
            f"There are no {'trades' if subject.is_trading else 'payments in this category'} to score."
        )
    if row["score"] is None:
        return html.P("A score needs 12 weeks of history.")

    view = client.view
    probability, norm = row["tetris_probability"], float(np.hypot.reduce(contours.v.to_numpy()))
    threshold = view.spending.calibration_of(subject.category).threshold
    steps = {
        "Network’s probability of a pattern, S": formats.digits(probability, ".1%"),
        "Contours combined, ‖v‖": formats.digits(norm, ".3f"),
        "r = S × ‖v‖": formats.digits(probability * norm, ".3f"),
        "Score = 1 − 1/(1 + r)": formats.score(row["score"]),
        "Trading threshold" if subject.is_trading else "Threshold": formats.score(threshold),
    }
    return [
        html.P(_in_words(client, days, probability, contours.iloc[0])),
        _about_trading(client) if subject.is_trading else None,
        facts(steps),
        *_contours(subject, focus),
    ]


def _contours(subject: Subject, focus: Focus) -> list:
    client, days, contours = subject.finances.client, subject.days, subject.contours
    window, ranks = client.view.spending.window, days.ranks
    rows = [
        [
            action(
                f"{shape.number}. {contour_dates(days, shape.first_day, window)}",
                "focus",
                replace(focus.whole(), contour=window.date_of(shape.first_day)).as_query(),
                "link",
            ),
            shape.a,
            shape.b,
            shape.c,
            *(formats.digits(value, ".3f") for value in (shape.d, shape.f, shape.v)),
            formats.percent(shape.share),
        ]
        for shape in contours.itertuples()
    ]
    return [
        html.Div(table(COLUMNS, rows, "Contours"), className="scrolling"),
        html.P(
            [
                f"a: weekdays spanned. b: weeks spanned. c: days with a {days.thing}. d: the median day’s total, as a "
                f"share of {scale_in_words(subject)}. f: the median variation within a day. v = ",
                *(part for name in "abcd" for part in (*_power(name, getattr(ranks, name)), " · ")),
                "(1 + ",
                *_power("f", ranks.f),
                "). A contour’s share is its v² over the sum of all.",
            ],
            className="small muted",
        ),
    ]


def scale_in_words(subject: Subject) -> str:
    return "a tenth of the portfolio" if subject.is_trading else "the typical week"


def _about_trading(client: ClientView) -> html.P:
    assert client.trading
    scale = formats.money(client.trading["scale"], client.view.book.currency)
    return html.P(
        f"A day counts in full from {scale}, a tenth of the portfolio as far as the files show it. "
        "Reinvested income and money-market funds are left out."
    )


def _in_words(client: ClientView, days: Days, probability: float, main: pd.Series) -> str:
    verdict = (
        f"The {days.thing}s form a regular pattern."
        if probability > 0.5
        else f"The {days.thing}s form no regular pattern, which holds the score down."
    )
    shape = [f"has {days.thing}s on {formats.count(int(main.c), 'day')}"]
    has_posting_days = days.thing == "payment" and client.history and client.history["posting_days"]
    if not has_posting_days and main.c > 1:
        shape.append(
            f"spans {formats.count(int(main.a), 'weekday')} and {formats.count(int(main.b), 'week')}"
        )
        if (running := _longest_run(days.contour == main.first_day)) > 1:
            shape.append(f"includes {running} days running")
    dates = contour_dates(days, int(main.first_day), client.view.spending.window)
    return (
        f"{verdict} {WHAT_A_CONTOUR_IS} The main one, {dates}, carries {formats.percent(main.share)} of the "
        f"weight: it {formats.listing(shape)}."
    )


def _longest_run(paid: np.ndarray) -> int:
    """On real dates, where a Sunday and the next Monday are neighbours though they are far apart on the grid."""
    return int(np.diff(np.flatnonzero(np.concatenate([[True], ~paid, [True]]))).max() - 1)


def _power(name: str, rank: int) -> list:
    return [name] if rank == 1 else [name, html.Sup(f"1/{rank}")]
