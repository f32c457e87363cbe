"""Blank out what differs from one payment to the next, in columns, so that each wording is read only once.

Each stand-in is itself a date, a reference or a number, so it ends a name just as the original did.
"""

import re
from functools import cache

import pyarrow as pa
import pyarrow.compute as pc

from pipeline.categories.lexicon import listed_brands
from pipeline.categories.party_kinds import kind_table

_MONTH = "(?:JAN|FEB|MAR|APR|MAY|JUN|JUL|AUG|SEP|OCT|NOV|DEC)"
_DATE = rf"\d\d? ?{_MONTH}(?: ?\d\d?\d?\d?)?|\d+[/.-]\d\d+[/.-]\d+|\d\d[/:]\d\d|{_MONTH}\d\d"
# A name can hold a number too, but in one piece and beside a whole word: BET365, 888SPORT, PLUS500UK.
_REFERENCE = (
    r"\d{6,}|[A-Z]{0,4}\d+[A-Z]+\d\w*|[A-Z]{1,2}\d\d\w{2,}|[A-Z]{0,4}\d{3,}[A-Z]|\d{3,}[A-Z]{2}"
    r"|[A-F]{1,2}\d[\dA-F]{2,}|[A-F]{3}\d[\dA-F]+|\d[A-F][\dA-F]{3,}|\d\d+[A-F]{3,}|[A-F]{4,5}\d[\dA-F]{2,}"
    r"|[A-F]{6,}\d[\dA-F]*|[A-F]{8,}|[A-Z]{5,7}\d[A-Z]+\d\w*|[B-DF-HJ-NP-TV-Z]{5}[A-Z]{0,3}\d\w+"
)
_LONG = {rf"\b(?:{_DATE})\b": "1/1", rf"\b(?:{_REFERENCE})\b": "X0000"}
_SHORT = {
    r"^(.{15} )\d\d$": r"\100",  # What is left of a reference in a text that was cut at 18.
    r"^(.{16} )\d$": r"\10",
    r"\b\d{3}\b": "000",
    r" (?:\d\d?[A-Z]{1,2}|[A-F]{1,2}\d\d|\d\d/\d?|\d\d/\d\d/\d?)$": " 000",
    r"(0000|1/1|NO) \d\d?\b": r"\1",
}


def without_references(texts: pa.Array) -> pa.DictionaryArray:
    """A text with no letters is an account number, which names its party, so it stays."""
    no_letters, with_a_name = r"^\PL*$", rf"\b(?:{_numbers_in_names()})\b"
    # Each round leaves fewer distinct texts for the next.
    rounds = (_LONG, no_letters), ({r"\d{4,}": "0000"}, no_letters), (_SHORT, f"{no_letters}|{with_a_name}")
    cleaned = pa.DictionaryArray.from_arrays(pa.arange(0, len(texts)), pc.ascii_upper(texts))
    for stand_ins, kept in rounds:
        before = after = cleaned.dictionary
        for pattern, stand_in in stand_ins.items():
            after = pc.replace_substring_regex(after, pattern, stand_in)
        after = pc.if_else(pc.match_substring_regex(before, kept), before, after)
        cleaned = after.dictionary_encode().take(cleaned.indices)
    return cleaned


@cache
def _numbers_in_names() -> str:
    """Such as TRADING 212."""
    return "|".join(sorted(set(re.findall(r"\d{3}", " ".join([*listed_brands(), *kind_table().names])))))
