from datetime import date

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pipeline.core.batch import Batch
from pipeline.core.category_names import CODE, Category
from pipeline.core.window import Window
from pipeline.patterns.analyse import find_patterns, scored_contours
from pipeline.patterns.contours import find_contours
from pipeline.patterns.inference import tetris_probability
from pipeline.patterns.labels import is_tetris
from pipeline.patterns.score import Ranks, calibrate_threshold
from tests.pipeline.patterns import slow

CAFE, BILLS, TRANSFER = (CODE[name] for name in (Category.CAFE, Category.BILLS, Category.TRANSFER))
seeds = st.integers(0, 2**32)


def batch_of(clients, covered=None):
    """Each client is a list of (day, amount, category)."""
    rows = np.array([(client, *row) for client, own in enumerate(clients) for row in sorted(own)]).reshape(
        -1, 4
    )
    client, day, category = (rows[:, column].astype(int) for column in (0, 1, 3))
    covered = np.ones((len(clients), 280), bool) if covered is None else covered
    return Batch(Window(date(2025, 11, 30)), client, day, rows[:, 2], category, covered)


def random_images(seed, count):
    random = np.random.default_rng(seed)
    paid = random.random((count, 7, 40, 1)) < random.random((count, 1, 1, 1)) ** 2
    return (paid * np.concatenate([paid, random.random((count, 7, 40, 2))], axis=3)).astype(np.float32)


def test_a_score_worked_out_by_hand():
    # £200 of bills a week makes that the typical week. The cafe has an L of five £20 days, three down and
    # three across, and one £100 day apart.
    bills = [(day, 200, BILLS) for day in range(0, 280, 7)]
    cafe = [(day, 20, CAFE) for day in (70, 71, 72, 79, 86)] + [(200, 100, CAFE)]
    patterns = find_patterns(batch_of([bills + cafe]), Ranks(), 20)

    assert patterns.typical_week == [200]
    shapes = scored_contours(batch_of([bills + cafe]), Ranks(), 20).query("category == @CAFE")
    assert shapes[["a", "b", "c", "d", "f"]].to_numpy() == pytest.approx(
        np.array([[3, 3, 5, 0.1, 0], [1, 1, 1, 0.5, 0]])
    )
    # v = 3 × √3 × ∛5 × 0.1 = 0.888530 and 0.5, so ‖v‖ = √(0.789485 + 0.25) = 1.019551.
    assert list(shapes.v) == pytest.approx([0.888530, 0.5], abs=1e-6)
    row = patterns.scores.set_index("category").loc[CAFE]
    assert row.tetris_probability > 0.8
    assert row.score == pytest.approx(1 - 1 / (1 + row.tetris_probability * 1.019551), abs=1e-6)


@given(seeds)
def test_a_batch_scores_as_each_heatmap_would_alone(seed):
    random = np.random.default_rng(seed)
    clients = [
        [
            (
                int(random.integers(-20, 280)),
                round(random.normal(30, 30), 2),
                random.choice([CAFE, BILLS, TRANSFER]),
            )
            for _ in range(random.integers(0, 300))
        ]
        + [(50, random.uniform(1, 9), CAFE) for _ in range(random.integers(17, 23))]
        for _ in range(3)
    ]
    covered = np.arange(280) >= random.integers(0, 40, (3, 1))
    patterns = find_patterns(batch_of(clients, covered), Ranks(), 20)

    typical = [slow.typical_week(own, days) for own, days in zip(clients, covered, strict=True)]
    assert patterns.typical_week == pytest.approx(typical)
    for row in patterns.scores.itertuples():
        image = slow.heatmap(clients[row.client], row.category, typical[row.client], 20)
        if row.category == TRANSFER:
            assert np.isnan(row.score)
        else:
            assert row.tetris_probability == pytest.approx(
                tetris_probability(image[None].astype("f"))[0], abs=1e-5
            )
            assert row.score == pytest.approx(slow.score(image, row.tetris_probability), abs=1e-6)


def test_contours_match_a_flood_fill_and_opencvs_own_tracing_across_calls():
    images = random_images(0, 300)
    found = find_contours(images)
    measured = np.column_stack([found.a, found.b, found.c, found.d, found.f])
    for number, image in enumerate(images):
        own = measured[found.heatmap == number]
        assert own == pytest.approx(np.reshape(slow.contours(image), (-1, 5)))
        traced, tree = cv2.findContours(image[..., 0].astype(np.uint8), cv2.RETR_CCOMP, cv2.CHAIN_APPROX_NONE)
        outer = [
            cv2.boundingRect(shape)[:1:-1]
            for at, shape in enumerate(traced)
            if tree.reshape(-1, 4)[at, 3] < 0
        ]
        assert sorted(outer) == sorted(map(tuple, own[:, :2]))


def test_an_island_inside_a_hole_is_its_own_contour():
    image = np.zeros((1, 7, 40, 3), np.float32)
    image[0, 1:6, 1:6], image[0, 2:5, 2:5], image[0, 3, 3] = 1, 0, 1
    assert list(find_contours(image).c) == [16, 1]


def test_the_label_matches_the_rule_read_literally():
    paid = random_images(1, 400)[..., 0] > 0
    labels = is_tetris(paid)
    assert list(labels) == [slow.is_tetris(mask) for mask in paid]
    assert 0.2 < labels.mean() < 0.8


def test_two_separate_runs_of_three_are_not_tetris():
    paid = np.zeros((1, 7, 40), bool)
    paid[0, 0:3, 0] = paid[0, 3, 1:4] = True  # They touch only at a corner.
    assert not is_tetris(paid)[0]


def test_under_twelve_weeks_of_history_gives_no_score():
    payments = [(day, 5, CAFE) for day in range(200, 280)]
    covered = np.arange(280) >= np.array([[196], [197]])
    scores = find_patterns(batch_of([payments, payments], covered), Ranks(), 20).scores.score
    assert list(scores.notna()) == [True, False]


def test_a_batch_with_nothing_spent_has_no_heatmaps():
    patterns = find_patterns(batch_of([[(5, -900, BILLS)], []]), Ranks(), 20)
    assert patterns.scores.empty


def test_the_threshold_is_two_deviations_up_unless_that_reaches_one():
    assert calibrate_threshold(np.tile([0.1, 0.3], 250)) == pytest.approx(0.4)
    spread = np.linspace(0, 0.99, 1001)
    assert calibrate_threshold(spread) == pytest.approx(0.975 * 0.99)
    assert calibrate_threshold(spread[:499]) is None
