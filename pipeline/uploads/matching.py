"""Pair some new rows with the earlier rows that they repeat.

A matching row proves little: people do buy the same thing twice in a day, and the two can fall into different
statements. So rows are paired only where a good part of them match over the dates that they share with a feed, or
where the bank's own ids say so.
"""

from duckdb import DuckDBPyConnection

from pipeline.core.activity import PORTFOLIO_COLUMNS, Activity
from pipeline.core.steps import LINE_BITS

# How far a bank moves a payment's date between exports: a long weekend, but short of a weekly bill's next turn.
DRIFT_DAYS = 5
# Rows with other balances are the same rows restated, if this share of them match, with this many different amounts.
RESTATED_SHARE, RESTATED_AMOUNTS = 0.8, 3
BALANCE = "if(original_amount IS NULL, round(balance, 3), NULL)"  # A converted one depends on the rate.

# The ways in which two rows can be one payment, surest first.
_KEYS = {
    "by_id": "if(txn_id IS NULL, NULL, hash(txn_id))",
    # A broker rewords old rows when a security changes its name.
    "by_text": f"hash(date, amount, quantity, coalesce(nullif(activity, '{Activity.PAYMENT}'), text))",
    # The two files may have been converted at different rates.
    "by_price": "if(original_amount IS NULL, NULL, hash(date, original_amount, original_currency, text))",
    # Another export format words the same payments differently.
    "by_amount": "hash(date, amount, if(amount = 0, quantity, NULL))",
}
_OF_PORTFOLIOS = ", ".join(PORTFOLIO_COLUMNS)
# Holdings are no payments, and never repeat: the latest file's count.
MAY_REPEAT = f"activity IS DISTINCT FROM '{Activity.HOLDING}'"
_SIDE = f"""
SELECT * EXCLUDE (txn_id, text, merchant, file_category, mcc, balance, original_amount, original_currency,
        {_OF_PORTFOLIOS})
    REPLACE (nullif(ltrim(regexp_replace(upper(account), '[^\\pL\\pN]', '', 'g'), 'X0'), '') AS account),
    upload::BIGINT << {LINE_BITS} | line AS id, {", ".join(f"{key} AS {name}" for name, key in _KEYS.items())},
    {BALANCE} AS closing, round({BALANCE} + amount, 3) AS opening,
    txn_id IN ('0', '1', '2') AS starts_a_count,
    hash(concat_ws(chr(31), date, amount, merchant), account, file_category, mcc, [balance, original_amount],
        original_currency, stored_client, corrects || coalesce(txn_id, ''), {_OF_PORTFOLIOS}) AS content
FROM (SELECT *, regexp_replace(lower(coalesce(merchant, '')), '[^\\pL\\pN]', '', 'g') AS text FROM {{rows}})
WHERE {MAY_REPEAT}
"""
# One format prints an IBAN, another the account number, and a third its last digits.
# A statement with no number may have been given a name, or one of ours such as "Account 2".
IS_NUMBER = r"regexp_matches({}.account, '\d\d\d')"
_SAME_ACCOUNT = f"""(
    coalesce(ends_with(a.account, b.account) OR ends_with(b.account, a.account), true)
    OR {IS_NUMBER.format("a")} != {IS_NUMBER.format("b")}
        AND coalesce(a.closing = b.closing, a.account LIKE 'ACCOUNT_' OR b.account LIKE 'ACCOUNT_')
)"""

