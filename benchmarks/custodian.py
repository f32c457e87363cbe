"""Figures and stories on a custodian's book written apart from the code: python -m benchmarks.custodian [--seed 1]"""

import argparse
import tempfile
from pathlib import Path

import pandas as pd

import clientlens
from pipeline.concerns.continuity import OPEN
from tests import custodian

TOLERANCES = {"value": 0.011, "return": 0.001, "trades": 0, "deposits": 1, "withdrawals": 1, "costs": 1}
# To what the reader asks about these files.
ANSWERS = {
    "Securities Received": "Transfer in",
    "Funds Disbursed": "Payment",
    "Internal Stock In": "Transfer in",
    "Internal Stock Out": "Transfer out",
}


def measure(folder: Path) -> dict[str, pd.Series]:
    """For each figure, whether it holds of each client whom it concerns."""
    activity, clients, holdings, prices, truth_file = (
        folder / f"{name}.csv" for name in ("activity", "clients", "holdings", "prices", "truth")
    )
    results = clientlens.analyse(activity, clients, holdings=holdings, prices=prices, activities=ANSWERS)
    truth = pd.read_csv(truth_file, index_col="client_id", dtype={"client_id": str})
    found, ids = results.portfolios.set_index("client_id").reindex(truth.index), truth.index.to_series()
    is_flagged = ids.isin(results.concerns.client_id[results.concerns.state == OPEN])
    return {name: (found[name] - truth[name]).abs() <= within for name, within in TOLERANCES.items()} | {
        "Harm found": is_flagged[truth.group == "harm"],
        "Others flagged": is_flagged[truth.group != "harm"],
        "Events found": ids.isin(results.events.client_id)[truth.group == "event"],
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clients", type=int, default=300)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    for layout in ("us", "uk"):
        with tempfile.TemporaryDirectory() as scratch:
            custodian.write(Path(scratch), options.clients, options.seed, layout)
            figures = measure(Path(scratch))
        print(layout, *(f"{name}: {each.sum()} of {len(each)}" for name, each in figures.items()), sep="\n  ")
