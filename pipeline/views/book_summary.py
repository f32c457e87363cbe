"""A book at a glance, for whichever of its clients the viewer may see."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from pipeline.concerns.status import Status
from pipeline.core.category_names import CATEGORIES, TRADING
from pipeline.views.concerns import book_coverage
from pipeline.views.per_run import per_run
from pipeline.views.risk import RiskFilter, RiskTable
from pipeline.views.run_view import RunView
from pipeline.views.small_heatmaps import (
    ALL_SPENDING,
    ITS_PAYMENTS,
    SmallHeatmap,
    Wanted,
    row_heatmaps,
    small_heatmaps,
)
from pipeline.views.triage import Band
from pipeline.views.worklist import CONTACT, PROTECT, Item, WorkFilter, at_stake, by_client, work_items

PRESSING_CLIENTS, RISK_ROWS, LARGEST_CLIENTS = 3, 7, 13
_ASSETS = """(
    SELECT client, coalesce(value, assets) AS assets
    FROM features LEFT JOIN profiles USING (client) LEFT JOIN portfolios USING (client)
)"""


class Pressing(NamedTuple):
    item: Item  # The client's most pressing.
    subject: str | None = None  # What the heatmap draws.
    heatmap: SmallHeatmap | None = None


@dataclass(frozen=True)
class BookSummary:
    view: RunView

    @property
    def totals(self) -> dict[str, Any]:
        return _totals(self.view)

    @cached_property
    def to_protect(self) -> list[list[Item]]:
        return by_client(self._items, PROTECT)

    @cached_property
    def calls(self) -> set[int]:
        return {own[0].identity.client for own in self.to_protect}

    @cached_property
    def to_contact(self) -> list[list[Item]]:
        """Those who are not also to be protected."""
        return [own for own in by_client(self._items, CONTACT) if own[0].identity.client not in self.calls]

    @property
    def today(self) -> int:
        return sum(own[0].band == Band.TODAY for own in self.to_protect)

    @property
    def at_stake(self) -> float:
        return sum(map(at_stake, self.to_protect))

    @property
    def unchecked(self) -> int:
        """Clients of whom too little is known to say that nothing is wrong."""
        return self.totals["clients"] - int(book_coverage(self.view)["assessed"])

    @cached_property
    def pressing(self) -> list[Pressing]:
        items = [own[0] for own in [*self.to_protect, *self.to_contact][:PRESSING_CLIENTS]]
        return _with_heatmaps(self.view, items) if self.view.summary.spending else list(map(Pressing, items))

    @property
    def risk_rows(self) -> list[tuple[Any, SmallHeatmap]]:
        return _top_of_risk_table(self.view) if self.view.summary.spending else []

    @property
    def largest(self) -> list[dict[str, Any]]:
        return _largest(self.view)

    @cached_property
    def _items(self) -> list[Item]:
        return work_items(self.view, WorkFilter())


@per_run
def _totals(view: RunView) -> dict[str, Any]:
    """A sum is None where no client's figure is known. Flows are of the last twelve months."""
    queries = [
        f"SELECT count(*) AS clients, sum(assets) AS assets, median(assets) AS median_assets FROM {_ASSETS}",
        "SELECT sum(deposits) AS deposits, sum(withdrawals) AS withdrawals FROM portfolios",
        "SELECT sum(cash) AS cash, sum(to_investments) AS invested, sum(from_investments) AS drawn FROM clients"
        if view.summary.spending
        else "SELECT NULL AS cash, NULL AS invested, NULL AS drawn",
    ]
    return view.records("FROM " + ", ".join(f"({each})" for each in queries))[0]


@per_run
def _largest(view: RunView) -> list[dict[str, Any]]:
    return view.records(
        f"""
        SELECT client, label, segment, assets
        FROM {_ASSETS} JOIN roster USING (client) LEFT JOIN segments USING (client)
        ORDER BY assets DESC NULLS LAST, by_name LIMIT {LARGEST_CLIENTS}
        """
    )


@per_run
def _top_of_risk_table(view: RunView) -> list[tuple[Any, SmallHeatmap]]:
    """What stands out. A quiet book has room for its highest scores too."""
    rows: dict[tuple, Any] = {}
    for chosen in (RiskFilter(standing_out=True), RiskFilter(status=Status.CLEAR)):
        if len(rows) < RISK_ROWS and (found := RiskTable(view, chosen)).rows:
            page = found.page(RISK_ROWS - len(rows), 0)
            drawn = zip(page.itertuples(), row_heatmaps(view, page), strict=True)
            rows |= {(row.client, row.category): (row, heatmap) for row, heatmap in drawn}
    return list(rows.values())


_kept_heatmaps = per_run(small_heatmaps)


def _with_heatmaps(view: RunView, items: list[Item]) -> list[Pressing]:
    """Each finding's own heatmap, or where that is blank, the client's spending or trading."""
    wanted = tuple(
        Wanted.of(item.identity.client, subject, [item.finding.row] if item.finding else [])
        for item in items
        for subject in (_subject_of(item), ALL_SPENDING, TRADING)
    )
    best: dict[int, tuple[str, SmallHeatmap]] = {}
    for each, heatmap in zip(wanted, _kept_heatmaps(view, wanted), strict=True):
        if heatmap.days.payments.any():
            best.setdefault(each.client, (each.subject, heatmap))
    return [Pressing(item, *best.get(item.identity.client, ())) for item in items]


def _subject_of(item: Item) -> str:
    row = item.finding.row if item.finding else None
    if getattr(row, "category", None) == TRADING:
        return TRADING
    return row.subject if row and row.subject in CATEGORIES else ITS_PAYMENTS
