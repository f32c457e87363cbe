"""Splitting by client, and comparing classifiers."""

import numpy as np
from numpy.typing import NDArray
from scipy.stats import binomtest

from pipeline.evaluation.findings import Agreement, Bootstrap, Share
from pipeline.evaluation.paper import BOOTSTRAP_P, RESAMPLES

Flags = NDArray[np.bool_]
RESAMPLES_AT_ONCE = 10_000


def agreement(truth: Flags, predicted: Flags) -> Agreement:
    right, found, wanted = (truth & predicted).sum(), predicted.sum(), truth.sum()
    return Agreement(
        f1=2 * right / max(found + wanted, 1), precision=right / max(found, 1), recall=right / max(wanted, 1)
    )


def share_of(flags: Flags) -> Share:
    clients = int(flags.sum())
    interval = binomtest(clients, len(flags)).proportion_ci(method="wilson")
    return Share(clients=clients, of=len(flags), interval=(round(interval.low, 4), round(interval.high, 4)))


def client_folds(client: NDArray[np.intp], labels: Flags, folds: int, seed: int) -> NDArray[np.intp]:
    """The fold of each heatmap. A client stays in one fold, and those with a Tetris heatmap are spread evenly."""
    _, owner = np.unique(client, return_inverse=True)
    has_tetris = np.bincount(owner, labels) > 0
    order = np.lexsort((np.random.default_rng(seed).random(len(has_tetris)), ~has_tetris))
    return np.argsort(order)[owner] % folds


def paired_bootstrap(
    truth: Flags, ours: Flags, theirs: Flags, client: NDArray[np.intp], seed: int
) -> Bootstrap:
    """Whether our lead in F1 could be luck. Whole clients are resampled, as their heatmaps are related.

    Resampled leads centre on the real one, so p is the share that reach twice its size.
    """
    _, owner = np.unique(client, return_inverse=True)
    parts = truth & ours, truth & theirs, ours, theirs, truth
    tallies = np.column_stack([np.bincount(owner, part) for part in parts])
    # Clients with equal tallies are interchangeable, so a resample is only a count of each kind.
    kinds, clients = np.unique(tallies, axis=0, return_counts=True)
    random, shares = np.random.default_rng(seed), clients / len(tallies)
    leads = np.concatenate(
        [
            _lead(random.multinomial(len(tallies), shares, RESAMPLES_AT_ONCE) @ kinds)
            for _ in range(RESAMPLES // RESAMPLES_AT_ONCE)
        ]
    )
    lead = _lead(tallies.sum(axis=0, keepdims=True)).item()
    return Bootstrap(
        resamples=len(leads),
        lead=lead,
        interval=tuple(np.percentile(leads, [2.5, 97.5])),
        p=((leads >= 2 * lead).sum() + 1) / (len(leads) + 1),
        published_p=BOOTSTRAP_P,
    )


def _lead(tallies: np.ndarray) -> NDArray[np.float64]:
    right, found, wanted = np.split(tallies, [2, 4], axis=1)
    ours, theirs = (2 * right / np.maximum(found + wanted, 1)).T
    return ours - theirs
