import numpy as np
import pytest

from pipeline.labelling.pack import write_pack
from pipeline.labelling.training import town_heatmaps
from pipeline.simulation import Town


@pytest.fixture(scope="session")
def book():
    images = town_heatmaps(Town(50, seed=11))
    return images, np.array([f"CLIENT-{n}" for n in np.arange(len(images)) // 15])


@pytest.fixture
def label_file(book, tmp_path):
    return write_pack(*book, tmp_path / "pack", clusters=12)[1]