# An id counts if it is unique, and nearly always comes with the same payment. Row numbers do neither.
_BY_ID = f"""
INSERT INTO proposed
WITH alike AS (
    SELECT feed, a.id AS mine, b.id AS theirs, a.date = b.date AS same_day,
        abs(a.date - b.date) <= {DRIFT_DAYS} AND (a.amount = b.amount OR a.by_price = b.by_price) IS true AS agree
    FROM ({{mine}}) a JOIN ({{theirs}}) b USING (feed, client, by_id) WHERE {_SAME_ACCOUNT}
),
trusted AS (
    SELECT feed FROM alike GROUP BY feed
    HAVING avg(agree::INT) >= 0.8 AND (bool_or(agree AND same_day) OR NOT EXISTS (FROM mine WHERE starts_a_count))
)
SELECT feed, mine, theirs, 'by_id', false, NULL, false FROM alike SEMI JOIN trusted USING (feed) WHERE agree
"""
_WITH_AN_ID = """
FROM {side} WHERE by_id IS NOT NULL QUALIFY count(*) OVER (PARTITION BY feed, client, account, by_id, amount) = 1
"""
# The second of two identical rows can only repeat a second.
_NUMBERED = """
SELECT *, row_number() OVER (PARTITION BY feed, client, account, {key} ORDER BY is_undone, id) AS occurrence
FROM {side} AS side ANTI JOIN proposed ON proposed.feed = side.feed AND proposed.{side} = side.id
WHERE {key} IS NOT NULL
"""
_BY_KEY = f"""
INSERT INTO proposed
SELECT feed, a.id, b.id, '{{key}}', a.by_id != b.by_id, a.amount, coalesce(a.closing != b.closing, false)
FROM ({{mine}}) a JOIN ({{theirs}}) b USING (feed, client, date, {{key}}, occurrence) WHERE {_SAME_ACCOUNT}
"""
# Two exports may list a day's rows in different orders, which changes all but its first and last balances.
_REORDERED = """
UPDATE proposed SET other_balance = false FROM (
    SELECT DISTINCT mine, theirs FROM proposed
        JOIN all_mine a ON a.id = mine JOIN all_theirs b ON b.id = theirs
        JOIN all_mine x ON x.client = a.client AND x.date = a.date AND x.account IS NOT DISTINCT FROM a.account
        JOIN all_theirs y ON y.client = b.client AND y.date = b.date AND y.account IS NOT DISTINCT FROM b.account
    WHERE other_balance AND (x.closing = y.closing OR x.opening = y.opening)
) AS same WHERE proposed.mine = same.mine AND proposed.theirs = same.theirs
"""
_VERDICTS = f"""
CREATE OR REPLACE TEMP TABLE verdicts AS
WITH spans AS (SELECT feed, min(date) AS first, max(date) AS last FROM theirs GROUP BY feed),
-- For each client on both sides, the rows that one side has within the dates of the other.
shared AS (
    SELECT feed, sum(least(a.rows, b.rows)) AS rows
    FROM (
        SELECT feed, client, count(*) AS rows FROM mine JOIN spans USING (feed)
        WHERE date BETWEEN first AND last GROUP BY ALL
    ) a JOIN (
        SELECT feed, client, count(*) AS rows FROM theirs
        WHERE date BETWEEN (SELECT min(date) FROM mine) AND (SELECT max(date) FROM mine) GROUP BY ALL
    ) b USING (feed, client)
    GROUP BY feed
),
found AS (
    SELECT feed, count(DISTINCT mine) AS loosely, count(DISTINCT mine) FILTER (how != 'by_amount') AS exactly,
        bool_or(other_id) FILTER (how != 'by_amount') AS other_id, count(DISTINCT amount) AS amounts
    FROM proposed GROUP BY feed
)
SELECT feed, loosely >= greatest(5, 0.8 * rows) AS is_reworded,
    loosely >= {RESTATED_SHARE} * rows AND amounts >= {RESTATED_AMOUNTS} AS is_restated,
    -- Ids that differ may be row numbers, so they decide only where the matches are too few to.
    exactly >= rows / 3 AND (exactly >= 3 OR other_id IS NOT true) AS is_repeated
FROM found JOIN shared USING (feed)
"""
_ACCEPTED = """
CREATE OR REPLACE TEMP TABLE accepted AS
SELECT mine, theirs FROM proposed LEFT JOIN verdicts USING (feed)
WHERE (how = 'by_id' OR is_reworded OR (is_repeated AND how != 'by_amount')) AND (is_restated OR NOT other_balance)
"""
_ONE_TO_ONE = """
INSERT INTO paired
SELECT min(mine), theirs FROM (
    SELECT mine, arg_min(accepted.theirs, (is_undone, id)) AS theirs
    FROM accepted JOIN theirs AS side ON side.id = accepted.theirs GROUP BY mine
) GROUP BY theirs
"""
_PAIRS = """
CREATE OR REPLACE TEMP TABLE pairs AS
SELECT a.upload, a.line, b.upload AS of_upload, b.line AS of_line, b.feed, a.content = b.content AS is_copy
FROM paired JOIN all_mine a ON a.id = mine JOIN all_theirs b ON b.id = theirs
"""


def pair_rows(sql: DuckDBPyConnection, mine: str, theirs: str) -> int:
    """Make the table `pairs` (upload, line, of_upload, of_line, feed, is_copy), and return its length.

    Both queries give uploads' rows, with `stored_client`. `theirs` also has `feed`, the group whose rows are judged
    together, and `is_undone`: of two earlier rows, one that is in force is preferred.
    """
    sql.execute(f"CREATE OR REPLACE TEMP TABLE all_theirs AS {_SIDE.format(rows=theirs)}")
    near = f"""(
        FROM {mine} SEMI JOIN all_theirs USING (client)
        WHERE date BETWEEN (SELECT min(date) - {DRIFT_DAYS} FROM all_theirs)
            AND (SELECT max(date) + {DRIFT_DAYS} FROM all_theirs)
    )"""
    sql.execute(
        f"""
        CREATE OR REPLACE TEMP TABLE all_mine AS {_SIDE.format(rows=near)};
        CREATE OR REPLACE TEMP TABLE paired (mine BIGINT, theirs BIGINT);
        CREATE OR REPLACE TEMP VIEW theirs AS FROM all_theirs ANTI JOIN paired ON id = paired.theirs;
        CREATE OR REPLACE TEMP VIEW mine AS SELECT *, false AS is_undone
        FROM (FROM all_mine ANTI JOIN paired ON id = paired.mine)
            JOIN (SELECT DISTINCT feed, client FROM all_theirs) USING (client);
        """
    )
    _propose(sql)
    sql.execute(_VERDICTS)
    # Where two rows were proposed for one, the loser may yet have another partner.
    while _count(sql, _ACCEPTED) > _count(sql, _ONE_TO_ONE):
        _propose(sql)
    return _count(sql, _PAIRS)


def _propose(sql: DuckDBPyConnection) -> None:
    sql.execute(
        "CREATE OR REPLACE TEMP TABLE proposed (feed BIGINT, mine BIGINT, theirs BIGINT, how TEXT, other_id BOOLEAN, "
        "amount DOUBLE, other_balance BOOLEAN)"
    )
    (filled,) = sql.execute(f"SELECT {', '.join(f'count({key})' for key in _KEYS)} FROM all_mine").fetchall()
    for key in (key for key, rows in zip(_KEYS, filled, strict=True) if rows):
        step, rows = (_BY_ID, _WITH_AN_ID) if key == "by_id" else (_BY_KEY, _NUMBERED)
        sql.execute(
            step.format(key=key, **{side: rows.format(side=side, key=key) for side in ("mine", "theirs")})
        )
    if _count(sql, "SELECT count(*) FROM proposed WHERE other_balance"):
        sql.execute(_REORDERED)


def _count(sql: DuckDBPyConnection, statement: str) -> int:
    """How many rows it wrote or counted."""
    return sql.execute(statement).fetchall()[0][0]
