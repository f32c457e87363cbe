"""More risk than agreed."""

from itertools import chain
from math import hypot, isnan, sqrt
from typing import NamedTuple

import numpy as np

from pipeline.concerns.bucket import IN_PAST_YEAR
from pipeline.concerns.client import Client
from pipeline.concerns.finding import Finding, Findings
from pipeline.concerns.model import EventKind, Kind
from pipeline.concerns.payments import Payments
from pipeline.concerns.periods import MONTH_DAYS, RECENT_DAYS, WEEK_DAYS, YEAR_DAYS, YEAR_WEEKS
from pipeline.concerns.portfolio.book import IS_BUY, IS_TRADE, Portfolio, Portfolios, purchases_in
from pipeline.concerns.portfolio.risk_classes import (
    BOND_SWINGS,
    BONDS,
    EQUITY_SWINGS,
    RISKY,
    class_of_volatility,
    highest_class,
    highest_volatility,
)
from pipeline.concerns.severity import severity_of_loss
from pipeline.concerns.wording import quoted
from pipeline.core import formats
from pipeline.core.activity import AssetClass
from pipeline.core.steps import one_of

AT_RISK_SHARE = 0.2  # For severity: what a bad year takes from a risky holding.

NEWLY_BOUGHT_SHARE = 0.5  # Of a holding, within the year.
# Of the policy's share in one company. With no profile, nothing is known to have been agreed.
ADVENTUROUS_MULTIPLE, NO_PROFILE_MULTIPLE = 1.5, 2

LEVERAGED_SHARE = 0.05  # Of the client's wealth.
LEVERAGED_DAYS = 21

BORROWED_SHARE = 0.1  # Of the client's wealth.
BORROWING_MONTHS = 3  # In which it reached a new height,
BORROWING_STEP_SHARE = 0.05  # by this share of what is owed now.

# Each of these is a yearly volatility.
MIX_ABOVE = 0.025  # Over the profile's limit.
SWINGS_ABOVE = 0.08  # Swings alone need more, since a bad year widens everyone's.
RISKY_MIX = 0.13  # Four fifths in equities. Many a cautious client has long held nearly as much,
CONFIRMED_MIX = 0.1  # so a milder mix counts only if it is new, or the portfolio's own swings bear it out.
NEW_RISE = 0.04  # In a year. A rising market drifts by less.
DEVIATIONS_A_MOVE = 1.4826  # A normal distribution's deviation, over its median absolute move.
MEASURED_WEEKS = 20  # In which prices moved.


class Mix(NamedTuple):
    """All in money. `risky` and `bonds` are what each swings by in a year, and "before" is a year ago."""

    at_risk: float
    risky: float
    bonds: float
    risky_before: float
    bonds_before: float
    value_before: float


def more_risk_than_agreed(book: Portfolios) -> Findings:
    """The whole mix is judged only where no one holding or loan accounts for it."""
    particular = list(chain(in_one_company(book), leveraged_funds(book), growing_margin(book)))
    yield from particular
    explained = {each.client for each in particular if isinstance(each.kind, Kind)}
    long_held = {each.client: each.amount or 0 for each in particular if each.kind is EventKind.CONCENTRATED}
    yield from (each for each in above_the_profile(book, long_held) if each.client not in explained)


def in_one_company(book: Portfolios) -> Findings:
    """A concern if most of it was bought within the year. One that was founded, inherited or long held is noted."""
    say, largest = book.say, {}
    for portfolio, held, name, security, gained in book.rows(_large_holdings(book.limits.one_company)):
        is_new = gained >= NEWLY_BOUGHT_SHARE * held
        largest[portfolio, is_new] = held, name, security
    trades = book.of((portfolio for portfolio, is_new in largest if is_new), f"{IS_TRADE} AND {IN_PAST_YEAR}")
    for (portfolio, is_new), (held, name, security) in largest.items():
        share = held / portfolio.wealth
        reason = f"{say.money(held)} in {quoted(name)}, {formats.percent(share)} of known wealth"
        if not is_new:
            period = portfolio.first_date, portfolio.today
            yield Finding(EventKind.CONCENTRATED, portfolio.client, reason, amount=held, period=period)
        elif share >= book.limits.one_company * _limit_multiple(portfolio):
            bought = purchases_in(trades[portfolio]).grouped_by(lambda each: each.party_id).get(security)
            how = (
                say.paid(bought, "was bought", "purchase") if bought else "most of it is new in the last year"
            )
            yield _exposure(Kind.ONE_COMPANY, portfolio, f"{reason}; {how}", held, bought or Payments())


