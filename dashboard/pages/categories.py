"""Categories: the unknown parties that matter most, the files' own categories, and the corrections in force."""

import pyarrow.compute as pc
from dash import Input, Output, State, dcc, html
from dash.development.base_component import Component

from dashboard.access.permissions import May, callback, may
from dashboard.components.actions import action, action_store, on_action
from dashboard.components.analysis import pending_note
from dashboard.components.controls import search_box
from dashboard.components.corrections import (
    SOURCES,
    bank_category_button,
    correction_dialog,
    party_button,
    sent_to_compliance,
)
from dashboard.components.effects import keep_in_link, notify, redraw
from dashboard.components.layout import card, heading
from dashboard.components.states import Query, empty_state, no_transactions, run_page
from dashboard.components.tables import (
    Column,
    Page,
    filtered_pager,
    page_number,
    page_store,
    table,
    two_lines,
)
from dashboard.context import Scope, view_of
from dashboard.links import client_link, link, sealed, whole_number
from pipeline.core import formats
from pipeline.core.category_names import Category
from pipeline.ledger.corrections import label_of
from pipeline.parties import suggest_category
from pipeline.services.casework.corrections import may_change, undo_correction
from pipeline.store.kinds import Corrects
from pipeline.views.client import ClientView
from pipeline.views.concerns import book_coverage
from pipeline.views.corrections import changes_of, label_in_words, subject_of
from pipeline.views.parties import bank_categories, find_parties, unknown_parties
from pipeline.views.run_view import RunView

QUEUE_ROWS = 10
ACTION = Column("Action", numeric=True, optional=True)
MONEY = [Column("Payments", numeric=True), Column("Paid", numeric=True), ACTION]


@run_page
def layout(view: RunView, query: Query) -> object:
    if view.summary.spending is None:
        return no_transactions(view, "parties")
    coverage = book_coverage(view)
    if coverage["clients"] and not coverage["with_payees"]:
        advice = "Securities are not payees. Add bank statements on the Data page to see whom clients pay."
        return empty_state(
            "This book has only portfolios", advice, "Add files", link("/data", book=view.book.id)
        )
    search = search_box(
        "party-search", view, query, label="Find a payee or payer", placeholder="Any part of the name"
    )
    return [
        heading(
            f"{formats.percent(coverage['categorised'])} of spending is categorised",
            "Label any payee or payer that was not recognised, and their transactions get a category.",
        ),
        pending_note(view.of_book) if view.is_latest else None,
        card(
            html.Span(id="party-title"),
            html.Div(id="party-table"),
            subtitle="The largest first, over all the dates in the book.",
            tools=html.Div(search, className="filters"),
        ),
        _corrections(view),
        _bank_categories(view),
        page_store("party-page", query.get("page"), query.get("search", "").strip()),
        dcc.Store(id="party-client", data=whole_number(query.get("client"))),
        action_store("correction-undo"),
        correction_dialog(),
    ]


@callback(
    May.READ,
    Output("party-title", "children"),
    Output("party-table", "children"),
    Input("party-search", "value"),
    Input("party-page", "data"),
    State("party-client", "data"),
    State("scope", "data"),
)
def show_parties(search: str, paging: list, key: int | None, scope: Scope) -> tuple[str, object]:
    view, search = view_of(scope), search.strip()
    client = ClientView.open(view, key) if key else None
    is_queue = not (search or client)
    found = (
        unknown_parties(view)
        if is_queue
        else find_parties(view.of_client(client.key) if client else view, search)
    )
    page = Page(page_number(paging, search), len(found), QUEUE_ROWS)
    keep_in_link(search=search, page=page.current)
    if not len(found):
        if not is_queue:
            return "No name matches", empty_state("Nothing found", "Try a shorter part of the name.")
        return "Nothing is left to label", html.P("Search for a name to change its label.", className="muted")
    if client:
        title = f"{formats.count(len(found), 'payee or payer', 'payees and payers')} of {client.identity['label']}"
    elif search:
        title = formats.count(len(found), "name matches", "names match")
    else:
        total = formats.money(pc.sum(pc.add(found["paid"], found["received"])).as_py(), view.book.currency)
        title = f"{formats.count(len(found), 'name')} to label, covering {total}"
    waiting = {
        (each.client_key, each.party): changes_of(each)
        for each in view.of_book.corrections
        if each.applies_to == Corrects.PARTY and each.id not in view.run.rule_ids
    }
    columns = [
        Column("Name"),
        Column("Client"),
        Column("Read as", optional=True),
        Column("Transactions", numeric=True),
        Column("Paid", numeric=True, optional=True),
        Column("Received", numeric=True, optional=True),
        ACTION,
    ]
    rows = [
        _party(view, row, waiting, not is_queue) for row in found.slice(page.offset, page.size).to_pylist()
    ]
    return title, [table(columns, rows, "Parties"), filtered_pager("party-page", page, search)]


