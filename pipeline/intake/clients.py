"""Reads a client table: one row a client, with a name, a manager, accounts and any other columns."""

from contextlib import closing
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from pipeline.core import formats
from pipeline.core.errors import InputError
from pipeline.intake.client_rows import one_row_each
from pipeline.intake.details import read_details
from pipeline.intake.features import Features, stored_name
from pipeline.intake.formats.grid import TextBatch
from pipeline.intake.layout.client_roles import name_parts
from pipeline.intake.layout.client_table import ClientTable
from pipeline.intake.layout.groups import COUNT, SUMMARY, TOTAL, Groups
from pipeline.intake.layout.listed_accounts import LISTED_ACCOUNTS, listed_accounts, lists_accounts
from pipeline.intake.layout.profiles import SPREADSHEET_ERROR
from pipeline.intake.layout.table import Table
from pipeline.intake.model import MEANINGS, Outline, Reading, ReadOptions
from pipeline.intake.row_outcomes import LeftOutRows, RowOutcome
from pipeline.intake.values.cells import SCIENTIFIC, TextColumn, restore_ids, shortened_ids
from pipeline.intake.values.words import rank

SHOWN_LINES = 5
NOBODY = r"(?i)^(\W+|\(?(blank|leer|vide|none|n/a|unassigned)\)?)$"  # as a manager or a household


def read_clients(table: Table, outline: Outline, into: Path, options: ReadOptions) -> Reading:
    table = ClientTable(table.name, table.grid, table.header)
    batch, columns = table.as_written.whole(), outline.columns
    groups = table.groups([TextColumn.of(column) for column in batch.cells[:-1]])
    nothing = TextColumn.constant("", len(batch.lines))
    found = dict(zip(groups.headers, groups.cells, strict=True)) | groups.filled_in()
    cells = {header: found.get(header, nothing) for header in table.headers}
    errors = {header: column.matches(SPREADSHEET_ERROR) for header, column in cells.items()}
    cells = {header: column.blanked(errors[header]) for header, column in cells.items()}
    for header in filter(None, map(columns.get, ("manager", "household"))):
        cells[header] = cells[header].blanked(cells[header].matches(NOBODY))
    names = _names(table, cells, columns, options) or nothing
    ids, notes = _ids(batch, cells, columns, names)
    outcomes = _set_aside(table, batch, groups, ids, names)
    accounts = _account_headers(table, columns)
    identity = [header for role, header in columns.items() if role not in MEANINGS]
    unused = {h: column for h, column in cells.items() if h not in identity or h in accounts}
    figures = {header: column for header, column in unused.items() if header not in accounts}
    features = Features(table, batch.lines, figures, columns, outcomes == RowOutcome.KEPT, options)
    if features.values:
        outcomes[(outcomes == RowOutcome.NO_CLIENT) & features.empty] = RowOutcome.REMARK
    elif "client" not in columns or (names is nothing and not _describes_clients(table, columns)):
        raise InputError(
            f"{table.name} has no column of numbers to describe its clients, "
            f"and no client id with a name, a manager or a profile beside it. {table.columns_found()}"
        )
    _check_ids(table.name, columns.get("client", "name"), batch, ids, outcomes == RowOutcome.KEPT)
    in_name = [] if "name" in columns or names is nothing else name_parts(table.profiles)
    rest = {header: unused[header] for header in unused if header not in (*features.faults, *in_name)}
    details, misdated, doubts = read_details(table, rest, columns, options.date_order)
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
    merged = one_row_each(
        table.name, every[was_kept], list(features.values), listing, columns.get("assets", "")
    )
    outcomes[merged.left_out.index] = merged.left_out
    with closing(LeftOutRows(table.as_written, into)) as tally:
        tally.add(batch, outcomes)
    tally.check({RowOutcome.NO_CLIENT: [columns.get("client") or columns.get("name") or table.headers[0]]})
    rows = pa.Table.from_pandas(merged.rows, rows.schema, preserve_index=False).replace_schema_metadata()
    if accounts:
        listed = listed_accounts([cells[header] for header in accounts], every.client_id[was_kept])
        own = [listed.get(client_id, []) for client_id in merged.rows.client_id]
        rows = rows.append_column(LISTED_ACCOUNTS, pa.array(own, pa.list_(pa.string())))
        notes.append(f"It lists {formats.count(sum(map(len, own)), 'account')} for its clients.")
    unread = features.faults | misdated
    blanked = {
        header: batch.lines[was_kept & (errors[header] | unread.get(header, False))] for header in cells
    }
    pq.write_table(rows, into / "rows.parquet")
    return Reading(
        outline=outline,
        receipt=tally.receipt(),
        notes=notes + merged.notes + features.notes + doubts,
        warnings=[_left_blank(header, lines) for header, lines in blanked.items() if len(lines)],
        currency=features.currency,
        features=list(features.values),
        details=list(map(stored_name, details)),
    )


def _left_blank(header: str, lines: np.ndarray) -> str:
    """Without the cells' text, which would outlast a client's erasure."""
    shown = ", ".join(map(str, lines[:SHOWN_LINES])) + (" and more" if len(lines) > SHOWN_LINES else "")
    cells, where = formats.count(len(lines), "unreadable cell"), "line" if len(lines) == 1 else "lines"
    return f'Left blank in "{header}": {cells}, on {where} {shown}.'


def _names(
    table: Table, cells: dict[str, TextColumn], columns: dict[str, str], options: ReadOptions
) -> TextColumn | None:
    if "name" in columns:
        return cells[columns["name"]]
    if "name" not in options.columns and (parts := name_parts(table.profiles)):
        return cells[parts[0]].followed_by(cells[parts[1]])
    return None


def _ids(
    batch: TextBatch, cells: dict[str, TextColumn], columns: dict[str, str], names: TextColumn
) -> tuple[TextColumn, list[str]]:
    if "client" in columns:
        return cells[columns["client"]].changed(restore_ids), []
    if not names.blank().all():
        return names, ["There is no id column, so clients are known by their names."]
    # Not bare numbers, which could match unrelated ids in a transactions file.
    lines = TextColumn.of([f"Line {line}" for line in batch.lines])
    return lines, ["There is no id or name, so clients are known by their lines."]


def _set_aside(
    table: Table, batch: TextBatch, groups: Groups, ids: TextColumn, names: TextColumn
) -> np.ndarray:
    """The outcomes of the rows that are not clients."""
    filled, first = groups.filled.sum(axis=0), groups.cells[0]
    is_labelled = np.any([column.matches(SUMMARY) for column in groups.cells], axis=0)
    is_bare = names.blank() & ~names.blank().all() & ~groups.worded.any(axis=0)
    reasons = {
        RowOutcome.BLANK: filled == 0,
        RowOutcome.HEADER: groups.is_header,
        RowOutcome.TOTAL: groups.is_total
        | ids.matches(f"{TOTAL}|{COUNT}")
        | (ids.blank() & (is_labelled | is_bare)),
        RowOutcome.REMARK: groups.is_remark | ((filled == 1) & first.matches(r" .* |^\W")),
        RowOutcome.OVERFLOW: table.overflows(batch),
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
