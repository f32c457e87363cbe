"""Pick out of a client table the few things that the analysis uses, by their headers."""

import re
from collections.abc import Iterator, Sequence
from datetime import date

import pandas as pd

from pipeline.ledger.risk_profiles import risk_levels
from pipeline.parties.spelling import split_words

YEAR_DAYS = 365.25
_HEADERS = {
    "age": r"^(CLIENT )?AGE\b|^ALTER$",
    "born": r"BIRTH|^DOB$|^BORN$|GEBURT",
    "assets": r"\bAU[MA]\b|ASSETS|PORTFOLIO( VALUE|$)|INVEST(ED|MENTS|ABLE)|MARKET VALUE|\bFUM\b|VERMOGEN",
    "is_vulnerable": r"VULN",
    "household": r"HOUSEHOLD( ID| NO| NUMBER| REF| NAME|$)|^FAMILY( ID| GROUP)?$",
    "next_review": r"NEXT REVIEW|REVIEW (DUE|DATE)$(?<!LAST REVIEW DATE)",
    "last_review": r"(LAST|LATEST|PREVIOUS) (\w+ )?(REVIEW|QUESTIONNAIRE)(ED)?( DATE| ON|$)|^REVIEWED( ON)?$"
    r"|LETZTE\w* (UBERPRUFUNG|BERATUNG)|DERNIERE? (REVUE|BILAN)",
    "risk": r"^(?!.*\b(AML|KYC|PEP|CREDIT|CHURN|FRAUD|COUNTRY|COMPLIANCE|DATE|DATUM|CAPACITY|PORTFOLIO)\b).*"
    r"(ATTITUDE TO RISK|\bATR\b|^RISK$|RISK ?(PROFILE|LEVEL|TOLERANCE|APPETITE|ATTITUDE|SCORE|RATING|NUMBER|CLASS|"
    r"CATEGORY|GRADE|BAND|GROUP)|INVEST(OR|MENT) ?PROFILE|RISIKO ?(PROFIL|KLASSE|BEREITSCHAFT|NEIGUNG|STUFE|TOLERANZ)|"
    r"ANLEGER ?(PROFIL|TYP)|ANLAGE ?(PROFIL|STRATEGIE)|(PROFIL|NIVEAU|TOLERANCE) \w+ RISQUE|PROFIL (D )?INVESTISSEUR)",
}
_NO = ("", "N", "NO", "NONE", "FALSE", "F", "0", "0.0", "NOT VULNERABLE", "N/A", "-")


def find_profiles(numbers: pd.DataFrame, details: pd.DataFrame, as_of: date) -> pd.DataFrame:
    """By key, each missing where the firm gives none. `risk_profile` needs the whole book's rows, for its scale."""
    clients = numbers.index.union(details.index)

    def column(name: str, *tables: pd.DataFrame) -> pd.Series:
        return next(_columns(name, *tables), pd.Series(dtype=float)).reindex(clients)

    def dates(name: str) -> pd.Series:
        return pd.to_datetime(column(name, details).astype("str"), format="ISO8601", errors="coerce")

    flag = column("is_vulnerable", details, numbers).astype("str").str.strip().str.upper()
    profiles = {
        "age": column("age", numbers).fillna((pd.Timestamp(as_of) - dates("born")).dt.days // YEAR_DAYS),
        "assets": column("assets", numbers),
        "is_vulnerable": (~flag.isin(_NO)).astype("boolean").mask(flag.isna()),
        "household": column("household", details, numbers).astype("str"),
        "next_review": dates("next_review").astype("datetime64[ms]"),
        "last_review": dates("last_review").astype("datetime64[ms]"),
        **_risk(numbers, details).reindex(clients),
    }
    return pd.DataFrame(profiles).astype({"age": float, "assets": float}).rename_axis("client")


def gives_assets(headers: Sequence[str]) -> bool:
    return next(_columns("assets", pd.DataFrame(columns=headers)), None) is not None


def _columns(name: str, *tables: pd.DataFrame) -> Iterator[pd.Series]:
    for rows in tables:
        for header in rows:
            words = split_words(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", header))
            if re.search(_HEADERS[name], " ".join(words)):
                yield rows[header]


def _risk(numbers: pd.DataFrame, details: pd.DataFrame) -> pd.DataFrame:
    """From the first column that can be read for the client. Words come first, as they need no scale."""
    found = pd.DataFrame(
        {"risk_profile": pd.Series(dtype=float), "risk_profile_name": pd.Series(dtype="str")}
    )
    for column in _columns("risk", details, numbers):
        written = column.dropna().astype("str").str.removesuffix(".0")
        levels = risk_levels(written, str(column.name))
        found = pd.concat([found, pd.DataFrame({"risk_profile": levels, "risk_profile_name": written})])
    found = found.sort_values("risk_profile", key=pd.isna, kind="stable")
    return found[~found.index.duplicated()]
