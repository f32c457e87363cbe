"""The columns of numbers in a client table."""

from collections import Counter
from datetime import date

import numpy as np

from pipeline.intake.layout.client_roles import holds_dates, is_label
from pipeline.intake.layout.profiles import WORDY, is_missing
from pipeline.intake.layout.table import Table
from pipeline.intake.model import Ambiguous, DecimalMark, ReadOptions
from pipeline.intake.questions import SHOWN_ROWS, ambiguous
from pipeline.intake.values.cells import TextColumn
from pipeline.intake.values.currencies import ask_for_rates, currency_in, resolve
from pipeline.intake.values.date_order import DateEvidence
from pipeline.intake.values.dates import NO_DAY, read_dates, to_date
from pipeline.intake.values.numbers import Numbers, choose_decimal, read_numbers
from pipeline.intake.values.words import rank

FIXED_NAMES = ("line", "client_id", "name", "manager")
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


def stored_name(header: str) -> str:
    return f"{header} (in file)" if header.lower() in FIXED_NAMES else header


class Features:
    def __init__(
        self,
        table: Table,
        lines: np.ndarray,
        cells: dict[str, TextColumn],
        live: np.ndarray,
        options: ReadOptions,
    ) -> None:
        """`live` marks the rows that are clients; only they decide what a column is."""
        self.table, self.lines, self.cells, self.live, self.options = table, lines, cells, live, options
        # A client table is as of today, so the latest of any dated rates holds.
        self.rates = options.rates | {code: on[max(on)] for code, on in options.dated_rates.items() if on}
        self.values: dict[str, np.ndarray] = {}
        self.faults: dict[str, np.ndarray] = {}
        self.notes: list[str] = []
        numeric = self._numeric_columns()
        self.currency = options.currency or self._commonest_currency(numeric)
        self._require_rates(numeric)
        pooled = sum((numbers.votes for numbers in numeric.values()), Counter())
        for header, numbers in numeric.items():
            decimal = options.decimal or self._decimal(header, numbers, pooled)
            values = numbers.values(decimal) * self._scales(numbers)
            self.faults[header] = np.isnan(values) & ~_missing(cells[header], values)
            self.values[stored_name(header)] = values
        self._add_age()

    @property
    def unreadable(self) -> np.ndarray:
        return np.logical_or.reduce(list(self.faults.values()))

    @property
    def empty(self) -> np.ndarray:
        return np.logical_and.reduce(np.isnan(list(self.values.values())))

    def blamed(self, row: int) -> list[str]:
        return [header for header, faults in self.faults.items() if faults[row]]

    def _numeric_columns(self) -> dict[str, Numbers]:
        numeric = {}
        for profile in self.table.profiles:
            header = profile.header
            if header not in self.cells or holds_dates(profile) or is_label(profile):
                continue
            if rank(header, "risk_profile") and profile.share(WORDY) > 0.5:  # "5 - Balanced" is not -5.
                continue
            numbers = read_numbers(self.cells[header], with_units=True)
            readable = np.isfinite(numbers.point * self._unit_scales(numbers)) & self.live
            if 2 * readable.sum() > (self.live & ~_missing(self.cells[header], numbers.point)).sum():
                numeric[header] = numbers
        return numeric

    def _unit_scales(self, numbers: Numbers) -> np.ndarray:
        """1,000 for "k", 1 for no unit or the column's usual one, and NaN for any other."""
        units = [dressing.unit for dressing in numbers.dressings]
        usual = units[np.bincount(numbers.worn[self.live], minlength=len(units)).argmax()]
        return np.array([MULTIPLES.get(unit, 1 if unit in ("", "%", usual) else np.nan) for unit in units])[
            numbers.worn
        ]

    def _commonest_currency(self, numeric: dict[str, Numbers]) -> str | None:
        counts: Counter[str] = Counter()
        for header, numbers in numeric.items():
            for dressing, rows in zip(numbers.dressings, np.bincount(numbers.worn), strict=False):
                counts[resolve(dressing.currency or currency_in(header), None)] += rows
        return next((code for code, _ in counts.most_common() if code), None)

    def _require_rates(self, numeric: dict[str, Numbers]) -> None:
        dressings = (dressing for numbers in numeric.values() for dressing in numbers.dressings)
        written = {resolve(dressing.currency, self.currency) for dressing in dressings} - {""}
        if foreign := sorted(written - {self.currency, *self.rates}):
            raise ask_for_rates(self.table.name, foreign, self.currency or "", written)

    def _scales(self, numbers: Numbers) -> np.ndarray:
        codes = [resolve(dressing.currency, self.currency) for dressing in numbers.dressings]
        rates = self.rates | {"": 1.0, self.currency or "": 1.0}
        return self._unit_scales(numbers) * np.array([rates[code] for code in codes])[numbers.worn]

    def _decimal(self, header: str, numbers: Numbers, pooled: Counter[str]) -> DecimalMark:
        """By the column's own proof, else the rest of the table's."""
        borrows = not (numbers.votes["point"] or numbers.votes["comma"]) and (
            pooled["point"] or pooled["comma"]
        )
        currency = currency_in(header) or max(dressing.currency for dressing in numbers.dressings)
        votes = pooled if borrows else numbers.votes
        if decimal := choose_decimal(votes, self.table.grid.delimiter, currency):
            return decimal
        if not numbers.votes["."] and not numbers.votes[","]:
            return "point"
        raise self._ask(header, numbers)

    def _ask(self, header: str, numbers: Numbers) -> Ambiguous:
        shown = np.flatnonzero(np.abs(numbers.point - numbers.comma) > 0)[:SHOWN_ROWS]
        readings = {"point": numbers.point, "comma": numbers.comma}
        rows = {
            mark: [[self.cells[header][n], f"{values[n]:g}"] for n in shown]
            for mark, values in readings.items()
        }
        example = f'line {self.lines[shown[0]]} has "{self.cells[header][shown[0]]}" in column "{header}"'
        return ambiguous("decimal", self.table.name, example, ["In the file", header], rows)

    def _add_age(self) -> None:
        born = next((p for p in self.table.profiles if rank(p.header, "birth") and p.dated > 0.6), None)
        if (
            not born
            or born.header not in self.cells
            or any(rank(header, "age") for header in self.table.headers)
        ):
            return
        dates, evidence = read_dates(self.cells[born.header]), DateEvidence()
        evidence.add(dates, np.arange(len(self.lines)))
        # Where the order is in doubt, either reading gives the age to within a year.
        days = dates.days(self.options.date_order or evidence.choose(None, None) or "dmy")
        distinct, which = np.unique(days, return_inverse=True)
        self.values["Age"] = np.array([_age(day) for day in distinct])[which]
        self.notes.append(f'Age is worked out from "{born.header}", as of the day of reading.')


def _missing(column: TextColumn, values: np.ndarray) -> np.ndarray:
    """Cells that are blank or say "n/a". Only those that hold no number need a look."""
    unread = np.flatnonzero(np.isnan(values))
    missing = np.zeros(len(values), bool)
    missing[unread] = TextColumn.of(column.values.take(column.codes[unread])).each(is_missing, bool)
    return missing


def _age(day: int) -> float:
    if day == NO_DAY:
        return np.nan
    born, today = to_date(day), date.today()
    age = today.year - born.year - ((today.month, today.day) < (born.month, born.day))
    return age % 100 if age < 0 else age  # 45 in a two-digit year is 1945
