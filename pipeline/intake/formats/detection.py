"""Recognises a file by its content, whatever it is called."""

import json
import re
from dataclasses import replace
from pathlib import Path

from pipeline.core.errors import InputError
from pipeline.intake import limits
from pipeline.intake.formats.archives import members
from pipeline.intake.formats.contents import Source, wrong_file
from pipeline.intake.formats.delimited import open_delimited
from pipeline.intake.formats.grid import Grid
from pipeline.intake.formats.parquet import open_parquet
from pipeline.intake.formats.pdf.statements import read_pdf
from pipeline.intake.formats.records import is_labelled, json_grid, labelled_grid
from pipeline.intake.formats.statements.camt import MESSAGE, read_camt
from pipeline.intake.formats.statements.feeds import read_feed
from pipeline.intake.formats.statements.interactive_brokers import SIGNATURE, read_interactive_brokers
from pipeline.intake.formats.statements.model import Statement
from pipeline.intake.formats.statements.mt940 import read_mt940
from pipeline.intake.formats.statements.ofx import read_ofx
from pipeline.intake.formats.statements.qif import read_qif
from pipeline.intake.formats.statements.table import statement_grid
from pipeline.intake.formats.web_pages import open_web_page
from pipeline.intake.formats.workbooks import open_workbook
from pipeline.intake.model import Format, NoRows

ZIP, OLD_WORKBOOK = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
PDF = re.compile(rb"(?:\xef\xbb\xbf)?\s*%PDF")
OTHER_BINARY = {
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\x00|MM\x00\*|....ftyp": "an image",
    rb"7z\xbc\xaf|Rar!|BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd|.{257}ustar": "an archive that needs unpacking",
    rb"SQLite format": "a database",
}
OTHER_TEXT = {
    r"\{\\rtf": "a word-processor document",
    r"<[?!a-zA-Z]": "a web page or XML, and not a bank statement",
}
SIGNATURES: dict[Format, str] = {
    "ofx": r"(?is)(?=OFXHEADER|DATA:OFX|<).*?<OFX\b",
    "camt.053": rf"(?s)(?=<).*?[<:]{MESSAGE}\b",
    "mt940": r"(?s).{0,2000}?:20:.{0,200}?[\n\r@]:25:",
    "qif": r"(?i)!(Type|Account|Option)\b",
    "interactive brokers": SIGNATURE,
    "json": r'(?:(?://|#|```).*\n\s*)?(?:\{\s*["}]|\[\s*[\[{\]])',  # A comment above it makes it damaged, not a table.
}
READERS = {
    "ofx": read_ofx,
    "camt.053": read_camt,
    "mt940": read_mt940,
    "qif": read_qif,
    "interactive brokers": read_interactive_brokers,
}

Statements = tuple[Format, list[Statement]]


def open_grids(path: Path, name: str, sheet: str | None, encoding: str | None = None) -> list[Grid]:
    """A workbook has a grid for each sheet, and a zip one for each table in it. Other formats have one."""
    if not path.is_file():
        raise InputError(f"{name} is {'a folder, not a file' if path.is_dir() else 'not there'}.")
    limits.check_bytes(name, path.stat().st_size, limits.MAX_FILE_BYTES, "for one file")
    source = Source(path, name, encoding)
    if source.start.startswith(ZIP) and not source.is_gzip and (packed := members(source)):
        return _open_archive(source, packed, sheet)
    opened = _open(source, sheet)
    return opened if isinstance(opened, list) else [statement_grid(opened[1], opened[0], name)]


def _open_archive(archive: Source, packed: list[Source], chosen: str | None) -> list[Grid]:
    """Its statements are read as one. A member that cannot be read stops the whole."""
    titles = [str(member.member) for member in packed]
    if chosen and chosen not in titles:
        raise InputError(f'{archive.name} has no file "{chosen}". Its files are: {", ".join(titles)}.')
    grids: list[Grid] = []
    statements: dict[Format, list[Statement]] = {}
    # PDFs beside other files are copies of them, or leaflets.
    wanted = [member for member in packed if not PDF.match(member.start)] or packed
    for member in [packed[titles.index(chosen)]] if chosen else wanted:
        try:
            opened = _open(member, None)
        except NoRows:
            continue
        if isinstance(opened, tuple):
            statements.setdefault(opened[0], []).extend(opened[1])
        else:
            grids += [replace(grid, sheets=titles, sheet=member.member, is_member=True) for grid in opened]
    if len(statements) + bool(grids) > 1:
        raise InputError(
            f"{archive.name} holds files in several formats, which may be copies of each other: "
            f"{', '.join(titles[:20])}. Unpack it, and add those that are wanted."
        )
    if not statements and not grids:
        raise wrong_file(archive.name, "a zip archive with no transactions in it")
    return grids or [statement_grid(read, format, archive.name) for format, read in statements.items()]


def _open(source: Source, sheet: str | None) -> list[Grid] | Statements:
    start, name = source.start, source.name
    if start.startswith((ZIP, OLD_WORKBOOK)):
        return open_workbook(source, sheet)
    if start.startswith(b"PAR1"):
        if source.is_gzip or source.member:
            raise wrong_file(name, "an archive that needs unpacking")
        return [open_parquet(source.path, name)]
    if PDF.match(start):
        return "pdf", read_pdf(source.whole(limits.MAX_STATEMENT_BYTES, "for a statement"), name)
    for signature, what in OTHER_BINARY.items():
        if re.match(signature, start, re.DOTALL):
            raise wrong_file(name, what)
    return _open_text(source)


def _open_text(source: Source) -> list[Grid] | Statements:
    start, name = source.first_text(), source.name
    if not (opening := start.lstrip()):
        raise InputError(f"{name} is empty.")
    format = next((format for format, signature in SIGNATURES.items() if re.match(signature, opening)), None)
    if format == "json":
        return _open_json(source)
    if format:
        return format, list(READERS[format](source.text(), name))
    if re.match(r"(?is)<.*<t[dh]\b", opening):
        return [open_web_page(source)]
    for signature, what in OTHER_TEXT.items():
        if re.match(signature, opening):
            raise wrong_file(name, what)
    return [labelled_grid(source.text(), name) if is_labelled(start) else open_delimited(source, start)]


def _open_json(source: Source) -> list[Grid] | Statements:
    # Numbers stay as written. Several documents may follow each other: a line a record, or a page a request.
    text, decoder = source.text("for JSON"), json.JSONDecoder(parse_float=str, parse_int=str, strict=False)
    documents, end, more = [], 0, re.compile(r"\S")
    try:
        while start := more.search(text, end):
            document, end = decoder.raw_decode(text, start.start())
            documents.append(document)
        if statements := read_feed(documents):
            return "json", statements
        return [json_grid(documents if len(documents) > 1 else documents[0], source.name)]
    except (json.JSONDecodeError, RecursionError) as error:
        raise InputError(f"{source.name} is damaged or incomplete JSON. Download it again.") from error
