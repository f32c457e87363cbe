"""A note can record a call, with its day and a follow-up. A case's entry can correct another's date."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.add_column("client_notes", sa.Column("day", sa.Date(), nullable=True))
    op.add_column("client_notes", sa.Column("follow_up", sa.Date(), nullable=True))
    op.add_column("case_entries", sa.Column("corrects", sa.Integer(), nullable=True))
