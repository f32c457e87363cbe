"""What the client page is looking at: a category, and perhaps one day or contour of it."""

from contextlib import suppress
from dataclasses import asdict, dataclass
from datetime import date

import numpy as np

from dashboard.components.states import Query
from dashboard.links import whole_number
from pipeline.categories.names import CATEGORIES
from pipeline.store.queries.client import Days
from pipeline.window import Window


@dataclass(frozen=True)
class Focus:
    category: str
    day: date | None = None
    contour: date | None = None  # Any of its days.
    page: int | None = None  # Of the transactions.

    @classmethod
    def parse(cls, query: Query, default_category: str) -> "Focus":
        """Whatever a link has got wrong is passed over."""
        category = query["category"] if query.get("category") in CATEGORIES else default_category
        return cls(
            category, _date(query.get("day")), _date(query.get("contour")), whole_number(query.get("page"))
        )

    def as_query(self) -> dict[str, str | None]:
        return {name: value and str(value) for name, value in asdict(self).items()}

    def days(self, days: Days, window: Window) -> np.ndarray:
        """True on each day of the window that is picked."""
        picked = self.day or self.contour
        is_picked = np.arange(window.days) == (window.day_of(picked) if picked else -1)
        return (
            np.isin(days.contour, days.contour[is_picked]) & (days.contour >= 0)
            if self.contour
            else is_picked
        )


def _date(text: str | None) -> date | None:
    with suppress(ValueError):
        return date.fromisoformat(text or "")
    return None
