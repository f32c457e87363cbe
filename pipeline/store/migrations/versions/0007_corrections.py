"""A correction gives a party a label or a name, for one client or the book. Before, it gave a merchant a category."""

from typing import Any

import pandas as pd
import sqlalchemy as sa
from alembic import op

from pipeline.parties import categorise
from pipeline.parties.labels import LABELS

revision = "0007"
down_revision = "0006"

_KEPT = ("id", "book_id", "actor", "created_at", "undone_by", "undone_at")
# The categories that are no label's name.
_LABELS = {"Transfer": "Own account", "Short-term credit": "Short-term lender", "Uncategorised": "Business"}


def upgrade() -> None:
    corrections = op.create_table(
        "corrections",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("client_key", sa.BigInteger(), nullable=True),
        sa.Column("applies_to", sa.String(), nullable=False),
        sa.Column("text", sa.String(), nullable=False),
        sa.Column("money_in", sa.Boolean(), nullable=False),
        sa.Column("file_category", sa.String(), nullable=True),
        sa.Column("party", sa.String(), nullable=False),
        sa.Column("label", sa.String(), nullable=True),
        sa.Column("name", sa.String(), nullable=True),
        sa.Column("merged_into", sa.JSON(none_as_null=True), nullable=True),
        sa.Column("book_id", sa.String(), nullable=False),
        sa.Column("actor", sa.String(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("undone_by", sa.String(), nullable=True),
        sa.Column("undone_at", sa.DateTime(), nullable=True),
        sa.ForeignKeyConstraint(
            ["book_id"], ["books.id"], name=op.f("fk_corrections_book_id"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["client_key"], ["clients.key"], name=op.f("fk_corrections_client_key"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_corrections")),
    )
    for column in ("book_id", "client_key"):
        op.create_index(op.f(f"ix_corrections_{column}"), "corrections", [column])

    # Runs know their corrections by id, so the ids stay.
    connection = op.get_bind()
    rules = sa.Table("category_rules", sa.MetaData(), autoload_with=connection, resolve_fks=False)
    if rows := [_converted(rule) for rule in connection.execute(rules.select())]:
        connection.execute(corrections.insert(), rows)
        if connection.dialect.name == "postgresql":
            op.execute("SELECT setval(pg_get_serial_sequence('corrections', 'id'), max(id)) FROM corrections")
    op.drop_table("category_rules")


def _converted(rule: Any) -> dict[str, Any]:
    row = {name: getattr(rule, name) for name in _KEPT} | {"money_in": False, "party": rule.text}
    if rule.applies_to == "bank_category":
        return row | {"applies_to": "bank_category", "text": rule.text, "label": rule.category}
    example = rule.example or rule.text
    read = categorise(pd.DataFrame({"merchant": [example], "money_in": False})).iloc[0]
    # A mortgage that was filed under Bills stays a mortgage, and a person who was called a Transfer stays a person.
    category = "Transfer" if read.party_kind == "Person" else LABELS[read.party_kind].category
    says_more = category == rule.category and read.party_kind not in ("Business", "Bill", "Shop")
    label = read.party_kind if says_more else _LABELS.get(rule.category, rule.category)
    return row | {
        "applies_to": "party" if read.party_name else "wording",
        "text": example,
        "label": label if label in LABELS else None,
    }
