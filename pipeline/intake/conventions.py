"""Gathers evidence from every row, and settles the file's conventions once."""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from datetime import date

import numpy as np

from pipeline.intake.entries import Entries
from pipeline.intake.layout.own_accounts import MOST_ACCOUNTS, accounts_are_clients
from pipeline.intake.layout.table import Table
from pipeline.intake.model import DateOrder, DecimalMark, ReadOptions
from pipeline.intake.values.currencies import resolve
from pipeline.intake.values.date_order import DateEvidence, order_in_header
from pipeline.intake.values.dates import NO_DAY
from pipeline.intake.values.fees import FeeEvidence
from pipeline.intake.values.numbers import choose_decimal
from pipeline.intake.values.signs import SignEvidence, Signs

DAY_FIRST_CURRENCIES = {"GBP", "EUR", "CHF", "AUD", "NZD", "INR", "SEK", "NOK", "DKK", "BRL"}


@dataclass(frozen=True)
class Conventions:
    date_order: DateOrder
    decimal: DecimalMark
    signs: Signs
    fee_sign: int  # what turns a fee into money out
    adds_fees: bool  # or else the amounts include them
    currency: str | None
    rates: dict[str, float]  # NaN for a currency that has only dated ones
    dated_rates: dict[str, dict[date, float]]
    accounts_are_clients: bool


class FileEvidence:
    def __init__(self, table: Table, columns: dict[str, str], options: ReadOptions) -> None:
        self.table, self.columns, self.options = table, columns, options
        self.dates = DateEvidence()
        self.signs = SignEvidence()
        self.fees = FeeEvidence()
        self.decimals: Counter[str] = Counter()
        self.accounts: set[str] = set()  # up to more than one person would have
        # Each one's rows, by marker and sign.
        self.currencies: dict[str, np.ndarray] = defaultdict(lambda: np.zeros((4, 2), np.int64))

    def add(self, entries: Entries) -> None:
        for numbers in filter(None, [*entries.money.values(), entries.balance]):
            self.decimals += numbers.votes
        self.dates.add(entries.dates, entries.owner.codes)
        live = entries.is_live
        decimal = self.options.decimal or choose_decimal(self.decimals, self.table.grid.delimiter) or "point"
        for values, marks in entries.parts(decimal):
            values = np.where(live, values, np.nan)
            self.signs.add(values, marks, entries.reads_as_income, entries.mcc > 0)
            self._add_currencies(entries, values, marks)
            if entries.balance and "amount" in self.columns:
                self.signs.add_balances(
                    values[live],
                    entries.balances(decimal)[live],
                    entries.owner.codes[live],
                    entries.reads_as_income[live],
                )
        if entries.fee:
            sizes = np.nansum([np.abs(values) for values, _ in entries.parts(decimal)], axis=0)
            fees, balances = entries.fees(decimal), entries.balances(decimal)
            self.fees.add(sizes[live], fees[live], balances[live], entries.owner.codes[live])
            self._add_currencies(entries, fees * (live & (sizes == 0)), np.zeros(len(entries), np.int8))
        if len(self.accounts) <= MOST_ACCOUNTS:
            used = entries.account.values.take(np.unique(entries.account.codes[live]))
            self.accounts.update(filter(None, used[: MOST_ACCOUNTS + 2].to_pylist()))

    def _add_currencies(self, entries: Entries, values: np.ndarray, marks: np.ndarray) -> None:
        names = entries.currency.values.to_pylist()
        cells = (entries.currency.codes * 8 + marks * 2 + (values > 0))[np.abs(values) > 0]
        for name, counts in zip(
            names, np.bincount(cells, minlength=8 * len(names)).reshape(-1, 4, 2), strict=True
        ):
            if name and counts.any():
                self.currencies[name] += counts

    def payments_by_currency(self, signs: Signs) -> Counter[str]:
        return self._rows_by_currency(np.outer(signs.factors, [-1, 1]) > 0)

    def _rows_by_currency(self, counted: np.ndarray | bool = True) -> Counter[str]:
        """`counted` picks them by marker and sign."""
        rows: Counter[str] = Counter()
        for name, counts in self.currencies.items():
            if code := resolve(name, self.options.currency):
                rows[code] += int(counts.sum(where=counted))
        return rows

    def settle(self) -> tuple[Conventions, list[str]]:
        """The conventions, and the options that the file leaves open and that hold only a stand-in."""
        options, is_statement = self.options, self.table.is_statement
        signs = replace(Signs.of("negative"), from_markers=True) if is_statement else self._chosen_signs()
        written = self._commonest_currencies(signs or Signs.of("negative"))
        rates = dict.fromkeys(options.dated_rates, np.nan) | options.rates
        currency = options.currency or next((code for code in written if code not in rates), None)
        main = next(iter(written), None)
        decimal = (
            "point"
            if is_statement and self.table.grid.format != "qif"
            else options.decimal or choose_decimal(self.decimals, self.table.grid.delimiter, main)
        )
        order = options.date_order or self.dates.choose(
            self._stated_order(), self._customary_order(main), self.signs.balance.sum() > 1
        )
        unsettled = {"date_order": order, "decimal": decimal, "spending_sign": signs}
        conventions = Conventions(
            date_order=order or "dmy",
            decimal=decimal or "point",
            signs=signs or Signs.of("negative"),
            fee_sign=self.fees.sign,
            adds_fees=self.fees.are_added("fee" in options.columns),
            currency=currency,
            rates=rates | ({currency: 1.0} if currency else {}),
            dated_rates={code: dated for code, dated in options.dated_rates.items() if code != currency},
            accounts_are_clients=not is_statement
            and accounts_are_clients(self.table, self.columns, self.accounts),
        )
        return conventions, [option for option, value in unsettled.items() if not value]

    def _chosen_signs(self) -> Signs | None:
        return self.signs.choose(self.options.spending_sign, "amount" not in self.columns)

    def _commonest_currencies(self, signs: Signs) -> list[str]:
        """By number of rows, and then by code. Those in which nothing is spent come last."""
        payments, rows = self.payments_by_currency(signs), self._rows_by_currency()
        return sorted(payments, key=lambda code: (not payments[code], -rows[code], code))

    def _stated_order(self) -> DateOrder | None:
        """From the header, or from another column of dates that can be read in only one way."""
        for profile in self.table.profiles:
            if profile.is_plainly_dates:
                day_first, month_first, _ = (profile.dates.readings != NO_DAY).sum(axis=0)
                if day_first != month_first:
                    return "dmy" if day_first > month_first else "mdy"
        return order_in_header(self.columns["date"])

    def _customary_order(self, currency: str | None) -> DateOrder | None:
        if currency in DAY_FIRST_CURRENCIES or self.decimals["comma"] > self.decimals["point"]:
            return "dmy"
        return "mdy" if "USD" in self.currencies else None
