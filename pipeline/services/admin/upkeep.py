"""Check a data folder for damage, and remove runs that are no longer needed."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import select

from pipeline.store import audit
from pipeline.store.checksums import UPLOAD_REMEDY, damaged_files, matches_hash_in_name
from pipeline.store.erased_ids import KEYS_FOLDER
from pipeline.store.home import MODELS_FOLDER, Store
from pipeline.store.kinds import Action
from pipeline.store.records import Book, Record, Run
from pipeline.store.runs import book_runs, ledger_run
from pipeline.store.uploads import book_uploads


class Damage(NamedTuple):
    what: str
    files: list[Path]
    remedy: str

    def __str__(self) -> str:
        return f"{self.what} is damaged ({', '.join(path.name for path in self.files)}). {self.remedy}"


def find_damage(store: Store, book: Book) -> Iterator[Damage]:
    """It reads every file, whatever this process has read before. The book must be held."""
    with store.transaction() as session:
        uploads, runs = book_uploads(session, book.id, undone_too=True), book_runs(session, book.id)
    for upload in uploads:
        if files := damaged_files(store, upload, afresh=True):
            yield Damage(f"Upload {upload.number} of “{book.name}”", files, UPLOAD_REMEDY)
    for run in runs:
        if files := damaged_files(store, run, afresh=True):
            remedy = "Analyse the book again." if run is runs[0] else "Restore a backup, or prune it."
            yield Damage(f"Run {run.number} of “{book.name}”", files, remedy)


def find_shared_damage(store: Store) -> Iterator[Damage]:
    """To the files that belong to no one book."""
    with store.transaction() as session:
        used = set(session.scalars(select(Run.summary["model"].as_string())))
    models = store.home / MODELS_FOLDER
    kept = {
        "A network": {*models.glob("*.npz"), *(models / f"{model}.npz" for model in used)},
        "An erasure key": set(store.home.glob(f"{KEYS_FOLDER}/*.key")),
    }
    for what, paths in kept.items():
        if files := sorted(path for path in paths if not matches_hash_in_name(path)):
            yield Damage(what, files, "Copy it back from a backup.")


def prune_runs(store: Store, book_id: str, keep: int, actor: str, dry_run: bool = False) -> list[int]:
    """Remove all but the latest runs and those that a decision or a case cites. Returns their numbers."""
    with store.writing(book_id), store.transaction() as session:
        citing = (table.c.run_id for table in Record.metadata.sorted_tables if "run_id" in table.c)
        cited = {run_id for column in citing for run_id in session.scalars(select(column).distinct())}
        holder = ledger_run(session, book_id)
        runs = book_runs(session, book_id, offset=max(keep, 1))
        unneeded = [run for run in runs if run.id not in cited and run is not holder]
        if unneeded and not dry_run:
            for run in unneeded:
                store.provisional(store.folder(run))
                session.delete(run)
            audit.record(session, actor, Action.PRUNED, book_id, detail=f"{len(unneeded)} runs")
    return sorted(run.number for run in unneeded)
