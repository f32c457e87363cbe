"""The database's tables. A change here needs a migration."""

import secrets
from datetime import UTC, date, datetime
from typing import Any, ClassVar

from sqlalchemy import JSON, BigInteger, ForeignKey, MetaData, String, TypeDecorator, UniqueConstraint
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column

from pipeline.core.locales import locale_for


def new_id() -> str:
    return secrets.token_hex(6)


def now() -> datetime:
    """Times are stored in UTC, without a zone."""
    return datetime.now(UTC).replace(tzinfo=None)


class Words(TypeDecorator[str]):
    """Text without the NUL character, which PostgreSQL refuses."""

    impl = String
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: object) -> str | None:
        return value and str(value).replace("\0", "\N{REPLACEMENT CHARACTER}")


class Record(DeclarativeBase):
    # SQLite can alter only constraints that have names.
    metadata = MetaData(
        naming_convention={
            "ix": "ix_%(column_0_label)s",
            "uq": "uq_%(table_name)s_%(column_0_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "pk": "pk_%(table_name)s",
        }
    )
    type_annotation_map: ClassVar = {dict[str, Any]: JSON, str: Words}


class Signed:
    actor: Mapped[str]
    created_at: Mapped[datetime] = mapped_column(default=now)


class Undoable:
    undone_by: Mapped[str | None]
    undone_at: Mapped[datetime | None]


class InBook:
    book_id: Mapped[str] = mapped_column(ForeignKey("books.id", ondelete="CASCADE"), index=True)


class OfClient:
    client_key: Mapped[int] = mapped_column(ForeignKey("clients.key", ondelete="CASCADE"), index=True)


class Sealed:
    # The hash of each file in its folder, by path. None only until an earlier release's files are upgraded.
    files: Mapped[dict[str, str] | None] = mapped_column(JSON(none_as_null=True))


class Book(Signed, Record):
    __tablename__ = "books"
    id: Mapped[str] = mapped_column(primary_key=True, default=new_id)
    name: Mapped[str]
    currency: Mapped[str | None]
    chosen_locale: Mapped[str | None]
    simulated: Mapped[bool] = mapped_column(default=False)
    # Changes whenever the book's clients, names or managers do, so that they can be cached.
    revision: Mapped[str] = mapped_column(default=new_id)
    rates: Mapped[dict[str, Any] | None]  # The exchange rates given so far, as fields of ReadOptions.

    @property
    def locale(self) -> str:
        return self.chosen_locale or locale_for(self.currency)


class Client(InBook, Record):
    """Ties a real id to the random key that everything else uses."""

    __tablename__ = "clients"
    __table_args__ = (UniqueConstraint("book_id", "client_id"),)
    key: Mapped[int] = mapped_column(BigInteger, primary_key=True, autoincrement=False)
    client_id: Mapped[str]


class ClientDetail(OfClient, Record):
    """A name, manager, account number or other spelling of the id. The latest counts, unless its upload is undone."""

    __tablename__ = "client_details"
    id: Mapped[int] = mapped_column(primary_key=True)
    upload_id: Mapped[str | None] = mapped_column(ForeignKey("uploads.id", ondelete="CASCADE"), index=True)
    field: Mapped[str]
    value: Mapped[str]
    copy_of: Mapped[
        int | None
    ]  # An undone table's detail, which this upload gave again. It takes that one's place.


class Upload(InBook, Signed, Undoable, Sealed, Record):
    __tablename__ = "uploads"
    __table_args__ = (UniqueConstraint("book_id", "number"),)
    id: Mapped[str] = mapped_column(primary_key=True, default=new_id)
    number: Mapped[int]
    name: Mapped[str]
    kind: Mapped[str]
    fingerprint: Mapped[str]
    clients: Mapped[int]
    reading: Mapped[dict[str, Any]]  # An intake Reading, without its sample rows.
    replaces: Mapped[int | None]  # The number of the same file's earlier reading, which this one undid.
    answers: Mapped[dict[str, Any] | None]  # The corrections and answers that it was read with.
    manager: Mapped[str | None]  # Whose answers those are, unless they are the firm's.


class ClientMove(InBook, Signed, Record):
    """A ledger Move. It outlives an erasure of either client, with only its keys, ids and line numbers."""

    __tablename__ = "client_moves"
    id: Mapped[int] = mapped_column(primary_key=True)
    source: Mapped[int] = mapped_column(BigInteger)
    target: Mapped[int] = mapped_column(BigInteger)
    lines: Mapped[dict[str, Any] | None] = mapped_column(JSON(none_as_null=True))
    twins: Mapped[list[Any]] = mapped_column(JSON)
    accounts: Mapped[dict[str, Any] | None] = mapped_column(JSON(none_as_null=True))
    records: Mapped[dict[str, Any]]  # By table, the ids of those that a merge handed over.
    undoes: Mapped[int | None]  # A merge's id. Then it is no move, and its records are those handed back.


