"""A client's concerns, and how much of a book could be checked for them."""

import pandas as pd

from pipeline.concerns.checks import NO_STATEMENTS
from pipeline.concerns.continuity import LAPSED, RESOLVED
from pipeline.views.client_search import ClientFilter
from pipeline.views.per_run import per_run
from pipeline.views.run_view import RunView


def client_concerns(view: RunView, key: int) -> pd.DataFrame:
    """Open ones first, and then the most pressing."""
    return view.query(
        """
        FROM concerns WHERE client = $key AND state != $resolved
        ORDER BY state = $lapsed, priority DESC, "end" DESC, subject
        """,
        key=key,
        resolved=RESOLVED,
        lapsed=LAPSED,
    )


@per_run
def book_coverage(view: RunView, chosen: ClientFilter | None = None) -> dict[str, float]:
    if view.summary.spending is None:
        return {
            "clients": 0,
            "assessed": 0,
            "absent": 0,
            "with_statements": 0,
            "with_payees": 0,
            "categorised": 1,
        }
    condition, parameters = (chosen or ClientFilter()).condition(view)
    return view.records(
        f"""
        SELECT count(clients.client) AS clients, count(clients.client) FILTER (shortfall IS NULL) AS assessed,
            count(*) - count(clients.client) AS absent,
            count(*) FILTER (NOT contains(gaps, $no_statements)) AS with_statements,
            count(*) FILTER (NOT contains(gaps, $no_statements) OR transactions > 0) AS with_payees,
            coalesce(sum(spend * categorised) / nullif(sum(spend), 0), 1) AS categorised
        FROM (
            SELECT client FROM roster SEMI JOIN features USING (client) LEFT JOIN segments USING (client)
            WHERE {condition}
        ) LEFT JOIN clients USING (client)
        """,
        no_statements=NO_STATEMENTS,
        **parameters,
    )[0]
