"""Worklist: who to protect and who to get in touch with, the most pressing first."""

from dataclasses import replace
from itertools import groupby

import pandas as pd
from dash import Input, Output, State, dcc, html

from dashboard.access.permissions import May, callback
from dashboard.components.calls import call_dialog
from dashboard.components.controls import (
    badge,
    detail_select,
    download_link,
    filter_select,
    grouped_select,
    segmented,
    select,
)
from dashboard.components.effects import keep_in_link
from dashboard.components.findings import case_line, finding_line
from dashboard.components.layout import card, heading, note
from dashboard.components.reviews import review_dialog
from dashboard.components.states import Query, empty_state, no_transactions, run_page
from dashboard.components.tables import Column, Page, filtered_pager, page_number, page_store, table
from dashboard.components.work_totals import totals
from dashboard.context import Scope, view_of
from dashboard.links import client_link, export_link, finding_link, work_filter
from pipeline.core import formats
from pipeline.services.casework.looks import record_look
from pipeline.store.records import Look
from pipeline.views.arrivals import last_look
from pipeline.views.client_search import ClientFilter, managers
from pipeline.views.concerns import book_coverage
from pipeline.views.run_view import RunView
from pipeline.views.triage import Band
from pipeline.views.worklist import (
    CONTACT,
    LISTS,
    PROTECT,
    SHOWN,
    WAITING,
    Item,
    WorkFilter,
    at_stake,
    by_client,
    topics,
    work_items,
)

FILTERS = ("list", "show", "about", "manager", "segment", "detail")
SUBTITLES = {
    PROTECT: "A concern is evidence that a client may be coming to harm. It is a reason to ask, not a finding.",
    CONTACT: "Something has happened in these clients’ lives or money. It is no sign of harm, but is worth a call.",
}


@run_page
def layout(view: RunView, query: Query) -> object:
    spending = view.summary.spending
    if spending is None and not work_items(view, WorkFilter()):
        return no_transactions(view, "concerns")
    record_look(view)
    chosen = work_filter(query)

    controls = [
        segmented("work-list", "List", LISTS, chosen.list),
        select("work-show", "Show", {name: name.capitalize() for name in SHOWN}, chosen.show),
        grouped_select("work-about", "About", topics(view), query.get("about")),
        filter_select("work-manager", "Manager", managers(view), chosen.manager),
        filter_select("work-segment", "Segment", view.segment_names, query.get("segment")),
        detail_select("work-detail", view, chosen.detail),
    ]
    drawn = work_filter({name: control.value for name, control in zip(FILTERS, controls, strict=True)})
    return [
        note(spending.feed_fault, kind="error") if spending and spending.feed_fault else None,
        html.Div(id="work-heading", className="stack"),
        html.Div(controls, className="filters of-list"),
        html.Div(card(None, id="work-table"), className="stacking"),
        page_store("work-page", query.get("page"), drawn),
        review_dialog(),
        call_dialog(),
    ]


@callback(
    May.READ,
    Output("work-heading", "children"),
    Output("work-table", "children"),
    Output("work-list", "data"),
    inputs={
        "values": {name: Input(f"work-{name}", "value") for name in FILTERS},
        "paging": Input("work-page", "data"),
        "scope": State("scope", "data"),
    },
)
def show_worklist(values: dict, paging: list, scope: Scope) -> tuple:
    view, chosen = view_of(scope), work_filter(values)
    whose = ClientFilter(manager=chosen.manager, segment=chosen.segment, detail=chosen.detail)
    items, coverage = work_items(view, chosen), book_coverage(view, whose)
    clients, look = by_client(items, chosen.list, chosen.show), last_look(view)
    page = Page(page_number(paging, chosen), len(clients))
    keep_in_link(**values, page=page.current)

    title, advice = _headline(chosen, len(clients), coverage, items)
    today = sum(own[0].band == Band.TODAY for own in clients)
    if today and chosen.show == WAITING:
        title += f", {formats.digits(today)} of them today" if len(clients) > 1 else ", today"
    follows = {name: f"work-{name}" for name in FILTERS}
    export = (
        download_link("Export", export_link(view, "worklist.xlsx", **values), follows) if clients else None
    )
    top = [
        heading(title, SUBTITLES[chosen.list], export),
        *totals(view, values, items, clients, coverage, look),
    ]
    tabs = [
        {"value": name, "label": f"{label} ({formats.digits(len(by_client(items, name, chosen.show)))})"}
        for name, label in LISTS.items()
    ]
    if not clients:
        return top, empty_state("Nobody is listed", advice), tabs
    money = Column("At stake" if chosen.list == PROTECT else "Amount", numeric=True, optional=True)
    bands = groupby(clients[page.slice], lambda own: own[0].band)
    rows = [_row(view, own, look, at == 0) for _, alike in bands for at, own in enumerate(alike)]
    shown = table([Column("When", optional=True), "Client", "Why", money], rows, "Worklist")
    return top, [shown, filtered_pager("work-page", page, chosen)], tabs


def _headline(chosen: WorkFilter, clients: int, coverage: dict, items: list[Item]) -> tuple[str, str]:
    """The title, and what to say if the list is empty. Only an unfiltered list can say that nothing was found."""
    is_narrowed = replace(chosen, list=PROTECT, show=WAITING) != WorkFilter()
    if clients:
        aim = "to look at" if chosen.list == PROTECT else "to get in touch with"
        title = (
            f"{formats.count(clients, 'client')} {aim if chosen.show == WAITING else f'marked {chosen.show}'}"
        )
        return title + (" under these filters" if is_narrowed else ""), ""
    if is_narrowed or chosen.show != WAITING:
        return "No client matches these filters", "Clear a filter, or show those waiting, to see the others."
    if not coverage["assessed"]:
        return (
            "Not enough data to assess anyone",
            "Add more weeks of statements, or both holdings and activity, on the Data page.",
        )
    if closed := by_client(items, chosen.list, "closed"):
        return (
            "Nobody is waiting",
            f"What was found in {formats.count(len(closed), 'client')} has been dealt with.",
        )
    title = "No open concerns" if chosen.list == PROTECT else "No reason to get in touch was found"
    return title, "Nothing stands out, among the clients with enough data. The Risk page shows habits."


def _row(view: RunView, items: list[Item], look: Look | None, opens_band: bool) -> list:
    first = items[0]
    who = first.identity
    href = finding_link(view, first.finding) if first.finding else client_link(view, who.client)
    about = [html.Small(each) for each in (first.vulnerability, who.manager) if pd.notna(each)]
    return [
        first.band and (badge(first.band) if opens_band else html.Span(first.band, className="same-band")),
        html.Span([dcc.Link(who.label, href=href, className="name"), *about], className="two-lines"),
        html.Ul([_line(view, item, look) for item in items], className="findings"),
        formats.money(at_stake(items), view.book.currency) if at_stake(items) else None,
    ]


def _line(view: RunView, item: Item, look: Look | None) -> html.Li:
    mark = badge("Just in") if item.is_since(look) else None
    if item.finding:
        listed = [] if item.finding.case else [f"First listed {formats.day(item.first_listed)}"]
        return html.Li([mark, *finding_line(view, item.finding, noted=listed)])
    return html.Li([mark, *case_line(view, item.case)] if item.case else None)
