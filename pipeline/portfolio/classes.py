"""A security's class, from the file's word for its type and else from its name."""

import re
from functools import cache, lru_cache
from pathlib import Path

from pipeline.core.activity import AssetClass
from pipeline.parties.spelling import split_words
from pipeline.parties.tables import phrases_of, read_toml

_CLASSES = frozenset(AssetClass)
_CERTAIN_TYPES = _CLASSES - {AssetClass.SHARES, AssetClass.BONDS, AssetClass.UNKNOWN}
_COUPON = re.compile(r"\d ?%.*\b(?:20\d\d|\d\d?/\d\d)")  # And a date of maturity.
_HELD_DIRECTLY = {"bonds": AssetClass.BONDS, "shares": AssetClass.SHARES}
_IN_A_FUND = {"bonds": AssetClass.BOND_FUND, "shares": AssetClass.EQUITY_FUND}
_EITHER_WAY = {"mixed": AssetClass.MIXED_FUND, "other": AssetClass.OTHER}


@lru_cache(100_000)
def class_of(name: str, security_type: str) -> AssetClass:
    if security_type.capitalize() in _CERTAIN_TYPES:
        return AssetClass(security_type.capitalize())
    typed, named = _topics(security_type), _topics(name)
    for each in (AssetClass.CASH, AssetClass.LEVERAGED, AssetClass.CRYPTO):
        # Some files type every position as Cash or Margin, for the kind of account.
        if each in named or (each in typed and not {"company", "shares", "index"} & named):
            return each

    is_fund = "fund" in typed | named
    named_holds = "bonds" if _COUPON.search(name) else _holds(named)
    # Files call anything that trades on an exchange a stock, so a fund's own name comes first.
    holds = (named_holds or _holds(typed)) if is_fund else (_holds(typed) or named_holds)
    if not is_fund and "company" in named and not _holds(typed) and not _COUPON.search(name):
        holds = "shares"
    if not holds and is_fund and "index" in named:
        holds = "shares"
    return ((_IN_A_FUND if is_fund else _HELD_DIRECTLY) | _EITHER_WAY).get(holds, AssetClass.UNKNOWN)


def _holds(topics: set[str]) -> str:
    return next((each for each in ("mixed", "bonds", "other", "shares") if each in topics), "")


def _topics(text: str) -> set[str]:
    words = f" {' '.join(split_words(text))} "
    lists = _lists()
    plain = lists["not_classes"].sub(" ", words)
    return {
        topic for topic, phrases in lists.items() if phrases.search(plain if topic in _CLASSES else words)
    }


@cache
def _lists() -> dict[str, re.Pattern[str]]:
    tables = read_toml(Path(__file__).with_suffix(".toml"))
    lists = (
        tables["classes"]
        | tables["holds"]
        | tables["words"]
        | {"not_classes": tables["not_classes"]["words"]}
    )
    return {
        topic: re.compile(f" (?:{'|'.join(' '.join(split_words(each)) for each in phrases_of(listed))})S? ")
        for topic, listed in lists.items()
    }
