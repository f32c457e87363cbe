from contextlib import ExitStack, closing

import pytest

from pipeline.demo.book import cast_of, cast_path, demo_book
from pipeline.services.admin.books import create_book
from pipeline.store.home import Store
from tests.books import Desk
from tests.browser.driver import Driver
from tests.browser.server import serving_quickly

VIEWPORT = {"width": 1280, "height": 720}


@pytest.fixture(scope="session")
def home(demo_home):
    """Of the shared server. A test may add a book to it, but only reads the demo."""
    return demo_home()


@pytest.fixture(scope="session")
def address(home, window):
    with serving_quickly(home) as served:
        window.new_page().goto(f"{served}/assets/logo.svg")  # Keeps the site's process between tests.
        yield served


@pytest.fixture
def store(home):
    with closing(Store(home)) as opened:
        yield opened


@pytest.fixture
def demo(store):
    return cast_of(store, book := demo_book(store)) | {"book": book.id}


@pytest.fixture
def desk(store, tmp_path):
    """A new book on the shared server."""
    return Desk(store, tmp_path, tmp_path.name)


@pytest.fixture
def own_store(tmp_path):
    """For a server of the test's own. A stand-in for the demo saves it from building one."""
    with closing(Store(tmp_path / "home")) as opened:
        cast = cast_path(opened, create_book(opened, "Demo", "GBP", "tester", simulated=True).id)
        cast.parent.mkdir(parents=True, exist_ok=True)
        cast.write_text('{"decision": null}')
        yield opened


@pytest.fixture(scope="session")
def window(browser):
    """Shared, since it holds the browser's cache of Dash's and Plotly's scripts."""
    with browser.new_context(viewport=VIEWPORT) as context:
        yield context


@pytest.fixture
def new_tab(browser, window):
    """Opens tabs. The test fails if a console complains, or a tab asks any other host for anything.

    A `private` one has cookies of its own, as another person's browser has.
    """
    tabs = []
    with ExitStack() as stack:
        stack.callback(window.clear_cookies)

        def open_tab(address, private=False):
            context = stack.enter_context(browser.new_context(viewport=VIEWPORT)) if private else window
            tabs.append(Driver(stack.enter_context(context.new_page()), address))
            return tabs[-1]

        yield open_tab
    assert [complaint for tab in tabs for complaint in tab.complaints] == []


@pytest.fixture
def app(address, new_tab):
    return new_tab(address)
