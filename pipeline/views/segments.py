"""The clients of each segment."""

from collections.abc import Collection
from itertools import product
from typing import Any

import pandas as pd

from pipeline.segments.portfolios import PORTFOLIO_VALUE
from pipeline.views.client_search import ClientFilter, find_clients
from pipeline.views.run_view import RunView

_PLACES = {False: "x, y", True: "fit_x AS x, fit_y AS y"}  # By whether it is the Fit view.


def dots(view: RunView, fit: bool, limit: int | None = None) -> pd.DataFrame:
    """Where each client is drawn, and their assets. Keys are random, so the first few are a fair sample."""
    return view.query(
        f"""
        SELECT client, segment, {_PLACES[fit]}, {_assets(view)} AS assets
        FROM segments JOIN features USING (client) ORDER BY client LIMIT $limit
        """,
        limit=limit,
    )


def matching_dots(view: RunView, fit: bool, search: str, limit: int) -> pd.DataFrame:
    """The places and labels of the clients that a search means: a whole id or name, before any that contain it."""
    found = find_clients(view, search, limit)
    meant = [each["client"] for each in found if each["is_exact"]] or [each["client"] for each in found]
    return view.query(
        f"SELECT label, {_PLACES[fit]} FROM segments JOIN roster USING (client) WHERE client IN $meant",
        meant=meant,
    )


def _assets(view: RunView) -> str:
    columns = [f"feature_{view.summary.feature_names.index(name)}" for name in assets_columns(view)]
    return f"coalesce({', '.join([*columns, 'NULL::DOUBLE'])})"


def assets_columns(view: RunView) -> list[str]:
    if PORTFOLIO_VALUE in view.summary.feature_names:
        return [PORTFOLIO_VALUE]
    return view.summary.features_for("assets") or view.summary.features_for("net_worth")


def segment_totals(view: RunView, calls: Collection[int]) -> pd.DataFrame:
    """By segment, over the viewer's clients: how many, how many of them are in `calls`, and their money and yearly
    flows. A total is missing where no client's figure is known.
    """
    source = "segments JOIN features USING (client)"
    columns = ["count(*) AS members", f"sum({_assets(view)}) AS assets"]
    columns.append("count(*) FILTER (client IN (SELECT unnest($calls::BIGINT[]))) AS calls")
    if _has_mostly_statements(view):
        source += " LEFT JOIN clients USING (client)"
        columns += [f"sum({name}) AS {name}" for name in ("cash", "income", "spending")]
        columns.append("nullif(sum(to_investments - from_investments), 0) AS invested")
    else:
        source += " LEFT JOIN portfolios USING (client)"
        columns.append(f"median({_assets(view)}) AS median_assets")
        columns += [f"sum({name}) AS {name}" for name in ("deposits", "withdrawals")]
    totals = view.query(f"SELECT segment, {', '.join(columns)} FROM {source} GROUP BY 1", calls=list(calls))
    return totals.set_index("segment")


def _has_mostly_statements(view: RunView) -> bool:
    """A few clients' statements would give no fair total of income and spending."""
    counts = "SELECT (SELECT count(*) FROM clients WHERE has_history) * 2 >= (SELECT count(*) FROM portfolios) AS has"
    return bool(view.summary.spending and view.records(counts)[0]["has"])


def worst_fits(view: RunView, segment: int | None, limit: int = 5) -> list[dict[str, Any]]:
    condition, parameters = ClientFilter(segment=segment).condition(view)
    return view.records(
        f"""
        SELECT client, label, segment, runner_up, silhouette
        FROM segments JOIN roster USING (client)
        WHERE {condition} ORDER BY silhouette, client_id LIMIT $limit
        """,
        limit=limit,
        **parameters,
    )


def count_movers(view: RunView) -> int:
    return view.records(f"SELECT count(*) AS moved FROM segments WHERE {_has_moved(view)}")[0]["moved"]


def movers(view: RunView, limit: int, offset: int) -> list[dict[str, Any]]:
    """Clients whose segment differs from the previous run's."""
    return view.records(
        f"""
        SELECT client, label, segment, previous FROM segments JOIN roster USING (client)
        WHERE {_has_moved(view)} ORDER BY searchable, client_id LIMIT $limit OFFSET $offset
        """,
        limit=limit,
        offset=offset,
    )


def _has_moved(view: RunView) -> str:
    """A segment that was drawn again under its old name has a new id, but to a reader it is the same one."""
    names = view.summary.previous_segment_names | view.segment_names
    namesakes = [
        f"NOT (previous = {old:d} AND segment = {new:d})"
        for old, new in product(view.summary.previous_segment_names, view.segment_names)
        if names[old] == names[new]
    ]
    return " AND ".join(["previous != segment", *namesakes])


def segment_table(view: RunView, chosen: ClientFilter) -> pd.DataFrame:
    """The chosen clients with their features, for export."""
    condition, parameters = chosen.condition(view)
    members = view.query(
        f"""
        SELECT client, client_id, name, manager, segment, runner_up, silhouette, outlier
        FROM segments JOIN roster USING (client) WHERE {condition} ORDER BY client_id
        """,
        **parameters,
    )
    named = members.assign(
        **{name: members[name].map(view.segment_names) for name in ("segment", "runner_up")}
    )
    values = feature_values(view)
    # A column that the segments do not use can be a telephone or an account number.
    shown = {
        *(feature.name for feature in view.summary.segments.features),
        *view.mask.withheld(values.columns),
    }
    values = values[[name for name in values if name in shown]]
    return named.join(values, "client", suffixes=("", " (file)")).drop(columns="client")


def feature_values(view: RunView, keys: list[int] | None = None) -> pd.DataFrame:
    """By key, under the features' own names."""
    values = (
        view.query("FROM features")
        if keys is None
        else view.query("FROM features WHERE client IN $keys", keys=keys)
    )
    return values.set_index("client").set_axis(view.summary.feature_names, axis=1)
