"""Offer the demo's untidy sample file."""

import io

from dash import html
from dash.development.base_component import Component

from dashboard.access.permissions import May, current_viewer
from dashboard.components.actions import action, action_store, on_action
from dashboard.components.controls import download_link
from dashboard.components.effects import redraw
from dashboard.components.layout import note
from dashboard.context import open_book, open_files
from dashboard.jobs.tasks import read_soon
from pipeline.core.errors import NotFound
from pipeline.demo.book import SAMPLE_NAME, sample_file
from pipeline.services.opening import get_store
from pipeline.services.uploads.drafts import Drafts
from pipeline.store.records import Book


def sample_note(book: Book) -> Component | None:
    store = get_store()
    is_added = any(upload.name == SAMPLE_NAME for upload in open_files(book.id).uploads)
    if is_added or not sample_file(store, book) or Drafts(store).waiting(current_viewer().name, book.id):
        return None
    return note(
        html.Span("No file to hand? Add a sample card statement to the demo."),
        download_link("Download it", "/export/sample.csv"),
        action("Try the sample", "sample-add", book.id, "button primary"),
        action_store("sample-add"),
        kind="with-buttons",
    )


@on_action(May.UPLOAD, "sample-add")
def add_sample(book_id: str) -> None:
    store, book = get_store(), open_book(book_id)
    if not (sample := sample_file(store, book)):
        raise NotFound("Only the demo book has a sample.")
    read_soon(Drafts(store).receive(io.BytesIO(sample), SAMPLE_NAME, current_viewer(), book))
    redraw()
