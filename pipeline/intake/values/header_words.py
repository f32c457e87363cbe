"""How much a row reads like a header."""

from pipeline.intake.values.words import rank

SEARCH_ROWS = 150
TELLING_ROLES = (
    "client",
    "account",
    "date",
    "posting_date",
    "amount",
    "debit",
    "credit",
    "balance",
    "merchant",
)
MORE_ROLES = ("description", "category", "mcc", "currency", "manager", "about_clients")
SECURITY_ROLES = ("isin", "symbol", "security", "quantity", "market_value")


def roles_named(cells: list[str]) -> int:
    """How many different roles a row's cells could be the headers of."""
    short = [cell for cell in cells[:100] if 0 < len(cell) < 60 and not cell[-2:].isdigit()]
    roles = TELLING_ROLES + MORE_ROLES + SECURITY_ROLES
    named = {next((role for role in roles if rank(cell, role)), None) for cell in short}
    return len(named - {None})
