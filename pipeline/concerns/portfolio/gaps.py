"""What each portfolio's files leave unknown."""

from pipeline.concerns import checks
from pipeline.concerns.periods import QUARTER_DAYS
from pipeline.concerns.portfolio.book import Portfolios
from pipeline.core.activity import AssetClass

OLD_PRICE_DAYS = 14  # Before the last date of its files.
LATE_DAYS = 28  # Before the book's date.
MATERIAL_SHARE = 0.25  # Of what is held.


def find_portfolio_gaps(book: Portfolios) -> dict[int, list[str]]:
    """By client key."""
    conditions = {
        checks.NO_ACTIVITY: "NOT own.has_activity",
        checks.NO_HOLDINGS: "holdings_date IS NULL AND portfolios.value IS NULL",
        checks.UNPRICED: "holdings_date IS NOT NULL AND portfolios.value IS NULL",
        checks.NO_CASH: "own.has_activity AND withdrawals IS NULL",
        checks.NO_PROFILE: "risk_profile IS NULL",
        checks.OLD_PRICES: f"""invested > 0 AND (
            {_share_held(f"price_date < today - {OLD_PRICE_DAYS}")} OR client NOT IN (FROM often_priced)
        )""",
        checks.UNKNOWN_CLASS: _share_held(f"asset_class = '{AssetClass.UNKNOWN}'"),
        checks.UNPROVEN: "holdings_date IS NOT NULL AND NOT adds_up",
        checks.ENDS_EARLY: f"today <= DATE '{book.bucket.as_of}' - {LATE_DAYS}",
        checks.NEW_PORTFOLIO: f"own.has_activity AND own.first_date > today - {QUARTER_DAYS}",
    }
    query = f"""
        SELECT client, {", ".join(conditions.values())}
        FROM portfolio_baselines AS own JOIN portfolios USING (client) LEFT JOIN (
            SELECT client, count_if(asset_class != '{AssetClass.CASH}') AS invested FROM holdings GROUP BY client
        ) USING (client)
    """
    gaps = {}
    for key, *applies in book.sql.execute(query).fetchall():
        gaps[key] = [gap for gap, is_so in zip(conditions, applies, strict=True) if is_so]
    return gaps


def _share_held(condition: str) -> str:
    return f"""client IN (
        SELECT client FROM holdings JOIN (SELECT client, today FROM portfolio_baselines) USING (client) GROUP BY client
        HAVING sum(abs(value)) FILTER (asset_class != '{AssetClass.CASH}' AND {condition})
            > {MATERIAL_SHARE} * sum(abs(value))
    )"""
