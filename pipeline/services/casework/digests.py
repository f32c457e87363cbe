"""Hand each person their news once."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from pipeline.core.errors import InputError
from pipeline.services.admin.users import list_users, viewer_of
from pipeline.store import audit
from pipeline.store.home import Store
from pipeline.store.kinds import Action
from pipeline.store.records import Book, DigestEntry, User
from pipeline.views.books import BookView, named_book
from pipeline.views.news import News, unsent_news
from pipeline.views.run_view import RunView


class Refused(Exception):
    """One person's message was not taken. The others' may be."""


@dataclass(frozen=True)
class Digest:
    user: User
    book: Book
    news: list[News]


def deliver_digests(
    store: Store, book_name: str | None, deliver: Callable[[Digest], None], by_mail: bool, actor: str
) -> Iterator[tuple[User, Refused | None]]:
    """Yields each person with news, and any refusal. News is marked as told only once it has been taken."""
    users = [user for user in list_users(store) if not user.disabled]
    if not any(user.email for user in users):
        raise InputError("Nobody has an email address. Give one with: users change NAME --email ADDRESS")
    # A second call waits here, as this one does for a run, a merge or an erasure.
    with store.lock(named_book(store, book_name).id):
        book = named_book(store, book_name)
        for user in users:
            view = RunView(BookView(store, book, viewer_of(user)))
            if not (news := unsent_news(view, user.login, by_mail)):
                continue
            digest = Digest(user, book, news)
            try:
                if user.email:
                    deliver(digest)
                    _mark_as_told(store, digest, by_mail, actor)
            except Refused as refusal:
                yield user, refusal
            else:
                yield user, None


def _mark_as_told(store: Store, digest: Digest, by_mail: bool, actor: str) -> None:
    with store.transaction() as session:
        session.add_all(
            DigestEntry(
                book_id=digest.book.id,
                client_key=each.client,
                login=digest.user.login,
                occasion=each.occasion,
                seen=each.seen.to_json() if each.seen else None,
                is_mailed=by_mail,
            )
            for each in digest.news
        )
        detail = f"{'mailed to' if by_mail else 'written for'} {digest.user.name}"
        audit.record(session, actor, Action.DIGEST_SENT, digest.book.id, detail=detail)
