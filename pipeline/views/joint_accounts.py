"""Find the accounts that several members of a household each have a copy of."""

import re
from itertools import combinations

import numpy as np
import pandas as pd

# Where the holders call it different things, only the rows can show that it is one account.
FEWEST_SHARED_ROWS = 3
SHARED_ROWS_SHARE = 0.8
# By law these have one holder, and a couple's are often invested alike.
_NEVER_JOINT = re.compile(r"\b(j?isa|sipp|pension|ira|roth|40[13] ?\(?[kb]|tfsa|rrsp|pea)\b", re.IGNORECASE)


def account_ids(rows: pd.DataFrame) -> np.ndarray:
    """A number for each row's account, which the copies of a joint one share.

    `rows` has holder, account, date, balance, and an `entry` that is equal for rows that say the same.
    """
    rows = rows.assign(account=rows.account.fillna(""))
    grouped = rows.groupby(["holder", "account"])
    copies = [copy for _, copy in grouped]
    holders, ids = np.array([copy.holder.iloc[0] for copy in copies]), np.arange(len(copies))
    for one, other in combinations(range(len(copies)), 2):
        are_others = set(holders[ids == ids[one]]).isdisjoint(holders[ids == ids[other]])
        if are_others and _is_one_account(copies[one], copies[other]):
            ids[ids == ids[other]] = ids[one]
    return ids[grouped.ngroup().to_numpy()]


def _is_one_account(one: pd.DataFrame, other: pd.DataFrame) -> bool:
    """Anyone's can be called "Current", so a joint one must share its rows whatever it is called."""
    shared = one.merge(other, on="entry")
    balances = shared.dropna(subset=["balance_x", "balance_y"])
    if shared.empty or (len(balances) and not balances.balance_x.isin(balances.balance_y).any()):
        return False
    names, entries = [one.account.iloc[0], other.account.iloc[0]], shared.entry.nunique()
    if names[0] == names[1] and 2 * entries > min(one.entry.nunique(), other.entry.nunique()):
        return True
    short, long = sorted(("".join(re.findall(r"\d{2,}", name)).lstrip("0") for name in names), key=len)
    if short not in long or any(map(_NEVER_JOINT.search, names)):
        return False
    first, last = max(one.date.min(), other.date.min()), min(one.date.max(), other.date.max())
    most = max(copy.entry[copy.date.between(first, last)].nunique() for copy in (one, other))
    return entries >= max(FEWEST_SHARED_ROWS, SHARED_ROWS_SHARE * most)
