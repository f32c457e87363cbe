"""A lived portfolio as the rows of a custodian's two files."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

import pyarrow as pa

from pipeline.simulation.portfolios.portfolio import Portfolio
from pipeline.simulation.portfolios.securities import Security

_TEXT, _NUMBER = pa.string(), pa.float64()
ACTIVITY = pa.schema(
    {
        "client_id": _TEXT, "account": _TEXT, "transaction_id": _TEXT, "date": pa.date32(), "type": _TEXT,
        "description": _TEXT, "isin": _TEXT, "security": _TEXT, "quantity": _NUMBER, "price": _NUMBER,
        "commission": _NUMBER, "amount": _NUMBER, "currency": _TEXT, "balance": _NUMBER, "placed_by": _TEXT,
    }
)  # fmt: skip
HOLDINGS = pa.schema(
    {
        "client_id": _TEXT, "account": _TEXT, "date": pa.date32(), "isin": _TEXT, "security": _TEXT,
        "quantity": _NUMBER, "price": _NUMBER, "value": _NUMBER, "currency": _TEXT,
    }
)  # fmt: skip
Line = tuple[Any, ...]


def activity_lines(p: Portfolio) -> Iterator[Line]:
    """What the accounts opened with on day 0 is left out, as it is from a real extract."""
    dates = p.market.dates.dates
    for account in p.accounts:
        for number, row in enumerate(account.rows):
            if row.day:
                security = row.security
                yield (
                    p.client.id, account.number, f"P{account.number}{number:05}", dates[row.day],
                    row.activity.value, row.text, security and security.isin, security and security.name,
                    row.quantity or None, _quote(p, security, row.day) if security and row.quantity else None,
                    row.commission or None, row.amount, "GBP", row.balance, row.placed_by,
                )  # fmt: skip


def holding_lines(p: Portfolio, day: int) -> Iterator[Line]:
    for account in p.accounts:
        rows = [row for row in account.rows if row.day <= day]
        held: dict[Security, float] = defaultdict(float)
        for row in rows:
            if row.security:
                held[row.security] += row.quantity
        where = p.client.id, account.number, p.market.dates.dates[day]
        for each, total in held.items():
            if quantity := round(total, 3):
                value = round(quantity * p.market.closes[day][each.number], 2)
                yield *where, each.isin, each.name, quantity, _quote(p, each, day), value, "GBP"
        if rows:
            yield *where, None, "Cash", None, None, rows[-1].balance, "GBP"


def as_table(lines: Sequence[Line], schema: pa.Schema) -> pa.Table:
    return pa.table(list(zip(*lines, strict=True)), schema=schema) if lines else schema.empty_table()


def _quote(p: Portfolio, security: Security, day: int) -> float:
    return round(p.market.closes[day][security.number] * security.quoted_per, 4)
