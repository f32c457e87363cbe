"""Accounts. One is disabled rather than deleted, since decisions and the audit trail name it."""

import hashlib
import re

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from pipeline.core.errors import InputError
from pipeline.store import audit
from pipeline.store.home import Store
from pipeline.store.kinds import Action, Role
from pipeline.store.records import Attempt, SignIn, User
from pipeline.views.managers import checked_manager, known_managers
from pipeline.views.viewer import Viewer


def list_users(store: Store) -> list[User]:
    with store.transaction() as session:
        return list(session.scalars(select(User).order_by(User.login)))


def has_users(store: Store) -> bool:
    with store.transaction() as session:
        return session.scalar(select(User.login).limit(1)) is not None


def login_of(name: str) -> str:
    return " ".join(name.split()).casefold()


def viewer_of(user: User, presenting: bool = False) -> Viewer:
    role = Role(user.role)
    return Viewer(user.name, user.manager if role == Role.MANAGER else None, role, presenting)


def is_address(text: str) -> bool:
    """One bare address, in the letters that every mail server takes."""
    return bool(re.fullmatch(r"[\w'&+-]+(\.[\w'&+-]+)*@[\w-]+(\.[\w-]+)*", text, re.ASCII))


def add_user(
    store: Store,
    name: str,
    role: Role,
    password_hash: str | None,
    manager: str | None,
    actor: str,
    email: str | None = None,
) -> None:
    """`manager` is how the client table's manager column names this person, if not by `name`."""
    name = " ".join(name.split())
    if not re.fullmatch(r"\w[\w .@+'’-]{0,99}", name):
        raise InputError("A user’s name has up to 100 letters, digits, spaces and . @ + ' - _", field="name")
    manager = " ".join((manager or "").split()) or name
    if role == Role.MANAGER:
        checked_manager(known_managers(store), manager)
    with store.transaction() as session:
        if session.get(User, login_of(name)):
            raise InputError(f"There is already a user called “{name}”.", field="name")
        session.add(
            User(
                login=login_of(name),
                name=name,
                role=role,
                password_hash=password_hash,
                manager=manager,
                email=_checked_address(email or "") or None,
                actor=actor,
            )
        )
        clear_attempts(session, name)
        of_whom = f" for {manager}" if role == Role.MANAGER else ""
        audit.record(session, actor, Action.USER_CHANGED, detail=f"{name} added as {role}{of_whom}")


def change_user(store: Store, name: str, actor: str, **changes: object) -> None:
    """Change role, manager, email, password_hash, subject or disabled. The user is signed out everywhere."""
    known = known_managers(store)
    with store.transaction() as session:
        user = _user(session, name)
        if "email" in changes:
            changes["email"] = _checked_address(str(changes["email"] or "")) or (
                None if user.email is None else ""
            )
        changes = {field: value for field, value in changes.items() if getattr(user, field) != value}
        if not changes:
            return
        for field, value in changes.items():
            setattr(user, field, value)
        if user.role == Role.MANAGER and changes.keys() & {"role", "manager"}:
            user.manager = checked_manager(known, user.manager)
        if "password_hash" in changes:
            user.chose_password = False
        if changes.keys() & {"password_hash", "disabled"}:
            clear_attempts(session, user.login)
        session.execute(delete(SignIn).filter_by(login=user.login))
        fixed = {
            "password_hash": "new password" if user.password_hash else "no password",
            "email": f"email {user.email or 'removed'}",
            "subject": "untied from the provider’s id",
        }
        words = [fixed.get(field, f"{field} {value}") for field, value in changes.items()]
        audit.record(session, actor, Action.USER_CHANGED, detail=f"{user.name}: {', '.join(words)}")


def change_own_password(store: Store, name: str, password_hash: str) -> None:
    """The user is signed out everywhere."""
    with store.transaction() as session:
        user = _user(session, name)
        user.password_hash, user.chose_password = password_hash, True
        session.execute(delete(SignIn).filter_by(login=user.login))
        audit.record(session, user.name, Action.PASSWORD_CHANGED)


def attempt_key(name: str) -> str:
    """Hashed, because people type their password into the name field."""
    return hashlib.sha256(login_of(name).encode()).hexdigest()


def clear_attempts(session: Session, name: str) -> None:
    session.execute(delete(Attempt).filter_by(who=attempt_key(name)))


def _checked_address(text: str) -> str:
    if (address := text.strip()) and not is_address(address):
        raise InputError("Give one email address, such as ann@firm.example.", field="email")
    return address


def _user(session: Session, name: str) -> User:
    user = session.get(User, login_of(name))
    if user is None:
        raise InputError(f"There is no user called “{name}”.")
    return user
