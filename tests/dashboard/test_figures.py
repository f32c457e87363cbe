from datetime import date
from xml.etree import ElementTree

import numpy as np
import pytest

from clientlens.figures.heatmap import cell_edges, heatmap_figure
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
    cells, outline = svg
    assert sum(path.get("d").count("M") for path in cells) == 280
    assert (outline.get("stroke"), outline.get("d").count("M")) == (ORANGE, 4)


def test_any_days_can_be_drawn_and_a_concern_covers_no_amount():
    window, total = Window(date(2025, 11, 30)), np.zeros(280)
    total[[3, 10]] = 40, 9000
    days = Days(total, (total > 0).astype(int), np.ones(280, bool), np.full(280, -1), np.zeros((7, 40, 3)))
    figure = add_trend(heatmap_figure(days, window, "GBP"), days, window, "GBP", np.arange(280) < 14)
    amounts, tint = (np.array(trace.z) for trace in figure.select_traces({"type": "heatmap"}))
    assert amounts[3, :2].tolist() == [40, 9000]
    assert np.nansum(tint) == 12 and not amounts[tint == 1].any()


def test_an_outline_runs_along_the_outer_edges_of_cells():
    edges = {frozenset([edge[:2], edge[2:]]) for _, edge in cell_edges(np.array([[7, 7], [-1, -1]]))}
    corners = [(-0.5, -0.5), (0.5, -0.5), (1.5, -0.5), (1.5, 0.5), (0.5, 0.5), (-0.5, 0.5)]
    assert edges == {frozenset(pair) for pair in zip(corners, corners[1:] + corners[:1], strict=True)}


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
