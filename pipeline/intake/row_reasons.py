"""Gives every row of a batch its outcome: kept, or the reason why not."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from pipeline.intake.duplicates import splits
from pipeline.intake.entries import Entries
from pipeline.intake.proof.stated import is_summary
from pipeline.intake.row_outcomes import RowOutcome
from pipeline.intake.values.cells import TextColumn
from pipeline.intake.values.dates import NO_DAY
from pipeline.intake.values.words import cell_pattern, says

NO_FIGURE = r"^[-–—]*$"
TOTAL_CLIENT = r"(?i)(^|\s)(sub)?totals?:?$"


@dataclass(frozen=True)
class Reasons:
    entries: Entries
    client: TextColumn | None  # None if the file names no clients
    days: np.ndarray
    amounts: np.ndarray
    balances: np.ndarray

    def outcomes(self, has_no_rate: np.ndarray) -> np.ndarray:
        entries = self.entries
        outcomes = np.zeros(len(entries), np.int8)
        # Later reasons override earlier ones.
        outcomes[has_no_rate] = RowOutcome.NO_RATE
        if self.client:
            outcomes[self.client.blank()] = RowOutcome.NO_CLIENT
        unread = np.flatnonzero((self.days == NO_DAY) | np.isnan(self.amounts))
        if len(unread):
            outcomes[unread] = self._why_unread(unread)
        outcomes[entries.overflows & (outcomes != RowOutcome.TOTAL) & (outcomes != RowOutcome.REMARK)] = (
            RowOutcome.OVERFLOW
        )
        outcomes[is_summary(entries.merchant_with_keyword)] = RowOutcome.TOTAL
        if self.client:
            outcomes[self.client.matches(TOTAL_CLIENT)] = RowOutcome.TOTAL
        if "merchant" in entries.columns and len(nameless := np.flatnonzero(entries.merchant.blank())):
            cells = TextColumn.of(pa.concat_arrays([cells.take(nameless) for cells in entries.batch.cells]))
            labelled = is_summary(cells) | cells.matches("^(?i:total):?$")
            outcomes[nameless[labelled.reshape(-1, len(nameless)).any(axis=0)]] = RowOutcome.TOTAL
        is_row = ~np.isin(
            outcomes, (RowOutcome.BLANK, RowOutcome.HEADER, RowOutcome.TOTAL, RowOutcome.REMARK)
        )
        is_set_aside = (entries.set_aside > 0) & (is_row | (entries.set_aside < RowOutcome.MEMO))
        outcomes = np.where(is_set_aside, entries.set_aside, outcomes)
        if entries.may_list_parts:
            outcomes[self._splits(outcomes)] = RowOutcome.SPLIT
        return outcomes

    def _splits(self, outcomes: np.ndarray) -> np.ndarray:
        entries, owner = self.entries, self.entries.owner
        is_undated = entries.dates.column.blank()
        is_bare = is_undated | (entries.merchant.blank() & ("merchant" in entries.columns))
        follows = np.r_[False, (np.diff(self.days) == 0) & (np.diff(owner.codes) == 0)] & (outcomes == 0)
        goes_on = (follows | is_undated) & np.isfinite(self.amounts)
        return splits(
            entries.batch, self.amounts, goes_on, is_bare, entries.merchant, entries.category, self.balances
        )

    def _why_unread(self, rows: np.ndarray) -> np.ndarray:
        entries, table = self.entries, self.entries.table
        cells = dict(
            zip(table.headers, (TextColumn.of(c.take(rows)) for c in entries.batch.cells), strict=False)
        )
        written = cells[entries.columns["date"]]
        money = [cells[entries.columns[role]] for role in entries.money]
        no_day, no_amount = self.days[rows] == NO_DAY, np.isnan(self.amounts[rows])
        is_bare = written.blank() & entries.merchant.blank()[rows] & ~entries.merchant.blank().all()
        says_total = np.any([c.matches(cell_pattern("total")) for c in cells.values()], axis=0)
        reasons = {
            RowOutcome.BLANK: np.all([column.blank() for column in cells.values()], axis=0),
            RowOutcome.HEADER: no_day & written.equals(entries.columns["date"]),
            RowOutcome.TOTAL: no_day & ~written.matches(r"^[\d\W]+$") & (says_total | (is_bare & ~no_amount)),
            RowOutcome.PENDING: no_day & written.each(lambda text: says(text, "pending"), bool),
            RowOutcome.REMARK: no_day & no_amount & ~written.matches(r"^\d+[-/.]\d"),
            RowOutcome.NO_DATE: written.blank(),
            RowOutcome.BAD_DATE: no_day,
            RowOutcome.NO_AMOUNT: np.all([column.matches(NO_FIGURE) for column in money], axis=0),
        }
        return np.select(list(reasons.values()), list(reasons), RowOutcome.BAD_AMOUNT)
