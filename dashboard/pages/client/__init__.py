"""Client: one client's categories, heatmaps and transactions, and their place among their peers."""

from dash import html
from dash.development.base_component import Component

from dashboard import formats
from dashboard.components.controls import segment_tag
from dashboard.components.corrections import correction_dialog
from dashboard.components.layout import facts, heading, note
from dashboard.components.reviews import review_dialog
from dashboard.components.states import Query, run_page
from dashboard.context import open_client
from dashboard.pages.client.concerns import concerns_card
from dashboard.pages.client.peers import peers_card
from dashboard.pages.client.spending import spending_section
from pipeline.store.queries.client import ClientView
from pipeline.store.view import RunView


@run_page
def layout(view: RunView, query: Query) -> object:
    client = open_client({"book": view.book.id, "run": view.run.id}, query.get("client"))
    return [
        heading(client.person["label"], _identity(client), _facts(client)),
        *_caveats(client),
        concerns_card(client) if client.history else None,
        spending_section(client, query) if client.history else None,
        peers_card(client),
        review_dialog(),
        correction_dialog(),
    ]


def _identity(client: ClientView) -> list:
    person, view = client.person, client.view
    parts = [
        person["name"] and person["client_id"],
        person["manager"] and f"Managed by {person['manager']}",
        client.place and len(view.segment_names) > 1 and segment_tag(view, client.place["segment"]),
        view.book.simulated and "Simulated client",
    ]
    return [html.Span(part, className="part") for part in parts if part]


def _facts(client: ClientView) -> Component | None:
    history, currency = client.history, client.view.book.currency
    if not history:
        return None
    return facts(
        {
            "Typical week": formats.money(history["typical_week"], currency),
            "Spent": formats.money(history["spend"], currency),
            "Categorised": formats.percent(history["categorised"]) if history["spend"] else formats.BLANK,
            "History": formats.count(int(history["weeks"]), "week"),
        }
    )


def _caveats(client: ClientView) -> list[Component]:
    history = client.history
    if not history:
        return [
            note(
                "The book has no transactions for this client. Add their statements on the Data page to see heatmaps."
            )
        ]
    lines = [
        history["shortfall"] and f"{history['shortfall']}, so no category can be called Clear.",
        history["posting_days"]
        and "This bank gives the day that it posted a payment, not the day of purchase. Weekends show as “no data”, "
        "and the weekdays say nothing about the client.",
    ]
    return [note(line) for line in lines if line]
