import pytest

from pipeline.core.errors import InputError
from pipeline.intake import Ambiguous, ReadOptions
from pipeline.services.uploads.adding import effects_of
from pipeline.services.uploads.choices import Choices
from pipeline.services.uploads.moving import merge_clients, move_account
from pipeline.services.uploads.read_files import read_for_upload
from pipeline.store.roster import load_roster
from tests.books import day, weekly_shop, write_statement
from tests.pipeline.store.uploads.ledger import ACCOUNTS, receipts, rows_by_client, undo

SAME, DIFFERENT = Choices(similar_ids="same"), Choices(similar_ids="different")


def statement(days, account="12345678"):
    return [(day(n), -n - 1, "TESCO", account) for n in days]


def export(ids, days=range(0, 70, 7)):
    return [row for client in ids for row in weekly_shop(client, days=days)]


def effect(desk, rows, header="client_id,date,amount,merchant", owner=None, choices=None):
    path = write_statement(desk.folder / "preview.csv", rows, header)
    file = read_for_upload(desk.store, path, desk.folder / "preview", ReadOptions(), owner, choices)
    (found,) = effects_of(desk.store, desk.id, [file], "tester", None)
    if isinstance(found, InputError):
        raise found
    return found


def test_tying_an_account_moves_its_earlier_rows(desk):
    first = desk.add(statement(range(20)), ACCOUNTS)
    assert effect(desk, statement(range(15, 40)), ACCOUNTS, "C1").moved_from == ["12345678"]
    assert rows_by_client(desk) == {"12345678": 20}
    desk.add(statement(range(15, 40)), ACCOUNTS, owner="C1")
    desk.add(statement(range(35, 50), "1234 5678"), ACCOUNTS)
    assert rows_by_client(desk) == {"C1": 50}
    undo(desk, first)
    assert rows_by_client(desk) == {"C1": 35}


def test_a_feed_that_names_the_holders_takes_over_bare_accounts(desk):
    desk.add(
        statement(range(10)) + statement(range(10), "87654321"),
        ACCOUNTS,
        choices=Choices(accounts_of="several"),
    )
    desk.add([("C1", *row) for row in statement(range(5, 15))], f"client_id,{ACCOUNTS}")
    desk.add(statement(range(20, 25)) + statement(range(20, 25), "87654321"), ACCOUNTS)
    assert rows_by_client(desk) == {"C1": 20, "87654321": 15}


def test_another_clients_account_is_moved_or_shared_only_when_someone_says_which(desk):
    desk.add(statement(range(10)), ACCOUNTS, owner="A")
    desk.add(statement(range(7), "55556666"), ACCOUNTS, owner="A")
    with pytest.raises(Ambiguous, match="--held-account"):
        desk.add(statement(range(5, 15)), ACCOUNTS, owner="B")
    desk.add(statement(range(5, 15)), ACCOUNTS, owner="B", choices=Choices(held_account="move"))
    desk.add(statement(range(15, 20)), ACCOUNTS)
    assert rows_by_client(desk) == {"A": 7, "B": 20}

    desk.add(statement(range(20)), ACCOUNTS, owner="C", choices=Choices(held_account="joint"))
    desk.add(statement(range(20, 22)), ACCOUNTS, owner="B")
    assert rows_by_client(desk) == {"A": 7, "B": 22, "C": 20}
    move_account(desk.store, desk.id, "1234-5678", "A", "tester")
    desk.add(statement(range(20, 25)), ACCOUNTS)
    assert rows_by_client(desk) == {"A": 32}


def test_a_joint_account_in_a_feed_stays_with_both_holders(desk):
    desk.add([("A", *row) for row in statement(range(10))], f"client_id,{ACCOUNTS}")
    desk.add([("B", *row) for row in statement(range(10))], f"client_id,{ACCOUNTS}")
    assert rows_by_client(desk) == {"A": 10, "B": 10}


