"""When each thing on the worklist first appeared, and when its viewer last looked.

Rows gain `first_listed`, a date, and `news_run`, the number of the last run to find them new or worse.
"""

from datetime import date

import pandas as pd
from sqlalchemy import select

from pipeline.concerns.continuity import Change
from pipeline.concerns.history import EVENT
from pipeline.core import formats
from pipeline.store.kinds import Source
from pipeline.store.records import Look, Run
from pipeline.views.no_contact import book_date
from pipeline.views.run_view import RunView


def last_look(view: RunView) -> Look | None:
    with view.store.transaction() as session:
        return session.get(Look, (view.book.id, view.viewer.name))


def with_arrivals(view: RunView, rows: str, source: Source) -> pd.DataFrame:
    """`rows` queries the run's concerns or events.

    Dates shift as data arrives, and a rolling period leaves its first dates behind. So where no occurrence's dates
    meet a row's, the last one of its subject stands in.
    """
    is_alike = f"h.state != '{EVENT}'" if source == Source.CONCERN else "h.kind = found.kind"
    found = view.query(
        f"""
        WITH found AS ({rows}), arrivals AS (
            SELECT found.client, found.kind, found.subject, found.start,
                arg_max(h.run_at, (h."end" >= found.start, h.run)) FILTER (h.change = $new) AS first_listed,
                arg_max(h.run, (h."end" >= found.start, h.run)) AS news_run
            FROM found JOIN history h ON h.client = found.client AND h.subject = found.subject
            WHERE {is_alike} AND h.start <= found."end" AND h.run <= $run AND h.change IN ($new, $worse)
            GROUP BY ALL
        )
        SELECT found.*, coalesce(first_listed, $at) AS first_listed, coalesce(news_run, 0) AS news_run
        FROM found LEFT JOIN arrivals USING (client, kind, subject, start)
        """,
        new=Change.NEW.value,
        worse=Change.WORSE.value,
        run=view.run.number,
        at=view.run.created_at,
    )
    return found.assign(first_listed=_local_days(found.first_listed))


def with_year_ends(view: RunView, events: pd.DataFrame) -> pd.DataFrame:
    """No run records a year without contact. It arrived with the first whose data reached the year's end."""
    wanted = select(Run.number, Run.created_at, Run.summary["spending"]["as_of"].as_string())
    wanted = wanted.filter_by(book_id=view.book.id).where(Run.number < view.run.number).order_by(Run.number)
    with view.store.transaction() as session:
        earlier = [
            (number, at, date.fromisoformat(as_of) if as_of else at.date())
            for number, at, as_of in session.execute(wanted)
        ]
    runs = pd.DataFrame(
        [*earlier, (view.run.number, view.run.created_at, book_date(view))],
        columns=["number", "made", "as_of"],
    )
    first = runs.iloc[pd.to_datetime(runs.as_of).cummax().searchsorted(events.end)]
    return events.assign(first_listed=_local_days(first.made).to_numpy(), news_run=first.number.to_numpy())


def _local_days(times: pd.Series) -> pd.Series:
    return times.map({at: formats.local_time(at).date() for at in times.unique()})
