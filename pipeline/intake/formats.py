"""Recognises a file by its content, whatever it is called."""

import gzip
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import chardet

from pipeline.errors import InputError
from pipeline.intake import limits
from pipeline.intake.grid import Grid

BLOCK_BYTES = 2**20
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
GZIP = b"\x1f\x8b"
WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
OTHER_BINARY = {
    rb"\s*%PDF": "a PDF",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\x00|MM\x00\*|....ftyp": "an image",
    rb"7z\xbc\xaf|Rar!|BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd|.{257}ustar": "an archive that needs unpacking",
    rb"SQLite format": "a database",
}
OTHER_TEXT = {
    r"\{\\rtf": "a word-processor document",
    r'\{\s*["}]|\[\s*[\[{\]]': "JSON",
    r"!(Type|Account|Option)": "a QIF file",
    r"<[?!a-zA-Z]": "a web page or XML, and not a bank statement",
}


def wrong_file(name: str, what: str) -> InputError:
    return InputError(
        f"{name} is {what}. Use CSV, Excel, OpenDocument, Parquet, OFX, camt.053 or MT940: "
        "banks offer at least one of them as a download."
    )


def is_gzip(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(2) == GZIP


@contextmanager
def damaged_as_input_error(name: str) -> Iterator[None]:
    try:
        yield
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise InputError(f"{name} is damaged or cut short, and cannot be unpacked. Copy it again.") from error


def blocks(path: Path, name: str) -> Iterator[bytes]:
    """The file's bytes, unpacked if it is gzipped."""
    size, packed = path.stat().st_size, is_gzip(path)
    with path.open("rb") as raw, damaged_as_input_error(name):
        file = gzip.GzipFile(fileobj=raw) if packed else raw
        while block := file.read(BLOCK_BYTES):
            # Judged by the rate so far, so that the refusal does not wait for the last byte.
            if file.tell() > 256 * BLOCK_BYTES or raw.tell() == size:
                limits.check_bytes(
                    name, file.tell() * size // raw.tell(), limits.MAX_UNPACKED_BYTES, "unpacked"
                )
            yield block


def encoding_of(raw: bytes, name: str) -> str:
    encoding = chardet.detect(raw, include_encodings=ENCODINGS, max_bytes=len(raw) + 1)["encoding"]
    if encoding is None:
        raise wrong_file(name, "not text or a spreadsheet")
    return encoding


def whole(path: Path, name: str, what: str) -> bytes:
    """All the bytes, for formats that cannot be streamed."""
    raw = bytearray()
    for block in blocks(path, name):
        raw += block
        limits.check_bytes(name, len(raw), limits.MAX_STATEMENT_BYTES, what)
    return bytes(raw)


def decoded(raw: bytes, name: str) -> str:
    return raw.decode(encoding_of(raw, name), "replace")


def open_grids(path: Path, name: str, sheet: str | None) -> list[Grid]:
    """A workbook has a grid for each sheet; other formats have one."""
    # Each reader is imported when it is needed, since their libraries are slow to load.
    if not path.is_file():
        raise InputError(f"{name} is {'a folder, not a file' if path.is_dir() else 'not there'}.")
    limits.check_bytes(name, path.stat().st_size, limits.MAX_FILE_BYTES, "for one file")
    start = next(blocks(path, name), b"")
    if start.startswith((*WORKBOOKS, b"PAR1")) and is_gzip(path):
        raise wrong_file(name, "an archive that needs unpacking")
    if start.startswith(WORKBOOKS):
        from pipeline.intake.workbooks import open_workbook

        return open_workbook(path, name, sheet)
    if start.startswith(b"PAR1"):
        from pipeline.intake.parquet import open_parquet

        return [open_parquet(path, name)]
    for signature, what in OTHER_BINARY.items():
        if re.match(signature, start, re.DOTALL):
            raise wrong_file(name, what)
    return [_open_text(path, name, decoded(start, name))]


def _open_text(path: Path, name: str, start: str) -> Grid:
    from pipeline.intake.delimited import open_delimited
    from pipeline.intake.statements import open_statement, statement_format
    from pipeline.intake.web_pages import open_web_page

    if not start.strip():
        raise InputError(f"{name} is empty.")
    if statement := statement_format(start):
        return open_statement(path, name, statement)
    if re.match(r"(?is)\s*<.*<t[dh]\b", start):
        return open_web_page(path, name)
    for signature, what in OTHER_TEXT.items():
        if re.match(signature, start.lstrip()):
            raise wrong_file(name, what)
    return open_delimited(path, name, start)
