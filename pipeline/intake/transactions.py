"""Reads a transactions file.

The first batch suggests the conventions, and the file is written under them while every row is examined.
Only if the whole file then says otherwise is it written again.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path

from pipeline.core.errors import InputError
from pipeline.core.threads import one_ahead
from pipeline.intake import whole_file
from pipeline.intake.conventions import Conventions, FileEvidence
from pipeline.intake.entries import Entries
from pipeline.intake.formats.grid import TextBatch
from pipeline.intake.layout.balance_roles import MONEY_ROLES
from pipeline.intake.layout.fill_down import filled_down
from pipeline.intake.layout.markers import read_markers
from pipeline.intake.layout.memo_rows import find_memos
from pipeline.intake.layout.roles import dated_by
from pipeline.intake.layout.sides import check_sides
from pipeline.intake.layout.table import Table
from pipeline.intake.layout.wrapped_rows import Wrapping
from pipeline.intake.model import ROLES, Outline, Reading, ReadOptions
from pipeline.intake.notes import notes, proof, warnings
from pipeline.intake.questions import ask
from pipeline.intake.row_outcomes import RowOutcome
from pipeline.intake.rows import CORRECTS, Findings, Rows
from pipeline.intake.values.currencies import ask_for_rates
from pipeline.intake.values.dates import to_date
from pipeline.intake.values.words import cell_pattern
from pipeline.intake.written import Written


class Passes:
    """The file's batches, as often as needed. The first pass examines them, and a lone batch is parsed once."""

    as_rows: type[Rows] = Rows

    def __init__(self, evidence: FileEvidence, parse: Callable[[TextBatch], Entries], into: Path) -> None:
        self.table, self.columns, self.into = evidence.table, evidence.columns, into
        self.evidence, self.parse, self.count = evidence, parse, 0
        self._rest = self._examined()
        self.first = next(self._rest)

    def write_first(self, conventions: Conventions) -> Written:
        return self._write(chain([self.first], self._rest), conventions, Findings())

    def write_again(self, conventions: Conventions, findings: Findings) -> Written:
        return self._write([self.first] if self.count == 1 else self._parsed(), conventions, findings)

    def settled(self) -> Conventions:
        """Once every row is examined. Raises the question that is left open, if any is."""
        evidence = self.evidence
        conventions, unsettled = evidence.settle()
        if evidence.dates.half_converted():
            raise InputError(
                f'A spreadsheet has swapped day and month in some dates of column "{evidence.columns["date"]}" in '
                f"{evidence.table.name}, and left the rest as text. Use the file as the bank gave it."
            )
        if unsettled:
            raise ask(unsettled[0], self.first, conventions, self.as_rows)
        payments = evidence.payments_by_currency(conventions.signs)
        foreign = sorted(code for code in payments if code not in conventions.rates)
        needs_rates = any(map(payments.get, foreign)) or len(foreign) == len(payments)
        if conventions.currency and foreign and needs_rates:
            raise ask_for_rates(evidence.table.name, foreign, conventions.currency, payments)
        if payments and not conventions.currency:
            raise InputError(
                f"Rates were given for {evidence.table.name}. Say which currency they convert to.",
                option="Use --currency CODE.",
            )
        return conventions

    def look_across_rows(self, conventions: Conventions, written: Written) -> Findings:
        findings, columns, rows = Findings(), self.columns, self.into / "rows.parquet"
        may_repeat = "id" in columns and (self.count > 1 or whole_file.has_repeats(self.first.ids()))
        # Balances that add up with every row counted show that no row repeats.
        is_proved = written.proof.status == "holds" and not self.table.grid.proof and "balance" in columns
        if not is_proved and (may_repeat or (written.header_lines and "balance" in columns)):
            findings = replace(findings, repeats=whole_file.repeated_lines(rows, written.header_lines))
        if conventions.signs.from_balance:
            signs = self.evidence.signs
            lines = whole_file.lines_of_money_in(
                rows, signs.newest_first, signs.balance_is_owed, cell_pattern("income")
            )
            findings = replace(findings, money_in=lines)
        return findings

    def _write(self, batches: Iterable[Entries], conventions: Conventions, findings: Findings) -> Written:
        rows = (self.as_rows(entries, conventions, findings) for entries in batches)
        schema = self.as_rows.schema.append(CORRECTS) if "corrects" in self.columns else self.as_rows.schema
        return Written(self.table, self.into, schema, rows)

    def _parsed(self) -> Iterator[Entries]:
        table, columns = self.table, self.columns
        filled = filled_down(table, columns, Wrapping(table, columns).unwrapped(table.batches()))
        if table.is_short:
            return map(self.parse, filled)
        return one_ahead(self.parse(batch) for batch in one_ahead(filled))

    def _examined(self) -> Iterator[Entries]:
        for entries in self._parsed():
            self.evidence.add(entries)
            self.count += 1
            yield entries


