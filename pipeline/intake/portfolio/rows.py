"""Turns parsed activity and holdings into rows under a file's conventions."""

from functools import cached_property

import numpy as np
import pyarrow as pa

from pipeline.core.activity import PORTFOLIO_COLUMNS
from pipeline.intake.conventions import Conventions
from pipeline.intake.portfolio.entries import PortfolioEntries
from pipeline.intake.portfolio.figures import ACTIVITIES, Figures
from pipeline.intake.portfolio.meanings import Kind
from pipeline.intake.portfolio.securities import securities_of
from pipeline.intake.portfolio.signs import CashSigns
from pipeline.intake.row_outcomes import RowOutcome
from pipeline.intake.rows import SCHEMA, TEXT, Findings, Rows, among
from pipeline.intake.values.cells import TextColumn
from pipeline.intake.values.words import cell_pattern

TOTAL = rf"^(\S+ ){{0,2}}{cell_pattern('sum')}( |:|$)"


class PortfolioRows(Rows):
    """In a table of holdings, `native` is each one's value, so that total rows prove them."""

    schema = pa.schema(
        [
            *SCHEMA,
            *(
                (name, TEXT if kind == "VARCHAR" else pa.float64())
                for name, kind in PORTFOLIO_COLUMNS.items()
            ),
        ]
    )
    entries: PortfolioEntries

    def __init__(self, entries: PortfolioEntries, conventions: Conventions, findings: Findings) -> None:
        super().__init__(entries, conventions, findings)
        self.securities = securities_of(self.figures)
        if entries.is_holdings:
            self.amounts = np.zeros(len(entries))
        self.amounts[self.native == 0] = 0  # in any currency
        self._set_aside()

    @cached_property
    def figures(self) -> Figures:
        signs = self.conventions.signs
        signs = signs if isinstance(signs, CashSigns) else CashSigns(signs.factors, signs.note)
        return Figures(self.entries, self.conventions.decimal, signs, self.target)

    def _amounts(self) -> np.ndarray:
        figures = self.figures
        if not self.entries.is_holdings:
            return -figures.cash
        is_unpriced = np.isnan(figures.value) & (figures.listed != 0)
        return np.where(is_unpriced, 0, figures.value)

    def _set_aside(self) -> None:
        entries, figures, outcomes = self.entries, self.figures, self.outcomes
        outcomes[(outcomes == RowOutcome.FOREIGN_INCOME) & (self.native == 0)] = RowOutcome.KEPT
        is_idle = (np.nan_to_num(self.native) == 0) & (figures.listed == 0)
        names_none = np.all([column.blank() for column in self.securities[:3]], axis=0)
        reasons = {
            RowOutcome.UNWANTED: entries.is_kind(Kind.UNWANTED),
            RowOutcome.SWEEP: entries.is_kind(Kind.SWEEP) & names_none,
            RowOutcome.MEMO: is_idle & entries.is_kind(Kind.VAGUE, Kind.UNKNOWN),
        }
        if entries.is_holdings:
            is_bare = names_none & ~self.securities.is_cash & (figures.listed == 0)
            labels = [
                entries.text(role) for role in ("isin", "symbol", "security", "security_type", "account")
            ]
            says_total = np.any([label.matches(TOTAL) for label in labels], axis=0) & np.isnan(
                entries.price.point
            )
            says_total &= ~entries.text("isin").matches(r"\d") & (
                self.securities.is_cash <= labels[2].matches(TOTAL) | labels[1].matches(TOTAL)
            )
            outcomes[(says_total | is_bare) & np.isfinite(self.native) & (outcomes != RowOutcome.BLANK)] = (
                RowOutcome.TOTAL
            )
            reasons = {RowOutcome.REMARK: is_idle & (outcomes == RowOutcome.NO_AMOUNT)}
        is_open = np.isin(outcomes, (RowOutcome.KEPT, RowOutcome.NO_AMOUNT))
        outcomes[is_open] = np.select(list(reasons.values()), list(reasons), outcomes)[is_open]
        outcomes[among(entries.batch.lines, self.findings.cancelled)] = RowOutcome.CANCELLED

    def table(self) -> pa.Table:
        entries, figures, securities = self.entries, self.figures, self.securities
        quantity = figures.quantity.copy()
        lines = np.array(sorted(self.findings.split_quantities), np.int64)
        places = among(entries.batch.lines, lines)
        quantity[places] = [
            self.findings.split_quantities[line] for line in entries.batch.lines[places].tolist()
        ]
        numbers = {
            "quantity": np.where(securities.is_cash, np.nan, quantity),
            "price": np.where(securities.is_cash, np.nan, figures.price * self.rates),
            "value": self.converted(figures.value),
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
        return amounts, currencies.replaced(self.amounts == 0, TextColumn.constant("", len(amounts)))
