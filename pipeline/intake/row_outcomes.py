"""Accounts for every row that is left out: its reason on the receipt, and its cells in rejected.parquet."""

from collections import Counter
from enum import IntEnum, auto
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from pipeline.core.errors import InputError
from pipeline.intake.formats.grid import TextBatch
from pipeline.intake.layout.table import Table
from pipeline.intake.model import LeftOut, NoRows, Receipt


class RowOutcome(IntEnum):
    KEPT = 0
    BLANK = auto()
    HEADER = auto()
    TOTAL = auto()
    REMARK = auto()
    PENDING = auto()
    FAILED = auto()
    REPEAT = auto()
    NO_AMOUNT = auto()
    NO_RATE = auto()
    MEMO = auto()
    VALUATION = auto()
    SPLIT = auto()
    CONVERSION = auto()
    NO_PRICE = auto()
    SWEEP = auto()
    CANCELLED = auto()
    UNWANTED = auto()
    SUPERSEDED = auto()
    OTHER_ACCOUNT = auto()
    RECALLED = auto()
    NO_DIRECTION = auto()
    # From here on, the file is at fault.
    OVERFLOW = auto()
    NO_DATE = auto()
    BAD_DATE = auto()
    BAD_AMOUNT = auto()
    BAD_NUMBER = auto()
    NO_CLIENT = auto()


REASONS = {
    RowOutcome.HEADER: "Repeated header",
    RowOutcome.TOTAL: "Total or balance line",
    RowOutcome.REMARK: "Heading or remark",
    RowOutcome.PENDING: "Pending",
    RowOutcome.FAILED: "Declined or cancelled",
    RowOutcome.REPEAT: "Repeats an earlier row",
    RowOutcome.NO_AMOUNT: "No amount",
    RowOutcome.NO_RATE: "No rate for its currency",
    RowOutcome.MEMO: "Does not move the balance",
    RowOutcome.VALUATION: "Changes the value of an asset or loan",
    RowOutcome.SPLIT: "Listed both whole and in parts",
    RowOutcome.CONVERSION: "Other side of a currency conversion",
    RowOutcome.NO_PRICE: "No price, or no instrument",
    RowOutcome.SWEEP: "Moves cash within the account",
    RowOutcome.CANCELLED: "A trade and its cancellation",
    RowOutcome.UNWANTED: "Left out, as answered",
    RowOutcome.SUPERSEDED: "The client has a later row",
    RowOutcome.OTHER_ACCOUNT: "Joined to the client’s first row",
    RowOutcome.RECALLED: "Paid in and taken back",
    RowOutcome.NO_DIRECTION: "Marked neither in nor out",
    RowOutcome.OVERFLOW: "More cells than the header",
    RowOutcome.NO_DATE: "No date",
    RowOutcome.BAD_DATE: "Unreadable date",
    RowOutcome.BAD_AMOUNT: "Unreadable amount",
    RowOutcome.BAD_NUMBER: "Unreadable number",
    RowOutcome.NO_CLIENT: "No client id",
}
# Real money, as far as anyone can tell, that is in none of the rows kept.
UNCOUNTED_MONEY = [
    RowOutcome.NO_AMOUNT,
    RowOutcome.NO_RATE,
    *(each for each in RowOutcome if each >= RowOutcome.RECALLED),
]
# The rows that an account's balance takes in.
MOVES_BALANCE = [
    RowOutcome.KEPT,
    RowOutcome.NO_RATE,
    RowOutcome.SWEEP,
    RowOutcome.CANCELLED,
    RowOutcome.UNWANTED,
    RowOutcome.RECALLED,
]
# More faulty rows than both of these mean that the file is being misread.
FEW_ROWS, FEW_SHARE = 3, 0.02


