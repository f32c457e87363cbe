"""Tell an account whose statements start late, end early or have gaps from one that was opened, closed or quiet.

The rows of an account show this by themselves, so it needs nothing stored.
"""

from datetime import date

from duckdb import DuckDBPyConnection

from pipeline.core.flows import Flow
from pipeline.core.steps import MONEY, UPLOAD, make_table
from pipeline.ledger.balances import same_account
from pipeline.ledger.comparison import MONTH_SHARE
from pipeline.ledger.own_transfers import CLEARING_DAYS

QUIET_DAYS = 14  # No shorter silence means anything,
QUIET_MULTIPLE = 1.5  # nor one within this multiple of the account's longest.
# An account is in regular use if it has income on so many days, or pays so many parties.
INCOME_DAYS, PAYEES = 3, 4
MAIN_SHARE = MONTH_SHARE  # Of a client's daily money. Totals that lack so much could pass for a change.
JOINED_SHARE = (
    0.5  # Of an account's days. Where no more follow on from the day before, its balances prove nothing.
)


def find_partial_accounts(sql: DuckDBPyConnection, as_of: date) -> None:
    """From `ledger`, make `partial_accounts`: the `account_spans` that lack statements, and whether each `is_main`."""
    spans = f"FROM ({account_spans('ledger', as_of)}) WHERE coalesce(covered_from, covered_to, gap_days[1]) IS NOT NULL"
    make_table(
        sql,
        "partial_accounts",
        f"""
        WITH spans AS MATERIALIZED ({spans}),
        turnover AS (
            SELECT client, account, greatest(max(date) - min(date), {QUIET_DAYS}) AS days,
                (sum(abs(net)) / days)::{MONEY} AS money, (count(*) / days)::{MONEY} AS payments,
                money >= {MAIN_SHARE} * sum(money) OVER own
                    OR payments >= {MAIN_SHARE} * sum(payments) OVER own AS is_main
            FROM ledger SEMI JOIN spans USING (client) WHERE flow IN ('{Flow.INCOME}', '{Flow.SPENDING}')
            GROUP BY client, account WINDOW own AS (PARTITION BY client)
        )
        SELECT spans.*, is_main IS TRUE AS is_main FROM spans LEFT JOIN turnover ON {same_account("spans", "turnover")}
        """,
    )


def is_missing(account: str, day: str) -> str:
    """A condition on a table with client and account, after find_partial_accounts."""
    return f"""EXISTS (
        FROM partial_accounts AS part
        WHERE {same_account("part", account)}
            AND ({day} < covered_from OR {day} > covered_to OR list_contains(gap_days, {day}))
    )"""


def account_spans(ledger: str, as_of: date) -> str:
    """A query for client, account, covered_from, covered_to and the gap_days between. Each is null if none is missing.

    A start is late beside the client's other accounts, and an end is early beside those or the book's date.
    Accounts that stop together all end with the client's last transaction.
    """
    return f"""
        WITH dated AS (
            SELECT client, account, min(date) AS first, max(date) AS last, list(DISTINCT {UPLOAD}) AS uploads
            FROM {ledger} GROUP BY client, account
        ),
        silent AS MATERIALIZED (
            SELECT *, first - min(first) OVER own AS days_before,
                max(last) OVER own AS last_of_all, greatest(last_of_all, DATE '{as_of}') - last AS days_after,
                NOT list_has_any(uploads, flatten(list(uploads) OVER others)) AND count(*) OVER own > 1 AS has_own_files
            FROM dated WINDOW own AS (PARTITION BY client),
                others AS (own ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING EXCLUDE CURRENT ROW)
        ),
        doubted AS MATERIALIZED (FROM silent WHERE greatest(days_before, days_after) > {QUIET_DAYS}),
        their_rows AS MATERIALIZED (
            SELECT client, account, row, date, amount, balance, party_id, flow
            FROM {ledger} SEMI JOIN doubted USING (client)
        ),
        habits AS ({_HABITS}),
        lone_legs AS ({_LONE_LEGS}),
        judged AS ({_JUDGED})
        SELECT dated.client, dated.account, if(starts_late, first, NULL) AS covered_from,
            if(ends_early, last_covered, NULL) AS covered_to, gap_days
        FROM dated LEFT JOIN judged ON {same_account("dated", "judged")}
        LEFT JOIN ({_gaps(ledger)}) AS gaps ON {same_account("dated", "gaps")}
    """


