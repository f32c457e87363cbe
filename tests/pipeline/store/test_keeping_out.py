from hashlib import sha256

import pytest

from pipeline.services.admin.erasure import erase_client
from pipeline.services.uploads.moving import merge_clients
from pipeline.store.roster import load_roster
from tests.books import day, everything_in, weekly_shop, write_statement

TRACES = ["zq-07741", "zq7741", "quillon", "zarathand", "xqzv", "99887766", sha256(b"ZQ-07741").hexdigest()]
FEED, TABLE = "client_id,date,amount,merchant,account number", "client_id,name,aum"


@pytest.fixture
def database_url(either_database):
    return either_database


@pytest.fixture
def send(desk, clientlens, tmp_path):
    def send(rows, header, *options, name="file.csv"):
        path = write_statement(tmp_path / name, rows, header)
        result = clientlens("import", path, "--book", "Test book", "--no-analyse", *options)
        assert result.exit_code == 0, result.stderr
        return result.stdout

    return send


def ids(desk):
    return set(load_roster(desk.store, desk.id).client_id)


def test_an_erased_client_stays_out_until_let_back_in(desk, store, send, clientlens, tmp_path):
    theirs = [("ZQ-07741", day(n), -5, "XQZV", "0099887766") for n in range(20, 23)]
    first = [*theirs, *((*row, "11223344") for row in weekly_shop("Other"))]
    send(first, FEED)
    send([("ZQ-07741", "Quillon Zarathand", 1), ("Other", "Someone", 2)], TABLE)
    clientlens("backup", tmp_path / "before.zip")
    assert clientlens("erase", "ZQ-07741", "--yes").exit_code == 0

    assert "already in the book" in send(first, FEED)
    table = [("ZQ-07741", "Quillon Zarathand", 3), ("Other", "Someone", 4)]
    assert "2 rows = 1 kept + 1 left out (Erased client)" in send(table, TABLE, name="With Zarathand.csv")
    feed = [*theirs, ("zq7741", "never", -5, "XQZV", ""), ("Other", day(281), -1, "TESCO", "11223344")]
    assert "3 left out (Erased client)" in send(feed, FEED)
    own = [(day(n), -5, "XQZV", "00-99 887766") for n in (20, 21)]
    assert "0 kept + 2 left out (Erased client)" in send(
        own, "date,amount,merchant,account number", name="Quillon.csv"
    )
    assert "0 kept" in send([row[:3] for row in own], "date,amount,merchant", "--client", "ZQ-07741")
    assert "0 kept" in send(table[:1], TABLE)
    assert ids(desk) == {"Other"} == set(desk.run().roster["client_id"].to_pylist())
    remaining = everything_in(store.home)
    assert not [trace for trace in TRACES if trace in remaining]

    clientlens("restore", tmp_path / "before.zip", "--replace")
    assert "Erased client" in send(table, TABLE) and ids(desk) == {"Other"}

    assert clientlens("readmit", "Other").exit_code == 2
    assert clientlens("readmit", "ZQ-07741").exit_code == 0
    assert "43 rows = 43 kept" in send(first, FEED) and ids(desk) == {"Other", "ZQ-07741"}
    assert "already in the book" in send(first, FEED)


def test_others_with_a_like_id_or_a_joint_account_are_spared_and_old_ids_are_not(
    desk, store, send, clientlens
):
    send([(client, day(20), -5, "TESCO", "55667788") for client in ("0417", "417", "Old id")], FEED)
    merge_clients(store, desk.id, "Old id", "0417", "tester")
    erase_client(store, desk.id, desk.run().of_book.key_of("0417"), "tester")

    rows = [(client, day(21), -6, "TESCO", "55667788") for client in ("0417", "417", "Old id", "New")]
    assert "2 kept + 2 left out (Erased client)" in send(rows, FEED)
    assert "1 row = 1 kept" in send(
        [(day(22), -7, "TESCO", "55667788")], "date,amount,merchant,account number"
    )
    assert ids(desk) == {"417", "New"}
    clientlens("readmit", "0417")
    assert "Erased client" not in send([("Old id", "Someone", 1), ("New", "Another", 2)], TABLE)
