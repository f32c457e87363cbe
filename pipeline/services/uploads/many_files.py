"""Read hundreds of small files on every core. Working out columns holds Python's lock, so it takes processes."""

import os
import threading
from collections.abc import Mapping
from concurrent.futures import ProcessPoolExecutor
from itertools import repeat
from multiprocessing import get_context, parent_process
from pathlib import Path

from pipeline import intake
from pipeline.core.errors import InputError
from pipeline.core.threads import MOST_THREADS
from pipeline.intake import Reading, ReadOptions

FILES_FOR_A_PROCESS = 30  # Fewer are read sooner than it starts.
SMALL_BYTES = 2_000_000  # A larger file keeps the cores busy by itself.


def read_in_parallel(sources: Mapping[Path, Path], options: ReadOptions) -> dict[Path, Reading]:
    """`sources` has the file for each folder. Those that get no reading, as with a question, are left to the caller."""
    small = {folder: path for folder, path in sources.items() if path.stat().st_size <= SMALL_BYTES}
    processes = min(os.cpu_count() or 1, MOST_THREADS, len(small) // FILES_FOR_A_PROCESS)
    if processes < 2:
        return {}
    with ProcessPoolExecutor(processes, get_context("spawn"), _end_with_parent) as pool:
        readings = pool.map(_read, small.values(), small, repeat(options), chunksize=4)
        return {folder: reading for folder, reading in zip(small, readings, strict=True) if reading}


def _read(path: Path, folder: Path, options: ReadOptions) -> Reading | None:
    try:
        return intake.read_in_full(path, folder, options, path.name)
    except InputError:
        return None


def _end_with_parent() -> None:
    """A pool's process would otherwise wait for ever on an import that was killed."""

    def watch() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
