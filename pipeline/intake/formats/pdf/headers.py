"""A table's header, and what it says of the text below it."""

from dataclasses import dataclass, replace
from itertools import dropwhile, takewhile

from pipeline.intake.formats.pdf.tokens import Row, Token
from pipeline.intake.values.words import rank, says

MONEY = ("debit", "credit", "balance", "amount")
DATES = ("date", "posting_date")
ROLES = (*MONEY, *DATES, "description", "merchant")
MARGIN = 30  # points by which a column can be wider than its header


@dataclass
class Header:
    cells: list[tuple[Token, str]]  # from the left, each with its role or ""

    def has(self, *roles: str) -> bool:
        return any(role in roles for _, role in self.cells)

    def role_of(self, figure: Token) -> str:
        """A figure under no header belongs to the one on its left, since figures are set to the right."""
        cell, role = max(self.cells, key=lambda each: each[0].overlap(figure))
        if cell.overlap(figure) > 0:
            return role
        return next((role for cell, role in reversed(self.cells) if cell.left < figure.left), "")

    def within(self, row: Row) -> Row:
        """Without the panels on either side of the table."""
        named = [(cell, role) for cell, role in self.cells if role]
        # With no room for a description between the date and the money, it is to one side of them.
        roles = dropwhile(lambda role: not role, (role for _, role in self.cells))
        before_money = set(takewhile(lambda role: role not in MONEY, roles))
        has_text = self.has("description", "merchant") or "" in before_money
        left = named[0][0].left - MARGIN / 3 if has_text and self.has(*DATES) else float("-inf")
        right = named[-1][0].right + MARGIN if has_text and named[-1][1] in MONEY else float("inf")
        kept: list[Token] = []
        is_inside = False
        for token, after in zip(row.tokens, [*row.tokens[1:], None], strict=True):
            if token.starts_cell:
                is_amount = token.kind == "figure" and (
                    not after or after.starts_cell or after.kind == "figure"
                )
                reach = right + MARGIN if is_amount else right - MARGIN
                is_inside = token.right > left and token.left < reach
            kept += [token] * is_inside
        return replace(row, tokens=kept)


def header_at(rows: list[Row], place: int) -> Header | None:
    row = rows[place]
    if len(row.tokens) < 2 or not any(_role(token.text) for token in row.tokens):
        return None
    if sum(token.kind != "text" for token in row.tokens[:3]) or len(row.of("figure")) > 1:
        return None
    # A header can be set on two lines.
    beside = [each for each in rows[max(place - 1, 0) : place + 2] if each.is_near(row, 1.6)]
    parts = [token for each in beside if each is row or _is_words(each) for token in each.of("text")]
    cells = []
    for part in sorted(parts, key=lambda token: token.left):
        stack = [other for other in parts if other.overlap(part) > 0]
        own = next((other for other in stack if other in row.tokens), None)
        if part is (own or stack[0]) or part in row.tokens:
            texts = [" ".join(other.text for other in stack), part.text]
            cells.append((part, next(filter(None, map(_role, texts)), "")))
    header = Header(cells)
    kinds = (header.has(*DATES), header.has("description", "merchant"), header.has(*MONEY))
    return header if sum(kinds) > 1 and sum(bool(_role(token.text)) for token in row.tokens) > 1 else None


def _is_words(row: Row) -> bool:
    return len(row.tokens) == len(row.of("text")) > 1


def _role(text: str) -> str:
    if len(text) > 40:
        return ""
    if says(text, "column_out") != says(text, "column_in"):
        return "debit" if says(text, "column_out") else "credit"
    role = max(ROLES, key=lambda role: rank(text, role))
    return role if rank(text, role) else "amount" if rank(text, "direction") else ""
