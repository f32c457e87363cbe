"""The tables that define the town. README.md explains their columns."""

from pathlib import Path

import pandas as pd


def _table(name: str) -> pd.DataFrame:
    return pd.read_csv(Path(__file__).parent / "tables" / f"{name}.csv", dtype={"weekdays": str})


ARCHETYPES = _table("archetypes")
TRADES = _table("trades").set_index("trade")
HABITS = _table("habits")
SCHEDULES = _table("schedules")
