"""Run every detector over a bucket of clients, and turn what they find into the rows of concerns and events."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date, datetime, time
from itertools import chain
from math import fsum
from typing import Any, NamedTuple

import pandas as pd
import pyarrow as pa
from duckdb import DuckDBPyConnection

from pipeline.concerns.bucket import Bucket
from pipeline.concerns.checks import NO_STATEMENTS, find_gaps
from pipeline.concerns.client import Client
from pipeline.concerns.continuity import OF_A_PARTY
from pipeline.concerns.doubts import find_doubts
from pipeline.concerns.finding import Finding, Findings
from pipeline.concerns.limits import ConcernLimits, PortfolioLimits
from pipeline.concerns.model import FAMILY, JUST_NOTED, EventKind, Family, Kind
from pipeline.concerns.payments import Payments
from pipeline.concerns.periods import RECENT_DAYS, WEEK_DAYS
from pipeline.concerns.portfolio.book import Portfolios
from pipeline.concerns.portfolio.gaps import find_portfolio_gaps
from pipeline.concerns.portfolio.signs import portfolio_findings
from pipeline.concerns.rates import weekly_rates
from pipeline.concerns.severity import priority_of, severity_of
from pipeline.concerns.signs import balances, bills, borrowing, chasing, events, income, to_someone
from pipeline.concerns.signs.spending import sprees
from pipeline.concerns.signs.watched import with_watched
from pipeline.concerns.watch_list import Matches
from pipeline.concerns.wording import PARTY
from pipeline.core.category_names import TRADING, Category

# In order of precedence: transactions that an earlier concern accounts for raise no second one.
SIGNS = tuple(
    chain(*(each.SIGNS for each in (chasing, to_someone, bills, borrowing, balances, income, events)))
)
ACCOUNTED_FOR_SHARE = 0.5  # Of a finding's payments.

_SHARED = {
    "client": pa.int64(),
    "kind": pa.string(),
    "subject": pa.string(),
    "category": pa.string(),
    "party": pa.string(),
    "party_id": pa.int64(),
    "start": pa.timestamp("ms"),
    "end": pa.timestamp("ms"),
    "amount": pa.float64(),
    "reason": pa.string(),
    "rows": pa.list_(pa.int64()),
}
CONCERNS = pa.schema(
    _SHARED
    | {"family": pa.string(), "account": pa.string(), "payments": pa.int64(), "lapsed": pa.bool_()}
    | dict.fromkeys(["usual", "rate", "severity", "priority"], pa.float64())
    | {"peak_rates": pa.list_(pa.float64()), "peak_days": pa.list_(pa.int64())}
)
EVENTS = pa.schema(_SHARED | {"get_in_touch": pa.bool_()})
CLIENTS = pa.schema(
    {"client": pa.int64(), "last_date": pa.timestamp("ms"), "gaps": pa.string()}
    | dict.fromkeys(["cash", "income", "spending", "to_investments", "from_investments"], pa.float64())
)
_BY_CATEGORY = (Kind.GAMBLING, Kind.CREDIT, EventKind.AFFORDABLE_RISE)
_BY_PARTY = (
    Kind.NEW_PAYEE,
    Kind.RISING_PAYEE,
    Kind.WATCHED,
    Kind.INCOME_STOPPED,
    EventKind.WINDFALL,
    EventKind.OTHER_MANAGER,
    EventKind.UNKNOWN_FIRM,
    EventKind.NEW_PERSON,
    EventKind.PURCHASE,
    EventKind.HOLIDAY,
    Kind.SOLD_AND_SENT,
)
_LARGE_FOR_THEM = (EventKind.HOLIDAY, EventKind.PURCHASE, EventKind.BUILDING, EventKind.AFFORDABLE_RISE)
_GIVES_WAY_TO: dict[str, str] = {
    Kind.DRAWN_DOWN: Kind.BEYOND_MEANS,
    EventKind.OTHER_MANAGER: EventKind.TRANSFERRED_OUT,
    EventKind.SOLD_TO_CASH: EventKind.LONG_IN_CASH,
    EventKind.LONG_IN_CASH: Kind.SOLD_IN_A_FALL,
    EventKind.REVIEW: EventKind.FEES_NO_REVIEW,
}

Row = dict[str, Any]


class Found(NamedTuple):
    """Each is in order of client key."""

    concerns: pa.Table
    events: pa.Table
    clients: pa.Table


def find_concerns(
    sql: DuckDBPyConnection,
    rises: pd.DataFrame,
    as_of: date,
    limits: ConcernLimits,
    currency: str | None,
    portfolio_limits: PortfolioLimits | None = None,
    watched: Matches | None = None,
) -> Found:
    """From `ledger` and `profiles`, after find_balances and find_partial_accounts.

    `rises` are find_changes', with client keys and dates.
    `portfolio_limits` are given where value_portfolios has left its tables.
    """
    bucket = Bucket(sql, as_of, limits, currency)
    book = Portfolios(bucket, portfolio_limits) if portfolio_limits else None
    findings: Iterable[Finding] = chain(*(sign(bucket) for sign in SIGNS), sprees(bucket, rises))
    if book:
        # A few payments from a portfolio are no measure of anyone's means.
        at_the_bank = (
            each for each in findings if each.kind not in FAMILY or each.client not in book.unbanked
        )
        findings = chain(portfolio_findings(book), at_the_bank)
    findings = _without_overlaps(findings)
    if watched:
        findings = with_watched(bucket, findings, watched, ACCOUNTED_FOR_SHARE)
    rows = _without_duplicates(
        [_as_row(each, limits) for each in findings if _is_recent(each) and _has_baseline(each)]
    )
    names = bucket.party_names([row["party_row"] for row in rows])
    rows = [row | {"party": names.get((row["client"], row["party_row"]))} for row in rows]
    rows.sort(key=lambda row: (row["client"], row["category"], row["start"], row["subject"]))
    concerns = _with_priorities([row for row in rows if row["family"]], bucket.clients)
    gaps = _gaps(bucket, book, concerns)
    return Found(
        pa.Table.from_pylist(concerns, CONCERNS),
        pa.Table.from_pylist([row for row in rows if not row["family"]], EVENTS),
        pa.Table.from_pylist(
            [_client_row(each, gaps[each.key]) for each in bucket.clients.values()], CLIENTS
        ),
    )


def _without_overlaps(findings: Iterable[Finding]) -> Findings:
    """A finding is dropped if earlier ones account for most of its payments."""
    accounted_for: dict[Client, set[int]] = defaultdict(set)
    for each in findings:
        taken = accounted_for[each.client]
        if sum(paid.row in taken for paid in each.payments) <= ACCOUNTED_FOR_SHARE * len(each.payments):
            taken.update(each.rows)
            yield each


def _without_duplicates(rows: list[Row]) -> list[Row]:
    """A bank and a custodian can each show one story, in rows of their own."""
    told = {(row["client"], row["kind"]) for row in rows if not row["lapsed"] or not row["family"]}
    return [row for row in rows if (row["client"], _GIVES_WAY_TO.get(row["kind"])) not in told]


def _period(found: Finding) -> tuple[date, date]:
    return found.period or (found.payments.first.date, found.payments.last.date)


def _days_since(found: Finding) -> int:
    _, end = _period(found)
    return ((found.seen_until or found.client.last_date) - end).days


def _is_recent(found: Finding) -> bool:
    """A review stays due, however long ago its date was."""
    return _days_since(found) < RECENT_DAYS or found.kind is EventKind.REVIEW


def _has_baseline(found: Finding) -> bool:
    """What is noted only for its size needs the client's usual month and week, which missing statements distort."""
    client = found.client
    return found.kind not in _LARGE_FOR_THEM or not (
        client.late_starts or client.gaps or client.has_stale_account
    )


