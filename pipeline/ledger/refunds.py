"""Net refunds, reversals and returned payments against what they undo."""

from duckdb import DuckDBPyConnection

from pipeline.core.flows import Flow
from pipeline.core.flows import PartyKind as Kind
from pipeline.core.steps import make_table, one_of
from pipeline.ledger.pairs import pair_rows, paired_rows
from pipeline.parties.labels import BY_KIND, STAKED

REFUND_DAYS = 120
RETURN_DAYS = 10
# Money back from these is winnings, a loan or earnings, even if it equals a payment.
_EARNED = (Kind.PAY, Kind.PENSION, Kind.OTHER_INCOME, Kind.RENT, Kind.PROCEEDS)
_NEVER_REFUNDS = one_of([*STAKED, *_EARNED, Kind.LENDER, Kind.SHORT_TERM_LENDER, Kind.CASH, Kind.CARD])
# Nor is it a refund from these, once a person has said who they are.
_GIVEN = one_of(kind for kind, label in BY_KIND.items() if label.money_in == Flow.OTHER_IN)


def pair_refunds(sql: DuckDBPyConnection) -> None:
    """Make `refunds`: payments, and the rows that give each back whole. A bank's return need not name the payee."""
    pair_rows(
        sql,
        "refunds",
        f"""
        FROM opposites ANTI JOIN own_rows USING (row)
        WHERE kind NOT IN {one_of([Kind.OWN_ACCOUNT, Kind.INVESTMENT])}
            AND (amount > 0 OR kind NOT IN {_NEVER_REFUNDS})
            AND (amount > 0 OR NOT is_corrected OR kind NOT IN {_GIVEN})
        """,
        fits=f"back.kind = '{Kind.RETURNED}' AND back.date - paid.date BETWEEN 0 AND {RETURN_DAYS}",
        fits_with_one_party=f"back.date - paid.date BETWEEN 0 AND {REFUND_DAYS}",
    )


def net_other_refunds(sql: DuckDBPyConnection) -> None:
    """Make `netted`, of each row and what is `undone` of it.

    A refund that is in no pair cancels its party's latest purchases, so it may be partial or cover several. What is
    left of it, because the purchase is not in the book, stays on its own row.
    """
    make_table(
        sql,
        "netted",
        f"""
        WITH paired AS (FROM own_rows UNION ALL SELECT row FROM portfolio_legs UNION ALL FROM {paired_rows("refunds")}),
        spending AS (SELECT client, party_id, wording FROM flows WHERE flow = '{Flow.SPENDING}'),
        refunded AS (
            SELECT spending.client, party_id, max(date) AS last_refund
            FROM (FROM transactions WHERE amount < 0) JOIN spending USING (wording) ANTI JOIN paired USING (row)
            GROUP BY ALL
        ),
        their_rows AS (
            SELECT theirs.client, party_id, row, date, amount
            FROM transactions JOIN (FROM spending JOIN refunded USING (client, party_id)) AS theirs USING (wording)
            ANTI JOIN paired USING (row) WHERE date <= last_refund
        ),
        touched AS (
            SELECT * EXCLUDE (left_over), greatest(amount, 0) - left_over AS cancelled
            FROM {_left_over("their_rows", "amount", "date DESC, amount, row")} WHERE cancelled > 0 OR amount < 0
        )
        SELECT row, cancelled + least(amount, 0) + left_over AS undone
        FROM {_left_over("touched", "greatest(-amount, 0) - cancelled", "date, amount DESC, row DESC")}
        WHERE undone != 0
        """,
    )


def _left_over(rows: str, value: str, order: str) -> str:
    """Adds what is left of each positive value, once its party's negative ones before it have been taken off."""
    in_turn = f"PARTITION BY client, party_id ORDER BY {order} ROWS UNBOUNDED PRECEDING"
    before = (
        f"PARTITION BY client, party_id ORDER BY {order} ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING"
    )
    return f"""(
        SELECT * EXCLUDE (so_far), greatest(so_far - greatest(max(so_far) OVER ({before}), 0), 0) AS left_over
        FROM (SELECT *, sum({value}) OVER ({in_turn}) AS so_far FROM {rows})
    )"""