def test_an_account_stays_tied_while_any_of_its_uploads_is_in_force(desk):
    first = desk.add(statement(range(5)), ACCOUNTS, owner="A")
    desk.add(statement(range(20, 25)), ACCOUNTS)
    undo(desk, first)
    desk.add(statement(range(40, 45)), ACCOUNTS)
    assert rows_by_client(desk) == {"A": 10}


@pytest.mark.parametrize(
    ("first", "second"),
    [(["0001", "0002"], ["1", "2"]), (["1", "2"], ["001", "002"]), (["C-01", "C-02"], ["c01", "C 2"])],
)
def test_ids_that_look_like_the_books_are_asked_about_once(desk, first, second):
    desk.add(export(first))
    with pytest.raises(Ambiguous, match="--similar-ids"):
        desk.add(export([*second, "9"]))
    previewed = effect(desk, export([*second, "9"]), choices=SAME)
    assert (previewed.clients, previewed.new_clients, previewed.receipt.kept) == (3, 1, 10)
    desk.add(export([*second, "9"]), choices=SAME)
    desk.add(export(second, [70]))
    assert rows_by_client(desk) == {first[0]: 11, first[1]: 11, "9": 10}


def test_ids_that_only_look_alike_can_be_kept_apart(desk):
    desk.add(export(["0417", "417"]))
    desk.add(export(["417"], [70]))
    desk.add(export(["00417"]), choices=DIFFERENT)
    desk.add(export(["00417"], [70]))
    assert rows_by_client(desk) == {"0417": 10, "417": 11, "00417": 11}
    with pytest.raises(InputError, match="any of several"):
        desk.add(export(["000417"]), choices=SAME)


def test_undoing_a_file_with_damaged_ids_gives_a_fresh_start(desk):
    undo(desk, desk.add(export(["1", "2"])))
    desk.add(export(["0001", "0002"]))
    with pytest.raises(Ambiguous):
        desk.add(export(["1", "2"], [70]))


def test_a_name_given_as_an_id_makes_no_duplicate_unasked(desk):
    desk.add([("C1", "Zoë Adams", 5)], "client_id,name,aum")
    rows = [row[:3] for row in statement(range(5))]
    with pytest.raises(Ambiguous, match="C1"):
        desk.add(rows, "date,amount,merchant", owner="zoe adams")
    desk.add(rows, "date,amount,merchant", owner="zoe adams", choices=SAME)
    assert rows_by_client(desk) == {"C1": 5}


def test_a_manager_learns_nothing_of_anothers_client_from_a_similar_id(desk):
    desk.add([("0001", "South", 5)], "client_id,manager,aum")
    with pytest.raises(InputError, match="not yours") as refusal:
        desk.add(export(["1"]), manager="North")
    assert "0001" not in str(refusal.value)


def test_merging_counts_what_both_have_once_whichever_uploads_are_undone(desk):
    first = desk.add(export(["OLD"], range(0, 70, 7)))
    second = desk.add(export(["NEW"], range(35, 105, 7)))
    desk.add([("OLD", "Named Once", "South", 5)], "client_id,name,manager,aum")
    merge_clients(desk.store, desk.id, "OLD", "NEW", "tester")
    assert rows_by_client(desk) == {"NEW": 15} and receipts(desk)[:2] == [(10, 0), (5, 5)]
    assert load_roster(desk.store, desk.id).set_index("client_id").loc["NEW"].tolist() == [
        "Named Once",
        "South",
    ]

    desk.add(export(["OLD"], range(56, 126, 7)))
    assert rows_by_client(desk) == {"NEW": 18}
    undo(desk, first)
    assert rows_by_client(desk) == {"NEW": 13}
    undo(desk, second)
    undo(desk, first, False)
    assert rows_by_client(desk) == {"NEW": 18}
    with pytest.raises(InputError, match="already one"):
        merge_clients(desk.store, desk.id, "NEW", "OLD", "tester")
