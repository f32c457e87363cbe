"""Gathers what a portfolio's rows show beyond a bank's: how their cash is signed, and what is not understood."""

from collections import Counter
from dataclasses import replace

import numpy as np

from pipeline.intake.conventions import Conventions, FileEvidence
from pipeline.intake.entries import Entries
from pipeline.intake.layout.table import Table
from pipeline.intake.model import ReadOptions
from pipeline.intake.portfolio.entries import PortfolioEntries
from pipeline.intake.portfolio.meanings import Kind
from pipeline.intake.portfolio.signs import CashEvidence
from pipeline.intake.portfolio.unknown import UnknownActivity
from pipeline.intake.values.signs import Signs


class PortfolioEvidence(FileEvidence):
    def __init__(self, table: Table, columns: dict[str, str], options: ReadOptions) -> None:
        super().__init__(table, columns, options)
        self.cash, self.unknown = CashEvidence(), UnknownActivity()
        self.home: Counter[str] = Counter()  # the currencies of prices that needed no converting
        self.unread_splits: list[int] = []  # the lines of those with neither shares nor a ratio
        self.holdings = 0

    def add(self, entries: Entries) -> None:
        assert isinstance(entries, PortfolioEntries)
        for numbers in (entries.quantity, entries.price, entries.commission):
            self.decimals += numbers.votes
        super().add(entries)
        live = entries.is_live
        # Only their signs matter here, which are the same under either decimal mark.
        amounts, quantities = (
            np.where(live, v, np.nan) for v in (entries.written("point"), entries.quantity.point)
        )
        self.cash.add(entries.kinds, amounts, quantities)
        self.unknown.add(entries, amounts, quantities)
        self.holdings += int(np.count_nonzero(live & entries.is_kind(Kind.HOLDING)))
        self.unread_splits += entries.batch.lines[live & (entries.split_ratios == 0)].tolist()
        listed = entries.text("price_currency")
        is_home = live & ~entries.is_kind(Kind.CONVERSION)
        if "exchange_rate" in self.columns:
            is_home &= entries.exchange_rate.point == 1
        else:
            is_home &= entries.is_kind(Kind.CASH, Kind.DEPOSIT, Kind.WITHDRAWAL)
        self.home.update(filter(None, listed.values.take(np.unique(listed.codes[is_home])).to_pylist()))

    def payments_by_currency(self, signs: Signs) -> Counter[str]:
        """Every row needs its rate, since a portfolio's value rests on all of them."""
        return self._rows_by_currency()

    def settle(self) -> tuple[Conventions, list[str]]:
        conventions, unsettled = super().settle()
        if not self.currencies and len(self.home) == 1 and not self.options.currency:
            (code,) = self.home
            conventions = replace(conventions, currency=code, rates=conventions.rates | {code: 1.0})
        return conventions, unsettled

    def _chosen_signs(self) -> Signs:
        return self.cash.choose(self.options.spending_sign)
