"""Reads a client table: one row a client, with a name, a manager, accounts and any other columns."""

from contextlib import closing
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from pipeline.core import formats
from pipeline.core.errors import InputError
from pipeline.intake.client_rows import one_row_each
from pipeline.intake.details import read_details
from pipeline.intake.features import Features, stored_name
from pipeline.intake.formats.grid import TextBatch
from pipeline.intake.layout.client_roles import name_parts
from pipeline.intake.layout.listed_accounts import LISTED_ACCOUNTS, listed_accounts, lists_accounts
from pipeline.intake.layout.table import Table
from pipeline.intake.model import Outline, Reading, ReadOptions
from pipeline.intake.row_outcomes import LeftOutRows, RowOutcome
from pipeline.intake.values.cells import SCIENTIFIC, TextColumn, restore_ids, shortened_ids
from pipeline.intake.values.words import rank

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
    accounts = _account_headers(table, columns)
    unused = {h: column for h, column in cells.items() if h not in columns.values() or h in accounts}
    figures = {header: column for header, column in unused.items() if header not in accounts}
    features = Features(table, batch.lines, figures, outcomes == RowOutcome.KEPT, options)
    if features.values:
        outcomes[(outcomes == RowOutcome.KEPT) & features.unreadable] = RowOutcome.BAD_NUMBER
        outcomes[(outcomes >= RowOutcome.BAD_NUMBER) & features.empty] = RowOutcome.REMARK
    elif "client" not in columns or (names is nothing and not _describes_clients(table, columns)):
        raise InputError(
            f"{table.name} has no column of numbers to describe its clients, "
            f"and no client id with a name, a manager or a profile beside it. {table.columns_found()}"
        )
    _check_ids(table.name, columns.get("client", "name"), batch, ids, outcomes == RowOutcome.KEPT)
    in_name = [] if "name" in columns or names is nothing else name_parts(table.profiles)
    rest = {header: unused[header] for header in unused if header not in (*features.faults, *in_name)}
    details, doubts = read_details(table, rest, options.date_order)
    rows = pa.table(
        {
            "line": batch.lines,
            "client_id": ids.array().dictionary_decode(),
            "name": names.array().dictionary_decode(),
            "manager": cells.get(columns.get("manager", ""), nothing).array().dictionary_decode(),
        }
        | {header: pa.array(values, from_pandas=True) for header, values in features.values.items()}
        | {stored_name(header): values for header, values in details.items()}
    )
    every, was_kept = rows.to_pandas(), outcomes == RowOutcome.KEPT
    listing = [stored_name(header) for header in accounts if header in details]
    merged = one_row_each(table.name, every[was_kept], list(features.values), listing)
    outcomes[merged.left_out.index] = merged.left_out
    with closing(LeftOutRows(table, into)) as tally:
        tally.add(batch, outcomes)
    blamed = features.blamed(int((outcomes == RowOutcome.BAD_NUMBER).argmax()))
    tally.check(
        {RowOutcome.BAD_NUMBER: blamed, RowOutcome.NO_CLIENT: [columns.get("client") or table.headers[0]]}
    )
    rows = pa.Table.from_pandas(merged.rows, rows.schema, preserve_index=False).replace_schema_metadata()
    if accounts:
        # An account is its client's, even on a row whose figures cannot be read.
        listers = every.client_id[was_kept | (outcomes == RowOutcome.BAD_NUMBER)]
        listed = listed_accounts([cells[header] for header in accounts], listers)
        own = [listed.get(client_id, []) for client_id in merged.rows.client_id]
        rows = rows.append_column(LISTED_ACCOUNTS, pa.array(own, pa.list_(pa.string())))
        notes.append(f"It lists {formats.count(sum(map(len, own)), 'account')} for its clients.")
    pq.write_table(rows, into / "rows.parquet")
    return Reading(
        outline=outline,
        receipt=tally.receipt(),
        notes=notes + merged.notes + features.notes + doubts,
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


def _check_ids(name: str, header: str, batch: TextBatch, ids: TextColumn, is_kept: np.ndarray) -> None:
    if len(shortened := np.flatnonzero(ids.matches(SCIENTIFIC) & is_kept)):
        raise shortened_ids(name, header, batch.lines[shortened[0]], ids[shortened[0]])


def _describes_clients(table: Table, columns: dict[str, str]) -> bool:
    others = [header for header in table.headers if header != columns["client"]]
    return len(columns) > 1 or any(
        rank(header, role) for header in others for role in ("about_clients", "risk_profile")
    )


def _account_headers(table: Table, columns: dict[str, str]) -> list[str]:
    """The one that has the role, and any more like it."""
    if "accounts" not in columns:
        return []
    more = [p.header for p in table.profiles if p.header not in columns.values() and lists_accounts(p)]
    return [columns["accounts"], *more]
