"""How fast one very large client's tabs open, against an ordinary client's in the same book.

python -m benchmarks.large_client [--keep FOLDER]

The large client has the 300,000 rows of 220 simulated ones, in three accounts. Each tab is opened in a browser, and
its requests are then sent to a fresh server that has answered once for a third client.
"""

import argparse
import tempfile
from pathlib import Path

import duckdb
from playwright.sync_api import sync_playwright

from benchmarks.book import bank_files
from benchmarks.pages import clientlens, send
from pipeline.store.home import Store
from pipeline.store.roster import load_roster
from pipeline.views.books import find_book
from tests.browser.chromium import launch
from tests.browser.driver import Driver
from tests.serving import serving, wait_for_demo

BOOK, JOINED = "One large client", 220
LARGE, ORDINARY, OTHER = "LARGE", "SIM-000001", "SIM-000002"
TABS = ("overview", "spending", "transactions")
JOIN = f"""
    COPY (
        WITH rows AS (SELECT *, row_number() OVER () AS line FROM read_csv($source))
        SELECT client_id, account, date, description, mcc, amount, balance
        FROM rows WHERE client_id IN ('{ORDINARY}', '{OTHER}')
        UNION ALL (
            SELECT '{LARGE}', 90000000 + account % 3 AS own, date, description, mcc, amount,
                round(1e8 + sum(amount) OVER (PARTITION BY own ORDER BY date, line), 2)
            FROM rows ORDER BY own, date, line
        )
    ) TO $target
"""


def requests_of(address: str, book: str, key: int) -> dict[str, list[str]]:
    sent: dict[str, list[str]] = {tab: [] for tab in TABS}
    with sync_playwright() as playwright:
        window = launch(playwright).new_context()
        for tab in TABS:
            with window.new_page() as page:
                page.on("request", lambda each, tab=tab: each.post_data and sent[tab].append(each.post_data))
                Driver(page, address).open(f"/clients/{key}?tab={tab}&book={book}")
    return sent


def main(folder: Path) -> None:
    home, file = folder / "large-client" / "home", folder / "large-client.csv"
    if not find_book(Store(home), BOOK):
        duckdb.execute(JOIN, {"source": str(bank_files(folder, JOINED)[0]), "target": str(file)})
        clientlens(home, "import", file, "--book", BOOK).wait()
    book = find_book(Store(home), BOOK)
    assert book
    keys = {name: key for key, name in load_roster(Store(home), book.id).client_id.items()}
    with serving(home) as address:
        wait_for_demo(home)
        asked = {name: requests_of(address, book.id, keys[name]) for name in (OTHER, ORDINARY, LARGE)}

    def milliseconds(address: str, name: str, tab: str) -> float:
        answers = [send(address, body, keys[name], keys[name]) for body in asked[name][tab]]
        assert all(worked for _, worked in answers)
        return sum(taken for taken, _ in answers)

    print(
        f"{'All of a tab’s requests, ms':28}{'Ordinary':>9}{'again':>7}{'Large':>7}{'again':>7}{'First ÷':>9}"
    )
    for tab in TABS:
        with serving(home) as address:
            milliseconds(address, OTHER, tab)
            times = [milliseconds(address, name, tab) for name in (ORDINARY, ORDINARY, LARGE, LARGE)]
        print(f"{tab:30}{''.join(f'{each:7.0f}' for each in times)}{times[2] / times[0]:9.1f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--keep", type=Path, help="A folder in which to keep the simulated files and the book."
    )
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        main(options.keep or Path(scratch))
