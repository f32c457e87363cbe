"""Sessions, kept on the server so that signing out or disabling a user ends them at once."""

import hashlib
import secrets
from datetime import timedelta

from sqlalchemy import delete, func, select

from pipeline.services.admin.users import attempt_key, clear_attempts, login_of
from pipeline.store import audit
from pipeline.store.home import Store
from pipeline.store.kinds import Action
from pipeline.store.records import Attempt, SignIn, User, now

IDLE_LIMIT, LIFETIME = timedelta(hours=1), timedelta(hours=12)
MOST_ATTEMPTS, ATTEMPT_WINDOW = 5, timedelta(minutes=15)


def find_user(store: Store, name: str) -> User | None:
    with store.transaction() as session:
        return session.scalar(select(User).filter_by(login=login_of(name), disabled=False))


def may_attempt(store: Store, name: str) -> bool:
    """Count an attempt before it is judged, so that many at once get no further. Unknown names count alike."""
    who = attempt_key(name)
    with store.lock("attempts"), store.transaction() as session:
        session.execute(delete(Attempt).where(Attempt.at < now() - ATTEMPT_WINDOW))
        if (session.scalar(select(func.count()).where(Attempt.who == who)) or 0) >= MOST_ATTEMPTS:
            return False
        session.add(Attempt(who=who))
    return True


def forget_attempts(store: Store, user: User) -> None:
    """They have given the right password."""
    with store.transaction() as session:
        clear_attempts(session, user.login)


def is_locked_out(store: Store, user: User) -> bool:
    recent = select(func.count()).where(
        Attempt.who == attempt_key(user.login), Attempt.at > now() - ATTEMPT_WINDOW
    )
    with store.transaction() as session:
        return (session.scalar(recent) or 0) >= MOST_ATTEMPTS


def bind_subject(store: Store, user: User, subject: str) -> bool:
    """Tie the account to the provider's lasting id at first use, since an address can be given to someone else."""
    with store.transaction() as session:
        user = session.get_one(User, user.login)
        user.subject = user.subject or subject
        return user.subject == subject


def start_session(store: Store, user: User, method: str) -> str:
    token = secrets.token_urlsafe()
    with store.transaction() as session:
        clear_attempts(session, user.login)
        session.execute(delete(SignIn).where(SignIn.started < now() - LIFETIME))
        session.add(SignIn(token=_digest(token), login=user.login))
        audit.record(session, user.name, Action.SIGNED_IN, detail=method)
    return token


def session_user(store: Store, token: str) -> User | None:
    with store.transaction() as session:
        found = session.get(SignIn, _digest(token))
        if found is None or now() - found.seen > IDLE_LIMIT or now() - found.started > LIFETIME:
            return None
        if now() - found.seen > timedelta(minutes=1):  # Not a write on every request.
            found.seen = now()
        return session.scalar(select(User).filter_by(login=found.login, disabled=False))


def end_session(store: Store, token: str, actor: str) -> None:
    with store.transaction() as session:
        session.execute(delete(SignIn).filter_by(token=_digest(token)))
        audit.record(session, actor, Action.SIGNED_OUT)


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def record_failure(store: Store, user: User | None, why: str) -> None:
    audit.record_alone(store, user.name if user else "unknown", Action.SIGN_IN_FAILED, detail=why)
