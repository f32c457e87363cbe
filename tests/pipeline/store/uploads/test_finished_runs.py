"""Undoing, merging and moving change the next run, and never one that is finished."""

import pytest

from pipeline.core.errors import InputError
from pipeline.services.admin.erasure import erase_client
from pipeline.services.casework.notes import add_note
from pipeline.services.runs.replays import MATCHES, replay_decision
from pipeline.services.uploads.moving import merge_clients, move_account
from pipeline.store.kinds import NoteKind
from pipeline.views.books import BookView
from pipeline.views.client import ClientView
from pipeline.views.decisions import decisions
from pipeline.views.held_data import held_tables
from pipeline.views.timeline import notes_on
from pipeline.views.viewer import Viewer
from tests.books import casino_nights, day, decide, everything_in, key_of, result_table, weekly_shop
from tests.pipeline.store.uploads.ledger import ACCOUNTS, rows_by_client, undo


def ledger_rows(view):
    return (
        view.query("SELECT client_id FROM transactions JOIN roster USING (client)")
        .client_id.value_counts()
        .to_dict()
    )


def shown(desk, view):
    again = desk.view(view.run)
    tables = [result_table(again, name).to_csv() for name in ("scores", "concerns")]
    people = again.query(
        "SELECT client_id, name, manager FROM roster SEMI JOIN features USING (client) ORDER BY 1"
    )
    return [*tables, ledger_rows(again), people.to_csv()]


def test_client_tables_that_come_and_go_leave_a_finished_run_as_it_was(desk):
    desk.add(weekly_shop("A"))
    table = desk.add([("A", "First Name", "North", 1)], "client_id,name,manager,aum")
    view = desk.run()
    before = shown(desk, view)
    assert "First Name,North" in before[-1]
    later = desk.add([("A", "Second Name", "South", 2)], "client_id,name,manager,aum")
    assert shown(desk, view) == before
    book = desk.view(view.run).book
    sees = [
        len(BookView(desk.store, book, Viewer("x", manager=name)).roster_for(view.run))
        for name in ("North", "South")
    ]
    assert sees == [0, 1]
    for upload in (later, table):
        undo(desk, upload)
        assert shown(desk, view) == before
    assert "Name" not in shown(desk, desk.run())[-1]


def test_a_merge_takes_the_records_along_and_erasure_then_reaches_both(desk, store):
    desk.add(weekly_shop("QX-OLD", days=range(0, 200, 7)) + casino_nights("QX-OLD", [250, 252, 255]))
    desk.add(weekly_shop("QX-NEW", days=range(140, 280, 7)) + weekly_shop("Other", 55))
    desk.add([("QX-OLD", "Quillon Zarathand", 7777), ("Other", "", 1)], "client_id,name,aum")
    first = desk.run()
    old, new = key_of(first, "QX-OLD"), key_of(first, "QX-NEW")
    decision, before = decide(first, "QX-OLD"), shown(desk, first)
    add_note(store, desk.id, old, NoteKind.HOLD_PLACED, "A reason", "tester")
    for kind in (NoteKind.HOLD_PLACED, NoteKind.HOLD_LIFTED):
        add_note(store, desk.id, new, kind, "A reason", "tester")

    merge_clients(store, desk.id, "QX-OLD", "QX-NEW", "tester")
    assert desk.view(first.run).of_book.unanalysed == ["moves between clients"]
    second = desk.run()
    client = ClientView.open(second, new)
    assert ledger_rows(second) == {
        "QX-NEW": 43,
        "Other": 40,
    }
    assert (client.identity["name"], client.features["aum"]) == ("Quillon Zarathand", 7777)
    assert [each.id for each in decisions(second, new)] == [decision.id] and client.is_on_legal_hold
    assert NoteKind.MERGED in {note.kind for note in notes_on(client)}
    assert len(held_tables(client)["upload-1/transactions"]) == 32
    assert shown(desk, first) == before and not second.of_book.unanalysed
    for made in (decision, decide(second, "QX-NEW")):
        assert replay_decision(store, desk.id, made.id, "tester") == MATCHES

    with pytest.raises(InputError, match="hold"):
        erase_client(store, desk.id, old, "tester")
    add_note(store, desk.id, new, NoteKind.HOLD_LIFTED, "A reason", "tester")
    erase_client(store, desk.id, new, "tester")
    left = everything_in(store.home / "books")
    assert [word for word in ("grosvenor", str(old), str(new)) if word in left] == []
    assert list(desk.view(first.run).roster["client_id"].to_pylist()) == ["Other"]
    assert rows_by_client(desk) == {"Other": 40}


@pytest.mark.parametrize(
    ("erased", "gone", "left"), [("A", "ownshop", {"B": 40}), ("B", "movedshop", {"A": 30})]
)
def test_erasure_follows_an_account_that_has_moved(desk, store, erased, gone, left):
    def rows(client, merchant, account, days):
        return [(client, day(n), -n - 1, merchant, account) for n in days]

    header = f"client_id,{ACCOUNTS}"
    for days in (range(20), range(10, 30)):
        desk.add(rows("A", "MOVEDSHOP", "11112222", days) + rows("A", "OWNSHOP", "33334444", days), header)
    desk.add(rows("B", "TESCO", "55556666", range(10)), header)
    first = desk.run()
    move_account(store, desk.id, "11112222", "B", "tester")
    assert ledger_rows(desk.run()) == {"A": 30, "B": 40}
    erase_client(store, desk.id, key_of(first, erased), "tester")
    assert rows_by_client(desk) == left and gone not in everything_in(store.home)


@pytest.mark.parametrize("is_run_again", [False, True])
def test_erasure_reaches_what_was_found_in_an_account_before_it_moved(desk, store, is_run_again):
    rows = [(*row, "33334444") for row in weekly_shop("A") + casino_nights("A", range(230, 270, 3))]
    rows += [("A", day(n), -9000, "FPO MR DARREN QUILLFEATHER", "11112222") for n in range(220, 275, 9)]
    desk.add(rows + [(*row, "55556666") for row in weekly_shop("B")], f"client_id,{ACCOUNTS}")
    first = desk.run()
    assert result_table(first, "concerns").reason.str.contains("Quillfeather").any()
    move_account(store, desk.id, "11112222", "B", "tester")
    if is_run_again:
        desk.run()
    erase_client(store, desk.id, key_of(first, "B"), "tester")
    assert "quillfeather" not in everything_in(store.home)
    assert set(result_table(desk.view(first.run), "concerns").category) == {"Gambling"}
