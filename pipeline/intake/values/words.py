"""Looks headers and cells up in the table of words."""

import re
import tomllib
import unicodedata
from functools import cache, lru_cache
from importlib.resources import files

from pipeline.intake.values.currencies import without_currency

WORDS = tomllib.loads(files(__package__).joinpath("words.toml").read_text(encoding="utf-8"))
EXACT = 100  # a whole-header match ranks above this, and a stem below
PLAIN_LETTERS = str.maketrans({"ø": "o", "æ": "ae", "ł": "l", "ı": "i"})


@lru_cache(maxsize=65_536)
def fold(text: str) -> str:
    """Lower-case words without accents or punctuation: "DateOp." and "date_op" are both "date op"."""
    text = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text).casefold().translate(PLAIN_LETTERS)
    if not text.isascii():
        text = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return " ".join(re.findall(r"[^\W\d_]+|\d+", text))


@cache
def phrases(listed: str) -> list[str]:
    return [" ".join(phrase.split()) for phrase in listed.split(",") if phrase.strip()]


@cache
def pattern(listed: str) -> str:
    """A regular expression, for Python or Arrow, that finds any of the phrases as whole words."""
    return r"\b(?:" + "|".join(phrase.replace("*", r"\w*") for phrase in phrases(listed)) + r")\b"


@cache
def cell_pattern(topic: str) -> str:
    """For cells that have not been folded."""
    return f"(?i:{pattern(WORDS['cells'][topic]).replace(' ', '[-_/ ]')})"


def says(text: str, topic: str) -> bool:
    """Whether a cell contains one of the topic's phrases."""
    return bool(re.search(pattern(WORDS["cells"][topic]), fold(text)))


def is_word(text: str, topic: str) -> bool:
    """Whether a cell is nothing but one of the topic's phrases."""
    return bool(re.fullmatch(pattern(WORDS["cells"][topic]), fold(text)))


def rules_out(header: str, role: str) -> bool:
    never = WORDS["headers"][role].get("never")
    return bool(never and re.search(pattern(never), fold(header.partition("(")[0])))


@cache
def _names(role: str) -> dict[str, int]:
    names = phrases(WORDS["headers"][role].get("names", ""))
    return {name.replace(" ", ""): 2 * EXACT - place for place, name in enumerate(names)}


@lru_cache(maxsize=4_096)
def _bare(header: str) -> str:
    return re.sub(r"[\d ]", "", fold(re.sub(r"[(（].*[)）]|\[.*\]", "", without_currency(header))))


@lru_cache(maxsize=65_536)
def rank(header: str, role: str) -> int:
    """How strongly a header suggests a role; 0 if it does not."""
    if place := _names(role).get(_bare(header)):
        return place
    stems = WORDS["headers"][role].get("stems")
    return int(bool(stems and re.search(pattern(stems), fold(header)) and not rules_out(header, role)))
