"""Read files from disk and add them to a book, with nobody there to ask."""

from collections.abc import Sequence
from contextlib import ExitStack, suppress
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from pipeline.core.errors import InputError
from pipeline.intake import NoRows, ReadOptions
from pipeline.services.admin.books import create_book, delete_book
from pipeline.services.uploads.adding import add_uploads
from pipeline.services.uploads.choices import Choices
from pipeline.services.uploads.drafts import Drafts
from pipeline.services.uploads.known_files import is_known
from pipeline.services.uploads.many_files import read_in_parallel
from pipeline.services.uploads.rates import save_rates, with_rates
from pipeline.services.uploads.read_files import ReadFile, check_files, for_upload, read_for_upload
from pipeline.services.uploads.remembered_answers import Memory
from pipeline.store.home import Store
from pipeline.store.records import Book, Upload
from pipeline.views.books import find_book


class Imported(NamedTuple):
    name: str
    upload: Upload | None  # None if it has no rows, or the book already has it.
    has_rows: bool = True


def import_files(
    store: Store,
    book: str,
    paths: Sequence[Path],
    options: ReadOptions,
    actor: str,
    client_id: str | None = None,
    choices: Choices | None = None,
) -> tuple[Book, list[Imported]]:
    """Add files to the book with this name, all or none, creating it if it is new."""
    with ExitStack() as creating:
        # Other imports wait until a new book has its first files, or has been deleted for want of them.
        creating.enter_context(store.lock(_lock_name(book)))
        if known := find_book(store, book):
            creating.close()
        if known and known.simulated:
            raise InputError(
                "The demo book holds only simulated data. Name another.", option="Use --book NAME."
            )
        options = options.model_copy(update={"currency": options.currency or (known and known.currency)})
        with store.scratch() as scratch:
            results = _read(store, known, paths, scratch, options, client_id, choices or Choices())
            if all(isinstance(each, NoRows) for each in results):
                raise InputError(" ".join(map(str, results)))
            files = [each for each in results if isinstance(each, ReadFile)]
            if not known:
                check_files(files, options.currency)  # Before a new book is created for them.
            target = known or create_book(store, book, options.currency, actor)
            try:
                uploads = iter(add_uploads(store, target.id, files, actor) if files else [])
            except InputError:
                if not known:
                    _delete_if_unused(store, target, actor)
                raise
    if None in results:
        save_rates(store, target.id, options, actor)  # As if the file had been read.
    return target, [
        Imported(
            path.name, next(uploads) if isinstance(each, ReadFile) else None, not isinstance(each, NoRows)
        )
        for path, each in zip(paths, results, strict=True)
    ]


def _read(
    store: Store,
    book: Book | None,
    paths: Sequence[Path],
    scratch: Path,
    options: ReadOptions,
    client_id: str | None,
    choices: Choices,
) -> list[ReadFile | NoRows | None]:
    """None for a file that the book already has."""
    memory = Memory(store, book)
    folders = [scratch / str(at) for at in range(len(paths))]
    new = {
        folder: path
        for folder, path in zip(folders, paths, strict=True)
        if choices.account or not is_known(store, memory, path, options, path.name, client_id)
    }
    ahead = {} if memory.corrections else read_in_parallel(new, with_rates(options, book))

    def read(folder: Path, path: Path) -> ReadFile | NoRows:
        if reading := ahead.get(folder):
            return for_upload(
                ReadFile(path.name, path, folder, reading, options, client_id, choices), options
            )
        try:
            return read_for_upload(store, path, folder, options, client_id, choices, memory)
        except NoRows as empty:  # A dormant account's statement.
            return empty

    return [read(folder, new[folder]) if folder in new else None for folder in folders]


def _lock_name(book: str) -> str:
    return "import-" + sha256(" ".join(book.split()).casefold().encode()).hexdigest()[:16]


def _delete_if_unused(store: Store, book: Book, actor: str) -> None:
    """Someone may have found it on the Data page meanwhile."""
    if not (Drafts(store).any_for_book(book.id) or Memory(store, book).uploads):
        with suppress(InputError):  # It has a job.
            delete_book(store, book.id, actor)
