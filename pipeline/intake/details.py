"""The columns of a client table that are kept as text: flags, dates, households and remarks."""

from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from pipeline.intake.layout.profiles import holds_dates, is_missing
from pipeline.intake.layout.table import Table
from pipeline.intake.model import DateOrder
from pipeline.intake.values.cells import TextColumn, restore_ids
from pipeline.intake.values.date_order import DateEvidence, order_in_header
from pipeline.intake.values.dates import NO_DAY, Dates, read_dates
from pipeline.intake.values.words import rank

DATE_ROLES = ("birth", "last_contact", "last_review", "next_review")


class Details(NamedTuple):
    values: dict[str, pa.Array]  # Each column that holds anything, with dates as ISO and blanks as nulls.
    faults: dict[str, np.ndarray]  # The cells that should be dates and are not.
    notes: list[str]


def read_details(
    table: Table, cells: dict[str, TextColumn], columns: dict[str, str], answer: DateOrder | None
) -> Details:
    needed = [columns.get(role) for role in DATE_ROLES]
    dated = {h: read_dates(cells[h]) for h in cells if h in needed or holds_dates(table.profile(h))}
    details, faults, notes = {}, {}, []
    for header, column in cells.items():
        if column.blank().all():
            continue
        is_id = rank(header, "label") or rank(header, "client") or header == columns.get("household")
        details[header] = (column.changed(restore_ids) if is_id else column).array().dictionary_decode()
        if header not in dated:
            continue
        stated = order_in_header(header)
        if order := answer or _order([dated[header]], stated) or _order(list(dated.values()), None):
            days = dated[header].days(order)
            if header == columns.get("birth"):
                days = _in_the_past(days)
            written = pa.array(days, pa.date32(), mask=days == NO_DAY).cast(pa.string())
            if header in needed:
                faults[header] = (days == NO_DAY) & ~column.each(is_missing, bool)
            details[header] = written if header in needed else pc.coalesce(written, details[header])
        else:
            notes.append(
                f'The dates in "{header}" could start with the day or the month, so they are kept only as '
                "text. Give the order of dates to use them."
            )
    return Details(details, faults, notes)


def _order(columns: list[Dates], stated: DateOrder | None) -> DateOrder | None:
    evidence = DateEvidence()
    for dates in columns:
        # Clients are not listed by date, so the order of the rows is no evidence.
        once = TextColumn(dates.column.values, np.zeros(1, np.intp))
        evidence.add(Dates(once, dates.readings), np.zeros(1, np.intp))
    return evidence.choose(stated, None)


def _in_the_past(days: np.ndarray) -> np.ndarray:
    """45 in a two-digit year of birth is 1945."""
    born = days.astype("datetime64[D]")
    months = born.astype("datetime64[M]")
    earlier = (months - 1200).astype("datetime64[D]") + (born - months)
    return np.where(born > np.datetime64("today"), earlier, born).astype(np.int32)
