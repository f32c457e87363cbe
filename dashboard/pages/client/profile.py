"""Who the client is: a line for the heading, and a tab with the firm's own table and their segment."""

import math

import pandas as pd
from dash import html
from dash.development.base_component import Component

from dashboard.components.calls import describe_contact
from dashboard.components.controls import badge, segment_tag
from dashboard.components.layout import card
from dashboard.links import iso_date
from dashboard.pages.client.peers import peers_card
from pipeline.core import formats
from pipeline.segments.vocabulary import header_words, holds_years, sentence_case
from pipeline.views.client import ClientView
from pipeline.views.contacts import contact_with
from pipeline.views.finances import Finances

REPLACED = "Its figure for assets is not used, since the portfolio’s own value is known."


def marks_on(client: ClientView) -> list:
    client_id = client.identity["client_id"]
    marks = [
        not client.identity["label"].endswith(client_id) and html.Span(client_id, className="muted"),
        client.profile.get("is_vulnerable") and badge("Vulnerable"),
        client.view.book.simulated and badge("Simulated"),
    ]
    return [mark for mark in marks if mark]


def who_they_are(client: ClientView) -> list[Component]:
    view, profile, assets = client.view, client.profile, Finances(client).assets
    risk = view.mask.withheld(filter(None, [profile.get("risk_profile_name")]))
    parts = [
        "age" in profile and f"Age {profile['age']:.0f}",
        not math.isnan(assets) and f"Assets {formats.compact_money(assets, view.book.currency)}",
        *(f"Risk profile: {name}" for name in risk),
        client.identity["manager"] and f"Managed by {client.identity['manager']}",
        *describe_contact(contact_with(client)),
        client.place and len(view.segment_names) > 1 and segment_tag(view, client.place["segment"]),
    ]
    return [html.Span(part, className="part") for part in parts if part]


def profile_tab(client: ClientView) -> list[Component | None]:
    return [_details_card(client), peers_card(client)]


def _details_card(client: ClientView) -> Component | None:
    values = {name: _as_read(value) for name, value in client.details.items() if value}
    values |= {
        name: formats.digits(value, ".15g" if holds_years(name, value) else ",.15g")
        for name in client.view.summary.table_features
        if pd.notna(value := client.features[name])
    }
    shown = client.view.mask.withheld(values.items())  # Even a number can be a phone's or an account's.
    if not shown:
        return None
    is_valued = client.portfolio and client.portfolio["value"] is not None
    remark = REPLACED if is_valued and client.view.summary.features_for("assets") else None
    rows = [html.Div([html.Dt(_label(name)), html.Dd(value)]) for name, value in shown]
    return card("From the firm’s records", html.Dl(rows, className="facts"), subtitle=remark, id="details")


def _label(header: str) -> str:
    """One that was written for a program is put into words. One with spaces was written for people."""
    return header if " " in header else sentence_case(header_words(header)) or header


def _as_read(value: str) -> str:
    """Dates are stored in one form, and anything else as it was typed."""
    when = iso_date(value)
    return formats.day(when) if when and when.isoformat() == value else value
