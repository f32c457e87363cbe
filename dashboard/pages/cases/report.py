"""The board's report on screen, and the button that writes it."""

from datetime import date

from dash import Input, Output, State, dcc, html
from dash.development.base_component import Component

from dashboard.access.permissions import May, callback
from dashboard.components.controls import date_input, download_link
from dashboard.components.effects import errors_beside, keep_in_link
from dashboard.components.layout import card, disclosure, heading
from dashboard.components.states import Query, empty_state, page, scoped
from dashboard.components.tables import Column, table
from dashboard.context import Scope, open_view, view_of
from dashboard.links import iso_date, link
from dashboard.reports.board_tables import (
    DEFINITIONS,
    Table,
    book_tables,
    describe_clients,
    describe_periods,
    group_tables,
    headline,
)
from pipeline.core.errors import InputError
from pipeline.core.periods import Period
from pipeline.views.board_report import board_report


@page(May.REPORT)
def layout(query: Query) -> object:
    view, recent = open_view(query.get("book")), Period.three_months_to(date.today())
    quarter = Period.quarter_of(date.today())
    dates = [
        date_input("report-first", "From", iso_date(query.get("from")) or recent.first),
        date_input("report-last", "To", iso_date(query.get("to")) or recent.last),
        *(
            dcc.Link(
                name,
                href=link("/report", book=view.book.id, **{"from": period.first, "to": period.last}),
                className="button",
            )
            for name, period in (("Last quarter", quarter.before), ("This quarter", quarter))
        ),
    ]
    return scoped(
        view,
        html.Div(id="report-heading"),
        html.Div(dates, className="filters dates"),
        html.Div(id="report-tables", className="stack"),
    )


@callback(
    May.REPORT,
    Output("report-heading", "children"),
    Output("report-tables", "children"),
    Input("report-first", "value"),
    Input("report-last", "value"),
    State("scope", "data"),
)
def show_report(first: str, last: str, scope: Scope) -> tuple:
    view, dates, period = view_of(scope), {"from": first, "to": last}, None
    plain = heading("Board report", "Concerns, cases and decisions in a period. It names no client.")
    with errors_beside(first="report-first", last="report-last"):
        period = Period.checked(iso_date(first), iso_date(last))
    if period is None:
        return plain, None
    keep_in_link(**dates)
    try:
        report = board_report(view, period)
    except InputError as error:
        return plain, empty_state("Too few clients", error.plain)
    top = heading(
        headline(report),
        f"Board report on {describe_clients(report)}. {describe_periods(report)}",
        download_link(
            "Download the PDF and workbook",
            link("/export/report.zip", book=view.book.id, **dates),
            {"from": "report-first", "to": "report-last"},
        ),
    )
    if not (tables := book_tables(report)):
        return top, empty_state("Nothing to report", "No concern, case or decision falls in these dates.")
    whole, *details = (card(each.title, _table(each), subtitle=each.note or None) for each in tables[:3])
    terms = table(["Term", "Means"], DEFINITIONS.items(), "How it is counted")
    return top, [
        html.Div([whole, html.Div(details, className="stack")], className="columns halves"),
        *(
            disclosure(
                html.H2(each.title), html.P(each.note, className="subtitle"), _table(each), kind="card"
            )
            for each in [*tables[3:], *group_tables(report)]
        ),
        disclosure("How it is counted", card(None, terms)),
    ]


def _table(shown: Table) -> Component:
    columns = [Column(name, numeric=at > 0) for at, name in enumerate(shown.columns)]
    return table(columns, shown.rows, shown.title)
