"""Payments in the making: a frame of client row, day number, vendor row and pence (spending negative)."""

import numpy as np
import pandas as pd


def payments(client: np.ndarray, day: np.ndarray, vendor: np.ndarray, pence: np.ndarray) -> pd.DataFrame:
    """The arguments broadcast against each other."""
    columns = (column.ravel() for column in np.broadcast_arrays(client, day, vendor, pence))
    return pd.DataFrame(dict(zip(("client", "day", "vendor", "pence"), columns, strict=True)))


def while_open(ledger: pd.DataFrame, people: pd.DataFrame) -> pd.DataFrame:
    """The payments made while their account was in use."""
    first, last = people.first_day.to_numpy(), people.last_day.to_numpy()
    return ledger[(ledger.day >= first[ledger.client]) & (ledger.day <= last[ledger.client])]
