"""The board's report as files: one PDF and one workbook."""

import io
from dataclasses import asdict

import xlsxwriter
from xlsxwriter.worksheet import Worksheet

from clientlens.figures.theme import SERIES
from dashboard.reports.board_tables import (
    DEFINITIONS,
    book_tables,
    describe_clients,
    group_tables,
    headline,
    in_words,
)
from dashboard.reports.pdf import typeset
from pipeline.core import formats
from pipeline.core.periods import Period
from pipeline.store.records import now
from pipeline.views.board_report import HIDDEN, BoardReport, Group, board_report
from pipeline.views.report_facts import Measure
from pipeline.views.run_view import RunView

CHARTED = (
    Measure.RAISED,
    Measure.UNREVIEWED,
    Measure.OPENED,
    Measure.ESCALATED,
    Measure.CLOSED,
    Measure.OVERDUE,
    Measure.AGAINST,
)


def report_files(view: RunView, period: Period) -> dict[str, bytes]:
    """By file name."""
    report, name = board_report(view, period), f"board-report-{period.first}-to-{period.last}"
    about = {
        "Book": view.book.name + (" (simulated)" if view.book.simulated else ""),
        "Period": str(period),
        "Period before": str(period.before) + ("" if report.has_before else ", which has nothing to compare"),
        "Clients": describe_clients(report),
        "Printed": formats.moment(now()),
    }
    return {f"{name}.pdf": _pdf(report, about), f"{name}.xlsx": _workbook(report, about)}


def _pdf(report: BoardReport, about: dict[str, str]) -> bytes:
    def bars(figures: dict[str, tuple]) -> list[dict]:
        return [
            {
                "label": label,
                "bars": [[each if isinstance(each, float) else 0, in_words(each)] for each in pair],
            }
            for label, pair in figures.items()
        ]

    def both(measure: Measure, detail: str = "") -> tuple:
        return tuple(each.of(measure, detail) for each in report.periods(report.book))

    def per_hundred(group: Group) -> tuple:
        raised = (each.of(Measure.RAISED) for each in report.periods(group))
        return tuple(
            HIDDEN if isinstance(each, str) else 100 * (each or 0) / group.clients for each in raised
        )

    charts = {
        "Concerns, cases and decisions": bars(
            {measure: both(measure) for measure in report.with_figures(CHARTED)}
        ),
        "Outcomes of closed cases": bars(
            {each: both(Measure.CLOSED, each) for each in report.details(Measure.CLOSED)}
        ),
        "Concerns raised for every 100 clients": bars(
            {
                each.name: per_hundred(each)
                for by in ("Vulnerability", "Age")
                for each in report.groups[by]
                if report.with_figures([Measure.RAISED]) and not isinstance(each.now.of(Measure.RAISED), str)
            }
        ),
    }
    values: dict[str, object] = {
        "headline": headline(report),
        "about": list(about.items()),
        "charts": [[title, rows] for title, rows in charts.items() if len(rows) > 1],
        "tables": [asdict(each) for each in (*book_tables(report), *group_tables(report))],
        "definitions": list(DEFINITIONS.items()),
    }
    return typeset("board", values)


def _workbook(report: BoardReport, about: dict[str, str]) -> bytes:
    """Every figure for every group, a sheet for each way of grouping."""
    keys = [(measure, "") for measure in Measure]
    keys += [(measure, detail) for measure in Measure for detail in report.details(measure)]
    with xlsxwriter.Workbook(file := io.BytesIO(), {"in_memory": True}) as workbook:
        bold = workbook.add_format({"bold": True})

        def add_page(title: str, rows: list[list], widths: list[int]) -> Worksheet:
            page = workbook.add_worksheet(title)
            page.add_write_handler(str, Worksheet.write_string)  # A manager's name is never a formula.
            for column, width in enumerate(widths):
                page.set_column(column, column, width)
            for number, row in enumerate(rows):
                page.write_row(number, 0, row, None if number else bold)
            page.freeze_panes(1, 0)
            return page

        def lines(group: Group) -> list[list]:
            return [
                [
                    measure.value,
                    detail or "All",
                    group.now.of(measure, detail),
                    group.before.of(measure, detail),
                ]
                for measure, detail in keys
            ]

        columns = ["Measure", "Of", "This period", "Period before"]
        summary = add_page("Whole book", [columns, *lines(report.book)], [34, 30, 14, 14])
        chart = workbook.add_chart({"type": "bar"})
        for column, colour in zip((2, 3), SERIES, strict=False):
            chart.add_series(
                {
                    "name": [summary.name, 0, column],
                    "categories": [summary.name, 1, 0, len(Measure), 0],
                    "values": [summary.name, 1, column, len(Measure), column],
                    "fill": {"color": colour},
                }
            )
        chart.set_title({"name": about["Period"]})
        chart.set_y_axis({"reverse": True})
        chart.set_size({"width": 680, "height": 520})
        summary.insert_chart(1, 5, chart)

        for by, groups in report.groups.items():
            rows = [[group.name, group.clients, *line] for group in groups for line in lines(group)]
            page = add_page(f"By {by.lower()}", [[by, "Clients", *columns], *rows], [28, 10, 34, 30, 14, 14])
            page.autofilter(0, 0, len(rows), len(columns) + 1)
        add_page("About", [["Term", "Means"], *map(list, (about | DEFINITIONS).items())], [24, 120])
    return file.getvalue()
