"""Merges that files cause or people make, and undoing them."""

import pytest
from sqlalchemy import select

from pipeline.core.errors import InputError
from pipeline.intake import Ambiguous
from pipeline.services.admin.erasure import erase_client
from pipeline.services.uploads.choices import Choices
from pipeline.services.uploads.moving import merge_clients, move_account
from pipeline.services.uploads.unmerging import unmerge_client
from pipeline.store.kinds import Action, NoteKind
from pipeline.store.notes import held_clients
from pipeline.store.records import AuditRow, CaseEntry, ClientNote, Decision
from pipeline.store.roster import client_keys
from pipeline.views.cases import cases
from tests.books import day, decide, everything_in, scores_of, weekly_shop, write_statement
from tests.pipeline.store.uploads.ledger import ACCOUNTS, receipts, rows_by_client, undo

SAME, JOINT = Choices(similar_ids="same"), Choices(held_account="joint")
PLAIN, TABLE, LISTING = "date,amount,merchant", "client_id,name,aum", "client_id,name,aum,accounts"


def merge(desk, duplicate, kept):
    merge_clients(desk.store, desk.id, duplicate, kept, "tester")


def unmerge(desk, duplicate):
    unmerge_client(desk.store, desk.id, duplicate, "tester")


def keys(desk):
    with desk.store.transaction() as session:
        return client_keys(session, desk.id)


def save(desk, record):
    with desk.store.transaction() as session:
        session.add(record)


def statement(days, *account):
    return [(day(n), -n - 1, "TESCO", *account) for n in days]


@pytest.mark.parametrize("given", ["Zoë Smith", "zoe_smith", "SMITH, Zoe"])
def test_a_statement_under_a_name_joins_the_client_whom_a_later_table_gives_it(desk, given):
    desk.add(statement(range(10)), PLAIN, owner=given)
    clients = [("C1", "Zoë Smith", 5), ("C2", "Zoe Smithson", 6)]
    with pytest.raises(Ambiguous, match="has the name of"):
        desk.add(clients, TABLE)
    table = desk.add(clients, TABLE, choices=SAME)
    desk.add(statement(range(5, 15)), PLAIN, owner=given)
    assert rows_by_client(desk) == {"C1": 15}
    undo(desk, table)
    assert rows_by_client(desk) == {given: 15}
    undo(desk, table, False)
    assert rows_by_client(desk) == {"C1": 15}


def test_a_namesake_is_asked_about_once_and_never_guessed_among_several(desk):
    desk.add(statement(range(10)), PLAIN, owner="Al Bee")
    desk.add(statement(range(11)), PLAIN, owner="Cy Dee")
    desk.add([("C1", "Al Bee", 5)], TABLE, choices=Choices(similar_ids="different"))
    desk.add([("C1", "Al Bee", 6), ("C2", "Cy Dee", 1), ("C3", "Cy Dee", 2)], TABLE)
    assert rows_by_client(desk) == {"Al Bee": 10, "Cy Dee": 11}


def test_the_same_file_for_a_second_client_is_asked_about(desk, tmp_path):
    path = write_statement(tmp_path / "joint.csv", statement(range(10)), PLAIN)
    desk.add(statement(range(4)), PLAIN, owner="A")
    first = desk.add_file(path, owner="A")
    with pytest.raises(Ambiguous, match="--held-account joint"):
        desk.add_file(path, owner="B")
    second = desk.add_file(path, owner="B", choices=JOINT)
    assert rows_by_client(desk) == {"A": 10, "B": 10}
    undo(desk, first), undo(desk, second)
    desk.add_file(path, owner="C")
    assert rows_by_client(desk) == {"A": 4, "C": 10}


def test_each_gets_back_the_rows_that_came_under_their_id_and_runs_keep_what_they_had(desk):
    desk.add(weekly_shop("A", days=range(0, 140, 7)))
    desk.add(weekly_shop("B", days=range(70, 210, 7)))
    merge(desk, "A", "B")
    desk.add(weekly_shop("A", 30, range(210, 280, 7)) + weekly_shop("B", 40, range(211, 280, 14)))
    merged = desk.run()
    scores = scores_of(merged)
    assert rows_by_client(desk) == {"B": 45} and receipts(desk)[1] == (10, 10)
    unmerge(desk, "A")
    assert rows_by_client(desk) == {"A": 30, "B": 25} and receipts(desk) == [(20, 0), (20, 0), (15, 0)]
    assert desk.view(merged.run).of_book.unanalysed == ["moves between clients"]
    apart = desk.run()
    assert scores_of(apart).payments.droplevel(1).to_dict() == {"A": 30, "B": 25}
    assert not apart.of_book.unanalysed and scores_of(desk.view(merged.run)).equals(scores)
    with pytest.raises(InputError, match="no merged client"):
        unmerge(desk, "A")
    merge(desk, "B", "A")
    assert scores_of(desk.run()).payments.droplevel(1).to_dict() == {"A": 45}
    with desk.store.transaction() as session:
        assert len(session.scalars(select(AuditRow).filter_by(event=Action.UNMERGED)).all()) == 2


