"""Splits a printed line into dates, figures and other text."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import cache
from typing import Literal

from pipeline.intake.formats.pdf.text import Letter, TextLine, text_of
from pipeline.intake.values.currencies import SYMBOLS, codes
from pipeline.intake.values.dates import month_names
from pipeline.intake.values.numbers import IN, MARKS
from pipeline.intake.values.words import fold

Mark = Literal["", "minus", "in", "out"]

# Their 12.500 would pass for a whole number, and still add up.
THREE_DECIMALS = r"\b(?:BHD|IQD|JOD|KWD|LYD|OMR|TND|BD|JD|KD|RO|DT|(?i:dinars?|rials?))\b"
MONTH = r"(?P<month>[^\W\d_]{3,10})\.?"
DAY = r"\d\d?(?:st|nd|rd|th|er)?"
YEAR = r"(?:19|20)\d\d"
# After a space, two digits are a year only if no description follows them.
SHORT_YEAR = r"(?:[-/']|(?<! ))\d\d| '?\d\d(?=$| to | - | \d)"
DATES = [
    re.compile(rf"(?:{form})(?![\w/%]|[.,:]\d)")
    for form in (
        rf"{YEAR}([-/.])\d\d?\1\d\d?",
        rf"\d\d?([-/.])\d\d?\1(?:{YEAR}|\d\d)",
        rf"\d\d?\. \d\d?\. ?{YEAR}",
        rf"{DAY}\.?(?:[-/ ]| de )?{MONTH}(?:(?:,? |[-/]| de )?{YEAR}|{SHORT_YEAR})?",
        rf"{MONTH}[- ]?{DAY}(?:,? ?{YEAR})?",
        r"\d\d?/\d\d?|\d\d-\d\d|\d\d\.\d\d\.?",
    )
]


@dataclass
class Token:
    kind: Literal["text", "date", "figure"]
    text: str
    left: float
    right: float
    starts_cell: bool = True
    value: Decimal = Decimal()  # never negative
    mark: Mark = ""

    def overlap(self, other: "Token") -> float:
        return min(self.right, other.right) - max(self.left, other.left)


@dataclass
class Row:
    page: int
    baseline: float
    height: float
    tokens: list[Token]

    @property
    def text(self) -> str:
        return " ".join(token.text for token in self.tokens)

    def of(self, kind: str) -> list[Token]:
        return [token for token in self.tokens if token.kind == kind]

    def is_near(self, other: "Row", lines: float) -> bool:
        return self.page == other.page and abs(self.baseline - other.baseline) < lines * self.height


def digits_in(text: str) -> str:
    """The pattern of a statement's figures: with a decimal point, a decimal comma or no decimals."""
    points, commas = (len(re.findall(rf"\d[{mark}]\d\d(?![.,]?\d|\.)", text)) for mark in ".,")
    groups = Counter(re.findall(r"(?<![\d.,/-])[1-9]\d{0,2}([.,' ])\d{3}(?:\1\d{3})*(?![.,]?\d)", text))
    for group, count in groups.most_common(1):
        if count > 2 * (points + commas) and not re.search(THREE_DECIMALS, text):
            return rf"[1-9]\d{{0,2}}(?:[{group}]\d{{3}})*|0"
    # 03.04 can be a date, but 3,04 is always a figure.
    decimal, group = (",", ".") if 4 * commas > points else (".", ",")
    return rf"(?:\d{{1,3}}(?:,\d\d)*(?:[{group}' ]\d{{3}})+|\d{{0,12}})[{decimal}]\d\d"


@cache
def _figure(digits: str) -> re.Pattern[str]:
    unit = "|".join(map(re.escape, sorted({*SYMBOLS, *codes()}, key=len, reverse=True)))
    return re.compile(
        rf"(?P<before>(?:[-+(] ?)?(?:(?:{unit})\.? ?[-+(]? ?)?)"
        rf"(?P<digits>{digits})(?![.,/]?\d| ?%)"
        rf"(?P<after>(?: ?(?:{unit})\b\.?| ?[€£$¥円](?!\d))?(?:\)|[-+]| [-+]$)?"
        rf"(?: ?\(?(?i:{'|'.join(MARKS)})\b[.)]?)?(?: (?:{unit})$)?)[*†^]*(?!\S)"
    )


def tokenise(line: TextLine, digits: str) -> Row:
    tokens: list[Token] = []
    for token in (token for phrase in line.phrases for token in _split(phrase, digits)):
        last = tokens[-1] if tokens else None
        is_close = bool(last and token.left - last.right < 1.5 * line.height)
        # A mark can have a column of its own. So can a dash, for an empty cell.
        if last and last.kind == "figure" and not last.mark and _is_mark(token, is_close):
            last.mark = mark_in(token.text)
        else:
            tokens.append(token)
    return Row(line.page, line.baseline, line.height, tokens)


def _is_mark(token: Token, is_close: bool) -> bool:
    return token.text.upper().strip(".") in MARKS or (is_close and token.text in ("-", "+"))


def mark_in(around: str) -> Mark:
    for word in re.findall(r"[A-Z]+(?![$A-Z])", around.upper()):
        if word in MARKS:
            return "in" if MARKS[word] == IN else "out"
    return "minus" if re.search(r"-|\(.*\)", around) else "in" if "+" in around else ""


def _split(phrase: list[Letter], digits: str) -> Iterator[Token]:
    text, done = text_of(phrase), 0

    def token(kind: Literal["text", "date", "figure"], start: int, end: int) -> Token:
        return Token(kind, text[start:end].strip(), phrase[start].left, phrase[end - 1].right, start == 0)

    starts = re.finditer(r"(?<![^ :])\S|(?<=[.]{3})[^. ]|(?<=\d{4}-)\w", text)
    for start in (word.start() for word in starts):
        if start < done:
            continue
        figure = _figure(digits).match(text, start)
        if figure and figure[0].strip("-+()").isdigit() and figure[0] != text:
            figure = None  # A small whole number is an amount only in a cell of its own.
        if not (found := figure or _date(text, start)):
            continue
        if text[done:start].strip():
            yield token("text", done, start)
        each, done = token("figure" if figure else "date", start, found.end()), found.end()
        if figure:
            places = 2 if re.search(r"[.,]\d\d$", figure["digits"]) else 0
            each.value = Decimal(re.sub(r"\D", "", figure["digits"])).scaleb(-places)
            each.mark = mark_in(f"{figure['before']} {figure['after']}")
        yield each
    if text[done:].strip():
        yield token("text", done, len(text))


def _date(text: str, start: int) -> re.Match[str] | None:
    for form in DATES:
        found = form.match(text, start)
        if found and ("month" not in form.groupindex or fold(found["month"]) in month_names()):
            return found
    return None
