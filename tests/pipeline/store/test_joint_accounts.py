import pandas as pd
import pytest

from pipeline.views.client import ClientView
from pipeline.views.household import household_transactions
from pipeline.views.household_portfolio import value_household
from pipeline.views.joint_accounts import account_ids
from tests.books import day, key_of


def copy(holder, account, entries=range(10), balance=None):
    days = pd.Timestamp("2025-01-01") + pd.to_timedelta([each % 100 for each in entries], "D")
    return pd.DataFrame(
        {"holder": holder, "account": account, "date": days, "entry": entries, "balance": balance}
    )


@pytest.mark.parametrize(
    ("copies", "accounts"),
    [
        ([copy(0, "Joint"), copy(1, "Bills")], 1),
        ([copy(0, None), copy(1, "Bills"), copy(2, "12345678")], 1),
        ([copy(0, "GB29 NWBK 6016 1331 9268 19"), copy(1, "****6819")], 1),
        ([copy(0, "Joint"), copy(1, "Bills", range(6, 30))], 1),
        ([copy(0, "Current"), copy(1, "Current", range(100, 110))], 2),
        ([copy(0, "Joint"), copy(1, "Bills", [0, 1, 2, *range(103, 110)])], 2),
        ([copy(0, "Hers", range(2)), copy(1, "His", range(2))], 2),
        ([copy(0, "11112222"), copy(1, "33334444")], 2),
        ([copy(0, "Saver", balance=5.0), copy(1, "Saver", balance=900.0)], 2),
        ([copy(0, "Ann’s ISA"), copy(1, "Bob’s ISA")], 2),
        ([copy(0, "One"), copy(0, "Two"), copy(1, "Three")], 2),
    ],
)
def test_an_account_is_joint_by_its_rows_and_not_by_its_name(copies, accounts):
    assert len(set(account_ids(pd.concat(copies, ignore_index=True)))) == accounts


def test_a_household_counts_once_what_its_members_call_different_things(desk):
    names = {"A": "Joint", "B": "Ours"}
    desk.add([("A", "Ann", "H"), ("B", "Bob", "H")], "client_id,name,household")
    bills = [(who, name, day(n), -10 - n, "TESCO") for who, name in names.items() for n in range(9)]
    desk.add(bills, "client_id,account,date,amount,merchant")
    held = [
        (who, f"{name} portfolio", day(8), symbol, 10, 100, 1000)
        for who, name in names.items()
        for symbol in ("WRLD", "GILT", "LIST")
    ]
    desk.add(held, "client_id,account,date,symbol,quantity,price,value")
    view = desk.run()
    keys = sorted(key_of(view, who) for who in names)
    rows = household_transactions([ClientView.open(view, key) for key in keys])
    assert rows.account.tolist() == ["Joint (joint)"] * 9
    assert value_household(view, *keys).figures["value"] == 3000
