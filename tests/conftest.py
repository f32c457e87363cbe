import os
import secrets
import shutil
from contextlib import closing
from pathlib import Path

import psycopg
import pytest
from filelock import FileLock
from hypothesis import settings
from sqlalchemy import make_url

ROOT = Path(__file__).parents[1]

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


@pytest.fixture(scope="session")
def built_once(tmp_path_factory, worker_id):
    """`built_once(build)` is a folder that `build(folder)` has filled, once for every process. Only read it."""
    own = tmp_path_factory.getbasetemp()
    common = own if worker_id == "master" else own.parent

    def built(build):
        folder = common / f"{build.__module__}.{build.__name__}"
        with FileLock(f"{folder}.lock"):
            if not folder.exists():
                build(unfinished := tmp_path_factory.mktemp("building"))
                unfinished.rename(folder)
        return folder

    return built


@pytest.fixture(scope="session")
def demo_home(built_once, tmp_path_factory):
    """`demo_home()` is a new data folder with the demo built. `demo_home(home)` puts it there."""
    from dashboard.jobs.runner import work
    from pipeline.demo.book import cast_of, ensure_demo
    from pipeline.services.opening import get_store

    def demo(folder):
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("CLIENTLENS_HOME", str(folder))
            patch.delenv("DATABASE_URL", raising=False)
            with closing(get_store()) as store:
                book = ensure_demo(store)
                work()
                assert cast_of(store, book), "the demo was not built"

    return lambda home=None: shutil.copytree(
        built_once(demo), home or tmp_path_factory.mktemp("demo") / "home"
    )


@pytest.fixture(scope="session")
def browser():
    """A process can run Playwright only once at a time, so every test shares it."""
    from playwright.sync_api import sync_playwright

    from tests.browser.chromium import launch

    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def new_database():
    """Makes the address of an empty PostgreSQL database, or None where the tests have no server."""

    def make():
        if not (server := os.environ.get("TEST_DATABASE_URL")):
            return None
        url = make_url(server).set(database=f"test_{secrets.token_hex(6)}")
        with psycopg.connect(server, autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {url.database}")
        return url.render_as_string(hide_password=False)

    return make


@pytest.fixture
def database_url(request, new_database):
    """Tests of the store use PostgreSQL if there is one. Pages and commands keep to SQLite, so both are covered."""
    return new_database() if {"store", "team"} & set(request.path.relative_to(ROOT).parts) else None


@pytest.fixture
def store(tmp_path, monkeypatch, database_url):
    """An empty store, which commands and pages also use."""
    from pipeline.services.opening import get_store

    monkeypatch.setenv("CLIENTLENS_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("DATABASE_URL", database_url or "")
    yield (opened := get_store())
    opened.close()


@pytest.fixture
def run_command():
    """Run `clientlens` on whatever the environment names."""
    from typer.testing import CliRunner

    from dashboard.cli import app

    def run(*arguments, **options):
        return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False, **options)

    return run


@pytest.fixture
def clientlens(store, run_command):
    return run_command


@pytest.fixture(params=["SQLite", "PostgreSQL"])
def either_database(request, new_database):
    """An address for DATABASE_URL, which is empty for SQLite."""
    if request.param == "SQLite":
        return ""
    return new_database() or pytest.skip("there is no PostgreSQL")


@pytest.fixture
def desk(store, tmp_path):
    from tests.books import Desk

    return Desk(store, tmp_path)


@pytest.fixture(scope="session")
def town_files(tmp_path_factory):
    """Statements and a client table for 60 simulated clients: enough to set a threshold."""
    from pipeline.simulation import Town, write_town

    return write_town(Town(60, seed=7), tmp_path_factory.mktemp("town"))
