"""What calls for attention in one client: concerns, reasons to get in touch, and open cases."""

from typing import Any

from dash import dcc, html
from dash.development.base_component import Component

from dashboard.components.actions import attributes
from dashboard.components.controls import badge
from dashboard.components.findings import case_line, finding_line
from dashboard.links import client_link
from dashboard.pages.client.focus import Focus, leads_to, lists, opens
from pipeline.concerns.model import severity_in_words
from pipeline.views.cases import cases
from pipeline.views.client import ClientView
from pipeline.views.findings import Finding, client_findings
from pipeline.views.portfolio import Portfolio


def concerns_card(client: ClientView, tab: str) -> Component | None:
    view = client.view
    findings = [each for each in client_findings(view, client.key) if each.is_concern or each.is_live]
    items = [
        [_lead(each), *finding_line(view, each, rows_button(client, each.row, tab))] for each in findings
    ]
    listed = {each.case.id for each in findings if each.case}
    items += [
        case_line(view, case) for case in cases(view, client.key) if case.is_open and case.id not in listed
    ]
    if not items:
        return None
    return html.Ul(
        list(map(html.Li, items)), className="findings concerns", **attributes(aria_label="Concerns")
    )


def _lead(finding: Finding) -> Component | None:
    if not finding.is_live:
        return None
    return badge(severity_in_words(finding.row.priority) if finding.is_concern else "Get in touch")


def rows_button(client: ClientView, finding: Any, tab: str) -> Component | None:
    """For a row of concerns or of events, on this tab. It leads to another, if that is where its rows are."""
    focus, kind = Focus.on_finding(finding), "button small"
    if not (focus.concern or len(finding.rows)):
        return None
    if client.is_about_portfolio(finding):
        if not (client.portfolio or {})["has_activity"]:
            return None
        is_here = tab == "portfolio"
        return (
            lists("Activity", focus, kind)
            if is_here
            else leads_to("Activity", Portfolio(client), focus, kind)
        )
    if tab == "portfolio":
        return dcc.Link(
            "Transactions", href=client_link(client.view, client.key, **focus.as_query()), className=kind
        )
    return opens("Transactions", focus, kind)
