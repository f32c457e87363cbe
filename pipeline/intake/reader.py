"""The two ways in: a quick look at a file's head, and a full reading."""

from pathlib import Path

from pipeline.core import formats
from pipeline.core.errors import InputError
from pipeline.intake.clients import read_clients
from pipeline.intake.layout.balance_roles import MONEY_ROLES, follow_the_balance
from pipeline.intake.layout.client_roles import (
    guess_client_columns,
    is_about_clients,
    is_transactions,
    lists_securities,
)
from pipeline.intake.layout.client_table import ClientTable
from pipeline.intake.layout.columns import Columns
from pipeline.intake.layout.joining import belong_together, joined
from pipeline.intake.layout.markers import take_unknown_marker
from pipeline.intake.layout.payee_roles import choose_payee
from pipeline.intake.layout.price_roles import guess_price_columns, is_prices
from pipeline.intake.layout.roles import guess_by_content, guess_by_header
from pipeline.intake.layout.sides import put_money_out_first, take_both_sides
from pipeline.intake.layout.table import Table, open_tables
from pipeline.intake.layout.years import with_years
from pipeline.intake.model import EVERY_SHEET, ROLES, FileKind, Outline, Reading, ReadOptions
from pipeline.intake.portfolio.reading import read_portfolio
from pipeline.intake.portfolio.reinvested import with_dividends
from pipeline.intake.portfolio.roles import guess_portfolio_columns
from pipeline.intake.portfolio.several import portfolio_tables, read_several
from pipeline.intake.prices import read_prices
from pipeline.intake.questions import ask_for_sheet
from pipeline.intake.transactions import read_transactions
from pipeline.intake.values.currencies import ask_for_rates
from pipeline.intake.values.words import fold

# Raise it whenever the same file and options would give other rows. Books then read their files again if given them.
READER_VERSION = 4
SAMPLE_ROWS = 8


def outline(path: Path, options: ReadOptions | None = None, name: str | None = None) -> Outline:
    """What a file seems to hold. A missing column is no error here, so that it can be corrected."""
    options = options or ReadOptions()
    tables = _open(path, name, options)
    several = _several(tables, options)
    return several[0][1] if several else _outline(_as_its_kind(_choose(tables, options), options), options)


def read_file(path: Path, into: Path, options: ReadOptions | None = None, name: str | None = None) -> Reading:
    """Writes rows.parquet and rejected.parquet into a folder, or neither. `name` is used in messages.

    A reading whose proof fails is returned like any other, and refused when it is added to a book.
    Raises NoRows for a file that is sound and empty.
    """
    options = options or ReadOptions()
    tables = _open(path, name, options)
    if several := _several(tables, options):
        into.mkdir(parents=True, exist_ok=True)
        reading = with_dividends(read_several(several, into, options), into)
        sheets = {table.grid.sheet for table, _ in several}
        _warn_of_unread(reading, [table for table in tables if table.grid.sheet not in sheets])
        return reading
    chosen = _choose(tables, options)
    alike = [other for other in tables if other is chosen or _is_alike(other, chosen)]
    table = _as_its_kind(joined(alike) if len(alike) > 1 else chosen, options)
    outlined = _outline(table, options)
    if not (outlined.kind == "prices" or outlined.is_portfolio) and lists_securities(table.profiles):
        raise InputError(
            f"{table.name} is a list of securities, with no clients, quantities or dated prices. It is not needed: "
            f"names and classes are read from activity and holdings. {table.columns_found()}"
        )
    if not options.kind and not _is_recognised(table, outlined):
        raise InputError(
            f"{table.name} does not look like transactions or a client table: "
            "it has no date or amount column, and nothing about clients. "
            f"{table.columns_found()} If it is one, say which.",
            option="Use --kind transactions or --kind clients.",
        )
    is_in_doubt = len(alike) > 1 and options.sheet != EVERY_SHEET and outlined.kind != "prices"
    if is_in_doubt and outlined.kind == "clients":
        raise ask_for_sheet(alike)
    into.mkdir(parents=True, exist_ok=True)
    try:
        read = {"clients": read_clients, "prices": read_prices}.get(outlined.kind, read_transactions)
        read = read_portfolio if outlined.is_portfolio else read
        reading = read(table, outlined, into, options)
        if is_in_doubt and not belong_together(alike, table, reading, into / "rows.parquet"):
            raise ask_for_sheet(alike)
        if outlined.is_portfolio:
            reading = with_dividends(reading, into)
    except BaseException:
        for written in ("rows.parquet", "rejected.parquet"):
            (into / written).unlink(missing_ok=True)
        raise
    _note_sheets(reading, table, [other for other in tables if other not in alike])
    return reading


def read_in_full(path: Path, into: Path, options: ReadOptions, name: str) -> Reading:
    """As `read_file`, for a file that is to join a book: all of its money needs a rate."""
    reading = read_file(path, into, options, name)
    if reading.without_rates and reading.currency:
        raise ask_for_rates(name, reading.without_rates, reading.currency, reading.without_rates)
    return reading


def _open(path: Path, name: str | None, options: ReadOptions) -> list[Table]:
    return [with_years(table, options.date_order) for table in open_tables(path, name or path.name, options)]


def _several(tables: list[Table], options: ReadOptions) -> list[tuple[Table, Outline]]:
    """A portfolio's tables, if the file has several that belong together. Corrections are to the first."""
    if options.kind not in (None, "transactions") or tables[0].is_statement:
        return []
    parts, outlined = portfolio_tables(tables, options.sheet == EVERY_SHEET), []
    for part in parts:
        corrections = options.columns if part.layout == parts[0].layout else {}
        chosen = {role: _header(part, role, header) for role, header in corrections.items()}
        if not (found := guess_portfolio_columns(part, chosen, is_beside_one=True)):
            return []  # The corrections make it a bank's.
        outlined.append((part, _described(part, "transactions", {r: p.header for r, p in found.items()})))
    if len({part.grid.sheet for part in parts}) > 1:
        outlined[0][1].sheet = None
    return outlined


