import pytest

from pipeline.core.errors import InputError
from pipeline.services.admin.audit_trail import verify
from pipeline.services.admin.books import create_book
from pipeline.services.casework.notes import reassign
from pipeline.services.uploads.undoing import set_undone
from pipeline.store.kinds import Action, Role
from pipeline.store.notes import client_notes
from pipeline.store.roster import load_roster
from pipeline.views.audit_trail import TrailFilter, count_rows
from pipeline.views.books import BookView, visible_books
from pipeline.views.viewer import Viewer
from tests.books import Desk


class Table:
    """The firm's client table, whose figures change every night."""

    def __init__(self, desk):
        self.desk, self.night = desk, 0

    def send(self, manager):
        self.night += 1
        return self.desk.add([("A", manager, self.night), ("B", "Other", 1)], "client_id,manager,aum")

    def undo(self, upload, undone=True):
        set_undone(self.desk.store, self.desk.id, upload.id, undone, "admin")

    def reassign(self, manager):
        reassign(self.desk.store, self.desk.id, int(self.client.name), manager, "admin")

    @property
    def client(self):
        return load_roster(self.desk.store, self.desk.id).query("client_id == 'A'").iloc[0]


def test_a_reassignment_stands_until_the_tables_own_value_changes(desk, store):
    table = Table(desk)
    table.send("North")
    table.reassign("South")
    for same in ("North", "NORTH"):
        table.send(same)
        assert table.client.manager == "South"
    east = table.send("East")
    assert table.client.manager == "East"
    table.undo(east)
    assert table.client.manager == "South"
    table.undo(east, False)
    table.send("North")
    assert table.client.manager == "North"

    with store.transaction() as session:
        assert [note.text for note in client_notes(session, int(table.client.name))] == [
            "From North to South (reassigned)",
            "From South to East (upload 4 added)",
            "From East to South (upload 4 undone)",
            "From South to East (upload 4 restored)",
            "From East to North (upload 5 added)",
        ]
    assert count_rows(store, TrailFilter(Action.REASSIGNED)) == 5
    assert verify(store).fault is None


def test_it_also_outlasts_a_table_that_is_undone_and_sent_again(desk):
    table = Table(desk)
    first = table.send("North")
    table.reassign("South")
    table.undo(first)
    table.send("North")
    assert table.client.manager == "South"


def test_a_client_is_not_reassigned_to_their_own_manager_or_to_a_misspelt_one(desk):
    table = Table(desk)
    table.send("Zoë O’Neil")
    for typed, why in (("zoe\u0308  o’neil", "already managed"), ("Zoe O'Neil", "“Zoë O’Neil” has 1 client")):
        with pytest.raises(InputError, match=why):
            table.reassign(typed)


def test_a_manager_lands_among_their_clients_and_knows_of_no_other_book(desk, store, tmp_path):
    Table(desk).send("North")
    newer = Desk(store, tmp_path, "Project Secret")
    Table(newer).send("South")
    create_book(store, "Just started", None, "north")
    north = Viewer("north", "North", Role.MANAGER)

    assert [book.name for book in visible_books(store, north)] == ["Test book", "Just started"]
    assert BookView.open(store, None, north).book.id == desk.id
    with pytest.raises(InputError, match="no client of yours"):
        BookView.open(store, newer.id, north)
    Table(newer).reassign("North")
    assert BookView.open(store, None, north).book.id == newer.id
