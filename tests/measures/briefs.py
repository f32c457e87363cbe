"""Hold the changes that briefs report to a simulated private bank's true parties."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from pipeline.core.flows import Flow
from pipeline.core.sql import connect_for_steps
from pipeline.ledger.building import build_ledger
from pipeline.ledger.comparison import Comparison
from pipeline.ledger.headings import headings_of
from pipeline.ledger.names import household_names
from pipeline.ledger.regular import find_regular
from pipeline.ledger.tables import IN_ORDER, PLAIN, joined
from pipeline.ledger.wordings import Reader

A_PRICE = "A price"
LEVEL = 0.1  # A true stream's payments lie within this share of their median.
LONGEST_WAIT = 3.5  # Times its usual gap. Staff miss a week or two.


def reported_changes(statements: pd.DataFrame, clients: pd.DataFrame, ends: pd.DatetimeIndex) -> pd.DataFrame:
    """A row for each change in each client's brief on each date.

    A heading's `is_false` if unchanged streams make most of it, and a price's unless one true party moved to it.
    """
    rows = statements.reset_index(drop=True).astype({"client_id": "str", "date": "datetime64[s]"})
    keys = pd.Index(clients.client_id).get_indexer(rows.client_id)
    given = {"client": keys, "row": rows.index, "amount": -rows.amount, "text": rows.description}
    given |= {name: rows[name] for name in ("date", "account", "balance", "mcc")}
    names, is_unchanged = household_names(clients["name"], clients.household), _in_unchanged_streams(rows)
    found, reader = [], Reader()
    for end in ends:
        with connect_for_steps() as sql:
            build_ledger(sql, sql.from_df(pd.DataFrame(given)), names, reader, end.date())
            ledger = sql.sql(f"SELECT {PLAIN} FROM {joined()} ORDER BY {IN_ORDER}").df()
        ledger = ledger.assign(
            is_unchanged=is_unchanged[ledger.row],
            true_party=rows.party.to_numpy()[ledger.row],
        )
        for key, own in ledger.groupby("client"):
            found += [
                (clients.client_id[key], end, *each) for each in _changes(own.reset_index(drop=True), end)
            ]
    return pd.DataFrame(found, columns=["client_id", "end", "about", "before", "now", "is_false"])


def _changes(rows: pd.DataFrame, end: pd.Timestamp) -> Iterator[tuple[str, float, float, bool]]:
    regular = find_regular(rows)
    headings = headings_of(rows, regular)
    compared = Comparison.of(rows, regular, pd.date_range(rows.date.min(), end))
    spending, moved = compared.spending(headings), compared.monthly.now - compared.monthly.before
    in_streams = moved[rows.is_unchanged & (rows.flow == Flow.SPENDING)].groupby(headings).sum()
    for each in spending[spending.is_marked].itertuples():
        yield (
            each.Index,
            each.before,
            each.now,
            in_streams.get(each.Index, 0) / (each.now - each.before) > 0.5,
        )
    for stream in regular:
        if rows.amount[stream.rows[0]] > 0 and (was := stream.amount_before(compared.now.first)):
            paid = rows.iloc[stream.rows]
            then, now = paid[paid.amount == was], paid[paid.amount == stream.amount]
            is_true = then.date.max() < now.date.min() and then.true_party.iloc[-1] == now.true_party.iloc[0]
            yield A_PRICE, was, stream.amount, not is_true


def _in_unchanged_streams(rows: pd.DataFrame) -> np.ndarray:
    """A true party's like payments, other than by card, that run from the book's start to its end."""
    is_unchanged, first, last = np.zeros(len(rows), bool), rows.date.min(), rows.date.max()
    paid = rows[(rows.flow == Flow.SPENDING) & rows.mcc.isna()]
    for _, own in paid.groupby(["client_id", "party"], observed=True):
        like = own[abs(own.amount / own.amount.median() - 1) <= LEVEL]
        gaps = pd.Series([first, *like.date.sort_values(), last]).diff().dt.days[1:]
        was_returned = own.amount.isin(-like.amount).any()
        is_unchanged[like.index] = (
            len(like) > max(2, len(own) / 2)
            and not was_returned
            and (gaps.max() <= min(LONGEST_WAIT * gaps[1:-1].median(), gaps[1:-1].median() + 45))
        )
    return is_unchanged
