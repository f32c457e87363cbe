"""A run's last stage: choose the features, and segment on them."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from pipeline.core.errors import InputError
from pipeline.run.inputs import RunInputs
from pipeline.run.scoring import Scored
from pipeline.segments.model import SegmentSummary
from pipeline.segments.portfolios import ARTICLE_FEATURES, portfolio_features, with_portfolio_figures
from pipeline.segments.segment import segment_clients
from pipeline.segments.settings import check_count_on, check_features, named_columns
from pipeline.segments.spending import LEDGER_FEATURES, spending_features


class Features(NamedTuple):
    """Each by key, and no two with a column of one name."""

    table: pd.DataFrame
    spending: pd.DataFrame
    portfolios: pd.DataFrame
    investors: int = 0  # How many clients have a portfolio.


def gather_features(inputs: RunInputs, profiles: pd.DataFrame, scored: Scored | None) -> Features:
    table = inputs.client_table
    if scored is None:
        return Features(table, pd.DataFrame(), pd.DataFrame())
    clients, portfolios = scored.clients.set_index("client"), scored.portfolios
    spent = spending_features(scored.scores.rename(columns={"client": "client_id"}), clients)
    if len(portfolios):  # For those with no statements, nothing spent is nothing known.
        spent = spent[clients.transactions > 0].dropna(axis="columns", how="all").reindex(clients.index)
    held = portfolio_features(portfolios, scored.holdings, profiles)
    return Features(
        with_portfolio_figures(
            table, held, portfolios.set_index("client").value, inputs.meanings.get("assets", ())
        ),
        spent.drop(columns=table.columns, errors="ignore"),
        held.drop(columns=table.columns, errors="ignore"),
        len(portfolios),
    )


def find_segments(inputs: RunInputs, given: Features, folder: Path) -> SegmentSummary:
    features = given.table.join(given.spending, how="outer").join(given.portfolios, how="outer")
    features = features.rename_axis("client").sort_index()
    # Numbered, so that a file's headers never become names in a query. The summary lists them in order.
    features.set_axis([f"feature_{at}" for at in range(features.shape[1])], axis=1).to_parquet(
        folder / "features.parquet", index=True
    )
    policy, unmet = inputs.policy, None
    usual = (
        _article_columns(features, given.investors)
        or _usual_columns(inputs, features)
        or [name for name in given.spending if name not in LEDGER_FEATURES]
    )
    chosen, count = usual or list(features.columns), None
    try:
        if policy.segment_features:
            named = named_columns(_remaining_columns(inputs, features), features)
            check_features(features[named])
            chosen = named
        if policy.segment_count is not None:
            check_count_on(features[chosen].set_axis(inputs.client_ids[features.index]), policy.segment_count)
            count = policy.segment_count
    except InputError as error:
        if not inputs.previous_segments:
            raise
        # The book has changed since they were saved. That must not stop its concerns from being found.
        unmet = error.plain

    ids = inputs.client_ids
    previous = None
    if inputs.previous_segments:
        earlier, clients = inputs.previous_segments
        previous = earlier, clients.set_axis(ids[clients.index])
    found = segment_clients(
        features[chosen].set_axis(ids[features.index]),
        count,
        previous,
        by_silhouette=policy.segment_by_silhouette,
    )
    keys = pd.Series(ids.index, ids.to_numpy())
    placed = found.clients.set_axis(keys[found.clients.index]).rename_axis("client").sort_index()
    placed["previous"] = inputs.previous_segments[1] if inputs.previous_segments else float("nan")
    placed.astype({"previous": "Int32"}).to_parquet(folder / "segments.parquet", index=True)
    return found.summary.model_copy(update={"unmet": unmet})


def _remaining_columns(inputs: RunInputs, features: pd.DataFrame) -> Sequence[str]:
    """After the first run, a chosen column can vanish with an undone upload. The others then serve."""
    wanted, columns = inputs.policy.segment_features or (), {name.casefold() for name in features}
    remaining = [name for name in wanted if name.casefold() in columns]
    return remaining if remaining and inputs.previous_segments else wanted


def _article_columns(features: pd.DataFrame, investors: int) -> list[str]:
    """Where most clients have a portfolio, those of the article's four that most clients have."""
    known = [name for name in ARTICLE_FEATURES if name in features and features[name].notna().mean() >= 0.5]
    return known if investors > len(features) / 2 else []


def _usual_columns(inputs: RunInputs, features: pd.DataFrame) -> list[str]:
    """The client table's columns that most clients have, so that one small upload cannot upend the segments."""
    earlier = features.index.intersection(
        inputs.previous_segments[1].index if inputs.previous_segments else []
    )
    established = features.loc[earlier] if len(earlier) else features
    return [name for name in inputs.client_table if established[name].notna().mean() >= 0.5]
