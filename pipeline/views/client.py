"""Everything that a run holds on one client."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, field, replace
from datetime import date, timedelta
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from pipeline.concerns.model import PORTFOLIO_EVENTS, PORTFOLIO_KINDS
from pipeline.core.activity import Activity
from pipeline.core.batch import Batch
from pipeline.core.category_names import SCORED, TRADING
from pipeline.core.steps import DECIMALS
from pipeline.ledger.account_spans import account_spans
from pipeline.ledger.coverage import COVERED_WEEKS, unpacked
from pipeline.ledger.tables import IN_ORDER, as_ledger
from pipeline.patterns.contours import find_contours, find_regions, first_days
from pipeline.patterns.heatmaps import build_heatmaps
from pipeline.patterns.score import Ranks, contour_weights
from pipeline.portfolio.markets import open_days
from pipeline.store.notes import held_clients
from pipeline.views.concerns import client_concerns
from pipeline.views.per_run import per_run
from pipeline.views.run_view import RunView
from pipeline.views.segments import feature_values

QUIET = timedelta(weeks=4)
EVERYDAY_PAYMENTS = 40  # In the window. With as many, even a brokerage account is being used as a bank's.
_ACTIVITY = (
    "row, date, account, activity, amount, text, instrument, security, quantity, price, commission, placed_by"
)


@dataclass(frozen=True)
class Days:
    """One category, by day of the window."""

    total: np.ndarray
    payments: np.ndarray
    known: np.ndarray  # False means "no data".
    contour: np.ndarray  # The first day of the day's contour, or -1.
    image: np.ndarray  # (7, weeks, RGB), as the network saw it.
    thing: str = "payment"  # What it counts.
    ranks: Ranks = field(default_factory=Ranks)  # What its contours are weighed by.

    def money_in(self, contour: int) -> float:
        return round(float(self.total[self.contour == contour].sum()), DECIMALS)


def trading_days(view: RunView, covered: bytes | None) -> np.ndarray:
    """True on each day of the window on which markets were open and a client's activity files would show a trade."""
    window = view.spending.window
    in_files = unpacked([covered], window.weeks)[0] if covered else False
    return open_days(view.spending.holidays, window) & in_files


def drawn_days(
    view: RunView, day: np.ndarray, amount: np.ndarray, scale: float | None, known: np.ndarray
) -> Days:
    """The heatmap of these amounts, each on its day of the window."""
    window, alone = view.spending.window, np.zeros(len(day), np.intp)
    batch = Batch(window, alone, day, amount, alone, known[None])
    images = build_heatmaps(batch, np.array([scale], float), view.summary.policy.spread_minimum).images
    image = images[0] if len(images) else np.zeros((7, window.weeks, 3), np.float32)
    regions, contour = find_regions(image[None, ..., 0] > 0), np.full(window.days, -1)
    _, weekday, week = regions.cell
    contour[week * 7 + weekday] = first_days(regions)[regions.region]
    payments = np.bincount(day, minlength=window.days)
    total, ranks = np.bincount(day, amount, window.days), view.summary.policy.ranks
    return Days(total, payments, known | (payments > 0), contour, image, ranks=ranks)


@per_run
def _transactions_until(view: RunView, last: date) -> pd.DataFrame:
    """Through Arrow, so that texts never become Python objects."""
    return view.table(
        "SELECT * EXCLUDE (client) REPLACE (date::TIMESTAMP AS date), date - $start AS day FROM transactions "
        f"WHERE date <= $last ORDER BY {IN_ORDER}",
        start=view.spending.window.start,
        last=last,
    ).to_pandas()


