"""Under strain, or beyond their means: what the balances and the year's flows show."""

from itertools import groupby
from math import fsum
from statistics import fmean, median

import pandas as pd

from pipeline.concerns.bucket import Bucket
from pipeline.concerns.client import Client
from pipeline.concerns.finding import Finding, Findings
from pipeline.concerns.model import HIGH, MEDIUM, Kind
from pipeline.concerns.one_offs import is_one_off
from pipeline.concerns.payments import Payment, Payments
from pipeline.concerns.periods import (
    HALF_YEAR_DAYS,
    HALF_YEAR_MONTHS,
    MONTH_DAYS,
    WEEK_DAYS,
    YEAR_DAYS,
    YEAR_MONTHS,
    YEAR_WEEKS,
)
from pipeline.concerns.severity import severity_of_runway
from pipeline.core import formats
from pipeline.core.flows import Flow
from pipeline.core.steps import make_table, one_of
from pipeline.ledger.account_spans import is_missing
from pipeline.ledger.balances import balances_on, same_account

SHORT_SPELL_SHARE = 0.5  # Of the policy's days overdrawn.
OPENING_DAYS = 60  # A new account starts out empty.
LOW_CASH_POINTS = 2  # The least severity.
OVERSPENT_MONTHS = 5  # Of the last six.
OVERSPENT_SHARE = 0.1  # Of income.

# Cards and loans are meant to be owed on, so only bank accounts count. Each has its lowest in the last half year.
_LOWEST_BALANCES = f"""
    SELECT accounts.client, least(lowest_since, coalesce(brought_forward, opening)) AS lowest
    FROM accounts JOIN (
        SELECT client, account,
            min(balance) FILTER (date > last_date - {HALF_YEAR_DAYS}) AS lowest_since,
            arg_max(balance, date) FILTER (date <= last_date - {HALF_YEAR_DAYS}) AS brought_forward
        FROM balances JOIN baselines USING (client) GROUP BY client, account
    ) AS held ON {same_account("accounts", "held")}
    WHERE NOT is_credit
"""
_DAILY_BALANCES = f"""
    SELECT *, {is_missing("daily", "date")} AS is_missing
    FROM ({balances_on("watched_days")}) AS daily WHERE NOT is_credit
"""


def overdrafts_and_low_cash(bucket: Bucket) -> Findings:
    """Both need a balance for every day, which is worked out only for clients whose lowest balances allow either."""
    limits = bucket.limits
    make_table(bucket.sql, "lowest_balances", _LOWEST_BALANCES)
    make_table(bucket.sql, "without_other_funds", _without_other_funds(limits.large_months))
    watched_days = f"""
        SELECT client, last_date - unnest(range({HALF_YEAR_DAYS}))::INTEGER AS date
        FROM baselines JOIN (
            SELECT client, min(lowest) AS lowest_account, sum(lowest) AS lowest_cash
            FROM lowest_balances GROUP BY client
        ) USING (client)
        WHERE lowest_account < 0
            OR (lowest_cash < {limits.low_cash} * monthly_income AND client IN (FROM without_other_funds))
    """
    if make_table(bucket.sql, "watched_days", watched_days):
        make_table(bucket.sql, "daily_balances", _DAILY_BALANCES)
        yield from _lasting_overdraft(bucket)
        yield from _cash_all_but_gone(bucket)


def _lasting_overdraft(bucket: Bucket) -> Findings:
    """Overdrawn on many days of the last half year, unless in short spells with savings behind them."""
    limits, say = bucket.limits, bucket.say
    often_overdrawn = f"""
        SELECT client, account, list(date ORDER BY date), list(-balance::DOUBLE ORDER BY date)
        FROM daily_balances WHERE date >= first_date AND NOT is_missing
        GROUP BY client, account HAVING count_if(balance < 0) >= {limits.overdrawn_days}
        ORDER BY client, account
    """
    for key, account, dates, owed in bucket.sql.execute(often_overdrawn).fetchall():
        client, deepest, now = bucket.clients[key], max(owed), owed[-1]
        overdrawn = [day for day, amount in zip(dates, owed, strict=True) if amount > 0]
        longest_spell = max(
            len(list(spell)) for is_owed, spell in groupby(owed, lambda each: each > 0) if is_owed
        )
        is_brief = longest_spell < SHORT_SPELL_SHARE * limits.overdrawn_days
        has_savings = client.cash > client.usual_month
        is_slight = deepest < limits.low_cash * client.usual_month
        if not is_slight and not (is_brief and has_savings):
            latest = (
                "now" if dates[-1] == client.last_date else f"when its statements end {say.on(dates[-1])}"
            )
            yield Finding(
                Kind.OVERDRAFT,
                client,
                f"Overdrawn on {len(overdrawn)} of the last {HALF_YEAR_DAYS} days, by up to {say.money(deepest)}; "
                f"{say.money(now) if now > 0 else 'not'} {latest}",
                account=account,
                amount=deepest,
                period=(overdrawn[0], overdrawn[-1]),
                rate=max(0, *owed[-MONTH_DAYS:]),
            )


def _without_other_funds(large_months: float) -> str:
    """Clients who show no portfolio, and no account elsewhere, to draw on."""
    return f"""
        SELECT client FROM baselines LEFT JOIN (
            SELECT client, -sum(amount) AS from_elsewhere FROM ledger
            WHERE flow = '{Flow.OWN_TRANSFER}' GROUP BY client
        ) USING (client)
        WHERE (
            assets > {large_months} * usual_month
            OR (assets IS NULL AND yearly_to_investments + yearly_from_investments > 0)
            OR from_elsewhere > usual_month
        ) IS NOT TRUE
    """


