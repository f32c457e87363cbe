"""Analyse files and keep nothing: for the `analyse` command, the Python API and the evaluation."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from datetime import date
from pathlib import Path

from pipeline.core.errors import InputError
from pipeline.core.files import throwaway_folder
from pipeline.core.progress import Progress, silent
from pipeline.intake.model import ROLES, FileKind, ReadOptions
from pipeline.services.admin.books import create_book
from pipeline.services.admin.policy import change_policy
from pipeline.services.runs.making import make_run
from pipeline.services.uploads.adding import add_uploads
from pipeline.services.uploads.choices import Choices
from pipeline.services.uploads.read_files import read_for_upload, stem
from pipeline.store.home import Store
from pipeline.views.books import BookView
from pipeline.views.run_view import RunView
from pipeline.views.viewer import Viewer

ACTOR = "analysis"


@contextmanager
def throwaway_book(
    transactions: Sequence[Path], clients: Sequence[Path] = (), options: ReadOptions | None = None
) -> Iterator[BookView]:
    """A book of these files, in a store of its own, so that they take the very path that the browser's take."""
    given: list[tuple[Path, FileKind]] = [(path, "transactions") for path in transactions]
    given += [(path, "clients") for path in clients]
    if not given:
        raise InputError(
            "There is nothing to analyse. Give transactions, a client table or both.",
            option="Use --transactions FILE or --clients FILE.",
        )
    options, is_alone = options or ReadOptions(), not (transactions and clients)
    with throwaway_folder() as folder, closing(Store(folder)) as store:
        as_given = Choices(
            similar_ids="different", held_account="joint"
        )  # Each id and file name is a client.
        with store.scratch() as scratch:
            files = [
                read_for_upload(
                    store, path, scratch / str(n), _for_kind(options, kind, is_alone), stem(path), as_given
                )
                for n, (path, kind) in enumerate(given)
            ]
            book = create_book(store, "Analysis", options.currency, ACTOR)
            add_uploads(store, book.id, files, ACTOR)
        yield BookView.open(store, book.id, Viewer(ACTOR))


def analyse_book(
    of_book: BookView,
    features: Sequence[str] | None = None,
    segments: int | None = None,
    as_of: date | None = None,
    progress: Progress = silent,
    by_silhouette: bool = False,
) -> RunView:
    store, book_id = of_book.store, of_book.book.id
    choices = {
        "segment_features": features,
        "segment_count": segments,
        "segment_by_silhouette": by_silhouette,
    }
    change_policy(store, book_id, choices, "Options", ACTOR)
    make_run(store, book_id, ACTOR, as_of, progress)
    return RunView(BookView.open(store, book_id, of_book.viewer))


def _for_kind(reading: ReadOptions, kind: FileKind, is_alone: bool) -> ReadOptions:
    """Beside transactions, a client table takes only the column roles that are its own."""
    if is_alone:
        return reading.model_copy(update={"kind": kind})
    own = ROLES["clients"].keys() - ROLES["transactions"].keys()
    columns = {
        role: header for role, header in reading.columns.items() if (role in own) == (kind == "clients")
    }
    return (ReadOptions() if kind == "clients" else reading).model_copy(
        update={"kind": kind, "columns": columns}
    )
