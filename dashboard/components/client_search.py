"""Find a client by part of their name or id, from any page."""

import dash_mantine_components as dmc
from dash import Input, Output, State, html, set_props
from dash.development.base_component import Component

from dashboard.access.permissions import May, callback
from dashboard.components.actions import action_store, attributes, on_action
from dashboard.components.effects import go_to
from dashboard.context import open_view
from dashboard.links import client_link
from pipeline.core import formats
from pipeline.core.errors import NotAnalysed, NotFound
from pipeline.views.client_search import find_clients, only_match


def client_search() -> list[Component]:
    box = dmc.Select(
        id="client-search",
        placeholder="Find a client",
        searchable=True,
        filter={"function": "keepAll"},  # The server has already matched, ignoring accents.
        nothingFoundMessage="No client has that name or id",
        rightSection=html.Span(className="icon search"),
        comboboxProps={"width": 340, "position": "bottom-end"},
        maxDropdownHeight=340,
        **attributes(aria_label="Find a client by name or id"),
    )
    return [box, action_store("client-search-enter")]


@callback(
    May.READ,
    Output("client-search", "data"),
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


@on_action(May.READ, "client-search-enter", State("place", "data"))
def open_typed_client(text: str, place: dict) -> None:
    """Text that could mean several clients leaves their list open."""
    view = open_view(place["book"], place["run"])
    if text.strip() and (key := only_match(find_clients(view, text))) is not None:
        set_props("client-search", {"searchValue": ""})
        go_to(client_link(view, key))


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
        go_to(client_link(open_view(place["book"], place["run"]), int(key)))
    return None, ""