def _cash_all_but_gone(bucket: Bucket) -> Findings:
    """The bank accounts together held next to nothing for a week. Many touch bottom on the eve of pay day."""
    say = bucket.say
    low_weeks = f"""
        WITH daily_cash AS (
            SELECT client, date, sum(balance) AS total FROM daily_balances SEMI JOIN without_other_funds USING (client)
            GROUP BY client, date HAVING date >= min(first_date) + {OPENING_DAYS} AND NOT bool_or(is_missing)
        ),
        weekly_cash AS (
            SELECT client, date, (sum(total) OVER week)::DOUBLE / {WEEK_DAYS} AS average FROM daily_cash
            WINDOW week AS (PARTITION BY client ORDER BY date ROWS {WEEK_DAYS - 1} PRECEDING)
            QUALIFY count(*) OVER week = {WEEK_DAYS}
        )
        SELECT client, list(date ORDER BY date) FILTER (average < {bucket.limits.low_cash} * monthly_income) AS low,
            min(average), arg_min(date, (average, date)),
            coalesce(min(average) FILTER (date > last_date - {MONTH_DAYS}), arg_max(average, date))
        FROM weekly_cash JOIN baselines USING (client)
        GROUP BY client HAVING low IS NOT NULL
    """
    for key, low_days, lowest, lowest_on, lowest_lately in bucket.sql.execute(low_weeks).fetchall():
        client = bucket.clients[key]
        yield Finding(
            Kind.CASH_GONE,
            client,
            f"Cash averaged {say.money(lowest)} in the week to {formats.long_day(lowest_on, year=False)}, "
            f"against income of {say.money(client.monthly_income)} a month, with no other funds in sight",
            period=(low_days[0], low_days[-1]),
            rate=client.monthly_income - lowest_lately,
            severity=LOW_CASH_POINTS + HIGH * len(low_days) / HALF_YEAR_DAYS + (MEDIUM if lowest < 0 else 0),
        )


def beyond_their_means(bucket: Bucket) -> Findings:
    """Spending above income in most months, at a pace that would soon use up cash and assets."""
    limit_years, say = bucket.limits.runway_years, bucket.say
    # A stale account hides today's cash, and a gap could hide the year's bonus.
    known = (each for each in bucket.clients.values() if not (each.has_stale_account or each.has_gap_in_year))
    overspending = [each for each in known if _overspends(each, limit_years)]
    flows = bucket.of_clients(overspending, f"flow IN {one_of([Flow.SPENDING, Flow.INCOME])}")
    for client, history in flows.items():
        pace = _monthly_pace(client, _one_offs(client, history))
        shortfall = _yearly_shortfall(client, pace)
        rows = max((history.in_last(period) for period in (YEAR_DAYS, HALF_YEAR_DAYS)), key=_overspent)
        if not _would_not_last(client, shortfall, limit_years) or _overspent(rows) <= 0:
            continue
        by_flow, wealth = rows.grouped_by(lambda each: each.flow), max(client.wealth, 0)
        yield Finding(
            Kind.BEYOND_MEANS,
            client,
            f"{say.money(by_flow[Flow.SPENDING].total)} spent {say.when(rows)}, "
            f"against income of {say.money(by_flow[Flow.INCOME].total)}; at a pace of {say.money(pace)} a month, "
            f"cash and assets of {say.money(client.wealth)} would last {formats.duration(wealth / shortfall)}",
            amount=_overspent(rows),
            period=(rows.first.date, client.last_date),
            # Reviews hold this measure, and are compared with it. One-offs count, as in any concern's rate.
            rate=_yearly_shortfall(client, _monthly_pace(client)) / YEAR_WEEKS,
            severity=max(severity_of_runway(wealth / min(_overspent(rows), shortfall), limit_years), MEDIUM),
        )


def _overspends(client: Client, limit_years: float) -> bool:
    """As far as the months' totals show."""
    income, half_year = client.yearly_income, client.spending_in_last(HALF_YEAR_MONTHS)
    return (
        client.assets >= 0
        and (income > 0 or client.yearly_from_investments > 0)
        and sum(spent > income / YEAR_MONTHS for spent in half_year) >= OVERSPENT_MONTHS
        and _would_not_last(client, _yearly_shortfall(client, _monthly_pace(client)), limit_years)
    )


def _would_not_last(client: Client, shortfall: float, limit_years: float) -> bool:
    return shortfall > OVERSPENT_SHARE * client.yearly_income and client.wealth <= limit_years * shortfall


def _yearly_shortfall(client: Client, monthly_pace: float) -> float:
    return monthly_pace * YEAR_DAYS / MONTH_DAYS - client.yearly_income


def _monthly_pace(client: Client, one_offs: float = 0) -> float:
    """The half year's median month or, if more, the year's mean without its dearest month or its `one_offs`."""
    year = client.spending_in_last(YEAR_MONTHS)
    ordinary = min(fmean(year[:-1]), fmean(year) - one_offs / len(year))
    return max(median(client.spending_in_last(HALF_YEAR_MONTHS)), ordinary)


def _one_offs(client: Client, history: Payments) -> float:
    """What they came to in the last year."""
    spent = pd.DataFrame(history.paid_out, columns=Payment._fields)
    is_in_year = spent.days_ago < YEAR_MONTHS * MONTH_DAYS
    return spent.net[is_one_off(spent, median(client.monthly_spending)) & is_in_year].sum()


def _overspent(rows: Payments) -> float:
    return fsum(rows.amounts)


SIGNS = (overdrafts_and_low_cash, beyond_their_means)
