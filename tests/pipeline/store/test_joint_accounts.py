import pandas as pd
import pytest

from pipeline.views.joint_accounts import account_ids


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
