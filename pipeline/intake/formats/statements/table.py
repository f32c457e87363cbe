"""Lays statements out as a grid."""

from collections.abc import Iterator
from dataclasses import fields
from decimal import Decimal
from itertools import islice
from operator import attrgetter

from pipeline.core.errors import InputError
from pipeline.intake.formats.grid import HEAD_ROWS, Grid, Row, in_batches
from pipeline.intake.formats.statements.balances import prove_statements
from pipeline.intake.formats.statements.corrections import (
    NO_DATE,
    cancel_corrected,
    cancel_recalled,
    merge_advices,
)
from pipeline.intake.formats.statements.model import Line, Statement
from pipeline.intake.model import Format, NoRows

LINE_ROLES = [field.name for field in fields(Line)]
HEADERS = {"mcc": "MCC", "isin": "ISIN", "id": "Transaction id"}


def statement_grid(statements: list[Statement], format: Format, name: str) -> Grid:
    statements = _once_each(statements)
    merge_advices(statements)
    recalls = cancel_recalled(statements)
    for statement in statements:
        cancel_corrected([statement])
        for line in statement.lines:
            line.currency = line.currency or statement.currency
    proof = prove_statements(statements)
    cancel_corrected(statements)  # An earlier statement's balances take in what a later one corrects.
    for statement, line in recalls:
        statement.lines.append(line)
    lines = [line for statement in statements for line in statement.lines]
    if removals := [line for line in lines if line.corrects and not line.id]:
        last = max(line.date for line in lines) or NO_DATE
        for line in removals:
            line.date, line.currency = line.date or last, ""
    if not lines and proof and proof.status == "fails":
        raise InputError(f"{name} has no transactions in it. {proof.sentence} Download it again.")
    if not lines:
        raise NoRows(f"{name} is a statement with no transactions in it.")
    needed = ("date", "amount", "merchant", "description")
    roles = [
        role for role in LINE_ROLES if role in needed or any(getattr(line, role) != "" for line in lines)
    ]
    columns = {role: HEADERS.get(role, role.replace("_", " ").capitalize()) for role in ["account", *roles]}

    def rows() -> Iterator[Row]:
        cells_of = attrgetter(*roles)
        cells = ([each.account, *map(_text, cells_of(line))] for each in statements for line in each.lines)
        return enumerate(cells, start=1)

    head = list(islice(rows(), HEAD_ROWS))
    return Grid(
        format, head, lambda: in_batches(rows()), list(columns.values()), columns=columns, proof=proof
    )


def _text(cell: Decimal | str) -> str:
    return cell if isinstance(cell, str) else f"{cell:f}"


def _once_each(statements: list[Statement]) -> list[Statement]:
    """A statement that was downloaded twice counts once."""
    alike: dict[object, list[Statement]] = {}
    kept = []
    for each in statements:
        key = (each.account, each.opening, each.closing, repr(each.lines[:1]))
        if each.closing is None or each not in alike.get(key, []):
            alike.setdefault(key, []).append(each)
            kept.append(each)
    return kept
