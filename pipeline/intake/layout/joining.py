"""Joins sheets, or the files of a zip, that have the same columns."""

import re
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from pipeline.intake.formats.grid import HEAD_ROWS, TextBatch, as_one_batch
from pipeline.intake.layout.header import Header
from pipeline.intake.layout.table import Table
from pipeline.intake.model import Reading
from pipeline.intake.values.dates import month_names
from pipeline.intake.values.words import fold

ACCOUNT = "Account in the title"


def joined(tables: list[Table]) -> Table:
    """In the file's order, with lines numbered on from one to the next."""
    tables = sorted(tables, key=lambda table: table.grid.sheets.index(table.grid.sheet or ""))
    first, accounts = tables[0], [table.titled_account() for table in tables]
    currencies = [table.titled_currency() for table in tables]
    added = {
        header: values
        for header, values in ((ACCOUNT, accounts), ("Currency in the title", currencies))
        if any(values)
    }
    named = [first.headers if table.layout == first.layout else table.headers for table in tables]
    headers = list(dict.fromkeys(header for own in named for header in own))
    parts, body, seams, end = [], [], [], 0
    for n, table in enumerate(tables):
        extra = [values[n] for values in added.values()]
        places = [named[n].index(header) if header in named[n] else None for header in headers]
        seams.append(end)
        for (line, _), row in zip(table.header.body, table.sample, strict=True):
            body.append((end + line, extra + ["" if place is None else row[place] for place in places]))
        for batch in table.batches():
            *constants, blank = (pa.repeat(value, len(batch.lines)) for value in (*extra, ""))
            cells = [blank if place is None else batch.cells[place] for place in places]
            parts.append(TextBatch(end + batch.lines, [*constants, *cells, batch.cells[-1]]))
        end = int(parts[-1].lines[-1])

    sheets = [table.grid.sheet or "" for table in tables]
    grid = replace(
        first.grid,
        batches=lambda: iter([as_one_batch(parts)]),
        sheet=None,
        seams=seams[1:],
        parts=sheets,
        currency="",
    )
    header = Header([*added, *headers] if first.header.cells else [], [], body[:HEAD_ROWS])
    return Table(first.name, grid, header)


def belong_together(tables: list[Table], whole: Table, reading: Reading, rows: Path) -> bool:
    """Sheets may be months, clients or copies. They are one table only if the file itself shows it."""
    columns = reading.outline.columns
    if reading.proof.status == "holds" and "balance" in columns:
        return True
    if whole.grid.is_member and {"client", "account"} & columns.keys():
        return True
    if len({_without_dates(table.grid.sheet or "") for table in tables}) > 1:
        return False
    written = pq.read_table(rows, columns=["line", "date"])
    parts, days = np.searchsorted(whole.grid.seams, written["line"].to_numpy()), written["date"].to_numpy()
    spans = sorted((days[parts == part].min(), days[parts == part].max()) for part in np.unique(parts))
    return all(earlier[1] < later[0] for earlier, later in pairwise(spans))


def _without_dates(title: str) -> str:
    return " ".join(word for word in re.findall(r"[^\W\d]+", fold(title)) if word not in month_names())
