"""A household's portfolios as one. Returns do not add up, so it is valued afresh, by the run's own steps."""

from typing import Any, NamedTuple

import pandas as pd

from pipeline.core.sql import connect_for_steps
from pipeline.core.steps import make_table
from pipeline.portfolio.figures import value_portfolios
from pipeline.portfolio.instruments import identify_instruments
from pipeline.portfolio.tables import FIGURES
from pipeline.views.client import ClientView
from pipeline.views.joint_accounts import account_ids
from pipeline.views.per_run import per_run
from pipeline.views.run_tables import stored_run
from pipeline.views.run_view import RunView


class HouseholdPortfolio(NamedTuple):
    figures: dict[str, Any]
    holdings: pd.DataFrame
    valuations: pd.DataFrame
    activity: pd.DataFrame


_ENTRIES = """
    SELECT client AS holder, row, account, date, NULL::DOUBLE AS balance,
        hash(date, activity, instrument, amount, quantity, value) AS entry
    FROM entries
"""
# Of a joint account, the fullest copy counts.
_COUNTED = """
    WITH sized AS (SELECT *, count(DISTINCT entry) OVER (PARTITION BY id, holder) AS size FROM identified),
    counted AS (
        SELECT holder AS client, row, account::VARCHAR AS account FROM sized
        QUALIFY holder = arg_max(holder, (size, holder)) OVER (PARTITION BY id)
    )
    SELECT client, row, if(
        count(DISTINCT client) OVER (PARTITION BY account) = 1, account, trim(account || ' (' || label || ')')
    ) AS account
    FROM counted JOIN holders USING (client)
"""
_AS_ONE = """
    SELECT own.* REPLACE (0::BIGINT AS client, counted.account AS account)
    FROM portfolio_rows AS own JOIN counted USING (client, row)
"""


@per_run
def value_household(view: RunView, *keys: int) -> HouseholdPortfolio:
    """A joint account counts once, and money passed between members is neither put in nor taken out.

    `keys` are in order, and of clients whom the viewer may see.
    """
    holders = [each for key in keys if (each := ClientView.open(view, key))]
    run, classes = stored_run(view.store, view.run), view.summary.policy.asset_classes
    labels = pd.DataFrame(
        [(each.key, each.identity["label"]) for each in holders], columns=["client", "label"]
    )
    with connect_for_steps() as sql:
        sql.register("holders", labels)
        make_table(sql, "portfolio_rows", f"FROM {run.activity(keys)} SEMI JOIN holders USING (client)")
        identify_instruments(sql, classes)
        entries = sql.sql(_ENTRIES).df()
        sql.register("identified", entries.assign(id=account_ids(entries)))
        make_table(sql, "counted", _COUNTED)
        make_table(sql, "portfolio_rows", _AS_ONE)
        sql.register("covered", pd.DataFrame([each.history for each in holders]))
        make_table(
            sql,
            "activity_spans",
            "SELECT 0::BIGINT AS client, min(portfolio_first::DATE) AS first, min(portfolio_last::DATE) AS last "
            "FROM covered",
        )
        valuations = value_portfolios(sql, run.prices(), view.spending.as_of, classes).valuations
        (figures,) = sql.table("portfolios").df().to_dict("records")
        holdings = view.mask.table("holdings", sql.table("holdings")).df()
        counted = view.mask.table("accounts", sql.table("counted")).df()
    activity = pd.concat([each.activity.assign(client=each.key) for each in holders])
    activity = activity.drop(columns="account").merge(counted, on=["client", "row"])
    unknown = {
        name for each in holders for name in (*FIGURES, "income") if (each.portfolio or {})[name] is None
    }
    return HouseholdPortfolio(
        {name: None if name in unknown or pd.isna(value) else value for name, value in figures.items()},
        holdings,
        valuations,
        activity.sort_values(["date", "row"], ignore_index=True),
    )
