"""Every stored file has a hash. It is damaged if it is missing, or if its hash has changed.

An upload's or a run's record has `files`: each file's path within its folder, and its SHA-256. While a file is being
replaced it has two, with a space between, so that the work can be killed at any point. A `name` here is such a path,
or that of a folder of them. Networks and keys have no record, and are named by their hashes.
"""

import hashlib
import shutil
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path

from sqlalchemy import select, update

from pipeline.core.errors import Damaged, InputError
from pipeline.core.files import is_throwaway, replacing, sync_tree
from pipeline.store.home import Store
from pipeline.store.records import Run, Upload

MISSING = "missing"  # The hash of a file that is not there.
REMEMBERED_HASHES = 50_000
UPLOAD_REMEDY = (
    "Restore a backup. Or undo it and any later uploads that overlap it, the latest first, "
    "and add their files again."
)


def seal(store: Store, record: Upload | Run, known: Mapping[str, str] = {}) -> None:
    """Hash a finished folder and put it on disk, before its record is committed.

    `known` has the hashes of files that are on disk already, such as links to another run's.
    """
    folder = store.folder(record)
    paths = {
        path.relative_to(folder).as_posix(): path for path in sorted(folder.rglob("*")) if path.is_file()
    }
    record.files = {name: known.get(name) or file_hash(path) for name, path in paths.items()}
    sync_tree(store.home, list(paths.values()))


def recorded_files(record: Upload | Run, name: str = "") -> dict[str, str]:
    """By default, all of them."""
    if record.files is None:
        raise InputError(
            "An earlier release is still writing to this data folder. Stop it, and restart this one."
        )
    return _within(record.files, name)


def damaged_files(store: Store, record: Upload | Run, name: str = "", afresh: bool = False) -> list[Path]:
    """A process reads a file once while its size and time stay the same, unless `afresh`."""
    folder, hash_of = store.folder(record), file_hash if afresh else _remembered_hash
    files = record.files or {}
    while damaged := [
        folder / each
        for each, hashes in _within(files, name).items()
        if not _has(hash_of(folder / each), hashes)
    ]:
        # Since the record was read, an erasure may have rewritten the file, or a run dropped it.
        if (latest := _files_now(store, record)) == files:
            break
        files = latest
    return damaged


def verified(store: Store, record: Upload | Run, name: str = "") -> Path:
    """The path of a file or folder that is about to be read."""
    if damaged := damaged_files(store, record, name):
        what, remedy = (
            ("Upload", UPLOAD_REMEDY) if isinstance(record, Upload) else ("Run", "Analyse the book again.")
        )
        raise Damaged(
            f"{what} {record.number} is damaged: {damaged[0].name} is missing or has changed. {remedy}",
            option="See `clientlens check`.",
        )
    return store.folder(record) / name


def verifier(store: Store, records: Iterable[Upload | Run]) -> Callable[[Path], Path]:
    """`verified` for code that knows only paths. Those in other folders, such as one being written, pass."""
    by_id = {record.id: record for record in records}

    def verify(path: Path) -> Path:
        for folder in path.parents:
            if record := by_id.get(folder.name):
                verified(store, record, path.relative_to(folder).as_posix())
        return path

    return verify


@contextmanager
def rewriting(store: Store, record: Upload | Run, path: Path) -> Iterator[Path]:
    """`replacing` for a sound file of a committed record. The book must be held. Call `settle_hashes` afterwards."""
    with replacing(path) as unfinished:
        yield unfinished
        expect_hashes(
            store, record, {path.relative_to(store.folder(record)).as_posix(): file_hash(unfinished)}
        )


def expect_hashes(store: Store, record: Upload | Run, coming: Mapping[str, str]) -> None:
    """Before files are replaced: from now on, either form of each is sound."""
    files = recorded_files(record)
    for name in files.keys() & coming.keys():
        files[name] = " ".join(dict.fromkeys([*files[name].split(), *coming[name].split()]))
    _save(store, record, files)


def settle_hashes(store: Store, record: Upload | Run) -> None:
    """Once files have been replaced, only the form that is there is sound."""
    files = recorded_files(record)
    for name, hashes in files.items():
        if " " in hashes and _has(found := file_hash(store.folder(record) / name), hashes):
            files[name] = found
    _save(store, record, files)


def drop_files(store: Store, record: Upload | Run, names: Iterable[str]) -> None:
    """Remove files or folders: from the record first, so that they are never missed. It is safe to repeat."""
    paths = {name: store.folder(record) / name for name in names}
    gone = {each for name in paths for each in recorded_files(record, name)}
    _save(
        store, record, {name: hashes for name, hashes in recorded_files(record).items() if name not in gone}
    )
    for path in paths.values():
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)


def matches_hash_in_name(path: Path) -> bool:
    """For a file that is named by the start of its hash."""
    return file_hash(path).startswith(path.stem)


def file_hash(path: Path) -> str:
    if is_throwaway(path):
        return path.stem  # So that every such file is sound.
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except FileNotFoundError:
        return MISSING


def _remembered_hash(path: Path) -> str:
    try:
        found = path.stat()
    except FileNotFoundError:
        return MISSING
    return _hash_of_version(path, (found.st_ino, found.st_size, found.st_mtime_ns))


@lru_cache(REMEMBERED_HASHES)
def _hash_of_version(path: Path, _: tuple[int, ...]) -> str:
    return file_hash(path)


def _has(found: str, hashes: str) -> bool:
    return found != MISSING and found in hashes.split()


def _within(files: Mapping[str, str], name: str) -> dict[str, str]:
    if name in files:
        return {name: files[name]}
    return {each: hashes for each, hashes in files.items() if not name or each.startswith(f"{name}/")}


def _files_now(store: Store, record: Upload | Run) -> dict[str, str]:
    table = type(record)
    with store.transaction() as session:
        files = session.scalar(select(table.files).where(table.id == record.id))
    return (record.files or {}) if files is None else files


def _save(store: Store, record: Upload | Run, files: dict[str, str]) -> None:
    if files != record.files:
        with store.transaction() as session:
            session.execute(update(type(record)).filter_by(id=record.id).values(files=files))
        record.files = files
