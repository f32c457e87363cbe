"""Remember when each person looked at a book's worklist, so that what has come since can be marked."""

from pipeline.core import formats
from pipeline.store.records import Look, now
from pipeline.views.run_view import RunView


def record_look(view: RunView) -> None:
    """The marks move on only at the day's first look, so a reload or a second tab keeps them."""
    if not view.is_latest or view.viewer.presenting:
        return
    store, run, at = view.store, view.run.number, now()
    with store.lock(f"looks-{view.book.id}"), store.transaction() as session:
        look = session.get(Look, (view.book.id, view.viewer.name))
        if look is None:
            session.add(look := Look(book_id=view.book.id, person=view.viewer.name, since=at, since_run=run))
        elif formats.local_time(look.at).date() < formats.local_time(at).date():
            look.since, look.since_run = look.at, look.run
        look.at, look.run = at, run
