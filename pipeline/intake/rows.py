"""Turns parsed entries into transactions under a file's conventions."""

from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from pipeline.core.steps import LARGEST_AMOUNT
from pipeline.intake.conventions import Conventions
from pipeline.intake.entries import Entries
from pipeline.intake.proof.balances import Balances
from pipeline.intake.rates import rates_on
from pipeline.intake.row_outcomes import MOVES_BALANCE, RowOutcome
from pipeline.intake.row_reasons import NO_FIGURE, Reasons
from pipeline.intake.values.cells import SCIENTIFIC, TextColumn
from pipeline.intake.values.currencies import resolve
from pipeline.intake.values.dates import NO_DAY, read_dates, to_day
from pipeline.intake.values.numbers import read_numbers

TEXT = pa.dictionary(pa.int32(), pa.string())  # plain strings in the file
SCHEMA = pa.schema(
    {
        "line": pa.int64(),
        "client_id": TEXT,
        "account": TEXT,
        "date": pa.date32(),
        "amount": pa.float64(),
        "merchant": TEXT,
        "file_category": TEXT,
        "mcc": pa.int16(),
        "txn_id": pa.string(),
        "balance": pa.float64(),
        "original_amount": pa.float64(),
        "original_currency": TEXT,
    }
)
CORRECTS = pa.field("corrects", TEXT)  # A last column, only in a statement that has corrections.
# A mistyped year, or a placeholder such as 1970-01-01, would stretch every client's calendar.
EARLIEST_DAY, DAYS_AHEAD = to_day(date(1980, 1, 1)), 5 * 365


def rows_writer(path: Path, schema: pa.Schema) -> pq.ParquetWriter:
    repetitive = [field.name for field in schema if field.type == TEXT and field.name != "merchant"]
    return pq.ParquetWriter(
        path,
        schema,
        compression="none",  # It is soon copied into a book.
        store_schema=False,
        use_dictionary=repetitive,
        column_encoding={"line": "DELTA_BINARY_PACKED"},
        write_statistics=["date"],
    )


@dataclass(frozen=True)
class Findings:
    """Lines that could be judged only against the rest of the file."""

    repeats: np.ndarray = field(default_factory=lambda: np.empty(0, np.int64))
    money_in: np.ndarray = field(default_factory=lambda: np.empty(0, np.int64))
    balances: Balances = field(default_factory=Balances)

    def __bool__(self) -> bool:
        return bool(len(self.repeats) or len(self.money_in))


