"""A run reads one range of client keys at a time, straight from the uploads."""

import random

import pyarrow.parquet as pq
import pytest

from pipeline.core.sql import connect
from pipeline.services.uploads.moving import merge_clients
from pipeline.store.roster import load_roster
from pipeline.store.uploads import book_rows
from pipeline.uploads import sorting
from pipeline.uploads.counted import counted_rows
from pipeline.uploads.files import ROWS, Uploaded
from pipeline.uploads.moves import Move, as_table, with_moves
from tests.books import day
from tests.pipeline.store.uploads.ledger import payments_in, undo


def daily(days, clients="ABCDEFGH"):
    return [(client, day(n), -1.0 - n, "TESCO") for n in days for client in clients]


@pytest.fixture(autouse=True)
def small_ranges(monkeypatch):
    monkeypatch.setattr(sorting, "RANGE_ROWS", 50)
    monkeypatch.setattr(sorting, "FEWEST_GROUP_ROWS", 20)


@pytest.mark.parametrize("days", [5, 40])
def test_rows_are_stored_in_order_of_key_with_a_large_uploads_last_fortnight_apart(desk, store, days):
    rows = daily(range(days))
    stored = pq.read_table(store.folder(desk.add(rows)) / ROWS).to_pylist()
    order = [(row["date"] >= day(days - 15), row["client"]) for row in stored]
    assert order == sorted(order)
    assert payments_in(desk) == sorted(row[:3] for row in rows)


@pytest.mark.parametrize("change", [None, "merge", "undo"])
def test_a_range_of_keys_reads_no_row_group_of_other_clients(desk, store, change):
    first = desk.add(daily(range(20)))
    desk.add(daily(range(10, 30)))
    roster = load_roster(store, desk.id).client_id.sort_index()
    if change == "merge":
        merge_clients(store, desk.id, roster.iloc[2], roster.iloc[0], "tester")
    if change == "undo":
        undo(desk, first)
    book = book_rows(store, desk.id)
    unverified = [Uploaded(each.number, each.folder) for each in book.in_force]

    def lowest_client():
        with connect() as sql:
            rows = counted_rows(sql, unverified, 0, book.moves)
            return sorted(rows.filter(f"client >= 0 AND client < {roster.index[1]}").fetchall())

    before = lowest_client()
    assert len(before) >= 20
    for path in (upload.folder / ROWS for upload in book.files.values()):
        metadata = pq.read_metadata(path)
        last = metadata.row_group(metadata.num_row_groups - 1)
        with path.open("r+b") as file:
            file.seek(last.column(0).dictionary_page_offset)
            file.write(bytes(sum(last.column(at).total_compressed_size for at in range(last.num_columns))))
    assert lowest_client() == before


@pytest.mark.parametrize("seed", range(20))
def test_moves_give_each_row_to_whom_they_would_one_at_a_time(seed):
    draw, living = random.Random(seed), list(range(6))
    stored = {line: line % 6 for line in range(30)}
    owners, moves = dict(stored), []
    for _ in range(5):
        source, target = draw.sample(living, 2)
        lines = [line for line, key in owners.items() if key == source]
        if draw.random() < 0.4:
            living.remove(source)
            moves.append(Move(source, target))
        else:
            lines = lines[::2]
            moves.append(Move(source, target, {1: lines}))
        owners |= dict.fromkeys(lines, target)
    with connect() as sql:
        rows = as_table(sql, "client, upload, line", [(key, 1, line) for line, key in stored.items()])
        found = sql.sql(f"SELECT line, client FROM {with_moves(sql, rows, moves)} ORDER BY line").fetchall()
    assert found == list(owners.items())