def _as_row(found: Finding, limits: ConcernLimits) -> Row:
    client, payments, (start, end) = found.client, found.payments, _period(found)
    amount = payments.total if found.amount is None else found.amount
    rates = weekly_rates(payments, end) if found.rate is None else {"rate": found.rate}
    return {
        "client": client.key,
        "kind": str(found.kind),
        "family": FAMILY.get(found.kind),
        **_subject_columns(found),
        "account": found.account,
        "start": _midnight(start),
        "end": _midnight(end),
        "amount": amount,
        "payments": len(payments),
        "usual": found.usual,
        **rates,
        "severity": severity_of(client, amount, rates["rate"]) if found.severity is None else found.severity,
        "reason": found.reason,
        "rows": found.rows,
        "lapsed": _days_since(found) > WEEK_DAYS * limits.lapse_weeks,
        "get_in_touch": found.kind not in JUST_NOTED,
    }


def _subject_columns(found: Finding) -> Row:
    """The category and the party, and the subject by which it is known from run to run."""
    category, party_row, party_id = str(Category.TRANSFER), None, None
    if found.payments:
        main = _to_main_party(found.payments).last
        if main.amount > 0 or found.kind is Kind.CREDIT:
            category = main.category
        if PARTY in found.reason:
            party_row, party_id = main.row, main.party_id

    if FAMILY.get(found.kind) == Family.HEAVY_TRADING:
        subject = category = TRADING
    elif found.kind is Kind.DRAWN_DOWN:  # It is the same concern once statements show it too.
        subject = str(Kind.BEYOND_MEANS)
    elif found.kind in _BY_CATEGORY or FAMILY.get(found.kind) == Family.SPREES:
        subject = category
    elif found.kind in _BY_PARTY:
        subject = f"{OF_A_PARTY}{party_id}"
    else:
        subject = str(found.kind)
    return {"category": category, "party_row": party_row, "party_id": party_id, "subject": subject}


