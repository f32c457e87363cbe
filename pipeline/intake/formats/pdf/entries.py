"""Finds the transactions among a statement's lines, with their sections and wrapped text."""

import re
from dataclasses import dataclass, field, replace
from itertools import takewhile

from pipeline.intake.formats.pdf.headers import DATES, MONEY, Header, header_at
from pipeline.intake.formats.pdf.stated import Stated, label_of, stated_at
from pipeline.intake.formats.pdf.tokens import Row, Token, mark_in
from pipeline.intake.values.words import fold, says

TIGHT = 1.35  # lines, within which two rows are of one paragraph


@dataclass
class Entry:
    place: int  # among the rows
    page: int
    dates: list[str]
    is_dated: bool  # on its own lines, and not by an earlier entry
    texts: list[str]
    figures: list[tuple[Token, str]]  # each with its role: one of MONEY, or ""
    heading: str
    header: Header | None


@dataclass
class Scan:
    """Reads down the pages."""

    rows: list[Row]
    entries: list[Entry] = field(default_factory=list)
    stated: list[Stated] = field(default_factory=list)
    titles: dict[int, Row] = field(default_factory=dict)  # the rows that are part of no entry
    header: Header | None = None
    heading: str = ""
    above: list[Row] = field(default_factory=list)  # the titles since the last entry
    is_after_total: bool = False
    dates: list[str] = field(default_factory=list)
    date_right: float = 0  # where the column of dates ends
    day: list[str] = field(default_factory=list)  # where a date is a heading over its rows
    text_left: float = 0  # where the last entry's text begins
    is_date_unused: bool = False
    loose: list[tuple[Row, str]] = field(default_factory=list)  # text that awaits its entry
    last: Row | None = None  # of the table, while it runs on
    amounts_come_last: bool = False
    text_leads: bool = False  # the last entry's text began above its date

    def read(self) -> "Scan":
        for place, row in enumerate(self.rows):
            if header := header_at(self.rows, place):
                self.header = header
                self.is_date_unused &= bool(self.entries)  # A date above the first table is a title.
                dated = (cell.right for cell, role in header.cells[:1] if role in DATES)
                self.date_right = self.date_right or next(dated, 0)
                self._title(place, None)
                self.last = row
            elif (inside := self.header.within(row) if self.header else row).tokens:
                self._line(place, inside)
            else:
                self.stated += stated_at(self.rows, place, None, False)
                self.titles[place] = row
        self._settle(None)
        return self

    def _line(self, place: int, row: Row) -> None:
        is_tight = bool(self.last and row.is_near(self.last, TIGHT))
        first, *rest = row.tokens
        is_under_date = is_tight and first.left < self.date_right and first.right < self.text_left
        if is_under_date and rest and len(row.of("text")) > len(rest):
            row = replace(row, tokens=rest)  # Its year, time or weekday.
        is_day = self._is_day(row, is_tight)
        dates = row.of("date") if is_day else _leading_dates(row)
        dates = dates or self._later_date(place, row)
        figures = self._figures(row, bool(dates))
        texts = [
            token for token in row.tokens if token not in dates and all(token is not f for f, _ in figures)
        ]
        is_aligned = is_tight and abs(row.tokens[0].left - self.text_left) < 1
        is_indented = row.tokens[0].left > self.date_right > 0 or bool(self.day if figures else is_aligned)
        runs_on = bool(self.last and row.is_near(self.last, 4))
        is_in_table = is_indented and runs_on
        is_paid = any(role in ("debit", "credit", "amount") for _, role in figures)
        has_balances = self.header and self.header.has("balance")
        is_strict = bool(dates or (is_in_table and is_paid and (self.day or has_balances)))
        is_wrapped = is_in_table and not row.of("figure") and len(row.tokens) == 1
        stated = [] if is_wrapped else stated_at(self.rows, place, self.header, is_strict)
        self.stated += stated
        labels = {label_of(token.text, is_strict) for token in row.of("text")} - {None}
        if self._is_labelled_above(place, row):
            self._title(place, None)
        elif labels and stated and (row.of("figure") or not dates):
            self._title(place, None)
            self.is_after_total |= bool(labels & {"total", "closing"})
            if dates and labels != {"total"}:
                self.dates, self.date_right = [dates[0].text], dates[0].right
            self.last = row if labels & {"carried", "opening", "balance"} else None
        elif dates and (figures or is_day or self._is_in_date_column(dates[0])):
            self._settle(row)
            if is_day or row.tokens[0] is dates[0]:
                self.day = [dates[0].text] * is_day
            self.dates, self.date_right = self.day + [date.text for date in dates], dates[0].right
            self.is_date_unused = True
            self._take(place, row, [] if is_day else texts, figures)
            if not figures:
                self.titles[place] = row
        elif is_in_table and (self.dates if figures else self._is_wrapped(place, row)):
            self._take(place, row, texts, figures)
        else:
            self._title(place, row if re.search(r"[^\W\d]{3}", row.text) else None)
            self.last = row if runs_on else None

    def _is_day(self, row: Row, is_tight: bool) -> bool:
        """A date alone, or after a word such as its weekday, in a table that begins with one."""
        *before, date = row.tokens
        is_alone = date.kind == "date" and len(" ".join(token.text for token in before).split()) <= 1
        is_in_table = self.header and self.last and row.is_near(self.last, 5)
        is_wrapped = self.entries and before and is_tight
        is_indented = self.day and row.tokens[0].left > self.date_right
        return bool(
            is_alone and is_in_table and (self.day or not self.entries) and not (is_wrapped or is_indented)
        )

    def _later_date(self, place: int, row: Row) -> list[Token]:
        """It can follow the amount or, with no column of dates, begin a later line of the text."""
        if self.day or not self.header or self.header.cells[0][1] in DATES or not self._figures(row, False):
            return []
        if self.header.has(*DATES):
            return [
                date for date in row.of("date") if date.starts_cell and self.header.role_of(date) in DATES
            ]
        below = takewhile(lambda each: not self._figures(each, False), self.rows[place + 1 : place + 4])
        firsts = [each.tokens[0] for each in below if each.is_near(row, 4)]
        return [token for token in firsts if token.kind == "date"][:1]

    def _is_labelled_above(self, place: int, row: Row) -> bool:
        """Whether it holds the figures of a summary whose labels stand on an earlier line."""
        return not row.of("date") and any(
            place - 4 < each.place < place and any(each.figure is figure for figure in row.tokens)
            for each in self.stated[-9:]
        )

    def _is_in_date_column(self, date: Token) -> bool:
        return not self.last or not self.dates or date.left < self.date_right

    def _is_wrapped(self, place: int, row: Row) -> bool:
        """Text can begin above its date, and so far from the last entry."""
        is_heading = any(row.text.isupper() and says(row.text, t) for t in ("section_in", "section_out"))
        leads = any(each.is_near(row, TIGHT) and each.of("date") for each in self.rows[place + 1 : place + 2])
        return bool(self.last and row.is_near(self.last, 1.6 if is_heading else 4 if leads else 3))

    def _figures(self, row: Row, is_dated: bool) -> list[tuple[Token, str]]:
        """Those in columns of money. Others are part of the description."""
        found = []
        for figure in row.of("figure"):
            role = self.header.role_of(figure) if self.header else ""
            ends_line = all(token.kind == "figure" for token in row.tokens if token.left > figure.left)
            if role in MONEY and (figure.starts_cell or ends_line):
                found.append((figure, role))
            elif self.header and self.header.has("debit", "credit", "amount"):
                found += [(figure, "")] * (figure.starts_cell and (is_dated or not role))
            elif figure.starts_cell or (is_dated and ends_line):
                found.append((figure, "amount"))
        return found

    def _title(self, place: int, heading: Row | None) -> None:
        if not self.is_date_unused:
            self._settle(None)
        self.titles[place] = self.rows[place]
        self.above += [heading] if heading else []

    def _take(self, place: int, row: Row, texts: list[Token], figures: list[tuple[Token, str]]) -> None:
        self.last = row
        words = " ".join(token.text for token in texts if token.text != "-")
        if not figures:
            for figure, _ in self.entries[-1].figures if self.entries else ():
                below = [token for token in texts if token.overlap(figure) > 0 and token.text in ("CR", "DR")]
                figure.mark = figure.mark or mark_in("".join(token.text for token in below))
            self.loose.append((row, words))
            return
        if not self.is_date_unused:
            self._settle(row)
        self.amounts_come_last |= self.is_date_unused and bool(words) and self._date_has_text(row)
        self._choose_heading(row)
        self.text_left = texts[0].left if texts else 0
        self.text_leads = bool(self.loose and _leading_dates(row))
        lines = [text for _, text in self.loose] + [words]
        entry = Entry(
            place, row.page, self.dates, self.is_date_unused, lines, figures, self.heading, self.header
        )
        self.entries += _side_by_side(entry, row)
        self.loose, self.is_date_unused = [], False

    def _date_has_text(self, row: Row) -> bool:
        """Whether the entry began on an earlier line, beside its date."""
        began = any(text and _leading_dates(each) and each.is_near(row, 5) for each, text in self.loose)
        return began and not _leading_dates(row)

    def _settle(self, following: Row | None) -> None:
        """Gives loose text to the entry above it, but for that which belongs to the following one."""
        if self.is_date_unused or not self.entries:  # A dated notice is dropped.
            last = self.rows[self.entries[-1].place] if self.entries else None
            if last and self.loose and self.loose[0][0].is_near(last, TIGHT):
                self.entries[-1].texts += [text for _, text in self.loose]  # It was a value date.
            kept = [] if self.is_date_unused else self.loose
            self.loose = [each for each in kept if following and each[0].is_near(following, TIGHT)]
            return
        if self.amounts_come_last and following and not _leading_dates(following):
            return
        # Where a date is set level with the middle of its text, the widest gap divides two entries.
        rows = [self.rows[self.entries[-1].place], *(row for row, _ in self.loose)]
        cut = len(self.loose)
        if following and following.page == rows[-1].page:
            gaps = [b.baseline - a.baseline for a, b in zip(rows, [*rows[1:], following], strict=True)]
            if rows[0].page != following.page:
                gaps[0] = 2 * following.height * (self.text_leads or gaps[-1] < following.height)
            cut = gaps.index(max(gaps)) if max(gaps) > 1.2 * gaps[-1] else cut
        self.entries[-1].texts += [text for _, text in self.loose[:cut]]
        self.loose = self.loose[cut:]

    def _choose_heading(self, row: Row) -> None:
        """A section runs on over a page's end, unless it was totalled or the page names another."""
        near = [each.text for each in self.above[-4:] if each.is_near(row, 9) and len(each.text.split()) < 9]
        topics = ("section_in", "section_out", "section_apart")
        telling = [text for text in near if any(says(text, topic) for topic in topics)]
        is_new_page = bool(self.entries) and self.entries[-1].page != row.page
        if telling or self.is_after_total or (near and not is_new_page):
            self.heading = re.sub(r" cont(inued| d)?$", "", fold((telling or near or [""])[-1]))
        self.above, self.is_after_total = [], False