def read_transactions(table: Table, outline: Outline, into: Path, options: ReadOptions) -> Reading:
    columns = with_hidden_roles(table, outline)
    require_columns(
        table, {"date": "date" in columns, "amount": any(role in columns for role in MONEY_ROLES)}
    )
    check_sides(table, columns, options)
    markers, memos = read_markers(table, columns, options.money_out), find_memos(table, columns)
    parse = partial(Entries, table, columns, markers, memos)
    return read_in_passes(Passes(FileEvidence(table, columns, options), parse, into), outline)


def read_in_passes(passes: Passes, outline: Outline) -> Reading:
    evidence, columns = passes.evidence, passes.columns
    suggested, _ = evidence.settle()
    written = passes.write_first(suggested)
    conventions = passes.settled()
    if conventions != suggested:
        written = passes.write_again(conventions, Findings())
    if findings := passes.look_across_rows(conventions, written):
        written = passes.write_again(conventions, findings)
    if written.balances:
        written = passes.write_again(conventions, replace(findings, balances=written.balances))
    money = [columns[role] for role in MONEY_ROLES if role in columns]
    date, client = [columns["date"]], [columns.get("client") or columns.get("account", "")]
    written.tally.check(
        {
            RowOutcome.NO_DATE: date,
            RowOutcome.BAD_DATE: date,
            RowOutcome.NO_AMOUNT: money,
            RowOutcome.BAD_AMOUNT: money,
            RowOutcome.NO_CLIENT: client,
        }
    )
    totals = {"money_out": round(written.money_out, 2), "money_in": round(written.money_in, 2)}
    return Reading(
        outline=outline,
        receipt=written.tally.receipt().model_copy(update={"payments": written.payments, **totals}),
        proof=proof(evidence, conventions, written),
        notes=list(notes(evidence, conventions, written)),
        warnings=list(warnings(evidence, conventions, written)),
        currency=conventions.currency,
        without_rates=sorted(written.without_rates),
        first=to_date(min(written.days)) if written.days else None,
        last=to_date(max(written.days)) if written.days else None,
        has_corrections="corrects" in columns,
        dated_by="posting" if outline.format in ("camt.053", "mt940") else dated_by(columns["date"]),
    )


def with_hidden_roles(table: Table, outline: Outline) -> dict[str, str]:
    """A statement has some that no user can choose."""
    own = (table.grid.columns or {}).items()
    return outline.columns | {role: header for role, header in own if role not in ROLES["transactions"]}


def require_columns(table: Table, present: dict[str, bool]) -> None:
    if missing := [role for role, is_there in present.items() if not is_there]:
        remedy = " ".join(f"--column {role}=HEADER" for role in missing)
        raise InputError(
            f"{table.name} has no {' or '.join(missing)} column that can be recognised. "
            f"{table.columns_found()} If it is among them, say which it is.",
            option=f"Use {remedy}.",
        )
