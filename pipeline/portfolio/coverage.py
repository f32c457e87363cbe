"""Which dates a client's portfolio files cover, beside what their bank statements do."""

from datetime import date
from functools import cache

import numpy as np
import pandas as pd
from duckdb import DuckDBPyConnection

from pipeline.core.steps import UPLOAD
from pipeline.core.window import Window
from pipeline.ledger.coverage import COVERED, COVERED_WEEKS, Coverage
from pipeline.portfolio.instruments import IS_HOLDING

# `activity_covered` is for `unpacked`: the days on which no trade means that nothing was traded.
PORTFOLIO_SPAN = {
    "portfolio_first": "datetime64[s]",
    "portfolio_last": "datetime64[s]",
    "activity_covered": "object",
}
_NOTHING_COVERED = bytes(COVERED_WEEKS * 7 // 8)


def with_portfolios(
    sql: DuckDBPyConnection, at_the_bank: pd.DataFrame, activity: str, feeds: Coverage | None, as_of: date
) -> pd.DataFrame:
    """`at_the_bank` is from `Coverage.of_clients`. It gains PORTFOLIO_SPAN, and those who have only a portfolio."""
    clients = sql.execute(
        f"""
        SELECT client, arg_min({UPLOAD}, (date, row)), list(DISTINCT {UPLOAD}),
            list(DISTINCT {UPLOAD}) FILTER (NOT {IS_HOLDING})
        FROM {activity} GROUP BY client
        """
    ).fetchall()

    @cache
    def covered_by(uploads: frozenset[int]) -> bytes:
        assert feeds
        return np.packbits(feeds.days(uploads, Window(as_of, COVERED_WEEKS))).tobytes()

    spans = []
    for client, home, uploads, with_activity in clients:
        if feeds and (own := [feeds.spans[each] for each in uploads if each in feeds.spans]):
            # A portfolio that is missing from a night's file did nothing that day.
            last = max(
                span.last for span in [*own, *map(feeds.spans.__getitem__, feeds.speak_for.get(home, []))]
            )
            first = min(
                (feeds.spans[each].first for each in with_activity or [] if each in feeds.spans), default=None
            )
            feed = frozenset([*(with_activity or []), *feeds.speak_for.get(home, [])]).intersection(
                feeds.spans
            )
            spans.append((client, first, last, covered_by(feed) if first else None))
    portfolios = pd.DataFrame(spans, columns=["client", *PORTFOLIO_SPAN]).astype(
        {"client": "int64"} | PORTFOLIO_SPAN
    )
    only = portfolios.client[~portfolios.client.isin(at_the_bank.client)]
    blank = pd.DataFrame(
        {"client": only, "covered": _NOTHING_COVERED, "posting_days": False, "last_date": as_of}
    )
    everyone = pd.concat([at_the_bank, blank.astype(COVERED)]).sort_values("client")
    return everyone.merge(portfolios, "left", "client")
