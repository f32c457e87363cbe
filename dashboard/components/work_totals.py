"""The line of counts above the worklist. It follows its filters, and each count is a link to those it counts."""

from typing import Any

from dash import dcc, html
from dash.development.base_component import Component

from dashboard.components.layout import note
from dashboard.links import run_link, work_filter
from pipeline.core import formats
from pipeline.store.records import Look
from pipeline.views.run_view import RunView
from pipeline.views.worklist import JUST_IN, PROTECT, SHOWN, Item, at_stake

POORLY_CATEGORISED = 0.9
STANDINGS = ("new", "worse", "reopened", "overdue", "escalated", "in hand", "closed", "resolved", "lapsed")


def totals(
    view: RunView, values: dict, items: list[Item], rows: list[list[Item]], coverage: dict, look: Look | None
) -> list[Component | None]:
    """`values` are the filters as the page's controls hold them, and `rows` are the clients listed."""
    chosen, spending = work_filter(values), view.summary.spending
    items = [item for item in items if item.list == chosen.list]
    groups = {show: (show, filter(SHOWN[show], items)) for show in STANDINGS}
    if look:
        since = f"just in, since you looked on {formats.day(formats.local_time(look.since))}"
        groups = {JUST_IN: (since, filter(lambda item: item.is_since(look), items)), **groups}
    parts: list[Any] = [
        dcc.Link(
            f"{formats.digits(count)} {words}", href=run_link(view, "/worklist", **values | {"show": show})
        )
        for show, (words, own) in groups.items()
        if (count := len({item.identity.client for item in own}))
    ]
    if chosen.list == PROTECT and (stake := sum(map(at_stake, rows))):
        parts.insert(0, html.Strong(f"{formats.compact_money(stake, view.book.currency)} at stake"))
    if spending:
        parts.append(f"Data to {formats.day(spending.as_of)}")
    if unchecked := coverage["clients"] - coverage["assessed"]:
        whose = {"manager": chosen.manager, "segment": chosen.segment}
        words = f"{formats.digits(unchecked)} of {formats.digits(coverage['clients'])} not fully checked"
        parts.append(dcc.Link(words, href=run_link(view, "/risk", status="Not enough data", **whose)))
    if coverage["with_statements"] and coverage["categorised"] < POORLY_CATEGORISED:
        words = f"Only {formats.percent(coverage['categorised'])} of spending is categorised"
        parts.append(dcc.Link(words, href=run_link(view, "/categories")))
    absent = note(
        f"{formats.digits(coverage['absent'])} of the client table’s clients have no transactions or portfolio, "
        "and are not counted here. If they should have, check that the ids match."
    )
    line = html.Div([html.Span(each, className="part") for each in parts], className="overview")
    return [line, absent if coverage["absent"] else None]
