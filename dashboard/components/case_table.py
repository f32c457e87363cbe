"""Cases as a table."""

from collections.abc import Iterable

from dash import dcc, html
from dash.development.base_component import Component

from dashboard.components.controls import badge
from dashboard.components.findings import case_badges
from dashboard.components.tables import Column, table, two_lines
from dashboard.links import case_link, client_link
from dashboard.reports.case_wording import describe_outcome
from pipeline.core import formats
from pipeline.views.case_owners import Owners
from pipeline.views.cases import Case
from pipeline.views.run_view import RunView

COLUMNS = [Column(name, optional=True) for name in ("Client", "Case", "Owner", "Last step", "Status")]


def case_table(view: RunView, cases: Iterable[Case], with_client: bool = True) -> Component:
    owners = Owners(view)
    rows = [
        [
            two_lines(
                dcc.Link(case.identity["label"], href=client_link(view, case.client)),
                case.identity["manager"] if case.identity["manager"] != case.plan.owner else None,
            )
            if with_client
            else None,
            two_lines(
                dcc.Link(case.title, href=case_link(view, case.id)),
                " · ".join(filter(None, [f"Opened {formats.day(case.opened)}", case.plan.driver])),
            ),
            two_lines(
                case.plan.owner,
                f"Due {formats.day(case.plan.due)}" if case.is_open and case.plan.due else None,
            ),
            two_lines(case.entries[-1].step, formats.day(case.entries[-1].day)),
            status_badges(case, owners),
        ]
        for case in cases
    ]
    return html.Div(table(COLUMNS, rows, "Cases"), className="stacking")


def status_badges(case: Case, owners: Owners) -> Component | None:
    if case.closing:
        return html.Span(describe_outcome(case.closing), className="badge settled")
    marks = case_badges(case) + ([badge("Needs an owner")] if owners.has_left(case) else [])
    return html.Span(marks, className="badges") if marks else None
