"""Decide which columns are features, and put them on one scale."""

import numpy as np
import pandas as pd

from pipeline.segments.model import Scale
from pipeline.segments.vocabulary import names_an_identifier, term_for

HEAVY_SKEW = 1.0
DONORS = 2_000
LARGEST = 1e100  # Beyond this a value is a placeholder, and its cube would overflow.


def in_hash_order(features: pd.DataFrame) -> pd.DataFrame:
    """Sort rows by a hash of the id and columns by name, so that any leading rows are a fair sample."""
    table = features.astype(float).sort_index().sort_index(axis="columns")
    table = table.iloc[np.argsort(id_hashes(table.index), kind="stable")]
    # Rounding clears the dust that spreadsheets leave, such as 1e-17 for zero.
    return table.where(table.abs() < LARGEST).round(9)


def id_hashes(ids: pd.Index) -> np.ndarray:
    return pd.util.hash_array(ids.to_numpy(dtype=object), categorize=False)


def unusable_columns(table: pd.DataFrame) -> dict[str, str]:
    reasons = {}
    for name, column in table.items():
        known = column.dropna()
        if known.empty:
            reasons[name] = "It is empty."
        elif known.min() == known.max():
            reasons[name] = "It is the same for every client."
        elif names_an_identifier(name) or (not term_for(name).money and _looks_like_serials(known)):
            reasons[name] = "It looks like an id."
        elif len(known) < len(column) / 2:
            reasons[name] = "It is blank for most clients."
    return reasons


def _looks_like_serials(values: pd.Series) -> bool:
    """Whole numbers that never repeat, and either run nearly unbroken or are all equally long."""
    if len(values) < 20 or (values % 1).any() or not values.is_unique:
        return False
    unbroken = values.max() - values.min() < 1.5 * len(values)
    return unbroken or (values.min() >= 1e7 and len(f"{values.min():.0f}") == len(f"{values.max():.0f}"))


def fit_scale(column: pd.Series) -> Scale:
    values = column.dropna().to_numpy()
    term = term_for(column.name)
    log_unit = None if term.share else _log_unit(values, term.money)
    values = _logged(values, log_unit)
    floor, ceiling = _fences(values)
    values = values.clip(floor, ceiling)
    deviation = values.std() or 1.0
    return Scale(log_unit=log_unit, floor=floor, ceiling=ceiling, mean=values.mean(), deviation=deviation)


def scaled(table: pd.DataFrame, scales: dict[str, Scale]) -> np.ndarray:
    """Clients × features, in deviations from the mean. Blanks stay NaN."""
    points = np.empty((len(table), len(scales)))
    for position, (name, scale) in enumerate(scales.items()):
        values = _logged(table[name].to_numpy(), scale.log_unit).clip(scale.floor, scale.ceiling)
        points[:, position] = (values - scale.mean) / scale.deviation
    return points


def grain(table: pd.DataFrame, scales: dict[str, Scale]) -> np.ndarray:
    """How far each scaled value is from the next that its column can hold: large for small counts."""
    steps = table.apply(lambda column: column.drop_duplicates().sort_values().diff().min()).fillna(0)
    return np.nan_to_num(scaled(table + steps / 2, scales) - scaled(table - steps / 2, scales))


def impute_blanks(points: np.ndarray) -> np.ndarray:
    """Fill each blank from the most similar client who has that value. For fitting only; never shown."""
    filled = points.copy()
    blank = np.isnan(points)
    zeroed = np.nan_to_num(points)
    for column in np.flatnonzero(blank.any(axis=0)):
        donors = np.flatnonzero(~blank[:, column])[:DONORS]
        takers = np.flatnonzero(blank[:, column])
        if not donors.size:
            filled[:, column] = 0  # Equal for everyone, so it plays no part.
            continue
        # A donor's own blank counts as a random client's value: mean 0 and variance 1.
        squares = zeroed[donors] ** 2 + blank[donors]
        for rows in np.array_split(takers, len(takers) // 500 + 1):
            distances = ~blank[rows] @ squares.T - 2 * zeroed[rows] @ zeroed[donors].T
            filled[rows, column] = points[donors[distances.argmin(axis=1)], column]
    return filled


def _log_unit(values: np.ndarray, money: bool) -> float | None:
    """The size below which the log turns linear, or None for a feature that needs no log."""
    unit = float(np.quantile(np.abs(values[values != 0]), 0.05)) if values.any() else 1.0
    skew = _skew(values)
    heavy = skew > HEAVY_SKEW or (skew < -HEAVY_SKEW and np.median(values) <= 0)
    # Two groups of wealth can be a hundred times apart and yet show little skew.
    wide = values.min() > 0 and np.quantile(values, 0.95) > 10 * unit
    helps = money or abs(_skew(_logged(values, unit))) < skew + 0.5
    return unit if heavy or (wide and helps) else None


def _logged(values: np.ndarray, unit: float | None) -> np.ndarray:
    return values if unit is None else np.arcsinh(values / unit)


def _skew(values: np.ndarray) -> float:
    values = values.clip(*_fences(values))
    return float((((values - values.mean()) / (values.std() or 1.0)) ** 3).mean())


def _fences(values: np.ndarray) -> tuple[float, float]:
    """Limits wide enough to spare any real tail, so that one mistyped value cannot flatten a feature."""
    low, high = np.quantile(values, [0.01, 0.99], method="nearest")
    reach = (high - low) or np.ptp(values)
    return low - reach, high + reach