@dataclass(frozen=True)
class ClientView:
    view: RunView
    key: int
    identity: dict[str, Any]

    @classmethod
    def open(cls, view: RunView, key: int) -> "ClientView | None":
        found = view.roster.filter(pc.equal(view.roster["client"], key)).to_pylist()
        return cls(view, key, found[0]) if found else None

    @cached_property
    def is_in_run(self) -> bool:
        """False where all of their uploads are undone, or came after the run. The book still holds their rows."""
        return self._row("features") is not None

    @property
    def shows_holds(self) -> bool:
        """That there is a hold can itself tip off a manager, or someone who is watching a presentation."""
        return self.view.viewer.oversees and not self.view.mask.is_on

    @cached_property
    def is_on_legal_hold(self) -> bool:
        """As far as the viewer may know."""
        with self.view.store.transaction() as session:
            return self.shows_holds and self.key in held_clients(session, self.view.book.id)

    @cached_property
    def history(self) -> dict[str, Any] | None:
        """None for a client with no transactions."""
        return self._row("clients") if self.view.summary.spending else None

    @cached_property
    def place(self) -> dict[str, Any] | None:
        """None for a client with too many blanks to be given a segment."""
        return self._row("segments")

    @cached_property
    def features(self) -> dict[str, Any]:
        return feature_values(self._own).iloc[0].to_dict()

    @cached_property
    def scores(self) -> list[dict[str, Any]]:
        """The categories with any payment, concerns first and then by money."""
        order = "status IS DISTINCT FROM 'Concern', spend DESC, category"
        return self._own.records(f"FROM scores ORDER BY {order}")

    @property
    def shown_scores(self) -> list[dict[str, Any]]:
        """Without statements, a few payments out of a portfolio are no pattern of spending."""
        return [row for row in self.scores if self.has_statements or row["category"] == TRADING]

    def score_of(self, category: str | None) -> dict[str, Any] | None:
        return next((row for row in self.scores if row["category"] == category), None)

    @property
    def has_activity(self) -> bool:
        """Whether any file gives a portfolio's activity, and not only its holdings."""
        return bool(self.history and self.history.get("activity_covered"))

    @cached_property
    def trading(self) -> dict[str, Any] | None:
        """What their trading heatmap draws. None for a client with no trade in the window."""
        return self._row("trading")

    @cached_property
    def trades(self) -> pd.DataFrame:
        """Those that the heatmap draws, oldest first."""
        return self._own.query(
            "SELECT *, date - $start AS day FROM activity WHERE row IN (SELECT unnest(rows) FROM trading) "
            "ORDER BY date, row",
            start=self.view.spending.window.start,
        )

    @property
    def unused_categories(self) -> list[str]:
        used = {row["category"] for row in self.scores}
        return [name for name in SCORED if name not in used]

    @cached_property
    def concerns(self) -> pd.DataFrame:
        return client_concerns(self._own, self.key)

    @cached_property
    def transactions(self) -> pd.DataFrame:
        """The client's ledger as the run knew it, oldest first. `day` is of the window, and `net` is less refunds."""
        assert self.history
        as_of, last = self.view.spending.window.as_of, self.history["last_date"]
        return _transactions_until(self._own, max(as_of, last.date()) if last else as_of)

    @cached_property
    def has_statements(self) -> bool:
        """Whether there is spending to describe. A few payments out of a portfolio are no bank statement."""
        if not self.history:
            return False
        if self.history["transactions"] >= EVERYDAY_PAYMENTS:
            return True
        rows = self.transactions
        return len(rows) > 0 and not (self.portfolio and rows.row.isin(self._portfolio_payments).all())

    @cached_property
    def portfolio(self) -> dict[str, Any] | None:
        """Its figures. None for a client with no portfolio."""
        return self._row("portfolios") if self.history else None

    @cached_property
    def holdings(self) -> pd.DataFrame:
        return self._own.query("FROM holdings")

    @cached_property
    def valuations(self) -> pd.DataFrame:
        return self._own.query("FROM valuations ORDER BY date")

    @cached_property
    def entries(self) -> pd.DataFrame:
        """The row, date, activity and amount of `activity`, which are much quicker to read."""
        return self._own.query("FROM entries")

    @cached_property
    def activity(self) -> pd.DataFrame:
        """The portfolio's, oldest first, with its payments to and from others."""
        rows = self._own.query(
            f"SELECT {_ACTIVITY} FROM activity WHERE date <= $last ORDER BY date, row",
            last=self.view.spending.as_of,
        )
        if len(self._portfolio_payments):
            paid = self.transactions[self.transactions.row.isin(self._portfolio_payments)]
            paid = paid[["row", "date", "account", "amount", "text"]].assign(activity=str(Activity.PAYMENT))
            rows = pd.concat([rows, paid]).sort_values(["date", "row"], ignore_index=True)
        return rows.astype(dict.fromkeys(["account", "text", "instrument", "security", "placed_by"], "str"))

    def is_about_portfolio(self, finding: Any) -> bool:
        """For a row of concerns or of events: whether the portfolio is where to see it."""
        is_its_kind = finding.kind in (*PORTFOLIO_KINDS, *PORTFOLIO_EVENTS)
        return bool(self.portfolio) and (is_its_kind or not self.has_statements)

    @cached_property
    def events(self) -> pd.DataFrame:
        """The latest first."""
        return self._own.query('FROM events ORDER BY "end" DESC, kind, subject')

    @cached_property
    def details(self) -> dict[str, str]:
        """The client table's own columns."""
        return {row["name"]: row["value"] for row in self._own.records("FROM details")}

    @cached_property
    def profile(self) -> dict[str, Any]:
        """Whichever of age, assets, is_vulnerable, household and next_review the firm gives."""
        return {name: value for name, value in (self._row("profiles") or {}).items() if pd.notna(value)}

    def payments(self, category: str) -> pd.DataFrame:
        return self._paid[self._paid.category == category]

    def contours(self, category: str) -> pd.DataFrame:
        """Largest share first. Shares are of ‖v‖², the one form in which contours add up."""
        is_scored = any(row["category"] == category and row["score"] is not None for row in self.scores)
        return self.contours_of(self.days(category))[: None if is_scored else 0]

    def contours_of(self, days: Days) -> pd.DataFrame:
        found = find_contours(days.image[None])
        rows = (
            pd.DataFrame(asdict(found))
            .drop(columns="heatmap")
            .assign(v=contour_weights(found, days.ranks), money=list(map(days.money_in, found.first_day)))
        )
        rows = rows.sort_values(
            ["v", "money", "first_day"], ascending=[False, False, True], ignore_index=True
        )
        return rows.assign(number=rows.index + 1, share=rows.v**2 / (rows.v**2).sum())

    def concern_days(self, category: str) -> np.ndarray:
        """Those of the concerns about payments in this category."""
        return self.days_within(
            each
            for each in self.concerns.itertuples()
            if each.category == category and (category in (each.subject, TRADING) or len(each.rows))
        )

    def days_within(self, concerns: Iterable[Any]) -> np.ndarray:
        """True on each day of the window that lies within one of them."""
        window = self.view.spending.window
        inside = np.zeros(window.days, bool)
        for concern in concerns:
            first, last = window.day_of(concern.start.date()), window.day_of(concern.end.date())
            inside[max(first, 0) : max(last + 1, 0)] = True
        return inside

    def days(self, category: str) -> Days:
        if category != TRADING:
            return self.days_of(self.payments(category))
        assert self.history
        trading = self.trading or {"days": [], "amounts": [], "scale": np.nan}
        known = trading_days(self.view, self.history.get("activity_covered"))
        days = drawn_days(
            self.view, np.array(trading["days"], int), np.array(trading["amounts"]), trading["scale"], known
        )
        return replace(days, thing="trade")

    def days_of(self, transactions: pd.DataFrame) -> Days:
        """A heatmap of any of the client's transactions, such as one party's. Money in counts as money out does."""
        assert self.history
        rows = self._in_window(transactions)
        return drawn_days(
            self.view,
            rows.day.to_numpy(),
            rows.amount.abs().to_numpy(),
            self.history["typical_week"],
            self._known,
        )

    @cached_property
    def covered(self) -> np.ndarray:
        """The days that statements cover, over the COVERED_WEEKS that end with the window."""
        assert self.history
        return unpacked([self.history["covered"]], COVERED_WEEKS)[0]

    @cached_property
    def statement_days(self) -> pd.DatetimeIndex:
        """Every day that statements cover. A client who has gone quiet is described up to their last transaction."""
        assert self.history
        window, dates = self.view.spending.window, self.transactions.date
        recorded = pd.date_range(end=window.end, periods=7 * COVERED_WEEKS)
        covered = self.covered
        first = min(dates.min(), recorded[0]) if covered[0] or not covered.any() else recorded[covered][0]
        is_quiet = pd.Timestamp(window.as_of) - dates.max() > QUIET
        days = pd.date_range(first, dates.max() if is_quiet else max(dates.max(), pd.Timestamp(window.as_of)))
        # Beyond what is recorded, the transactions themselves are all that there is to go by.
        days = days[
            ~days.isin(recorded[~covered & (recorded <= pd.Timestamp(window.as_of))]) | days.isin(dates)
        ]
        return days if len(days) else pd.DatetimeIndex(dates.unique())

    @cached_property
    def account_days(self) -> dict[str | None, pd.DatetimeIndex]:
        """Each account's part of `statement_days`. One that was opened, closed or merely quiet has them all."""
        if self.transactions.empty:
            return {}
        days = self.statement_days
        with as_ledger(self.transactions, "account") as sql:
            spans = sql.sql(account_spans("ledger", self.view.spending.as_of)).to_arrow_table()
        return {
            each["account"]: days[
                (days.date >= (each["covered_from"] or date.min))
                & (days.date <= (each["covered_to"] or date.max))
                & ~days.isin(pd.DatetimeIndex(each["gap_days"] or []))
            ]
            for each in spans.to_pylist()
        }

    @property
    def _portfolio_payments(self) -> pd.Series:
        return self.entries.row[self.entries.activity == Activity.PAYMENT]

    @cached_property
    def _paid(self) -> pd.DataFrame:
        rows = self.transactions[["day", "amount", "category", "flow"]]
        return self._in_window(rows[rows.amount > 0])

    @cached_property
    def _known(self) -> np.ndarray:
        assert self.history
        known = self.covered[-self.view.spending.window.days :]
        return known & (np.arange(len(known)) % 7 < 5) if self.history["posting_days"] else known

    def _in_window(self, rows: pd.DataFrame) -> pd.DataFrame:
        return rows[rows.day.between(0, self.view.spending.window.last_day)]

    @cached_property
    def _own(self) -> RunView:
        return self.view.of_client(self.key)

    def _row(self, table: str) -> dict[str, Any] | None:
        return next(iter(self.view.of_client(self.key).records(f"FROM {table}")), None)
