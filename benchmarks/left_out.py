"""Each bank of the corpus, left out in turn: python -m benchmarks.left_out

The lists were written with the corpus in view. So a bank is left out by taking away every listed phrase that its lines
have and no other bank's do, as if nothing could have been known about it from elsewhere: first its wording alone, and
then the names and trades of its payees too.
"""

import sys
import tomllib
from typing import Any
from unittest.mock import patch

import pandas as pd

from pipeline.parties.spelling import split_words
from pipeline.parties.tables import phrases_of
from tests.pipeline.parties.corpus import read_corpus


def plain(text: str) -> str:
    return "".join(f" {word} " for word in split_words(text) if word.isalpha() and word != "X")


def without_phrases(tables: Any, own: str, others: str) -> Any:
    if isinstance(tables, dict):
        return {name: without_phrases(each, own, others) for name, each in tables.items()}
    if not isinstance(tables, str):
        return tables
    return ",".join(each for each in phrases_of(tables) if plain(each) not in own or plain(each) in others)


def forget_tables() -> None:
    for name, module in list(sys.modules.items()):
        for value in vars(module).values() if name.startswith("pipeline.parties") else []:
            if hasattr(value, "cache_clear"):
                value.cache_clear()


def right_when_left_out(lines: pd.DataFrame, is_own: pd.Series, only_wording: bool) -> pd.Series:
    own, others = ("|".join(lines.text[each].map(plain)) for each in (is_own, ~is_own))
    loads = tomllib.loads

    def load(text: str) -> dict[str, Any]:
        tables = loads(text)
        cut = {name: each for name, each in tables.items() if name == "wording" or not only_wording}
        return tables | without_phrases(cut, own, others)

    with patch("tomllib.loads", load):
        forget_tables()
        return read_corpus().is_right[is_own]


if __name__ == "__main__":
    lines = read_corpus()
    banks = lines.groupby(["country", "bank"]).ngroup()
    measures = {"without_its_wording": True, "without_its_payees_too": False}
    for name, only_wording in measures.items():
        lines[name] = pd.concat(
            right_when_left_out(lines, banks == bank, only_wording) for bank in banks.unique()
        )
    for by in (["country", "bank"], ["country"]):
        print(lines.groupby(by)[["is_right", *measures]].mean().round(2).to_string())
