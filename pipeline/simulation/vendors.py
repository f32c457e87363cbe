"""The town's vendors: each has a trade, a place, a price level, opening days and statement text."""

import numpy as np
import pandas as pd

from pipeline.simulation.names import PLACES, SIGNS
from pipeline.simulation.rules import TRADES

RIVALS = 6  # Vendors of one trade in one place.
LOCAL = ("shop", "stall")
WEEKDAYS = ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun")
CARD_READERS = ("", "", "", "SQ *", "SUMUP *", "ZETTLE_*")


class Vendors:
    """`table` has a row per vendor, ordered by trade, then place, then rival."""

    def __init__(self, rng: np.random.Generator) -> None:
        self._places = np.where(TRADES.channel.isin(LOCAL), len(PLACES), 1)
        self._first = (self._places.cumsum() - self._places) * RIVALS

        table = TRADES.loc[TRADES.index.repeat(self._places * RIVALS)].reset_index()
        size = len(table)
        table["place"] = table.groupby("trade").cumcount() // RIVALS
        table["level"] = np.where(table.channel == "bank", 1, rng.lognormal(0, 0.14, size))
        table["shut"] = np.where(rng.random(size) < 0.35, pd.Index(WEEKDAYS).get_indexer(table.shut), -1)
        # Some small traders appear under a company name that says nothing of their trade.
        obscure = (table.channel == "stall") & (rng.random(size) < 0.03)
        table["names"] = table.names.mask(obscure, "{} & SONS|{} TRADING LTD|K M {} LTD")
        table["mcc"] = table.mcc.mask(obscure).astype("Int32")
        table["merchant"] = [
            _statement_text(*vendor, rng)
            for vendor in zip(table.names, table.channel, table.place, strict=True)
        ]
        self.table = table

    def find(self, trade: str | np.ndarray, place: np.ndarray | int, rival: np.ndarray) -> np.ndarray:
        """Rows of `table`, for a trade's name or rows of TRADES. Only local trades differ by place."""
        row = TRADES.index.get_loc(trade) if isinstance(trade, str) else trade
        return self._first[row] + place % self._places[row] * RIVALS + rival

    def charge(self, vendor: np.ndarray, pounds: np.ndarray) -> np.ndarray:
        """Pence charged, at the vendor's price level and rounded as the trade does: £3.45, £19.99, £40."""
        level, step, less = (self.table[column].to_numpy()[vendor] for column in ("level", "step", "less"))
        return np.maximum(np.rint(100 * pounds * level / step), 1).astype(np.int64) * step - less


def _statement_text(names: str, channel: str, place: int, rng: np.random.Generator) -> str:
    def pick(options: tuple[str, ...] | list[str]) -> str:
        return options[rng.integers(len(options))]

    name = pick(names.split("|")).format(pick(SIGNS))
    if channel not in LOCAL:
        return name
    reader = pick(CARD_READERS) if channel == "stall" else ""
    branch = pick(("", f" {PLACES[place]}", f" {rng.integers(2000):04}"))
    return reader + name + branch
