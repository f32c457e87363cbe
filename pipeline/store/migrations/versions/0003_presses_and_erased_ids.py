"""Remember answered presses and erased ids, and have people choose their own passwords."""

import sqlalchemy as sa
from alembic import op

from pipeline.store.migrations.resuming import add_column

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "presses",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("led_to", sa.String(), nullable=True),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_presses")),
        if_not_exists=True,
    )
    op.create_index(op.f("ix_presses_at"), "presses", ["at"], if_not_exists=True)
    add_column("erasures", sa.Column("digests", sa.JSON(), nullable=True))
    # Until now, only an admin could set one.
    add_column("users", sa.Column("chose_password", sa.Boolean(), nullable=False, server_default=sa.false()))
