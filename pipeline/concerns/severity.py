"""How much a concern matters, and which comes first."""

from math import isnan

from pipeline.concerns.client import Client
from pipeline.concerns.model import MEDIUM
from pipeline.concerns.periods import MONTH_DAYS, MONTH_WEEKS, WEEK_DAYS

ALL_WEALTH_POINTS = 50
ALL_LOST_POINTS = 100
SHORTEST_RUNWAY_YEARS = 0.5  # Severity stops rising once the money would last less than this.
VULNERABLE_AGE_YEARS = 75
VULNERABLE_MULTIPLE = 1.5
FURTHER_SIGN_SHARE = 0.5


def severity_of(client: Client, amount: float, weekly_rate: float) -> float:
    """Weeks of the client's means, with the last four weeks' money counted twice, and its share of their wealth."""
    if isnan(client.usual_month):
        return MEDIUM
    lately = min(MONTH_WEEKS * weekly_rate, amount)
    weeks = (amount + lately) / (client.usual_month * WEEK_DAYS / MONTH_DAYS)
    share_of_wealth = min(amount / client.wealth, 1) if client.wealth > 0 else 0
    return max(weeks + ALL_WEALTH_POINTS * share_of_wealth, MEDIUM)


def severity_of_loss(share: float) -> float:
    """For a portfolio, where a client's means may not be known: from the share of their wealth gone, or at risk."""
    return max(ALL_LOST_POINTS * min(share, 1), MEDIUM)


def severity_of_runway(years_left: float, limit_years: float) -> float:
    return MEDIUM * limit_years / max(years_left, SHORTEST_RUNWAY_YEARS)


def priority_of(client: Client, severity: float, further_signs: int) -> float:
    """Signs that come together rank higher. Age and the firm's flag raise a concern, and never make one."""
    priority = severity * (1 + FURTHER_SIGN_SHARE * further_signs)
    is_vulnerable = client.is_vulnerable or client.age >= VULNERABLE_AGE_YEARS
    return priority * VULNERABLE_MULTIPLE if is_vulnerable else priority
