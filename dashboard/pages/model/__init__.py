"""Model: what it is for and how well it does, the policy that steers it, and what came of its flags."""

from collections.abc import Callable

from dash import html

from dashboard.components.actions import attributes
from dashboard.components.controls import page_link
from dashboard.components.layout import heading
from dashboard.components.states import Query, run_page
from dashboard.links import run_link
from dashboard.pages.model.card import card_tab
from dashboard.pages.model.outcomes import outcomes_tab
from dashboard.pages.model.policy import policy_tab
from pipeline.views.run_view import RunView

TABS: dict[str, tuple[str, Callable[[RunView], list]]] = {
    "card": ("Model card", card_tab),
    "policy": ("Policy", policy_tab),
    "outcomes": ("Outcomes", outcomes_tab),
}


@run_page
def layout(view: RunView, query: Query) -> object:
    chosen = query["tab"] if query.get("tab") in TABS else "card"
    links = [
        page_link(name, run_link(view, "/model", tab=tab), tab == chosen) for tab, (name, _) in TABS.items()
    ]
    network = "the firm’s own model" if view.summary.policy.model else "the built-in model"
    return [
        heading(
            "Model and policy",
            f"Run {view.run.number} used policy version {view.run.policy_version} and {network}.",
        ),
        html.Nav(links, className="tabs", **attributes(aria_label="Model and policy")),
        *TABS[chosen][1](view),
    ]
