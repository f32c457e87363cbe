"""Merged clients, a book's exchange rates, and answers kept with the upload that they were given for."""

import sqlalchemy as sa
from alembic import op

from pipeline.store.migrations.resuming import add_column, has_table

revision = "0005"
down_revision = "0004"

_ORDERS = {"dmy": "Dates are day first.", "mdy": "Dates are month first.", "ymd": "Dates are year first."}


def upgrade() -> None:
    op.create_table(
        "client_moves",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("source", sa.BigInteger(), nullable=False),
        sa.Column("target", sa.BigInteger(), nullable=False),
        sa.Column("lines", sa.JSON(), nullable=True),
        sa.Column("twins", sa.JSON(), nullable=False),
        sa.Column("records", sa.JSON(), nullable=False),
        sa.Column("book_id", sa.String(), nullable=False),
        sa.Column("actor", sa.String(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(
            ["book_id"], ["books.id"], name=op.f("fk_client_moves_book_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_client_moves")),
        if_not_exists=True,
    )
    op.create_index(op.f("ix_client_moves_book_id"), "client_moves", ["book_id"], if_not_exists=True)
    add_column("runs", sa.Column("moves", sa.Integer(), nullable=False, server_default="0"))
    add_column("client_details", sa.Column("copy_of", sa.Integer(), nullable=True))
    add_column("books", sa.Column("rates", sa.JSON(), nullable=True))
    add_column("uploads", sa.Column("replaces", sa.Integer(), nullable=True))
    add_column("uploads", sa.Column("answers", sa.JSON(), nullable=True))
    add_column("uploads", sa.Column("manager", sa.String(), nullable=True))
    if has_table("remembered_answers"):
        _hand_answers_to_uploads()
        op.drop_table("remembered_answers")


def _hand_answers_to_uploads() -> None:
    """Answers were kept by layout, for all books at once. Each goes to the uploads of its layout that agree with it."""
    connection = op.get_bind()
    answers = sa.table("remembered_answers", sa.column("layout"), sa.column("options", sa.JSON))
    uploads = sa.table(
        "uploads",
        *map(sa.column, ("id", "actor", "manager")),
        *(sa.column(name, sa.JSON) for name in ("reading", "answers")),
    )
    users = sa.table("users", sa.column("name"), sa.column("manager"), sa.column("role"))
    managers = dict(
        connection.execute(sa.select(users.c.name, users.c.manager).where(users.c.role == "manager")).all()
    )
    remembered: dict[str, dict] = dict(connection.execute(sa.select(answers)).all())
    for upload in connection.execute(sa.select(uploads)).all():
        layout, manager = upload.reading["outline"]["layout"], managers.get(upload.actor)
        if given := dict(remembered.get(f"{layout} {manager}") or remembered.get(layout, {})):
            if _ORDERS.get(given.get("date_order", "")) not in upload.reading["notes"]:
                given.pop("date_order", None)
            connection.execute(
                sa.update(uploads).where(uploads.c.id == upload.id).values(answers=given, manager=manager)
            )
