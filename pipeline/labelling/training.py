"""Train the network on the simulated town's heatmaps, labelled by rule."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from pipeline.core.batch import Batch
from pipeline.core.category_names import CODE
from pipeline.core.progress import Progress, silent
from pipeline.core.window import Window
from pipeline.evaluation.measures import agreement
from pipeline.patterns.heatmaps import build_heatmaps, typical_weeks
from pipeline.patterns.inference import tetris_probability
from pipeline.patterns.labels import is_tetris
from pipeline.patterns.network import fit_network, with_overlays
from pipeline.run.policy import Policy
from pipeline.simulation import Town


@dataclass(frozen=True)
class Training:
    heatmaps: int
    tetris_share: float
    held_out_f1: float


def train(weights: Path, seed: int, clients: int, epochs: int, progress: Progress = silent) -> Training:
    """Write new weights, and measure them on a second town that training never saw."""
    progress("Simulating the town", 0)
    images = with_overlays(town_heatmaps(Town(clients, seed)), np.random.default_rng(seed))
    labels = is_tetris(images[..., 0] > 0)
    fit_network(
        images,
        labels,
        weights,
        seed,
        epochs,
        lambda done, loss: progress(f"Training: loss {loss:.4f}", done / epochs),
    )
    held_out = town_heatmaps(Town(max(clients // 4, 1), seed + 1))
    f1 = agreement(is_tetris(held_out[..., 0] > 0), tetris_probability(held_out, weights) > 0.5).f1
    return Training(len(images), float(labels.mean()), f1)


def town_heatmaps(town: Town) -> NDArray[np.float32]:
    window, images = Window(town.end), []
    for statements in town.statements():
        rows = statements.to_pandas(date_as_object=False)
        client, ids = pd.factorize(rows.client_id)
        batch = Batch(
            window,
            client,
            day=window.days_of(rows.date.to_numpy()),
            amount=-rows.amount.to_numpy(),
            category=rows.category.map(CODE).to_numpy(np.int8),
            covered=np.tile(np.arange(window.days) <= window.last_day, (len(ids), 1)),
        )
        images.append(build_heatmaps(batch, typical_weeks(batch), Policy().spread_minimum).images)
    return np.concatenate(images)
