"""Read a watch list: names and account numbers, from a form or from a table in any format."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from pipeline.core.errors import InputError
from pipeline.intake.formats.detection import open_grids
from pipeline.intake.formats.grid import Grid, Row
from pipeline.intake.values.header_words import SEARCH_ROWS
from pipeline.parties.spelling import split_words, squash

FEWEST_DIGITS, FEWEST_LETTERS, LONGEST = 6, 3, 140
MOST_ENTRIES = 10_000
SORT_CODE_DIGITS, ACCOUNT_DIGITS = 6, 8
_WHOSE = "(?:PAYEE|BENEFICIARY|RECIPIENT|COUNTERPARTY|COMPANY|FIRM|BUSINESS|ENTITY|PERSON)S?"
_HEADERS = {
    "forename": "(?:FIRST|GIVEN|FORE)NAMES?",
    "surname": "(?:LAST|FAMILY|SUR)NAME",
    "name": f"{_WHOSE}|(?:{_WHOSE}|FULL|ACCOUNT|ACCOUNTHOLDER)?NAMES?|ACCOUNTHOLDER|NAMEOF{_WHOSE}",
    "sort_code": f"(?:{_WHOSE})?SORTCODE",
    "number": f"(?:{_WHOSE}|BANK)?(?:ACCOUNT|ACCT|ACC|AC)(?:NUMBERS?|NUM|NO)?(?:OR)?(?:IBAN)?",
    "iban": f"(?:{_WHOSE})?IBAN",
}
_ROUNDED = re.compile(r"\d[.,]\d+E\+\d+", re.IGNORECASE)
_NUMBER = re.compile(r"'?(?:[A-Z]{2} ?\d\d[A-Z\d ]{10,}|[A-Z]{0,3}[\d ./–-]{6,})", re.IGNORECASE)
_DATE = re.compile(r"\d{4}-\d\d-\d\d|\d\d?[/.-]\d\d?[/.-]\d{4}|\d\d?/\d\d?/\d\d")


class Payee(NamedTuple):
    name: str = ""
    number: str = ""

    @property
    def spelling(self) -> tuple[str, str]:
        """The same for two entries that differ only in spacing, accents or capitals."""
        return squash(self.name), squash(self.number)


def checked_payee(name: str, number: str) -> Payee:
    name, number = " ".join(name.split()), " ".join(number.split()).lstrip("'")
    if not (name or number):
        raise InputError("Give a name, an account number or both.", field="name")
    if name and not number and _NUMBER.fullmatch(name) and _digits(name) >= FEWEST_DIGITS:
        name, number = "", name
    if name and not (sum(map(str.isalpha, name)) >= FEWEST_LETTERS and len(name) <= LONGEST):
        raise InputError(f"A name needs {FEWEST_LETTERS} to {LONGEST} letters.", field="name")
    if _ROUNDED.search(number):
        raise InputError(
            "A spreadsheet has rounded this account number. Format its column as text, and type it again.",
            field="number",
        )
    if number and not (_digits(number) >= FEWEST_DIGITS and len(number) <= LONGEST):
        raise InputError(f"Give the whole account number: {FEWEST_DIGITS} digits or more.", field="number")
    if re.fullmatch(r"\d\d-\d\d-\d\d", number):
        raise InputError("A sort code is a whole branch. Add the account number after it.", field="number")
    return Payee(name, number)


def read_payees(path: Path, name: str) -> list[Payee]:
    """From every sheet that has headers, or else from the first. One bad line refuses the file."""
    sheets = [_under_headers(grid) for grid in open_grids(path, name, None)]
    payees = []
    for roles, rows in [sheet for sheet in sheets if sheet[0]] or sheets[:1]:
        for line, cells in rows:
            given = dict(zip(roles, cells, strict=False)) if roles else _by_their_look(cells)
            try:
                payees += _payees_in(given)
            except InputError as error:
                raise InputError(f"Line {line} of {name}: {error} Nothing was added.") from error
            if len(payees) > MOST_ENTRIES:
                raise InputError(f"{name} has over {MOST_ENTRIES:,} entries, which is too many for a list.")
    if not payees:
        raise InputError(f"{name} has no names or account numbers. Give it the columns Name and Account.")
    return payees


def _under_headers(grid: Grid) -> tuple[list[str], Iterator[Row]]:
    """Each column's role, if there are headers, and the rows below them."""
    candidates = [(0, grid.headers)] if grid.headers else grid.head[:SEARCH_ROWS]
    found = ((line, _roles(cells)) for line, cells in candidates)
    top, roles = max(found, key=lambda each: sum(map(bool, each[1])), default=(0, []))
    top, roles = (top, roles) if any(roles) else (0, [])
    rows = (
        (line, [cell.strip() for cell in batch.row(at)])
        for batch in grid.batches()
        for at, line in enumerate(batch.lines.tolist())
        if line > top
    )
    return roles, rows


def _roles(cells: list[str]) -> list[str]:
    """Of two columns with one role, the first."""
    roles: list[str] = []
    for cell in map(squash, cells):
        fitting = (role for role, header in _HEADERS.items() if re.fullmatch(header, cell))
        roles.append(next((role for role in fitting if role not in roles), ""))
    return roles


def _by_their_look(cells: list[str]) -> dict[str, str]:
    cells = [cell for cell in cells if cell and not _DATE.match(cell)]
    numbers = [cell for cell in cells if _NUMBER.fullmatch(cell) or _ROUNDED.fullmatch(cell)]
    texts = [cell for cell in cells if cell not in numbers and any(map(str.isalpha, cell))]
    # "Smith, John" in a plain list is read as two cells.
    is_split = all(len(split_words(each)) == 1 for each in texts[:2])
    return {"name": ", ".join(texts[: 2 if is_split else 1]), "number": " ".join(numbers[:2])}


def _payees_in(given: dict[str, str]) -> list[Payee]:
    forename, surname, name, sort_code, number, iban = (
        "" if squash(cell := given.get(role, "")) in ("", "NA", "NONE", "UNKNOWN") else cell
        for role in _HEADERS
    )
    name = name or f"{forename} {surname}".strip()
    number, sort_code = number.removesuffix(".0"), squash(sort_code.removesuffix(".0"))
    if sort_code and number:  # A spreadsheet drops their leading zeros.
        number = f"{sort_code.zfill(SORT_CODE_DIGITS)} {number.zfill(ACCOUNT_DIGITS)}"
    numbers = [each for each in (number, iban) if each] or ([""] if name else [])
    return [checked_payee(name, each) for each in numbers]


def _digits(text: str) -> int:
    return sum(map(str.isdigit, text))