class PolicyVersion(InBook, Signed, Record):
    __tablename__ = "policies"
    __table_args__ = (UniqueConstraint("book_id", "version"),)
    id: Mapped[int] = mapped_column(primary_key=True)
    version: Mapped[int]
    reason: Mapped[str]
    settings: Mapped[dict[str, Any]]


class Correction(InBook, Signed, Undoable, Record):
    """What someone said about a party, one of its wordings, or one of a bank's own category names."""

    __tablename__ = "corrections"
    id: Mapped[int] = mapped_column(primary_key=True)
    # None for the whole book.
    client_key: Mapped[int | None] = mapped_column(ForeignKey("clients.key", ondelete="CASCADE"), index=True)
    applies_to: Mapped[str]
    # A ledger Example, or the bank's category name.
    text: Mapped[str]
    money_in: Mapped[bool] = mapped_column(default=False)
    file_category: Mapped[str | None]
    party: Mapped[str]  # What it was called at the time. It is only for showing.
    label: Mapped[str | None]  # For a bank's category name, a category.
    name: Mapped[str | None]
    merged_into: Mapped[dict[str, Any] | None] = mapped_column(JSON(none_as_null=True))  # Another Example.


class WatchEntry(InBook, Signed, Undoable, Record):
    """A payee on the watch list. It holds nothing of the case that it came from, and so outlives that client."""

    __tablename__ = "watch_entries"
    id: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str]  # Either may be blank. Both are, once it is erased.
    number: Mapped[str]


class Run(InBook, Signed, Sealed, Record):
    """Exists only once its files are complete."""

    __tablename__ = "runs"
    __table_args__ = (UniqueConstraint("book_id", "number"),)
    id: Mapped[str] = mapped_column(primary_key=True, default=new_id)
    number: Mapped[int]
    policy_version: Mapped[int]
    as_of: Mapped[date | None]  # If one was asked for.
    upload_ids: Mapped[list[str]] = mapped_column(JSON)
    rule_ids: Mapped[list[int]] = mapped_column(JSON)
    moves: Mapped[int] = mapped_column(server_default="0")  # How many the book had, with undoings.
    summary: Mapped[dict[str, Any]]


class CaseEntry(InBook, OfClient, Signed, Record):
    """One line of a case's journal. A case has no other record."""

    __tablename__ = "case_entries"
    id: Mapped[int] = mapped_column(primary_key=True)
    case_id: Mapped[str] = mapped_column(index=True)
    run_id: Mapped[str]  # The one that its author was looking at.
    step: Mapped[str]
    day: Mapped[date]  # On which it happened, by the firm's clock.
    note: Mapped[str]
    seen: Mapped[list[dict[str, Any]]] = mapped_column(JSON)  # Concerns and events, as they then stood.
    # On opening, and on a change of details.
    owner: Mapped[str | None]
    due: Mapped[date | None]
    driver: Mapped[str | None]
    # On closing.
    outcome: Mapped[str | None]
    until: Mapped[date | None]
    corrects: Mapped[int | None]  # The id of an earlier entry, which really happened on this one's day.


class SegmentName(InBook, Signed, Record):
    """A person's name for a segment, in place of the one made from its profile. The latest counts."""

    __tablename__ = "segment_names"
    id: Mapped[int] = mapped_column(primary_key=True)
    segment: Mapped[int]
    name: Mapped[str]


class Selection(InBook, Signed, Record):
    """Clients picked on a plot. They are too many for a link, which holds this id instead."""

    __tablename__ = "selections"
    id: Mapped[str] = mapped_column(primary_key=True, default=new_id)
    keys: Mapped[list[int]] = mapped_column(JSON)


class Look(Record):
    """A person's latest look at a book's worklist, and the one that its news is counted from. Runs are by number."""

    __tablename__ = "looks"
    book_id: Mapped[str] = mapped_column(ForeignKey("books.id", ondelete="CASCADE"), primary_key=True)
    person: Mapped[str] = mapped_column(primary_key=True)
    at: Mapped[datetime]
    run: Mapped[int]
    since: Mapped[datetime]
    since_run: Mapped[int]


class Job(Signed, Record):
    __tablename__ = "jobs"
    id: Mapped[str] = mapped_column(primary_key=True, default=new_id)
    book_id: Mapped[str | None] = mapped_column(ForeignKey("books.id", ondelete="CASCADE"), index=True)
    task: Mapped[str]
    arguments: Mapped[dict[str, Any]]
    status: Mapped[str] = mapped_column(index=True)
    stage: Mapped[str] = mapped_column(default="Waiting to start")
    done: Mapped[float] = mapped_column(default=0.0)
    message: Mapped[str | None]
    result: Mapped[dict[str, Any] | None]
    pid: Mapped[int | None]
    attempts: Mapped[int] = mapped_column(default=0)
    resumable: Mapped[bool] = mapped_column(
        default=False
    )  # Whether another worker takes over from a killed one.


