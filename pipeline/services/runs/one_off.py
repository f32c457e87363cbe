"""Analyse files and keep nothing: for the `analyse` command, the Python API and the evaluation."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from datetime import date
from pathlib import Path

from pipeline.core.errors import InputError
from pipeline.core.files import throwaway_folder
from pipeline.core.progress import Progress, silent
from pipeline.intake.model import ROLES, Ambiguous, FileKind, ReadOptions
from pipeline.services.admin.books import create_book
from pipeline.services.admin.policy import change_policy
from pipeline.services.runs.making import make_run
from pipeline.services.uploads.adding import add_uploads
from pipeline.services.uploads.choices import AccountsOf, Choices
from pipeline.services.uploads.read_files import ReadFile, read_for_upload, stem
from pipeline.store.home import Store
from pipeline.views.books import BookView
from pipeline.views.run_view import RunView
from pipeline.views.viewer import Viewer

ACTOR = "analysis"


@contextmanager
def throwaway_book(
    transactions: Sequence[Path],
    clients: Sequence[Path] = (),
    options: ReadOptions | None = None,
    holdings: Sequence[Path] = (),
    prices: Sequence[Path] = (),
    locale: str | None = None,
    client: str | None = None,
    accounts_of: AccountsOf | None = None,
) -> Iterator[BookView]:
    """A book of these files, in a store of its own, so that they take the very path that the browser's take.

    Rows that name no client go to `client`, or else to their file's name.
    """
    given: list[tuple[Path, FileKind]] = [(path, "transactions") for path in (*transactions, *holdings)]
    given += [(path, "clients") for path in clients]
    if not given:
        raise InputError(
            "There is nothing to analyse. Give transactions, holdings or a client table.",
            option="Use --transactions FILE, --holdings FILE or --clients FILE.",
        )
    options, kinds = options or ReadOptions(), {kind for _, kind in given}
    given += [(path, "prices") for path in prices]
    with throwaway_folder() as folder, closing(Store(folder)) as store:
        # Each id and file name is a client.
        as_given = Choices(
            similar_ids="different",
            held_account="joint",
            accounts_of=accounts_of or ("one" if client else None),
        )
        with store.scratch() as scratch:
            files = [
                _read_prices(store, path, scratch / str(n), options)
                if kind == "prices"
                else read_for_upload(
                    store,
                    path,
                    scratch / str(n),
                    _for_kind(options, kind, len(kinds) == 1),
                    client or stem(path),
                    as_given,
                    is_labelled=True,
                )
                for n, (path, kind) in enumerate(given)
            ]
            book = create_book(store, "Analysis", options.currency, ACTOR, locale=locale)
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


def _read_prices(store: Store, path: Path, folder: Path, given: ReadOptions) -> ReadFile:
    """Prices come from elsewhere than the other files, so they take an option only when they ask for it."""
    options = ReadOptions(kind="prices")
    while True:
        try:
            return read_for_upload(store, path, folder, options)
        except Ambiguous as doubt:
            if not (answer := getattr(given, doubt.question.option)):
                raise
            options = options.model_copy(update={doubt.question.option: answer})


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
