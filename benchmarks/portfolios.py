"""The whole of `clientlens analyse` on a custodian's book with two years of daily prices, against DuckDB alone.

python -m benchmarks.portfolios [CLIENTS] [--keep FOLDER]
"""

import argparse
import tempfile
from pathlib import Path

import pandas as pd

from benchmarks.book import measure
from pipeline.simulation.portfolios import Custodian, write_custodian

OPTIONS = {
    "--transactions": "activity",
    "--holdings": "holdings",
    "--prices": "prices",
    "--clients": "clients",
}
# How far each figure may be from the truth: pounds, a count, or for the return a fraction.
TOLERANCES = {
    "value": 0.5, "return": 0.001, "instruments": 0, "trades": 0, "deposits": 0.5, "withdrawals": 0.5, "costs": 0.5,
}  # fmt: skip
FLOOR = """
import duckdb, sys
duckdb.execute("SET enable_progress_bar = false")
for path in sys.argv[1:]:
    duckdb.execute("SELECT max(COLUMNS(*)) FROM read_csv(?)", [path]).fetchall()
"""


def main(clients: int, folder: Path) -> None:
    if not (folder / "truth.csv").exists():
        write_custodian(Custodian.alone(clients), folder)
    files = {option: folder / f"{name}.csv" for option, name in OPTIONS.items()}
    floor, _ = min(
        measure("-c", FLOOR, *files.values()) for _ in range(2)
    )  # The first may wait for the disk.
    options = [each for pair in files.items() for each in pair]
    seconds, gigabytes = measure("-m", "dashboard", "analyse", *options, "--out", folder / "results")
    megabytes = sum(path.stat().st_size for path in files.values()) / 1e6
    print(f"{'Clients':>9}{'CSV MB':>8}{'Floor s':>9}{'Analyse s':>11}{'Peak GB':>9}{'× floor':>9}")
    print(f"{clients:9,}{megabytes:8.0f}{floor:9.1f}{seconds:11.1f}{gigabytes:9.2f}{seconds / floor:9.1f}")

    truth = pd.read_csv(folder / "truth.csv", index_col="client_id")
    found = pd.read_csv(folder / "results" / "portfolios.csv", index_col="client_id").reindex(truth.index)
    for figure, tolerance in TOLERANCES.items():
        print(f"{figure}: right for {((found[figure] - truth[figure]).abs() <= tolerance).mean():.2%}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clients", type=int, nargs="?", default=10_000)
    parser.add_argument("--keep", type=Path, help="A folder in which to keep the simulated files.")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        main(arguments.clients, (arguments.keep or Path(scratch)) / f"portfolios-{arguments.clients}")
