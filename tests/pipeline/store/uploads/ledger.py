"""What a run would be given, without the cost of making one."""

from pipeline.core.sql import connect
from pipeline.intake import Reading
from pipeline.services.uploads.undoing import set_undone
from pipeline.store.roster import load_roster
from pipeline.store.uploads import book_rows, book_uploads
from pipeline.uploads.counted import counted_rows

ACCOUNTS = "date,amount,merchant,account number"
WITH_IDS = "client_id,date,amount,merchant,transaction id"


def counted(desk, skip=0):
    rows = book_rows(desk.store, desk.id)
    with connect() as sql:
        found = counted_rows(sql, rows.in_force, skip, rows.moves).df()
    ids = load_roster(desk.store, desk.id).client_id
    return found.assign(client=found.client.map(ids), date=found.date.dt.date)


def rows_by_client(desk):
    return counted(desk).client.value_counts().to_dict()


def payments_in(desk):
    rows = counted(desk)
    return sorted(zip(rows.client, rows.date, -rows.amount, strict=True))


def receipts(desk):
    """Of each upload in force: rows kept, and rows already in the book."""
    with desk.store.transaction() as session:
        found = [Reading(**upload.reading).receipt for upload in book_uploads(session, desk.id)]
    assert all(each.rows_in == each.kept + sum(part.rows for part in each.left_out) for each in found)
    return [
        (each.kept, sum(part.rows for part in each.left_out if part.reason == "Already in the book"))
        for each in found
    ]


def undo(desk, upload, undone=True):
    set_undone(desk.store, desk.id, upload.id, undone, "tester")
