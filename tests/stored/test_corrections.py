"""Corrections that gave a merchant a category become labels, and go on applying."""

import sqlite3
from contextlib import closing

from pipeline.store.home import Store
from pipeline.store.policies import save_policy
from tests.books import Desk, day, weekly_shop
from tests.stored.test_upgrading import migrate_as_released

# The merchant's key and example as they were stored, the category, a later text, and its kind and flow.
RELEASED = [
    ("Quorvex", "FPO QUORVEX HOLDINGS 03SEP24", "Transfer", "TFR QUORVEX HOLDINGS", "Own account", "Own transfer"),
    ("Jane Willis", "FPO JANE WILLIS", "Transfer", "FPO JANE WILLIS HELP", "Person", "Spending"),
    ("Halifax", "DD HALIFAX MORTGAGE 88120451", "Bills", "DD HALIFAX MORTGAGE 1", "Mortgage", "Spending"),
    ("Zebril", "ZEBRIL 0417", "Short-term credit", "ZEBRIL 0999", "Short-term lender", "Spending"),
    ("Cheque", "CHEQUE 001041", "Gambling", "CHEQUE 001077", "Gambling", "Spending"),
    ("Wire Type", "WIRE TYPE:WIRE OUT DATE:240103 BNF:VZQX KIOSK ID:1234", "Cafe", "VZQX KIOSK", "Shop", "Spending"),
]  # fmt: skip


def test_each_released_category_becomes_the_label_that_was_meant(tmp_path):
    (home := tmp_path / "home").mkdir()
    assert migrate_as_released(home, 10_000)
    with closing(sqlite3.connect(home / "records.db")) as database, database:
        signed = "'tester', '2025-01-01 00:00:00'"
        database.execute(
            "INSERT INTO books (id, name, simulated, revision, actor, created_at) "
            f"VALUES ('old', 'Old', 0, 'r', {signed})"
        )
        database.executemany(
            "INSERT INTO category_rules (book_id, applies_to, text, example, category, actor, created_at) "
            f"VALUES ('old', 'merchant', ?, ?, ?, {signed})",
            [each[:3] for each in RELEASED],
        )
    with closing(Store(home)) as store:
        desk = Desk(store, tmp_path)
        desk.id = "old"
        with store.transaction() as session:
            save_policy(session, desk.id, {}, "The first", "tester")
        desk.add([*weekly_shop("A"), *(("A", day(9), -20_000, each[3]) for each in RELEASED)])
        found = desk.run().query("SELECT text, kind, flow FROM transactions WHERE source = 'correction'")
        assert sorted(found.itertuples(index=False, name=None)) == sorted(each[3:] for each in RELEASED)
