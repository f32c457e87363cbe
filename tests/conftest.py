import gc
import shutil
from contextlib import ExitStack, closing, nullcontext
from pathlib import Path

import pytest
from filelock import FileLock
from hypothesis import settings
from sqlalchemy import delete, make_url

from dashboard.commands.tuning import tune_process
from pipeline.services.opening import get_store
from pipeline.store.databases import SQLITE_FILE
from pipeline.store.home import Store
from pipeline.store.records import Pairing
from tests.copies import postgresql_database

ROOT = Path(__file__).parents[1]

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=30, database=None)
settings.load_profile("seeded")
tune_process()


def pytest_collection_modifyitems(items):
    """The slow folders first, so that every process finishes at about the same time."""
    items.sort(key=lambda item: item.nodeid.startswith("tests/pipeline/") and "/store/" not in item.nodeid)
    items.sort(key=lambda item: item.nodeid.startswith("tests/pipeline/intake/"))


def pytest_collection_finish():
    gc.freeze()  # Or each full collection walks every library that is loaded.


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
    with ExitStack() as made:
        yield lambda: made.enter_context(postgresql_database())


@pytest.fixture(scope="session")
def migrated(tmp_path_factory):
    """An SQLite file, and the name of a PostgreSQL database, with every table and no rows. Stores start as copies."""
    home = tmp_path_factory.mktemp("migrated")
    with postgresql_database() as url:
        for folder, address in ((home, None), (tmp_path_factory.mktemp("migrated"), url)):
            with closing(Store(folder, address)) as store, store.transaction() as session:
                session.execute(delete(Pairing))
        yield home / SQLITE_FILE, url and make_url(url).database


@pytest.fixture
def database_url(request, migrated):
    """Tests of the store use PostgreSQL if there is one. Pages and commands keep to SQLite, so both are covered."""
    is_of_the_store = {"store", "team"} & set(request.path.relative_to(ROOT).parts)
    with postgresql_database(migrated[1]) if is_of_the_store else nullcontext() as url:
        yield url


@pytest.fixture
def store(tmp_path, monkeypatch, database_url, migrated):
    """An empty store, which commands and pages also use."""
    if not database_url:
        (tmp_path / "home").mkdir()
        shutil.copy(migrated[0], tmp_path / "home")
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
