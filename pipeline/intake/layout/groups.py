"""Finds the groups of a CRM's report or a pivot table: headings, values written once, totals and footers."""

import re
from functools import cached_property

import numpy as np
import pandas as pd

from pipeline.intake.layout.profiles import ColumnProfile
from pipeline.intake.values.cells import TextColumn
from pipeline.intake.values.words import rank

UNLABELLED = "Group heading"
FEWEST_GAPS = 2  # One could be a client with no manager.
_TOTAL = r"(grand |sub[ -]?|report )?(totals?|totaal|totale)|(zwischen|gesamt)?summe|gesamt(ergebnis)?"
_FIGURE = r"sum|average|avg|mean|(record |client )?count|anzahl"
_COUNTED = r"(client|record|contact|household|account|row|item|kunde|plan)[sn]?(\(s\))?"
_AFTER = r"( (for|of|für) .*| ?[(:=].*|[\W\d]*)$"
TOTAL = rf"(?i)^({_TOTAL}){_AFTER}|^sub[ -]?total\b|\s(sub)?total:?$"
COUNT = r"(?i)^(sum|count|record count):?$"
# These could also be a client's title or risk profile, so they count only in a row with no other words.
SUMMARY = (
    rf"{TOTAL}|^({_FIGURE}){_AFTER}|\s(count|average|ergebnis)$"
    rf"|^\W*[\d,.]+ {_COUNTED}\b|^(total |(total )?(number|no\.?) of |# ?){_COUNTED}{_AFTER}"
)
_FOOTER = r"(?i)^(page|seite) \d|^(printed|generated|run|exported|created) |confidential|copyright|©|^end of"
_ASIDE = rf"(?i)\s*(\((\d+( {_COUNTED})?|cont\w*\.?|count\W+\d+)\)|[-–] \d+ {_COUNTED})$"
_LABELLED = r"^([^\d:]{2,30}?) ?: ?(.*)$"
_PIVOT = r"(?i)^(row labels|zeilenbeschriftungen|.tiquettes de lignes|sum of |summe von |somme de )"
_LETTER = r"[A-Za-z\x{c0}-\x{1fff}\x{3040}-\x{d7ff}]"


def names_managers(header: str) -> bool:
    return bool(rank(header, "manager") or rank(header, "record_owner"))


