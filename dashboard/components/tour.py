"""A five-minute walk through the demo's story, in a bar at the foot of the page."""

from typing import Any, NamedTuple

from dash import Input, Output, State, dcc, html, set_props
from dash.development.base_component import Component

from dashboard.access.permissions import May, callback, enter_book
from dashboard.components.actions import action, action_store, attributes, on_action
from dashboard.components.effects import go_to
from dashboard.components.job_bar import refresh_jobs
from dashboard.links import link
from pipeline.core.errors import NotFound
from pipeline.demo.book import cast_of, demo_book, ensure_demo
from pipeline.services.opening import get_store
from pipeline.store.records import Book

CLOSED = -1


class TourStep(NamedTuple):
    title: str
    text: str
    href: str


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

    friend, lunches, trader = (cast[role]["name"] for role in ("friend", "lunches", "trader"))
    return [
        TourStep(
            "A private bank",
            "These clients are simulated. One page shows who they are, who needs a call, and why.",
            page("/"),
        ),
        TourStep(
            "The circle",
            f"Each cloud is a segment, and each dot a client. {friend} is marked, as she needs a call.",
            page("/segments", client=cast["friend"]["key"]),
        ),
        TourStep(
            "Her heatmap",
            "Each square is a day. Her payments to one man grow larger, and come closer together.",
            client("friend") + "#explorer",
        ),
        TourStep(
            "A contour",
            f"{lunches} lunches out most days. Days that touch are outlined as a contour. "
            "A long one marks a habit, and this one is harmless.",
            client("lunches", category="Restaurant"),
        ),
        TourStep(
            "The risk table",
            "Concerns come first, and then large habits. The score measures habit, so a sudden loss can score low.",
            page("/risk"),
        ),
        TourStep(
            "A portfolio",
            f"{trader}’s portfolio is traded far more than any other. See what that has cost in fees and commission.",
            client("trader", tab="portfolio"),
        ),
        TourStep(
            "A case",
            f"{friend}’s manager rang, and compliance answered. The sums have grown since, so the next step is yours.",
            page(f"/cases/{cast['case']}"),
        ),
    ]


def _tour() -> tuple[Book | None, list[TourStep]]:
    """It has no steps until the demo is built, nor for a demo that an earlier version built."""
    book = demo_book(get_store())
    cast = book and cast_of(get_store(), book)
    if not (book and cast and "trader" in cast):
        return book, []
    enter_book(book)
    return book, _steps(book, cast)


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
    number = min(number, len(steps) - 1)  # The tab may remember a longer tour.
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
    refresh_jobs()
    go_to(link("/", book=book.id))
