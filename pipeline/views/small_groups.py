"""Keep a table of groups from saying anything about fewer than five clients."""

from collections.abc import Mapping

import pandas as pd

from pipeline.run.summary import SMALLEST_ANONYMOUS_GROUP

POOLED = "Smaller groups together"


def pooled(groups: pd.Series) -> pd.Series:
    """Each client's group, with the smallest merged until none is too small. Empty if that leaves just one."""
    sizes = groups.value_counts().sort_index().sort_values(kind="stable")
    merged = list(sizes.index[sizes < SMALLEST_ANONYMOUS_GROUP])
    if merged and sizes[merged].sum() < SMALLEST_ANONYMOUS_GROUP:
        merged = list(sizes.index[: len(merged) + 1])
    groups = groups.mask(groups.isin(merged), POOLED)
    return groups if groups.nunique() > 1 else groups[:0]


def to_hide(clients: Mapping[str, int]) -> set[str]:
    """Which groups' figures to hide, given how many clients are behind each figure.

    The total less the rest would give a hidden figure away, so those hidden must together have enough clients too.
    """
    hidden = {group for group, count in clients.items() if 0 < count < SMALLEST_ANONYMOUS_GROUP}
    # The smallest other figure is the least loss. Zeros help only where there is no other.
    for group in sorted(
        clients.keys() - hidden, key=lambda group: (not clients[group], clients[group], group)
    ):
        if not hidden or sum(clients[each] for each in hidden) >= SMALLEST_ANONYMOUS_GROUP:
            break
        hidden.add(group)
    return hidden


def as_ranges(counts: Mapping[str, int]) -> dict[str, tuple[int, int]]:
    """The least and the most that each hidden count is said to be.

    A reader can work out their total, so the ranges widen until it leaves every count in doubt. They must leave
    room for two above their lower ends, since a reader also knows that something small was worth hiding.
    """
    total, width = sum(counts.values()), SMALLEST_ANONYMOUS_GROUP
    while True:
        least = {group: count // width * width for group, count in counts.items()}
        spare = total - sum(least.values())
        if (spare >= 2 or not any(least.values())) and spare < len(counts) * (width - 1):
            return {group: (low, low + width - 1) for group, low in least.items()}
        width *= 2
