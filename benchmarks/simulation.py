"""Time and memory to write a town, beside a smaller one: python -m benchmarks.simulation [CLIENTS]"""

import resource
import sys
import tempfile
import time

from pipeline.simulation import Town, write_town


def measure(clients: int) -> float:
    with tempfile.TemporaryDirectory() as folder:
        started = time.perf_counter()
        transactions, _ = write_town(Town(clients), folder)
        seconds = time.perf_counter() - started
        with transactions.open("rb") as lines:
            rows = sum(1 for _ in lines) - 1
        size = transactions.stat().st_size
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    print(
        f"{clients:,} clients: {rows:,} rows, {size / 1e6:,.0f} MB, {seconds:.1f} s, peak {peak / 1e6:.0f} MB"
    )
    return seconds


if __name__ == "__main__":
    clients = int(sys.argv[1]) if len(sys.argv) > 1 else 100_000
    measure(600)
    small, large = measure(clients // 10), measure(clients)
    print(f"Ten times the clients took {large / small:.1f} times as long")
