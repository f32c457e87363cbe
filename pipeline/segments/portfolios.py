"""Features that come from a client's portfolio."""

from collections.abc import Sequence

import pandas as pd

from pipeline.core.activity import AssetClass

PORTFOLIO_VALUE = "portfolio_value"  # Where it is not known, the client table's assets stand in.
# The cluster density article's four.
ARTICLE_FEATURES = (PORTFOLIO_VALUE, "instruments_held", "trades_a_year", "age")
# Each feature's column among the portfolios.
_FIGURES = {
    "instruments_held": "instruments",
    "trades_a_year": "trades",
    "portfolio_turnover": "turnover",
    "portfolio_costs": "costs",
    "portfolio_deposits": "deposits",
    "portfolio_withdrawals": "withdrawals",
    "portfolio_return": "return",
}
_SHARES = {
    "portfolio_equity_share": [AssetClass.SHARES, AssetClass.EQUITY_FUND],
    "portfolio_cash_share": [AssetClass.CASH],
}


def portfolio_features(
    portfolios: pd.DataFrame, holdings: pd.DataFrame, profiles: pd.DataFrame
) -> pd.DataFrame:
    """By key. A feature that is known for nobody is left out, as all are in a book with no portfolio."""
    own = portfolios.set_index("client")
    shares = {
        name: holdings.value.where(holdings.asset_class.isin(classes), 0).groupby(holdings.client).sum()
        / own.value.where(own.value > 0)
        for name, classes in _SHARES.items()
    }
    features = {
        PORTFOLIO_VALUE: profiles.assets,
        **{name: own[column] for name, column in _FIGURES.items()},
        **shares,
        "age": profiles.age,
    }
    clients = own.index if own.empty else own.index.union(profiles.index)
    return pd.DataFrame(features, clients, dtype=float).dropna(axis="columns", how="all")


def with_portfolio_figures(
    table: pd.DataFrame, features: pd.DataFrame, values: pd.Series, assets: Sequence[str]
) -> pd.DataFrame:
    """A client table's assets are older than a custodian's, as is any column that has a feature's name."""
    fresh = {name: features.get(name, values) for name in table if name in features or name in assets}
    table = table.reindex(table.index.union(features.index))
    return table.assign(
        **{name: each.reindex(table.index).fillna(table[name]) for name, each in fresh.items()}
    )
