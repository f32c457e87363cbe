"""Pick out of a client table the few things that the analysis uses, by their headers."""

import re
from datetime import date

import pandas as pd

from pipeline.parties.spelling import split_words

YEAR_DAYS = 365.25
_HEADERS = {
    "age": r"^(CLIENT )?AGE\b|^ALTER$",
    "born": r"BIRTH|^DOB$|^BORN$|GEBURT",
    "assets": r"\bAU[MA]\b|ASSETS|PORTFOLIO( VALUE|$)|INVEST(ED|MENTS|ABLE)|MARKET VALUE|\bFUM\b|VERMOGEN",
    "is_vulnerable": r"VULN",
    "household": r"HOUSEHOLD( ID| NO| NUMBER| REF| NAME|$)|^FAMILY( ID| GROUP)?$",
    "next_review": r"NEXT REVIEW|REVIEW (DUE|DATE)$(?<!LAST REVIEW DATE)",
}
_NO = ("", "N", "NO", "NONE", "FALSE", "F", "0", "0.0", "NOT VULNERABLE", "N/A", "-")


def find_profiles(numbers: pd.DataFrame, details: pd.DataFrame, as_of: date) -> pd.DataFrame:
    """age, assets, is_vulnerable, household and next_review by key. Each is missing where the firm gives none."""
    clients = numbers.index.union(details.index)

    def column(name: str, *tables: pd.DataFrame) -> pd.Series:
        found = (
            rows[header]
            for rows in tables
            for header in rows
            if re.search(_HEADERS[name], " ".join(split_words(header)))
        )
        return next(found, pd.Series(dtype=float)).reindex(clients)

    def dates(name: str) -> pd.Series:
        return pd.to_datetime(column(name, details).astype("str"), format="ISO8601", errors="coerce")

    flag = column("is_vulnerable", details, numbers).astype("str").str.strip().str.upper()
    profiles = {
        "age": column("age", numbers).fillna((pd.Timestamp(as_of) - dates("born")).dt.days // YEAR_DAYS),
        "assets": column("assets", numbers),
        "is_vulnerable": (~flag.isin(_NO)).astype("boolean").mask(flag.isna()),
        "household": column("household", details, numbers).astype("str"),
        "next_review": dates("next_review").astype("datetime64[ms]"),
    }
    return pd.DataFrame(profiles).astype({"age": float, "assets": float}).rename_axis("client")
