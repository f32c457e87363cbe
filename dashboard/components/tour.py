"""A five-minute walk through the demo's story, in a bar at the foot of the page."""

from datetime import date, timedelta
from typing import Any, NamedTuple

from dash import Input, Output, State, dcc, html, set_props
from dash.development.base_component import Component

from dashboard.access.permissions import May, callback, enter_book, may
from dashboard.components.actions import action, action_store, attributes, on_action
from dashboard.components.effects import go_to
from dashboard.components.job_bar import wake
from dashboard.links import link, sealed
from pipeline.core.errors import NotFound
from pipeline.demo.book import cast_of, demo_book, ensure_demo
from pipeline.services.opening import get_store
from pipeline.store.records import Book

CLOSED = -1


class TourStep(NamedTuple):
    title: str
    text: str
    href: str
    needs: May = May.READ


def tour_bar() -> Component:
    return html.Aside(
        [
            html.P(id="tour-text", role="status"),
            action("Reset the demo", "demo-reset", id="tour-reset"),
            action("Step back", "tour-go", "back", id="tour-back"),
            action("Next step", "tour-go", "next", id="tour-next"),
            action("Close", "tour-go", "close", "link"),
            dcc.Store(id="tour-step", data=CLOSED, storage_type="session"),
            action_store("tour-go"),
            action_store("demo-reset"),
        ],
        id="tour",
        hidden=True,
        **attributes(aria_label="Tour"),
    )


def tour_button() -> Component:
    return action("Tour", "tour-go", "start", "button small")


def _steps(book: Book, cast: dict[str, Any]) -> list[TourStep]:
    def page(path: str, **parameters: object) -> str:
        return link(path, book=book.id, **parameters)

    def client(role: str, **parameters: object) -> str:
        return page(f"/clients/{cast[role]['key']}", **parameters)

    friend, renovation, lunches, card = (
        cast[role]["name"] for role in ("friend", "renovation", "lunches", "card")
    )
    building = cast["building"]
    built = date.fromisoformat(cast["built"])
    return [
        TourStep(
            "A private bank",
            f"Each dot is a simulated client. {friend} sits among the retired, and her ring marks a concern.",
            page("/segments", client=cast["friend"]["key"]),
        ),
        TourStep(
            "Monday morning",
            f"The worklist says who needs a call, and why. {friend} already has a case, and is back as Worse.",
            page("/", show="worse"),
        ),
        TourStep(
            "Money going to someone",
            "Her heatmap shows payments to one man, ever larger and closer together.",
            client("friend") + "#explorer",
        ),
        TourStep(
            "Her case",
            "Her manager rang, and compliance answered. The sums have grown since, so the next step is yours.",
            page(f"/cases/{cast['case']}"),
        ),
        TourStep(
            "Five months ago",
            "Before it began, she was offered a Lombard loan. Here is the answer then, and today’s.",
            client("friend", decision=cast["decision"]),
        ),
        TourStep(
            "The board’s report",
            "Every concern, case and decision of 13 weeks, beside the 13 before. It names no client.",
            page("/report", **{"from": built - timedelta(weeks=13, days=-1), "to": built}),
            May.REPORT,
        ),
        TourStep(
            "A renovation",
            f"{renovation} has paid a builder far more. It is noted as building work, and raises nothing.",
            client("renovation", event=building.get("event"), about=sealed(building.get("about"))),
        ),
        TourStep(
            "What the published score adds",
            f"{lunches} has always lunched out, so no sign of change would see it. The score finds the habit, "
            "which is no concern.",
            client("lunches", category="Restaurant"),
        ),
        TourStep(
            "An untidy file",
            "Try the sample, which has title rows, decimal commas and a pending payment. Then analyse it.",
            page("/data"),
            May.UPLOAD,
        ),
        TourStep(
            "What it shows",
            f"Once the sample is analysed, {card} is new on the worklist, with heavy gambling on that card.",
            page("/", show="new"),
            May.UPLOAD,
        ),
    ]


def _tour() -> tuple[Book | None, list[TourStep]]:
    """It has no steps until the demo is built, nor for a demo that an earlier version built."""
    book = demo_book(get_store())
    cast = book and cast_of(get_store(), book)
    if not (book and cast and "building" in cast):
        return book, []
    enter_book(book)
    return book, [step for step in _steps(book, cast) if may(step.needs)]


@callback(
    May.READ,
    Output("tour", "hidden"),
    Output("tour-text", "children"),
    Output("tour-back", "disabled"),
    Output("tour-next", "disabled"),
    Output("tour-reset", "hidden"),
    Input("tour-step", "data"),
    Input("place", "data"),
    prevent_initial_call=True,
)
def show_step(number: int, place: dict | None) -> tuple:
    book, steps = _tour() if number != CLOSED else (None, [])
    if not (book and steps and place and place["book"] == book.id):
        return True, None, True, True, True
    number = min(number, len(steps) - 1)  # The tab may have been left by someone whose role has more steps.
    step, is_last = steps[number], number == len(steps) - 1
    text = [html.Strong(f"{number + 1} of {len(steps)}. {step.title}. "), step.text]
    return False, text, not number, is_last, not is_last


@on_action(May.READ, "tour-go", State("tour-step", "data"))
def move(way: str, number: int) -> None:
    if way == "close":
        return set_props("tour-step", {"data": CLOSED})
    book, steps = _tour()
    if book and not steps and cast_of(get_store(), book):
        raise NotFound("The tour needs this version’s demo. Choose Reset the demo, under More.")
    if not steps:
        raise NotFound("The tour starts once the demo is ready, in a few seconds.")
    number = min(max({"start": 0, "back": number - 1, "next": number + 1}[way], 0), len(steps) - 1)
    set_props("tour-step", {"data": number})
    return go_to(steps[number].href)


@on_action(May.NOTE, "demo-reset")
def reset(_: bool) -> None:
    book = ensure_demo(get_store(), afresh=True)
    set_props("tour-step", {"data": CLOSED})
    wake()
    go_to(link("/", book=book.id))
