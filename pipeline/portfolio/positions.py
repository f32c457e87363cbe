"""Roll each position, and each account's cash, forward and back from its holdings."""

from datetime import date

from duckdb import DuckDBPyConnection

from pipeline.core.activity import Activity
from pipeline.core.steps import UPLOAD, make_table, one_of
from pipeline.ledger.portfolio_legs import IS_OWN_MONEY, IS_TRANSFER, pair_own_moves
from pipeline.portfolio.cancellations import CANCELLED, cancel_trades
from pipeline.portfolio.instruments import CASH, IS_HOLDING

QUANTITY_DECIMALS = 8  # Sums are then exact, so a position that was sold is zero.

IS_FLOW = f"(({IS_OWN_MONEY} OR activity = '{Activity.PAYMENT}') AND NOT is_own_move)"
IS_IN_KIND = f"({IS_TRANSFER} AND instrument != '{CASH}' AND coalesce(quantity, 0) != 0)"
# The amount of a fee or tax that was paid in units is what they were worth, and no cash.
IS_PAID_IN_UNITS = f"(activity IN {one_of([Activity.FEE, Activity.TAX])} AND quantity IS NOT NULL)"
_MOVES_QUANTITY = one_of(
    [Activity.BUY, Activity.SELL, Activity.MATURITY, Activity.SPLIT, Activity.FEE, Activity.TAX, CANCELLED]
)
_EXACT = f"DECIMAL(28, {QUANTITY_DECIMALS})"


def roll_positions(sql: DuckDBPyConnection, as_of: date) -> None:
    """From `entries`, make `portfolio_accounts` and `changes`.

    A position on any day is the sum of its `changes` so far. Their `cause` is 'activity'; 'opening', for what was there
    before; or 'unexplained', where holdings differ from what the activity leads to.
    """
    mark_own_moves(sql)
    make_table(sql, "portfolio_accounts", _ACCOUNTS)
    cancel_trades(sql)
    make_table(sql, "changes", _BY_ACTIVITY)
    sql.execute(_STATE_EMPTIED)
    make_table(sql, "stated", _STATED)
    if make_table(sql, "ratios", _RATIOS):
        sql.execute(_APPLY_RATIOS)
    sql.execute(f"INSERT INTO changes {_TO_MEET_HOLDINGS}")
    sql.execute(f"INSERT INTO changes {_OPENING_CASH}")
    # Later holdings still show what was held then.
    sql.execute("DELETE FROM changes WHERE date > ?", [as_of])


def mark_own_moves(sql: DuckDBPyConnection) -> None:
    """A move between the client's accounts arrives on the day that it leaves, so that its value is never in transit."""
    moved = f"if({IS_IN_KIND}, -quantity, amount) AS amount, if({IS_IN_KIND}, instrument, '{CASH}') AS moved"
    pair_own_moves(sql, f"SELECT client, row, date, account, activity, {moved} FROM entries")
    sql.execute(
        """
        ALTER TABLE entries ADD COLUMN is_own_move BOOLEAN DEFAULT false;
        UPDATE entries SET is_own_move = true, date = legs.date FROM (
            SELECT client, unnest([paid, back]) AS row, date FROM own_moves JOIN entries ON row = paid
        ) AS legs WHERE entries.client = legs.client AND entries.row = legs.row
        """
    )


# A list of trades and dividends shows no cash. There, a purchase is paid for from outside, and a sale's money leaves.
_SHOWS_CASH = one_of([Activity.PAYMENT, Activity.FEE, Activity.INTEREST])
_ACCOUNTS = f"""
    SELECT * REPLACE (bool_or(has_cash) OVER (PARTITION BY client, upload) AS has_cash) FROM (
        SELECT client, account, bool_or(NOT {IS_HOLDING}) AS has_activity, max(date) AS last_date,
            min({UPLOAD}) FILTER (NOT {IS_HOLDING}) AS upload, max(date) FILTER ({IS_HOLDING}) AS stated_on,
            bool_or({IS_HOLDING} AND instrument = '{CASH}') AS states_cash,
            states_cash OR count(balance) > 0
                OR bool_or(amount != 0 AND ({IS_OWN_MONEY} OR activity IN {_SHOWS_CASH}) AND NOT {IS_PAID_IN_UNITS})
                AS has_cash
        FROM entries GROUP BY client, account
    )
"""
# A holdings file leaves out an account that has been emptied. Its activity then ends with no more than it began with.
_STATE_EMPTIED = f"""
    UPDATE portfolio_accounts AS own SET stated_on = others.stated_on, states_cash = true
    FROM (SELECT client, upload, max(stated_on) AS stated_on FROM portfolio_accounts GROUP BY ALL) AS others
    WHERE own.client = others.client AND own.upload = others.upload AND own.stated_on IS NULL
        AND own.last_date <= others.stated_on AND (own.client, own.account) IN (
            SELECT (client, account) FROM (
                SELECT client, account, sum(quantity) AS gained FROM changes WHERE instrument != '{CASH}'
                GROUP BY client, account, instrument
            ) GROUP BY client, account HAVING max(gained) <= 0
        )
"""

_BY_ACTIVITY = f"""
    SELECT client, account, instrument, date, sum(quantity::{_EXACT})::{_EXACT} AS quantity, 'activity' AS cause FROM (
        SELECT client, account, instrument, date, quantity FROM entries
        WHERE (activity IN {_MOVES_QUANTITY} OR {IS_IN_KIND}) AND instrument != '{CASH}' AND quantity IS NOT NULL
        UNION ALL
        SELECT client, account, '{CASH}', date, -amount FROM entries JOIN portfolio_accounts USING (client, account)
        WHERE has_cash AND amount != 0 AND NOT {IS_PAID_IN_UNITS}
    ) GROUP BY ALL
"""

