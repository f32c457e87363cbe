"""The Transactions tab: find any payment, with a total and an export."""

from itertools import islice
from typing import Any

import dash_mantine_components as dmc
from dash import Input, Output, State, ctx, dcc, html, no_update
from dash.development.base_component import Component

from dashboard.access.permissions import May, callback
from dashboard.components.controls import date_input, filter_select
from dashboard.components.effects import keep_in_link
from dashboard.components.layout import card
from dashboard.components.states import Query, empty_state
from dashboard.components.tables import (
    Column,
    Page,
    date_cell,
    filtered_pager,
    page_number,
    page_store,
    table,
)
from dashboard.context import open_client
from dashboard.links import export_link, iso_date, seals
from dashboard.payment_filters import payment_filter
from pipeline.core import formats
from pipeline.core.tax_years import named_years
from pipeline.views.client import ClientView
from pipeline.views.payments import MONEY_IN, MONEY_OUT, ORDERS, Payments

FILTERS = ("words", "party", "account", "flow", "least", "most", "from", "to")
# Not what is typed, which a browser's history would keep.
IN_LINK = ("party", "account", "flow", "from", "to")
MOST_PARTIES = 1000  # The smaller ones are found by their words.
COLUMNS: list[Column | str] = [
    Column("Date", sort="-date"),
    "Who",
    Column("Description", optional=True),
    Column("Account", optional=True),
    "Kind",
    Column("Amount", numeric=True, sort="-amount"),
]


def payments_tab(client: ClientView, query: Query) -> list:
    controls = _controls(client, query)
    for name, control in controls.items():
        control.name = name

    exports = [
        html.Button(label, formAction=export_link(client.view, file, client=client.key), className="button")
        for label, file in (("Export CSV", "transactions.csv"), ("Export Excel", "transactions.xlsx"))
    ]
    # It is posted, so that the words stay out of the list of downloads. Enter presses a form's first button.
    form = html.Form(
        [html.Button(disabled=True, hidden=True), *controls.values(), html.Div(exports, className="tools")],
        method="POST",
        noValidate=True,
        className="payment-filters",
    )
    return [
        form,
        html.Div(id="payment-list"),
        dcc.Store(id="payment-sort", data="-date"),
        page_store("payment-page", 1, None),
    ]


def _controls(client: ClientView, query: Query) -> dict[str, Any]:
    choices = Payments(client).choices
    named = dict(zip(map(str, seals(choices.subjects)), choices.subjects.values(), strict=True))
    parties = dict(islice(named.items(), MOST_PARTIES))
    parties |= {seal: named[seal] for seal in [query.get("party")] if seal in named}
    accounts = dict(zip(seals(choices.accounts), choices.accounts, strict=True))
    years = named_years(*choices.days, client.view.book.locale) if choices.days else {}
    periods = {f"{first}/{last}": name for name, (first, last) in years.items()}
    period = f"{query.get('from')}/{query.get('to')}"
    party = filter_select("payment-party", "Payee, payer or security", parties, query.get("party"))
    party.limit = 100  # Drawn at once. Typing narrows them all.
    return {
        "words": dmc.TextInput(
            id="payment-words",
            label="Find",
            placeholder="Name or reference",
            value="",
            debounce=250,
            autoComplete="off",
        ),
        "party": party,
        "account": filter_select("payment-account", "Account", accounts, query.get("account")),
        "flow": filter_select(
            "payment-flow", "Kind", [MONEY_OUT, MONEY_IN, *choices.flows], query.get("flow")
        ),
        "least": _amount_input("payment-least", "Amount from"),
        "most": _amount_input("payment-most", "Amount to"),
        "year": filter_select("payment-year", "Year", periods, period if period in periods else None),
        "from": date_input("payment-from", "From", iso_date(query.get("from"))),
        "to": date_input("payment-to", "To", iso_date(query.get("to"))),
    }


def _amount_input(id: str, label: str) -> dmc.TextInput:
    number = {"type": "number", "min": 0, "step": "any"}
    return dmc.TextInput(id=id, label=label, value="", debounce=250, autoComplete="off", inputProps=number)


@callback(
    May.READ,
    Output("payment-year", "value"),
    Output("payment-from", "value"),
    Output("payment-to", "value"),
    Input("payment-year", "value"),
    Input("payment-from", "value"),
    Input("payment-to", "value"),
    prevent_initial_call=True,
)
def match_year_and_dates(year: str | None, first: str | None, last: str | None) -> tuple:
    if ctx.triggered_id == "payment-year":
        return no_update, *(year or "/").split("/")
    return year if year == f"{first}/{last}" else None, no_update, no_update


@callback(
    May.READ,
    Output("payment-list", "children"),
    Input("payment-page", "data"),
    Input("payment-sort", "data"),
    *(Input(f"payment-{name}", "value") for name in FILTERS),
    State("scope", "data"),
    State("client", "data"),
)
def list_payments(paging: list, order: str, *rest: Any) -> Component:
    *typed, scope, key = rest
    values, payments = dict(zip(FILTERS, typed, strict=True)), Payments(open_client(scope, key))
    chosen, order = payment_filter(payments, values), order if order in ORDERS else "-date"
    keep_in_link(**{name: values[name] for name in IN_LINK})
    totals, currency = payments.totals(chosen), payments.client.view.book.currency
    if not totals["count"]:
        return card(None, empty_state("No transactions match", "Try fewer words, or clear a filter."))
    page = Page(page_number(paging, (typed, order)), totals["count"])
    rows = [_cells(row, currency) for row in payments.page(chosen, order, page.offset, page.size)]
    title, subtitle = _total(totals, currency)
    return card(
        title,
        table(COLUMNS, rows, "Transactions", ("payment-sort", order)),
        filtered_pager("payment-page", page, (typed, order)),
        subtitle=subtitle,
    )


def _total(totals: dict[str, Any], currency: str | None) -> tuple[str, str]:
    def money(amount: float) -> str:
        return formats.money(abs(amount), currency, exact=True)

    paid, received, moved = totals["paid"], totals["received"], totals["moved"]
    sides = [paid and f"{money(paid)} paid out", received and f"{money(received)} received"]
    remarks = [
        f"{formats.count(totals['count'], 'transaction')}, {formats.period(totals['first'], totals['last'])}",
        paid and received and f"{money(paid - received)} {'out' if paid > received else 'in'}, net",
        moved and f"{money(moved)} of what was paid out went to their own accounts or investments",
    ]
    return " and ".join(filter(None, sides)) or "No money moved", ". ".join(filter(None, remarks)) + "."


def _cells(row: dict[str, Any], currency: str | None) -> list:
    amount = row["amount"] or 0
    is_converted = row["original_amount"] is not None and row["original_currency"] != currency
    remarks = [
        formats.money(abs(row["original_amount"]), row["original_currency"], exact=True)
        if is_converted
        else "",
        "received" if amount < 0 else "",
    ]
    shown = formats.money(abs(amount), currency, exact=True)
    return [
        date_cell(row["date"]),
        row["party"],
        row["text"] or None,
        row["account"] or None,
        row["entry_type"] or row["flow"],
        html.Span([shown, " ", html.Small(", ".join(filter(None, remarks)))], className="two-lines"),
    ]
