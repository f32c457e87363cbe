"""Each account's balance, and each client's cash, at the end of any day."""

from duckdb import DuckDBPyConnection

from pipeline.core.flows import Flow, PartyKind
from pipeline.core.steps import MONEY, UPLOAD, make_table

# A card or loan is mostly owed on and is paid little income, or else most of what it is paid is repayments.
# It is not always owed on, since a refund or a round repayment can leave a card in credit.
CARD_IN_CREDIT_DAYS_SHARE = 0.1
CARD_INCOME_SHARE = 0.2
CARD_REPAYMENTS_SHARE = 0.5


def find_balances(sql: DuckDBPyConnection) -> None:
    """From `ledger`, for the accounts that state any balance. A client's rows with no account are one account.

    `balances` has client, account, date and the closing balance, for each day with a transaction.
    `accounts` has client, account, first_date, the opening and closing balance, and is_credit for a card or a loan.
    """
    make_table(sql, "balances", _AS_LISTED)
    # Most files list each day's rows in order, and need no more work.
    if make_table(sql, "unordered", _UNORDERED):
        sql.execute(f"DELETE FROM balances USING unordered WHERE {same_account('balances', 'unordered')}")
        sql.execute(f"INSERT INTO balances {_RECONCILED}")
    make_table(sql, "accounts", _ACCOUNTS)


def balances_on(dates: str, balances: str = "balances") -> str:
    """A query for client, date, account, is_credit, first_date and balance, from a table of client and date.

    Before its first transaction, an account has its opening balance. `balances` can be just the rows that are needed.
    """
    return f"""
        SELECT wanted.* EXCLUDE (opening), coalesce(known.balance, opening) AS balance
        FROM (
            SELECT client, date, account, is_credit, first_date, opening FROM {dates} JOIN accounts USING (client)
        ) AS wanted
        ASOF LEFT JOIN (FROM {balances} SEMI JOIN {dates} USING (client)) AS known
            ON {same_account("wanted", "known")} AND wanted.date >= known.date
    """


def cash_on(dates: str, balances: str = "balances") -> str:
    """A query for client, date and cash. A client without balances has no rows."""
    return f"SELECT client, date, sum(balance) AS cash FROM ({balances_on(dates, balances)}) GROUP BY ALL"


def same_account(one: str, other: str) -> str:
    """The condition for a join. USING would lose the rows that name no account."""
    return f"{one}.client = {other}.client AND {one}.account IS NOT DISTINCT FROM {other}.account"


# A day's last row closes it if the day adds up from its first row. One whose amounts cancel out proves nothing.
_AS_LISTED = f"""
    SELECT client, account, date, sum(amount)::{MONEY} AS paid,
        if(paid <> 0 AND arg_min(balance + amount, row) - paid = arg_max(balance, row), arg_max(balance, row), NULL)
            AS balance
    FROM ledger SEMI JOIN (SELECT DISTINCT client FROM ledger WHERE balance IS NOT NULL) USING (client)
    GROUP BY client, account, date
"""

_UNORDERED = """
    SELECT client, account, row_number() OVER () AS account_id FROM balances WHERE balance IS NULL
    GROUP BY client, account
"""

# Take any row as its day's last, and it implies an opening balance for the account. The true last row implies the
# one that most other days do. Where that settles nothing, it is the last in the direction that its file runs.
_RECONCILED = f"""
    WITH implied AS (
        SELECT account_id, date, amount, row, {UPLOAD} AS upload,
            sum(amount) OVER (PARTITION BY account_id ORDER BY date) AS paid_so_far,
            balance + paid_so_far AS opening
        FROM ledger JOIN unordered ON {same_account("ledger", "unordered")}
    ),
    votes AS (SELECT account_id, opening, count(DISTINCT date) AS days_agreeing FROM implied GROUP BY ALL),
    files AS (
        SELECT account_id, upload, if(arg_min(date, row) > arg_max(date, row), -1, 1) AS direction
        FROM implied GROUP BY ALL
    ),
    chosen AS (
        SELECT account_id, date, paid_so_far, sum(amount) AS paid,
            arg_max(opening, (days_agreeing, direction * row)) AS opening
        FROM implied JOIN files USING (account_id, upload) LEFT JOIN votes USING (account_id, opening)
        GROUP BY ALL
    ),
    -- A day that states no balance follows on from the last that does, or else leads up to the first.
    earliest AS (SELECT account_id, arg_min(opening, date) AS first_opening FROM chosen GROUP BY ALL),
    closed AS (
        SELECT account_id, date, paid,
            coalesce(last(opening IGNORE NULLS) OVER (PARTITION BY account_id ORDER BY date), first_opening)
                - paid_so_far AS balance
        FROM chosen JOIN earliest USING (account_id) WHERE first_opening IS NOT NULL
    )
    SELECT client, account, date, paid, balance FROM closed JOIN unordered USING (account_id)
"""

_ACCOUNTS = f"""
    WITH held AS (
        SELECT client, account, min(date) AS first_date,
            arg_min(balance + paid, date) AS opening, arg_max(balance, date) AS closing,
            avg((balance > 0)::INTEGER) AS in_credit_share
        FROM balances GROUP BY client, account
    ),
    received AS (
        SELECT client, account,
            sum(amount) FILTER (flow = '{Flow.INCOME}') / sum(amount) AS income_share,
            sum(amount) FILTER (kind = '{PartyKind.CARD}') / sum(amount) AS repayments_share
        FROM ledger WHERE amount < 0 GROUP BY client, account
    )
    SELECT held.* EXCLUDE (in_credit_share),
        (in_credit_share <= {CARD_IN_CREDIT_DAYS_SHARE} AND coalesce(income_share, 0) <= {CARD_INCOME_SHARE})
            OR coalesce(repayments_share, 0) > {CARD_REPAYMENTS_SHARE} AS is_credit
    FROM held LEFT JOIN received ON {same_account("held", "received")}
"""
