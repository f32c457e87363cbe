"""Parties and banks' category names, by the money behind them."""

from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from pipeline.concerns.doubts import IS_UNIDENTIFIED
from pipeline.core.category_names import Category
from pipeline.core.errors import NotFound
from pipeline.core.flows import Flow
from pipeline.core.flows import PartyKind as Kind
from pipeline.core.steps import one_of
from pipeline.ledger.corrections import Example
from pipeline.ledger.tables import CORRECTED
from pipeline.views.client import ClientView
from pipeline.views.per_run import per_run
from pipeline.views.roster import searchable
from pipeline.views.run_view import RunView

# A named firm that keeps paying in is taken for the employer or a pension, and is not asked about.
_IS_UNKNOWN = f"""net != 0 AND ({IS_UNIDENTIFIED} OR (
    kind IN {one_of([Kind.BUSINESS, Kind.BILL, Kind.SHOP])} AND NOT is_corrected
    AND (flow = '{Flow.OTHER_IN}' OR (flow = '{Flow.INCOME}' AND (party = '' OR category != '{Category.INCOME}')))
))"""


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
    return _parties(view, _IS_UNKNOWN)


def find_parties(view: RunView, search: str) -> pa.Table:
    """The same, of every party whose name or text has these words."""
    rows = _parties(view, "amount != 0")
    return rows.take(np.flatnonzero(pc.match_substring(_searchable(view), searchable(search)).to_numpy()))


@per_run
def _searchable(view: RunView) -> pa.ChunkedArray:
    rows = _parties(view, "amount != 0").select(["names", "text"]).to_pylist()
    return pa.chunked_array([[searchable(f"{row['names']} {row['text']}") for row in rows]], pa.string())


@per_run
def _parties(view: RunView, condition: str) -> pa.Table:
    """Texts that name nobody, such as cheques', take one row for each client, so that they cannot fill the list."""
    # Texts are fetched last. Held for every client of every party, they would fill the memory on a large book.
    rows = view.query(
        f"""
        WITH chosen AS NOT MATERIALIZED (
            SELECT *, if(party = '', client, 0) AS apart
            FROM (SELECT *, source = '{CORRECTED}' AS is_corrected, source = 'model' AS is_guessed FROM transactions)
            WHERE {condition}
        ),
        by_client AS (
            SELECT client, party_id, apart, count(*) AS transactions,
                sum(greatest(amount, 0)) AS paid, sum(greatest(-amount, 0)) AS received
            FROM chosen GROUP BY ALL
        ),
        totals AS MATERIALIZED (
            SELECT party_id, apart, count(*) AS clients, sum(transactions)::BIGINT AS transactions, sum(paid) AS paid,
                sum(received) AS received, arg_max(client, (paid + received, client)) AS client
            FROM by_client GROUP BY ALL
        ),
        examples AS (
            SELECT party_id, apart, string_agg(DISTINCT party, ' ') AS names,
                arg_max(
                    {{'row': row, 'party': party, 'text': text, 'kind': kind, 'category': category, 'source': source}},
                    (abs(amount), row)
                ) FILTER (chosen.client = totals.client) AS largest
            FROM chosen JOIN totals USING (party_id, apart) GROUP BY ALL
        )
        SELECT party_id, clients, transactions, paid, received, names, client, unnest(largest)
        FROM totals JOIN examples USING (party_id, apart) ORDER BY paid + received DESC, party_id, largest.row
        """
    )
    return pa.Table.from_pandas(rows).combine_chunks()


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
