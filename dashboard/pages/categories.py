"""Categories: merchants by money, uncategorised first, and the firm's corrections."""

import dash_mantine_components as dmc
from dash import Input, Output, State, html
from dash.development.base_component import Component

from dashboard.access.permissions import May, callback, may
from dashboard.components.actions import action, action_store, on_action
from dashboard.components.analysis import pending_note
from dashboard.components.controls import badge, filter_select
from dashboard.components.corrections import CHOICES, SOURCES, correction_button, correction_dialog
from dashboard.components.effects import keep_in_link, redraw
from dashboard.components.layout import card, heading
from dashboard.components.states import Query, empty_state, no_transactions, run_page
from dashboard.components.tables import (
    PAGE_ROWS,
    Column,
    Page,
    filtered_pager,
    page_number,
    page_store,
    table,
)
from dashboard.context import Scope, view_of
from pipeline.core import formats
from pipeline.core.category_names import Category
from pipeline.parties import suggest_category
from pipeline.services.admin.corrections import undo_rule
from pipeline.store.records import CategoryRule
from pipeline.views.concerns import book_coverage
from pipeline.views.merchants import bank_categories, merchants
from pipeline.views.run_view import RunView

MONEY = [
    Column("Payments", numeric=True),
    Column("Paid", numeric=True),
    Column("Action", numeric=True, optional=True),
]


@run_page
def layout(view: RunView, query: Query) -> object:
    if view.summary.spending is None:
        return no_transactions(view, "merchants")
    rules = view.of_book.rules
    filters = [
        dmc.TextInput(
            id="merchant-search",
            label="Merchant",
            placeholder="Any part of the name",
            value=query.get("search", ""),
            debounce=250,
        ),
        filter_select("merchant-category", "Category", CHOICES, query.get("category")),
    ]
    return [
        heading(
            f"{formats.percent(book_coverage(view)['categorised'])} of spending is categorised",
            "A wrong category is worse than none, so whatever is uncertain is left for you to correct.",
        ),
        pending_note(view.of_book) if view.is_latest else None,
        card(
            "Merchants",
            html.Div(id="merchant-table"),
            subtitle="Uncategorised first, and then by money, over all the dates in the book.",
            tools=html.Div(filters, className="filters"),
        ),
        _bank_categories(view),
        _corrections(rules) if may(May.OVERSEE) else None,  # They can name any client's payees.
        page_store("merchant-page", query.get("page"), (query.get("search", ""), query.get("category"))),
        action_store("rule-undo"),
        correction_dialog(),
    ]


@callback(
    May.READ,
    Output("merchant-table", "children"),
    Input("merchant-search", "value"),
    Input("merchant-category", "value"),
    Input("merchant-page", "data"),
    State("scope", "data"),
)
def show_merchants(search: str, category: str | None, held: list, scope: Scope) -> object:
    view, number = view_of(scope), page_number(held, (search, category))
    found, total = merchants(view, search, category, PAGE_ROWS, (number - 1) * PAGE_ROWS)
    if not found and number > 1:  # A link to a page past the end.
        number, (found, total) = 1, merchants(view, search, category, PAGE_ROWS, 0)
    keep_in_link(search=search, category=category, page=number)
    if not found:
        return empty_state(
            "No merchants",
            "Clear the filters."
            if search or category
            else "The files name none: their own categories are used.",
        )
    pending = {
        rule.text: rule.category
        for rule in view.of_book.rules
        if rule.applies_to == "merchant" and rule.id not in view.run.rule_ids
    }
    rows = [
        [
            html.Span(
                [
                    row["merchant_key"],
                    html.Small(row["example"])
                    if row["example"].casefold() != row["merchant_key"].casefold()
                    else None,
                ],
                className="two-lines",
            ),
            badge(row["category"]) if row["category"] == Category.UNCATEGORISED else row["category"],
            f"{pending[row['merchant_key']]} from the next run"
            if row["merchant_key"] in pending
            else SOURCES.get(row["source"]),
            *_money(view, row),
            correction_button("merchant", row["merchant_key"])
            if view.is_latest and may(May.ADMINISTER)
            else None,
        ]
        for row in found
    ]
    return [
        table(
            [Column("Merchant"), Column("Category"), Column("From", optional=True), *MONEY], rows, "Merchants"
        ),
        filtered_pager("merchant-page", Page(number, total), (search, category)),
    ]


def _money(view: RunView, row: dict) -> list[str]:
    return [f"{row['payments']:,}", formats.money(row["spend"], view.book.currency)]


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
            "A clear match" if is_clear else "Suggested: used only when the merchant is unknown",
        ]

    rows = [
        [
            row["name"],
            *meaning(row["name"]),
            *_money(view, row),
            correction_button("bank_category", row["name"])
            if view.is_latest and may(May.ADMINISTER)
            else None,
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
        subtitle="Map a name once, and the book remembers it. A clear or mapped name outranks the merchant.",
    )


def _corrections(rules: list[CategoryRule]) -> Component | None:
    rows = [
        [
            rule.text,
            rule.category,
            f"{formats.moment(rule.created_at)}, by {rule.actor}",
            action("Undo", "rule-undo", rule.id, "button small") if may(May.ADMINISTER) else None,
        ]
        for rule in reversed(rules)
    ]
    columns = [
        Column("Name"),
        Column("Category"),
        Column("Made"),
        Column("Action", numeric=True, optional=True),
    ]
    return (
        card("Your corrections", html.Div(table(columns, rows, "Corrections"), className="scrolling"))
        if rows
        else None
    )


@on_action(May.ADMINISTER, "rule-undo", State("scope", "data"))
def undo(rule_id: int, scope: Scope) -> None:
    view = view_of(scope)
    undo_rule(view.store, view.book.id, rule_id, view.viewer.name)
    redraw()
