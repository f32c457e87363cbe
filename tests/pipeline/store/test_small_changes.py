"""A run does again only what a change can reach, and gives what a whole run would."""

import random
from datetime import timedelta

import pandas as pd
import pytest

from pipeline.ledger import files, wordings
from pipeline.run import buckets
from pipeline.run.dealings import DEALINGS
from pipeline.services.admin.erasure import erase_client
from pipeline.services.admin.policy import change_policy
from pipeline.services.casework.corrections import undo_correction
from pipeline.services.runs import making
from pipeline.services.uploads.moving import merge_clients, move_account
from pipeline.services.uploads.undoing import set_undone
from pipeline.simulation.private_bank import PrivateBank, write_private_bank
from pipeline.views.parties import find_parties
from pipeline.views.results import transaction_parts
from tests.books import casino_nights, day, everything_in, key_of, result_table, weekly_shop
from tests.copies import filled_once
from tests.pipeline.store.uploads.ledger import ACCOUNTS


def everything(view):
    tables = {name: result_table(view, name) for name in ("scores", "concerns", "events", "months")}
    tables["concerns"] = tables["concerns"].query("state != 'resolved'").reset_index(drop=True)
    tables["transactions"] = pd.concat(
        (part.to_pandas() for part in transaction_parts(view)), ignore_index=True
    )
    tables["clients"] = view.query("FROM clients ORDER BY client")
    tables["party_totals"] = view.query("FROM party_totals ORDER BY ALL")
    return tables


def assert_same(found, expected):
    for name, rows in expected.items():
        pd.testing.assert_frame_equal(found[name], rows, check_categorical=False, obj=name)


@pytest.mark.parametrize("seed", [0])
def test_any_series_of_changes_ends_as_a_whole_run_does(desk, store, tmp_path, monkeypatch, seed):
    statements, table, *_ = write_private_bank(PrivateBank(8, seed=seed, days=400), tmp_path / "bank")
    rows = pd.read_csv(statements, dtype=str)
    last, ids, uploads, rules = pd.Timestamp(rows.date.max()), sorted(set(rows.client_id)), [], []

    def add(first, until):
        dates = pd.to_datetime(rows.date)
        rows[dates.between(last - timedelta(first), last - timedelta(until))].to_csv(statements, index=False)
        uploads.append(desk.add_file(statements))

    def grow():
        monkeypatch.setattr(files, "ROWS_PER_BUCKET", 2000)

    add(400, 60)
    add(70, 20)
    rules.append(desk.correct("WAITROSE"))
    changes = [
        lambda: add(25, 19),
        lambda: add(22, 0),
        lambda: desk.add_file(table),
        lambda: rules.append(desk.correct(rows.description[rows.mcc.notna()].iloc[seed], "Gambling")),
        lambda: undo_correction(view, rules[0].id),
        lambda: set_undone(store, desk.id, uploads[1].id, True, "tester"),
        lambda: change_policy(store, desk.id, {"concerns": {"payee_months": 0.1}}, "Test", "tester"),
        lambda: merge_clients(store, desk.id, ids[0], ids[1], "tester"),
        grow,
    ]
    random.Random(seed).shuffle(changes)
    shown = {(view := desk.run()).run: everything(view)}
    for at, change in enumerate(changes):
        change()
        view = desk.run(as_of=(last - timedelta(90)).date() if at == 3 else None)
        shown[view.run] = everything(view)
    for run, tables in shown.items():
        assert_same(everything(desk.view(run)), tables)

    monkeypatch.setattr(making, "earlier_run", lambda *_: None)
    assert_same(shown[view.run], everything(desk.run()))


@pytest.fixture
def work(monkeypatch):
    """The texts that are read, and how many clients are scored."""
    done = {"read": [], "scored": 0}
    categorise, score_clients = wordings.categorise, buckets.score_clients

    def reading(texts, *rules):
        done["read"] += texts.merchant.tolist()
        return categorise(texts, *rules)

    def scoring(sql, ledger, activity, clients, setting):
        done["scored"] += len(clients)
        return score_clients(sql, ledger, activity, clients, setting)

    monkeypatch.setattr(wordings, "categorise", reading)
    monkeypatch.setattr(buckets, "score_clients", scoring)
    return done


def test_parties_totals_are_kept_with_the_latest_run_and_lose_an_erased_client(desk, store):
    def kept(view):
        return {path.stat().st_ino for path in (store.folder(view.run) / DEALINGS).glob("[0-9]*")}

    def clients(view):
        return {row["party"]: row["clients"] for row in find_parties(view, "").to_pylist()}

    desk.add([*weekly_shop("A"), *weekly_shop("B", 200), ("B", day(200), -9, "QZX KIOSK")])
    before = kept(first := desk.run())
    view = desk.run()
    assert kept(view) == before != kept(first) == set()
    assert clients(view) == clients(desk.view(first.run)) == {"Tesco": 2, "QZX Kiosk": 1}

    erase_client(store, desk.id, key_of(view, "B"), "tester")
    assert "qzx" not in everything_in(store.home)
    assert clients(desk.view(view.run)) == {"Tesco": 1}
    view = desk.run()
    assert kept(view) and clients(view) == {"Tesco": 1}