def _limit_multiple(portfolio: Portfolio) -> float:
    if isnan(portfolio.risk_profile):
        return NO_PROFILE_MULTIPLE
    return ADVENTUROUS_MULTIPLE if portfolio.is_adventurous else 1


def _large_holdings(share: float) -> str:
    """With what was gained in the year: by trades or, where there are only holdings, from one date to the next.

    A purchase that begins a portfolio has no past to be a change from.
    """
    return f"""
        WITH large AS (
            SELECT *, today - {YEAR_DAYS} AS year_ago
            FROM positions JOIN portfolio_baselines USING (client) JOIN securities USING (client, instrument)
            WHERE positions.asset_class = '{AssetClass.SHARES}' AND is_sized AND wealth > 0 AND held >= {share} * wealth
        ),
        gains AS (
            SELECT client, instrument, date, quantity::DOUBLE AS quantity FROM portfolio_payments WHERE {IS_TRADE}
            UNION ALL SELECT client, instrument, date, quantity FROM changes
            SEMI JOIN (FROM large WHERE NOT has_activity) USING (client) WHERE cause = 'unexplained'
        )
        SELECT client, held::DOUBLE, large.name, security, coalesce(round(sum(quantity * price)), 0)
        FROM large JOIN closing_prices USING (security) LEFT JOIN (
            SELECT client, instrument, quantity FROM gains JOIN large USING (client, instrument)
            WHERE date > greatest(year_ago, first_date + {MONTH_DAYS})
        ) USING (client, instrument) GROUP BY ALL
    """


def leveraged_funds(book: Portfolios) -> Findings:
    """They are made to be held for a day."""
    say = book.say
    often = f"""
        SELECT client FROM days WHERE days_ago < {RECENT_DAYS} AND leveraged > {LEVERAGED_SHARE} * wealth AND wealth > 0
        GROUP BY client HAVING count(*) >= {LEVERAGED_DAYS}
    """
    histories = book.daily(portfolio for (portfolio,) in book.rows(often))
    purchases = book.of(histories, f"{IS_BUY} AND asset_class = '{AssetClass.LEVERAGED}'")
    for portfolio, daily in histories.items():
        is_held = daily.leveraged > LEVERAGED_SHARE * portfolio.wealth
        held = np.flatnonzero(is_held)
        spells = np.split(held, np.flatnonzero(np.diff(held) > 1) + 1)
        if (spell := next((each for each in spells if len(each) >= LEVERAGED_DAYS), None)) is None:
            continue
        amount, start, end = daily.leveraged[spell[0]], portfolio.ago(spell[-1]), portfolio.ago(spell[0])
        yield Finding(
            Kind.LEVERAGED,
            portfolio.client,
            f"{say.money(amount)} in leveraged or inverse funds, {formats.percent(amount / portfolio.wealth)} of known "
            f"wealth, held for {len(spell) // WEEK_DAYS} weeks{'' if is_held[0] else f' to {formats.day(end)}'}",
            behind=purchases[portfolio].between(start, end),
            amount=amount,
            period=(start, end),
            rate=daily.leveraged[0],
            severity=severity_of_loss(AT_RISK_SHARE * amount / portfolio.wealth),
        )


def growing_margin(book: Portfolios) -> Findings:
    """Each month's least debt counts, so that a purchase that settles before its sale is no loan."""
    say = book.say
    owing = (
        f"SELECT client FROM days WHERE days_ago = 0 AND borrowed > {BORROWED_SHARE} * wealth AND wealth > 0"
    )
    histories = book.daily(portfolio for (portfolio,) in book.rows(owing))
    purchases = book.of(histories, f"{IS_TRADE} AND {IS_BUY}")
    for portfolio, daily in histories.items():
        year, owed = daily.borrowed[: YEAR_DAYS + 1], daily.borrowed[0]
        never_repaid = np.minimum.accumulate(year)
        steps = -np.diff([*never_repaid[::MONTH_DAYS], never_repaid[-1]]) >= BORROWING_STEP_SHARE * owed
        if steps.sum() >= BORROWING_MONTHS:
            start = portfolio.ago(never_repaid.argmin())
            reason = (
                f"{say.money(owed)} borrowed against a portfolio of {say.money(portfolio.value)}, "
                f"up from {say.money(never_repaid[-1])} {say.on(start)}"
            )
            yield _exposure(Kind.MARGIN, portfolio, reason, owed, purchases[portfolio].since(start))


