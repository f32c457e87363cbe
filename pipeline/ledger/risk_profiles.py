"""Put a firm's risk profiles, in words or on a scale, between 0 (most cautious) and 1 (most adventurous)."""

import csv
import re
from functools import cache
from importlib.resources import files
from statistics import mean

import pandas as pd

from pipeline.parties.spelling import split_words

SHORT_SCALE = 5  # Each runs from 1.
FUND_SCALE = 7
LONG_SCALE = 10
SCALES = (SHORT_SCALE, FUND_SCALE, LONG_SCALE)
PERCENT = 100
PERCENT_SHARE = 0.2  # Where fewer are above 10, they are codes such as 99 for "not assessed".
_NUMBER = r"^\D*?(?P<step>\d+(?:[.,]\d+)?)(?:\s*(?:/|out of|of|von|sur)\s*(?P<top>\d+))?\D*$"
_STATED_SCALE = r"(?:\b(?P<lowest>[01])\s*(?:-|–|to|bis|à)|/|\bof)\s*(?P<top>\d+)\b"


def risk_levels(written: pd.Series, header: str) -> pd.Series:
    """`written` is the whole book's column, since only that shows the scale. A number outranks words beside it."""
    distinct = written.dropna().unique()
    parts = pd.Series(distinct, distinct, "str").str.extract(_NUMBER)
    steps, tops = (written.map(parts[name].str.replace(",", ".").astype(float)) for name in ("step", "top"))
    lowest, highest = _scale(steps.dropna().astype(float), header)
    levels = ((steps - lowest) / (tops.fillna(highest) - lowest)).astype(float)
    in_words = written.map({text: _level_of_words(text) for text in distinct}).astype(float)
    return levels.where(levels.between(0, 1), in_words)


def _scale(steps: pd.Series, header: str) -> tuple[float, float]:
    """The header's, or else the shortest usual one that holds every client."""
    if stated := re.search(_STATED_SCALE, header):
        return int(stated["lowest"] or int(stated["top"]) != PERCENT), int(stated["top"])
    if len(steps) <= 1:  # One client's 5 could be the top or the middle.
        return 1, float("nan")
    if (steps > LONG_SCALE).mean() > PERCENT_SHARE:
        return 0, PERCENT
    highest = steps[steps <= LONG_SCALE].max()
    return 1, next(top for top in SCALES if highest <= top)


def _level_of_words(text: str) -> float | None:
    """The mean of its phrases, so that "Moderately aggressive" lies between the two."""
    levels = _levels()
    phrases = "|".join(sorted(levels, key=len, reverse=True))
    found = re.findall(
        rf"\b(?:{phrases})\b", " ".join(split_words(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text)))
    )
    return mean(levels[phrase] for phrase in found) if found else None


@cache
def _levels() -> dict[str, float]:
    """The words and their levels are model-written."""
    rows = csv.DictReader(files(__package__).joinpath("risk_words.csv").read_bytes().decode().splitlines())
    return {phrase: float(row["level"]) for row in rows for phrase in row["words"].split("|")}
