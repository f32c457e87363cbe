"""What money means to each client: an ordinary week and month, a year's flows, and what they have behind them."""

from collections.abc import Iterator
from datetime import date
from typing import Any

from duckdb import DuckDBPyConnection

from pipeline.concerns.model import HISTORY_WEEKS
from pipeline.concerns.periods import (
    ENOUGH_MONTHS,
    HALF_YEAR_MONTHS,
    HISTORY_MONTHS,
    MONTH_DAYS,
    WEEK_DAYS,
    YEAR_MONTHS,
)
from pipeline.core.category_names import Category
from pipeline.core.flows import Flow, PartyKind
from pipeline.core.steps import make_table, one_of
from pipeline.ledger.account_spans import MAIN_GAPS, is_missing
from pipeline.ledger.months import flow_total

WHOLE_MONTH_DAYS = 27  # The statements' first month counts if they cover this much of it.
YEARLY_FLOWS = ("income", "spending", "to_investments", "from_investments")


def find_baselines(sql: DuckDBPyConnection, as_of: date) -> None:
    """Makes `party_totals`, and `baselines` with a row for each of `profiles`. What is not known is null."""
    make_table(sql, "party_totals", _PARTY_TOTALS)
    make_table(sql, "statement_dates", _STATEMENT_DATES, as_of=as_of)
    make_table(sql, "monthly_totals", _MONTHLY_TOTALS)
    make_table(sql, "baselines", _BASELINES)


def known_values(sql: DuckDBPyConnection, table: str) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each client's key, in order, with their other columns that are not null."""
    rows = sql.execute(f"FROM {table} ORDER BY client").fetchall()
    names = [name for name, *_ in sql.description]
    for row in rows:
        known = {name: value for name, value in zip(names, row, strict=True) if value is not None}
        yield known.pop("client"), known


def _is_a_whole_month(days: str) -> str:
    is_covered = f"months_ago * {MONTH_DAYS} + {WHOLE_MONTH_DAYS} <= {days}"
    return f"months_ago < {HISTORY_MONTHS} AND (months_ago = 0 OR {is_covered})"


_PARTY_TOTALS = """
    SELECT client, party_id, min(date) AS party_first_date, max(date) AS party_last_date, count(*) AS party_payments
    FROM ledger GROUP BY client, party_id
"""

# Baselines are of the days that all the main accounts cover, from `whole_from` to `whole_to`, if there is a month.
_STATEMENT_DATES = f"""
    WITH dates AS (
        SELECT client, coalesce(min(party_first_date), $as_of) AS first_date,
            coalesce(max(party_last_date), $as_of) AS last_date
        FROM profiles LEFT JOIN party_totals USING (client) GROUP BY client
    ),
    shared AS (
        SELECT client, greatest(max(covered_from), min(first_date)) AS whole_from,
            least(min(covered_to), max(last_date)) AS whole_to
        FROM partial_accounts JOIN dates USING (client) WHERE is_main
        GROUP BY client HAVING whole_to - whole_from + 1 >= {WHOLE_MONTH_DAYS}
    )
    SELECT dates.*, coalesce(whole_from, first_date) AS whole_from, coalesce(whole_to, last_date) AS whole_to
    FROM dates LEFT JOIN shared USING (client)
"""

# Bets and credit are left out. Otherwise, the more a client gambled, the smaller their gambling would look.
_IS_LIVING_COST = (
    f"flow = '{Flow.SPENDING}' AND kind NOT IN {one_of([PartyKind.GAMBLING, PartyKind.SHORT_TERM_LENDER])}"
)


def _in_gaps(ago: str, name: str) -> str:
    """A query for the periods, counted back as `ago` counts them, in which a main account has a gap."""
    return f"""(
        SELECT DISTINCT client, {ago} AS {name}, true AS has_gap
        FROM {MAIN_GAPS} JOIN statement_dates USING (client) WHERE date <= whole_to
    )"""


def _totals_by_month(ago: str, is_whole: str) -> str:
    """A month with a gap is left out, unless all have one."""
    return f"""
        SELECT client, months_ago, {", ".join(map(flow_total, YEARLY_FLOWS))},
            coalesce(sum(net) FILTER (is_living_cost), 0)::DOUBLE AS living_costs
        FROM (
            SELECT client, {ago} AS months_ago, flow, {_IS_LIVING_COST} AS is_living_cost, sum(net) AS net
            FROM ledger JOIN statement_dates USING (client) WHERE date <= whole_to GROUP BY ALL
        ) JOIN statement_dates USING (client) LEFT JOIN {_in_gaps(ago, "months_ago")} USING (client, months_ago)
        WHERE {is_whole} GROUP BY client, months_ago, has_gap
        QUALIFY has_gap IS NULL OR bool_and(has_gap IS TRUE) OVER (PARTITION BY client)
    """


