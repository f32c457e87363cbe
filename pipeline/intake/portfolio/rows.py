"""Turns parsed activity and holdings into rows under a file's conventions."""

from functools import cached_property

import numpy as np
import pyarrow as pa

from pipeline.core.activity import PORTFOLIO_COLUMNS
from pipeline.intake.conventions import Conventions
from pipeline.intake.portfolio.entries import PortfolioEntries
from pipeline.intake.portfolio.figures import ACTIVITIES, Figures
from pipeline.intake.portfolio.meanings import Kind
from pipeline.intake.portfolio.securities import Securities, securities_of
from pipeline.intake.portfolio.signs import CashSigns
from pipeline.intake.portfolio.tables import ADDED_HEADERS
from pipeline.intake.row_outcomes import RowOutcome
from pipeline.intake.rows import SCHEMA, TEXT, Findings, Rows
from pipeline.intake.values.cells import TextColumn, matches
from pipeline.intake.values.words import cell_pattern

TOTAL = rf"^(\S+ ){{0,2}}{cell_pattern('sum')}( |:|$)"
OWN_COLUMNS = [
    (name, TEXT if kind == "VARCHAR" else pa.float64()) for name, kind in PORTFOLIO_COLUMNS.items()
]


class PortfolioRows(Rows):
    """In a table of holdings, `native` is each one's value, so that total rows prove them."""

    schema = pa.schema([*SCHEMA, *OWN_COLUMNS])
    entries: PortfolioEntries

    def __init__(self, entries: PortfolioEntries, conventions: Conventions, findings: Findings) -> None:
        super().__init__(entries, conventions, findings)
        if entries.is_holdings:
            self.amounts = np.zeros(len(entries))
        # It comes after the balances, which a fee in units does not move.
        self.amounts = np.where(self.figures.in_units, self.converted(self.figures.units_paid), self.amounts)
        self._set_aside()

    @cached_property
    def securities(self) -> Securities:
        return securities_of(self.figures)

    @cached_property
    def figures(self) -> Figures:
        signs = CashSigns.given(self.conventions.signs)
        return Figures(self.entries, self.conventions.decimal, signs, self.target)

    def _amounts(self) -> np.ndarray:
        figures = self.figures
        if not self.entries.is_holdings:
            return -figures.cash
        values = np.where(np.isnan(figures.value) & (figures.listed != 0), 0, figures.value)
        # A total may be with or without the cash, just as a bank's may be with or without money in.
        is_cash = self.securities.is_cash & ~self._is_total
        return values if (values[~is_cash] < 0).any() else np.where(is_cash, -np.abs(values), values)

    @cached_property
    def _is_total(self) -> np.ndarray:
        """Among holdings. "Total Return Fund" has units, and a price."""
        entries = self.entries
        has_no_price = np.isnan(entries.price.point) & ~entries.text("isin").matches(r"\d")
        if "price" not in entries.columns:
            has_no_price &= self.figures.listed == 0
        roles = ("isin", "symbol", "security", "security_type", "account", "client")
        says_total = np.any(
            [entries.text(role).within(has_no_price).matches(TOTAL) for role in roles], axis=0
        )
        is_bare = ~entries.names_security & ~self.securities.is_cash & (self.figures.listed == 0)
        return says_total | is_bare

    def _set_aside(self) -> None:
        entries, outcomes = self.entries, self.outcomes
        is_idle = (np.nan_to_num(self.native) == 0) & (self.figures.listed == 0)
        is_open = np.isin(outcomes, (RowOutcome.KEPT, RowOutcome.NO_AMOUNT))
        if entries.is_holdings:
            reasons = {
                RowOutcome.HEADER: entries.text("amount").equals(entries.columns["amount"]),
                RowOutcome.TOTAL: self._is_total & np.isfinite(self.native),
                RowOutcome.BLANK: self._is_blank(is_idle),
                RowOutcome.REMARK: is_idle & np.isin(outcomes, (RowOutcome.NO_AMOUNT, RowOutcome.OVERFLOW)),
            }
        else:
            reasons = {
                RowOutcome.BLANK: self._is_blank(is_idle),
                RowOutcome.REMARK: is_idle & (outcomes == RowOutcome.OVERFLOW) & entries.text("date").blank(),
                RowOutcome.UNWANTED: is_open & entries.is_kind(Kind.UNWANTED),
                RowOutcome.SWEEP: is_open & entries.is_own_sweep,
                RowOutcome.MEMO: is_open & is_idle & entries.is_kind(Kind.VAGUE, Kind.UNKNOWN),
            }
        self.outcomes = np.select(list(reasons.values()), list(reasons), outcomes).astype(np.int8)

    def _is_blank(self, is_idle: np.ndarray) -> np.ndarray:
        """But for a column that was added from the titles."""
        entries, rows = self.entries, np.flatnonzero(is_idle & np.isnan(self.native))
        pairs = zip([*entries.table.headers, ""], entries.batch.cells, strict=True)
        filled = [matches(cells.take(rows), r"\S") for header, cells in pairs if header not in ADDED_HEADERS]
        return np.isin(np.arange(len(entries)), rows[~np.any(filled, axis=0)])

    def table(self) -> pa.Table:
        entries, figures, securities = self.entries, self.figures, self.securities
        numbers = {
            "quantity": np.where(securities.is_cash, np.nan, figures.quantity),
            "price": np.where(securities.is_cash, np.nan, figures.price * self.rates),
            "value": np.where(entries.split_ratios > 0, entries.split_ratios, self.converted(figures.value)),
            "commission": self.converted(np.where(figures.commission > 0, figures.commission, np.nan)),
        }
        texts = {
            "activity": TextColumn(pa.array(ACTIVITIES), figures.activity),
            "isin": securities.isin,
            "symbol": securities.symbol,
            "security": securities.name,
            "security_type": entries.text("security_type"),
            "placed_by": entries.text("placed_by"),
        }
        columns = {name: column.array() for name, column in texts.items()}
        columns |= {name: pa.array(values, from_pandas=True) for name, values in numbers.items()}
        own = pa.table({name: columns[name] for name in PORTFOLIO_COLUMNS})
        own = own if self.kept.all() else own.filter(self.kept)
        return pa.table([*super().table().columns, *own.columns], schema=self.schema)

    def _originals(self) -> tuple[np.ndarray, TextColumn]:
        amounts, currencies = super()._originals()
        return amounts, currencies.blanked(self.amounts == 0)
