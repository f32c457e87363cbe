"""The experiments of Butler and Simpson (2023), on rule-made labels, split by client."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from pipeline.core.errors import InputError
from pipeline.core.progress import Progress, silent
from pipeline.evaluation import paper
from pipeline.evaluation.classifiers import Learner, TrainedClassifier, has_chain, nearest_neighbour
from pipeline.evaluation.findings import Distribution, Losses, StudyFigures, Trials
from pipeline.evaluation.heatmaps import Heatmaps, scored_heatmaps, simulated_heatmaps
from pipeline.evaluation.measures import Flags, agreement, client_folds, paired_bootstrap
from pipeline.evaluation.paper import CHAIN, GROUPED, NEIGHBOUR, SINGLE
from pipeline.patterns.contours import find_contours
from pipeline.patterns.labels import is_tetris
from pipeline.patterns.score import PAPER_THRESHOLD, Ranks, contour_weights, risk_scores

SCORE_BINS = 20


@dataclass(frozen=True)
class StudySize:
    clients: int  # A larger book is sampled, which bounds the time.
    runs: int
    folds: int
    epochs: int


FULL = StudySize(clients=1000, runs=10, folds=10, epochs=10)
QUICK = StudySize(clients=100, runs=2, folds=2, epochs=3)


def run_study(files: Sequence[Path], quick: bool = False, progress: Progress = silent) -> StudyFigures:
    """With no files, the study runs on the simulated town."""
    plan = QUICK if quick else FULL
    progress("Reading", 0)
    images, client = _sample(
        scored_heatmaps(files) if files else simulated_heatmaps(plan.clients, 0), plan.clients
    )
    labels = is_tetris(images[..., 0] > 0)
    needed = max(plan.folds, 5)
    if min(len(np.unique(client[side])) for side in (labels, ~labels)) < needed:
        raise InputError(
            f"The study needs {needed} clients with a Tetris heatmap, and {needed} with a Non-Tetris one."
        )
    test = client_folds(client, labels, 5, seed=0) == 0
    fold = client_folds(client, labels, plan.folds, seed=1)
    folds, done = [fold == number for number in range(plan.folds)], count()

    def train(name: str, learner: Learner, tests: list[Flags]) -> list[TrainedClassifier]:
        fits = []
        for seed, held_out in enumerate(tests):
            progress(f"{name}: {seed + 1} of {len(tests)}", next(done) / (4 * plan.runs + plan.folds))
            fits.append(learner.fit(held_out, plan.epochs, seed))
        return fits

    def f1(predicted: Flags, held_out: Flags = test) -> float:
        return agreement(labels[held_out], predicted).f1

    fits: dict[str, list[TrainedClassifier]] = {}
    on_heatmaps = {CHAIN: [f1(has_chain(images[test, ..., 0] > 0))]}
    on_vectors = {NEIGHBOUR: [f1(nearest_neighbour(images, test))]}
    for form, table in (("heatmaps", on_heatmaps), ("vectors", on_vectors)):
        for name in (SINGLE, GROUPED):
            title, learner = f"{name} on {form}", Learner(images, labels, name == GROUPED, form == "vectors")
            fits[title] = train(title, learner, [test] * plan.runs)
            table[name] = [f1(fit.predicted) for fit in fits[title]]
            if (name, form) == (GROUPED, "heatmaps"):
                crossed = fits["Cross-validation"] = train("Cross-validation", learner, folds)

    grouped, single = (
        sorted(fits[f"{name} on heatmaps"], key=lambda fit: f1(fit.predicted))[plan.runs // 2]
        for name in (GROUPED, SINGLE)
    )
    scores = _distributions(images[test], labels[test], grouped.probability)
    return StudyFigures(
        files=[file.name for file in files],
        quick=quick,
        clients=len(np.unique(client)),
        heatmaps=len(images),
        tetris=labels.sum(),
        test_heatmaps=test.sum(),
        on_heatmaps=_with_published(on_heatmaps, paper.F1_ON_HEATMAPS),
        on_vectors=_with_published(on_vectors, paper.F1_ON_VECTORS),
        cross_validation=Trials(
            f1s=[f1(fit.predicted, held_out) for fit, held_out in zip(crossed, folds, strict=True)],
            published=paper.CROSS_VALIDATED_F1,
        ),
        bootstrap=paired_bootstrap(labels[test], grouped.predicted, single.predicted, client[test], seed=0),
        losses={name: _mean_losses(runs) for name, runs in fits.items()},
        scores=scores,
        threshold=scores["All"].mean + 2 * scores["All"].deviation,
        published_threshold=PAPER_THRESHOLD,
    )


def _sample(heatmaps: Heatmaps, clients: int) -> Heatmaps:
    images, client = heatmaps
    chosen = np.isin(client, np.random.default_rng(0).permutation(np.unique(client))[:clients])
    return images[chosen], client[chosen]


def _with_published(f1s: dict[str, list[float]], published: dict[str, float]) -> dict[str, Trials]:
    return {name: Trials(f1s=f1s[name], published=figure) for name, figure in published.items()}


def _mean_losses(fits: list[TrainedClassifier]) -> Losses:
    training, held_out = np.mean([fit.losses for fit in fits], axis=0).T.round(6).tolist()
    return Losses(training=training, held_out=held_out)


def _distributions(
    images: NDArray[np.float32], labels: Flags, probability: NDArray[np.float64]
) -> dict[str, Distribution]:
    contours = find_contours(images)
    scores = risk_scores(probability, contours.heatmap, contour_weights(contours, Ranks()))
    return {
        name: Distribution(
            counts=np.histogram(part, SCORE_BINS, (0, 1))[0].tolist(),
            mean=part.mean(),
            deviation=part.std(),
            published_mean=paper.SCORES[name][0],
            published_deviation=paper.SCORES[name][1],
        )
        for name, part in {"All": scores, "Tetris": scores[labels], "Non-Tetris": scores[~labels]}.items()
    }