@pytest.mark.parametrize("order", ["AB", "BA"])
def test_a_chain_of_merges_comes_apart_in_either_order(desk, order):
    desk.add(weekly_shop("A", 1) + weekly_shop("B", 2) + weekly_shop("C", 3))
    for client, key in keys(desk).items():
        save(desk, ClientNote(book_id=desk.id, client_key=key, kind="Note", text=client, actor="tester"))
    merge(desk, "A", "B"), merge(desk, "B", "C")
    unmerge(desk, order[0])
    assert rows_by_client(desk) == ({"A": 40, "C": 80} if order == "AB" else {"B": 80, "C": 40})
    unmerge(desk, order[1])
    assert rows_by_client(desk) == dict.fromkeys("ABC", 40)
    with desk.store.transaction() as session:
        notes = {
            note.text: note.client_key for note in session.scalars(select(ClientNote).filter_by(kind="Note"))
        }
    assert notes == keys(desk)


def test_later_work_that_relied_on_a_merge_must_be_undone_first(desk):
    desk.add(weekly_shop("A", 1) + weekly_shop("B", 2))
    desk.add(weekly_shop("C", 1))
    merge(desk, "A", "B"), merge(desk, "C", "B")
    with pytest.raises(InputError, match="Undo that merge first"):
        unmerge(desk, "A")
    unmerge(desk, "C")
    later = desk.add(weekly_shop("A", 2))
    with pytest.raises(InputError, match="Upload 3 came after the merge"):
        unmerge(desk, "A")
    undo(desk, later)
    unmerge(desk, "A")
    with pytest.raises(InputError, match="Add the file again"):
        undo(desk, later, False)
    desk.add(weekly_shop("A", 2))
    assert rows_by_client(desk) == {"A": 80, "B": 40, "C": 40}


def test_a_merge_stays_once_the_duplicates_account_has_moved_on(desk):
    for n, client in enumerate("ABC", 1):
        desk.add(statement(range(10 * n, 10 * n + 10), str(n) * 8), ACCOUNTS, owner=client)
    merge(desk, "A", "B")
    move_account(desk.store, desk.id, "11111111", "C", "tester")
    with pytest.raises(InputError, match="has been moved since"):
        unmerge(desk, "A")


def test_cases_and_decisions_go_back_with_what_was_added_to_them_and_a_hold_stays_on_both(desk):
    desk.add(weekly_shop("A", 1) + weekly_shop("B", 2))
    before, key = desk.run(), keys(desk)

    def write(case_id, client):
        entry = {"run_id": before.run.id, "step": "Opened", "day": day(0), "note": "", "seen": []}
        save(
            desk, CaseEntry(book_id=desk.id, client_key=key[client], case_id=case_id, actor="tester", **entry)
        )

    write("old", "A")
    decision = decide(before, "A", reason="To ask")
    merge(desk, "A", "B")
    merged = desk.run()
    write("old", "B"), write("new", "B")
    decide(merged, "B", reason="Asked", amends=decision.id)
    save(
        desk, ClientNote(book_id=desk.id, client_key=key["B"], kind=NoteKind.HOLD_PLACED, text="", actor="t")
    )
    unmerge(desk, "A")

    def owners(run):
        return [(case.identity["client_id"], len(case.entries)) for case in cases(desk.view(run.run))]

    assert owners(desk.run()) == owners(before) == [("A", 2), ("B", 1)]
    assert owners(merged) == [("B", 2), ("B", 1)]
    with desk.store.transaction() as session:
        assert session.scalars(select(Decision.client_key)).all() == [key["A"]] * 2
        assert held_clients(session, desk.id) == set(key.values())


def test_erasing_a_parted_client_reaches_the_runs_in_which_they_were_merged(desk):
    desk.add([("A", day(n), -9, "QUIXOTE BOOKS") for n in range(0, 280, 7)] + weekly_shop("B"))
    merge(desk, "A", "B")
    desk.run()
    unmerge(desk, "A")
    erase_client(desk.store, desk.id, keys(desk)["A"], "tester")
    assert "quixote" not in everything_in(desk.store.book_folder(desk.id))
    assert scores_of(desk.run()).payments.droplevel(1).to_dict() == {"B": 40}


def test_a_tables_merges_last_as_long_as_some_upload_in_force_ties_the_account(desk):
    for account in ("11111111", "22222222"):
        desk.add(statement(range(10), account), ACCOUNTS)
    first = desk.add([("C1", "Al", 5, "11111111"), ("C2", "Cy", 5, "22222222")], LISTING)
    second = desk.add([("C2", "Cy", 6, "22222222")], LISTING)
    desk.add(statement(range(5, 15), "11111111"), ACCOUNTS)
    assert rows_by_client(desk) == {"C1": 15, "C2": 10}
    undo(desk, first)
    assert rows_by_client(desk) == {"11111111": 15, "C2": 10}
    undo(desk, second)
    desk.add(statement(range(15, 20), "11111111"), ACCOUNTS)
    assert rows_by_client(desk) == {"11111111": 20, "22222222": 10}
    undo(desk, first, False)
    assert rows_by_client(desk) == {"C1": 20, "C2": 10}


def test_undoing_a_statement_that_was_given_to_the_wrong_client_frees_the_account(desk):
    desk.add(statement(range(10), "11111111"), ACCOUNTS)
    wrong = desk.add(statement(range(5, 15), "11111111"), ACCOUNTS, owner="A")
    undo(desk, wrong)
    assert rows_by_client(desk) == {"11111111": 10}
    undo(desk, wrong, False)
    assert rows_by_client(desk) == {"A": 15}
