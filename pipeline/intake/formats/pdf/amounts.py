"""Decides which figures are money in, money out or neither, by making them add up."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import combinations, islice, product

from pipeline.intake.formats.pdf.entries import Entry
from pipeline.intake.formats.pdf.tokens import Token
from pipeline.intake.values.words import says

MOST_TRIES = 1_000  # With many more, some reading could add up by chance.
MOST_UNSIGNED = 8  # rows between two balances whose signs are left to those balances
FEW_STRAYS = 2
COLUMN_SIGNS = {"debit": -1, "credit": 1}
MARK_SIGNS = {"out": -1, "in": 1}


@dataclass
class Group:
    """Figures that are printed alike in one column of one section, and so go the same way."""

    members: list[tuple[int, Decimal]] = field(default_factory=list)  # each with its entry's index
    printed: int = 0  # the direction that a mark, header or heading gives
    is_minus: bool = False
    is_counted: bool = True  # on the face of it
    is_optional: bool = False  # it may be a remark, or a second listing

    def sign(self, bare: int) -> int:
        return self.printed or (-bare if self.is_minus else bare)


@dataclass
class Columns:
    groups: list[Group]
    balances: dict[int, Token]  # by entry
    size: int

    def amounts(self, signs: list[int]) -> list[Decimal]:
        amounts = [Decimal()] * self.size
        for group, sign in zip(self.groups, signs, strict=True):
            for index, value in group.members:
                amounts[index] += sign * value
        return amounts

    def signs(self, bare: int) -> Iterator[list[int]]:
        """The plain reading, then those that depart from it in ever more groups."""
        plain = [group.sign(bare) * group.is_counted for group in self.groups]
        others = [
            sorted(({-1, 0, 1} if group.is_optional else {-1, 1}) - {sign}, key=abs)
            for group, sign in zip(self.groups, plain, strict=True)
        ]
        changes = (
            dict(zip(places, signs, strict=True))
            for count in range(len(plain) + 1)
            for places in combinations(range(len(plain)), count)
            for signs in product(*(others[place] for place in places))
        )
        for changed in islice(changes, MOST_TRIES):
            yield [changed.get(place, sign) for place, sign in enumerate(plain)]

    def unsigned(self) -> set[int]:
        """The entries whose direction only a running balance can give."""
        counted = [group for group in self.groups if group.is_counted]
        if any(group.printed or group.is_minus for group in counted):
            return set()
        return {index for group in counted for index, _ in group.members}


def group_figures(entries: list[Entry], last_is_balance: bool) -> Columns:
    """`last_is_balance` is for tables whose headers name no balance."""
    edges: list[Token] = []
    balances: dict[int, Token] = {}
    columns: dict[tuple[str, str, int, bool], list[tuple[int, Token]]] = {}
    rightmost = max((figure for entry in entries for figure, _ in entry.figures), key=lambda f: f.right)
    has_balances = any(entry.header and entry.header.has("balance") for entry in entries)
    for index, (entry, is_total) in enumerate(zip(entries, _totals(entries), strict=True)):
        figures = []
        for figure, role in entry.figures:
            if role == "balance" or (last_is_balance and figure.overlap(rightmost) > 0):
                balances[index] = figure
            elif figure.value:
                figures.append((figure, role))
        billed = [figure for figure, role in figures if role == "amount"][-1:]
        is_listed = _is_listed(entry, has_balances) and not is_total
        for figure, role in figures:
            if not any(edge.overlap(figure) > 0 for edge in edges):
                edges.append(figure)
            place = next(n for n, edge in enumerate(edges) if edge.overlap(figure) > 0)
            is_counted = (role in COLUMN_SIGNS or figure in billed) and is_listed
            key = (entry.heading, role, 0 if role in COLUMN_SIGNS else place, is_counted)
            columns.setdefault(key, []).append((index, figure))
    values = Counter(figure.value for column in columns.values() for _, figure in column)
    groups = []
    for (heading, role, _, is_counted), column in columns.items():
        minuses = sum(figure.mark == "minus" for _, figure in column)
        is_mixed = len({figure.mark for _, figure in column}) > 1
        way = COLUMN_SIGNS.get(role) or (0 if is_mixed else _section_sign(heading))
        alike: dict[tuple[str, bool], list[tuple[int, Decimal]]] = {}
        for index, figure in column:
            alike.setdefault((figure.mark, entries[index].is_dated or role in COLUMN_SIGNS), []).append(
                (index, figure.value)
            )
        for (mark, is_dated), members in alike.items():
            is_reversal = (mark == "minus") != (2 * minuses > len(column))
            printed = MARK_SIGNS.get(mark) or (-way if is_reversal else way)
            is_stray = len(members) <= FEW_STRAYS and not any(entries[n].header for n, _ in members)
            is_repeat = all(values[value] > 1 for _, value in members)
            is_optional = not is_counted or not is_dated or is_stray or is_repeat
            groups.append(Group(members, printed, mark == "minus", is_counted, is_optional))
    return Columns(groups, balances, len(entries))


def _totals(entries: list[Entry]) -> Iterator[bool]:
    """Whatever it is called, a total fills both columns, or is the sum of the page, section or rows above."""
    sums: defaultdict[tuple[object, str, bool], Decimal] = defaultdict(Decimal)
    counts: Counter[object] = Counter()
    for entry in entries:
        paid = [
            (figure, role) for figure, role in entry.figures if figure.value and role not in ("balance", "")
        ]
        scopes = (None, entry.page, entry.heading)
        is_sum = any(
            figure.value in (bare, marked, abs(bare - marked))
            for (figure, role), scope in product(paid, scopes)
            for bare, marked in [(sums[scope, role, False], sums[scope, role, True])]
            if counts[scope, role] > 1
        )
        is_total = (is_sum and not entry.is_dated) or {role for _, role in paid} >= COLUMN_SIGNS.keys()
        for (figure, role), scope in product([] if is_total else paid, scopes):
            sums[scope, role, figure.mark in ("minus", "out")] += figure.value
            counts[scope, role] += 1
        yield is_total


def _is_listed(entry: Entry, has_balances: bool) -> bool:
    """Not so a day's balance, which has no text, or a payment that is still to come."""
    if has_balances and entry.header and not entry.header.has("balance", "description", "merchant"):
        return False  # Beside a table with running balances, it lists something else, such as deposits held.
    has_text = any(entry.texts) or bool(_section_sign(entry.heading)) or len(entry.figures) > 1
    return has_text and not says(entry.heading, "section_apart")