def above_the_profile(book: Portfolios, long_held: dict[Client, float]) -> Findings:
    """By the usual swings of its mix, or by its own. A company that was founded or inherited is set aside."""
    limits, found = book.limits, {}
    measured = dict(book.rows(_MEASURED_SWINGS))
    for portfolio, *sums in book.rows(_MIXES):
        aside = long_held.get(portfolio.client, 0)
        if portfolio.is_sized and portfolio.value > aside and not isnan(portfolio.risk_profile):
            swings = 0 if aside else measured.get(portfolio, 0)
            if why := _too_risky(book, portfolio, Mix(*sums), aside, swings):
                found[portfolio] = why
    purchases = book.of(found, f"{IS_BUY} AND {IN_PAST_YEAR} AND asset_class IN {one_of(RISKY)}")
    for portfolio, (reason, amount) in found.items():
        agreed = f"{reason}, where the profile allows {highest_class(portfolio.risk_profile, limits)}"
        yield _exposure(Kind.ABOVE_PROFILE, portfolio, agreed, amount, purchases[portfolio])


def _too_risky(
    book: Portfolios, portfolio: Portfolio, mix: Mix, aside: float, swings: float
) -> tuple[str, float] | None:
    """The reason, and the money at risk. Cash at the bank makes a portfolio milder."""
    say, limit = book.say, highest_volatility(portfolio.risk_profile, book.limits)
    diluted = portfolio.value / portfolio.wealth
    now = hypot(mix.risky - EQUITY_SWINGS * aside, mix.bonds) / (portfolio.wealth - aside)
    has_a_past = mix.value_before > 0 and not aside
    before = diluted * hypot(mix.risky_before, mix.bonds_before) / mix.value_before if has_a_past else now
    is_confirmed = now - before >= NEW_RISE or diluted * swings >= limit + MIX_ABOVE
    if now >= max(limit + MIX_ABOVE, CONFIRMED_MIX if is_confirmed else RISKY_MIX):
        class_before, class_now = class_of_volatility(before), class_of_volatility(now)
        risen = f", up from {class_before}" if class_before < class_now else ""
        share = formats.percent(mix.at_risk / portfolio.wealth)
        return (
            f"{say.money(mix.at_risk)} in shares and other risky holdings, {share} of known wealth: "
            f"a mix of risk class {class_now}{risen}"
        ), mix.at_risk
    if diluted * swings >= limit + SWINGS_ABOVE:
        return (
            f"A portfolio of {say.money(portfolio.value)} has swung by {formats.percent(swings)} a year: "
            f"risk class {class_of_volatility(swings)}"
        ), portfolio.value
    return None


def _exposure(kind: Kind, portfolio: Portfolio, reason: str, amount: float, bought: Payments) -> Finding:
    """It lasts for as long as it is held."""
    start = bought.first.date if bought else max(portfolio.first_date, portfolio.ago(YEAR_DAYS))
    return Finding(
        kind,
        portfolio.client,
        reason,
        behind=bought,
        amount=amount,
        period=(start, portfolio.today),
        rate=amount,
        severity=severity_of_loss(AT_RISK_SHARE * amount / portfolio.wealth),
    )


def _volatility_of(held: str) -> str:
    """In money: those of risky holdings, which move together, and those of bonds, which move apart from them."""
    risky = " ".join(f"WHEN '{name}' THEN {swings}" for name, swings in RISKY.items())
    return f"""
        sum({held} * CASE asset_class {risky} ELSE 0 END)::DOUBLE,
        sum({held} * if(asset_class IN {one_of(BONDS)}, {BOND_SWINGS}, 0))::DOUBLE
    """


_MIXES = f"""
    SELECT client, sum(if(asset_class IN {one_of(RISKY)}, held, 0))::DOUBLE, {_volatility_of("held")},
        {_volatility_of("held_before")}, sum(held_before)::DOUBLE
    FROM positions GROUP BY client
"""
# From the median size of a week's move, which one wrong price does not sway.
_MEASURED_SWINGS = f"""
    SELECT client, median(move) * {DEVIATIONS_A_MOVE * sqrt(YEAR_WEEKS)} FROM (
        SELECT client, abs(growth / lag(growth) OVER (PARTITION BY client ORDER BY date) - 1) AS move
        FROM days WHERE {IN_PAST_YEAR} AND days_ago % {WEEK_DAYS} = 0 AND growth > 0 AND value > 0
    ) WHERE move < 1 GROUP BY client HAVING count_if(move > 0) >= {MEASURED_WEEKS}
"""

SIGNS = (more_risk_than_agreed,)