class LeftOutRows:
    def __init__(self, table: Table, into: Path) -> None:
        self.table = table
        self.rows: Counter[RowOutcome] = Counter()
        self.totals: Counter[RowOutcome] = Counter()
        self.sizes: Counter[RowOutcome] = Counter()  # money out and money in together
        self.examples: dict[RowOutcome, tuple[int, list[str]]] = {}
        taken = ("line", "reason", "extra cells")
        names = [f"{header} (in file)" if header.lower() in taken else header for header in table.headers]
        self.schema = pa.schema(
            [("line", pa.int64()), *((name, pa.string()) for name in ["reason", *names, "Extra cells"])]
        )
        self.rejected = pq.ParquetWriter(into / "rejected.parquet", self.schema)

    def close(self) -> None:
        self.rejected.close()

    def add(
        self,
        batch: TextBatch,
        outcomes: np.ndarray,
        amounts: np.ndarray | None = None,
        native: np.ndarray | None = None,
    ) -> None:
        self.rows[RowOutcome.KEPT] += int(np.count_nonzero(outcomes == RowOutcome.KEPT))
        out = np.flatnonzero(outcomes > RowOutcome.BLANK)
        if not len(out):
            return
        for outcome in map(RowOutcome, np.unique(outcomes[out])):
            rows = out[outcomes[out] == outcome]
            self.rows[outcome] += len(rows)
            if amounts is not None and native is not None:
                self.totals[outcome] += np.nansum(amounts[rows])
                self.sizes[outcome] += np.nansum(np.abs(np.where(np.isnan(amounts), native, amounts)[rows]))
            self.examples.setdefault(outcome, (int(batch.lines[rows[0]]), batch.row(rows[0])))
        reasons = pa.array([REASONS.get(outcome) for outcome in RowOutcome]).take(outcomes[out])
        cells = [column.take(out) for column in batch.cells]
        self.rejected.write_table(pa.table([batch.lines[out], reasons, *cells], schema=self.schema))

    def check(self, blamed: dict[RowOutcome, list[str]]) -> None:
        """Refuses a file with many faulty rows or no good one. `blamed` has the columns behind each fault."""
        faults = Counter(
            {outcome: rows for outcome, rows in self.rows.items() if outcome >= RowOutcome.OVERFLOW}
        )
        kept, name = self.rows[RowOutcome.KEPT], self.table.name
        if self.rows[RowOutcome.NO_AMOUNT] > max(FEW_ROWS, kept / 3):  # some are notices; this many are not
            faults[RowOutcome.NO_AMOUNT] = self.rows[RowOutcome.NO_AMOUNT]
        if faults.total() <= max(min(FEW_ROWS, kept / 2), FEW_SHARE * kept):
            if kept:
                return
            reasons = ", ".join(f"{item.reason.lower()} ({item.rows:,})" for item in self.receipt().left_out)
            is_sound = not any(self.rows[outcome] for outcome in UNCOUNTED_MONEY)
            # Rows that are all remarks are more likely a misreading than a quiet month.
            is_quiet = is_sound and self.rows[RowOutcome.REMARK] <= FEW_ROWS
            raise (NoRows if is_quiet else InputError)(
                f"{name} has no rows that can be used. Left out: {reasons}."
            )
        outcome, rows = faults.most_common(1)[0]
        line, cells = self.examples[outcome]
        problem = (
            f"{name} cannot be read: {REASONS[outcome].lower()} in {rows:,} of {self.rows.total():,} rows."
        )
        if outcome == RowOutcome.OVERFLOW:
            raise InputError(
                f"{problem} Line {line} is the first. Put quotation marks round cells that hold a separator."
            )
        values = {header: cells[self.table.headers.index(header)].strip() for header in blamed[outcome]}
        header = max(values, key=lambda header: bool(values[header]))
        shown = f'"{values[header][:60]}"' if values[header] else "nothing"
        raise InputError(
            f'{problem} Line {line} has {shown} in column "{header}". '
            "Correct the file, or choose another column.",
            option="Use --column ROLE=HEADER.",
        )

    def receipt(self) -> Receipt:
        left_out = [
            LeftOut(reason=reason, rows=self.rows[outcome], total=round(self.totals[outcome], 2))
            for outcome, reason in REASONS.items()
            if self.rows[outcome]
        ]
        return Receipt(rows_in=self.rows.total(), kept=self.rows[RowOutcome.KEPT], left_out=left_out)
