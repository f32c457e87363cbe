"""What is kept of a run must never reach another viewer, or outlive a change to the book."""

import pytest

from pipeline.services.admin.erasure import erase_client
from pipeline.services.casework.notes import reassign
from pipeline.store.kinds import Role
from pipeline.views.products import book_answers, products_of
from pipeline.views.risk import RiskFilter, RiskTable, clients_scored
from pipeline.views.viewer import Viewer
from pipeline.views.worklist import WorkFilter, work_items
from tests.books import casino_nights, key_of, weekly_shop
from tests.copies import filled_once

MANAGERS = {"Ann": "North", "Bob": "North", "Cat": "South"}
NORTH, SOUTH = (Viewer(name.lower(), name, Role.MANAGER) for name in ("North", "South"))


@pytest.fixture
@filled_once
def view(desk):
    desk.add(
        [row for name in MANAGERS for row in weekly_shop(name) + casino_nights(name, [270, 272, 275], 3000)]
    )
    desk.add(MANAGERS.items(), "client_id,manager")
    return desk.run()


def seen(view):
    """The clients of the worklist, once every other kept list has been held to it."""
    items = work_items(view, WorkFilter())
    keys, table = {item.identity.client for item in items}, RiskTable(view, RiskFilter())
    assert set(table.page(table.rows, 0).client) == keys
    assert clients_scored(view, RiskFilter())["clients"] == len(keys)
    assert set(book_answers(view, next(iter(products_of(view).values()))).index) == keys
    return {item.identity.client_id for item in items}


def test_each_viewer_gets_their_own_lists_of_one_run(desk, view):
    for _ in range(2):
        assert seen(view) == set(MANAGERS)
        assert seen(desk.view(view.run, NORTH)) == {"Ann", "Bob"}
        assert seen(desk.view(view.run, SOUTH)) == {"Cat"}
        shown = seen(desk.view(view.run, Viewer("tester", presenting=True)))
        assert len(shown) == 3 and shown.isdisjoint(MANAGERS)


def test_a_reassignment_and_an_erasure_show_at_once(desk, store, view):
    def by_viewer():
        return [seen(desk.view(view.run, viewer)) for viewer in (NORTH, SOUTH, None)]

    assert by_viewer() == [{"Ann", "Bob"}, {"Cat"}, {"Ann", "Bob", "Cat"}]
    reassign(store, desk.id, key_of(view, "Bob"), "South", "admin")
    assert by_viewer() == [{"Ann"}, {"Bob", "Cat"}, {"Ann", "Bob", "Cat"}]
    erase_client(store, desk.id, key_of(view, "Cat"), "admin")
    assert by_viewer() == [{"Ann"}, {"Bob"}, {"Ann", "Bob"}]
