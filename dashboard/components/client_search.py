"""Find a client, a payee or a security by part of a name or id, from any page."""

import dash_mantine_components as dmc
from dash import ClientsideFunction, Input, Output, State, clientside_callback, dcc, html, set_props
from dash.development.base_component import Component

from dashboard.access.permissions import May, callback
from dashboard.components.actions import action_store, attributes, on_action
from dashboard.components.effects import go_to
from dashboard.context import open_view
from dashboard.links import client_link, payee_link, run_link, sealed
from pipeline.core import formats
from pipeline.core.errors import NotAnalysed, NotFound
from pipeline.views.client_search import find_clients, only_match
from pipeline.views.payees import find_payees
from pipeline.views.run_view import RunView

NOTHING_FOUND = "No client, payee or security has that name or id"
PAYEE = "payee "  # Starts the value of an option that is no client.


def client_search() -> list[Component]:
    box = dmc.Select(
        id="client-search",
        placeholder="Find a client or payee",
        searchable=True,
        filter={"function": "keepAll"},  # The server has already matched, ignoring accents.
        nothingFoundMessage=NOTHING_FOUND,
        rightSection=html.Span(className="icon search"),
        comboboxProps={"width": 340, "position": "bottom-end", "shadow": "md"},
        maxDropdownHeight=340,
        **attributes(aria_label="Find a client, payee or security"),
    )
    return [
        box,
        action_store("client-search-enter"),
        dcc.Store(id="found-clients"),
        dcc.Store(id="found-payees"),
    ]


# Clients are shown without waiting for a run's payees to be listed.
clientside_callback(
    ClientsideFunction("clientlens", "joinOptions"),
    Output("client-search", "data"),
    Input("found-clients", "data"),
    Input("found-payees", "data"),
    prevent_initial_call=True,
)


@callback(
    May.READ,
    Output("found-clients", "data"),
    Input("client-search", "searchValue"),
    Input("place", "data"),
    prevent_initial_call=True,
)
def suggest_clients(text: str | None, place: dict) -> list[dict]:
    try:
        found = find_clients(open_view(place["book"], place["run"]), text or "")
    except (NotFound, NotAnalysed):
        return []
    options = [
        {"value": str(each["client"]), "label": " · ".join(filter(None, [each["name"], each["client_id"]]))}
        for each in found
    ]
    if len(found) < 2:
        return options
    matches = found[0]["matches"]
    title = (
        f"The first {len(found)} of {formats.digits(matches)} clients. Type more to narrow them."
        if matches > len(found)
        else f"{matches} clients. Choose one."
    )
    return [{"group": title, "items": options}]


@callback(
    May.READ,
    Output("found-payees", "data"),
    Input("client-search", "searchValue"),
    Input("place", "data"),
    running=[(Output("client-search", "nothingFoundMessage"), "Searching…", NOTHING_FOUND)],
    prevent_initial_call=True,
)
def suggest_payees(text: str | None, place: dict) -> list[dict]:
    try:
        found, matches = find_payees(open_view(place["book"], place["run"]), text or "")
    except (NotFound, NotAnalysed):
        return []
    options = [
        {
            "value": f"{PAYEE}{sealed(each['subject'])}",
            "label": f"{each['name']} · {'held by ' if each['is_security'] else ''}"
            + formats.count(each["clients"], "client"),
        }
        for each in found
    ]
    cut = f": the first {len(found)} of {formats.digits(matches)}" if matches > len(found) else ""
    return [{"group": f"Payees and securities{cut}", "items": options}] if found else []


@on_action(May.READ, "client-search-enter", State("place", "data"))
def open_typed_client(text: str, place: dict) -> None:
    """Text that could mean several leaves their list open. A client comes before any payee."""
    view = open_view(place["book"], place["run"])
    if text.strip() and (href := _only_link(view, text)):
        set_props("client-search", {"searchValue": ""})
        go_to(href)


def _only_link(view: RunView, text: str) -> str | None:
    if clients := find_clients(view, text):
        key = only_match(clients)
        return None if key is None else client_link(view, key)
    payees, matches = find_payees(view, text)
    return payee_link(view, payees[0]["subject"]) if matches == 1 else None


@callback(
    May.READ,
    Output("client-search", "value"),
    Output("client-search", "searchValue"),
    Input("client-search", "value"),
    State("place", "data"),
    prevent_initial_call=True,
)
def open_found_client(key: str | None, place: dict) -> tuple[None, str]:
    if key:
        view, seal = open_view(place["book"], place["run"]), str(key).partition(PAYEE)[2]
        go_to(run_link(view, f"/payees/{int(seal)}") if seal else client_link(view, int(key)))
    return None, ""
