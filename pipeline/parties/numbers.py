"""Dates, references and other numbers, which are no part of a name."""

import re

_MONTH = (
    r"(?:JAN(?:UARY)?|FEB(?:RUARY)?|MAR(?:CH)?|APR(?:IL)?|MAY|JUNE?|JULY?|AUG(?:UST)?|SEP(?:T|TEMBER)?"
    r"|OCT(?:OBER)?|NOV(?:EMBER)?|DEC(?:EMBER)?)(?![A-Z])"
)
DATE = rf"(?:ON )?(?:\d\d? ?{_MONTH}(?: ?\d\d+)?|{_MONTH} \d\d?\b|\d+(?:[/.:-]\d+)+\b)"
REFERENCE = r"(?=\w{5})(?:[A-Z]{0,4}\d+[A-Z]+\d\w*|[A-Z]{1,2}\d{3}\w*)"
# A short number can begin a name, as in 7 ELEVEN.
_NUMBER = r"X*\d{4,}\b|000\b|XX+\b|(?<=/)\d+\b|\d+\b(?!\W{0,2}(?!X\d)[A-Z])"
# After a card's number and a date, C is for contactless.
_NUMBERS = re.compile(rf"(?:\W|\d{{4}}(?:/\d| {DATE}) CD?\b|{DATE}|{REFERENCE}|{_NUMBER})*")


def is_only_numbers(text: str) -> bool:
    return not after_numbers(text)


def after_numbers(text: str) -> str:
    return _NUMBERS.sub("", text, count=1)