# What a holdings file leaves out is not held. An account with no activity has closed if its companions go on alone.
_STATED = f"""
    WITH held AS (
        SELECT client, account, instrument, date, min({UPLOAD}) AS listed_in,
            sum(if(instrument = '{CASH}', value, coalesce(quantity, value))::{_EXACT}) AS quantity
        FROM entries WHERE {IS_HOLDING} GROUP BY client, account, instrument, date
    ),
    listed AS (SELECT DISTINCT client, account, date, listed_in FROM held),
    companions AS (
        SELECT client, own.account, other.account AS companion, max(date) AS date
        FROM listed AS own JOIN listed AS other USING (client, date, listed_in) GROUP BY ALL
    ),
    dates AS (
        SELECT client, account, date FROM listed
        UNION SELECT client, account, stated_on FROM portfolio_accounts WHERE stated_on IS NOT NULL
        UNION
        SELECT own.client, own.account, later.date
        FROM (FROM companions JOIN portfolio_accounts USING (client, account) WHERE NOT has_activity) AS own
            JOIN listed AS later ON later.client = own.client AND later.account = companion AND later.date > stated_on
    ),
    positions AS (
        SELECT client, account, instrument FROM held UNION SELECT client, account, instrument FROM changes
    )
    SELECT client, account, instrument, date, coalesce(quantity, 0) AS quantity
    FROM positions JOIN dates USING (client, account) JOIN portfolio_accounts USING (client, account)
        LEFT JOIN held USING (client, account, instrument, date)
    WHERE instrument != '{CASH}' OR states_cash
"""

_POSITION = "PARTITION BY client, account, instrument ORDER BY date"
# A split can have several rows, and any that gives its shares says all.
_RATIOS = f"""
    SELECT client, account, instrument, date, min(row) FILTER (value > 0) AS row, max(value) AS ratio FROM entries
    WHERE activity = '{Activity.SPLIT}' AND instrument != '{CASH}' GROUP BY ALL HAVING count(quantity) = 0 AND ratio > 0
"""
# In the units from before any split, a position rolls as usual: on from the last holdings, or else back from the next.
# A split comes first in its day, and holdings last.
_APPLY_RATIOS = f"""
    CREATE OR REPLACE TEMP TABLE split AS
    WITH steps AS (
        SELECT *, product(coalesce(ratio, 1)) OVER ({_POSITION}, turn) AS units FROM (
            SELECT *, 0 AS turn FROM ratios
            UNION ALL BY NAME SELECT *, 1 AS turn FROM changes
            UNION ALL BY NAME SELECT * RENAME (quantity AS stated), 2 AS turn FROM stated
        ) SEMI JOIN ratios USING (client, account, instrument)
    ),
    rolled AS (SELECT *, coalesce(sum(quantity / units) OVER ({_POSITION}, turn), 0) AS gained FROM steps),
    opened AS (
        SELECT *, coalesce(
            last_value(stated / units - gained IGNORE NULLS) OVER ({_POSITION}, turn),
            first_value(stated / units - gained IGNORE NULLS)
                OVER ({_POSITION}, turn ROWS BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING),
            0
        ) AS opening
        FROM rolled
    )
    SELECT client, account, instrument, date, row, ((opening + gained) * (units - units / ratio))::{_EXACT} AS quantity
    FROM opened WHERE turn = 0;
    INSERT INTO changes SELECT * EXCLUDE (row), 'activity' FROM split;
    UPDATE entries SET quantity = split.quantity FROM split WHERE entries.row = split.row
"""
_TO_MEET_HOLDINGS = f"""
    WITH rolled AS (
        SELECT client, account, instrument, date, stated, stated - coalesce(sum(quantity) OVER ({_POSITION}), 0)
            AS missing FROM (
            SELECT * EXCLUDE (cause) FROM changes SEMI JOIN stated USING (client, account)
            UNION ALL BY NAME SELECT * RENAME (quantity AS stated) FROM stated
        ) QUALIFY stated IS NOT NULL
    ),
    -- What was bought and is not held has gone without an entry. It was hardly owed from the start.
    steps AS (
        SELECT *, lag(missing) OVER ({_POSITION}) AS before,
            before IS NULL AND (missing > 0 OR stated < 0 OR instrument = '{CASH}') AS is_opening
        FROM rolled
    )
    SELECT client, account, instrument, if(is_opening, DATE '0001-01-01', date), missing - coalesce(before, 0),
        if(is_opening, 'opening', 'unexplained')
    FROM steps WHERE missing != coalesce(before, 0)
"""

# The opening balance that most days' last rows imply. With no balances, the least that keeps the account in credit.
_OPENING_CASH = f"""
    WITH unstated AS (FROM portfolio_accounts WHERE has_cash AND NOT states_cash),
    rolled AS (
        SELECT client, account, date, sum(quantity) OVER ({_POSITION}) AS cash
        FROM changes SEMI JOIN unstated USING (client, account) WHERE instrument = '{CASH}'
    ),
    implied AS (
        SELECT client, account, date, cash, balance::{_EXACT} - cash AS opening
        FROM rolled LEFT JOIN (FROM entries WHERE balance IS NOT NULL) USING (client, account, date)
    )
    SELECT client, account, '{CASH}', DATE '0001-01-01',
        coalesce(mode(opening ORDER BY date DESC, opening), -least(min(cash), 0)) AS quantity, 'opening'
    FROM implied GROUP BY client, account HAVING quantity != 0
"""
