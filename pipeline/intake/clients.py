"""Reads a client table: one row a client, with a name, a manager and any columns of numbers."""

from contextlib import closing
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from pipeline.core.errors import InputError
from pipeline.intake.details import read_details
from pipeline.intake.features import Features, stored_name
from pipeline.intake.formats.grid import TextBatch
from pipeline.intake.layout.client_roles import name_parts
from pipeline.intake.layout.table import Table
from pipeline.intake.model import Outline, Reading, ReadOptions
from pipeline.intake.row_outcomes import LeftOutRows, RowOutcome
from pipeline.intake.values.cells import SCIENTIFIC, TextColumn, restore_ids, shortened_ids

TOTAL = (
    r"(?i)^((grand|sub) ?)?(totals?|totaal|totale|sum|summe|gesamt|average|mean)( \(.*| of .*|\W*)$|\stotal$"
)


def read_clients(table: Table, outline: Outline, into: Path, options: ReadOptions) -> Reading:
    batch = table.whole()
    cells = dict(zip(table.headers, map(TextColumn.of, batch.cells), strict=False))
    columns, nothing = outline.columns, TextColumn.constant("", len(batch.lines))
    names = _names(table, cells, columns, options) or nothing
    ids, notes = _ids(batch, cells, columns, names)
    outcomes = _set_aside(table, batch, cells, ids)
    unused = {header: column for header, column in cells.items() if header not in columns.values()}
    features = Features(table, batch.lines, unused, outcomes == RowOutcome.KEPT, options)
    if features.values:
        outcomes[(outcomes == RowOutcome.KEPT) & features.unreadable] = RowOutcome.BAD_NUMBER
        outcomes[(outcomes >= RowOutcome.BAD_NUMBER) & features.empty] = RowOutcome.REMARK
    elif "client" not in columns or (names is nothing and "manager" not in columns):
        raise InputError(
            f"{table.name} has no column of numbers to describe its clients, "
            f"and no client id with a name or manager beside it. {table.columns_found()}"
        )
    rows = pa.table(
        {
            "line": batch.lines,
            "client_id": ids.array().dictionary_decode(),
            "name": names.array().dictionary_decode(),
            "manager": cells.get(columns.get("manager", ""), nothing).array().dictionary_decode(),
        }
        | {header: pa.array(values, from_pandas=True) for header, values in features.values.items()}
    )
    _check_ids(table, columns, rows, ids, outcomes)
    with closing(LeftOutRows(table, into)) as tally:
        tally.add(batch, outcomes)
    blamed = features.blamed(int((outcomes == RowOutcome.BAD_NUMBER).argmax()))
    tally.check(
        {RowOutcome.BAD_NUMBER: blamed, RowOutcome.NO_CLIENT: [columns.get("client") or table.headers[0]]}
    )
    in_name = [] if "name" in columns or names is nothing else name_parts(table.profiles)
    rest = {header: unused[header] for header in unused if header not in (*features.faults, *in_name)}
    details, doubts = read_details(table, rest, options.date_order)
    for header, values in details.items():
        rows = rows.append_column(stored_name(header), values)
    pq.write_table(rows.filter(outcomes == RowOutcome.KEPT), into / "rows.parquet")
    return Reading(
        outline=outline,
        receipt=tally.receipt(),
        notes=notes + features.notes + doubts,
        currency=features.currency,
        features=list(features.values),
        details=list(map(stored_name, details)),
    )


def _names(
    table: Table, cells: dict[str, TextColumn], columns: dict[str, str], options: ReadOptions
) -> TextColumn | None:
    if "name" in columns:
        return cells[columns["name"]]
    if "name" not in options.columns and (parts := name_parts(table.profiles)):
        return TextColumn.of(
            pc.binary_join_element_wise(*(cells[p].values.take(cells[p].codes) for p in parts), " ")
        )
    return None


def _ids(
    batch: TextBatch, cells: dict[str, TextColumn], columns: dict[str, str], names: TextColumn
) -> tuple[TextColumn, list[str]]:
    if "client" in columns:
        return cells[columns["client"]].changed(restore_ids), []
    if not names.blank().all():
        return names, ["There is no id column, so clients are known by their names."]
    # Not bare numbers, which could match unrelated ids in a transactions file.
    return TextColumn.of([f"Line {line}" for line in batch.lines]), [
        "There is no id or name, so clients are known by their lines."
    ]


def _set_aside(table: Table, batch: TextBatch, cells: dict[str, TextColumn], ids: TextColumn) -> np.ndarray:
    """The outcomes of the rows that are not clients."""
    filled = np.sum([~column.blank() for column in cells.values()], axis=0)
    first = next(iter(cells.values()))
    repeats_header = [column.equals(header) for header, column in cells.items()]
    is_unnamed_total = ids.blank() & np.any([column.matches(TOTAL) for column in cells.values()], axis=0)
    reasons = {
        RowOutcome.BLANK: filled == 0,
        RowOutcome.HEADER: np.sum(repeats_header, axis=0) > len(cells) / 2,
        RowOutcome.TOTAL: ids.matches(TOTAL) | first.matches(TOTAL) | is_unnamed_total,
        RowOutcome.REMARK: (filled == 1) & ~first.blank() & first.matches(r" .* |^\W"),
        RowOutcome.OVERFLOW: TextColumn.of(batch.cells[-1]).matches("[^,]") & (table.grid.format == "text"),
        RowOutcome.NO_CLIENT: ids.blank(),
    }
    return np.select(list(reasons.values()), list(reasons), RowOutcome.KEPT).astype(np.int8)


def _check_ids(
    table: Table, columns: dict[str, str], rows: pa.Table, ids: TextColumn, outcomes: np.ndarray
) -> None:
    """Marks exact repeats, and refuses ids that were shortened or that stand for different figures."""
    kept = np.flatnonzero(outcomes == RowOutcome.KEPT)
    lines = rows["line"].to_numpy()
    if len(shortened := kept[ids.matches(SCIENTIFIC)[kept]]):
        row = shortened[0]
        raise shortened_ids(table.name, columns.get("client", "name"), lines[row], ids[row])
    _, firsts, which = np.unique(ids.codes[kept], return_index=True, return_inverse=True)
    earliest = kept[firsts[which]]
    later, earlier = kept[earliest != kept], earliest[earliest != kept]
    for header in rows.column_names[2:]:
        one, other = rows[header].take(earlier), rows[header].take(later)
        same = pc.coalesce(pc.equal(one, other), pc.and_(one.is_null(), other.is_null()))
        if (at := pc.index(same, False).as_py()) >= 0:
            raise InputError(
                f'{table.name} lists the client "{ids[later[at]]}" on lines {lines[earlier[at]]} and '
                f'{lines[later[at]]}, with different values of "{header}". '
                "A client table needs one row for each client. "
                "Merge the rows, or choose another column as the client id.",
                option="Use --column client=HEADER.",
            )
    outcomes[later] = RowOutcome.REPEAT