class Groups:
    """Goes by the shape of the rows alone, since the columns' roles are guessed from the rows that remain."""

    def __init__(self, headers: list[str], cells: list[TextColumn], title: str) -> None:
        """`title` is the line above the header, where a report that repeats its header has its first heading."""
        self.headers, self.cells, self.title = headers, cells, title
        self.filled = np.array([~column.blank() for column in cells])
        self.worded = self._matches(_LETTER)
        self.lead = self.filled.argmax(axis=0)  # Each row's first column that holds anything.
        self.rows = np.arange(len(self.lead))
        repeats = [column.equals(header) for header, column in zip(headers, cells, strict=True)]
        self.is_header = np.sum(repeats, axis=0) > len(cells) / 2

    @cached_property
    def is_total(self) -> np.ndarray:
        measures = "|".join(["aum", "assets", "value", *map(re.escape, self.headers)])
        labels = self._matches(rf"{SUMMARY}|^({_TOTAL}|{_FIGURE}) ({measures}){_AFTER}")
        for place, header in enumerate(self.headers):
            if header.startswith("Column "):  # Salesforce names each kind of figure in a column of its own.
                labels[place] |= self.cells[place].matches("^(Min|Max|Median|Unique)$")
        is_manager = np.array([[names_managers(header)] for header in self.headers])
        others = self.worded & ~labels & ~is_manager
        first = (self.filled & (labels | ~is_manager)).argmax(axis=0)
        is_labelled = labels[first, self.rows] | self._matches(f"{TOTAL}|{COUNT}").any(axis=0)
        found = (is_labelled & ~others.any(axis=0)) | self._leads(TOTAL)
        # "Total Ann Lee" closes Ann Lee's group, but "Total Care Ltd" is a client.
        if len(closing := np.flatnonzero(self._leads(rf"(?i)^({_TOTAL})\W+\S") & ~found)):
            names = {_parts(self._text(row))[1] for row in self.rows}
            found[closing] = [re.sub(rf"(?i)^({_TOTAL})\W+", "", self._text(row)) in names for row in closing]
        return found & ~self.is_header

    @cached_property
    def is_remark(self) -> np.ndarray:
        """Headings and footers."""
        return self._is_aside | self._is_footer | np.isin(self.rows, self._headings.row)

    @cached_property
    def is_record(self) -> np.ndarray:
        return self.filled.any(axis=0) & ~(self.is_header | self.is_total | self.is_remark)

    def filled_in(self) -> dict[str, TextColumn]:
        """By header, the columns that give each record its group. Headings with no column get a new one."""
        found = {}
        for label, own in self._headings.groupby("label", sort=False):
            names = pd.Series(own.name.to_numpy(), own.row).reindex(range(-1, len(self.rows))).ffill()
            found[str(label)] = TextColumn.of(names[1:].fillna("").tolist())
        for header, column in zip(self.headers, self.cells, strict=True):
            if header in found:
                found[header] = column.replaced(column.blank() & self.is_record, found[header])
        return found | {self.headers[place]: self._filled_down(place) for place in self._written_once()}

    def _matches(self, pattern: str) -> np.ndarray:
        return np.array([column.matches(pattern) for column in self.cells])

    def _leads(self, pattern: str) -> np.ndarray:
        return self._matches(pattern)[self.lead, self.rows]

    def _text(self, row: int | np.integer) -> str:
        return self.cells[self.lead[row]][int(row)]

    @cached_property
    def _is_astray(self) -> np.ndarray:
        """Rows that start with words where the fullest rows have an id, or nothing."""
        counts = self.filled.sum(axis=0) * ~(self.is_header | self.is_total)
        full = self.filled & (counts == counts.max())
        is_coded = (self._matches(r"\d") & full).sum(axis=1) >= 0.9 * full.sum(axis=1)
        is_words = self._leads(_LETTER) & self._leads(r"^\D*$| .* |^[^\w#]")
        return is_coded[self.lead] & is_words & (counts < counts.max())

    @cached_property
    def _is_footer(self) -> np.ndarray:
        is_short = self.filled.sum(axis=0) <= min(3, len(self.cells) / 2)
        is_figure = self._matches(r"^\W*\d[\d\W]*$").any(axis=0) & ~self.is_total
        is_below_figures = is_figure.any() & (is_figure.cumsum() == is_figure.sum()) & ~is_figure
        return is_short & (self._leads(_FOOTER) | (self._is_astray & is_below_figures & (self.lead == 0)))

    @cached_property
    def _is_aside(self) -> np.ndarray:
        """Rows that are no client's: "Adviser: Ann Lee", or a name where ids or managers belong."""
        has_one_text = self.worded.sum(axis=0) == 1
        is_lone = has_one_text & (self.filled.sum(axis=0) == 1)
        is_labelled = self._leads(_LABELLED)
        for row in np.flatnonzero(is_labelled & ~is_lone & ~self._leads(f":$|{_ASIDE}")):
            is_labelled[row] = names_managers(_parts(self._text(row))[0])
        # A heading may have its group's figures beside it, if the report starts with such a one.
        is_manager = np.array([names_managers(header) for header in self.headers])[self.lead]
        beside, below = (self.lead + 1).clip(max=len(self.cells) - 1), np.roll(self.rows, -1)
        is_outline = is_manager & ~self.filled[beside, self.rows] & (is_lone | (self.lead[below] == beside))
        is_apart = has_one_text & (is_outline | self._is_astray)
        # With no ids, only a habit tells a heading from a client who has no figures.
        is_habit = is_lone[0] and (is_lone & ~is_lone[below]).sum() > 1
        is_habit &= len(self.cells) > 2 or self.is_total.any()
        is_name = self._leads(r"^\D*$| ")
        is_heading = is_lone & ((is_habit & is_name) | self.is_header[below])
        found = is_labelled | (is_apart & (is_lone | is_apart[0])) | is_heading
        return found & ~self.is_total & ~self.is_header

    @cached_property
    def _headings(self) -> pd.DataFrame:
        """Each one's row, the label of its kind, and the group's name. The title's row is -1."""
        found = []
        for row in np.flatnonzero(self._is_aside & ~self._is_footer).tolist():
            text, header = self._text(row), self.headers[self.lead[row]]
            if text.endswith(":"):
                text = " ".join([cell for column in self.cells if (cell := column[row])][:2])
            label, name = _parts(text)
            found.append((row, label or (header if names_managers(header) else UNLABELLED), name))
        label, name = _parts(self.title)
        if found and self.title and not self._is_aside[0] and (label or self.is_header.any()):
            found.insert(0, (-1, label or UNLABELLED, name))
        found += self._pivot_headings()
        headings = pd.DataFrame(found, columns=["row", "label", "name"])
        # A kind of heading that starts below the first client is a remark, as is a title with no others like it.
        is_client = self.filled.any(axis=0) & ~self._is_aside & ~np.isin(self.rows, headings.row)
        rows = headings.groupby("label").row
        return headings[(rows.transform("min") < is_client.argmax()) & (rows.transform("max") >= 0)]

    def _pivot_headings(self) -> list[tuple[int, str, str]]:
        """A compact pivot table has groups and clients in one column, and only its sums tell them apart."""
        if not any(re.match(_PIVOT, header) for header in self.headers):
            return []
        rows = np.flatnonzero(self.filled.any(axis=0) & ~self.is_total & ~self._is_aside)
        columns = (
            ColumnProfile("", [column[row] for row in rows.tolist()]).values for column in self.cells[1:]
        )
        for values in map(np.nan_to_num, columns):
            found: list[tuple[int, str, str]] = []
            left, level = np.arange(len(rows)), 0
            while heads := _sums_of_next(values[left]):
                label = f"{UNLABELLED} {level + 1}" if level else UNLABELLED
                found += [(row, label, self._text(row)) for row in rows[left[heads]]]
                left, level = np.delete(left, heads), level + 1
            if found:
                return found
        return []

    def _written_once(self) -> list[int]:
        """The columns that name a group on its first row only."""
        records = np.flatnonzero(self.is_record)
        found: list[int] = []
        closes = np.diff(self.is_total.cumsum()[records], prepend=-1) > 0
        has_subtotals = closes[1:].any()
        is_outermost = True
        for place, header in enumerate(self.headers):
            written = self.filled[place, records]
            if not written.any():
                continue
            codes, gaps = self.cells[place].codes[records[written]], (~written).sum()
            is_group = names_managers(header) or header.endswith(("↑", "↓"))
            is_distinct = len(np.unique(codes)) == len(codes)
            if has_subtotals and not (written & ~closes).any():
                is_once = is_outermost or is_group
            elif is_outermost:
                is_once = is_group and is_distinct and bool(gaps >= FEWEST_GAPS or self.is_total.any())
            else:  # Within an outer group, which always starts a new inner one.
                is_once = is_group and bool(found and written[self.filled[found[-1], records]].all())
            if (is_once and gaps and (written[0] or has_subtotals)) or (
                is_outermost and self._is_outer(place, written, records)
            ):
                found.append(place)
            is_outermost = False
        return found

    def _is_outer(self, place: int, written: np.ndarray, records: np.ndarray) -> bool:
        """Such as a branch, to the left of managers who are themselves written once."""
        if place + 1 == len(self.headers) or not names_managers(self.headers[place + 1]):
            return False
        inner = self.filled[place + 1, records]
        return bool(written[0] and inner[written].all() and (~inner).sum() >= FEWEST_GAPS)

    def _filled_down(self, place: int) -> TextColumn:
        """As far as the group's own total."""
        column = self.cells[place]
        stops = (self.filled[place] & self.is_record) | (self.is_total & (self.lead <= place))
        above = np.maximum.accumulate(np.where(stops, self.rows, 0))
        names = TextColumn.of([re.sub(_ASIDE, "", name) for name in column.values.to_pylist()])
        carried = TextColumn(names.values, names.codes[column.codes[above]])
        return column.replaced(self.is_record & self.is_record[above], carried)


def _parts(heading: str) -> tuple[str, str]:
    """ "Adviser: Ann Lee (4)" has a label and a name."""
    text = re.sub(_ASIDE, "", heading)
    return (found[1], found[2]) if (found := re.match(_LABELLED, text)) else ("", text)


def _sums_of_next(values: np.ndarray) -> list[int]:
    """The places of the sums, if the whole column is a run of sums that are each followed by their parts."""
    heads, at = [], 0
    while at < len(values):
        parts = values[at + 1 :].cumsum()
        rounding = 0.5 * np.sqrt(np.arange(2, len(parts) + 2)) * (abs(values[at]) > 1000)
        if not len(ends := np.flatnonzero(np.abs(parts - values[at]) <= rounding + 0.005)):
            return []
        heads.append(at)
        at += ends[-1] + 2
    return heads if values.any() and 2 * len(heads) < len(values) else []
