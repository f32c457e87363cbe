"""A book's clients, to pick one from. It needs no run, so it serves a book that is still being put together."""

import pyarrow.compute as pc

from pipeline.store.moves import merged_clients, moves_in_force
from pipeline.store.records import ClientMove
from pipeline.views.books import BookView
from pipeline.views.roster import searchable

SEPARATOR = " · "


def choice_label(client_id: str, name: str | None) -> str:
    return f"{name}{SEPARATOR}{client_id}" if name else client_id


def search_words(text: str) -> list[str]:
    return searchable(text.replace(SEPARATOR, " ")).split()[:8]


def client_choices(of_book: BookView, text: str, limit: int) -> dict[str, str]:
    """Labels by id, for those with every word in their name or id. An exact id comes first."""
    with of_book.store.transaction() as session:
        merged = merged_clients(session, of_book.book.id)
    found = of_book.roster
    for word in search_words(text):
        found = found.filter(pc.match_substring(found["searchable"], word))
    if merged:
        found = found.filter(~pc.field("client").isin(list(merged)))
    found = found.append_column("is_other", pc.not_equal(found["client_id"], text.strip()))
    first = found.sort_by([("is_other", "ascending"), ("by_name", "ascending")])[:limit].to_pylist()
    return {client["client_id"]: choice_label(client["client_id"], client["name"]) for client in first}


def merges_of(of_book: BookView) -> list[tuple[str, str, ClientMove]]:
    """Those in force, the latest first, each after the ids of its duplicate and of the client who was kept."""
    with of_book.store.transaction() as session:
        merges = [move for move in moves_in_force(session, of_book.book.id) if move.lines is None]
    if not merges:
        return []
    ids = dict(zip(*of_book.roster.select(["client", "client_id"]).to_pydict().values(), strict=True))
    return [
        (ids[merge.source], ids[merge.target], merge)
        for merge in reversed(merges)
        if merge.source in ids and merge.target in ids
    ]
