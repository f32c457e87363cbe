"""Write tables as CSV or Excel, with users' text kept as text."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date, datetime
from pathlib import Path
from typing import IO

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from pipeline.core.threads import one_ahead

EXCEL_ROWS = 1_048_575
# Excel's built-in formats, which it shows as the reader's own settings have them.
DATE_FORMATS = {date: 14, datetime: 22, pd.Timestamp: 22}
# A spreadsheet runs a CSV cell that starts like a formula. A plain signed number is harmless.
_FORMULA = r"\s*[=+\-@＝＋－＠]|[\t\r]"
_NUMBER = r"[+-]?[\d.,]+"


@dataclass(frozen=True)
class Sheet:
    title: str
    # At least one. A large table comes in several, so that it is never held whole.
    parts: Iterable[pd.DataFrame]
    notice: str | None = None  # Must travel with the rows.
    about: dict[str, str] = field(default_factory=dict)


def write_csv(sheet: Sheet, file: IO[bytes]) -> None:
    for number, part in enumerate(one_ahead(iter(sheet.parts))):
        columns = [
            pa.array(values) if values.dtype.kind in "iuf" else _escaped(values) for _, values in part.items()
        ]
        names = _escaped(part.columns.to_series()).to_pylist()
        if sheet.notice:
            # In the first row's last cell, because a comment line would break programs that read the file.
            columns.append(pc.if_else(np.arange(len(part)) + number == 0, sheet.notice, None))
            names.append("notice")
        if not number:
            file.write(pd.DataFrame(columns=names).to_csv(index=False, lineterminator="\n").encode())
        options = csv.WriteOptions(include_header=False, batch_size=8192)
        csv.write_csv(pa.Table.from_arrays(columns, names), file, options)


def write_excel(sheet: Sheet, file: IO[bytes], scratch: Path) -> None:
    import xlsxwriter  # Here, since the commands write only CSV.
    from xlsxwriter.worksheet import Worksheet

    with xlsxwriter.Workbook(
        file, {"constant_memory": True, "tmpdir": scratch, "use_zip64": True}
    ) as workbook:
        bold = workbook.add_format({"bold": True})
        dated = {kind: workbook.add_format({"num_format": code}) for kind, code in DATE_FORMATS.items()}

        def write_date(page: Worksheet, row: int, column: int, value: date, *_: object) -> int:
            return page.write_datetime(row, column, value, dated[type(value)])

        def add_page(title: str) -> Worksheet:
            page = workbook.add_worksheet(title)
            # Left alone, `write` turns text that looks like a formula or a link into one.
            page.add_write_handler(str, Worksheet.write_string)
            for kind in dated:
                page.add_write_handler(kind, write_date)
            return page

        def start_table(columns: pd.Index) -> Worksheet:
            pages = len(workbook.worksheets())
            page = add_page(f"{sheet.title} {pages + 1}" if pages else sheet.title)
            page.set_column(0, len(columns) - 1, 20)
            page.freeze_panes(1, 0)
            page.write_row(0, 0, columns, bold)
            return page

        page, filled = None, 0
        for part in sheet.parts:
            page = page or start_table(part.columns)
            for row in part.astype(object).where(part.notna(), None).to_numpy():
                if filled == EXCEL_ROWS:
                    page, filled = start_table(part.columns), 0
                filled += 1
                page.write_row(filled, 0, row)
            page.autofilter(0, 0, filled, len(part.columns) - 1)

        about = add_page("About")
        about.set_column(0, 0, 20, bold)
        about.set_column(1, 1, 90, workbook.add_format({"text_wrap": True}))
        for number, line in enumerate(
            (sheet.about | ({"Notice": sheet.notice} if sheet.notice else {})).items()
        ):
            about.write_row(number, 0, line)


def _escaped(values: pd.Series) -> pa.Array:
    codes, distinct = values.astype("str").factorize()
    is_formula = distinct.str.match(_FORMULA) & ~distinct.str.fullmatch(_NUMBER)
    return pa.array(distinct.where(~is_formula, "'" + distinct), pa.string()).take(
        pa.array(codes, mask=codes < 0)
    )