class Rows:
    schema = SCHEMA

    def __init__(self, entries: Entries, conventions: Conventions, findings: Findings) -> None:
        self.entries, self.conventions = entries, conventions
        self.client = entries.account if conventions.accounts_are_clients else entries.client
        self.days = entries.dates.days(conventions.date_order)
        self.days[(self.days < EARLIEST_DAY) | (self.days > to_day(date.today()) + DAYS_AHEAD)] = NO_DAY
        self.target = conventions.currency or ""
        self.currency = entries.currency.mapped(lambda text: resolve(text, self.target))
        self.rates = self._rates()
        self.findings = findings
        self.given = entries.balances(conventions.decimal)  # as the file has them
        self.native = self._amounts()  # in the row's own currency, with money out positive
        self.native[abs(self.native) >= LARGEST_AMOUNT] = np.nan
        self.native[among(entries.batch.lines, findings.money_in)] *= -1
        if entries.fee:
            self._add_fees()
        self.amounts = np.where(self.native == 0, 0, self.converted(self.native))  # in any currency
        has_clients = conventions.accounts_are_clients or "client" in entries.columns
        reasons = Reasons(entries, self.client if has_clients else None, self.days, self.native, self.given)
        self.outcomes = reasons.outcomes(np.isnan(self.rates) & (self.native != 0))
        self.outcomes[among(entries.batch.lines, findings.repeats)] = RowOutcome.REPEAT

    @property
    def kept(self) -> np.ndarray:
        return self.outcomes == RowOutcome.KEPT

    @property
    def moves(self) -> np.ndarray:
        """The rows that the bank's balance should reflect."""
        return np.isin(np.arange(len(RowOutcome)), MOVES_BALANCE)[self.outcomes]

    @cached_property
    def account_keys(self) -> np.ndarray:
        """A number for each run of balances: an account has one in each of its currencies."""
        keys = np.zeros(len(self.entries), np.uint64)
        currency = self.currency.mapped(lambda code: code or self.target)
        for column in (self.entries.client, self.entries.account, self.entries.pocket, currency):
            keys = keys * np.uint64(1_000_003) + column.hashes()
        return keys

    @property
    def booked(self) -> np.ndarray:
        """The day on which each row reached the balance, as near as the file says."""
        if "posting_date" not in self.entries.columns:
            return self.days
        posted = read_dates(self.entries.text("posting_date")).days(self.conventions.date_order)
        return np.maximum(self.days, posted)

    def converted(self, money: np.ndarray) -> np.ndarray:
        return np.where(self.rates == 1, money, np.round(money * self.rates, 2)) + 0.0

    def _rates(self) -> np.ndarray:
        rates = self.currency.each(
            lambda code: self.conventions.rates.get(code, np.nan) if code else 1, float
        )
        for code, dated in self.conventions.dated_rates.items():
            rows = self.currency.equals(code)
            rates[rows] = rates_on(self.days[rows], dated, self.conventions.rates[code])
        return rates

    def is_before_rates(self) -> np.ndarray:
        return np.isnan(self.rates) & self.currency.each(self.conventions.dated_rates.__contains__, bool)

    def _amounts(self) -> np.ndarray:
        factors = np.array(self.conventions.signs.factors)
        parts = [values * factors[marks] for values, marks in self.entries.parts(self.conventions.decimal)]
        if len(parts) == 1:
            return parts[0]
        amounts = np.where(np.isnan(parts).all(axis=0), np.nan, np.nansum(parts, axis=0).round(6))
        for role, part in zip(self.entries.money, parts, strict=True):
            # A zero in one column must not hide an unreadable amount in the other.
            doubtful = np.flatnonzero(np.isnan(part) & (amounts == 0))
            is_unreadable = ~TextColumn.of(self.entries.raw(role).take(doubtful)).matches(NO_FIGURE)
            amounts[doubtful[is_unreadable]] = np.nan
        return amounts

    def _add_fees(self) -> None:
        """A fee that is alone on its row cannot be within an amount, so it always counts."""
        entries, conventions = self.entries, self.conventions
        fees = conventions.fee_sign * entries.fees(conventions.decimal)
        is_blank = np.all([entries.text(role).matches(NO_FIGURE) for role in entries.money], axis=0)
        self.native[is_blank & (fees != 0)] = 0
        self.native = np.round(self.native + fees * (conventions.adds_fees | (self.native == 0)), 6)

    def merchants(self) -> TextColumn:
        """The other party: for money in that is the payer, where the file names one."""
        payer = self.entries.text("payer")
        return self.entries.merchant.replaced((self.amounts < 0) & ~payer.blank(), payer)

    def table(self) -> pa.Table:
        entries, kept = self.entries, self.kept
        account = entries.account.sub(SCIENTIFIC, "")  # A spreadsheet has shortened it.
        if "pocket" in entries.columns and (len(entries.pocket.values) > 1 or account.blank().all()):
            account = account.followed_by(entries.pocket)
        originals, currencies = self._originals()
        columns = [
            entries.batch.lines,
            self.client.array(),
            account.array(),
            pa.array(self.days, pa.date32()),
            self.amounts,
            self.merchants().array(blank_is_null=False),
            entries.category.array(),
            pa.array(entries.mcc, mask=entries.mcc == 0),
            entries.ids(),
            pa.array(self._balances(), from_pandas=True),
            pa.array(originals, mask=currencies.blank()),
            currencies.array(),
        ]
        table = pa.table(columns, schema=SCHEMA)
        return table if kept.all() else table.filter(kept)

    def _balances(self) -> np.ndarray:
        """From the client's side, in the book's currency."""
        found, lines = self.findings.balances, self.entries.batch.lines
        balances = self.given.copy() if found.are_running else np.full(len(lines), np.nan)
        missing = among(lines, found.lines)
        balances[missing] = found.worked_out[np.searchsorted(found.lines, lines[missing])]
        if len(found.owed):
            balances[np.isin(self.account_keys, found.owed)] *= -1
        return self.converted(balances)

    def _originals(self) -> tuple[np.ndarray, TextColumn]:
        """Each amount before it was converted, here or by the bank, and its currency; blank if it was not."""
        entries = self.entries
        if "original_amount" in entries.columns:
            written = -read_numbers(entries.text("original_amount")).point
            listed = entries.text("original_currency")
            amounts = np.where(listed.blank(), self.native, written)
            currencies = self.currency.replaced(~listed.blank(), listed)
        else:
            amounts = self.native.copy()
            currencies = TextColumn(self.currency.values, self.currency.codes.copy())
            for values in (amounts, currencies.codes):
                values[entries.cost_rows] = values[entries.price_rows]
        return amounts, currencies.blanked(currencies.equals(self.target))


def among(lines: np.ndarray, chosen: np.ndarray) -> np.ndarray:
    """Where, in a batch's lines, those of the sorted `chosen` lines are that fall within it."""
    start, stop = np.searchsorted(chosen, [lines[0], lines[-1] + 1])
    return np.searchsorted(lines, chosen[start:stop])
