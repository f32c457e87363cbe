"""Blank out what differs from one payment to the next, in columns, so that each wording is read only once.

Each stand-in is itself a date, a reference or a number, so it ends a name just as the original did.
"""

import re
from functools import cache

import pyarrow as pa
import pyarrow.compute as pc

from pipeline.parties.lexicon import listed_brands
from pipeline.parties.party_kinds import kind_table

_MONTH = "(?:JAN|FEB|MAR|APR|MAY|JUN|JUL|AUG|SEP|OCT|NOV|DEC)"
_DATE = rf"\d\d? ?{_MONTH}(?: ?\d\d?\d?\d?)?|\d+[/.-]\d\d+[/.-]\d+|\d\d[/:]\d\d|{_MONTH}\d\d"
# A name can hold a number too, but in one piece and beside a whole word: BET365, 401K, 888SPORT, PLUS500UK.
_REFERENCE = (
    r"\d{6,}|[A-Z]{0,4}\d+[A-Z]+\d\w*|[A-Z]{1,2}\d\d\w{2,}|(?:[A-Z]{1,4}|\d)\d{3,}[A-Z]|\d{3,}[A-Z]{2}"
    r"|[A-F]{1,2}\d[\dA-F]{2,}|[A-F]{3}\d[\dA-F]+|\d[A-F][\dA-F]{3,}|\d\d+[A-F]{3,}|[A-F]{4,5}\d[\dA-F]{2,}"
    r"|[A-F]{6,}\d[\dA-F]*|[A-F]{8,}|[A-Z]{5,7}\d[A-Z]+\d\w*|[B-DF-HJ-NP-TV-Z]{5}[A-Z]{0,3}\d\w+"
)
_LONG = {
    r"\bBIC\W+[A-Z]{6}\w+|\b[A-Z]{6}\w\wXXX\b": "X0000",
    rf"\b(?:{_DATE})\b": "1/1",
    rf"\b(?:{_REFERENCE})\b": "X0000",
    r"\d{4,}": "0000",
}
_SHORT = {
    r"^(.{15} )\d\d$": r"\100",  # What is left of a reference in a text that was cut at 18.
    r"^(.{16} )\d$": r"\10",
    r"\b\d{3}\b": "000",
    r" (?:\d\d?[A-Z]{1,2}|[A-F]{1,2}\d\d|\d\d/\d?|\d\d/\d\d/\d?)$": " 000",
    r"(0000|1/1|NO) \d\d?\b": r"\1",
}
_NO_LETTERS = r"^\PL*$"


def without_references(texts: pa.Array) -> pa.DictionaryArray:
    """A text with no letters is an account number, which names its party, so it stays."""
    texts = pc.ascii_upper(texts)
    # The long patterns treat all digits alike, so texts of one shape share an answer, unless it keeps a digit.
    shapes = _digits_as_nines(texts).dictionary_encode()
    by_shape = _replace(shapes.dictionary, _LONG, _NO_LETTERS)
    keeps_a_digit = pc.match_substring(by_shape, "9").take(shapes.indices)
    by_text = _replace(texts.filter(keeps_a_digit), _LONG, _NO_LETTERS)
    long = pc.replace_with_mask(by_shape.take(shapes.indices), keeps_a_digit, by_text).dictionary_encode()
    short = _replace(long.dictionary, _SHORT, rf"{_NO_LETTERS}|\b(?:{_numbers_in_names()})\b")
    return short.dictionary_encode().take(long.indices)


def _replace(texts: pa.Array, stand_ins: dict[str, str], unless: str) -> pa.Array:
    replaced = texts
    for pattern, stand_in in stand_ins.items():
        replaced = pc.replace_substring_regex(replaced, pattern, stand_in)
    return pc.if_else(pc.match_substring_regex(texts, unless), texts, replaced)


def _digits_as_nines(texts: pa.Array) -> pa.Array:
    """No stand-in has a 9."""
    *layout, characters = texts.buffers()
    nines = pa.py_buffer(characters.to_pybytes().translate(bytes.maketrans(b"012345678", b"999999999")))
    return pa.Array.from_buffers(texts.type, len(texts), [*layout, nines], offset=texts.offset)


@cache
def _numbers_in_names() -> str:
    """Such as TRADING 212."""
    return "|".join(sorted(set(re.findall(r"\d{3}", " ".join([*listed_brands(), *kind_table().names])))))