def test_only_what_has_changed_is_read_scored_and_written(desk, store, work):
    def ledger_files(view):
        return {
            path.name: path.stat().st_ino for path in store.folder(view.run).glob("ledger/transactions/*")
        }

    desk.add([*weekly_shop("A"), *weekly_shop("B"), *weekly_shop("C"), ("A", day(200), -9, "QZX KIOSK")])
    before = ledger_files(desk.run())

    work.update(read=[], scored=0)
    change_policy(store, desk.id, {"threshold": 0.001}, "Test", "tester")
    assert set(result_table(desk.run(), "scores").status) == {"Habit"}
    assert work == {"read": [], "scored": 0}

    desk.correct("QZX KIOSK")
    assert ledger_files(view := desk.run()) == before
    assert set(work["read"]) == {"QZX KIOSK"} and work["scored"] == 1
    assert "Cafe" in set(result_table(view, "scores").category)

    work.update(read=[], scored=0)
    desk.add([("A", day(274), -5, "TESCO STORES"), ("B", day(274), -5, "BOOTS")])
    assert ledger_files(desk.run())["0.parquet"] == before["0.parquet"]
    assert set(work["read"]) == {"BOOTS", "QZX KIOSK"}  # A correction's example is read in each run.


def test_a_name_that_arrives_or_is_erased_changes_whose_money_it_was(desk, store):
    def kind():
        return desk.run().records("SELECT kind FROM transactions WHERE text = 'FPO B HADDAD'")[0]["kind"]

    desk.add([*weekly_shop("A"), *weekly_shop("B"), ("A", day(200), -900, "FPO B HADDAD")])
    assert kind() == "Person"
    desk.add([("A", "Ann Lister", "H1", 5), ("B", "Bo Haddad", "H1", 7)], "client_id,name,household,aum")
    assert kind() == "Someone in the household"
    erase_client(store, desk.id, key_of(desk.run(), "B"), "tester")
    assert kind() == "Person"


def test_an_erasure_keeps_a_correction_that_another_client_needs_after_the_as_of_date(desk, store):
    desk.add([*weekly_shop("A"), *weekly_shop("B"), ("A", day(9), -9, "QZX"), ("B", day(270), -9, "QZX")])
    desk.correct("QZX")
    erase_client(store, desk.id, key_of(desk.run(as_of=day(250)), "A"), "tester")
    assert desk.run().records("SELECT source FROM transactions WHERE text = 'QZX'") == [
        {"source": "correction"}
    ]


@pytest.fixture
@filled_once
def two_accounts(desk):
    """A's second account is about to move to B."""
    rows = [(*row, "33334444") for row in weekly_shop("A")]
    rows += [("A", day(n), -9000, "FPO MR DARREN QUILLFEATHER", "11112222") for n in range(220, 275, 9)]
    rows += [("A", day(222), 9000, "UNPAID ITEM", "33334444")]
    desk.add(rows + [(*row, "55556666") for row in weekly_shop("B")], f"client_id,{ACCOUNTS}")
    return desk.run()


def test_a_client_whose_moved_account_is_erased_is_scored_without_it(desk, store, monkeypatch):
    rows = [(*row, "33334444") for row in weekly_shop("A")] + [("B", day(9), -5, "BOOTS", "55556666")]
    desk.add(rows + [(*row, "11112222") for row in casino_nights("A", [99, 199])], f"client_id,{ACCOUNTS}")
    key = key_of(desk.run(), "B")
    move_account(store, desk.id, "11112222", "B", "tester")
    erase_client(store, desk.id, key, "tester")
    assert set(result_table(desk.run(), "scores").category) == {"Supermarket"}


@pytest.mark.parametrize("loses_ledger", [False, True])
def test_no_row_is_left_that_names_an_erased_accounts_payee(desk, store, two_accounts, loses_ledger):
    move_account(store, desk.id, "11112222", "B", "tester")
    if loses_ledger:
        next(store.folder(two_accounts.run).glob("ledger/transactions/*")).unlink()
        desk.run()
    erase_client(store, desk.id, key_of(two_accounts, "B"), "tester")
    assert "quillfeather" not in everything_in(store.home)


def test_erasing_a_moved_account_leaves_other_accounts_that_share_its_wordings(desk, store, monkeypatch):
    """A ledger that was converted from an earlier format has one wording for all of a client's accounts."""
    accounts = {"33334444": range(0, 280, 7), "11112222": range(2, 280, 14)}
    rows = [(*row, account) for account, days in accounts.items() for row in weekly_shop("A", days=days)]
    desk.add([*rows, ("B", day(9), -5, "BOOTS", "55556666")], f"client_id,{ACCOUNTS}")
    make_table = wordings.make_table

    def ignoring_accounts(sql, name, query, **parameters):
        return make_table(sql, name, query.replace("hash(client, account,", "hash(client,"), **parameters)

    monkeypatch.setattr(wordings, "make_table", ignoring_accounts)
    first = desk.run()
    move_account(store, desk.id, "11112222", "B", "tester")
    erase_client(store, desk.id, key_of(first, "B"), "tester")
    assert desk.view(first.run).query("FROM transactions").account.tolist() == ["33334444"] * 40
