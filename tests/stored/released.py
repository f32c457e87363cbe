"""Compare a released folder's runs with what they showed then."""

from io import StringIO

import pandas as pd
import pyarrow as pa

from pipeline.services.runs.replays import replay_decision
from pipeline.views.books import BookView, named_book
from pipeline.views.decisions import decisions
from pipeline.views.results import transaction_parts
from pipeline.views.run_view import RunView
from pipeline.views.viewer import Viewer
from tests.books import result_table


def book_of(store, name):
    return BookView(store, named_book(store, name), Viewer("tester"))


def assert_shows(view, folder, names, without=()):
    """`folder` has the tables as the release wrote them."""
    for name in names:
        shown = pd.read_csv(folder / f"{name}.csv").drop(columns=["notice", *without], errors="ignore")
        if name == "transactions":
            now = pa.concat_tables(transaction_parts(view)).to_pandas()
        else:
            now = result_table(view, name)
        now = pd.read_csv(StringIO(now[shown.columns].to_csv(index=False)))
        if name == "transactions":  # Clients come in the order of their random keys.
            now, shown = (
                rows.sort_values("client_id", kind="stable", ignore_index=True) for rows in (now, shown)
            )
        pd.testing.assert_frame_equal(now, shown, check_dtype=False, atol=1e-4, obj=f"{folder.name}/{name}")


def assert_decisions_replay(book):
    for decision in decisions(RunView(book)):
        assert replay_decision(book.store, book.book.id, decision.id, "tester").startswith("Matches")
