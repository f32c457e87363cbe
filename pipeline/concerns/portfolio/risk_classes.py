"""Risk classes, from 1 to 7, as funds state them: by yearly volatility."""

from bisect import bisect_right
from collections.abc import Mapping
from math import hypot

import numpy as np

from pipeline.concerns.limits import PortfolioLimits
from pipeline.core.activity import AssetClass

CAUTIOUS_LEVEL, ADVENTUROUS_LEVEL = 0.15, 0.85  # Where those words fall among profiles from 0 to 1.
# The top of each class. The last has none, and is given one to measure against.
TOP_1, TOP_2, TOP_3, TOP_4, TOP_5, TOP_6, TOP_7 = 0.005, 0.02, 0.05, 0.1, 0.15, 0.25, 0.4
_TOPS = (TOP_1, TOP_2, TOP_3, TOP_4, TOP_5, TOP_6, TOP_7)
RISK_CLASSES = range(1, len(_TOPS) + 1)
# Round figures, model-written, for what a broad holding of each kind swings by in a year.
BOND_SWINGS, MIXED_SWINGS, EQUITY_SWINGS, LEVERAGED_SWINGS, CRYPTO_SWINGS = 0.05, 0.09, 0.16, 0.5, 0.6
BONDS = (AssetClass.BONDS, AssetClass.BOND_FUND)
RISKY = {
    AssetClass.MIXED_FUND: MIXED_SWINGS,
    AssetClass.OTHER: MIXED_SWINGS,
    AssetClass.SHARES: EQUITY_SWINGS,
    AssetClass.EQUITY_FUND: EQUITY_SWINGS,
    AssetClass.LEVERAGED: LEVERAGED_SWINGS,
    AssetClass.CRYPTO: CRYPTO_SWINGS,
}


def class_of_volatility(volatility: float) -> int:
    return bisect_right(_TOPS[:-1], volatility) + 1


def class_of_mix(shares: Mapping[str, float]) -> int:
    """From each asset class's share of the value. Risky holdings move together, and bonds apart from them."""
    risky = sum(shares.get(name, 0) * swings for name, swings in RISKY.items())
    return class_of_volatility(hypot(risky, BOND_SWINGS * sum(shares.get(name, 0) for name in BONDS)))


def highest_class(profile: float, limits: PortfolioLimits) -> int:
    """That suits the nearest of the policy's profiles."""
    return limits.risk_classes[abs(_levels(limits) - profile).argmin()]


def highest_volatility(profile: float, limits: PortfolioLimits) -> float:
    """A profile between two of the policy's has a limit between theirs."""
    tops = [_TOPS[each - 1] for each in limits.risk_classes]
    return float(np.interp(profile, _levels(limits), tops))


def _levels(limits: PortfolioLimits) -> np.ndarray:
    return np.linspace(CAUTIOUS_LEVEL, ADVENTUROUS_LEVEL, len(limits.risk_classes))
