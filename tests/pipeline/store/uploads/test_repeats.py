import random
import shutil

import pyarrow.parquet as pq
import pytest
from sqlalchemy import update

from pipeline.store.home import Store
from pipeline.store.records import Upload
from pipeline.store.uploads import book_rows
from pipeline.uploads.files import OVERLAP, REPEATED, ROWS
from pipeline.views.books import left_out_rows
from tests.books import day, weekly_shop
from tests.pipeline.store.uploads.ledger import WITH_IDS, counted, payments_in, receipts, rows_by_client, undo


def busy_days(seed, days, clients="ABC"):
    """Rows with ids, among them identical coffees on one day."""
    draw = random.Random(seed)
    prices = [(-3, "COSTA"), (-3, "COSTA"), (-3, "BUS"), (-41.5, "TESCO"), (900, "SALARY")]
    rows = [
        (client, day(n), *draw.choice(prices))
        for n in range(days)
        for client in clients
        for _ in range(draw.randint(1, 3))
    ]
    return [(*row, f"TX{1000 + at}") for at, row in enumerate(rows)]


@pytest.mark.parametrize("has_ids", [False, True])
def test_any_exports_in_force_count_each_of_their_payments_once(desk, has_ids):
    """Exports start and end anywhere. With ids, even within a day."""
    draw, rows, held = random.Random(has_ids), busy_days(1, 24), {}
    for _ in range(7):
        first = draw.randrange(18)
        own = [row for row in rows if day(first) <= row[1] <= day(first + 6)]
        own = own[draw.randrange(4) : -draw.randrange(1, 4)] if has_ids else own
        if upload := desk.add(own, WITH_IDS) if has_ids else desk.add([row[:4] for row in own]):
            held[upload] = set(own)
        if draw.random() < 0.4:
            undo(desk, draw.choice(list(held)))
    for _ in range(4):
        chosen = [upload for upload in held if draw.random() < 0.6]
        for upload in sorted(held, key=chosen.__contains__):
            undo(desk, upload, upload not in chosen)
        wanted = set().union(*map(held.get, chosen))
        assert payments_in(desk) == sorted(row[:3] for row in wanted)
        assert sum(kept for kept, _ in receipts(desk)) == len(wanted)


def test_a_rolling_feed_equals_one_import_and_stores_each_row_once(desk, store):
    rows, added = busy_days(2, 18), []
    for night in range(6, 18):
        desk.add([row for row in rows if day(night - 6) <= row[1] <= day(night)], WITH_IDS)
        added += list(counted(desk, skip=night - 6).date)
    assert payments_in(desk) == sorted(row[:3] for row in rows)
    assert sorted(added) == [row[1] for row in rows]

    uploads = book_rows(store, desk.id).in_force
    assert sum(pq.read_metadata(each.folder / ROWS).num_rows for each in uploads) == len(rows)


def test_a_night_opens_no_file_of_the_nights_long_past(desk, store):
    rows = busy_days(3, 40, "A")
    for last in range(6, 40, 3):
        if last == 39:
            for upload in book_rows(store, desk.id).in_force[:5]:
                shutil.rmtree(upload.folder)
        desk.add([row for row in rows if day(last - 6) <= row[1] <= day(last)], WITH_IDS)
    assert sorted(counted(desk, skip=11).date) == [row[1] for row in rows if row[1] > day(36)]


def test_a_day_that_was_cut_in_two_is_still_covered_by_a_later_export(desk):
    coffee = [("A", day(5), -3, "COSTA")]
    before, after = ([("A", day(n), -n - 10, "TESCO") for n in days] for days in (range(5), range(6, 11)))
    desk.add([(*row, f"X{at}") for at, row in enumerate(before + coffee)], WITH_IDS)
    desk.add([(*row, f"Y{at}") for at, row in enumerate(coffee + after)], WITH_IDS)
    desk.add(before + coffee + coffee + after)
    assert rows_by_client(desk) == {"A": 12}


@pytest.mark.parametrize("shared_days", [0, 3])
def test_a_payment_that_keeps_its_id_but_moves_a_day_counts_once(desk, shared_days):
    rows = [("A", day(n), -n - 1, "TESCO", f"TX{n + 50}") for n in range(20)]
    first = desk.add(rows[:10], WITH_IDS)
    desk.add(
        [*rows[9 - shared_days : 9], ("A", day(10), -10, "TESCO STORES 12", "TX59"), *rows[10:]], WITH_IDS
    )
    assert payments_in(desk) == [row[:3] for row in rows]
    undo(desk, first)
    assert ("A", day(10), -10) in payments_in(desk)


def test_row_numbers_and_a_weekly_bills_reference_are_not_taken_for_ids(desk):
    for n in range(3):
        desk.add([("A", day(n), -3, "COSTA", 1)], WITH_IDS)
        desk.add([("B", day(7 * n), -90, "CLEANER", "REF4471")], WITH_IDS)
    assert rows_by_client(desk) == {"A": 3, "B": 3}


def test_an_iban_and_its_account_number_are_one_account(desk):
    for account in ("GB29 NWBK 6016 1331 9268 19", "31926819"):
        desk.add(
            [(*row, account) for row in weekly_shop("A")], "client_id,date,amount,merchant,account number"
        )
    assert rows_by_client(desk) == {"A": 40}


def test_exports_converted_at_different_rates_still_overlap(desk):
    for first, rate in ((0, 0.8), (5, 0.9)):
        rows = [("A", day(n), -10, "CAFE", "EUR") for n in range(first, first + 10)]
        desk.add(rows, "client_id,date,amount,merchant,currency", currency="GBP", rates={"EUR": rate})
    assert sorted(counted(desk).amount) == [8] * 10 + [9] * 5


def test_undoing_an_upload_keeps_a_later_ones_receipt_true(desk, store):
    first = desk.add(weekly_shop("A", days=range(0, 70, 7)))
    second = desk.add(weekly_shop("A", days=range(35, 105, 7)))
    desk.add(weekly_shop("A", days=range(42, 112, 7)))
    assert receipts(desk) == [(10, 0), (5, 5), (1, 9)] and len(left_out_rows(store, second)) == 5
    undo(desk, first)
    assert receipts(desk) == [(10, 0), (1, 9)] and len(left_out_rows(store, second)) == 0
    undo(desk, second)
    assert receipts(desk) == [(10, 0)]
    undo(desk, first, False)
    assert receipts(desk) == [(10, 0), (6, 4)]


def test_uploads_stored_without_their_repeats_gain_them_on_opening(desk, store, database_url, monkeypatch):
    # They kept every row.
    monkeypatch.setattr("pipeline.services.uploads.staging.copied_lines", lambda _: [])
    first = desk.add(weekly_shop("A", days=range(0, 70, 7)))
    desk.add(weekly_shop("A", days=range(35, 105, 7)))
    undo(desk, first)
    for path in (*store.home.rglob(OVERLAP), *store.home.rglob(REPEATED)):
        path.unlink()
    with store.transaction() as session:
        session.execute(update(Upload).values(files=None))
    Store(store.home, database_url).close()
    assert rows_by_client(desk) == {"A": 10}
    undo(desk, first, False)
    assert rows_by_client(desk) == {"A": 15}
