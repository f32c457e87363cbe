"""Tell which rows are about one security, and one account, when files call them by different things."""

from collections.abc import Mapping

import pyarrow as pa
from duckdb import DuckDBPyConnection

from pipeline.core.activity import Activity, AssetClass
from pipeline.core.steps import UPLOAD, make_table
from pipeline.portfolio.classes import class_of

CASH = ""  # In place of an instrument.
IS_HOLDING = f"activity = '{Activity.HOLDING}'"

_IS_RATIO = f"activity = '{Activity.SPLIT}' AND quantity IS NULL"
_CENTURY_DAYS = 36_500
# An American, Canadian or British ISIN holds the CUSIP or SEDOL that another file may give alone.
_NATIONAL = """CASE
    WHEN regexp_full_match(isin, '(US|CA).{10}') THEN isin[3:11]
    WHEN regexp_full_match(isin, '(GB|IE)00.{8}') THEN isin[5:11] ELSE isin
END"""
# Two classes of share can have one name too. A symbol has changed only if it stops without being sold, and the other
# then goes on without being bought, or alone in the holdings.
_RENAMED = """
    WITH tickers AS (
        SELECT client, ticker, unnest(list(DISTINCT spelling)) AS spelling, min(first_account) AS account,
            min(first) AS since, max(last) AS until, round(sum(gained), 6) IS DISTINCT FROM 0 AS is_unsold,
            bool_or(is_held) OR min(first_gained) IS DISTINCT FROM min(first) AS goes_on
        FROM written WHERE ticker IS NOT NULL GROUP BY client, ticker
    )
    SELECT client, old.ticker, arg_max(new.ticker, (new.since, new.ticker)) AS renamed
    FROM tickers AS old JOIN tickers AS new USING (client, spelling)
    WHERE old.until < new.since AND old.is_unsold AND new.goes_on AND coalesce(old.account = new.account, true)
    GROUP BY ALL
"""


def _by(alias: str, rows: str, columns: str) -> str:
    """A join to the codes that the client's mentions give with the same alias."""
    return f"LEFT JOIN (SELECT client, {alias}, {columns} FROM {rows} GROUP BY ALL) USING (client, {alias})"


def mentions_in(activity: str) -> str:
    """A query for each way in which a client's rows name a security, with its `instrument` and its best `name`."""
    return f"""
        WITH written AS (
            SELECT *, {_NATIONAL} AS national, upper(symbol) AS ticker,
                nullif(regexp_replace(upper(security), '[^\\pL\\pN]', '', 'g'), '') AS spelling
            FROM (
                -- Holdings outrank activity, and later rows earlier ones. A split's text can be only its ratio.
                SELECT client, isin, symbol, security, security_type,
                    max(date + {_CENTURY_DAYS} * (({IS_HOLDING})::INT - ({_IS_RATIO})::INT)) AS standing,
                    min(date) AS first, max(date) AS last, min(account) AS first_account,
                    bool_or({IS_HOLDING}) AS is_held, min(date) FILTER (quantity > 0) AS first_gained,
                    sum(quantity) FILTER (NOT {IS_HOLDING}) AS gained
                FROM {activity} WHERE coalesce(isin, symbol, security) IS NOT NULL GROUP BY ALL
            )
        ),
        renamed AS ({_RENAMED}),
        coded AS (
            SELECT *, coalesce(whole, isin) AS code, coalesce(renamed, ticker) AS current
            FROM written LEFT JOIN renamed USING (client, ticker)
                {_by("national", "written", "max(nullif(isin, national)) AS whole")}
        ),
        identified AS (
            SELECT coded.*, coalesce(code, by_ticker, by_spelling, current, known, spelt, security) AS instrument
            FROM coded {_by("ticker", "coded", "max(code) AS by_ticker")}
                {_by("spelling", "coded", "max(code) AS by_spelling, max(current) AS known, max(security) AS spelt")}
        ),
        named AS (
            SELECT client, instrument, coalesce(arg_max(security, standing::VARCHAR || security), max(symbol)) AS name
            FROM identified GROUP BY ALL
        )
        SELECT client, isin, symbol, security, security_type, standing, national, ticker, instrument,
            coalesce(name, instrument) AS name
        FROM identified JOIN named USING (client, instrument)
    """


