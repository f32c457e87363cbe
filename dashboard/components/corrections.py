"""The dialog that corrects a merchant's category, or maps one of a bank's own category names."""

from dash import Input, Output, State, dcc, html, set_props
from dash.development.base_component import Component

from dashboard.access.permissions import May, callback
from dashboard.components.actions import action, action_store, on_action
from dashboard.components.analysis import start_analysis
from dashboard.components.controls import dialog, select
from dashboard.components.effects import notify, redraw
from dashboard.context import Scope, view_of
from pipeline.core import formats
from pipeline.core.category_names import CATEGORIES, Category
from pipeline.core.errors import NotFound
from pipeline.services.admin.corrections import add_rule
from pipeline.store.kinds import Subject
from pipeline.store.records import CategoryRule
from pipeline.views.merchants import find_text, would_move
from pipeline.views.run_view import RunView

CHOICES = sorted(category for category in CATEGORIES if category != Category.INCOME)
SOURCES = {
    "correction": "Your correction",
    "flow": "Still their own money",
    "file": "The file",
    "mcc": "Merchant code",
    "brand": "Known brand",
    "words": "Its wording",
    "model": "Text model",
}


def correction_dialog() -> Component:
    return html.Div([dialog("correction", "Change a category"), action_store("correction-open")])


def correction_button(subject: Subject, name: str, label: str = "Change") -> Component:
    return action(label, "correction-open", {"subject": subject, "name": name}, "link")


@on_action(May.ADMINISTER, "correction-open", State("scope", "data"))
def open_correction(request: dict, scope: Scope) -> None:
    rule = _rule(view_of(scope), request)
    advice = (
        f"Every payment to this merchant, for every client in the book. On statements it reads “{rule.example}”."
        if request["subject"] == "merchant"
        else "Every payment that its file puts under this name. "
        "Choose Uncategorised to ignore the name and go by the merchant."
    )
    form = [
        html.H3(rule.text),
        html.P(advice, className="muted"),
        select(
            "correction-category",
            "New category",
            CHOICES,
            None,
            searchable=True,
            placeholder=f"Now {rule.category}",
        ),
        html.P(id="correction-effect", role="status"),
        html.Div(
            [
                action("Save and analyse", "correction-save", "analyse", "button primary"),
                action("Save, and correct more first", "correction-save", "wait"),
            ],
            id="correction-buttons",
            className="toolbar",
            hidden=True,
        ),
        dcc.Store(id="correction-subject", data=request),
        action_store("correction-save"),
    ]
    set_props("correction", {"children": html.Div(form, className="stack"), "opened": True})


@callback(
    May.ADMINISTER,
    Output("correction-effect", "children"),
    Output("correction-buttons", "hidden"),
    Input("correction-category", "value"),
    State("correction-subject", "data"),
    State("scope", "data"),
)
def preview(category: str | None, request: dict, scope: Scope) -> tuple[str, bool]:
    if not category:
        return "", True
    view = view_of(scope)
    moved = would_move(view, _rule(view, request, category))
    payments, people = formats.count(moved["payments"], "payment"), formats.count(moved["clients"], "client")
    spend = formats.money(moved["spend"], view.book.currency)
    return f"This moves {payments} ({spend}) of {people}, from the next run on. It can be undone.", False


@on_action(
    May.ADMINISTER,
    "correction-save",
    State("correction-category", "value"),
    State("correction-subject", "data"),
    State("scope", "data"),
)
def save_correction(then: str, category: str, request: dict, scope: Scope) -> None:
    view = view_of(scope)
    add_rule(view.store, _rule(view, request, category))
    set_props("correction", {"opened": False})
    if then == "analyse":
        start_analysis(view.book.id)
    else:
        notify("Saved. It applies from the next run.")
    redraw()


def _rule(view: RunView, request: dict, category: str | None = None) -> CategoryRule:
    """By default, with the category that most of the payments have now."""
    found = find_text(view, request["subject"], request["name"])
    if found is None:
        raise NotFound("This run has no payments under that name.")
    return CategoryRule(
        book_id=view.book.id,
        applies_to=request["subject"],
        text=request["name"],
        example=found["merchant"] if request["subject"] == "merchant" else None,
        category=Category(category or found["category"]),
        actor=view.viewer.name,
    )
