from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=30, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    """Outside data that is not part of the project. Tests that need it are skipped without it."""
    folder = Path(__file__).parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("the outside data folder is absent")
    return folder


@pytest.fixture
def store(tmp_path, monkeypatch):
    """An empty data folder, which commands and pages also use for the length of the test."""
    from dashboard.settings import get_store

    monkeypatch.setenv("CLIENTLENS_HOME", str(tmp_path / "home"))
    return get_store()


@pytest.fixture
def desk(store, tmp_path):
    from tests.books import Desk

    return Desk(store, tmp_path)


@pytest.fixture(scope="session")
def town_files(tmp_path_factory):
    """Statements and a client table for 60 simulated clients: enough to set a threshold."""
    from pipeline.simulation import Town, write_town

    return write_town(Town(60, seed=7), tmp_path_factory.mktemp("town"))
