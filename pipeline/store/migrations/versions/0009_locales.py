"""A book has a locale. One in another currency than pounds goes on reading as it did, until an admin says otherwise."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.add_column("books", sa.Column("chosen_locale", sa.String(), nullable=True))
    op.execute("UPDATE books SET chosen_locale = 'en_GB' WHERE currency <> 'GBP'")
