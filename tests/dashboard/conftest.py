import pytest

from dashboard.app import create_app
from tests.copies import filled_once
from tests.dashboard.firm import make_firm


@pytest.fixture
def web(store):
    return create_app().server.test_client()


@pytest.fixture
@filled_once
def firm(desk, store, tmp_path):
    return make_firm(desk, store, tmp_path)
