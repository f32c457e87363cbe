"""The three files that a person labels with. None names a client.

The members file holds the heatmaps themselves, so the labels stay true when the book moves on.
"""

import zipfile
import zlib
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from pipeline.core.errors import InputError
from pipeline.labelling.clusters import CLUSTERS, cluster_heatmaps
from pipeline.labelling.sheet import contact_sheet
from pipeline.patterns.labels import is_tetris

SHEET, LABELS, MEMBERS = "contact-sheet.html", "labels.csv", "members.npz"
FEWEST_CLIENTS = 10  # So that a fifth of them is more than one.
HEATMAPS_TO_LABEL = 50_000


@dataclass(frozen=True)
class Members:
    """One entry a heatmap."""

    images: NDArray[np.float32]
    client: NDArray[np.intp]  # A number that only tells clients apart.
    cluster: NDArray[np.intp]


def write_pack(
    images: NDArray[np.float32], owners: np.ndarray, folder: Path, clusters: int = CLUSTERS, seed: int = 0
) -> list[Path]:
    """Write the contact sheet, the label file and the members file. `owners` has each image's client."""
    client, ids = pd.factorize(owners)
    if len(ids) < FEWEST_CLIENTS:
        raise InputError(
            f"Labelling needs scored heatmaps from {FEWEST_CLIENTS} clients, and there are {len(ids)}."
        )
    if clusters < 2:
        raise InputError("Ask for two clusters or more.")
    sheet, labels, members = files = [folder / name for name in (SHEET, LABELS, MEMBERS)]
    if any(file.exists() for file in files):
        raise InputError(
            f"{folder} already holds files for labelling, which may have been edited. Choose another folder."
        )

    # Shuffled, since the book's order would hint at who is who.
    random = np.random.default_rng([seed, zlib.crc32(images.tobytes())])
    order = random.permutation(len(images))
    images, client = images[order], pd.factorize(client[order])[0]
    cluster = cluster_heatmaps(images, clusters, seed)
    numbers, first, sizes = np.unique(cluster, return_index=True, return_counts=True)
    by_rule = np.where(is_tetris(images[first, ..., 0] > 0), "Tetris", "Non-Tetris")
    summary = pd.DataFrame({"cluster": numbers, "heatmaps": sizes, "rule-made label": by_rule})

    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    np.savez_compressed(members, images=images, client=client, cluster=cluster)
    sheet.write_text(contact_sheet(images, cluster, summary), encoding="utf-8")
    summary.assign(label=by_rule).to_csv(labels, index=False)
    return files


def read_members(folder: Path) -> Members:
    path = folder / MEMBERS
    if not path.is_file():
        raise InputError(f"{path} is missing. Keep the label file in the folder where it was written.")
    try:
        with np.load(path) as arrays:
            return Members(arrays["images"], arrays["client"], arrays["cluster"])
    except (ValueError, KeyError, TypeError, EOFError, zipfile.BadZipFile, zlib.error) as error:
        raise InputError(f"{path} is damaged. Put back the file that was written with the labels.") from error
