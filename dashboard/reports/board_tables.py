"""The board's report as tables of words, for its page and its PDF alike."""

import re
from dataclasses import dataclass

from pipeline.core import formats
from pipeline.views.board_report import HIDDEN, BoardReport, Figure, Figures, Group
from pipeline.views.report_facts import Measure

BY_GROUP = {
    Measure.RAISED: "Concerns raised",
    Measure.OPENED: "Cases opened",
    Measure.CLOSED: "Closed",
    Measure.OVERDUE: "Overdue",
    Measure.DAYS: "Days to contact",
    Measure.CONFIRMED: "Confirmed",
    Measure.EXPLAINED: "Explained",
    Measure.AGAINST: "Against the answer",
}
BY_KIND = {
    Measure.RAISED: "Raised",
    Measure.CONFIRMED: "Confirmed",
    Measure.EXPLAINED: "Explained",
    Measure.CAME_BACK: "Since back",
}
_MENTIONED_IF_ZERO = (
    Measure.RAISED,
    Measure.OPENED,
    Measure.ESCALATED,
    Measure.CLOSED,
    Measure.OVERDUE,
    Measure.DECIDED,
)
DEFINITIONS = {
    "Concerns raised": "Each concern once, on the day of the first analysis in which it was open.",
    "Days to first contact": "From a case’s opening to its first contact, for cases opened in the period and "
    "contacted by its end.",
    "Overdue": "Open and past its due date on the period’s last day, or today if that is earlier.",
    "Confirmed": "A concern’s last verdict. A case that ends in support, a referral or declined help confirms it.",
    "Closed": "Each closing, even if the case was opened again. It is late if the case had been overdue.",
    "Since back": "Explained, but since then worse, still there after its date to look again, or in a case again.",
    "Against the answer": "A product offered despite a warning or too little information, or withheld without one.",
    "Vulnerable clients": "Those whom the firm flags, or with a case that records a driver of vulnerability.",
    "Groups": "Managers, segments and ages are the book’s present ones, in both periods. Erased clients are left out.",
    "Left out": "A measure that is zero in both periods, a grouping without two groups of five clients each, and "
    "a measure for which the groups could only be given the same range.",
    "Ranges": "Groups of under five clients are merged. A group’s count is given as a range, such as 0–4, if under "
    "five clients are behind it, or if it would give such a count away. Its median is then hidden.",
}


@dataclass(frozen=True)
class Table:
    title: str
    columns: list[str]
    rows: list[list[str]]  # A label, and then figures.
    note: str = ""


def headline(report: BoardReport) -> str:
    def count(measure: Measure, thing: str) -> str:
        return formats.count(int(report.book.now.of(measure) or 0), thing)

    if not any(report.book.now.of(each) for each in (Measure.OPENED, Measure.CLOSED, Measure.OPEN)):
        raised = count(Measure.RAISED, "concern") if report.book.now.of(Measure.RAISED) else "No concerns"
        return f"{raised} raised, and no cases"
    closed, overdue = (in_words(report.book.now.of(each)) for each in (Measure.CLOSED, Measure.OVERDUE))
    return (
        f"{count(Measure.RAISED, 'concern')} raised, {count(Measure.OPENED, 'case')} opened, "
        f"{closed} closed and {overdue} overdue"
    )


def describe_clients(report: BoardReport) -> str:
    clients, vulnerable = report.book.clients, report.vulnerable
    share = (
        f"{formats.digits(vulnerable)} ({formats.percent(vulnerable / clients)})" if vulnerable else "none"
    )
    return f"{formats.count(clients, 'client')}, {share} of them known to be vulnerable"


def describe_periods(report: BoardReport) -> str:
    if report.has_before:
        return f"{report.period}, against {report.period.before}."
    return f"{report.period}."


