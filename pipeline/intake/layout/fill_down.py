"""Printed-style reports write a date, or a client, only on the first of its rows."""

import re
from collections.abc import Iterator

import pyarrow as pa
import pyarrow.compute as pc

from pipeline.intake.formats.grid import TextBatch
from pipeline.intake.layout.table import Table
from pipeline.intake.values.cells import TextColumn, matches
from pipeline.intake.values.words import cell_pattern

FEWEST_GAPS = 3  # fewer could be cells that were left empty by mistake
STATES_BALANCE = f"{cell_pattern('opening')}|{cell_pattern('closing')}"


def roles_written_once(table: Table, columns: dict[str, str]) -> list[str]:
    """Those whose column starts filled, has many gaps, and never repeats the value above."""
    if not {"merchant", "description"} & columns.keys():
        return []
    payees = table.profile(columns.get("merchant") or columns["description"]).cells
    # A payee may stand alone on the next line.
    place = table.headers.index(columns["date"]) if "date" in columns else 0
    rows_below = zip(table.header.body, table.sample, strict=True)
    alone = {line - 1: max(cells) for (line, _), cells in rows_below if not cells[place]}
    payees = [payee or alone.get(line, "") for line, payee in zip(table.records, payees, strict=True)]
    roles = []
    for role in sorted({"client", "date"} & columns.keys()):
        cells = table.profile(columns[role]).cells
        if role == "date" and "posting_date" in columns:
            cells = [a or b for a, b in zip(cells, table.profile(columns["posting_date"]).cells, strict=True)]
        rows = [n for n, payee in enumerate(payees) if payee and not re.match(STATES_BALANCE, payee)]
        written = [cells[n] for n in rows if cells[n]]
        if not written or not any(cells[: rows[0] + 1]):
            continue
        gaps = [n for n in rows if not cells[n]]
        last = max(n for n in rows if cells[n])  # undated rows at the end may be pending
        # A balance that runs through a gap shows that the row is real, and is where it belongs.
        balances = (
            table.profile(columns["balance"]).cells if role == "date" and "balance" in columns else None
        )
        is_in_balance = balances and any(any(balances[n:]) for n in gaps)
        is_habit = sum(n < last for n in gaps) >= FEWEST_GAPS or is_in_balance
        if is_habit and all(map(str.__ne__, written, written[1:])):
            roles.append(role)
    return roles


def filled_down(table: Table, columns: dict[str, str], batches: Iterator[TextBatch]) -> Iterator[TextBatch]:
    above = {table.headers.index(columns[role]): "" for role in roles_written_once(table, columns)}
    for batch in batches:
        for place, carried in above.items():
            payee = TextColumn.of(
                batch.cells[table.headers.index(columns.get("merchant") or columns["description"])]
            )
            if batch.more is not None:
                payee = payee.otherwise(TextColumn.of(batch.more))
            is_entry = ~payee.blank() & ~payee.matches(rf"^{cell_pattern('total')}(\W*$| for\b)")
            cells = batch.cells[place]
            if "posting_date" in columns and table.headers[place] == columns["date"]:
                is_entry &= ~matches(batch.cells[table.headers.index(columns["posting_date"])], r"\S")
            written = pc.if_else(matches(cells, r"\S"), cells, None)
            filled = pc.fill_null_forward(pa.concat_arrays([pa.array([carried]), written]))[1:]
            above[place] = filled[-1].as_py()
            batch.cells[place] = pc.if_else(is_entry, filled, cells)
        yield batch
