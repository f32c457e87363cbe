"""The figures above the worklist. They follow its filters, and each count is a link to those it counts."""

from typing import Any

from dash import dcc, html
from dash.development.base_component import Component

from dashboard.components.layout import facts, note
from dashboard.links import run_link, work_filter
from pipeline.core import formats
from pipeline.views.run_view import RunView
from pipeline.views.worklist import PROTECT, Item, at_stake, by_client

GROUPS = {
    "Needs a look": ("new", "worse", "reopened"),
    "In cases": ("overdue", "escalated", "in hand", "closed"),
    "Gone": ("resolved", "lapsed"),
}


def totals(view: RunView, values: dict, items: list[Item], coverage: dict) -> list[Component | None]:
    """`values` are the filters as the page's controls hold them."""
    chosen, spending = work_filter(values), view.summary.spending
    shown: dict[str, Any] = {}
    for title, standings in GROUPS.items():
        counts = {show: len(by_client(items, chosen.list, show)) for show in standings}
        links = [
            dcc.Link(f"{formats.digits(count)} {show}", href=run_link(view, "/", **values | {"show": show}))
            for show, count in counts.items()
            if count
        ]
        if links:
            shown[title] = [html.Span(each, className="part") for each in links]
    stake = sum(map(at_stake, by_client(items, chosen.list, chosen.show)))
    if stake and chosen.list == PROTECT:
        shown["At stake"] = formats.compact_money(stake, view.book.currency)
    if spending:
        shown["Data to"] = formats.day(spending.as_of)
        shown["Clients with enough data"] = dcc.Link(
            f"{formats.digits(coverage['assessed'])} of {formats.digits(coverage['clients'])}",
            href=run_link(
                view, "/risk", status="Not enough data", manager=chosen.manager, segment=chosen.segment
            ),
        )
    if coverage["with_statements"]:
        shown["Categorised"] = dcc.Link(
            formats.percent(coverage["categorised"]), href=run_link(view, "/categories")
        )
    absent = note(
        f"{formats.digits(coverage['absent'])} of the client table’s clients have no transactions or portfolio, "
        "and are not counted here. If they should have, check that the ids match."
    )
    return [html.Div(facts(shown), className="card overview"), absent if coverage["absent"] else None]