def book_tables(report: BoardReport) -> list[Table]:
    """Only measures that have a figure in either period, and only tables that have any of those."""
    book, periods = report.book, ["This period", "Period before"][: len(report.periods(report.book))]

    def row(measure: Measure, detail: str = "") -> list[str]:
        return [
            detail or measure.value,
            *(in_words(each.of(measure, detail)) for each in report.periods(book)),
        ]

    def by_detail(title: str, label: str, measure: Measure) -> Table:
        return Table(title, [label, *periods], [row(measure, each) for each in report.details(measure)])

    measures = report.with_figures(BY_KIND)
    kinds = [
        [
            kind,
            *(_cell(report, book, measure, kind) for measure in measures),
            _beside(*(_share_confirmed(each, kind) for each in report.periods(book))),
        ]
        for kind in report.details(*measures)
    ]
    columns = ["Kind", *(BY_KIND[each] for each in measures), "Share confirmed"]
    if measures == [Measure.RAISED]:
        columns, kinds = columns[:-1], [each[:-1] for each in kinds]
    counted = report.with_figures(Measure)
    missing = [f"no {each.lower()}" for each in _MENTIONED_IF_ZERO if each not in counted]
    none = f"There were {formats.listing(missing)}." if missing else ""
    tables = [
        Table("The whole book", ["Measure", *periods], [row(each) for each in counted], none),
        by_detail("Outcomes of closed cases", "Outcome", Measure.CLOSED),
        by_detail("Cases opened, by driver of vulnerability", "Driver", Measure.OPENED),
        Table("Concerns by kind", columns, kinds, _note(report, kinds)),
    ]
    return [each for each in tables if each.rows]


def group_tables(report: BoardReport) -> list[Table]:
    tables = []
    for by, groups in report.groups.items():
        if not (measures := [each for each in BY_GROUP if _tells_apart(groups, each)]):
            continue
        rows = [
            [each.name, formats.digits(each.clients), *(_cell(report, each, measure) for measure in measures)]
            for each in groups
        ]
        columns = [by, "Clients", *(BY_GROUP[each] for each in measures)]
        tables.append(Table(f"By {by.lower()}", columns, rows, _note(report, rows)))
        outcomes = [
            each for each in report.details(Measure.CLOSED) if _tells_apart(groups, Measure.CLOSED, each)
        ]
        if by == "Vulnerability" and outcomes:
            rows = [
                [name, *(_cell(report, each, Measure.CLOSED, name) for each in groups)] for name in outcomes
            ]
            title = "Outcomes for vulnerable clients, against the rest"
            columns = [each.name for each in groups]
            tables.append(Table(title, ["Outcome", *columns], rows, _note(report, rows)))
    return tables


def _tells_apart(groups: list[Group], measure: Measure, detail: str = "") -> bool:
    """Not if every group has a zero, or the same range, or is hidden."""
    for figures in ([each.now for each in groups], [each.before for each in groups]):
        own = {each.of(measure, detail) for each in figures} - {None, HIDDEN}
        if any(isinstance(each, float) for each in own) or len(own - {0}) > 1:
            return True
    return False


def _cell(report: BoardReport, group: Group, measure: Measure, detail: str = "") -> str:
    return _beside(*(in_words(each.of(measure, detail)) for each in report.periods(group)))


def _note(report: BoardReport, rows: list[list[str]]) -> str:
    has_range = any(re.search(r"\d–\d", cell) for row in rows for cell in row[1:])
    notes = [
        "The period before is in brackets." if report.has_before else "",
        "Small counts are given as ranges, so that no client can be identified." if has_range else "",
    ]
    return " ".join(filter(None, notes))


def in_words(figure: Figure) -> str:
    if isinstance(figure, str):
        return figure
    return formats.BLANK if figure is None else formats.marked(f"{figure:,.1f}".removesuffix(".0"))


def _share_confirmed(figures: Figures, kind: str) -> str:
    verdicts = (Measure.CONFIRMED, Measure.EXPLAINED, Measure.CAME_BACK)
    counts = [float(figures.of(each, kind) or 0) for each in verdicts]
    return formats.percent(counts[0] / sum(counts)) if any(counts) else formats.BLANK


def _beside(now: str, before: str | None = None) -> str:
    return now if before is None else f"{now}\N{NO-BREAK SPACE}({before})"