_MONTHLY_TOTALS = _totals_by_month(
    f"(whole_to - date) // {MONTH_DAYS}", _is_a_whole_month("whole_to - whole_from + 1")
)
# As on the client's page. Three months of 30 days can hold two rents, and twelve can hold eleven.
_CALENDAR_MONTHS = _totals_by_month(
    "date_sub('month', date, whole_to)",
    f"months_ago < date_sub('month', whole_from - 1 - {MONTH_DAYS - WHOLE_MONTH_DAYS}, whole_to) OR months_ago = 0",
)
_WEEKS_AGO = f"(whole_to - date) // {WEEK_DAYS}"

_USUAL_WEEKS = f"""
    SELECT client, median(spent) AS usual_week
    FROM (
        SELECT client, {_WEEKS_AGO} AS weeks_ago, sum(net)::DOUBLE AS spent
        FROM ledger JOIN statement_dates USING (client)
        WHERE {_IS_LIVING_COST} AND category <> '{Category.TRANSFER}'
            AND date > whole_to - {HISTORY_WEEKS * WEEK_DAYS} AND date BETWEEN whole_from AND whole_to
        GROUP BY client, weeks_ago
    ) ANTI JOIN {_in_gaps(_WEEKS_AGO, "weeks_ago")} USING (client, weeks_ago)
    WHERE spent > 0 GROUP BY client
"""

# From before the last half year, where there are enough such months, so that harm does not raise its own bar.
_USUAL_MONTHS = f"""
    SELECT client, greatest(median(income), median(living_costs)) AS median_month
    FROM (
        SELECT *, months_ago >= {HALF_YEAR_MONTHS} AS is_earlier FROM monthly_totals
        QUALIFY is_earlier OR count_if(is_earlier) OVER (PARTITION BY client) < {ENOUGH_MONTHS}
    )
    GROUP BY client HAVING median_month > 0
"""

# Summed in order, since the last digit of a sum of fractions depends on it.
_LAST_YEAR = f"""
    SELECT client, avg(COLUMNS({list(YEARLY_FLOWS)}) ORDER BY months_ago) * {YEAR_MONTHS}
    FROM ({_CALENDAR_MONTHS}) WHERE months_ago < {YEAR_MONTHS} GROUP BY client
"""

# Where every account is whole, these are the months of `monthly_totals`.
_MONTHS_SHOWN = f"""
    SELECT client, list(DISTINCT months_ago) AS months_shown
    FROM (
        SELECT client, months_ago FROM monthly_totals ANTI JOIN partial_accounts USING (client)
        UNION ALL
        SELECT client, (last_date - date) // {MONTH_DAYS} AS months_ago
        FROM ledger SEMI JOIN partial_accounts USING (client) JOIN statement_dates USING (client)
        WHERE {_is_a_whole_month("last_date - first_date + 1")}
    )
    GROUP BY client
"""

# Today's cash is not known if any account's balance is stale.
_CASH = f"""
    SELECT client, sum(closing)::DOUBLE AS cash, bool_and(is_credit) AS has_only_cards,
        if(bool_or(is_stale), NULL, cash) AS cash_today
    FROM (SELECT *, {is_missing("accounts", "'infinity'::DATE")} AS is_stale FROM accounts) GROUP BY client
"""

_PARTIAL_ACCOUNTS = f"""
    SELECT client, list((account, last_date - covered_from)) FILTER (covered_from IS NOT NULL) AS late_starts,
        list((account, last_date - covered_to)) FILTER (covered_to IS NOT NULL) AS early_ends,
        list((account, [last_date - day FOR day IN gap_days])) FILTER (has_gap) AS gaps
    FROM (
        SELECT *, last_date - {HISTORY_MONTHS * MONTH_DAYS} AS since, gap_days[-1] > since AS has_gap
        FROM partial_accounts JOIN statement_dates USING (client)
    )
    WHERE covered_to IS NOT NULL OR covered_from > since OR has_gap GROUP BY client
"""

_BASELINES = f"""
    SELECT client, age, assets, is_vulnerable, next_review, is_covered, first_date, last_date, usual_week,
        cash, cash_today, has_only_cards, late_starts, early_ends, gaps,
        coalesce(months_measured, []) AS months_measured,
        greatest(median_month, usual_week * {MONTH_DAYS} / {WEEK_DAYS}) AS usual_month,
        {", ".join(f"coalesce({total}, 0) AS yearly_{total}" for total in YEARLY_FLOWS)},
        if(income > 0, income / {YEAR_MONTHS}, NULL) AS monthly_income,
        coalesce(months_shown, []) AS months_shown, coalesce(monthly_spending, []) AS monthly_spending
    FROM profiles
    JOIN statement_dates USING (client)
    LEFT JOIN ({_USUAL_WEEKS}) USING (client)
    LEFT JOIN ({_USUAL_MONTHS}) USING (client)
    LEFT JOIN ({_LAST_YEAR}) USING (client)
    LEFT JOIN ({_CASH}) USING (client)
    LEFT JOIN ({_PARTIAL_ACCOUNTS}) USING (client)
    LEFT JOIN ({_MONTHS_SHOWN}) USING (client)
    LEFT JOIN (
        SELECT client, list(months_ago) AS months_measured, list(spending) AS monthly_spending
        FROM monthly_totals GROUP BY client
    ) USING (client)
"""