def _section_sign(heading: str) -> int:
    return says(heading, "section_in") - says(heading, "section_out")


def balance_of(figure: Token, bare: int) -> Decimal:
    """From the client's side. `bare` is -1 where a balance with no sign is money owed."""
    return figure.value * (MARK_SIGNS.get(figure.mark) or (-bare if figure.mark == "minus" else bare))


def first_break(
    amounts: list[Decimal],
    balances: dict[int, Decimal],
    order: range,
    start: Decimal | None,
    unsigned: set[int],
) -> tuple[int, Decimal] | None:
    """The first entry whose balance does not follow, and by how much. Signs the `unsigned` amounts."""
    since: list[int] = []
    for index in order:
        since.append(index)
        if index not in balances:
            continue
        gap = Decimal() if start is None else balances[index] - start - sum(amounts[n] for n in since)
        free = [n for n in since if n in unsigned] if gap and len(since) <= MOST_UNSIGNED else []
        turns = (turn for count in range(len(free)) for turn in combinations(free, count + 1))
        fitting = [turn for turn in turns if gap == -2 * sum(amounts[n] for n in turn)]
        if gap and len(fitting) != 1:
            return index, abs(gap)
        for n in fitting[0] if gap else ():
            amounts[n] = -amounts[n]
        start, since = balances[index], []
    return None
