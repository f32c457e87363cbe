"""Reads one account's entries in the way that adds up to its own balances or totals."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from itertools import islice, product, takewhile

from pipeline.intake.formats.pdf.amounts import Columns, balance_of, first_break, group_figures
from pipeline.intake.formats.pdf.entries import Entry
from pipeline.intake.formats.pdf.stated import Stated
from pipeline.intake.formats.pdf.tokens import Token
from pipeline.intake.values.words import says

NEAR_TRIES = 100  # With many more, some reading could come near by chance.


class Unproved(Exception):
    """Its text completes a sentence that starts with the file's name."""


@dataclass
class Proved:
    amounts: list[Decimal]  # by entry
    opening: Decimal | None
    closing: Decimal | None
    overruled: int  # groups of figures that go against their printed direction
    is_newest_first: bool = False


@dataclass
class Account:
    entries: list[Entry]
    stated: list[Stated]
    is_card: bool

    def figures(self, label: str) -> list[Token]:
        return [each.figure for each in self.stated if each.label == label]

    def ends(self, label: str, is_above: bool) -> list[Token]:
        """Its opening or closing balances. Failing those, the balances that stand outside its entries."""
        first, last = self.entries[0].place, self.entries[-1].place
        beyond = [each for each in self.stated if (each.place < first if is_above else each.place > last)]
        summary = [each for each in self.stated if each.label == "balance" and not first < each.place < last]
        return self.figures(label) or [
            each.figure for each in [*(each for each in beyond if each.label == "carried"), *summary]
        ]

    def prove(self) -> Proved:
        has_balances = any(role == "balance" for entry in self.entries for _, role in entry.figures)
        may_have = not has_balances and any(len(entry.figures) > 1 for entry in self.entries)
        tables = [group_figures(self.entries, guess) for guess in (False, True)[: 1 + may_have]]
        readings = [
            proved
            for columns, owed, bare in product(tables, (1, -1), (1, -1))
            if (proved := next(self._readings(columns, owed, bare), None))
        ]
        if not readings:
            raise Unproved(self._failure(tables[0]))
        best = max(readings, key=self._likelihood)
        if any(
            self._likelihood(each) == self._likelihood(best) and each.amounts != best.amounts
            for each in readings
        ):
            raise Unproved(
                f"does not show which amounts are money in and which are money out, {self._where()}"
            )
        return best

    def _readings(self, columns: Columns, owed: int, bare: int) -> Iterator[Proved]:
        balances = {index: balance_of(figure, owed) for index, figure in columns.balances.items()}
        ends = {
            step: [
                list(dict.fromkeys(balance_of(figure, owed) for figure in self.ends(label, is_above)))
                for label, is_above in (("opening", step > 0), ("closing", step < 0))
            ]
            for step in (1, -1)
        }
        parts = [balance_of(figure, owed) for figure in self.figures("part")]
        unsigned = columns.unsigned() if balances else set()
        for tries, signs in enumerate(columns.signs(bare)):
            overruled = sum(g.printed * sign < 0 for g, sign in zip(columns.groups, signs, strict=True))
            signed = columns.amounts(signs)
            net = sum(signed)
            for step, (openings, closings) in ends.items():
                if balances:
                    order = range(columns.size)[::step]
                    # A lone "balance on" that is the newest row's is no opening balance.
                    newest = None if self.figures("opening") else balances.get(order[-1])
                    starts: list[Decimal | None] = [each for each in openings if each != newest]
                    may_lack = len(balances) > 1 and not (starts and self.figures("opening"))
                    for opening in starts + [None] * may_lack:
                        amounts = signed.copy()
                        if first_break(amounts, balances, order, opening, unsigned):
                            continue
                        first = next(n for n, index in enumerate(order) if index in balances)
                        # Only totals can sign the oldest rows, or show that a balance is another account's.
                        needs_totals = starts or not unsigned.isdisjoint(order[: first + 1])
                        if opening is None and needs_totals and not self._meets_totals(amounts):
                            continue
                        start = balances[order[first]] - sum(amounts[n] for n in order[: first + 1])
                        end = start + sum(amounts)
                        after = list(takewhile(lambda index: index not in balances, order[::-1]))
                        is_last_shown = not any(tries or amounts[n] for n in after)  # but for totals
                        if end in closings + parts or (not self.figures("closing") and is_last_shown):
                            yield Proved(amounts, start, end, overruled, step < 0)
                    continue
                for opening in openings:
                    if opening + net in closings and any(signs) and (net or not tries):
                        yield Proved(signed, opening, opening + net, overruled)
            has_ends = self.figures("opening") and self.figures("closing")
            if not (tries or balances or has_ends) and self._meets_totals(signed):
                yield Proved(signed, None, None, overruled)

    def _meets_totals(self, amounts: list[Decimal]) -> bool:
        totals = {figure.value for figure in self.figures("total") + self.figures("closing")}
        sides = {sum(a for a in amounts if a > 0), -sum(a for a in amounts if a < 0)} - {0}
        return bool(sides) and (sides <= totals or abs(sum(amounts)) in totals - {0})

    def _likelihood(self, proved: Proved) -> float:
        """A card's debt adds up as well as an account read upside down, so other evidence is weighed."""
        moved = [
            (entry, amount) for entry, amount in zip(self.entries, proved.amounts, strict=True) if amount
        ]
        income = [amount > 0 for entry, amount in moved if says(" ".join(entry.texts), "printed_income")]
        share_out = sum(amount < 0 for _, amount in moved) / max(len(moved), 1)
        balance = (proved.opening or 0) + (proved.closing or 0)
        return (
            (2 * (2 * sum(income) / len(income) - 1) if income else 0)
            + (2 * share_out - 1) * min(len(moved), 10) / 5
            + (1 if balance and (balance < 0) == self.is_card else -1)
            - 5 * proved.overruled
        )

    def _where(self) -> str:
        first, last = self.entries[0].page, self.entries[-1].page
        return f"on page {first}" if first == last else f"on pages {first} to {last}"

    def _failure(self, columns: Columns) -> str:
        """Where the nearest reading breaks down, of those that keep each figure's direction."""
        carried = {
            sum(entry.place < each.place for entry in self.entries) - 1: each.figure
            for each in reversed(self.stated)
            if each.label == "carried"
        }
        readings = [
            signs
            for bare in (1, -1)
            for signs in islice(columns.signs(bare), NEAR_TRIES)
            if all(group.sign(bare) * sign >= 0 for group, sign in zip(columns.groups, signs, strict=True))
        ]
        breaks, gaps = [], []
        for signs, owed, step in product(readings, (1, -1), (1, -1) if columns.balances else (1,)):
            amounts, order = columns.amounts(signs), range(columns.size)[::step]
            balances = {n: balance_of(figure, owed) for n, figure in (columns.balances or carried).items()}
            openings = [balance_of(figure, owed) for figure in self.ends("opening", step > 0)]
            for start in [*openings, None]:
                if found := first_break(amounts.copy(), balances, order, start, columns.unsigned()):
                    passed = sum(n in balances for n in order[: order.index(found[0])]) - (start is None)
                    breaks.append((passed, -found[1], found[0]))
                elif start is not None or not openings:
                    breaks.append((columns.size, Decimal(), 0))
            closings = [balance_of(figure, owed) for figure in self.ends("closing", step < 0)]
            gaps += [
                abs(start + sum(amounts) - end) for start, end in product(openings, closings) if start != end
            ]
        passed, gap, index = max(breaks)
        if passed < columns.size:
            entry = self.entries[index]
            return (
                f"does not add up on page {entry.page}: the balance after {entry.dates[0]} is out by {-gap:,}"
            )
        if any(gaps):
            gap = min(filter(None, gaps))
            return f"does not add up: the rows {self._where()} miss its closing balance by {gap:,}"
        return f"has no balances or totals that the rows {self._where()} add up to"
