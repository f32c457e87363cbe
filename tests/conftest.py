import os
import secrets
from pathlib import Path

import psycopg
import pytest
from hypothesis import settings
from sqlalchemy import make_url

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=30, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    """Outside data that is not part of the project. Tests that need it are skipped without it."""
    folder = Path(__file__).parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("the outside data folder is absent")
    return folder


@pytest.fixture(scope="session", autouse=True)
def no_settings():
    """Tests never touch the data folder or the servers that the environment names."""
    from dashboard.settings import Settings

    with pytest.MonkeyPatch.context() as patch:
        for name in Settings.model_fields:
            patch.delenv(name.upper(), raising=False)
        yield


@pytest.fixture
def store(tmp_path, monkeypatch):
    """An empty store, which commands and pages also use. Its records are in PostgreSQL if the tests have one."""
    from dashboard.settings import get_store

    monkeypatch.setenv("CLIENTLENS_HOME", str(tmp_path / "home"))
    if server := os.environ.get("TEST_DATABASE_URL"):
        url = make_url(server).set(database=f"test_{secrets.token_hex(6)}")
        with psycopg.connect(server, autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {url.database}")
        monkeypatch.setenv("DATABASE_URL", url.render_as_string(hide_password=False))
    yield (opened := get_store())
    opened.engine.dispose()


@pytest.fixture
def desk(store, tmp_path):
    from tests.books import Desk

    return Desk(store, tmp_path)


@pytest.fixture(scope="session")
def town_files(tmp_path_factory):
    """Statements and a client table for 60 simulated clients: enough to set a threshold."""
    from pipeline.simulation import Town, write_town

    return write_town(Town(60, seed=7), tmp_path_factory.mktemp("town"))
