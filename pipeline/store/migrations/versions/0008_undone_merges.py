"""A merge can be undone, by a later entry in the same list."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.add_column("client_moves", sa.Column("undoes", sa.Integer(), nullable=True))
