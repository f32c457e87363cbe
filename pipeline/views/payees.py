"""Payees and securities across a book, and the clients who paid or hold them."""

import threading
from functools import partial
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from pipeline.views.payments import MOST_WORDS
from pipeline.views.per_run import per_run
from pipeline.views.roster import searchable
from pipeline.views.run_view import RunView

LISTS_KEPT = 32  # Each manager has their own.
_listing = threading.Lock()  # Each key press asks for the list, and only the first should work it out.


def all_payees(view: RunView) -> pa.Table:
    """subject (a party's id or an instrument), name, is_security, and how many clients."""
    with _listing:
        return _all_payees(view)


def find_payees(view: RunView, text: str, limit: int = 10) -> tuple[list[dict[str, Any]], int]:
    """Those with the most clients first, after any of just that name, and how many match in all."""
    words = searchable(text).split()[:MOST_WORDS]
    if not (words and view.summary.spending):
        return [], 0
    found = all_payees(view)
    for word in words:
        found = found.filter(pc.match_substring(found["searchable"], word))
    is_exact = pc.starts_with(found["searchable"], " ".join(words) + "\n")
    return found.take(pc.sort_indices(pc.invert(is_exact))[:limit]).to_pylist(), len(found)


def clients_of(view: RunView, payee: dict[str, Any]) -> pd.DataFrame:
    """The most `money` first: what they paid, or what their holding is worth."""
    if payee["is_security"]:
        return _holders(view, payee["subject"])
    return _payers(view, int(payee["subject"]))


def security_dealings(view: RunView, instrument: str, keys: list[int]) -> dict[int, dict[str, Any]]:
    """For a few of a security's holders. One whose files give no activity in it is left out."""
    found = view.of_client(*keys).records(
        """
        SELECT client, count(*) AS count, min(date) AS first, max(date) AS last,
            sum(greatest(amount, 0)) AS paid, sum(greatest(-amount, 0)) AS received
        FROM activity WHERE instrument = $instrument GROUP BY client
        """,
        instrument=instrument,
    )
    return {row["client"]: row for row in found}


@partial(per_run, kept=LISTS_KEPT)
def _all_payees(view: RunView) -> pa.Table:
    found = view.table(
        """
        SELECT party_id::VARCHAR AS subject, false AS is_security, payee AS name, payers AS clients, spellings
        FROM party_totals WHERE payee NOTNULL AND NOT only_unknown
        UNION ALL
        SELECT instrument, true, arg_min(spelling, (-users, spelling)), sum(users)::BIGINT,
            concat_ws(' ', instrument, string_agg(spelling, ' '))
        FROM (
            SELECT instrument, coalesce(name, instrument) AS spelling, count(DISTINCT client) AS users
            FROM holdings WHERE instrument != '' GROUP BY ALL
        )
        GROUP BY instrument ORDER BY clients DESC, name, subject
        """
    )
    names = zip(found["name"].to_pylist(), found["spellings"].to_pylist(), strict=True)
    words = pa.array([searchable(f"{name}\n{spellings}") for name, spellings in names], pa.string())
    return found.drop_columns("spellings").append_column("searchable", words).combine_chunks()


@per_run
def _payers(view: RunView, party_id: int) -> pd.DataFrame:
    return view.query(
        f"""
        SELECT client, label, manager, own.* EXCLUDE (client) FROM roster JOIN (
            SELECT client, sum(transactions)::BIGINT AS count, min(first) AS first, max(last) AS last,
                sum(received) AS received, sum(paid) AS money
            FROM dealings WHERE party_id = {party_id:d} AND NOT only_unknown GROUP BY client
        ) AS own USING (client) ORDER BY money DESC, received DESC, client
        """
    )


@per_run
def _holders(view: RunView, instrument: str) -> pd.DataFrame:
    return view.query(
        """
        SELECT client, label, manager, sum(value) AS money FROM holdings JOIN roster USING (client)
        WHERE instrument = $instrument GROUP BY ALL ORDER BY money DESC, client
        """,
        instrument=instrument,
    )
