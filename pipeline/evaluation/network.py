"""How closely the shipped network follows the labelling rule."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from pipeline.evaluation.findings import NetworkFigures
from pipeline.evaluation.heatmaps import scored_heatmaps
from pipeline.evaluation.measures import agreement
from pipeline.patterns.inference import tetris_probability
from pipeline.patterns.labels import is_tetris
from pipeline.patterns.network import model_id


def evaluate_network(files: Sequence[Path]) -> NetworkFigures:
    images, client = scored_heatmaps(files)
    labels = is_tetris(images[..., 0] > 0)
    return NetworkFigures(
        files=[file.name for file in files],
        model=model_id(),
        clients=len(np.unique(client)),
        heatmaps=len(images),
        tetris=labels.sum(),
        **agreement(labels, tetris_probability(images) > 0.5).model_dump(),
    )
