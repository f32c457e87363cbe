from itertools import combinations
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

from clientlens.figures.circle import NEEDS_A_CALL, plot_circle
from clientlens.figures.circle_layout import BOX, lay_out
from pipeline.segments.layout import centres, density_view

NAMES = ["Retired", "Mostly modest wealth, fewer holdings", "Widowed homeowners drawing down, managed abroad"]


def circle_of(segments, clients, **options):
    rng = np.random.default_rng(segments)
    labels, ids = np.arange(clients) % segments, list(range(segments))
    x, y = density_view(labels, rng.uniform(0, 0.7, clients), ids, 0).T
    dots = pd.DataFrame(
        {"client": range(clients), "segment": labels, "x": x, "y": y, "assets": rng.lognormal(13, 1, clients)}
    )
    seats = [SimpleNamespace(id=n, centre_x=x, centre_y=y) for n, (x, y) in enumerate(centres(segments))]
    return lay_out(dots, SimpleNamespace(segments=seats), {n: NAMES[n % 3] for n in ids}, **options)


def inside(offsets, half):
    return (abs(np.real(offsets)) < half.real) & (abs(np.imag(offsets)) < half.imag)


@pytest.mark.parametrize("clients", [24, 900])
@pytest.mark.parametrize("segments", range(1, 9))
def test_labels_fit_the_box_and_cover_no_dot_and_no_other_label(segments, clients):
    circle = circle_of(segments, clients)
    places = (circle.dots.x + 1j * circle.dots.y).to_numpy() * circle.unit
    assert circle.size.real <= BOX.real + 5 and circle.size.imag <= BOX.imag + 5  # With its margin.
    assert not any(inside(places - label.middle, label.half).any() for label in circle.labels)
    assert not any(inside(a.middle - b.middle, a.half + b.half) for a, b in combinations(circle.labels, 2))


def test_a_sample_counts_everyone_and_leaves_out_nobody_who_needs_a_call():
    circle = circle_of(3, 3000, sample=100)
    drawn = [trace for trace in plot_circle(circle, {5, 2999})["data"] if "customdata" in trace]
    assert [label.lines[-1] for label in circle.labels] == ["1,000 clients"] * 3
    assert sorted(np.concatenate([trace["customdata"] for trace in drawn])) == [*range(100), 2999]
    assert drawn[-1]["name"] == NEEDS_A_CALL and set(drawn[-1]["customdata"]) == {5, 2999}
    assert circle.dots.sort_values("assets").diameter.is_monotonic_increasing