def _to_main_party(payments: Payments) -> Payments:
    return max(payments.by_party(), key=lambda own: fsum(abs(each.amount) for each in own))


def _with_priorities(concerns: list[Row], clients: dict[int, Client]) -> list[Row]:
    open_kinds = defaultdict(set)
    for row in concerns:
        if not row["lapsed"]:
            open_kinds[row["client"]].add(row["kind"])
    for row in concerns:
        further_signs = len(open_kinds[row["client"]] - {row["kind"]})
        row["priority"] = priority_of(clients[row["client"]], row["severity"], further_signs)
    return concerns


def _gaps(bucket: Bucket, book: Portfolios | None, concerns: list[Row]) -> dict[int, list[str]]:
    # Only these say where money went, and only while they are open is anyone asked to look.
    about_payees = [each for each in concerns if each["family"] == Family.TO_SOMEONE and not each["lapsed"]]
    doubts = find_doubts(bucket, [(each["client"], row) for each in about_payees for row in each["rows"]])
    gaps = {key: find_gaps(client, doubts[key]) for key, client in bucket.clients.items()}
    if book:
        gaps |= {client.key: [NO_STATEMENTS] for client in book.unbanked}
        gaps |= {key: gaps[key] + more for key, more in find_portfolio_gaps(book).items()}
    return gaps


def _client_row(client: Client, gaps: list[str]) -> Row:
    return {
        "client": client.key,
        "last_date": _midnight(client.last_date),
        "gaps": ", ".join(gaps),
        "cash": client.cash_today,
        "income": client.yearly_income if client.yearly_income > 0 else None,
        "spending": client.yearly_spending,
        "to_investments": client.yearly_to_investments,
        "from_investments": client.yearly_from_investments,
    }


def _midnight(day: date) -> datetime:
    return datetime.combine(day, time())
