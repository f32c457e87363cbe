"""How people judged each kind of concern, and whether some groups are flagged more than others."""

import pandas as pd
from dash import html
from dash.development.base_component import Component

from dashboard.components.layout import card
from dashboard.components.states import no_transactions
from dashboard.components.tables import Column, table
from pipeline.core import formats
from pipeline.views.outcomes import CAME_BACK, CONFIRMED, EXPLAINED, flag_rates, verdicts_by_kind
from pipeline.views.run_view import RunView

VERDICTS = (CONFIRMED, EXPLAINED, CAME_BACK)


def outcomes_tab(view: RunView) -> list[Component]:
    if view.summary.spending is None:
        return [no_transactions(view, "outcomes")]
    rates = [_rates(name, groups) for name, groups in flag_rates(view).items()]
    return [_verdicts(view), html.Div(rates, className="columns halves even")]


def _rates(name: str, groups: pd.DataFrame) -> Component:
    title = f"Flags by {name.lower()}"
    columns = [Column(name), *(Column(each, True) for each in ("Clients", "With a concern", "With a habit"))]
    rows = [
        [
            row.Index,
            formats.digits(row.clients),
            formats.digits(row.concern, ".0%"),
            formats.digits(row.habit, ".0%"),
        ]
        for row in groups.itertuples()
    ]
    return card(
        title, table(columns, rows, title), subtitle="In a small group, a difference may be only chance."
    )


def _verdicts(view: RunView) -> Component:
    rows = [
        [
            kind,
            *(formats.digits(counts[verdict]) for verdict in VERDICTS),
            formats.percent(counts[CONFIRMED] / counts.total()),
        ]
        for kind, counts in verdicts_by_kind(view).items()
    ]
    if not rows:
        return html.P("No concern has been confirmed or explained yet.", className="muted")
    columns = [Column("Kind"), *(Column(name, True) for name in (*VERDICTS, "Share confirmed"))]
    return card(
        "How often a concern was confirmed",
        table(columns, rows, "Verdicts"),
        subtitle="Each concern’s last verdict. A case that ends in support, a referral or declined help confirms it.",
    )
