from datetime import date
from itertools import combinations_with_replacement
from xml.etree import ElementTree

import numpy as np
import pytest

from clientlens.figures.contour_labels import spread
from clientlens.figures.heatmap import heatmap_figure, outline
from clientlens.figures.theme import ORANGE
from clientlens.figures.trend import add_trend
from dashboard.figures.outlined import outlined_svg
from pipeline.core import formats
from pipeline.core.window import Window, as_grid
from pipeline.patterns.contours import find_regions, first_days
from pipeline.views.client import Days
from pipeline.views.contours import contour_label, leading_contours

WINDOW = Window(date(2025, 11, 30))


def days_with(amounts, typical_week=1000):
    total, contour = np.zeros(280), np.full(280, -1)
    total[list(amounts)] = list(amounts.values())
    image = np.stack(
        [as_grid(each) for each in (total > 0, (total / typical_week).clip(max=1), 0 * total)], -1
    )
    regions = find_regions(image[None, ..., 0] > 0)
    contour[regions.cell[2] * 7 + regions.cell[1]] = first_days(regions)[regions.region]
    return Days(total, (total > 0).astype(int), np.ones(280, bool), contour, image.astype(np.float32))


@pytest.mark.parametrize(
    ("amounts", "leading"),
    [
        ({}, []),
        (dict.fromkeys(range(280), 20), [0]),
        (dict.fromkeys(range(0, 280, 28), 20), []),
        ({0: 5000, 28: 9000, 56: 2000, 84: 7000}, [28, 84, 0]),
        ({0: 30, 28: 300, 29: 300, 30: 300, 84: 900}, [28, 84]),
    ],
    ids=["none", "whole grid", "all alike", "capped days", "a trifle"],
)
def test_the_contours_that_carry_the_score_lead(amounts, leading):
    assert leading_contours(days_with(amounts)) == leading


def test_a_contour_is_labelled_with_its_dates_and_money():
    days = days_with({4: 6000, 5: 400, 14: 12_000, 15: 400, 100: 50})
    assert [contour_label(days, first, WINDOW, "GBP") for first in (4, 14, 100)] == [
        "28 Feb to 1 Mar, £6,400",
        "10 to 11 Mar, £12,400",
        "4 Jun, £50",
    ]


def test_the_small_picture_outlines_only_what_leads():
    svg = ElementTree.fromstring(outlined_svg(days_with({0: 900, 100: 5}), np.arange(280) < 7))
    cells, line = svg
    assert sum(path.get("d").count("M") for path in cells) == 280
    assert (line.get("stroke"), line.get("d")) == (ORANGE, "M-0.5 -0.5 -0.5 0.5 0.5 0.5 0.5 -0.5Z")


def test_any_days_can_be_drawn_and_a_concern_covers_no_amount():
    window, days = WINDOW, days_with({3: 40, 10: 9000})
    figure = add_trend(heatmap_figure(days, window, "GBP"), days, window, "GBP", np.arange(280) < 14)
    amounts, tint = (np.array(trace.z) for trace in figure.select_traces({"type": "heatmap"}))
    assert amounts[3, :2].tolist() == [40, 9000]
    assert np.nansum(tint) == 12 and not amounts[tint == 1].any()


@pytest.mark.parametrize(
    ("marked", "cells", "sides"),
    [([0, 7], 2, 6), ([0, 8], 2, 8), ([0, 1, 2, 7, 9, 14, 15, 16], 9, 12), (range(280), 280, 94)],
    ids=["side by side", "corner to corner", "with a hole", "whole grid"],
)
def test_an_outline_runs_along_the_outer_edges_of_cells(marked, cells, sides):
    corners = outline(np.isin(np.arange(280), marked))
    steps = np.roll(corners, -1, axis=0) - corners
    assert np.abs(steps).sum(axis=1).tolist() == [1] * sides
    assert abs((corners[:, 0] * steps[:, 1]).sum()) == cells


def test_labels_keep_apart_and_on_the_grid_wherever_their_contours_are():
    for wanted in combinations_with_replacement(range(0, 40, 3), 3):
        places = spread(list(wanted), 10, 40)
        assert np.diff(places).min() >= 10 and places[0] > 0 and places[-1] < 39
    assert spread([5, 20, 33], 10, 40) == [5, 20, 33]


def test_money_has_its_symbol_and_separators():
    assert formats.money(1840.4, "GBP") == "£1,840"
    assert formats.money(-2.5, "EUR") == "−€2.50"
    assert formats.money(1200, "JPY", exact=True) == "¥1,200"
    assert formats.money(1200, None, exact=True) == "1,200.00"


def test_a_share_never_rounds_to_all_or_nothing():
    assert [formats.percent(share) for share in (0, 0.001, 0.5, 0.999, 1)] == [
        "0%",
        "<1%",
        "50%",
        ">99%",
        "100%",
    ]
