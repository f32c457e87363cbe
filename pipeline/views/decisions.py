"""Decisions, and what compliance made of them."""

from dataclasses import dataclass, replace
from datetime import date

from sqlalchemy import select

from pipeline.concerns.products import Answer, Choice, goes_against
from pipeline.core.errors import NotFound
from pipeline.core.formats import local_time
from pipeline.store.kinds import OUTCOMES
from pipeline.store.moves import current_key, keys_in_run
from pipeline.store.records import ClientNote, Decision, Run
from pipeline.views.books import BookView
from pipeline.views.client import ClientView
from pipeline.views.roster import roster_rows, searchable
from pipeline.views.run_view import RunView

IDENTITY = ("client_id", "name", "manager", "label")
NOT_REVIEWED = "Not reviewed"


@dataclass(frozen=True)
class DecisionFilter:
    search: str = ""
    against: bool | None = None  # Whether it went against the answer.
    review: str | None = None  # NOT_REVIEWED, or compliance's outcome.
    first: date | None = None
    last: date | None = None


def decisions(view: RunView, key: int | None = None) -> list[Decision]:
    """Those on the viewer's clients, or on one of them. The latest first."""
    wanted = select(Decision).filter_by(book_id=view.book.id)
    with view.store.transaction() as session:
        if key is not None:
            wanted = wanted.filter_by(client_key=current_key(session, view.book.id, key))
        found = list(session.scalars(wanted.order_by(Decision.created_at.desc())))
    visible = roster_rows(view.roster, {decision.client_key for decision in found}).select(
        ["client", *IDENTITY]
    )
    identities = {row.pop("client"): row for row in visible.to_pylist()}
    return [
        view.mask.decision(each, identities[each.client_key])
        for each in found
        if each.client_key in identities
    ]


def chosen_decisions(view: RunView, chosen: DecisionFilter) -> list[Decision]:
    """The latest first. Days are the firm's own, as on the page."""
    judged, words = outcomes(view), searchable(chosen.search).split()
    first, last = chosen.first or date.min, chosen.last or date.max
    return [
        each
        for each in decisions(view)
        if chosen.against in (None, is_against(each))
        and chosen.review in (None, judged.get(each.id, NOT_REVIEWED))
        and first <= local_time(each.created_at).date() <= last
        and all(word in _about(each) for word in words)
    ]


def is_against(decision: Decision) -> bool:
    return goes_against(Choice(decision.choice), Answer(decision.answer))


def _about(decision: Decision) -> str:
    identity = decision.identity
    return searchable(
        f"{identity['label']} {identity['client_id']} {decision.product['name']} {decision.actor}"
    )


def as_it_was(of_book: BookView, decision_id: str) -> tuple[ClientView, Decision]:
    """The decision, and its client as they stood when it was made."""
    with of_book.store.transaction() as session:
        stored = session.scalar(select(Decision).filter_by(id=decision_id, book_id=of_book.book.id))
        keys = keys_in_run(session, session.get_one(Run, stored.run_id), Decision) if stored else {}
    client = stored and ClientView.open(
        RunView(of_book, stored.run_id, stored.created_at), keys.get(stored.id, stored.client_key)
    )
    if not (stored and client):
        raise NotFound("This book has no such decision. Its client may have been erased.")
    (decision,) = (each for each in decisions(client.view, client.key) if each.id == decision_id)
    return replace(client, identity=client.identity | decision.identity), decision


def outcomes(view: RunView) -> dict[str | None, str]:
    """Compliance's last word on each decision that has one, by its id."""
    judged = select(ClientNote.decision_id, ClientNote.kind).filter_by(book_id=view.book.id)
    judged = judged.where(ClientNote.kind.in_(OUTCOMES)).order_by(ClientNote.id)
    with view.store.transaction() as session:
        return dict(session.execute(judged).all())
