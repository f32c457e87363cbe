"""Parties and banks' category names, by the money behind them."""

from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from pipeline.core.errors import NotFound
from pipeline.ledger.corrections import Example
from pipeline.views.client import ClientView
from pipeline.views.per_run import per_run
from pipeline.views.roster import searchable
from pipeline.views.run_view import RunView


class Payment(NamedTuple):
    """One transaction, in or out, and how it is read now."""

    example: Example
    party_id: int
    party: str
    kind: str
    category: str
    flow: str


def find_payment(client: ClientView, row: int) -> Payment:
    found = client.view.of_client(client.key).records("FROM transactions WHERE row = $row", row=row)
    if not found:
        raise NotFound("This client has no such transaction. Reload the page.")
    own = found[0]
    example = Example(own["text"] or "", own["amount"] < 0, own["file_category"])
    return Payment(example, own["party_id"], own["party"] or "", own["kind"], own["category"], own["flow"])


def client_parties(client: ClientView) -> list[dict[str, Any]]:
    """Those with a name, the largest first. Each has the `row` of its largest transaction."""
    return client.view.of_client(client.key).records(
        """
        SELECT party_id, mode(party) AS party, arg_max(row, (abs(amount), row)) AS row
        FROM transactions WHERE party != '' GROUP BY party_id ORDER BY sum(abs(amount)) DESC, party_id
        """
    )


def unknown_parties(view: RunView) -> pa.Table:
    """The largest first. Each has the `client` with the most money at stake, and one of that client's rows."""
    return _parties(view, True)


def find_parties(view: RunView, search: str) -> pa.Table:
    """The same, of every party whose name or text has these words."""
    rows = _parties(view, False)
    return rows.take(np.flatnonzero(pc.match_substring(_searchable(view), searchable(search)).to_numpy()))


@per_run
def _searchable(view: RunView) -> pa.ChunkedArray:
    rows = _parties(view, False).select(["party", "spellings", "text"]).to_pylist()
    return pa.chunked_array([[searchable(" ".join(filter(None, row.values()))) for row in rows]], pa.string())


@per_run
def _parties(view: RunView, only_unknown: bool) -> pa.Table:
    return view.table(
        "FROM party_totals WHERE only_unknown = $only_unknown ORDER BY paid + received DESC, party_id, row",
        only_unknown=only_unknown,
    ).combine_chunks()


@per_run
def bank_categories(view: RunView, limit: int = 100) -> list[dict[str, Any]]:
    names = view.records(
        """
        SELECT file_category AS name, count(*) AS payments, sum(amount) AS spend FROM transactions
        WHERE amount > 0 AND file_category IS NOT NULL GROUP BY 1 ORDER BY spend DESC, name LIMIT $limit
        """,
        limit=limit,
    )
    return view.mask.withheld(names)
