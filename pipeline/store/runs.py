"""Find a book's runs."""

from sqlalchemy import String, cast, select
from sqlalchemy.orm import Session

from pipeline.core.locales import DEFAULT_LOCALE
from pipeline.store.corrections import book_corrections
from pipeline.store.moves import count_moves
from pipeline.store.policies import policy_versions
from pipeline.store.records import Book, Run
from pipeline.store.uploads import upload_ids
from pipeline.store.watch_list import watch_entries

HAS_LEDGER = cast(Run.files, String).contains('"ledger/')


def book_runs(session: Session, book_id: str, limit: int | None = None, offset: int = 0) -> list[Run]:
    """The latest first."""
    return list(
        session.scalars(
            select(Run).filter_by(book_id=book_id).order_by(Run.number.desc()).limit(limit).offset(offset)
        )
    )


def latest_run(session: Session, book_id: str) -> Run | None:
    return next(iter(book_runs(session, book_id, 1)), None)


def changes_since(session: Session, run: Run) -> list[str]:
    """What a new run would take in that this one did not."""
    spending, locale = run.summary.get("spending"), session.get_one(Book, run.book_id).locale
    changed = {
        "uploads": upload_ids(session, run.book_id) != run.upload_ids,
        "moves between clients": count_moves(session, run.book_id) != run.moves,
        "corrections": [each.id for each in book_corrections(session, run.book_id)] != run.rule_ids,
        "changes to the watch list": spending
        and spending.get("watched", []) != [each.id for each in watch_entries(session, run.book_id)],
        "settings": policy_versions(session, run.book_id)[0].version != run.policy_version,
        "date and number formats": spending and spending.get("locale", DEFAULT_LOCALE) != locale,
    }
    return [name for name, differs in changed.items() if differs]


def ledger_run(session: Session, book_id: str) -> Run | None:
    """The latest run that has a ledger. It serves the runs before it too."""
    holders = select(Run).filter_by(book_id=book_id).where(HAS_LEDGER)
    return session.scalar(holders.order_by(Run.number.desc()).limit(1))
