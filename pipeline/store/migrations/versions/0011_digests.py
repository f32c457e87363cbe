"""People have email addresses, and what their digests have told them is kept."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.add_column("users", sa.Column("email", sa.String(), nullable=True))
    op.create_table(
        "digest_entries",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("login", sa.String(), sa.ForeignKey("users.login"), nullable=False),
        sa.Column("occasion", sa.String(), nullable=False),
        sa.Column("seen", sa.JSON(), nullable=True),
        sa.Column("is_mailed", sa.Boolean(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column(
            "book_id", sa.String(), sa.ForeignKey("books.id", ondelete="CASCADE"), nullable=False, index=True
        ),
        sa.Column(
            "client_key",
            sa.BigInteger(),
            sa.ForeignKey("clients.key", ondelete="CASCADE"),
            nullable=False,
            index=True,
        ),
    )
