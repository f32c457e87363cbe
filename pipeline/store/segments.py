"""What people add to segments: their own names, and clients picked on the plot."""

from datetime import datetime

from sqlalchemy import select

from pipeline.errors import InputError
from pipeline.store.home import Store
from pipeline.store.records import SegmentName, Selection

MAX_NAME_LENGTH = 48


def given_names(store: Store, book_id: str, at: datetime | None) -> dict[int, str]:
    with store.transaction() as session:
        names = session.scalars(select(SegmentName).filter_by(book_id=book_id).order_by(SegmentName.id))
        return {name.segment: name.name for name in names if at is None or name.created_at <= at}


def rename_segment(store: Store, book_id: str, segment: int, name: str, actor: str) -> None:
    """An empty name brings back the one made from the profile."""
    name = " ".join(name.split())
    if len(name) > MAX_NAME_LENGTH:
        raise InputError(f"A segment’s name can have up to {MAX_NAME_LENGTH} characters.")
    with store.transaction() as session:
        session.add(SegmentName(book_id=book_id, segment=segment, name=name, actor=actor))


def save_selection(store: Store, book_id: str, keys: list[int], actor: str) -> str:
    selection = Selection(book_id=book_id, keys=keys, actor=actor)
    with store.transaction() as session:
        session.add(selection)
    return selection.id


def selected_keys(store: Store, book_id: str, selection_id: str) -> list[int]:
    with store.transaction() as session:
        keys = session.scalar(select(Selection.keys).filter_by(book_id=book_id, id=selection_id))
    if not keys:
        raise InputError("This book has no such selection of clients. The link may be incomplete.")
    return keys
