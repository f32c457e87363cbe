"""What the firm's client table says of this client."""

import pandas as pd
from dash.development.base_component import Component

from dashboard.components.layout import card, facts
from dashboard.links import iso_date
from pipeline.core import formats
from pipeline.segments.vocabulary import holds_years
from pipeline.views.client import ClientView

REPLACED = "Its figure for assets is not used, since the portfolio’s own value is known."


def details_card(client: ClientView) -> Component | None:
    values = {name: _as_read(value) for name, value in client.details.items() if value}
    values |= {
        name: formats.digits(value, ".15g" if holds_years(name, value) else ",.15g")
        for name in client.view.summary.table_features
        if pd.notna(value := client.features[name])
    }
    shown = dict(client.view.mask.withheld(values.items()))  # Even a number can be a phone's or an account's.
    is_valued = client.portfolio and client.portfolio["value"] is not None
    remark = REPLACED if is_valued and client.view.summary.features_for("assets") else None
    return card("From the client table", facts(shown), subtitle=remark, id="details") if shown else None


def _as_read(value: str) -> str:
    """Dates are stored in one form, and anything else as it was typed."""
    when = iso_date(value)
    return formats.day(when) if when and when.isoformat() == value else value
