import numpy as np

from tests.ledgers import followed, paid, received

NAMES = [f"{first}OR{second}EN" for first in "BCDFGHKLM" for second in "BDGKLMNPT"]


def count(table, *parts):
    with followed(*parts) as sql:
        return sql.sql(f"SELECT count(*) FROM {table}").fetchall()[0][0]


def test_equal_payments_to_many_payees_can_all_be_returned():
    payments = paid([f"DD {name} LTD" for name in NAMES], 20, 50)
    assert count("refunds", payments, received(["UNPAID DD"] * len(NAMES), 19, 50)) == len(NAMES)


def test_equal_legs_all_pair_however_they_are_worded():
    leaving = paid([f"FPO {name} LTD" for name in NAMES], 20, 50)
    arriving = received([f"FPI {name}S TRADING" for name in NAMES], 20, 50, "savings")
    assert count("legs", leaving, arriving) == len(NAMES)


def test_one_days_purchases_can_be_refunded_over_many_days():
    assert count("refunds", paid(["ARGOS"] * 30, 40, 20), received("ARGOS", np.arange(30), 20)) == 30
