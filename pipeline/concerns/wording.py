"""The sentences of concerns and events. They describe payments, never people."""

from datetime import date
from typing import Any

from pipeline.core import formats

PARTY = "{party}"  # In a stored sentence, so that presenter mode can put a stand-in there.
YEAR_UNSAID_DAYS = 335  # Any older, and a month's name alone could be taken for this year's.
COUNTED_DAYS = 28  # A shorter period is given in days.


def describe_concern(concern: Any) -> str:
    """From a row of a run's concerns or events."""
    return concern.reason.replace(
        PARTY, concern.party if isinstance(concern.party, str) and concern.party else "an unnamed payee"
    )


def quoted(name: str) -> str:
    """For a security in a stored sentence. Presenter mode hides what is quoted, as a family's company has its name."""
    return f"“{name}”"


def period_in_words(start: date, end: date, today: date) -> str:
    says_year = (today - start).days >= YEAR_UNSAID_DAYS

    def month(when: date) -> str:
        return f"{when:%B %Y}" if says_year else f"{when:%B}"

    days = (end - start).days + 1
    if days == 1:
        return f"on {formats.long_day(start, year=says_year)}"
    is_one_month = (start.year, start.month) == (end.year, end.month)
    months = f"in {month(end)}" if is_one_month else f"from {month(start)} to {month(end)}"
    return f"over {days} days {months}" if days < COUNTED_DAYS else months
