"""What is new, worse, escalated or overdue for one person, that no digest has yet told them."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

from sqlalchemy import select

from pipeline.store.moves import merged_clients
from pipeline.store.records import DigestEntry
from pipeline.views.cases import Seen, cases
from pipeline.views.findings import NEWS, Finding, Standing, faster_rate
from pipeline.views.run_view import RunView
from pipeline.views.worklist import WorkFilter, work_items


class Topic(Enum):
    NEW = auto()
    GROWING = auto()  # Worse than when they were told of it, and still without a case.
    WORSE = auto()
    REOPENED = auto()
    ESCALATED = auto()
    OVERDUE = auto()
    CONTACT = auto()


_TOPICS = {Standing.NEW: Topic.NEW, Standing.WORSE: Topic.WORSE, Standing.REOPENED: Topic.REOPENED}


@dataclass(frozen=True)
class News:
    topic: Topic
    client: int
    occasion: str  # Tells it from the next time that the same thing happens.
    seen: Seen | None = None


def unsent_news(view: RunView, login: str, by_mail: bool) -> list[News]:
    """A message that was only written to a folder may never have been read, so it holds no mail back."""
    wanted = select(DigestEntry).filter_by(book_id=view.book.id, login=login)
    told: dict[tuple[int, str], list[Seen]] = defaultdict(list)
    with view.store.transaction() as session:
        merged = merged_clients(session, view.book.id)
        for entry in session.scalars(wanted.filter_by(is_mailed=True) if by_mail else wanted):
            told[entry.client_key, entry.occasion] += [Seen.from_json(entry.seen)] if entry.seen else []

    news = []
    for found in (item.finding for item in work_items(view, WorkFilter())):
        if found and found.is_live and found.standing in NEWS:
            client, occasion = merged.get(found.client, found.client), _occasion(found)
            if topic := _topic(view, found, told.get((client, occasion), [])):
                news.append(News(topic, client, occasion, found.now))
    return news + [each for each in _of_cases(view, merged) if (each.client, each.occasion) not in told]


def _occasion(found: Finding) -> str:
    """Once someone has dealt with a concern, its getting worse again is news again."""
    if not (found.case and found.then):
        return found.standing
    closing = found.case.closing.id if found.case.closing else "open"
    return f"{found.standing} {found.case.id} {found.then.end} {closing}"


def _topic(view: RunView, found: Finding, told: list[Seen]) -> Topic | None:
    earlier = [then for then in told if then.is_same_as(found.now)]
    if not found.is_concern:
        return None if earlier else Topic.CONTACT
    if not earlier:
        return _TOPICS[found.standing]
    if all(then != found.now and faster_rate(view, found.row, found.now, then) for then in earlier):
        return Topic.GROWING if found.standing == Standing.NEW else _TOPICS[found.standing]
    return None


def _of_cases(view: RunView, merged: dict[int, int]) -> Iterator[News]:
    for case in cases(view):
        client = merged.get(case.client, case.client)
        if case.escalation and case.escalation.actor != view.viewer.name:
            yield News(Topic.ESCALATED, client, f"Escalated {case.id} {case.escalation.id}")
        if case.is_overdue:
            yield News(Topic.OVERDUE, client, f"Overdue {case.id} {case.plan.due}")