def _party(view: RunView, row: dict, waiting: dict[tuple[int | None, str], str], is_found: bool) -> list:
    money, text = formats.in_currency(view.book.currency), row["text"] or ""
    name, key = row["party"] or "Nobody is named", row["client"]
    meaning: Component | None
    if change := waiting.get((key, row["party"] or text)) or waiting.get((None, row["party"] or text)):
        meaning = two_lines(change, "From the next run")
    else:
        label = label_in_words(label_of(row["kind"], row["category"]))
        meaning = two_lines(label, SOURCES.get(row["source"])) if is_found else None
    client = dcc.Link(_name_of(view, key), href=client_link(view, key, party=sealed(row["party_id"])))
    return [
        two_lines(name, text if text.casefold() != name.casefold() else None),
        two_lines(
            client, f"and {formats.count(row['clients'] - 1, 'other')}" if row["clients"] > 1 else None
        ),
        meaning,
        formats.digits(row["transactions"]),
        money(row["paid"]) if row["paid"] else None,
        money(row["received"]) if row["received"] else None,
        party_button(view, key, row["row"], "Change" if is_found or change else "Label", "button small"),
    ]


def _name_of(view: RunView, key: int) -> str:
    client = ClientView.open(view, key)
    return client.identity["label"] if client else "A client who is not in this run"


def _bank_categories(view: RunView) -> Component | None:
    mapped = view.of_book.mappings

    def meaning(name: str) -> list[str]:
        if name in mapped:
            return ["Ignored" if mapped[name] == Category.UNCATEGORISED else mapped[name], "Your mapping"]
        category, is_clear = suggest_category(name)
        if category is None:
            return ["Ignored", "No suggestion"]
        return [
            category,
            "A clear match" if is_clear else "Suggested: used only when the party is unknown",
        ]

    rows = [
        [
            row["name"],
            *meaning(row["name"]),
            formats.digits(row["payments"]),
            formats.money(row["spend"], view.book.currency),
            bank_category_button(view, row["name"]),
        ]
        for row in bank_categories(view)
    ]
    if not rows:
        return None
    return card(
        "The files’ own categories",
        table(
            [Column("In the file"), Column("Read as"), Column("Why"), *MONEY],
            rows,
            "The files’ own categories",
        ),
        subtitle="Map a name once, and the book remembers it. A clear or mapped name outranks the text.",
    )


def _corrections(view: RunView) -> Component | None:
    """Those for the whole book can name any client's payees, so a manager sees only their own clients'."""
    shown = [each for each in view.of_book.corrections if each.client_key is not None or may(May.OVERSEE)]
    rows = [
        [
            subject_of(each),
            "Every client" if each.client_key is None else _name_of(view, each.client_key),
            changes_of(each),
            two_lines(formats.moment(each.created_at), each.actor),
            action("Undo", "correction-undo", each.id, "button small")
            if may(May.CORRECT) and may_change(view, each)
            else None,
        ]
        for each in reversed(shown)
    ]
    if not rows:
        return None
    listed = table(["Name", "For", "Correction", "Made", ACTION], rows, "Corrections")
    return card(f"{formats.count(len(rows), 'correction')} in force", html.Div(listed, className="scrolling"))


@on_action(May.CORRECT, "correction-undo", State("scope", "data"))
def undo(correction_id: int, scope: Scope) -> None:
    told = sent_to_compliance(undo_correction(view_of(scope), correction_id))
    notify(f"Undone, from the next run.{told}")
    redraw()
