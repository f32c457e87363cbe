"""What a text says has happened in a portfolio."""

import re
import tomllib
from collections.abc import Mapping
from enum import IntEnum, auto
from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple

from pipeline.core.activity import Activity
from pipeline.intake.model import LEAVE_OUT
from pipeline.intake.values.words import fold, pattern, phrases

WORDS = tomllib.loads(files(__package__).joinpath("activities.toml").read_text(encoding="utf-8"))
BLANK = "(blank)"  # stands for a row with no text at all
SIDE = re.compile(r"([BS]) \d[\d.,]* .*@")  # as in "B 100 KSTL @ 8.20"
REFERENCE = re.compile(r"\w{0,3}\W?\d{4}[\w-]*")


class Kind(IntEnum):
    """The lists of activities.toml. A row's figures then narrow its kind down to an Activity."""

    VAGUE = 0
    UNKNOWN = auto()
    BANK = auto()  # a row of a bank account
    UNWANTED = auto()
    BUY = auto()
    SELL = auto()
    TRADE = auto()
    REINVESTMENT = auto()
    SUBSCRIPTION = auto()
    SWEEP = auto()
    MATURITY = auto()
    DIVIDEND = auto()
    INTEREST = auto()
    FEE = auto()
    TAX = auto()
    DEPOSIT = auto()
    WITHDRAWAL = auto()
    CASH = auto()
    TRANSFER = auto()
    SPLIT = auto()
    CONVERSION = auto()
    PAYMENT = auto()
    COLLECTION = auto()
    HOLDING = auto()


UNSIDED = (Kind.TRADE, Kind.REINVESTMENT)
# "Transfer to ISA" may be written on both of its sides, and "Transfer out" on only one.
HINTED, SAID = 1, 2


class Meaning(NamedTuple):
    kind: Kind
    way: int = 0  # HINTED or SAID if by its words something comes in, and negative if it goes out
    undoes: bool = False  # as a cancellation or a refund does
    leads: bool = True  # whether the text starts with it


OF_ACTIVITY = {
    activity.value: Meaning(Kind[activity.name]) for activity in Activity if "_" not in activity.name
} | {
    Activity.TRANSFER_IN.value: Meaning(Kind.TRANSFER, SAID),
    Activity.TRANSFER_OUT.value: Meaning(Kind.TRANSFER, -SAID),
    LEAVE_OUT: Meaning(Kind.UNWANTED),
}


def words_of(text: str) -> str:
    """Folded, and without numbers."""
    return " ".join(word for word in fold(text).split() if not word.isdigit())


def has_word(text: str, topic: str) -> bool:
    return bool(_finder(WORDS["words"][topic]).search(fold(text)))


def starts_with_word(text: str, topic: str) -> bool:
    return bool(_finder(WORDS["words"][topic]).match(fold(text)))


def is_only_word(text: str, topic: str) -> bool:
    return bool(_finder(WORDS["words"][topic]).fullmatch(fold(text)))


def answer_for(text: str, answers: Mapping[str, str]) -> str | None:
    """That of the longest text which this one starts with."""
    starts = {_answer_key(start): answer for start, answer in answers.items()}
    fitting = [start for start in starts if _answer_key(text).startswith(start)]
    return starts[max(fitting, key=len)] if fitting else None


def answered(text: str, answers: Mapping[str, str]) -> Meaning | None:
    return OF_ACTIVITY[answer] if answers and (answer := answer_for(text, answers)) else None


def _answer_key(text: str) -> str:
    return f"{fold(text) or fold(BLANK)} "


