"""Weigh what is known about each payment, in order of trust."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from pipeline.categories.bank_categories import suggest_category
from pipeline.categories.names import Category
from pipeline.categories.spelling import split_words
from pipeline.categories.tables import read_lists
from pipeline.categories.verdict import UNKNOWN, Verdict

if TYPE_CHECKING:
    import pandas as pd


def categorise(
    texts: pd.DataFrame, corrections: Mapping[str, Category] = {}, mappings: Mapping[str, Category] = {}
) -> pd.DataFrame:
    """merchant_key, category, confidence and source for each row of `texts`, on the same index."""
    import pandas as pd

    known = {phrase.upper(): category for _, category, phrase in read_lists("words.toml")}
    given = texts.reindex(columns=["merchant", "file_category"]).astype("string").fillna("")
    rows = []
    for merchant, name in given.itertuples(index=False):
        words = split_words(merchant)
        key = " ".join(word for word in words if word.isalpha()).title() or merchant
        found = [known[word] for word in words if word in known]
        suggested, clear = (mappings[name], True) if name in mappings else suggest_category(name)
        verdict = UNKNOWN
        if key in corrections:
            verdict = Verdict(corrections[key], 1.0, "correction")
        elif suggested and suggested != Category.UNCATEGORISED and (clear or not found):
            verdict = Verdict(suggested, 0.95 if clear else 0.5, "file")
        elif found or merchant.isdigit():
            verdict = Verdict(found[-1] if found else Category.TRANSFER, 0.85, "words")
        rows.append((key, str(verdict.category), verdict.confidence, verdict.source))
    return pd.DataFrame(rows, index=texts.index, columns=["merchant_key", "category", "confidence", "source"])