def _is_alike(one: Table, other: Table) -> bool:
    """The same columns that matter, in any order."""
    if one.layout == other.layout:
        return True
    (kind, columns), guess = _guess(one, None, {}), _guess(other, None, {})
    return (
        kind == "transactions" and "date" in columns and (kind, columns) == guess and bool(one.header.cells)
    )


def _note_sheets(reading: Reading, table: Table, unread: list[Table]) -> None:
    sheets, part = table.grid.sheets, "file" if table.grid.is_member else "sheet"
    if seams := table.grid.seams:
        note = f"{len(seams) + 1} of {len(sheets)} {part}s were read as one, with lines numbered on through them."
        reading.notes.insert(0, note)
    elif len(sheets) > 1:
        reading.notes.insert(0, f'Of {len(sheets)} {part}s, only "{table.grid.sheet}" was read.')
    _warn_of_unread(reading, unread)


def _warn_of_unread(reading: Reading, unread: list[Table]) -> None:
    part = "file" if unread and unread[0].grid.is_member else "sheet"
    guesses = (_guess(other, None, {}) for other in unread if reading.outline.kind == "transactions")
    missed = sum(
        kind == "transactions" and "date" in found and not found.keys().isdisjoint(MONEY_ROLES)
        for kind, found in guesses
    )
    if missed:
        reading.proof = reading.proof.with_money_left_out()
        reading.warnings.append(
            f"{formats.count(missed, f'other {part}')} with dates and amounts in other columns "
            f"{'is' if missed == 1 else 'are'} not counted. Add each by choosing it as the sheet."
        )


def _choose(tables: list[Table], options: ReadOptions) -> Table:
    """Of a workbook's sheets, the likeliest that holds the kind asked for."""
    if not options.kind or len(tables) == 1:
        return tables[0]
    return next((table for table in tables if _guess(table, None, {})[0] == options.kind), tables[0])


def _as_its_kind(table: Table, options: ReadOptions) -> Table:
    """A report's headings and totals can make it look like transactions, so it is judged without them too."""
    if table.is_statement or options.kind not in (None, "clients"):
        return table
    clients = ClientTable(table.name, table.grid, table.header)
    views = (table, clients) if options.kind or is_about_clients(table.profiles) else ()
    return (
        clients
        if any(_guess(each, options.kind, options.columns)[0] == "clients" for each in views)
        else table
    )


def _is_recognised(table: Table, outlined: Outline) -> bool:
    has_main_column = bool({"date", "amount", "debit", "client", "price"} & outlined.columns.keys())
    return has_main_column or outlined.is_portfolio or is_about_clients(table.profiles)


def _outline(table: Table, options: ReadOptions) -> Outline:
    chosen = {role: _header(table, role, header) for role, header in options.columns.items()}
    kind = "clients" if isinstance(table, ClientTable) else options.kind
    kind, columns = _guess(table, kind, chosen)
    if "debit" in columns and options.money_out and options.money_out == columns.get("credit"):
        columns["debit"], columns["credit"] = columns["credit"], columns["debit"]
    return _described(table, kind, columns)


def _described(table: Table, kind: FileKind, columns: dict[str, str]) -> Outline:
    return Outline(
        kind=kind,
        format=table.grid.format,
        sheets=table.grid.sheets,
        sheet=table.grid.sheet,
        headers=table.headers,
        sample=table.sample[:SAMPLE_ROWS],
        columns={role: columns[role] for role in ROLES[kind] if columns.get(role)},
        layout=table.layout,
    )


def _header(table: Table, role: str, header: str) -> str:
    """The header that the user means, in any letter case."""
    roles = ROLES["transactions"] | ROLES["clients"] | ROLES["prices"]
    if role not in roles:
        raise InputError(f'There is no column role "{role}". The roles are: {", ".join(roles)}.')
    if not header or header in table.headers:
        return header
    if alike := [found for found in table.headers if fold(found) == fold(header)]:
        return alike[0]
    raise InputError(f'{table.name} has no column "{header}". {table.columns_found()}')


def _guess(table: Table, kind: FileKind | None, chosen: dict[str, str]) -> tuple[FileKind, dict[str, str]]:
    if table.grid.columns:
        return "transactions", table.grid.columns | chosen
    if kind == "prices" or (not kind and is_prices(table)):
        return "prices", guess_price_columns(table, chosen)
    own = {role: header for role, header in chosen.items() if role in ROLES["transactions"]}
    if kind in (None, "transactions") and (found := guess_portfolio_columns(table, own)):
        return "transactions", {role: profile.header for role, profile in found.items()}
    columns = Columns(table.profiles, own)
    guess_by_header(columns)
    if kind == "transactions" or (not kind and is_transactions(columns.found, table.profiles)):
        kind = "transactions"
        guess_by_content(columns, has_header=bool(table.header.cells))
        follow_the_balance(columns)
        take_both_sides(columns)
        take_unknown_marker(columns)
        choose_payee(columns)
        put_money_out_first(columns)
        if {"amount"} < columns.found.keys() & {"amount", "debit", "credit"}:
            raise InputError(
                "Choose either an amount column or columns for money out and money in, not both."
            )
    else:
        kind = "clients"
        columns = Columns(table.profiles, {role: h for role, h in chosen.items() if role in ROLES["clients"]})
        guess_client_columns(columns)
    return kind, {role: profile.header for role, profile in columns.found.items()}
