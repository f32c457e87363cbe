"""Write tables as CSV or Excel, with users' text kept as text."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import IO

import pandas as pd
import xlsxwriter

EXCEL_ROWS = 1_048_575
# A spreadsheet runs a CSV cell that starts like a formula. A plain signed number is harmless.
_FORMULA = r"\s*[=+\-@＝＋－＠]|[\t\r]"
_NUMBER = r"[+-]?[\d.,]+"


@dataclass(frozen=True)
class Sheet:
    title: str
    rows: pd.DataFrame
    notice: str | None = None  # Must travel with the rows.
    about: dict[str, str] = field(default_factory=dict)


def write_csv(sheet: Sheet, file: Path | IO[bytes], encoding: str = "utf-8") -> None:
    rows = sheet.rows.assign(
        **{name: _inert(sheet.rows[name]) for name in sheet.rows.select_dtypes(["str", "object"])}
    )
    if sheet.notice:
        # In the first row's last cell, because a comment line would break programs that read the file.
        rows = rows.reset_index(drop=True).assign(notice=pd.Series([sheet.notice][: len(rows)], dtype="str"))
    rows.to_csv(file, index=False, header=list(_inert(rows.columns.to_series())), encoding=encoding)


def write_excel(sheet: Sheet, file: IO[bytes], scratch: Path) -> None:
    options = {
        "constant_memory": True,
        "tmpdir": scratch,
        "strings_to_formulas": False,
        "strings_to_urls": False,
    }
    with xlsxwriter.Workbook(file, options | {"default_date_format": "d mmm yyyy"}) as workbook:
        bold = workbook.add_format({"bold": True})

        def add_sheet(title: str) -> xlsxwriter.worksheet.Worksheet:
            page = workbook.add_worksheet(title)
            # `write` treats "{=…}" as a formula whatever the options say.
            page.add_write_handler(
                str, lambda page, row, column, *value: page.write_string(row, column, *value)
            )
            return page

        for part, start in enumerate(range(0, max(len(sheet.rows), 1), EXCEL_ROWS), 1):
            rows = sheet.rows.iloc[start : start + EXCEL_ROWS]
            page = add_sheet(sheet.title if part == 1 else f"{sheet.title} {part}")
            page.set_column(0, len(rows.columns) - 1, 20)
            page.freeze_panes(1, 0)
            page.autofilter(0, 0, len(rows), len(rows.columns) - 1)
            page.write_row(0, 0, rows.columns, bold)
            for number, row in enumerate(rows.astype(object).where(rows.notna(), None).to_numpy(), 1):
                page.write_row(number, 0, row)

        about = add_sheet("About")
        about.set_column(0, 0, 20, bold)
        about.set_column(1, 1, 90, workbook.add_format({"text_wrap": True}))
        for number, line in enumerate(
            (sheet.about | ({"Notice": sheet.notice} if sheet.notice else {})).items()
        ):
            about.write_row(number, 0, line)


def _inert(values: pd.Series) -> pd.Series:
    text = values.astype("str")
    return text.mask(text.str.match(_FORMULA) & ~text.str.fullmatch(_NUMBER), "'" + text)
