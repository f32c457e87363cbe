"""The figures above the worklist. They follow its filters, and each count is a link to those it counts."""

from typing import Any

from dash import dcc, html
from dash.development.base_component import Component

from dashboard.components.layout import facts, note
from dashboard.links import run_link, work_filter
from pipeline.core import formats
from pipeline.store.records import Look
from pipeline.views.run_view import RunView
from pipeline.views.worklist import JUST_IN, PROTECT, SHOWN, Item, at_stake

GROUPS = {
    "Needs a look": ("new", "worse", "reopened"),
    "In cases": ("overdue", "escalated", "in hand", "closed"),
    "Gone": ("resolved", "lapsed"),
}


def totals(
    view: RunView, values: dict, items: list[Item], rows: list[list[Item]], coverage: dict, look: Look | None
) -> list[Component | None]:
    """`values` are the filters as the page's controls hold them, and `rows` are the clients listed."""
    chosen, spending = work_filter(values), view.summary.spending
    items = [item for item in items if item.list == chosen.list]
    groups = {
        title: {show: filter(SHOWN[show], items) for show in standings} for title, standings in GROUPS.items()
    }
    if look:
        since = f"Since you looked on {formats.day(formats.local_time(look.since))}"
        groups = {since: {JUST_IN: filter(lambda item: item.is_since(look), items)}, **groups}
    shown: dict[str, Any] = {}
    for title, group in groups.items():
        counts = {show: len({item.identity.client for item in own}) for show, own in group.items()}
        links = [
            dcc.Link(f"{formats.digits(count)} {show}", href=run_link(view, "/", **values | {"show": show}))
            for show, count in counts.items()
            if count
        ]
        if links:
            shown[title] = [html.Span(each, className="part") for each in links]
    stake = sum(map(at_stake, rows)) if chosen.list == PROTECT else 0
    if stake:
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
