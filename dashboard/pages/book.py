"""Book, the first page: a few figures, the circle, the most pressing clients and the top of the risk table."""

from urllib.parse import parse_qsl

from dash import dcc, html
from dash.development.base_component import Component

from clientlens.figures.circle import plot_circle
from clientlens.figures.heatmap import month_ticks
from dashboard.components.controls import badge, download_link, segment_tag, status_badge
from dashboard.components.layout import card, note
from dashboard.components.small_heatmap import habit_score, small_heatmap
from dashboard.components.states import Query, run_page
from dashboard.components.tables import Column, table
from dashboard.figures.book_circle import book_layout
from dashboard.links import client_link, export_link, finding_link, link, run_link
from dashboard.pages.risk.scores import row_link
from dashboard.pages.segments.plot import circle_plot
from dashboard.reports.book import (
    NOT_CHECKED,
    Figure,
    book_figures,
    book_scope,
    describe_heatmap,
    describe_pressing,
    describe_urgency,
    nobody_waiting,
)
from dashboard.reports.scores import describe_row
from pipeline.core import formats
from pipeline.views.book_summary import BookSummary, Pressing
from pipeline.views.late_clients import late_clients_warning
from pipeline.views.run_view import RunView
from pipeline.views.worklist import CONTACT


@run_page
def layout(view: RunView, _: Query) -> object:
    book, spending = BookSummary(view), view.summary.spending
    pdf = download_link("Print", export_link(view, "book.pdf"), title="A one-page PDF")
    title = html.Div([html.H1(view.book.name), html.P(book_scope(book), className="subtitle")])
    lists = [
        _pressing_card(book) if spending or book.pressing else None,
        _risk_card(book) if book.risk_rows else _largest_card(book),
    ]
    return [
        note(spending.feed_fault, kind="error") if spending and spending.feed_fault else None,
        note(late, kind="warning") if (late := late_clients_warning(view)) else None,
        html.Div(
            [
                title,
                html.Div([_figure(view, each) for each in book_figures(book)], className="key-figures"),
                pdf,
            ],
            className="book-top",
        ),
        html.Div([_circle_card(book), html.Div(lists, className="stack")], className="book-views"),
    ]


def _figure(view: RunView, figure: Figure) -> Component:
    path, _, query = figure.page.partition("?")
    return dcc.Link(
        [html.Span(figure.name), html.Strong(figure.value), html.Small(figure.remark)],
        href=run_link(view, path, **dict(parse_qsl(query))),
        className="needs-action" if figure.needs_action else None,
    )


def _card(title: str, label: str, href: str, *children: object, kind: str) -> Component:
    return card(title, *children, tools=dcc.Link(label, href=href, className="onward"), kind=kind)


def _circle_card(book: BookSummary) -> Component | None:
    view = book.view
    if not view.summary.segments.features:
        return None
    title = formats.count(len(view.segment_names), "segment")
    key = [
        html.Span("Needs a call", className="needs-a-call") if book.calls else None,
        html.P("A dot is a client" + ", sized by assets" * (book.totals["assets"] is not None)),
    ]
    plot = circle_plot(plot_circle(book_layout(view), book.calls))
    return _card(
        title,
        "Segments",
        run_link(view, "/segments"),
        plot,
        html.Div(key, className="key"),
        kind="book-circle",
    )


def _pressing_card(book: BookSummary) -> Component:
    view = book.view
    rows = [_pressing_row(view, each) for each in book.pressing]
    return _card(
        "Call first" if rows else "Calls",
        "Worklist",
        run_link(view, "/worklist", list=None if book.to_protect or not rows else CONTACT),
        html.Ol(rows) if rows else html.P(nobody_waiting(book), className="muted"),
        kind="book-pressing",
    )


def _pressing_row(view: RunView, each: Pressing) -> Component:
    item = each.item
    href = finding_link(view, item.finding) if item.finding else client_link(view, item.identity.client)
    who = [
        dcc.Link(item.identity.label, href=href, className="name"),
        badge(describe_urgency(each)),
    ]
    words = html.Div([html.H3(who), html.P(sentence := describe_pressing(each), title=sentence)])
    if each.heatmap is None:
        return html.Li(words)
    caption = describe_heatmap(each)
    picture = [small_heatmap(each.heatmap, href, caption), _months(view)]
    return html.Li([words, html.Figure([html.Figcaption(caption), *picture])])


def _months(view: RunView) -> Component:
    window = view.spending.window
    ticks = month_ticks(window)
    marks = [
        html.Span(name[:3], style={"left": f"{week / window.weeks:.1%}"})
        for week, name in zip(ticks["tickvals"], ticks["ticktext"], strict=True)
        if week < window.weeks - 2
    ]
    return html.Div(marks, className="months")


def _risk_card(book: BookSummary) -> Component:
    view = book.view
    rows = [
        [
            dcc.Link(row.label, href=row_link(view, row), className="name"),
            what := describe_row(row)[0],
            small_heatmap(heatmap, row_link(view, row), what),
            formats.compact_money(row.spend, view.book.currency),
            habit_score(view, row, heatmap),
            status_badge(row.status),
        ]
        for row, heatmap in book.risk_rows
    ]
    columns: list[Column | str] = [
        "Client",
        "What",
        "40 weeks",
        Column("Amount", True),
        Column("Habit score", True),
        "Status",
    ]
    shown = table(columns, rows, "Top of the risk table")
    return _card("Top of the risk table", "Risk", run_link(view, "/risk"), shown, kind="book-risk")


def _largest_card(book: BookSummary) -> Component:
    view, total = book.view, book.totals["assets"]
    rows = [
        [
            dcc.Link(each["label"], href=client_link(view, each["client"]), className="name"),
            None if each["segment"] is None else segment_tag(view, each["segment"]),
            each["assets"] and formats.money(each["assets"], view.book.currency),
            formats.percent(each["assets"] / total) if each["assets"] and total else None,
        ]
        for each in book.largest
    ]
    figures = (Column(name, numeric=True, optional=True) for name in ("Assets", "Share of the book"))
    advice = html.P(
        f"{NOT_CHECKED} Add statements or a custodian’s files for heatmaps and the risk table.",
        className="small muted",
        hidden=view.summary.spending is not None,
    )
    return _card(
        "Largest clients" if total else "Clients",
        "Add files",
        link("/data", book=view.book.id),
        table(["Client", Column("Segment", optional=True), *figures], rows, "Largest clients"),
        advice,
        kind="book-largest",
    )
