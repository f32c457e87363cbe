"""What to tell the user about a reading of transactions."""

from collections.abc import Iterator

from pipeline.core import formats
from pipeline.intake.conventions import Conventions, FileEvidence
from pipeline.intake.layout.fill_down import roles_written_once
from pipeline.intake.model import Proof
from pipeline.intake.row_outcomes import REASONS, UNCOUNTED_MONEY, RowOutcome
from pipeline.intake.written import Written

EACH_A_CLIENT = 'Each value of "{}" is taken to be one client.'
ONE_CLIENT = "No column names a client, so every row belongs to the same one."
ORDER_NOTES = {"dmy": "Dates are day first.", "mdy": "Dates are month first.", "ymd": "Dates are year first."}


def notes(evidence: FileEvidence, conventions: Conventions, written: Written) -> Iterator[str]:
    table, columns = evidence.table, evidence.columns
    if evidence.dates.open:
        yield ORDER_NOTES[conventions.date_order]
    if conventions.decimal == "comma":
        yield "Amounts have a decimal comma."
    yield conventions.signs.note
    if conventions.adds_fees:
        yield f'The fees in "{columns["fee"]}" are counted with their rows.'
    for role in roles_written_once(table, columns):
        yield f"A row with no {role} takes the one above it."
    if conventions.accounts_are_clients:
        yield EACH_A_CLIENT.format(columns["account"])
    elif "client" not in columns:
        yield ONE_CLIENT
    for code in evidence.payments_by_currency(conventions.signs):
        if code in conventions.dated_rates:
            yield f"{code} was converted at the latest rate on or before each row's date."
        elif code != conventions.currency and code in conventions.rates:
            yield f"1 {code} was taken as {conventions.rates[code]:g} {conventions.currency}."
    if written.tally.rows[RowOutcome.HEADER] and not {"id", "balance"} & columns.keys():
        yield "The header is repeated. With no id or balance to show an overlap, every row counts."


def _has_uncounted_fees(evidence: FileEvidence, conventions: Conventions) -> bool:
    return evidence.fees.beside_amounts > 0 and evidence.fees.is_apart is None and not conventions.adds_fees


def proof(evidence: FileEvidence, conventions: Conventions, written: Written) -> Proof:
    """Rows that add up prove nothing about money that is in none of them."""
    tally = written.tally
    left_out = [
        # A credit and its recall cancel out.
        round(tally.totals[outcome], 2) if outcome == RowOutcome.RECALLED else tally.sizes[outcome]
        for outcome in (*UNCOUNTED_MONEY, RowOutcome.UNWANTED)
    ]
    is_unread = tally.rows[RowOutcome.BAD_AMOUNT] or tally.rows[RowOutcome.OVERFLOW]
    if "balance" in evidence.columns and written.days and not tally.rows[RowOutcome.TOTAL]:
        # Running balances cannot show what a row with no amount moved, if it is beyond them.
        first, last = min(written.days), max(written.days)
        left_out += [
            day <= first or (day >= last and not has_balance) for day, has_balance in written.notices
        ]
    if any(left_out) or is_unread or written.totals.unexplained or _has_uncounted_fees(evidence, conventions):
        return written.proof.with_money_left_out()
    return written.proof


def not_counted(rows: int, size: str, reason: str, first_line: int) -> str:
    verb, first = ("is", "It is") if rows == 1 else ("are", "The first is")
    subject = formats.count(rows, "row") + (f", with {size}," if size else "")
    return f"{subject} {verb} not counted: {reason.lower()}. {first} on line {first_line}."


def warnings(evidence: FileEvidence, conventions: Conventions, written: Written) -> Iterator[str]:
    """Money that may be missing from the results, and answers that had no effect."""
    tally = written.tally
    for outcome in UNCOUNTED_MONEY:
        if rows := tally.rows[outcome]:
            currency = None if outcome == RowOutcome.NO_RATE else conventions.currency
            size = formats.money(tally.sizes[outcome], currency, exact=True) if tally.sizes[outcome] else ""
            yield not_counted(rows, size, REASONS[outcome], tally.examples[outcome][0])
    if figures := written.totals.unexplained:
        size = formats.money(sum(size for _, size in figures), conventions.currency, exact=True)
        yield (
            f"{size} in {formats.count(len(figures), 'row')} with no date or payee is not counted, and is not "
            f"the total of other rows. See line {figures[0][0]}."
        )
    if _has_uncounted_fees(evidence, conventions):
        yield (
            f'The fees in "{evidence.columns["fee"]}" are not counted, since no balance shows whether the amounts '
            "include them. To count them, choose that column as the fee."
        )
    if (answer := evidence.options.spending_sign) and conventions.signs.from_markers:
        remedy = "" if evidence.table.is_statement else " If they are wrong, correct the columns."
        yield f"“Spending is {answer}” was not used: the file has its own markers of money out and in.{remedy}"