class CatalogueEntry(InBook, Signed, Undoable, Record):
    __tablename__ = "catalogue"
    id: Mapped[int] = mapped_column(primary_key=True)
    product: Mapped[dict[str, Any]]


class Decision(InBook, OfClient, Signed, Record):
    __tablename__ = "decisions"
    id: Mapped[str] = mapped_column(primary_key=True)
    run_id: Mapped[str]
    policy_version: Mapped[int]
    model: Mapped[str]
    product: Mapped[dict[str, Any]]
    answer: Mapped[str]
    reasons: Mapped[list[str]] = mapped_column(JSON)
    choice: Mapped[str]
    reason: Mapped[str]
    amends_id: Mapped[str | None]
    identity: Mapped[dict[str, Any]] = mapped_column("person")  # The client's name and manager at the time.


class ClientNote(InBook, OfClient, Signed, Record):
    __tablename__ = "client_notes"
    id: Mapped[int] = mapped_column(primary_key=True)
    kind: Mapped[str]
    text: Mapped[str]
    decision_id: Mapped[str | None]
    # Of a call.
    day: Mapped[date | None]
    follow_up: Mapped[date | None]


class Erasure(Record):
    """Outlives its client and its book, so that restoring an older backup erases the client again."""

    __tablename__ = "erasures"
    client_key: Mapped[int] = mapped_column(BigInteger, primary_key=True, autoincrement=False)
    book_id: Mapped[str]
    # Keyed hashes of their id and account numbers. Empty once they are let back in, and None if never taken.
    digests: Mapped[list[str] | None] = mapped_column(JSON)


class UnfinishedErasure(InBook, Signed, Record):
    """From an erasure's first step to its last. Meanwhile nobody sees the client."""

    __tablename__ = "unfinished_erasures"
    client_key: Mapped[int] = mapped_column(BigInteger, primary_key=True, autoincrement=False)


class User(Signed, Record):
    __tablename__ = "users"
    login: Mapped[str] = mapped_column(primary_key=True)  # The name, without letter case.
    name: Mapped[str]
    role: Mapped[str]
    manager: Mapped[str]  # As in the client table's manager column.
    password_hash: Mapped[str | None]  # None: single sign-on only.
    chose_password: Mapped[bool] = mapped_column(default=False)  # Otherwise an admin knows it.
    subject: Mapped[str | None]  # The OpenID Connect provider's id for this person.
    disabled: Mapped[bool] = mapped_column(default=False)
    email: Mapped[
        str | None
    ]  # Empty once an admin has removed it, so that single sign-on does not put it back.


class DigestEntry(InBook, OfClient, Record):
    """One piece of news that a person has been sent."""

    __tablename__ = "digest_entries"
    id: Mapped[int] = mapped_column(primary_key=True)
    login: Mapped[str] = mapped_column(ForeignKey("users.login"))
    occasion: Mapped[str]
    seen: Mapped[dict[str, Any] | None] = mapped_column(JSON(none_as_null=True))  # As it then stood.
    is_mailed: Mapped[bool]  # Otherwise it was written to a folder.
    created_at: Mapped[datetime] = mapped_column(default=now)


class SignIn(Record):
    __tablename__ = "sign_ins"
    token: Mapped[str] = mapped_column(primary_key=True)  # Hashed.
    login: Mapped[str] = mapped_column(ForeignKey("users.login"))
    started: Mapped[datetime] = mapped_column(default=now)
    seen: Mapped[datetime] = mapped_column(default=now)


class Attempt(Record):
    __tablename__ = "sign_in_attempts"
    id: Mapped[int] = mapped_column(primary_key=True)
    who: Mapped[str] = mapped_column(index=True)
    at: Mapped[datetime] = mapped_column(default=now)


class Press(Record):
    """A press of a button that has been acted on."""

    __tablename__ = "presses"
    id: Mapped[str] = mapped_column(primary_key=True)
    led_to: Mapped[str | None]  # The page that it opened, if another.
    at: Mapped[datetime] = mapped_column(default=now, index=True)


class AuditRow(Signed, Record):
    __tablename__ = "audit"
    number: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    event: Mapped[str]
    book_id: Mapped[str | None]
    client_key: Mapped[int | None] = mapped_column(BigInteger, index=True)
    detail: Mapped[str]
    hash: Mapped[str]


class AuditHead(Record):
    """One row, saying where the chain ends, so that cutting its tail is noticed."""

    __tablename__ = "audit_head"
    id: Mapped[int] = mapped_column(primary_key=True)
    rows: Mapped[int]
    hash: Mapped[str]


class Pairing(Record):
    """One row, holding the id that this database's data folder also holds."""

    __tablename__ = "pairing"

    id: Mapped[str] = mapped_column(primary_key=True, default=new_id)
    is_in_folder: Mapped[bool] = mapped_column(default=False)
