"""The networks that runs have used. Each is kept, so that an old run replays after an adoption or an upgrade."""

import shutil
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from pipeline.core.errors import Damaged, InputError
from pipeline.core.files import replacing, sync
from pipeline.core.window import WEEKS
from pipeline.patterns.inference import tetris_probability
from pipeline.patterns.network import SHIPPED_WEIGHTS, model_id
from pipeline.store.checksums import matches_hash_in_name
from pipeline.store.home import MODELS_FOLDER, Store
from pipeline.store.records import new_id


def weights_of(store: Store, model: str | None) -> Path:
    """None is the network that ships."""
    if model in (None, model_id()):
        model = keep_model(store, SHIPPED_WEIGHTS)
    if not matches_hash_in_name(path := _kept(store, model)):
        raise Damaged(
            f"The network {path.name} is damaged. Copy it back from a backup, or adopt its file again."
        )
    return path


def import_weights(store: Store, weights: Path) -> str:
    """Keep a network from outside, once it has shown that it works."""
    try:
        works = bool(np.isfinite(tetris_probability(np.ones((1, 7, WEEKS, 3), np.float32), weights)).all())
    except (ValueError, TypeError, EOFError, BadZipFile):
        works = False
    if not works:
        raise InputError(f"{weights.name} is not a file of weights from `clientlens train`.")
    return keep_model(store, weights)


def keep_model(store: Store, weights: Path) -> str:
    model = model_id(weights)
    if not ((kept := _kept(store, model)).exists() and matches_hash_in_name(kept)):
        kept.parent.mkdir(exist_ok=True)
        with replacing(kept, new_id()) as unfinished:
            shutil.copyfile(weights, unfinished)
        sync(store.home)
    return model


def _kept(store: Store, model: str | None) -> Path:
    return store.home / MODELS_FOLDER / f"{model}.npz"
