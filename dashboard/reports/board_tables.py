"""The board's report as tables of words, for its page and its PDF alike."""

from dataclasses import dataclass

from pipeline.core import formats
from pipeline.views.board_report import BoardReport, Figure, Figures, Group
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


def book_tables(report: BoardReport) -> list[Table]:
    book, periods = report.book, ["This period", "Period before"]

    def both(measure: Measure, detail: str = "") -> list[str]:
        return [in_words(each.of(measure, detail)) for each in (book.now, book.before)]

    def by_detail(title: str, label: str, measure: Measure) -> Table:
        rows = [[each, *both(measure, each)] for each in report.details(measure)]
        return Table(title, [label, *periods], rows, "" if rows else "None in either period.")

    measures = (Measure.RAISED, Measure.CONFIRMED, Measure.EXPLAINED, Measure.CAME_BACK)
    kinds = [
        [
            kind,
            *(_beside(*both(measure, kind)) for measure in measures),
            _beside(*(_share_confirmed(each, kind) for each in (book.now, book.before))),
        ]
        for kind in report.details(*measures)
    ]
    return [
        Table(
            "The whole book", ["Measure", *periods], [[measure.value, *both(measure)] for measure in Measure]
        ),
        by_detail("Outcomes of closed cases", "Outcome", Measure.CLOSED),
        by_detail("Cases opened, by driver of vulnerability", "Driver", Measure.OPENED),
        Table(
            "How often each kind was confirmed",
            ["Kind", "Raised", "Confirmed", "Explained", "Since back", "Share confirmed"],
            kinds,
            "The period before is in brackets." if kinds else "None in either period.",
        ),
    ]


def group_tables(report: BoardReport) -> list[Table]:
    def cell(group: Group, measure: Measure, detail: str = "") -> str:
        return _beside(*(in_words(each.of(measure, detail)) for each in (group.now, group.before)))

    tables = []
    for by, groups in report.groups.items():
        rows = [
            [each.name, formats.digits(each.clients), *(cell(each, measure) for measure in BY_GROUP)]
            for each in groups
        ]
        note = (
            "The period before is in brackets. A range stands for a figure that could point to a few clients."
            if rows
            else "No two groups have five clients each."
        )
        tables.append(Table(f"By {by.lower()}", [by, "Clients", *BY_GROUP.values()], rows, note))
        if by == "Vulnerability" and groups and (outcomes := report.details(Measure.CLOSED)):
            rows = [[name, *(cell(each, Measure.CLOSED, name) for each in groups)] for name in outcomes]
            columns = ["Outcome", *(each.name for each in groups)]
            tables.append(Table("Outcomes for vulnerable clients, against the rest", columns, rows, note))
    return tables


def in_words(figure: Figure) -> str:
    if isinstance(figure, str):
        return figure
    return formats.BLANK if figure is None else formats.marked(f"{figure:,.1f}".removesuffix(".0"))


def _share_confirmed(figures: Figures, kind: str) -> str:
    verdicts = (Measure.CONFIRMED, Measure.EXPLAINED, Measure.CAME_BACK)
    counts = [float(figures.of(each, kind) or 0) for each in verdicts]
    return formats.percent(counts[0] / sum(counts)) if any(counts) else formats.BLANK


def _beside(now: str, before: str) -> str:
    return f"{now}\N{NO-BREAK SPACE}({before})"
