"""Give older files their hashes, without taking damage for the truth."""

from collections.abc import Iterable
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
from pydantic import ValidationError
from sqlalchemy import update

from pipeline.core.files import UNFINISHED
from pipeline.store.checksums import MISSING, seal
from pipeline.store.home import Store
from pipeline.store.records import Run, Upload
from pipeline.uploads.files import OVERLAP, Overlap


def seal_as_found(store: Store, record: Upload | Run, expected: Iterable[str]) -> None:
    """A file that is already lost or unreadable gets no hash, and so stays damaged."""
    folder = store.folder(record)
    for leftover in list(folder.rglob(f"*{UNFINISHED}")):
        leftover.unlink()
    seal(store, record)
    files = record.files or {}
    record.files = files | {name: MISSING for name in (*files, *expected) if not is_readable(folder / name)}
    with store.transaction() as session:
        session.execute(update(type(record)).filter_by(id=record.id).values(files=record.files))


def is_readable(path: Path) -> bool:
    try:
        if path.name == OVERLAP:
            Overlap.model_validate_json(path.read_bytes())
        elif path.suffix == ".parquet":
            with pq.ParquetFile(path, page_checksum_verification=True) as file:
                for rows in file.iter_batches():
                    rows.validate(full=True)
    except FileNotFoundError:
        return False
    except (OSError, pa.ArrowException, ValidationError, UnicodeDecodeError) as error:
        if getattr(error, "errno", None):  # The system's fault, which may pass, and not the file's.
            raise
        return False
    return True
