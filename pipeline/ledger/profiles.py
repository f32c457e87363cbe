"""The few things in a client table that the analysis uses, from the columns that were given those meanings."""

from collections.abc import Mapping, Sequence
from datetime import date
from functools import reduce

import pandas as pd

from pipeline.ledger.risk_profiles import risk_levels

Meanings = Mapping[str, Sequence[str]]  # The headers that have each role, the latest table's first.
YEAR_DAYS = 365.25
_NO = ("", "N", "NO", "NONE", "FALSE", "F", "0", "0.0", "NOT VULNERABLE", "N/A", "-", "NEIN", "NON", "NEE")
_NOT_KNOWN = ("UNKNOWN", "NOT KNOWN", "NOT ASSESSED", "TBC", "TBD", "?")


def find_profiles(
    numbers: pd.DataFrame, details: pd.DataFrame, meanings: Meanings, as_of: date
) -> pd.DataFrame:
    """By key, each missing where the firm gives none. `risk_profile` needs the whole book's rows, for its scale."""
    clients = numbers.index.union(details.index)

    def columns(role: str, *tables: pd.DataFrame) -> list[pd.Series]:
        return [rows[header] for header in meanings.get(role, ()) for rows in tables if header in rows]

    def column(role: str, *tables: pd.DataFrame) -> pd.Series:
        found = [each.reindex(clients) for each in columns(role, *tables)]
        return reduce(pd.Series.combine_first, found) if found else pd.Series(index=clients, dtype=float)

    def dates(role: str) -> pd.Series:
        return pd.to_datetime(column(role, details).astype("str"), format="ISO8601", errors="coerce")

    flag = column("vulnerable", details, numbers).astype("str").str.strip().str.upper()
    profiles = {
        "age": column("age", numbers).fillna((pd.Timestamp(as_of) - dates("birth")).dt.days // YEAR_DAYS),
        "assets": column("assets", numbers),
        "is_vulnerable": (~flag.isin(_NO)).astype("boolean").mask(flag.isna() | flag.isin(_NOT_KNOWN)),
        "household": column("household", details, numbers).astype("str"),
        "next_review": dates("next_review").astype("datetime64[ms]"),
        "last_review": dates("last_review").astype("datetime64[ms]"),
        "last_contact": dates("last_contact").astype("datetime64[ms]"),
        **_risk(columns("risk", details, numbers)).reindex(clients),
    }
    return pd.DataFrame(profiles).astype({"age": float, "assets": float}).rename_axis("client")


def _risk(columns: list[pd.Series]) -> pd.DataFrame:
    """From the first column that can be read for the client."""
    found = pd.DataFrame(
        {"risk_profile": pd.Series(dtype=float), "risk_profile_name": pd.Series(dtype="str")}
    )
    for column in columns:
        written = column.dropna().astype("str").str.removesuffix(".0")
        levels = risk_levels(written, str(column.name))
        found = pd.concat([found, pd.DataFrame({"risk_profile": levels, "risk_profile_name": written})])
    found = found.sort_values("risk_profile", key=pd.isna, kind="stable")
    return found[~found.index.duplicated()]
