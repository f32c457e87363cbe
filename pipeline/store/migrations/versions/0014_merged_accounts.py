"""A merge says what the duplicate's accounts are called beside the other client's."""

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"


def upgrade() -> None:
    op.add_column("client_moves", sa.Column("accounts", sa.JSON(none_as_null=True), nullable=True))
