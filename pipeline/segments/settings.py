"""What a table of features allows. It fits nothing, so a setting can be checked before it is saved."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from pipeline.core.errors import InputError
from pipeline.segments.features import fit_scale, impute_blanks, in_hash_order, scaled, unusable_columns
from pipeline.segments.vocabulary import mid_sentence, term_for

SAMPLE = 5_000
SMALLEST_SHARE = 0.02


@dataclass(frozen=True)
class Request:
    count: int | None
    by_silhouette: bool  # Even where the book is one crowd.
    seed: int


def usable_part(table: pd.DataFrame) -> tuple[pd.DataFrame, dict[str, str]]:
    """The clients that can be placed, on the columns that are features; and why each other column is not."""
    left_out = unusable_columns(table)
    table = table.drop(columns=list(left_out))
    table = table[table.isna().sum(axis="columns") <= table.shape[1] / 2]
    left_out |= unusable_columns(table)
    return table.drop(columns=list(left_out), errors="ignore"), left_out


def distinct_clients(points: np.ndarray) -> int:
    return len(np.unique(points, axis=0)) if points.size else 1


def check_count(count: int | None, distinct: int) -> None:
    most = min(distinct, round(1 / SMALLEST_SHARE))
    if count is not None and not 1 <= count <= most:
        raise InputError(
            f"These clients cannot form {count} segments. Ask for at least 1 and at most {most}."
        )


def named_columns(wanted: Sequence[str], features: pd.DataFrame) -> list[str]:
    """In any letter case."""
    columns = {name.casefold(): name for name in features.columns}
    if unknown := [name for name in wanted if name.casefold() not in columns]:
        raise InputError(
            f"There is no numeric column “{unknown[0]}”. Choose from: {', '.join(features.columns)}."
        )
    return list(dict.fromkeys(columns[name.casefold()] for name in wanted))


def check_features(features: pd.DataFrame) -> None:
    """Refuse columns that were chosen by name, if none of them can be a feature."""
    table, left_out = usable_part(in_hash_order(features))
    if left_out and table.columns.empty:
        name, reason = next(iter(left_out.items()))
        label = mid_sentence(term_for(name).label)
        raise InputError(f"Clients cannot be grouped by {label}. {reason} Choose another feature.")


def check_count_on(features: pd.DataFrame, count: int) -> None:
    table, _ = usable_part(in_hash_order(features))
    scales = {name: fit_scale(column) for name, column in table.items()}
    check_count(count, distinct_clients(impute_blanks(scaled(table[:SAMPLE], scales))))
