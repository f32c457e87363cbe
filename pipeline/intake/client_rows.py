"""Makes one row of a client's several: a row for each account, or for each change of profile."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from pipeline.core.errors import InputError
from pipeline.intake.row_outcomes import RowOutcome
from pipeline.intake.values.words import EXACT, rank


class Merged(NamedTuple):
    rows: pd.DataFrame  # One for each client, under the number of the row that stands for them.
    left_out: pd.Series  # The outcome of each other row.
    notes: list[str]


def one_row_each(
    name: str, rows: pd.DataFrame, features: list[str], accounts: list[str], assets: str
) -> Merged:
    """`accounts` are the headers that list them. Rows that differ for no such reason are refused."""
    if rows.client_id.is_unique:
        return Merged(rows, pd.Series(dtype=int), [])
    left_out, notes, same = pd.Series(RowOutcome.REPEAT, rows.index), [], ["client_id", *accounts]
    telling = ["name", "manager", *features, *(header for header in rows if rank(header, "risk_profile"))]
    rows = rows.drop_duplicates([*same, *telling, *_dated(rows)])
    if day := next((day for day in _dated(rows) if _are_versions(rows, same, day)), None):
        left_out[rows.index] = RowOutcome.SUPERSEDED
        rows = rows.sort_values(day, na_position="first", kind="stable")
        rows = rows.drop_duplicates(same, keep="last").sort_index()
        notes.append(f'A client with several rows has the latest by "{day}".')
    _refuse_differences(name, rows, same, telling)
    rows = rows.drop_duplicates(same)
    if not rows.client_id.is_unique:
        left_out[rows.index] = RowOutcome.OTHER_ACCOUNT
        _refuse_differences(name, rows.dropna(subset="name"), ["client_id"], ["name"])
        rows, summed = _across_accounts(rows, features, assets)
        notes += [f'"{header}" is added up over each client’s accounts.' for header in summed]
    return Merged(rows, left_out.drop(rows.index), notes)


def _dated(rows: pd.DataFrame) -> list[str]:
    """The columns that could say from when a row holds, likeliest first."""
    named = [header for header in rows if rank(header, "valid_from")]
    dated = (h for h in named if rows[h].dropna().astype("str").str.fullmatch(r"\d{4}-\d\d-\d\d").all())
    return sorted(dated, key=lambda header: -rank(header, "valid_from"))


def _are_versions(rows: pd.DataFrame, same: list[str], day: str) -> bool:
    """Whether a date sets most of a client's rows apart. Two people with one id have two review dates too."""
    repeats = rows.duplicated(same).sum()
    is_one_person = rank(day, "valid_from") > EXACT or rows.duplicated([*same, "name"]).sum() == repeats
    return bool(is_one_person and 2 * rows.duplicated([*same, day]).sum() < repeats)


def _across_accounts(rows: pd.DataFrame, features: list[str], assets: str) -> tuple[pd.DataFrame, list[str]]:
    """Money that differs from account to account is the account's. Anything else is said once, or repeated."""
    clients = rows.reset_index(names="_row").groupby("client_id", sort=False)
    summed = [
        header
        for header in features
        if (header == assets or rank(header, "account_money")) and (clients[header].nunique() > 1).any()
    ]
    merged = clients.first()
    merged[summed] = clients[summed].sum(min_count=1)
    return merged.reset_index().set_index("_row")[rows.columns], summed


def _refuse_differences(name: str, rows: pd.DataFrame, same: list[str], headers: list[str]) -> None:
    rows = rows[rows.duplicated(same, keep=False)]
    for header in headers:
        versions = rows.drop_duplicates([*same, header])
        if len(later := np.flatnonzero(versions.duplicated(same))):
            row = versions.iloc[later[0]]
            first = rows.line[rows.client_id == row.client_id].iloc[0]
            raise InputError(
                f'{name} lists the client "{row.client_id}" on lines {first} and {row.line}, '
                f'with different values of "{header}". '
                "A client table needs one row for each client, account or date of change. "
                "Merge the rows, or choose another column as the client id.",
                option="Use --column client=HEADER.",
            )
