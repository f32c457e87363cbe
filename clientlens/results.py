"""A run's tables and figures."""

from collections.abc import Collection
from difflib import get_close_matches
from functools import cached_property

import pandas as pd
import plotly.graph_objects as go
import pyarrow as pa

from clientlens.figures.circle import plot_circle
from clientlens.figures.circle_layout import lay_out
from clientlens.figures.client_heatmap import client_heatmap
from pipeline.core import formats
from pipeline.core.category_names import CATEGORIES, TRADING
from pipeline.core.errors import InputError
from pipeline.core.flows import FLOWS
from pipeline.core.locales import in_locale
from pipeline.views.case_queues import cases_table
from pipeline.views.cases import cases
from pipeline.views.client import ClientView
from pipeline.views.finances import Finances
from pipeline.views.results import NOTICE, decisions_table, result_parts, result_summary, transaction_parts
from pipeline.views.run_view import RunView
from pipeline.views.segments import dots
from pipeline.views.subjects import Subject
from pipeline.views.worklist import clients_to_call


class Results:
    """Tables are DataFrames under the firm's own ids. The `analyse` and `export` commands write the same ones."""

    notice = NOTICE  # How scores may be used. Keep it with whatever you pass on.

    def __init__(self, view: RunView) -> None:
        self._view = view

    @cached_property
    def scores(self) -> pd.DataFrame:
        """The published score and the status of each client and category."""
        return self._table("scores")

    @cached_property
    def contours(self) -> pd.DataFrame:
        """The statistics of each contour of each scored heatmap."""
        return self._table("contours")

    @cached_property
    def concerns(self) -> pd.DataFrame:
        """Evidence that a client may be coming to harm, each with its dates, money and reason."""
        return self._table("concerns")

    @cached_property
    def events(self) -> pd.DataFrame:
        """What happened in clients' lives or money, and whether it is a reason to get in touch."""
        return self._table("events")

    @cached_property
    def months(self) -> pd.DataFrame:
        """Each client's flows by calendar month, and their cash at its end."""
        return self._table("months")

    @cached_property
    def transactions(self) -> pd.DataFrame:
        """The ledger: each transaction with its account, party, flow and category. Money out is negative."""
        with self._view.store.lock(self._view.book.id):
            rows = pa.concat_tables(transaction_parts(self._view)).to_pandas(date_as_object=False)
        rows = rows.astype(dict.fromkeys(rows.select_dtypes("category"), "str"))
        return rows.sort_values("client_id", kind="stable", ignore_index=True)

    @cached_property
    def portfolios(self) -> pd.DataFrame:
        """Each portfolio's value, and its trading, costs, flows and returns over the year."""
        return self._table("portfolios")

    @cached_property
    def holdings(self) -> pd.DataFrame:
        """What each account holds on the book's date."""
        return self._table("holdings")

    @cached_property
    def segments(self) -> pd.DataFrame:
        """Each client's segment, how well they fit it, and their place on the circle."""
        return self._table("segments")

    @property
    def summary(self) -> dict[str, object]:
        """The values that hold for the whole book, such as its date and threshold."""
        return result_summary(self._view)

    def circle(self, fit: bool = False) -> go.Figure:
        """The segments round a circle. With `fit`, rings show how well each client fits."""
        view = self._view
        with in_locale(view.book.locale):
            circle = lay_out(dots(view, fit), view.summary.segments, view.segment_names, fit, box=760 + 600j)
            figure = go.Figure(plot_circle(circle, clients_to_call(view)))
        size = {"width": round(circle.size.real), "height": round(circle.size.imag) + 40, "margin": {"b": 40}}
        return figure.update_layout(
            size, dragmode="zoom", showlegend=True, legend={"orientation": "h", "y": 0, "yanchor": "top"}
        )

    def heatmap(
        self,
        client_id: str | int,
        category: str | None = None,
        *,
        party: str | None = None,
        flow: str | None = None,
    ) -> go.Figure:
        """One client's payments in a category, with a party or in a flow, with contours and the weekly trend.

        Names are as in `transactions`, in any case. Given several, it draws the payments that meet them all.
        The category "Trading" draws a portfolio's buys and sells.
        """
        key = self._view.of_book.key_of(str(client_id))
        client = None if key is None else ClientView.open(self._view, key)
        if client is None or not client.history:
            raise InputError(f"There are no transactions for the client “{client_id}”.")
        finances = Finances(client)
        named = party and _one_of(finances.party_names.values(), party, "party")
        subject = Subject(
            finances,
            category and _one_of([*CATEGORIES, TRADING], category, "category"),
            flow and _one_of(FLOWS, flow, "flow"),
            parties=tuple(number for number, name in finances.party_names.items() if name == named),
        )
        with in_locale(self._view.book.locale):
            return client_heatmap(subject).update_layout(height=360)

    def __repr__(self) -> str:
        spending = self._view.summary.spending
        dated = f" as of {spending.as_of}" if spending else ""
        return f"<ClientLens results for {formats.count(len(self._view.roster), 'client')}{dated}>"

    def _table(self, name: str) -> pd.DataFrame:
        with self._view.store.lock(self._view.book.id):  # A run that ended now would move the ledger.
            return pd.concat(result_parts(self._view, name), ignore_index=True)


class StoredResults(Results):
    """A stored book also has what people have recorded."""

    @cached_property
    def decisions(self) -> pd.DataFrame:
        """What was chosen about each client and product, by whom and why."""
        return decisions_table(self._view)

    @cached_property
    def cases(self) -> pd.DataFrame:
        """Each case's owner, dates, driver and outcome."""
        return cases_table(cases(self._view))


def _one_of(names: Collection[str], wanted: str, what: str) -> str:
    by_spelling = {name.casefold(): name for name in names}
    if wanted.casefold() not in by_spelling:
        nearest = get_close_matches(wanted.casefold(), by_spelling, len(CATEGORIES) + 1, cutoff=0)
        choices = ", ".join(by_spelling[each] for each in nearest)
        raise InputError(f"There is no {what} “{wanted}”. Choose from: {choices}.")
    return by_spelling[wanted.casefold()]
