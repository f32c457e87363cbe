"""What a statement says of itself: its balances, its totals and its page numbers."""

import re
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Literal

from pipeline.core.errors import InputError
from pipeline.intake.formats.pdf.headers import Header
from pipeline.intake.formats.pdf.text import STAMP_LINES, TextLine, text_of
from pipeline.intake.formats.pdf.tokens import Row, Token
from pipeline.intake.values.currencies import without_currency
from pipeline.intake.values.words import WORDS, fold, pattern, says

Label = Literal["opening", "closing", "carried", "balance", "total", "part"]
PAGE = r"(?:page|seite|blatt|p[aá]gina|p[aá]g|blad|sida|side|sivu|strona|sheet)\.?:? ?(\d{1,3})\b"
OF = r" ?(?:of|von|sur|de|di|van|av|af|z|/) ?(\d{1,3})\b(?!/)"


@dataclass
class Stated:
    label: Label
    figure: Token
    place: int  # among the rows


def label_of(text: str, is_strict: bool) -> Label | None:
    """A strict label has no other words, so that a shop called New Balance is not one."""
    words = fold(without_currency(text))
    labels: dict[str, Label] = {
        "carried": "carried",
        "printed_opening": "opening",
        "printed_closing": "closing",
        "opening": "opening",
        "closing": "closing",
        "printed_balance": "balance",
        "sum": "total",
    }
    for topic, label in labels.items():
        rest, found = re.subn(pattern(WORDS["cells"][topic]), "", words)
        if not found:
            continue
        rest = re.sub(pattern(WORDS["cells"]["about_balances"]), "", rest)
        if label == "total":
            rest = re.sub(pattern(WORDS["cells"]["sum_of"]), "", rest)
        is_passing = label == "balance" and not says(words.split()[0], topic)  # as in "average balance"
        if len(re.findall(r"[^\W\d]{2,}", rest)) <= (0 if is_strict or is_passing else 4):
            return label
    return None


def stated_at(rows: list[Row], place: int, header: Header | None, is_dated: bool) -> list[Stated]:
    """A label's figure follows it, or else stands before, below or above it."""
    row, around, found = rows[place], rows[max(place - 6, 0) : place + 4], []
    for n, token in enumerate(row.tokens):
        if token.kind != "text" or not (label := label_of(token.text, is_dated)):
            continue
        if is_dated and label == "carried" and " " not in token.text:
            continue  # "Übertrag" is a transfer too.
        figures: list[Token] = []
        for after in row.tokens[n + 1 :]:
            if after.kind == "figure":
                figures.append(after)
            elif after.kind == "text" and after.starts_cell and len(after.text) > 3:
                break
        if token is row.tokens[-1] and len(row.of("text")) == 1:
            figures = row.of("figure")  # The descriptions are to the right of the amounts.
        if not row.of("figure"):
            figures = _stacked(token, row, around)
        for figure in figures if label == "total" else figures[-1:]:
            if label == "closing" and says(token.text, "sum"):
                found += [Stated("part", part, place) for part in _parts(figure, around)]
            is_in_debit = header and not header.has("balance") and header.role_of(figure) == "debit"
            is_owed = says(token.text, "overdrawn") or is_in_debit
            found.append(Stated(label, replace(figure, mark="out") if is_owed else figure, place))
    return found


def _stacked(label: Token, row: Row, around: list[Row]) -> list[Token]:
    """The figure below a label, unless one that is in no dated row is clearly nearer above."""
    below = [each for each in around if each.baseline > row.baseline and each.is_near(row, 4)]
    above = [each for each in around if each.baseline < row.baseline and each.is_near(row, 2)]
    rows = below + [each for each in above if not each.of("date")]
    rows.sort(key=lambda each: abs(each.baseline - row.baseline - row.height / 4))
    return [figure for each in rows for figure in each.of("figure") if figure.overlap(label) > 0][:1]


def _parts(total: Token, around: list[Row]) -> list[Token]:
    """A total balance can be that of several accounts, whose own balances come just before it."""
    figures = (figure for row in around for figure in row.of("figure"))
    before = list(takewhile(lambda figure: figure is not total, figures))
    runs = (before[start:] for start in range(len(before) - 1))
    return next((run for run in runs if sum(figure.value for figure in run) == total.value), [])


def check_pages(pages: list[list[TextLine]], first: int, name: str) -> tuple[bool, bool]:
    """Refuses a PDF whose page numbers show a gap. Returns whether they vouch for its start and its end."""
    numbered = [(n, *found) for n, page in enumerate(pages, start=1) if (found := _page_number(page))]
    place, number, count = 0, 0, 0
    for next_place, next_number, next_count in numbered:
        unnumbered = next_place - place - 1
        if next_number > number + 1 + unnumbered:
            raise _missing(name, number + 1)
        if next_number <= number and number + unnumbered - (next_number - 1) < count and next_number == 1:
            raise _missing(name, number + 1)
        place, number, count = next_place, next_number, next_count
    if number + len(pages) - place < count:
        raise _missing(name, number + 1)
    # A page before the first with rows may be a picture of more.
    is_read = all(len(page) > STAMP_LINES and _page_number(page) for page in pages[: first - 1])
    return bool(numbered) and is_read, bool(count) and place == len(pages)


def _page_number(page: list[TextLine]) -> tuple[int, int] | None:
    """With the number of pages, or 0."""
    texts = ["  ".join(map(text_of, line.phrases)) for line in page]
    edges = [text_of(phrase) for line in page[:2] + page[-2:] for phrase in line.phrases]
    for form, where in (
        (rf"\b{PAGE}{OF}", texts),
        (rf"^([1-9]\d?){OF}$", edges),
        (rf"(?:^|[-|·] ){PAGE}$", edges),
    ):
        for found in filter(None, (re.search(form, text, re.IGNORECASE) for text in where)):
            number, count = int(found[1]), int(found.groups()[-1]) if found.lastindex == 2 else 0
            is_a_date = re.fullmatch(r"\d\d/\d\d|\d/\d\d", found[0])
            if not is_a_date and (number <= count or not count):
                return number, count
    return None


def _missing(name: str, page: int) -> InputError:
    return InputError(f"{name} lacks page {page}, as its page numbers show. Add the whole statement.")