def _gaps(ledger: str) -> str:
    """The days of each silence across which an account's balances do not join up.

    A day's rows can be in any order, and each can state its own balance or the day's last.
    """
    return f"""
        WITH paused AS (
            SELECT client, account
            FROM (SELECT DISTINCT client, account, date FROM {ledger} WHERE balance IS NOT NULL)
            QUALIFY date - lag(date) OVER (PARTITION BY client, account ORDER BY date) > {QUIET_DAYS}
        ),
        by_day AS (
            SELECT client, account, date, sum(amount) AS paid, list(balance) FILTER (balance IS NOT NULL) AS stated,
                list(balance + amount) AS brought_forward
            FROM (FROM {ledger}) AS own SEMI JOIN paused ON {same_account("own", "paused")}
            GROUP BY client, account, date
        ),
        steps AS (
            SELECT client, account, date, lag(date) OVER own AS previous,
                list_has_any(lag(stated) OVER own, brought_forward || [each + paid FOR each IN stated]) AS joins_up
            FROM by_day WINDOW own AS (PARTITION BY client, account ORDER BY date)
        )
        SELECT client, account, flatten(
            list(range(previous + 1, date, INTERVAL 1 DAY)::DATE[] ORDER BY date)
                FILTER (NOT joins_up AND date - previous > {QUIET_DAYS})
        ) AS gap_days
        FROM steps GROUP BY client, account HAVING avg(joins_up::INTEGER) > {JOINED_SHARE}
    """


# After find_partial_accounts: the client and date of each day in a main account's gaps.
MAIN_GAPS = "(SELECT DISTINCT client, unnest(gap_days) AS date FROM partial_accounts WHERE is_main)"


# Without balances, an account that was only ever shopped with can fall out of use. One with an income cannot.
_HABITS = f"""
    SELECT client, account, greatest({QUIET_DAYS}, {QUIET_MULTIPLE} * max(gap)) AS quiet_days,
        count(DISTINCT date) FILTER (flow = '{Flow.INCOME}') >= {INCOME_DAYS} AS has_income,
        has_income OR count(DISTINCT party_id) FILTER (flow = '{Flow.SPENDING}') >= {PAYEES} AS is_in_use,
        count(balance) > 0 AS has_balances,
        coalesce(min(date) FILTER (balance + amount = 0) = min(date), false) AS was_opened,
        coalesce(max(date) FILTER (balance = 0) = max(date), NOT has_balances AND NOT has_income) AS was_closed
    FROM (
        SELECT *, date - lag(date) OVER (PARTITION BY client, account ORDER BY date) AS gap
        FROM their_rows SEMI JOIN doubted ON {same_account("their_rows", "doubted")}
    )
    GROUP BY client, account
"""

# Whether transfers that always reach this account lack their other leg before its rows begin, or after they end.
_LONE_LEGS = f"""
    WITH transfers AS (FROM their_rows WHERE flow = '{Flow.OWN_TRANSFER}'),
    legs AS (
        SELECT here.client, here.account, there.party_id, there.row
        FROM transfers AS here JOIN transfers AS there ON here.client = there.client AND here.amount = -there.amount
        WHERE here.account IS DISTINCT FROM there.account AND abs(here.date - there.date) <= {CLEARING_DAYS}
    ),
    routes AS (
        SELECT DISTINCT legs.client, legs.account, party_id, first, last
        FROM legs JOIN doubted ON {same_account("legs", "doubted")}
    ),
    by_route AS (
        SELECT client, routes.account, bool_or(date < first - {CLEARING_DAYS}) AS is_before,
            bool_or(date > last + {CLEARING_DAYS}) AS is_after
        FROM routes JOIN (FROM their_rows ANTI JOIN legs USING (row)) AS lone USING (client, party_id)
        WHERE lone.account IS DISTINCT FROM routes.account
        GROUP BY client, routes.account, party_id
        HAVING NOT bool_or(date BETWEEN first + {CLEARING_DAYS} AND last - {CLEARING_DAYS})
    )
    SELECT client, account, bool_or(is_before) AS has_legs_before, bool_or(is_after) AS has_legs_after
    FROM by_route GROUP BY client, account
"""

# A file with several of a client's accounts speaks for the quiet ones. An account's own statement has no such help.
_JUDGED = f"""
    SELECT doubted.client, doubted.account,
        is_in_use OR (has_balances AND has_own_files) AS would_show,
        has_legs_before OR (would_show AND days_before > quiet_days AND NOT was_opened) AS starts_late,
        has_legs_after OR (would_show AND days_after > quiet_days AND NOT was_closed) AS ends_early,
        if(has_legs_after OR last_of_all - last > quiet_days, last, last_of_all) AS last_covered
    FROM doubted JOIN habits ON {same_account("doubted", "habits")}
    LEFT JOIN lone_legs ON {same_account("doubted", "lone_legs")}
"""
