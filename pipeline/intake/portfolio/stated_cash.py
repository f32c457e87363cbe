"""Some platforms give an account's cash above its table of holdings, and not in it."""

from collections.abc import Iterator
from dataclasses import replace

from pipeline.intake.formats.grid import Row, TextBatch, as_one_batch, in_batches
from pipeline.intake.layout.header import tidy_head
from pipeline.intake.layout.profiles import shapes
from pipeline.intake.layout.table import Table
from pipeline.intake.portfolio.meanings import is_only_word, starts_with_word


def with_stated_cash(table: Table, columns: dict[str, str]) -> Table:
    """With that cash as its first row, unless it has one for cash."""
    label = next((columns[role] for role in ("security", "symbol") if role in columns), None)
    if not label or "value" not in columns or columns.keys() & {"client", "account"}:
        return table
    stated = _stated(table)
    if len(stated) != 1 or any(
        starts_with_word(cell, "cash_holding") for row in table.sample for cell in row
    ):
        return table
    ((line, (_, figure)),) = stated
    first = table.sample[0]
    cells = {label: "Cash", columns["value"]: figure}
    cells |= {columns[role]: first[table.headers.index(columns[role])] for role in columns.keys() & {"date"}}
    row = [cells.get(header, "") for header in table.headers]

    def batches() -> Iterator[TextBatch]:
        (cash,) = in_batches([(line, [*row, ""])])
        for n, batch in enumerate(table.batches()):
            yield batch if n else as_one_batch([cash, batch])

    header = replace(table.header, cells=table.headers, body=[(line, row), *table.header.body])
    return Table(table.name, replace(table.grid, batches=batches), header)


def _stated(table: Table) -> list[Row]:
    titles = [
        (line, [cell for cell in cells if cell][:2])
        for line, cells in tidy_head(table.grid.head[:50])
        if line < table.header.body[0][0] and cells in table.header.titles
    ]
    pairs = [
        (line, cells) for line, cells in titles if len(cells) == 2 and is_only_word(cells[0], "stated_cash")
    ]
    return [(line, cells) for line, cells in pairs if shapes([cells])[0][1] == "number"]
