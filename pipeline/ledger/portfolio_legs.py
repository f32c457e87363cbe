"""Pair money going into or out of a portfolio with its other leg, so that it is counted once."""

from duckdb import DuckDBPyConnection

from pipeline.core.activity import Activity
from pipeline.core.flows import Flow
from pipeline.core.flows import PartyKind as Kind
from pipeline.core.steps import make_table, one_of
from pipeline.ledger.own_transfers import CLEARING_DAYS
from pipeline.ledger.pairs import pair_rows, paired_rows

CASH_MOVE_DAYS, TRANSFER_DAYS = 3, 10

IS_TRANSFER = f"activity IN {one_of([Activity.TRANSFER_IN, Activity.TRANSFER_OUT])}"
IS_OWN_MONEY = f"(activity IN {one_of([Activity.DEPOSIT, Activity.WITHDRAWAL])} OR {IS_TRANSFER})"
# A platform's payment can be worded as a pension, as income or as pay.
_COULD_BE = one_of(
    [
        Kind.INVESTMENT,
        Kind.PENSION,
        Kind.OWN_ACCOUNT,
        Kind.BUSINESS,
        Kind.BILL,
        Kind.OTHER_INCOME,
        Kind.PAY,
        Kind.PROCEEDS,
    ]
)


def pair_own_moves(sql: DuckDBPyConnection, rows: str) -> None:
    """Make `own_moves`, of the pairs between a client's portfolio accounts.

    `rows` has client, row, date, account, activity, what was `moved`, and the `amount` of it that left.
    """
    pair_rows(
        sql,
        "own_moves",
        f"""
        SELECT client, row, date, amount, account, 0 AS party_id, moved, {IS_TRANSFER} AS is_transfer
        FROM ({rows}) WHERE {IS_OWN_MONEY}
        """,
        fits=f"""paid.account != back.account AND paid.moved = back.moved AND abs(back.date - paid.date)
            <= if(paid.is_transfer AND back.is_transfer, {TRANSFER_DAYS}, {CASH_MOVE_DAYS})""",
    )


def pair_portfolio_legs(sql: DuckDBPyConnection) -> None:
    """Make `portfolio_legs`, of client, row and flow, from `activity`.

    Where a bank has the other leg, that one counts, and the portfolio's is an own transfer.
    """
    make_table(sql, "portfolio_legs", "SELECT 0::BIGINT AS client, 0::BIGINT AS row, '' AS flow LIMIT 0")
    # A payment to the client's own name is a withdrawal.
    cash = f"""
        SELECT client, row, date, amount, account, activity, '' AS moved FROM activity
        WHERE amount != 0 AND ({IS_OWN_MONEY} OR (activity = '{Activity.PAYMENT}' AND row IN (
            SELECT row FROM transactions JOIN named USING (wording) WHERE kind = '{Kind.OWN_ACCOUNT}'
        )))
    """
    if not make_table(sql, "portfolio_cash", cash):
        return
    pair_own_moves(sql, "FROM portfolio_cash")
    make_table(
        sql,
        "either_side",
        f"""
        SELECT client, row, date, amount, account, 0 AS party_id, true AS is_portfolio, true AS says_so
        FROM portfolio_cash ANTI JOIN {paired_rows("own_moves")} USING (row)
        UNION ALL
        SELECT named.client, row, date, amount, named.account, 0, false, kind = '{Kind.INVESTMENT}'
        FROM transactions SEMI JOIN (SELECT client, -amount AS amount FROM portfolio_cash) USING (client, amount)
            ANTI JOIN portfolio_cash USING (row) JOIN named USING (wording)
        WHERE kind IN {_COULD_BE} AND (source != 'correction' OR kind = '{Kind.INVESTMENT}')
        """,
    )
    pair_rows(
        sql,
        "bank_legs",
        "FROM either_side",
        fits=f"paid.is_portfolio != back.is_portfolio AND abs(back.date - paid.date) <= {CLEARING_DAYS}",
        preference="NOT (paid.says_so AND back.says_so)",
    )
    sql.execute(
        f"""
        INSERT INTO portfolio_legs
        SELECT client, row, '{Flow.OWN_TRANSFER}' FROM portfolio_cash SEMI JOIN {paired_rows("own_moves")} USING (row)
        UNION ALL
        SELECT client, row, CASE
            WHEN is_portfolio THEN '{Flow.OWN_TRANSFER}'
            WHEN amount > 0 THEN '{Flow.TO_INVESTMENTS}' ELSE '{Flow.FROM_INVESTMENTS}'
        END
        FROM either_side SEMI JOIN {paired_rows("bank_legs")} USING (row);
        DELETE FROM opposites WHERE row IN (SELECT row FROM portfolio_legs)
        """
    )
