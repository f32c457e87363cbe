"""A hash for every stored file, and a record of each erasure that is under way."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    for table in ("uploads", "runs"):
        op.add_column(table, sa.Column("files", sa.JSON(), nullable=True))
    op.create_table(
        "unfinished_erasures",
        sa.Column("client_key", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("book_id", sa.String(), nullable=False),
        sa.Column("actor", sa.String(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(
            ["book_id"], ["books.id"], name=op.f("fk_unfinished_erasures_book_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("client_key", name=op.f("pk_unfinished_erasures")),
    )
    op.create_index(op.f("ix_unfinished_erasures_book_id"), "unfinished_erasures", ["book_id"])
