"""Rename a book, state its currency, choose its locale, or delete it."""

from datetime import date

import dash_mantine_components as dmc
from babel import Locale
from dash import State, html
from dash.development.base_component import Component

from dashboard.access.permissions import May, current_viewer
from dashboard.components.actions import action, action_store, on_action
from dashboard.components.controls import select
from dashboard.components.effects import errors_beside, go_to, notify, redraw
from dashboard.components.layout import disclosure
from dashboard.components.readmitting import readmit_form
from dashboard.context import open_book
from dashboard.pages.data.adding import currency_select
from pipeline.core import formats
from pipeline.core.locales import LOCALES, in_locale
from pipeline.services.admin.books import delete_book, edit_book, set_locale
from pipeline.services.opening import get_store
from pipeline.store.records import Book


def settings_card(book: Book) -> Component:
    warning = f"Delete “{book.name}”, with all its files and runs? This cannot be undone."
    form = [
        dmc.TextInput(id="settings-name", label="Name", value=book.name),
        currency_select("settings-currency", book.currency, disabled=bool(book.currency)),
        select(
            "settings-locale",
            "Dates, numbers and paper",
            _locales(),
            book.chosen_locale,
            placeholder="As suits the currency",
            w=360,
            clearable=True,
        ),
        action("Save", "settings-save-pressed", kind="button"),
        action_store("settings-save-pressed"),
        action("Delete this book", "book-delete", True, "button danger", warning),
    ]
    return disclosure(
        html.H2("Book settings"),
        html.Div(form, className="filters"),
        readmit_form(book),
        action_store("book-delete"),
        kind="card",
    )


def _locales() -> dict[str, str]:
    """Each with an example."""
    names = {}
    for locale in LOCALES:
        with in_locale(locale):
            example = f"{formats.day(date(2026, 12, 31))} · {formats.digits(123456.7)}"
        names[locale] = f"{Locale.parse(locale).territory_name} · {example}"
    return names


@on_action(
    May.ADMINISTER,
    "settings-save-pressed",
    State("settings-name", "value"),
    State("settings-currency", "value"),
    State("settings-locale", "value"),
    State("data-book", "data"),
)
@errors_beside(name="settings-name")
def save(_: int, name: str, currency: str | None, locale: str | None, book_id: str) -> None:
    edit_book(get_store(), open_book(book_id).id, name, currency)
    set_locale(get_store(), book_id, locale)
    notify("Saved.")
    redraw()


@on_action(
    May.ADMINISTER,
    "book-delete",
    State("data-book", "data"),
)
def delete(_: bool, book_id: str) -> None:
    delete_book(get_store(), open_book(book_id).id, current_viewer().name)
    notify("The book has been deleted.")
    go_to("/")
