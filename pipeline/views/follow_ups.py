"""Follow-ups that have come due. Like a year without contact, they are no part of a run."""

from collections.abc import Mapping
from datetime import date
from textwrap import shorten

import pandas as pd

from pipeline.concerns.model import EventKind
from pipeline.core import formats
from pipeline.views.cases import REASON_LETTERS
from pipeline.views.contacts import Contact


def follow_up_events(log: Mapping[int, Contact]) -> pd.DataFrame:
    """Like a run's events, with their arrivals, and dated by the day that they came due."""
    return pd.DataFrame(
        {
            "client": client,
            "kind": EventKind.FOLLOW_UP.value,
            "subject": f"call {call.id}",
            "start": pd.Timestamp(call.follow_up),
            "end": pd.Timestamp(call.follow_up),
            "reason": f"Follow up the call of {formats.day(call.day)}"
            + (f": {shorten(call.text, REASON_LETTERS, placeholder='…')}" if call.text else ""),
            "rows": (),
            "get_in_touch": True,
            "first_listed": call.follow_up,
            "news_run": 0,
            **dict.fromkeys(["amount", "category", "party", "party_id"]),
        }
        for client, (_, call) in log.items()
        if call and call.day and call.follow_up and call.follow_up <= date.today()
    )
