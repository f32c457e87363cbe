"""Pair a payment with the row that gives the same sum back: a transfer's two legs, or a purchase and its refund."""

from duckdb import DuckDBPyConnection

from pipeline.core.steps import make_table

MOST_ROUNDS = 8  # In each, a row whose first choice went to another tries its next.

# Rows that are alike take turns, so that many of them make no more candidates than one does.
_ROUND = """
WITH free AS (
    SELECT *, row_number() OVER (PARTITION BY client, date, amount, account, party_id, kind ORDER BY row) AS turn
    FROM unpaired
),
candidates AS (
    SELECT paid.row AS paid, back.row AS back, row_number() OVER (
        ORDER BY {preference}, abs(back.date - paid.date), paid.date, back.date,
            paid.party_id, back.party_id, paid.account, back.account, paid.row, back.row
    ) AS choice
    FROM free AS paid JOIN free AS back
        ON paid.client = back.client AND paid.amount = -back.amount AND paid.turn = back.turn
    WHERE paid.amount > 0 AND back.amount < 0 AND ({fits})
)
SELECT paid, back FROM candidates
WHERE choice IN (SELECT min(choice) FROM candidates GROUP BY paid)
    AND choice IN (SELECT min(choice) FROM candidates GROUP BY back)
"""


def pair_rows(
    sql: DuckDBPyConnection, name: str, rows: str, fits: str, preference: str = "NULL::INT"
) -> None:
    """Make the table `name`, of the rows `paid` and `back`. No row is in two pairs, and the nearest in time go first.

    The query `rows` has client, row, date, amount, account, party_id and kind. `fits` is a condition on `paid` and
    `back`, and `preference` sorts the pairs that outrank nearness first.
    """
    make_table(sql, "unpaired", rows)
    sql.execute(f"CREATE OR REPLACE TEMP TABLE {name} (paid BIGINT, back BIGINT)")
    for _ in range(MOST_ROUNDS):
        ((found,),) = sql.execute(
            f"INSERT INTO {name} {_ROUND.format(fits=fits, preference=preference)}"
        ).fetchall()
        if not found:
            break
        # A sum of which no pair has been found has none to find.
        sql.execute(
            f"""
            DELETE FROM unpaired WHERE row IN {either_of(name)} OR (client, abs(amount)) NOT IN (
                SELECT client, amount FROM unpaired WHERE row IN (SELECT paid FROM {name})
            )
            """
        )


def either_of(pairs: str) -> str:
    """A query for the rows on both sides of a table of pairs."""
    return f"(SELECT unnest([paid, back]) AS row FROM {pairs})"


def rows_with_an_opposite(sql: DuckDBPyConnection) -> None:
    """Make `opposites`: the few rows whose client also has the same sum going the other way."""
    make_table(
        sql,
        "opposites",
        """
        WITH paid AS (
            FROM transactions SEMI JOIN (SELECT client, -amount AS amount FROM transactions WHERE amount < 0)
            USING (client, amount)
        ),
        back AS (
            FROM (FROM transactions WHERE amount < 0) SEMI JOIN (SELECT client, -amount AS amount FROM paid)
            USING (client, amount)
        )
        SELECT named.client, row, date, amount, wording, named.account, party_id, kind, is_nameless
        FROM (FROM paid UNION ALL FROM back) JOIN named USING (wording)
        """,
    )
