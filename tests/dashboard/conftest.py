import pytest
from typer.testing import CliRunner

from dashboard.app import create_app
from dashboard.cli import app
from tests.dashboard.firm import make_firm


@pytest.fixture
def web(store):
    return create_app().server.test_client()


@pytest.fixture
def clientlens(store):
    def run(*arguments, **options):
        return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False, **options)

    return run


@pytest.fixture
def firm(desk, store, tmp_path):
    return make_firm(desk, store, tmp_path)
