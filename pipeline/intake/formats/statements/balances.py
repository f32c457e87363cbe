"""Checks statements against their opening and closing balances, and gives each line its balance."""

from collections import Counter
from decimal import Decimal

from pipeline.core import formats
from pipeline.intake.formats.statements.model import BOOKED, RECALLED, Statement
from pipeline.intake.model import ADDS_UP, Proof


def prove_statements(statements: list[Statement]) -> Proof | None:
    """None if the lines have balances of their own, which are checked as any table's are."""
    if not any(statement.opening is not None for statement in statements) and any(
        line.balance != "" for statement in statements for line in statement.lines
    ):
        return None
    failures, unchecked = [], 0
    opened = Counter((each.account, each.opening) for each in statements)
    closed = Counter((each.account, each.closing) for each in statements)
    for place, statement in enumerate(statements, start=1):
        which = f"Statement {place:,} of {len(statements):,}" if len(statements) > 1 else "The statement"
        moved = sum((line.moved for line in statement.lines), Decimal())
        opening, closing = statement.opening, statement.closing
        if statement.is_cut_short:
            failures.append(f"{which} is cut short: it has an opening balance and no closing one.")
        elif statement.has_page_after and opened[statement.account, closing] <= (opening == closing):
            failures.append(f"{which} is cut short: it says that it goes on, and its next page is missing.")
        elif statement.has_page_before and closed[statement.account, opening] <= (opening == closing):
            failures.append(f"{which} starts part of the way through: its page before is missing.")
        elif any(line.currency != statement.currency for line in statement.lines):
            unchecked += 1
        elif opening is None or closing is None:
            unchecked += bool(statement.lines) and not statement.meets_totals
            _fill(statement, opening if closing is None else closing - moved)
        elif abs(opening + moved - closing) <= statement.rounding:
            _fill(statement, opening)
            _tell_apart(statement)
        else:
            reached, stated, gap = (
                formats.money(float(value), statement.currency or None, exact=True)
                for value in (opening + moved, closing, abs(opening + moved - closing))
            )
            failures.append(
                f"{which} does not add up, by {gap}: its rows lead to a balance of {reached}, "
                f"and it closes on {stated}."
            )
    if failures:
        more = f" {len(failures) - 1:,} more fail too." if len(failures) > 1 else ""
        return Proof(status="fails", sentence=failures[0] + more)
    if unchecked:
        return Proof(
            sentence="Not checked: it lacks an opening or a closing balance to check its rows against."
        )
    has_only_totals = any(statement.meets_totals for statement in statements)
    sentence = "Adds up to the statement's own totals." if has_only_totals else ADDS_UP
    return Proof(status="holds", sentence=sentence + _gaps(statements))


def _fill(statement: Statement, balance: Decimal | None) -> None:
    # An investment account's cash is a holding, since it can be in several currencies.
    if balance is None or not statement.lines or statement.lines[0].activity:
        return
    lines = statement.lines[:: -1 if statement.lines[0].date > statement.lines[-1].date else 1]
    for line in sorted(lines, key=lambda line: line.date[:10]):
        balance += line.moved
        line.balance = balance if line.status in (BOOKED, RECALLED) else ""


def _tell_apart(statement: Statement) -> None:
    """The balances need every line, so lines that share an id are not repeats."""
    seen: Counter[str] = Counter()
    for line in statement.lines:
        seen[line.id] += 1
        if line.id and seen[line.id] > 1:
            line.id += f" ({seen[line.id]})"


def _gaps(statements: list[Statement]) -> str:
    """An account's statements, in any order, each open where another closed, except for the first."""
    opened = Counter((each.account, each.currency, each.opening) for each in statements)
    closed = Counter((each.account, each.currency, each.closing) for each in statements)
    starts = Counter(key[:2] for key in (opened - closed).elements())
    if max(starts.values(), default=0) < 2:
        return ""
    return " One statement does not open where another closed, so some may be missing."
