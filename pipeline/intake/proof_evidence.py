"""Gathers what the proof needs from each batch of rows, and gives the verdict."""

from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from pipeline.intake.model import Proof
from pipeline.intake.proof.balances import Balances, prove_balances
from pipeline.intake.proof.movements import CLOSING, ENTRY, HELD, MOVEMENT, OPENING, Movements
from pipeline.intake.proof.stated import CLOSES, OPENS, SAYS_SUM, figures_in
from pipeline.intake.proof.totals import LIKELY, POSSIBLE, SURE, Totals
from pipeline.intake.row_outcomes import RowOutcome
from pipeline.intake.rows import Rows
from pipeline.intake.values.cells import TextColumn, matches
from pipeline.intake.values.dates import NO_DAY
from pipeline.intake.values.numbers import OUT
from pipeline.intake.values.words import cell_pattern

KINDS = {"opening": OPENING, "closing": CLOSING}
LAST_ROWS = 3  # room for a total of money out, of money in, and of both


class Evidence:
    def __init__(self, folder: Path) -> None:
        self.movements, self.totals = Movements(folder), Totals()
        self.currencies: set[str] = set()
        self.batches = 0
        self.has_running_balance = False

    def add(self, rows: Rows) -> None:
        """Also marks the rows that prove to be totals."""
        entries = rows.entries
        self.batches += 1
        self.has_running_balance = entries.balance is not None
        self.currencies |= set(filter(None, rows.currency.values.to_pylist()))
        summaries = np.flatnonzero(rows.outcomes == RowOutcome.TOTAL)
        labels = pc.binary_join_element_wise(*(cells.take(summaries) for cells in entries.batch.cells), " | ")
        self._add_totals(rows, summaries, labels)
        # Without a running balance, only a file of one batch is held to its opening and closing ones.
        if entries.balance or (self.batches == 1 and (len(summaries) or entries.table.header.titles)):
            self._add_movements(rows, summaries, labels)

    def verdict(self) -> tuple[Proof, Balances]:
        currency = min(self.currencies) if len(self.currencies) == 1 else None
        by_balances, balances = Proof(), Balances()
        if self.has_running_balance or self.batches == 1:
            by_balances, balances = prove_balances(self.movements, currency)
        # Totals in several currencies may be of any of them.
        by_totals = self.totals.proof(currency) if len(self.currencies) < 2 else Proof()
        return Proof.combined([by_balances, by_totals]), balances

    def _add_totals(self, rows: Rows, summaries: np.ndarray, labels: pa.Array) -> None:
        entries, kept = rows.entries, rows.kept
        merchant, amounts = entries.merchant, rows.native
        words = np.where(kept & entries.merchant_with_keyword.matches(rf"^(?:\S+ )?{SAYS_SUM}"), LIKELY, 0)
        if self.batches == 1 and entries.table.is_short:
            last = np.flatnonzero(kept)[-LAST_ROWS:]
            openings = merchant.sub(r"[ \d].*", "")
            words[(words == 0) & kept & np.isin(openings.codes, openings.codes[last[-1:]])] = POSSIBLE
            words[last[words[last] == 0]] = POSSIBLE
        if (lacks_balance := kept & np.isnan(rows.given)).any() and lacks_balance.sum() < kept.sum() / 4:
            words[lacks_balance & entries.merchant_with_keyword.matches(rf"^{SAYS_SUM}\W*$")] = SURE
        if len(summaries):
            is_sum = matches(labels, SAYS_SUM) & ~matches(labels, cell_pattern("not_sum"))
            words[summaries] = np.where(is_sum, SURE, np.where(matches(labels, r"\pL{4}"), 0, LIKELY))
        pending = rows.outcomes == RowOutcome.PENDING
        found = self.totals.add(entries.batch.lines, amounts, rows.moves, pending, words)
        rows.outcomes[found] = RowOutcome.TOTAL

    def _add_movements(self, rows: Rows, summaries: np.ndarray, labels: pa.Array) -> None:
        entries = rows.entries
        movements = np.zeros(len(entries), MOVEMENT)
        movements["account"], movements["line"] = rows.account_keys, entries.batch.lines
        movements["moved"], movements["balance"], movements["day"] = -rows.native, rows.given, rows.booked
        # A row with no amount must leave the balance as it was.
        is_notice = (rows.outcomes == RowOutcome.NO_AMOUNT) & np.isfinite(rows.given)
        movements["moved"][is_notice] = 0
        is_entry = rows.moves | is_notice
        movements["kind"] = np.where(is_entry, ENTRY, HELD)
        is_held = (rows.outcomes == RowOutcome.PENDING) & np.isfinite(rows.given + rows.native)
        listed = movements if is_entry.all() else movements[is_entry | (is_held & (rows.booked != NO_DAY))]
        if not len(listed):
            return
        stated = [self._stated(rows, movements[summaries], summaries, labels)] if len(summaries) else []
        if self.batches == 1:
            stated.append(self._titled(rows))
        if sum(map(len, stated)):
            listed = _with_stated(listed, np.concatenate(stated))
        self.movements.add(listed)

    def _stated(self, rows: Rows, stated: np.ndarray, summaries: np.ndarray, labels: pa.Array) -> np.ndarray:
        """Opening and closing balances among the rows: in the balance's column, the amount's, or any other."""
        entries, decimal = rows.entries, rows.conventions.decimal
        opens, closes = matches(labels, OPENS), matches(labels, CLOSES)
        stated["kind"], stated["moved"] = np.where(opens, OPENING, CLOSING), 0
        for values, marks in entries.parts(decimal):
            written = np.where(marks == OUT, -np.abs(values), values)[summaries]
            is_blank = np.isnan(stated["balance"]) | (
                np.isnan(rows.given[summaries]) & (stated["balance"] == 0)
            )
            stated["balance"] = np.where(is_blank & np.isfinite(written), written, stated["balance"])
        elsewhere = np.flatnonzero((opens | closes) & np.isnan(stated["balance"]))
        cells = [TextColumn.of(column.take(summaries[elsewhere])) for column in entries.batch.cells]
        texts = [[column[row] for column in cells] for row in range(len(elsewhere))]
        for row, figures in zip(elsewhere, figures_in(texts, decimal), strict=True):
            stated["balance"][row] = next((value for label, value in figures if label in KINDS), np.nan)
        return stated[(opens != closes) & np.isfinite(stated["balance"])]

    def _titled(self, rows: Rows) -> np.ndarray:
        titles = figures_in(rows.entries.table.header.titles, rows.conventions.decimal)
        figures = [figure for row in titles for figure in row]
        for label, value in figures:
            if label == "sum":
                self.totals.state(value)
        stated = [(0, 0, 0, value, NO_DAY, KINDS[label]) for label, value in figures if label in KINDS]
        # A summary of several accounts says nothing certain of the one listed.
        return np.array(stated if len({each[-1] for each in stated}) == len(stated) else [], MOVEMENT)


def _with_stated(listed: np.ndarray, stated: np.ndarray) -> np.ndarray:
    """A balance that names no account is the only account's. One with no date takes its neighbour's."""
    if (listed["account"] == listed["account"][0]).all():
        stated["account"] = listed["account"][0]
    stated = stated[np.isin(stated["account"], listed["account"])]
    is_titled = stated["line"] == 0  # The rows may state the same again.
    stated = stated[~is_titled | ~np.isin(stated["kind"], stated["kind"][~is_titled])]
    beside = np.searchsorted(listed["line"], stated["line"]) - (stated["kind"] == CLOSING)
    stated["day"] = listed["day"][beside.clip(0, len(listed) - 1)]
    both = np.concatenate([listed, stated])
    return both[np.argsort(both["line"], kind="stable")]
