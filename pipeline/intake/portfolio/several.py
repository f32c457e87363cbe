"""Reads several tables of one file, such as its holdings and its activity, as one."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from pipeline.core import formats
from pipeline.intake.layout.own_accounts import accounts_are_clients
from pipeline.intake.layout.price_roles import is_prices
from pipeline.intake.layout.table import Table
from pipeline.intake.model import LeftOut, NoRows, Outline, Proof, Reading, ReadOptions, Receipt
from pipeline.intake.portfolio.agreement import agreement
from pipeline.intake.portfolio.reading import read_portfolio
from pipeline.intake.portfolio.roles import guess_portfolio_columns, is_holdings
from pipeline.intake.portfolio.rows import PortfolioRows
from pipeline.intake.portfolio.tables import heading, sections, with_kind_in_heading
from pipeline.intake.row_outcomes import REASONS, UNCOUNTED_MONEY, RowOutcome
from pipeline.intake.rows import rows_writer

ABOUT_CLIENTS = ("No column names a client", "Each value of")


@dataclass
class Part:
    table: Table
    reading: Reading
    rows: pa.Table
    rejected: pa.Table


def portfolio_tables(tables: list[Table], every_sheet: bool) -> list[Table]:
    """Those of a file that has several which belong together: activity first, and then the longest."""
    parts = [part for table in tables for part in sections(table)]
    are_sheets = len(parts) == len(tables)
    parts = [with_kind_in_heading(part) for part in parts if len(parts) > 1 and not is_prices(part)]
    if not any(guess_portfolio_columns(part, {}) for part in parts):
        return []
    guesses = {part: guess_portfolio_columns(part, {}, is_beside_one=True) for part in parts}
    found = {
        part: roles for part, roles in guesses.items() if roles and ("date" in roles or is_holdings(roles))
    }
    # Sheets with the same columns may be clients or copies, and are asked about as a bank's are.
    if are_sheets and (len(found) < 2 or (len({part.layout for part in found}) == 1 and not every_sheet)):
        return []
    return sorted(found, key=lambda part: (is_holdings(found[part]), -len(part.header.body)))


def read_several(tables: list[tuple[Table, Outline]], into: Path, options: ReadOptions) -> Reading:
    """The first table's outline is the file's. Lines are numbered on from sheet to sheet."""
    parts: list[Part] = []
    repeated = []
    for part in _read_each(tables, into, options):
        if _repeats(part, parts):
            name = heading(part.table) or f"line {part.table.header.body[0][0]}"
            repeated.append(f'The table at "{name}" repeats the figures of another, and was not read.')
        else:
            parts.append(part)
    if not parts:
        raise NoRows(f"{tables[0][0].name} has no rows that can be used.")
    _number_on(parts)
    rows = _with_clients(pa.concat_tables(part.rows for part in parts).sort_by("line"), parts)
    with rows_writer(into / "rows.parquet", PortfolioRows.schema) as writer:
        writer.write_table(rows.cast(PortfolioRows.schema))
    rejected = pa.concat_tables([part.rejected for part in parts], promote_options="default")
    pq.write_table(rejected.sort_by("line"), into / "rejected.parquet")
    readings = [part.reading for part in parts]
    notes = (note for reading in readings for note in reading.notes if not note.startswith(ABOUT_CLIENTS))
    return readings[0].model_copy(
        update={
            "outline": tables[0][1],
            "receipt": _added([reading.receipt for reading in readings]),
            "notes": [
                f"{formats.count(len(parts), 'table')} were read as one.",
                *dict.fromkeys(notes),
                *agreement(rows),
            ],
            "warnings": [*repeated, *(warning for reading in readings for warning in reading.warnings)],
            "currency": next(filter(None, (reading.currency for reading in readings)), None),
            "first": pc.min(rows["date"]).as_py(),
            "last": pc.max(rows["date"]).as_py(),
            "holdings": sum(reading.holdings for reading in readings),
            "proof": _proof(readings),
            "without_rates": sorted({code for reading in readings for code in reading.without_rates}),
        }
    )


def _proof(readings: list[Reading]) -> Proof:
    """One table's balances say nothing of the money that another leaves out."""
    proof = Proof.combined(reading.proof for reading in readings)
    left_out = {
        part.reason for each in readings if each.proof.status != "holds" for part in each.receipt.left_out
    }
    is_whole = left_out.isdisjoint(REASONS[outcome] for outcome in (*UNCOUNTED_MONEY, RowOutcome.UNWANTED))
    return proof if is_whole else proof.with_money_left_out()


