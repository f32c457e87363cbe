"""One pass over a transactions file, into rows.parquet and rejected.parquet."""

from collections.abc import Iterable
from contextlib import closing
from pathlib import Path

import numpy as np
import pyarrow as pa

from pipeline.intake.layout.table import Table
from pipeline.intake.model import Proof
from pipeline.intake.proof.balances import Balances
from pipeline.intake.proof_evidence import Evidence
from pipeline.intake.rates import no_rate_yet
from pipeline.intake.row_outcomes import LeftOutRows, RowOutcome
from pipeline.intake.rows import CORRECTS, EARLIEST_DAY, Rows, rows_writer
from pipeline.intake.values.cells import SCIENTIFIC, shortened_ids


class Written:
    def __init__(self, table: Table, into: Path, schema: pa.Schema, batches: Iterable[Rows]) -> None:
        self.tally = LeftOutRows(table, into)
        self.payments, self.money_out, self.money_in = 0, 0.0, 0.0
        self.days: list[int] = []
        self.notices: list[tuple[int, bool]] = []  # each row with no amount: its day, and if it has a balance
        self.without_rates: set[str] = set()
        self.unread_line = 0  # the first faulty row that the balances take in
        self.header_lines = list(table.grid.seams)
        writer = rows_writer(into / "rows.parquet", schema)
        evidence = Evidence(into)
        self.totals = evidence.totals
        with closing(self.tally), writer, closing(evidence.movements):
            for rows in batches:
                if not table.grid.proof:
                    evidence.add(rows)
                self._count(rows)
                writer.write_table(_with_corrections(rows))
            self.proof, self.balances = (
                (table.grid.proof, Balances()) if table.grid.proof else evidence.verdict()
            )

        if self.unread_line and self.proof.status == "holds":
            self.proof = Proof(
                status="fails",
                sentence=f"Does not add up to the bank's balances: line {self.unread_line} could not be read.",
            )

    def _count(self, rows: Rows) -> None:
        entries, kept = rows.entries, rows.kept
        name, lines = entries.table.name, entries.batch.lines
        if (shortened := rows.client.matches(SCIENTIFIC) & kept).any():
            row, header = int(shortened.argmax()), entries.columns.get("client") or entries.columns["account"]
            raise shortened_ids(name, header, lines[row], rows.client[row])
        has_no_rate = rows.outcomes == RowOutcome.NO_RATE
        if (early := has_no_rate & rows.is_before_rates()).any():
            row = int(early.argmax())
            raise no_rate_yet(name, lines[row], rows.currency[row], rows.days[row])
        self.without_rates |= {rows.currency[row] for row in np.flatnonzero(has_no_rate).tolist()}
        self.tally.add(entries.batch, rows.outcomes, rows.amounts, rows.native)
        if (unread := (rows.outcomes >= RowOutcome.OVERFLOW) & np.isfinite(rows.given)).any():
            self.unread_line = self.unread_line or int(lines[unread.argmax()])
        is_notice = rows.outcomes == RowOutcome.NO_AMOUNT
        self.notices += zip(rows.days[is_notice], np.isfinite(rows.given[is_notice]), strict=True)
        self.header_lines += lines[rows.outcomes == RowOutcome.HEADER].tolist()
        amounts, days = rows.amounts[kept], rows.days[kept]
        self.payments += int(np.count_nonzero(amounts > 0))
        self.money_out += float(amounts.clip(min=0).sum())
        self.money_in -= float(amounts.clip(max=0).sum())
        if "corrects" in entries.columns:
            days = days[days > EARLIEST_DAY]  # A removal may have no date.
        self.days += [days.min(), days.max()] if len(days) else []


def _with_corrections(rows: Rows) -> pa.Table:
    if "corrects" not in rows.entries.columns:
        return rows.table()
    return rows.table().append_column(CORRECTS, rows.entries.text("corrects").array().filter(rows.kept))
