"""Restore a backup into a data folder whose records.db cannot be trusted."""

import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import NullPool, create_engine

from pipeline.services.admin.backups import Report, carry_over_since_backup, put_in_place, unpack
from pipeline.store.databases import SQLITE_FILE
from pipeline.store.home import SET_ASIDE, Store
from pipeline.store.pairing import PAIRING_FILE
from pipeline.store.records import new_id, now


def has_damaged_records(home: Path) -> bool:
    """A missing file is not damage: more likely, DATABASE_URL has been left out."""
    if not (home / SQLITE_FILE).is_file():
        return False
    try:
        with closing(_connect(home)) as connection:
            is_blank = not connection.execute("SELECT 1 FROM sqlite_schema").fetchone()
            return is_blank or connection.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",)
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorname.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
            return True
        raise


def restore_over_damage(home: Path, path: Path, actor: str) -> tuple[Report, Path]:
    """Returns also the folder in which the damaged records and their books' files are set aside."""
    (home / "scratch").mkdir(exist_ok=True)
    with TemporaryDirectory(dir=home / "scratch") as scratch:
        staged = unpack(path, Path(scratch))
        damaged = create_engine("sqlite://", creator=lambda: _connect(home), poolclass=NullPool)
        report = carry_over_since_backup(staged, damaged, home, actor, is_damaged=True)
        (aside := home / f"{SET_ASIDE}{now():%Y%m%d}-{new_id()}").mkdir()
        # The records go last, so that this can be killed at any point and run again.
        for name in ("books", PAIRING_FILE, f"{SQLITE_FILE}-wal", f"{SQLITE_FILE}-shm", SQLITE_FILE):
            if (home / name).exists():
                (home / name).rename(aside / name)
        with closing(Store(home)) as store:
            put_in_place(staged, store)
    return report, aside


def _connect(home: Path) -> sqlite3.Connection:
    """Read-only, so that whatever could still be recovered stays as it is."""
    return sqlite3.connect(f"{(home / SQLITE_FILE).as_uri()}?mode=ro", uri=True)
