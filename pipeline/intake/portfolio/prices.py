"""Puts a quoted price into the money of its row, so that quantity times price is what was paid."""

import numpy as np

from pipeline.intake.model import DecimalMark
from pipeline.intake.portfolio.arithmetic import COSTS_UNEXPLAINED, SHARE_UNEXPLAINED, nearest_scale
from pipeline.intake.portfolio.entries import PortfolioEntries
from pipeline.intake.values.currencies import resolve


def unit_prices(
    entries: PortfolioEntries,
    decimal: DecimalMark,
    quoted: np.ndarray,
    quantity: np.ndarray,
    worth: np.ndarray,
    home: str,
) -> np.ndarray:
    """`worth` is the row's money without commission, or NaN. It shows pence, percentages and options' lots."""
    own, of_price = (
        column.mapped(lambda code: resolve(code, home) or home)
        for column in (entries.currency, entries.price_currency)
    )
    is_foreign = (own.hashes() != of_price.hashes()) & ~entries.price_currency.blank() & ~own.blank()
    rate = entries.exchange_rate.values(decimal)
    with np.errstate(divide="ignore", invalid="ignore"):
        implied = np.where(quantity > 0, worth / quantity, np.nan)
        price = nearest_scale(quoted, implied)
        if "exchange_rate" in entries.columns:  # which may be quoted either way round
            for converted in (nearest_scale(quoted * rate, implied), nearest_scale(quoted / rate, implied)):
                is_nearer = np.abs(converted - implied) < np.abs(price - implied)
                price = np.where(is_nearer, converted, price)
            is_foreign &= ~(rate > 0)
    fits = np.abs(price - implied) * quantity <= SHARE_UNEXPLAINED * worth + COSTS_UNEXPLAINED
    unchecked = np.where(is_foreign | (np.abs(rate - 1) > 0), np.nan, quoted / entries.quoted_per())
    prices = np.where(np.isnan(implied), unchecked, np.where(fits & ~is_foreign, price, implied))
    return np.where(prices > 0, prices.round(10), np.nan)
