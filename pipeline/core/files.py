"""Write a file whole or not at all, and so that it outlasts a power cut."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

UNFINISHED = ".unfinished"
_throwaway_folders: set[Path] = set()


@contextmanager
def replacing(path: Path, unfinished_name: str | None = None) -> Iterator[Path]:
    """Yields a path to write, which then takes the file's place. Give a name of your own if others may write too."""
    unfinished = path.with_name(unfinished_name or path.name + UNFINISHED)
    try:
        yield unfinished
        sync(unfinished)
        unfinished.replace(path)
        sync(path.parent)
    finally:
        unfinished.unlink(missing_ok=True)


def sync(*paths: Path) -> None:
    """Wait until these files and folders are on disk. A file's name is part of its folder."""
    for path in paths:
        is_folder = path.is_dir()
        if is_throwaway(path) or (is_folder and os.name == "nt"):  # Windows cannot open a folder.
            continue
        descriptor = os.open(path, os.O_RDWR if os.name == "nt" else os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def sync_tree(root: Path, files: list[Path]) -> None:
    """These files, and every folder between them and `root`, since any of those may be new."""
    folders = {root / folder for file in files for folder in file.relative_to(root).parents}
    sync(*files, *sorted(folders, reverse=True))


@contextmanager
def throwaway_folder() -> Iterator[Path]:
    """A temporary folder. Nothing in it has to last, so nothing in it is synced or hashed."""
    with TemporaryDirectory(prefix="clientlens-") as name:
        _throwaway_folders.add(folder := Path(name).absolute())
        try:
            yield folder
        finally:
            _throwaway_folders.remove(folder)


def is_throwaway(path: Path) -> bool:
    return not _throwaway_folders.isdisjoint((path, *path.parents))
