"""A PDF's text, as lines of phrases with their positions."""

import math
import re
import threading
import unicodedata
from collections import Counter
from contextlib import closing
from ctypes import c_double
from dataclasses import dataclass
from typing import Any, NamedTuple

from pipeline.core.errors import InputError
from pipeline.intake import limits

# As shares of the text's height.
WORD_GAP, PHRASE_GAP, SAME_LINE = 0.15, 0.7, 0.35
STAMP_LINES = 2  # A scanner may stamp each page.
PLAIN = str.maketrans("−–—‐‑’‘\x02\ufffe", "-----''--")
_PDFIUM = threading.Lock()  # It is not thread-safe, even for different documents.


class Letter(NamedTuple):
    text: str
    left: float
    right: float
    baseline: float  # down the page
    height: float


@dataclass
class TextLine:
    page: int
    baseline: float
    height: float
    phrases: list[list[Letter]]


def read_pages(content: bytes, name: str) -> list[list[TextLine]]:
    import pypdfium2

    try:
        with _PDFIUM, closing(pypdfium2.PdfDocument(content)) as document:
            limits.check_pages(name, len(document))
            pages = [_lines(_words(page.get_textpage()), n) for n, page in enumerate(document, start=1)]
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY):
            raise InputError(f"{name} is a PDF protected by a password. Save a copy without one.") from error
        raise InputError(f"{name} is a PDF that is damaged or cut short. Download it again.") from error
    if sum(map(len, pages)) <= STAMP_LINES * len(pages):
        raise InputError(
            f"{name} is a scan: a PDF of pictures, with no text to read. Download the statement from the bank."
        )
    return pages


def _words(page: Any) -> list[list[Letter]]:
    """Turned upright. Text at another angle than most is a watermark or a printer's mark."""
    from pypdfium2 import raw

    count = page.count_chars()
    angles = [round(math.degrees(raw.FPDFText_GetCharAngle(page, n))) % 360 for n in range(count)]
    upright = max(Counter(angles).items(), key=lambda item: item[1], default=(0, 0))[0]
    cos, sin = math.cos(math.radians(upright)), math.sin(math.radians(upright))
    words: list[list[Letter]] = [[]]
    x, y = c_double(), c_double()
    for n in range(count):
        text = unicodedata.normalize("NFKC", chr(raw.FPDFText_GetUnicode(page, n))).translate(PLAIN)
        if text.isspace() or not text.isprintable() or angles[n] != upright:
            words.append([])
            continue
        x0, y0, x1, y1 = page.get_charbox(n, loose=True)
        raw.FPDFText_GetCharOrigin(page, n, x, y)
        left, right = sorted((x0 * cos - y0 * sin, x1 * cos - y1 * sin))
        height = abs((x1 - x0) * sin + (y1 - y0) * cos)
        letters = [Letter(each, left, right, -x.value * sin - y.value * cos, height) for each in text]
        if words[-1] and not _follows(words[-1][-1], letters[0]):
            words.append([])
        words[-1] += letters
    return [word for word in words if word and not re.fullmatch(r"[._·|]{3,}|[.|]", text_of(word))]


def _follows(last: Letter, letter: Letter) -> bool:
    is_level = abs(letter.baseline - last.baseline) < SAME_LINE * letter.height
    return is_level and last.left <= letter.right and letter.left - last.right < WORD_GAP * letter.height


def _lines(words: list[list[Letter]], page: int) -> list[TextLine]:
    rows: list[list[list[Letter]]] = []
    for word in sorted(words, key=lambda word: word[0].baseline):
        first = rows[-1][0][0] if rows else None
        if not first or word[0].baseline - first.baseline > SAME_LINE * min(first.height, word[0].height):
            rows.append([])
        rows[-1].append(word)
    return [TextLine(page, row[0][0].baseline, row[0][0].height, _phrases(row)) for row in rows]


def _phrases(words: list[list[Letter]]) -> list[list[Letter]]:
    phrases: list[list[Letter]] = []
    for word in sorted(words, key=lambda word: word[0].left):
        last = phrases[-1][-1] if phrases else None
        if last and word[0].left - last.right < PHRASE_GAP * min(last.height, word[0].height):
            phrases[-1] += [last._replace(text=" "), *word]
        else:
            phrases.append(word)
    return phrases


def text_of(letters: list[Letter]) -> str:
    return "".join(letter.text for letter in letters)
