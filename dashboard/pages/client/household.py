"""The switch between a client and their household."""

from dash import dcc, html
from dash.development.base_component import Component

from dashboard.components.actions import attributes
from dashboard.components.controls import page_link
from dashboard.links import client_link
from pipeline.concerns.continuity import OPEN
from pipeline.core import formats
from pipeline.views.client import ClientView
from pipeline.views.household import rest_of_household


def household_switch(
    client: ClientView, shown: tuple[ClientView, ...], tab: str | None = None
) -> Component | None:
    """`shown` is the rest of the household, if it is being looked at."""
    view, others = client.view, shown or rest_of_household(client)
    if not others:
        return None
    choices = [
        page_link("This client", client_link(view, client.key, tab=tab), not shown),
        page_link("Household", client_link(view, client.key, tab=tab, show="household"), bool(shown)),
    ]
    members = [
        html.Span(
            [
                dcc.Link(each.identity["label"], href=client_link(view, each.key, tab=tab)),
                _remark(each) if shown else None,
            ],
            className="part",
        )
        for each in others
    ]
    return html.Div(
        [
            html.Nav(choices, className="switch", **attributes(aria_label="Whose money")),
            html.P(["With ", *members], className="small muted"),
        ],
        className="household",
    )


def _remark(member: ClientView) -> str | None:
    if not member.history:
        return ", who has no files here"
    concerns = int((member.concerns.state == OPEN).sum())
    return f", who has {formats.count(concerns, 'open concern')}" if concerns else None
