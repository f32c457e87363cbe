"""`clientlens evaluate outcomes` against `clientlens import` of the same files, each from the start of its process.

python -m benchmarks.outcomes [CLIENTS] [DATES]

Each date is one client's harm, in a private bank's second year. Those with a harmful story are taken first, since a
flag that lasts is what makes work.
"""

import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pandas as pd

from benchmarks.book import bank_files


def write_outcomes(folder: Path, dates: int) -> Path:
    """`folder` has the bank's files."""
    truth, ids = pd.read_csv(folder / "truth.csv"), pd.read_csv(folder / "clients.csv").client_id
    stories = truth[truth.group == "protect"].sort_values("start", ascending=False).client_id
    end = pd.Timestamp(truth.end.dropna().max())
    outcomes = {
        "client_id": pd.concat([stories, ids]).unique()[:dates],
        "outcome": "harm",
        "date": pd.date_range(end, end - pd.Timedelta(weeks=52), dates).date,
    }
    pd.DataFrame(outcomes).to_csv(folder / "outcomes.csv", index=False)
    return folder / "outcomes.csv"


def seconds(*arguments: object) -> tuple[float, float]:
    """By the clock and of CPU, in a new data folder."""
    with tempfile.TemporaryDirectory() as home:
        start, used = time.perf_counter(), sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        line = [sys.executable, "-m", "dashboard", *map(str, arguments)]
        subprocess.run(line, env=os.environ | {"CLIENTLENS_HOME": home}, check=True, capture_output=True)
        return time.perf_counter() - start, sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - used


def main(folder: Path, clients: int = 300, dates: int = 50) -> None:
    transactions, table = bank_files(folder, clients)
    outcomes = write_outcomes(table.parent, dates)
    wall, cpu = min(
        seconds("import", transactions, table) for _ in range(2)
    )  # The first may wait for the disk.
    print(f"import            {wall:6.1f} s, {cpu:6.1f} s of CPU")
    own_wall, own_cpu = seconds(
        "evaluate", "outcomes", transactions, "--clients", table, "--outcomes", outcomes
    )
    print(f"evaluate outcomes {own_wall:6.1f} s, {own_cpu:6.1f} s of CPU")
    print(f"That is {own_wall / wall:.1f} × by the clock, and {own_cpu / cpu:.1f} × of CPU")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch), *map(int, sys.argv[1:]))
