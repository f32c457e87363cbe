"""Flows and stories on simulated banks outside Britain: python -m benchmarks.abroad [COUNTRY ...] [--seed 31]"""

import argparse
import tempfile
from importlib import import_module
from pathlib import Path

import pandas as pd

from pipeline.concerns.continuity import OPEN
from pipeline.services.runs.one_off import analyse_book, throwaway_book
from pipeline.views.results import result_parts
from tests.abroad import book
from tests.measures.stories import TOLERANCE

FLOWS = ["income", "spending"]


def measure(folder: Path) -> dict[str, pd.Series]:
    """For each figure, whether it holds of each client whom it concerns."""
    with throwaway_book([folder / "transactions.csv"], [folder / "clients.csv"]) as uploaded:
        view = analyse_book(uploaded)
        months, concerns, events, scores = (
            pd.concat(result_parts(view, name)) for name in ("months", "concerns", "events", "scores")
        )
    truth = pd.read_csv(folder / "truth.csv", index_col="client_id")
    errors = (months.groupby("client_id")[FLOWS].sum() - truth[FLOWS]).abs()
    is_right = (errors <= TOLERANCE * truth[FLOWS]).all(axis=1)
    ids = truth.index.to_series()
    is_flagged = ids.isin(concerns.client_id[concerns.state == OPEN])
    is_called_clear = ids.isin(scores.client_id[scores.status == "Clear"]) & ~is_flagged
    return {
        "Income and spending within 5%": is_right,
        "Harm found": is_flagged[truth.group == "harm"],
        "Events found": ids.isin(events.client_id[events.get_in_touch])[truth.group == "event"],
        "Others flagged": is_flagged[truth.group != "harm"],
        "Called Clear, with the money right": is_called_clear[is_right],
        "Called Clear, with the money wrong": is_called_clear[~is_right],
        "Called Clear, with harm missed": is_called_clear[(truth.group == "harm") & ~is_flagged],
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("countries", nargs="*", default=["us_fourth", "alpine_fourth", "nordic"])
    parser.add_argument("--clients", type=int, default=300)
    parser.add_argument("--seed", type=int, default=31)
    options = parser.parse_args()
    for country in options.countries:
        with tempfile.TemporaryDirectory() as scratch:
            tables = import_module(f"tests.abroad.countries.{country}")
            book.write(tables, Path(scratch), options.clients, options.seed)
            figures = measure(Path(scratch))
        print(
            country, *(f"{name}: {each.sum()} of {len(each)}" for name, each in figures.items()), sep="\n  "
        )
