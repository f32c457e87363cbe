"""Accounts for every row that is left out: its reason on the receipt, and its cells in rejected.parquet."""

from collections import Counter
from enum import IntEnum
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from pipeline.errors import InputError
from pipeline.intake.grid import TextBatch
from pipeline.intake.model import LeftOut, Receipt
from pipeline.intake.table import Table


class Fate(IntEnum):
    KEPT = 0
    BLANK = 1
    HEADER = 2
    TOTAL = 3
    REMARK = 4
    PENDING = 5
    FAILED = 6
    REPEAT = 7
    NO_AMOUNT = 8
    FOREIGN_INCOME = 9
    # From here on, the file is at fault.
    OVERFLOW = 10
    NO_DATE = 11
    BAD_DATE = 12
    BAD_AMOUNT = 13
    BAD_NUMBER = 14
    NO_CLIENT = 15


REASONS = {
    Fate.HEADER: "Repeated header",
    Fate.TOTAL: "Total or balance line",
    Fate.REMARK: "Heading or remark",
    Fate.PENDING: "Pending",
    Fate.FAILED: "Declined or cancelled",
    Fate.REPEAT: "Repeats an earlier row",
    Fate.NO_AMOUNT: "No amount",
    Fate.FOREIGN_INCOME: "Money in, in another currency",
    Fate.OVERFLOW: "More cells than the header",
    Fate.NO_DATE: "No date",
    Fate.BAD_DATE: "Unreadable date",
    Fate.BAD_AMOUNT: "Unreadable amount",
    Fate.BAD_NUMBER: "Unreadable number",
    Fate.NO_CLIENT: "No client id",
}
# More faulty rows than both of these mean that the file is being misread.
FEW_ROWS, FEW_SHARE = 3, 0.02


class Tally:
    def __init__(self, table: Table, into: Path) -> None:
        self.table = table
        self.rows: Counter[Fate] = Counter()
        self.totals: Counter[Fate] = Counter()
        self.examples: dict[Fate, tuple[int, list[str]]] = {}
        taken = ("line", "reason", "extra cells")
        names = [f"{header} (in file)" if header.lower() in taken else header for header in table.headers]
        self.schema = pa.schema(
            [("line", pa.int64()), *((name, pa.string()) for name in ["reason", *names, "Extra cells"])]
        )
        self.rejected = pq.ParquetWriter(into / "rejected.parquet", self.schema)

    def close(self) -> None:
        self.rejected.close()

    def add(self, batch: TextBatch, fates: np.ndarray, amounts: np.ndarray | None = None) -> None:
        self.rows[Fate.KEPT] += int(np.count_nonzero(fates == Fate.KEPT))
        out = np.flatnonzero(fates > Fate.BLANK)
        if not len(out):
            return
        for fate in map(Fate, np.unique(fates[out])):
            rows = out[fates[out] == fate]
            self.rows[fate] += len(rows)
            self.totals[fate] += 0 if amounts is None else np.nansum(amounts[rows])
            self.examples.setdefault(fate, (int(batch.lines[rows[0]]), batch.row(rows[0])))
        reasons = pa.array([REASONS.get(fate) for fate in Fate]).take(fates[out])
        cells = [column.take(out) for column in batch.cells]
        self.rejected.write_table(pa.table([batch.lines[out], reasons, *cells], schema=self.schema))

    def check(self, blamed: dict[Fate, list[str]]) -> None:
        """Refuses a file with many faulty rows or no good one. `blamed` has the columns behind each fault."""
        faults = Counter({fate: rows for fate, rows in self.rows.items() if fate >= Fate.OVERFLOW})
        kept, name = self.rows[Fate.KEPT], self.table.name
        if self.rows[Fate.NO_AMOUNT] > max(FEW_ROWS, kept / 3):  # some are notices; this many are not
            faults[Fate.NO_AMOUNT] = self.rows[Fate.NO_AMOUNT]
        if faults.total() <= max(min(FEW_ROWS, kept / 2), FEW_SHARE * kept):
            if kept:
                return
            reasons = ", ".join(f"{item.reason.lower()} ({item.rows:,})" for item in self.receipt().left_out)
            raise InputError(f"{name} has no rows that can be used. Left out: {reasons}.")
        fate, rows = faults.most_common(1)[0]
        line, cells = self.examples[fate]
        problem = f"{name} cannot be read: {REASONS[fate].lower()} in {rows:,} of {self.rows.total():,} rows."
        if fate == Fate.OVERFLOW:
            raise InputError(
                f"{problem} Line {line} is the first. Put quotation marks round cells that hold a separator."
            )
        values = {header: cells[self.table.headers.index(header)].strip() for header in blamed[fate]}
        header = max(values, key=lambda header: bool(values[header]))
        shown = f'"{values[header][:60]}"' if values[header] else "nothing"
        raise InputError(
            f'{problem} Line {line} has {shown} in column "{header}". '
            "Correct the file, or choose another column.",
            option="Use --column ROLE=HEADER.",
        )

    def receipt(self) -> Receipt:
        left_out = [
            LeftOut(reason=reason, rows=self.rows[fate], total=round(self.totals[fate], 2))
            for fate, reason in REASONS.items()
            if self.rows[fate]
        ]
        return Receipt(rows_in=self.rows.total(), kept=self.rows[Fate.KEPT], left_out=left_out)
