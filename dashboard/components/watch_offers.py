"""Offer compliance the payees of confirmed cases, for the watch list."""

from collections.abc import Iterable

from dash import dcc, html
from dash.development.base_component import Component

from dashboard.access.permissions import May, current_viewer, may
from dashboard.components.actions import action, action_store, on_action
from dashboard.components.analysis import start_analysis
from dashboard.components.effects import notify, redraw
from dashboard.components.layout import card
from dashboard.components.tables import Column, table
from dashboard.context import book_view
from dashboard.links import link
from pipeline.core import formats
from pipeline.intake.watch_list import Payee, checked_payee
from pipeline.services.casework.watch_list import keep_off_list, watch
from pipeline.views.books import BookView
from pipeline.views.cases import Case
from pipeline.views.run_view import RunView
from pipeline.views.watch_list import offers


def watch_offers(view: RunView, cases: Iterable[Case]) -> Component | None:
    if not may(May.OVERSEE) or not (offered := offers(view, cases)):
        return None
    rows = [
        [
            payee.name or None,
            payee.number or None,
            dcc.Link(case.identity["label"], href=link(f"/cases/{case.id}", book=view.book.id)),
            _choices({"book": view.book.id, **payee._asdict()}),
        ]
        for payee, case in offered
    ]
    columns = [
        Column("Payee", optional=True),
        Column("Account", optional=True),
        Column("Confirmed case"),
        Column("Action", numeric=True),
    ]
    return card(
        "Protect other clients",
        html.Div(
            [
                table(columns, rows, "Payees of confirmed cases"),
                *map(action_store, ("watch-offer", "watch-dismiss")),
            ]
        ),
        subtitle="List a payee to find who else paid them. Other managers are not told whose case it was.",
        kind="stacking",
    )


def _choices(offer: dict) -> list[Component | str]:
    question = "Stop offering this payee? You can still add them on the watch list’s page."
    return [
        action("Add to the watch list", "watch-offer", offer, "button small"),
        " ",
        action("Dismiss", "watch-dismiss", offer, "button small", question),
    ]


@on_action(May.OVERSEE, "watch-dismiss")
def dismiss_offer(offer: dict) -> None:
    of_book, payee = book_view(offer["book"]), Payee(offer["name"], offer["number"])
    keep_off_list(of_book.store, of_book.book.id, payee, current_viewer().name)
    notify("Dismissed. This payee will not be offered again.")
    redraw()


@on_action(May.OVERSEE, "watch-offer")
def accept_offer(offer: dict) -> None:
    of_book, payee = book_view(offer["book"]), checked_payee(offer["name"], offer["number"])
    after_adding(of_book, watch(of_book.store, of_book.book.id, [payee], current_viewer().name))


def after_adding(of_book: BookView, added: int) -> None:
    if added:
        analyse_after(of_book, f"{formats.count(added, 'payee')} added to the watch list.")
    else:
        notify("Already on the watch list. Nothing was added.")
        redraw()


def analyse_after(of_book: BookView, change: str) -> None:
    if of_book.has_files:
        start_analysis(of_book.book.id)
    notify(f"{change} The book is being analysed again." if of_book.has_files else change)
    redraw()