@lru_cache(maxsize=65_536)
def meaning_of(text: str, with_codes: bool = False) -> Meaning:
    words = words_of(text)
    if not words or REFERENCE.fullmatch(text):
        return Meaning(Kind.UNKNOWN if with_codes and text.isdigit() and len(text) < 4 else Kind.VAGUE)
    if with_codes and words in _codes() and not any(map(str.isdigit, text)):
        return Meaning(_codes()[words], _way(words, len(words)))
    if side := SIDE.match(text):
        return Meaning(_codes()[side[1].lower()])
    found = _phrases_in(words)
    if not found:
        return Meaning(Kind.VAGUE if _finder(WORDS["phrases"]["vague"]).fullmatch(words) else Kind.UNKNOWN)
    start, end, kind = found[0]
    # "Dividend tax" is a tax, and "Wire transfer fee" a fee.
    for next_start, next_end, next_kind in found[1:]:
        is_charged = kind == Kind.TRADE and next_kind == Kind.FEE  # as an "Exchange connection fee" is
        if words[end:next_start].strip() not in ("", "by", "via") and not is_charged:
            break
        if next_end > end:
            narrows = kind in (Kind.TRADE, Kind.CASH, Kind.COLLECTION) and next_kind != Kind.COLLECTION
            is_cost = next_kind in (Kind.FEE, Kind.TAX) and kind != Kind.TAX
            end, kind = next_end, next_kind if narrows or is_cost else kind
    nearby = " ".join([words[:end], *words[end:].split()[:1]])
    return Meaning(kind, _way(words, end), has_word(nearby, "undoes"), words[:start].count(" ") < 2)


@lru_cache(maxsize=65_536)
def without_kind(text: str, kind: Kind) -> tuple[str, str]:
    """The text without the kind's words where they open it, and without them and all that follows."""
    text = re.sub(r"^[BS] (?=[A-Z\d]+$)", "", text)  # a side, whose quantity has gone
    words = list(re.finditer(r"[^\W\d_]+", text))
    folded = [fold(word[0]).replace(" ", "") for word in words]
    joined = " ".join(folded)
    found = [
        (words[joined[:start].count(" ")].start(), words[joined[:end].count(" ")].end())
        for start, end, each in _phrases_in(joined)
        if each == kind or (kind in UNSIDED and each in (Kind.BUY, Kind.SELL))
    ]
    if not found:
        return text, text
    (start, end), (last, _) = found[0], found[-1]
    rest = re.sub(r"^\W*((?i:of|on|from|received|reinvested)\b\W*)?", "", text[end:])
    return rest if start == 0 else text, text[:last].rstrip(" -:,")


def _phrases_in(words: str) -> list[tuple[int, int, Kind]]:
    """The start, end and kind of each: the earliest first, and of those the longest."""
    ignored = [match.span() for match in _finder(WORDS["words"]["ignored"]).finditer(words)]
    found = [
        (match.start(), match.end(), kind)
        for kind, finder in _kinds()
        for match in finder.finditer(words)
        if not any(start <= match.start() and match.end() <= end for start, end in ignored)
    ]
    return sorted(found, key=lambda each: (each[0], -each[1], each[2] not in (Kind.TAX, Kind.FEE)))


def _way(words: str, end: int) -> int:
    """By the words up to `end`, where the kind's phrase ends, and the next. Words for both ways say nothing."""
    blanked = _finder(WORDS["words"]["manner"]).sub(lambda found: " " * len(found[0]), words)
    after = blanked[end:].split()
    nearby = " ".join([blanked[:end], *after[:1], *(word for word in after[-1:] if word in ("in", "out"))])
    for sureness, listed in WORDS["ways"].items():
        comes, goes = (bool(_finder(each).search(nearby)) for each in listed)
        if comes or goes:
            return (comes - goes) * (
                SAID if sureness != "hinted" else 0 if names_both_ends(words) else HINTED
            )
    return 0


def names_both_ends(text: str) -> bool:
    """As "Transfer from GIA to ISA" does."""
    return all(_finder(each).search(fold(text)) for each in WORDS["ways"]["hinted"])


@cache
def _finder(listed: str) -> re.Pattern[str]:
    return re.compile(pattern(",".join(sorted(phrases(listed), key=len, reverse=True))))


@cache
def _kinds() -> list[tuple[Kind, re.Pattern[str]]]:
    return [
        (Kind[name.upper()], _finder(listed)) for name, listed in WORDS["phrases"].items() if name != "vague"
    ]


@cache
def _codes() -> dict[str, Kind]:
    return {code: Kind[name.upper()] for name, listed in WORDS["codes"].items() for code in phrases(listed)}
