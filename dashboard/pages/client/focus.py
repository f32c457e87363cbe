"""What the client page is looking at: whose transactions, and perhaps one period, day or contour of them."""

from collections.abc import Container
from dataclasses import dataclass, replace
from datetime import date
from typing import Any

import numpy as np
import pandas as pd
from dash import dcc, html
from dash.development.base_component import Component

from dashboard.components.actions import action, attributes
from dashboard.components.states import Query
from dashboard.links import client_link, iso_date, sealed, unsealed, whole_number
from pipeline.core.category_names import CATEGORIES, TRADING
from pipeline.core.flows import FLOWS
from pipeline.core.window import Window
from pipeline.ledger.comparison import Period
from pipeline.ledger.headings import HEADINGS
from pipeline.views.activity import TITLES
from pipeline.views.client import ClientView, Days
from pipeline.views.finances import Finances
from pipeline.views.portfolio import Portfolio
from pipeline.views.subjects import Measure, Subject

# On the Portfolio tab, these parts of a link are the activity list's, and the rest are the trading heatmap's.
OF_ACTIVITY = ("topic", "security", "concern", "event", "about", "first", "last")


@dataclass(frozen=True)
class Focus:
    """It is kept in the page's address, so it holds no name."""

    category: str | None = None
    flow: str | None = None
    heading: str | None = None
    party: int | None = None  # Sealed, as is `about`.
    account: int | None = None
    measure: str | None = None
    rest: int | None = None  # How many of the flow's largest lines are left out.
    stream: int | None = None  # The row of any of a regular payment's transactions.
    topic: str | None = None  # Of a portfolio's activity.
    security: int | None = None  # Sealed.
    concern: date | None = None  # Any of its days.
    event: date | None = None
    about: int | None = None  # The concern's or event's subject.
    first: date | None = None
    last: date | None = None
    day: date | None = None
    contour: date | None = None  # Any of its days.
    page: int | None = None  # Of the transactions.

    @classmethod
    def parse(cls, query: Query) -> "Focus":
        """Whatever a link has got wrong is ignored."""
        words: dict[str, Container] = {
            "category": (*CATEGORIES, TRADING),
            "flow": FLOWS,
            "heading": HEADINGS,
            "measure": tuple(Measure),
            "topic": TITLES,
        }
        values: dict[str, Any] = {
            name: query[name] for name, known in words.items() if query.get(name) in known
        }
        values |= {
            name: whole_number(query.get(name))
            for name in ("party", "about", "account", "rest", "stream", "security", "page")
        }
        values |= {
            name: iso_date(query.get(name))
            for name in ("concern", "event", "first", "last", "day", "contour")
        }
        return cls(**values)

    @classmethod
    def on_finding(cls, finding: Any) -> "Focus":
        """For a row of concerns or of events."""
        which = "concern" if hasattr(finding, "severity") else "event"
        return cls(about=sealed(finding.subject), **{which: finding.start.date()})

    @classmethod
    def on_party(cls, party_id: int, flow: str | None = None) -> "Focus":
        return cls(flow=flow, party=sealed(party_id))

    @classmethod
    def on_balance(cls, days: pd.Index, account: int | None = None) -> "Focus":
        """How cash, or one account's balance, moved over these days."""
        return cls(measure=Measure.CASH, account=account, first=days[0].date(), last=days[-1].date())

    def during(self, period: Period) -> "Focus":
        return replace(self, first=period.first, last=period.last)

    def whole(self) -> "Focus":
        """With no day or contour picked."""
        return replace(self, day=None, contour=None, page=None)

    def as_query(self) -> dict[str, str]:
        return {name: str(value) for name, value in vars(self).items() if value is not None}

    def subject(self, finances: Finances) -> Subject:
        if finding := self.finding(finances.client):
            return Subject.of_finding(Finances(finances.client) if finances.others else finances, finding)
        if self.category == TRADING:
            return Subject(Finances(finances.client), TRADING)
        parties = () if self.party is None else (unsealed(self.party, finances.party_names) or self.party,)
        narrowed = self.category, self.flow, self.heading, parties, self.account
        return Subject(finances, *narrowed, measure=self.measure, rest=self.rest, stream=self.stream)

    def days(self, days: Days, window: Window) -> np.ndarray:
        """True on each day of the window that is picked."""
        picked = self.day or self.contour
        is_picked = np.arange(window.days) == (window.day_of(picked) if picked else -1)
        return (
            np.isin(days.contour, days.contour[is_picked]) & (days.contour >= 0)
            if self.contour
            else is_picked
        )

    def finding(self, client: ClientView) -> Any | None:
        """By any of its days, so that a link still works when a later run has moved its dates."""
        if not (self.concern or self.event):
            return None
        rows = client.concerns if self.concern else client.events
        when = pd.Timestamp(self.concern or self.event)
        rows = rows[
            rows.subject == unsealed(self.about, rows.subject)
            if self.about
            else rows.category == self.category
        ]
        rows = rows[(rows.start <= when) & (when <= rows.end)]
        return max(rows.itertuples(), key=lambda row: row.start, default=None)


def focus_button(children: Any, focus: Focus, kind: str = "link", **props: Any) -> html.Button:
    """A figure or a name that opens its heatmap and transactions."""
    return action(children, "focus", focus.as_query(), kind, **attributes(data_reveal="explorer"), **props)


def activity_button(children: Any, focus: Focus, kind: str = "link", **props: Any) -> Component:
    """A figure or a name on the Portfolio tab that lists its activity."""
    return action(
        children, "activity-focus", focus.as_query(), kind, **attributes(data_reveal="activity"), **props
    )


def activity_link(children: Any, portfolio: Portfolio, focus: Focus, kind: str = "link") -> Component:
    """The same, from another tab."""
    return dcc.Link(children, href=tab_link(portfolio, focus), className=kind)


def tab_link(portfolio: Portfolio, focus: Focus) -> str:
    client, show = portfolio.client, "household" if portfolio.others else None
    address = client_link(client.view, client.key, tab="portfolio", show=show, **focus.as_query())
    return address if focus == Focus() else f"{address}#activity"