IS_SAME_MENTION = " AND ".join(
    f"activity.{name} IS NOT DISTINCT FROM mentions.{name}"
    for name in ("client", "isin", "symbol", "security", "security_type")
)
_INSTRUMENTS = """
    SELECT client, instrument, name, coalesce(arg_max(security_type, (standing, security_type)), '') AS security_type,
        list_distinct(flatten(list([upper(isin), national, ticker, upper(security)]))) AS aliases
    FROM mentions GROUP BY client, instrument, name
"""
# For an account and date, a later file's holdings take the place of an earlier one's.
_ENTRIES = f"""
    SELECT activity.* EXCLUDE (isin, symbol, security, security_type, account, amount, balance, original_amount,
            original_currency),
        coalesce(account, '') AS account, amount::DOUBLE AS amount, balance::DOUBLE AS balance,
        coalesce(instrument, '{CASH}') AS instrument
    FROM portfolio_rows AS activity LEFT JOIN mentions ON {IS_SAME_MENTION}
    WHERE NOT {IS_HOLDING} OR (activity.client, coalesce(account, ''), date, {UPLOAD}) IN (
        SELECT (client, coalesce(account, ''), date, max({UPLOAD})) FROM portfolio_rows WHERE {IS_HOLDING}
        GROUP BY client, coalesce(account, ''), date
    )
"""
# One file may give an account's whole number, and another its last digits or nothing. So accounts that have only
# activity, and those that have only holdings, are one where a number or a security ties them.
_SAME_ACCOUNTS = f"""
    WITH one_sided AS (
        SELECT client, account, bool_or({IS_HOLDING}) AS is_stated, list(DISTINCT instrument) AS instruments,
            ltrim(regexp_replace(account, '\\D', '', 'g'), '0') AS digits
        FROM entries SEMI JOIN (
            SELECT client, account FROM entries GROUP BY ALL HAVING bool_or({IS_HOLDING}) = bool_and({IS_HOLDING})
        ) USING (client, account) GROUP BY client, account
    ),
    candidates AS (
        SELECT active.client, active.account AS active, stated.account AS stated,
            least(length(active.digits), length(stated.digits)) > 0 AS have_numbers,
            have_numbers AND (ends_with(active.digits, stated.digits) OR ends_with(stated.digits, active.digits))
                AS is_same_number,
            len(list_filter(list_intersect(active.instruments, stated.instruments), lambda each: each != '{CASH}'))
                AS shared
        FROM one_sided AS active JOIN one_sided AS stated USING (client)
        WHERE stated.is_stated AND NOT active.is_stated AND (is_same_number OR (shared > 0 AND NOT have_numbers))
    ),
    chosen AS (
        SELECT client, active, arg_max(stated, (is_same_number, shared, stated)) AS stated FROM candidates GROUP BY ALL
    )
    SELECT client, active AS account, stated AS same FROM chosen
    -- Activity that names no account is that of every account which it has a security in.
    UNION SELECT client, candidates.stated, chosen.stated FROM candidates JOIN chosen USING (client, active)
    WHERE active = ''
"""


def identify_instruments(sql: DuckDBPyConnection, corrected: Mapping[str, AssetClass]) -> None:
    """From `portfolio_rows`, make `instruments`, and `entries`, which have an instrument in place of codes."""
    make_table(sql, "mentions", mentions_in("portfolio_rows"))
    make_table(sql, "instruments", _INSTRUMENTS)
    distinct = sql.sql("SELECT DISTINCT instrument, name, security_type FROM instruments").to_arrow_table()
    classes = [
        str(corrected.get(each["instrument"]) or class_of(each["name"], each["security_type"]))
        for each in distinct.to_pylist()
    ]
    sql.register("classes", distinct.append_column("asset_class", pa.array(classes, pa.string())))
    make_table(
        sql,
        "instruments",
        """
        SELECT client, instrument, name, asset_class, aliases
        FROM instruments JOIN classes USING (instrument, name, security_type)
        """,
    )
    make_table(sql, "entries", _ENTRIES)
    sql.execute(
        f"""
        UPDATE entries SET account = same FROM ({_SAME_ACCOUNTS}) AS one
        WHERE entries.client = one.client AND entries.account = one.account
        """
    )
