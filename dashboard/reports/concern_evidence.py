"""What the evidence pack shows for each concern: its accounts, its heatmap and its payments."""

from collections.abc import Iterable
from typing import Any

import pandas as pd

from dashboard.figures.outlined import outlined_svg
from dashboard.reports.case_wording import describe_standing
from dashboard.reports.portfolio_wording import cash_moved, describe_entry
from pipeline.concerns.continuity import LAPSED
from pipeline.concerns.model import severity_in_words
from pipeline.core import formats
from pipeline.core.category_names import TRADING
from pipeline.views.activity import rows_of_finding
from pipeline.views.client import ClientView
from pipeline.views.contours import contour_label, leading_contours
from pipeline.views.finances import Finances
from pipeline.views.findings import Finding, client_findings
from pipeline.views.subjects import Subject

MOST_ROWS = 100
MOST_BACKGROUND_ROWS = 10  # For a concern about a balance or a total, which no payment is the cause of.


def concerns_with_evidence(client: ClientView) -> list[dict[str, object]]:
    finances = Finances(client)
    return [_concern(finances, each) for each in client_findings(client.view, client.key) if each.is_concern]


def _concern(finances: Finances, finding: Finding) -> dict[str, object]:
    client, row = finances.client, finding.row
    currency, is_of_portfolio = client.view.book.currency, client.is_about_portfolio(row)
    has_heatmap = (
        not is_of_portfolio or row.category == TRADING or client.transactions.row.isin(row.rows).any()
    )
    subject = Subject.of_finding(finances, row) if has_heatmap else None
    rows = subject.rows_of_finding if subject and not is_of_portfolio else rows_of_finding(client, row)
    most = MOST_ROWS if len(row.rows) or (subject and subject.category) else MOST_BACKGROUND_ROWS
    shown = rows[(rows.amount.abs().fillna(0).rank(method="first", ascending=False) <= most).to_numpy()]
    counted = formats.count(len(rows), *(("entry", "entries") if is_of_portfolio else ("payment",)))
    describe = describe_entry if is_of_portfolio else _describe_payment
    standing = [
        severity_in_words(row.priority),
        formats.period(finding.now.start, finding.now.end),
        "Lapsed" if row.state == LAPSED else None,
        describe_standing(finding),
    ]
    return {
        "title": row.kind,
        "standing": " · ".join(filter(None, standing)),
        "sentence": finding.sentence(),
        "accounts": [_account(name, own, currency) for name, own in rows.groupby("account", dropna=False)],
        "heatmap": _heatmap(subject) if subject and subject.days.payments.any() else None,
        "scope": f"The largest {most} of {counted}" if len(rows) > most else counted,
        "rows": [
            [formats.day(each.date), *describe(each, currency), cash_moved(each, currency)]
            for each in shown.itertuples()
        ],
    }


def _describe_payment(row: Any, currency: str | None) -> tuple[str, str]:
    """The bank's own words, and the rest."""
    is_converted = pd.notna(row.original_amount) and row.original_currency != currency
    details = [
        row.account,
        is_converted and formats.money(abs(row.original_amount), row.original_currency, exact=True),
        row.undone > 0 and f"{formats.money(row.undone, currency, exact=True)} came back",
    ]
    return next(iter(_given([row.text, row.party])), ""), " · ".join(_given(details))


def _account(name: Any, rows: pd.DataFrame, currency: str | None) -> str:
    totals = {"out": rows.amount.clip(lower=0).sum(), "in": -rows.amount.clip(upper=0).sum()}
    moved = [f"{formats.money(total, currency, exact=True)} {way}" for way, total in totals.items() if total]
    return f"{name if _given([name]) else 'Not named in the file'} ({', '.join(moved) or 'no cash moved'})"


def _given(values: Iterable[Any]) -> list[str]:
    return [each for each in values if pd.notna(each) and each]


def _heatmap(subject: Subject) -> dict[str, str]:
    days, view = subject.days, subject.finances.client.view
    money, window = formats.in_currency(view.book.currency), view.spending.window
    labels = [
        contour_label(days, first, window, view.book.currency) for first in sorted(leading_contours(days))
    ]
    counted = formats.count(int(days.payments.sum()), days.thing)
    return {
        "title": subject.name,
        "figures": f"{money(days.total.sum())} in {counted} over these weeks, largest day {money(days.total.max())}",
        "contours": f"Outlined: {'; '.join(labels)}" if labels else "",
        "svg": outlined_svg(days, subject.concern_days, line_width=0.16),
    }
