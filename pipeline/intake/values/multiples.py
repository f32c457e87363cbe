"""Thousands and millions, written beside a number or in its header."""

import re

MULTIPLES = {
    "k": 1e3,
    "m": 1e6,
    "mn": 1e6,
    "mio": 1e6,
    "mio.": 1e6,
    "million": 1e6,
    "bn": 1e9,
    "billion": 1e9,
}
IN_HEADERS = MULTIPLES | {
    "000": 1e3,
    "thousand": 1e3,
    "tsd": 1e3,
    "teur": 1e3,
    "tchf": 1e3,
    "mm": 1e6,
    "mrd": 1e9,
}


def header_scale(header: str) -> float:
    """From its end, as in "AUM (£m)" or "Assets, $000s". "AUM 12m" and "Assets 401(k)" have none."""
    unit = rf"(?<!\w)(?<!\d[(,.])(?:gbp|usd|eur|chf)?({'|'.join(map(re.escape, IN_HEADERS))})s?\b"
    found = re.search(rf"{unit}\W*([a-z]{{3}})?\W*$", header.lower().replace("_", " "))
    return IN_HEADERS[found[1]] if found else 1