def _read_each(tables: list[tuple[Table, Outline]], into: Path, options: ReadOptions) -> Iterator[Part]:
    """Holdings that give no date are as the activity before them left them."""
    last = None
    for table, outline in tables:
        with TemporaryDirectory(dir=into) as folder, suppress(NoRows):
            reading = read_portfolio(table, outline, Path(folder), options, last)
            options = options.model_copy(update={"currency": options.currency or reading.currency})
            last = last if reading.holdings else max(filter(None, [last, reading.last]))
            rows, rejected = (pq.read_table(Path(folder, f"{name}.parquet")) for name in ("rows", "rejected"))
            yield Part(table, reading, rows, rejected)


def _repeats(part: Part, earlier: list[Part]) -> bool:
    """A platform may list each trade under its cash and again under its investments, or its largest holdings twice."""

    def figures(rows: pa.Table) -> list[tuple]:
        return list(zip(*(rows[name].to_pylist() for name in ("activity", "amount", "value")), strict=True))

    kinds = pc.unique(part.rows["activity"])
    others = (other.rows for other in earlier if other.table.layout != part.table.layout)
    known = {each for rows in others for each in figures(rows.filter(pc.is_in(rows["activity"], kinds)))}
    return bool(known) and sum(map(known.__contains__, figures(part.rows))) > 0.8 * len(part.rows)


def _number_on(parts: list[Part]) -> None:
    ends: Counter[str | None] = Counter()
    for part in parts:
        lines = pa.concat_arrays([*part.rows["line"].chunks, *part.rejected["line"].chunks])
        ends[part.table.grid.sheet] = max(ends[part.table.grid.sheet], pc.max(lines).as_py())
    for part in parts:
        sheets, sheet = part.table.grid.sheets, part.table.grid.sheet
        above = sum(ends[other] for other in sheets[: sheets.index(sheet)]) if sheet else 0
        part.rows, part.rejected = (
            rows.set_column(0, "line", pc.add(rows["line"], above)) for rows in (part.rows, part.rejected)
        )


def _with_clients(rows: pa.Table, parts: list[Part]) -> pa.Table:
    """The tables must agree on whose an account is, though only some may name clients or several accounts."""
    accounts = rows["account"]
    if naming := [part.rows for part in parts if "client" in part.reading.outline.columns]:
        named = pa.concat_tables(naming)
        holders = named["client_id"].take(pc.index_in(accounts, named["account"].combine_chunks()))
        is_named = pc.is_in(rows["line"], named["line"].combine_chunks())
        clients = pc.if_else(is_named, rows["client_id"], pc.coalesce(holders, accounts))
    else:
        names = pc.unique(accounts.drop_null()).to_pylist()
        are_clients = all(
            accounts_are_clients(part.table, part.reading.outline.columns, names) for part in parts
        )
        clients = accounts if are_clients else pa.nulls(len(rows), pa.string())
    return rows.set_column(rows.column_names.index("client_id"), "client_id", clients)


def _added(receipts: list[Receipt]) -> Receipt:
    left_out: dict[str, LeftOut] = {}
    for item in (item for receipt in receipts for item in receipt.left_out):
        sofar = left_out.setdefault(item.reason, LeftOut(reason=item.reason, rows=0, total=0))
        sofar.rows, sofar.total = sofar.rows + item.rows, round(sofar.total + item.total, 2)
    figures = Receipt.model_fields.keys() - {"left_out", "corrected"}
    sums = {name: round(sum(getattr(receipt, name) for receipt in receipts), 2) for name in figures}
    return Receipt(left_out=list(left_out.values()), **sums)
