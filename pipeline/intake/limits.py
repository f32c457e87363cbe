"""The most that one file may hold. Each is well above what banks export."""

from pipeline.core.errors import InputError

MAX_FILE_BYTES = 8 * 2**30
MAX_UNPACKED_BYTES = 16 * 2**30
# Workbooks, statements, zips, client tables and prices are held whole, in memory.
MAX_WORKBOOK_BYTES = 2**30
MAX_STATEMENT_BYTES = 64 * 2**20
MAX_ARCHIVE_BYTES = 256 * 2**20
MAX_ARCHIVE_FILES = 1_000
MAX_PDF_PAGES = 200
MAX_SHEET_CELLS = 50_000_000
MAX_COLUMNS = 5_000  # A file of prices has one for each instrument.
MAX_CELL_CHARACTERS = 32_767


def check_bytes(name: str, size: int, limit: int, what: str) -> None:
    if size > limit:
        shown = f"{limit / 2**30:g} GB" if limit >= 2**30 else f"{limit / 2**20:g} MB"
        raise InputError(f"{name} is over the limit of {shown} {what}. Split it into smaller files.")


def check_members(name: str, files: int) -> None:
    if files > MAX_ARCHIVE_FILES:
        raise InputError(f"{name} holds {files:,} files, and the limit is {MAX_ARCHIVE_FILES:,}. Split it.")


def check_pages(name: str, pages: int) -> None:
    if pages > MAX_PDF_PAGES:
        raise InputError(
            f"{name} has {pages:,} pages, and the limit is {MAX_PDF_PAGES:,}. Add its statements separately."
        )


def check_columns(name: str, columns: int) -> None:
    if columns > MAX_COLUMNS:
        raise InputError(f"{name} has {columns:,} columns, and the limit is {MAX_COLUMNS:,}. Remove some.")


def check_cells(name: str, cells: int) -> None:
    if cells > MAX_SHEET_CELLS:
        raise too_many_cells(name)


def too_many_cells(name: str) -> InputError:
    return InputError(
        f"{name} is over the limit of {MAX_SHEET_CELLS:,} cells in a sheet, a client table or a file of prices. "
        "Split it, or delete any stray cells far from the table."
    )


def long_cell(name: str, where: str) -> InputError:
    return InputError(
        f"{name} has a cell over the limit of {MAX_CELL_CHARACTERS:,} characters, {where}. "
        "Look there for a quotation mark that is never closed."
    )
