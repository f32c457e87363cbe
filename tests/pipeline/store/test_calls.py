from datetime import date, timedelta

import pytest

from pipeline.core.errors import InputError
from pipeline.services.admin.erasure import erase_client
from pipeline.services.casework.notes import log_call
from pipeline.store.kinds import NoteKind, Role, Step
from pipeline.views.cases import cases
from pipeline.views.contacts import Contact, contact_with, contacts
from pipeline.views.held_data import held_tables
from pipeline.views.viewer import Viewer
from pipeline.views.worklist import CONTACT, WorkFilter, by_client, work_items
from tests.books import everything_in, weekly_shop
from tests.casework import NEXT_MONTH, TODAY, add, client_of, review
from tests.copies import filled_once

LAST_WEEK = TODAY - timedelta(days=7)


@pytest.fixture
@filled_once
def view(desk):
    desk.add([*weekly_shop("A"), *weekly_shop("B")])
    desk.add([("A", "North"), ("B", "South")], "client_id,manager")
    return desk.run()


def test_a_follow_up_is_owed_until_the_client_is_reached(view):
    client = client_of(view, "A")

    def after(kind, day, follow_up=None):
        log_call(client, kind, "Spoke.", day, follow_up)
        last, promise = contact_with(client)
        return last, promise and promise.follow_up

    assert contact_with(client) == Contact()
    assert after(NoteKind.NO_ANSWER, LAST_WEEK) == (None, None)
    assert after(NoteKind.CALL, LAST_WEEK, TODAY) == (LAST_WEEK, TODAY)
    assert after(NoteKind.CALL, LAST_WEEK - timedelta(days=1)) == (LAST_WEEK, TODAY)
    assert after(NoteKind.NO_ANSWER, TODAY) == (LAST_WEEK, TODAY)
    assert after(NoteKind.NO_ANSWER, TODAY, NEXT_MONTH) == (LAST_WEEK, NEXT_MONTH)
    assert after(NoteKind.CALL, TODAY) == (TODAY, None)
    assert cases(view) == []


def test_a_follow_up_comes_due_on_the_worklist(view):
    log_call(client_of(view, "A"), NoteKind.CALL, "About the house.", LAST_WEEK, TODAY)
    log_call(client_of(view, "B"), NoteKind.CALL, "Spoke.", LAST_WEEK, NEXT_MONTH)
    ((item,),) = by_client(work_items(view, WorkFilter()), CONTACT)
    assert (item.identity.client_id, item.band) == ("A", "Today")
    assert "About the house." in item.finding.sentence()
    log_call(client_of(view, "A"), NoteKind.CALL, "Done.", TODAY)
    assert by_client(work_items(view, WorkFilter()), CONTACT) == []


def test_contact_in_a_case_counts_too(view):
    client = client_of(view, "A")
    log_call(client, NoteKind.CALL, "Spoke.", LAST_WEEK, TODAY)
    add(view, "A", review(view, "A", by_hand=True), Step.CONTACT)
    assert contact_with(client) == Contact(TODAY)


def test_a_refused_call_names_its_field(view):
    client = client_of(view, "A")
    for field, call in [
        ("kind", (NoteKind.HOLD_PLACED, "Spoke.", TODAY)),
        ("text", (NoteKind.CALL, " ", TODAY)),
        ("day", (NoteKind.CALL, "Spoke.", None)),
        ("day", (NoteKind.CALL, "Spoke.", NEXT_MONTH)),
        ("day", (NoteKind.CALL, "Spoke.", date(26, 1, 1))),
        ("follow_up", (NoteKind.CALL, "Spoke.", LAST_WEEK, LAST_WEEK)),
    ]:
        with pytest.raises(InputError) as error:
            log_call(client, *call)
        assert error.value.field == field
    assert contact_with(client) == Contact()


def test_a_call_is_seen_exported_and_erased_with_its_client(view, desk, store):
    client = client_of(view, "A")
    log_call(client, NoteKind.CALL, "Spoke of a xylophone.", LAST_WEEK, NEXT_MONTH)
    north, south = (desk.view(view.run, Viewer(name, name, Role.MANAGER)) for name in ("North", "South"))
    assert list(contacts(north, [])) == [client.key] and contacts(south, []) == {}
    assert str(NEXT_MONTH) in held_tables(client)["client_notes"].to_csv()
    erase_client(store, desk.id, client.key, "admin")
    assert contacts(desk.view(view.run), []) == {} and "xylophone" not in everything_in(store.home)
