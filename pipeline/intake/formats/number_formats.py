"""What an xlsx says only in its cells' number formats: a currency, or the zeros that pad an id."""

import re
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from posixpath import basename
from typing import IO
from xml.etree.ElementTree import fromstring, iterparse

from pipeline.intake.values.currencies import currency_in

PADDED = r"0{2,}([-. ]0+)*"


@dataclass
class NumberFormats:
    """Cells go by line, from 1, and then by column, from 0."""

    padded: dict[int, dict[int, str]] = field(default_factory=dict)
    priced: dict[int, dict[int, str]] = field(default_factory=dict)  # where a sheet has several currencies
    currency: str = ""  # where it has one

    def apply(self, line: int, first_column: int, cells: list[str]) -> None:
        for column, code in self.priced.get(line, {}).items():
            cells[column - first_column] += f" {code}"
        for column, pattern in self.padded.get(line, {}).items():
            digits = cells[column - first_column]
            if digits.isdecimal() and len(digits) <= pattern.count("0"):
                shape = pattern.replace("0", "{}")
                cells[column - first_column] = shape.format(*digits.zfill(pattern.count("0")))


def number_formats(book: zipfile.ZipFile, title: str) -> NumberFormats:
    formats, styles = NumberFormats(), _styles(book)
    padding = {
        style: code for style, code in styles.items() if re.fullmatch(PADDED, code) and "." not in code
    }
    currencies = {style: currency for style, code in styles.items() if (currency := _currency(code))}
    several = len(set(currencies.values())) > 1
    if not padding and not several:  # nearly always, which spares a second reading of the sheet
        # A bare dollar sign is a spreadsheet's idea of money, and says nothing of the account.
        formats.currency = next(iter(set(currencies.values()) - {"$"}), "")
        return formats
    with book.open(_sheet_part(book, title)) as sheet:
        for line, column, style in _number_cells(sheet):
            if style in padding:
                formats.padded.setdefault(line, {})[column] = padding[style]
            elif style in currencies:
                formats.priced.setdefault(line, {})[column] = currencies[style]
    used = {code for cells in formats.priced.values() for code in cells.values()}
    if len(used) < 2:
        formats.priced, formats.currency = {}, next(iter(used - {"$"}), "")
    return formats


def _styles(book: zipfile.ZipFile) -> dict[str, str]:
    """The format of each style that has one of the workbook's own, by the style's number."""
    if "xl/styles.xml" not in book.namelist():
        return {}
    styles = fromstring(book.read("xl/styles.xml"))
    codes = {each.get("numFmtId"): each.get("formatCode", "") for each in styles.iterfind("{*}numFmts/*")}
    return {
        str(n): re.sub(r'[\\"]', "", codes[style.get("numFmtId")].partition(";")[0])
        for n, style in enumerate(styles.iterfind("{*}cellXfs/*"))
        if style.get("numFmtId") in codes
    }


def _currency(code: str) -> str:
    """As in [$€-407]#,##0.00 or #,##0 zł. A date's [$-809] is only a language."""
    plain = re.sub(r"\[[^]]*]|_.", " ", re.sub(r"\[\$([^]-]*)[^]]*]", r" \1 ", code))
    return currency_in(plain) if re.search("[0#]", plain) else ""


def _sheet_part(book: zipfile.ZipFile, title: str) -> str:
    sheets = fromstring(book.read("xl/workbook.xml")).iterfind("{*}sheets/*")
    ids = next(sheet.attrib for sheet in sheets if sheet.get("name") == title)
    wanted = next(value for key, value in ids.items() if key.endswith("}id"))
    links = fromstring(book.read("xl/_rels/workbook.xml.rels"))
    target = next(link.attrib["Target"] for link in links if link.get("Id") == wanted)
    return next(part for part in book.namelist() if basename(part) == basename(target))


def _number_cells(sheet: IO[bytes]) -> Iterator[tuple[int, int, str]]:
    """Each one's line, column and style."""
    line = 0
    for _, row in iterparse(sheet):
        if not row.tag.endswith("}row"):
            continue
        line, column = int(row.get("r", line + 1)), -1
        for cell in row:
            letters = cell.get("r", "").rstrip("0123456789")
            places = (26**power * (ord(letter) - 64) for power, letter in enumerate(reversed(letters)))
            column = sum(places) - 1 if letters else column + 1
            if cell.get("t", "n") == "n" and any(part.text for part in cell if part.tag.endswith("}v")):
                yield line, column, cell.get("s", "")
        row.clear()
