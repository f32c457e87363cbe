"""Ask for a new run of a book."""

from datetime import date

from dash import html
from dash.development.base_component import Component

from dashboard.access.permissions import May, current_viewer, may
from dashboard.components.actions import action, on_action
from dashboard.components.effects import redraw
from dashboard.components.job_bar import refresh_jobs
from dashboard.components.layout import note
from dashboard.context import book_view, open_book
from pipeline.core import formats
from pipeline.services.jobs import active_jobs, enqueue
from pipeline.services.opening import get_store
from pipeline.store.kinds import Task
from pipeline.store.records import Book
from pipeline.views.books import BookView


def start_analysis(
    book_id: str, drafts: list[str] | None = None, as_of: date | None = None, to_latest: bool = False
) -> None:
    """From a callback. With the same files, an as-of date that was asked for stays, unless `to_latest`."""
    of_book = book_view(book_id)
    if not (drafts or to_latest):
        as_of = of_book.kept_as_of or as_of
    enqueue(
        get_store(),
        Task.ANALYSE,
        book_id,
        current_viewer().name,
        drafts=drafts or [],
        manager=of_book.viewer.manager,
        as_of=as_of and as_of.isoformat(),
    )
    refresh_jobs()
    redraw()


@on_action(May.UPLOAD, "analyse-book")
def analyse_again(request: dict) -> None:
    start_analysis(
        open_book(request["book"]).id, to_latest=bool(request.get("to_latest")) and may(May.ADMINISTER)
    )


def is_analysing(book: Book) -> bool:
    return any((job.task, job.book_id) == (Task.ANALYSE, book.id) for job in active_jobs(get_store()))


def pending_note(of_book: BookView) -> Component | None:
    """Offers a new run, if the book has changed since its last."""
    book, has_files, changes = of_book.book, of_book.has_files, of_book.unanalysed
    if of_book.latest_run and not has_files:
        return note(
            "Every upload has been undone. The pages show the last run until you restore one or add more."
        )
    if not (has_files and changes and may(May.UPLOAD)) or is_analysing(book):
        return None
    text = html.Span(f"The latest {formats.listing(changes)} have not been analysed yet.")
    return note(
        text, action("Analyse now", "analyse-book", {"book": book.id}, "button primary"), kind="with-buttons"
    )
