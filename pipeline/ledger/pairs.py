"""Pair a payment with the row that gives the same sum back: a transfer's two legs, or a purchase and its refund."""

from duckdb import DuckDBPyConnection

from pipeline.core.steps import make_table
from pipeline.ledger.tables import CORRECTED

# Rows that `fits` cannot tell apart are one lot, so that many of them make no more candidates than one does.
# Two lots that are each other's first choice give as many pairs as the smaller has rows.
_ROUND = """
WITH lots AS MATERIALIZED (
    SELECT * EXCLUDE (row, party_id), min(row) AS lot, min(party_id) AS party_id,
        list_sort(list({{'party_id': party_id, 'row': row}})) AS members
    FROM unpaired GROUP BY ALL
),
candidates AS MATERIALIZED (
    SELECT paid.lot AS paid, back.lot AS back, row_number() OVER (
        ORDER BY {preference}, abs(back.date - paid.date), paid.date, back.date,
            paid.party_id, back.party_id, paid.account, back.account, paid.lot, back.lot
    ) AS choice
    FROM lots AS paid JOIN lots AS back
        ON paid.client = back.client AND paid.amount = -back.amount AND paid.within = back.within
    WHERE paid.amount > 0 AND back.amount < 0 AND ({fits})
)
SELECT paid.client, paid.amount, paid.within,
    unnest(paid.members[:len(back.members)]).row AS paid, unnest(back.members[:len(paid.members)]).row AS back
FROM candidates JOIN lots AS paid ON paid.lot = candidates.paid JOIN lots AS back ON back.lot = candidates.back
WHERE choice IN (SELECT min(choice) FROM candidates GROUP BY paid)
    AND choice IN (SELECT min(choice) FROM candidates GROUP BY back)
"""


def pair_rows(
    sql: DuckDBPyConnection,
    name: str,
    rows: str,
    fits: str,
    fits_with_one_party: str | None = None,
    preference: str = "NULL::INT",
) -> None:
    """Make the table `name`, of the rows `paid` and `back`. No row is in two pairs, and the nearest in time go first.

    The query `rows` has client, row, date, amount, account, party_id and kind, and only such other columns as the
    conditions need. `fits` is a condition on `paid` and `back`, whatever their parties. Of the rows that it leaves,
    those with the same party need only meet `fits_with_one_party`. `preference` outranks nearness.
    """
    sql.execute(f"CREATE OR REPLACE TEMP TABLE {name} (paid BIGINT, back BIGINT)")
    for within, condition in (("client", fits), ("party_id", fits_with_one_party)):
        if condition:
            free = f"SELECT *, {within} AS within FROM ({rows}) ANTI JOIN {paired_rows(name)} USING (row)"
            make_table(sql, "unpaired", free)
            _pair_in_rounds(sql, name, _ROUND.format(fits=condition, preference=preference))


def _pair_in_rounds(sql: DuckDBPyConnection, name: str, one_round: str) -> None:
    """In each, a row whose first choice went to another tries its next. A sum that gave no pair has none to give."""
    while make_table(sql, "just_paired", one_round):
        sql.execute(
            f"""
            INSERT INTO {name} SELECT paid, back FROM just_paired;
            CREATE OR REPLACE TEMP TABLE unpaired AS
            FROM unpaired ANTI JOIN {paired_rows("just_paired")} USING (row)
                SEMI JOIN just_paired AS other ON unpaired.client = other.client
                    AND abs(unpaired.amount) = other.amount AND unpaired.within = other.within
            """
        )


def paired_rows(pairs: str) -> str:
    """A query for the rows on both sides of a table of pairs."""
    return f"(SELECT unnest([paid, back]) AS row FROM {pairs})"


def rows_with_an_opposite(sql: DuckDBPyConnection) -> None:
    """Make `opposites`: the few rows whose client also has the same sum going the other way."""
    make_table(
        sql,
        "opposites",
        f"""
        WITH paid AS (
            FROM transactions SEMI JOIN (SELECT client, -amount AS amount FROM transactions WHERE amount < 0)
            USING (client, amount)
        ),
        back AS (
            FROM (FROM transactions WHERE amount < 0) SEMI JOIN (SELECT client, -amount AS amount FROM paid)
            USING (client, amount)
        )
        SELECT named.client, row, date, amount, named.account, party_id, kind, is_nameless,
            source = '{CORRECTED}' AS is_corrected
        FROM (FROM paid UNION ALL FROM back) JOIN named USING (wording)
        """,
    )
