"""The columns of numbers in a client table."""

from collections import Counter
from datetime import date

import numpy as np

from pipeline.core.errors import InputError
from pipeline.intake.details import DATE_ROLES
from pipeline.intake.layout.client_roles import is_label
from pipeline.intake.layout.profiles import WORDY, ColumnProfile, holds_dates, is_missing
from pipeline.intake.layout.table import Table
from pipeline.intake.model import AGE_FROM_BIRTH, MEANINGS, DecimalMark, ReadOptions
from pipeline.intake.questions import ask_for_decimal
from pipeline.intake.values.cells import TextColumn
from pipeline.intake.values.currencies import ask_for_rates, currency_in, resolve
from pipeline.intake.values.date_order import DateEvidence
from pipeline.intake.values.dates import NO_DAY, read_dates, to_date
from pipeline.intake.values.multiples import MULTIPLES, header_scale
from pipeline.intake.values.numbers import Numbers, choose_decimal, read_numbers
from pipeline.intake.values.words import rank

FIXED_NAMES = ("line", "client_id", "name", "manager")
WEALTH_ROLES = ("assets", "net_worth")
NUMERIC_ROLES = (*WEALTH_ROLES, "age")


def stored_name(header: str) -> str:
    return f"{header} (in file)" if header.lower() in FIXED_NAMES else header


class Features:
    def __init__(
        self,
        table: Table,
        lines: np.ndarray,
        cells: dict[str, TextColumn],
        columns: dict[str, str],
        live: np.ndarray,
        options: ReadOptions,
    ) -> None:
        """`live` marks the rows that are clients; only they decide what a column is."""
        self.table, self.lines, self.cells, self.live, self.options = table, lines, cells, live, options
        self.columns = columns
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
            in_header = header_scale(header) if header in map(columns.get, WEALTH_ROLES) else 1
            values = numbers.values(decimal) * self._scales(numbers, in_header)
            self.faults[header] = np.isnan(values) & ~_missing(cells[header], values)
            self.values[stored_name(header)] = values
        self._add_age()

    @property
    def empty(self) -> np.ndarray:
        return np.logical_and.reduce(np.isnan(list(self.values.values())))

    def _numeric_columns(self) -> dict[str, Numbers]:
        numeric, roles = {}, {header: role for role, header in self.columns.items()}
        for profile in self.table.profiles:
            header, role = profile.header, roles.get(profile.header)
            if header not in self.cells or (role not in NUMERIC_ROLES and _is_detail(profile, role)):
                continue
            numbers = read_numbers(self.cells[header], with_units=True)
            readable = (np.isfinite(numbers.point * self._unit_scales(numbers)) & self.live).sum()
            written = (self.live & ~_missing(self.cells[header], numbers.point)).sum()
            if 2 * readable > written or (readable and role in NUMERIC_ROLES):
                numeric[header] = numbers
            elif written and role in NUMERIC_ROLES:
                raise InputError(
                    f'{self.table.name} has no numbers in column "{header}", so it cannot give '
                    f"{MEANINGS[role].lower()}. Choose another column.",
                    option=f"Use --column {role}=HEADER.",
                )
        return numeric

    def _unit_scales(self, numbers: Numbers, plain: float = 1) -> np.ndarray:
        """1,000 for "k", `plain` for no unit or the column's usual one, and NaN for any other."""
        units = [affix.unit for affix in numbers.affixes]
        usual = units[np.bincount(numbers.affix_codes[self.live], minlength=len(units)).argmax()]
        return np.array(
            [MULTIPLES.get(unit, plain if unit in ("", "%", usual) else np.nan) for unit in units]
        )[numbers.affix_codes]

    def _commonest_currency(self, numeric: dict[str, Numbers]) -> str | None:
        counts: Counter[str] = Counter()
        for header, numbers in numeric.items():
            for affix, rows in zip(numbers.affixes, np.bincount(numbers.affix_codes), strict=False):
                counts[resolve(affix.currency or currency_in(header), None)] += rows
        return next((code for code, _ in counts.most_common() if code), None)

    def _require_rates(self, numeric: dict[str, Numbers]) -> None:
        affixes = (affix for numbers in numeric.values() for affix in numbers.affixes)
        written = {resolve(affix.currency, self.currency) for affix in affixes} - {""}
        if foreign := sorted(written - {self.currency, *self.rates}):
            raise ask_for_rates(self.table.name, foreign, self.currency or "", written)

    def _scales(self, numbers: Numbers, plain: float) -> np.ndarray:
        codes = [resolve(affix.currency, self.currency) for affix in numbers.affixes]
        rates = self.rates | {"": 1.0, self.currency or "": 1.0}
        return (
            self._unit_scales(numbers, plain) * np.array([rates[code] for code in codes])[numbers.affix_codes]
        )

    def _decimal(self, header: str, numbers: Numbers, pooled: Counter[str]) -> DecimalMark:
        """By the column's own proof, else the rest of the table's."""
        borrows = not (numbers.votes["point"] or numbers.votes["comma"]) and (
            pooled["point"] or pooled["comma"]
        )
        currency = currency_in(header) or max(affix.currency for affix in numbers.affixes)
        votes = pooled if borrows else numbers.votes
        if decimal := choose_decimal(votes, self.table.grid.delimiter, currency):
            return decimal
        if not numbers.votes["."] and not numbers.votes[","]:
            return "point"
        texts = self.cells[header]
        raise ask_for_decimal(
            self.table.name,
            header,
            texts,
            numbers,
            lambda n: f'line {self.lines[n]} has "{texts[n]}" in column "{header}"',
        )

    def _add_age(self) -> None:
        born = self.columns.get("birth")
        if not born or "age" in self.columns or AGE_FROM_BIRTH.lower() in map(str.lower, self.table.headers):
            return
        dates, evidence = read_dates(self.cells[born].within(self.live)), DateEvidence()
        evidence.add(dates, np.arange(len(self.lines)))
        # Where the order is in doubt, either reading gives the age to within a year.
        days = dates.days(self.options.date_order or evidence.choose(None, None) or "dmy")
        distinct, which = np.unique(days, return_inverse=True)
        self.values[AGE_FROM_BIRTH] = np.array([_age(day) for day in distinct])[which]
        self.notes.append(f'Age is worked out from "{born}", as of the day of reading.')


def _is_detail(profile: ColumnProfile, role: str | None) -> bool:
    if rank(profile.header, "risk_profile") or role == "risk":  # "5 - Balanced" is not -5.
        return profile.share(WORDY) > 0.5 or holds_dates(profile) or is_label(profile)
    return role in DATE_ROLES or holds_dates(profile) or is_label(profile)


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
