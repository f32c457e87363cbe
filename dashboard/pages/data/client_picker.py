"""Choose one of a book's clients by name or id. The server does the matching, as a book can have 100,000."""

from collections.abc import Mapping

import dash_mantine_components as dmc

from dashboard.access.permissions import current_viewer
from dashboard.components.controls import select
from dashboard.context import open_files
from pipeline.services.opening import get_store
from pipeline.services.uploads.drafts import Drafts
from pipeline.views.client_choices import client_choices

OFFERED = 20


def client_picker(
    id: str | dict, label: str, choices: Mapping[str, str], value: str | None, **props: object
) -> dmc.Select:
    return select(
        id,
        label,
        choices,
        value,
        searchable=True,
        filter={"function": "keepAll"},
        placeholder="Name or id",
        nothingFoundMessage="No client has that name or id",
        **props,
    )


def matching(
    book_id: str | None, text: str | None, chosen: str | None, waiting_too: bool = False
) -> dict[str, str]:
    """Labels by id. `waiting_too` adds those of client tables that are waiting to join the book."""

    def search(text: str) -> dict[str, str]:
        listed = (
            Drafts(get_store()).listed_clients(current_viewer().name, book_id, text, OFFERED)
            if waiting_too
            else {}
        )
        return (client_choices(open_files(book_id), text, OFFERED) if book_id else {}) | listed

    if not chosen:
        return search(text or "")
    # The list must keep what was chosen, and its label in the box is no search.
    label = search(chosen).get(chosen, chosen)
    return search("" if text == label else text or "") | {chosen: label}
