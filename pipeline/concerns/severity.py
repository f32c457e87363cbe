"""How much a concern matters, and which comes first."""

from math import isnan

from pipeline.concerns.client import Client
from pipeline.concerns.model import MEDIUM
from pipeline.concerns.periods import MONTH_DAYS, MONTH_WEEKS, WEEK_DAYS

ALL_WEALTH_POINTS = 50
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


def priority_of(client: Client, severity: float, further_signs: int) -> float:
    """Signs that come together rank higher. Age and the firm's flag raise a concern, and never make one."""
    priority = severity * (1 + FURTHER_SIGN_SHARE * further_signs)
    is_vulnerable = client.is_vulnerable or client.age >= VULNERABLE_AGE_YEARS
    return priority * VULNERABLE_MULTIPLE if is_vulnerable else priority
