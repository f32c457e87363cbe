"""Earlier releases committed each change of SQLite's tables alone, so migrations 0001 to 0005 may be half done."""

import sqlalchemy as sa
from alembic import op


def has_table(name: str) -> bool:
    return sa.inspect(op.get_bind()).has_table(name)


def add_column(table: str, column: sa.Column) -> None:
    """SQLite has no ADD COLUMN IF NOT EXISTS."""
    if column.name not in {each["name"] for each in sa.inspect(op.get_bind()).get_columns(table)}:
        op.add_column(table, column)
