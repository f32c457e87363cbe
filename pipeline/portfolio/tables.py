"""What a run keeps of its portfolios."""

from typing import NamedTuple

import pandas as pd
import pyarrow as pa

_DATE = pa.timestamp("ms")
FIGURES = {
    "value": pa.float64(),
    "instruments": pa.int64(),
    "trades": pa.int64(),
} | dict.fromkeys(
    ["turnover", "costs", "deposits", "withdrawals", "return", "money_weighted_return"], pa.float64()
)

SCHEMAS = {
    # Figures are of the year. `value_seen` is what the files show, even where that may not be all. `unexplained` is
    # what holdings gained or lost without any activity, and a portfolio `adds_up` if that is next to nothing.
    "portfolios": pa.schema(
        {"client": pa.int64()}
        | FIGURES
        | dict.fromkeys(
            ["income", "purchases", "opening_value", "mean_value", "value_seen", "unexplained"], pa.float64()
        )
        | dict.fromkeys(["adds_up", "has_activity"], pa.bool_())
        | dict.fromkeys(["first_date", "last_date", "holdings_date", "oldest_price"], _DATE)
    ),
    # On the book's date. Cash has no instrument.
    "holdings": pa.schema(
        {"client": pa.int64()}
        | dict.fromkeys(["account", "instrument", "name", "asset_class"], pa.string())
        | {"quantity": pa.float64(), "price": pa.float64(), "price_date": _DATE, "value": pa.float64()}
    ),
    # Weekly, back from the book's date. `put_in` is the first value and the flows since; `growth` is time-weighted.
    "valuations": pa.schema(
        {
            "client": pa.int64(),
            "date": _DATE,
            "value": pa.float64(),
            "put_in": pa.float64(),
            "growth": pa.float32(),
        }
    ),
    # What the trading heatmap draws: each trade's row, day of the window and money. G is a day's total ÷ scale.
    "trading": pa.schema(
        {
            "client": pa.int64(),
            "scale": pa.float64(),
            "rows": pa.list_(pa.int64()),
            "days": pa.list_(pa.int16()),
            "amounts": pa.list_(pa.float64()),
        }
    ),
}


class Portfolios(NamedTuple):
    portfolios: pd.DataFrame
    holdings: pd.DataFrame
    valuations: pd.DataFrame


NO_PORTFOLIOS = Portfolios(*(SCHEMAS[name].empty_table().to_pandas() for name in Portfolios._fields))
NO_TRADING = SCHEMAS["trading"].empty_table().to_pandas()


def with_values(profiles: pd.DataFrame, portfolios: pd.DataFrame) -> pd.DataFrame:
    """Profiles by key, with a portfolio's value as the client's assets wherever it is known."""
    values = portfolios.set_index("client").value.dropna()
    profiles = profiles.reindex(profiles.index.union(values.index))
    return profiles.assign(assets=values.reindex(profiles.index).fillna(profiles.assets))
