"""The sentences of concerns and events. They describe payments, never people."""

import math
from datetime import date
from typing import Any

from pipeline.core import formats

PARTY = "{party}"  # In a stored sentence, so that presenter mode can put a stand-in there.
YEAR_UNSAID_DAYS = 335  # Any older, and a month's name alone could be taken for this year's.
COUNTED_DAYS = 28  # A shorter period is given in days.


def describe_concern(concern: Any, currency: str | None) -> str:
    """From a row of a run's concerns or events. The first release stored no sentences."""
    if isinstance(concern.reason, str):
        return describe_event(concern, currency)
    sentence = (
        f"{concern.category}: {formats.money(concern.amount, currency)} "
        f"{period_in_words(concern.start, concern.end, concern.end)}"
    )
    is_compared = concern.usual and not math.isnan(concern.usual)
    return f"{sentence}; usually {formats.money(concern.usual, currency)}" if is_compared else sentence


def describe_event(event: Any, currency: str | None) -> str:
    return event.reason.replace(
        PARTY, event.party if isinstance(event.party, str) and event.party else "an unnamed payee"
    )


def period_in_words(start: date, end: date, today: date) -> str:
    def month(when: date) -> str:
        return f"{when:%B}" if (today - when).days < YEAR_UNSAID_DAYS else f"{when:%B %Y}"

    days = (end - start).days + 1
    if days == 1:
        return f"on {start.day} {month(start)}"
    is_one_month = (start.year, start.month) == (end.year, end.month)
    months = f"in {month(end)}" if is_one_month else f"from {month(start)} to {month(end)}"
    return f"over {days} days {months}" if days < COUNTED_DAYS else months