def _leading_dates(row: Row) -> list[Token]:
    """A date can follow a number, a weekday or a description, in a cell of its own."""
    dates: list[Token] = []
    for n, token in enumerate(row.tokens):
        if token.kind == "figure" and (dates or token.starts_cell) and n:
            break
        before = row.tokens[n - 1]
        is_alone = n + 1 == len(row.tokens) or row.tokens[n + 1].starts_cell
        is_first = n == 0 or before in dates or (n == 1 and len(before.text) <= 4)
        is_cell = token.starts_cell and is_alone and bool(row.of("figure"))
        dates += [token] * (token.kind == "date" and (is_first or is_cell))
    return dates


def _side_by_side(entry: Entry, row: Row) -> list[Entry]:
    """Cheques and daily balances are listed several to a line."""
    dates, figures = row.of("date"), row.of("figure")
    kinds = [token.kind for token in row.tokens if token.kind != "text"]
    if len(dates) < 2 or kinds != ["date", "figure"] * len(dates) or not all(d.starts_cell for d in dates):
        return [entry]
    entries, left = [], float("-inf")
    for date, figure in zip(dates, figures, strict=True):
        texts = [token.text for token in row.of("text") if left < token.left < figure.left]
        entries.append(replace(entry, dates=[date.text], texts=texts, figures=[(figure, "amount")]))
        left = figure.left
    # A value date and a balance look the same, but have no text of their own.
    return entries if entries[-1].texts or not entries[0].texts else [entry]
