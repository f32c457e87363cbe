"""Tables. The server sorts, filters and pages, so the browser only ever holds one screenful."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from math import ceil
from typing import Any

from dash import dcc, html
from dash.development.base_component import Component

from dashboard.components.actions import action, attributes
from dashboard.links import whole_number
from pipeline.core import formats

PAGE_ROWS = 20


@dataclass(frozen=True)
class Column:
    title: Any
    numeric: bool = False
    sort: str | None = None  # The order that a first click asks for, such as "-score".
    optional: bool = False  # Left out when every cell is None.


@dataclass(frozen=True)
class Page:
    """Which rows to show. A page past the end becomes the last one."""

    number: int
    rows: int
    size: int = PAGE_ROWS

    @property
    def pages(self) -> int:
        return max(1, ceil(self.rows / self.size))

    @property
    def current(self) -> int:
        return min(max(self.number, 1), self.pages)

    @property
    def offset(self) -> int:
        return (self.current - 1) * self.size

    @property
    def slice(self) -> slice:
        return slice(self.offset, self.offset + self.size)


def table(
    columns: Sequence[Column | str],
    rows: Iterable[Sequence[Any]],
    label: str,
    sort: tuple[str, str] | None = None,
) -> Component:
    """`sort` is the id of the Store that holds the order, and the order that it now holds."""
    heads = [Column(column) if isinstance(column, str) else column for column in columns]
    rows = list(rows)
    shown = {
        at: head
        for at, head in enumerate(heads)
        if not head.optional or any(row[at] is not None for row in rows)
    }
    body = [
        html.Tr(
            [html.Td(row[at], className="numeric" if head.numeric else None) for at, head in shown.items()]
        )
        for row in rows
    ]
    grid = html.Table(
        [html.Thead(html.Tr([_header(head, sort) for head in shown.values()])), html.Tbody(body)]
    )
    return html.Div(grid, className="table", role="region", tabIndex=0, **attributes(aria_label=label))


def two_lines(first: str | Component | None, second: str | None) -> Component:
    return html.Span([first, html.Small(second) if second else None], className="two-lines")


def date_cell(day: date, weekday: bool = False) -> Component:
    return html.Span(formats.day(day, weekday=weekday), className="unbroken")


def pager(store: str, page: Page, value: Callable[[int], object] = int) -> Component | None:
    """Its buttons put `value` of a page's number in the Store."""
    if page.pages == 1:
        return None
    steps = {"First": 1, "Previous": page.current - 1, "Next": page.current + 1, "Last": page.pages}
    buttons = [
        action(
            label,
            store,
            value(number),
            "button small",
            disabled=number == page.current or not 1 <= number <= page.pages,
        )
        for label, number in steps.items()
    ]
    last = min(page.offset + page.size, page.rows)
    shown = f"{formats.digits(page.offset + 1)} to {formats.digits(last)} of {formats.digits(page.rows)}"
    return html.Div([html.Span(shown, className="muted"), *buttons], className="pager")


def page_store(id: str, number: object, filters: object) -> dcc.Store:
    """Holds the page that was turned to, and under which filters, so that other filters start on page 1."""
    return dcc.Store(id=id, data=[whole_number(number) or 1, repr(filters)])


def page_number(paging: list, filters: object) -> int:
    return paging[0] if paging[1] == repr(filters) else 1


def filtered_pager(store: str, page: Page, filters: object) -> Component | None:
    return pager(store, page, lambda number: [number, repr(filters)])


def _header(column: Column, sort: tuple[str, str] | None) -> Component:
    kind = "numeric" if column.numeric else None
    if not (sort and column.sort):
        return html.Th(column.title, scope="col", className=kind)
    (store, order), key = sort, column.sort.removeprefix("-")
    direction = {key: "ascending", f"-{key}": "descending"}.get(order, "none")
    next_order = {"ascending": f"-{key}", "descending": key}.get(direction, column.sort)
    return html.Th(
        action(column.title, store, next_order, "sort"),
        scope="col",
        className=kind,
        **attributes(aria_sort=direction),
    )
