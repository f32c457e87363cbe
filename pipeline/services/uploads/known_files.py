"""Know a file of transactions or prices that the book already has by its hash, without reading it again."""

import hashlib
from pathlib import Path

from pipeline.intake import READER_VERSION, ReadOptions
from pipeline.intake.model import EVERY_SHEET, Reading, ReadWith
from pipeline.services.uploads.future_rows import IN_THE_FUTURE
from pipeline.services.uploads.remembered_answers import Memory
from pipeline.store.erased_ids import ErasedIds
from pipeline.store.home import Store
from pipeline.store.records import Upload


def read_with(source: Path, options: ReadOptions, client_id: str | None) -> ReadWith:
    """Which client and which sheet are left to the fingerprint, since an erasure can remove that."""
    given = options.model_dump_json(exclude={"sheet", "currency", "accept_unproved"}, exclude_defaults=True)
    chosen = bool(client_id), bool(options.sheet), options.sheet == EVERY_SHEET
    digest = hashlib.sha256(repr((given, chosen)).encode()).hexdigest()
    return ReadWith(reader=READER_VERSION, options=digest, size=source.stat().st_size)


def content_hash(source: Path) -> "hashlib._Hash":
    with source.open("rb") as file:
        return hashlib.file_digest(file, "sha256")


def fingerprint(content: "hashlib._Hash", sheet: str | None, client_id: str | None) -> str:
    digest = content.copy()
    digest.update(repr((sheet, client_id)).encode())
    return digest.hexdigest()


def is_known(
    store: Store, memory: Memory, source: Path, options: ReadOptions, name: str, client_id: str | None
) -> bool:
    """Whether reading it could only give what an upload in force already has."""
    size = source.stat().st_size
    alike = [each for each in memory.uploads if (each.reading.get("read_with") or {}).get("size") == size]
    if not (alike and memory.book and options.currency in (None, memory.book.currency)):
        return False
    options, content = memory.with_columns(source, options, name), content_hash(source)
    named_sheet = None if options.sheet == EVERY_SHEET else options.sheet
    for upload in alike:
        sheet = named_sheet or upload.reading["outline"]["sheet"]
        # A file that names all its clients has none in its fingerprint.
        if upload.fingerprint in (fingerprint(content, sheet, each) for each in (client_id, None)):
            is_read_alike = Reading(**upload.reading).read_with == read_with(source, options, client_id)
            if is_read_alike and _still_holds(store, memory, upload, options):
                return True
    return False


def _still_holds(store: Store, memory: Memory, upload: Upload, options: ReadOptions) -> bool:
    reading = Reading(**upload.reading)
    return (
        upload.kind != "clients"  # Sending an older client table again puts its values back in force.
        and (options.accept_unproved or reading.proof.status != "fails")
        and not reading.receipt.left_out_for(IN_THE_FUTURE)
        and memory.answers_as_for(upload, options)
        and not ErasedIds(store, upload.book_id).any_readmitted_since(upload.created_at)
    )
