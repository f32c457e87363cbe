"""How fast every page's callbacks answer on a large book: alone, and for 20 people during a run.

python -m benchmarks.pages [CLIENTS] [--portfolios] [--alone] [--keep FOLDER]

A browser walks through the pages once. Its requests are then sent again to a fresh server, for other clients.
With --portfolios the book is a custodian's, and the Portfolio tab takes the place of Spending.
"""

import argparse
import json
import multiprocessing
import os
import random
import re
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from pathlib import Path

import numpy as np
import requests
from playwright.sync_api import sync_playwright

from benchmarks.book import town_files
from dashboard.logs import UNEXPECTED
from pipeline.intake.watch_list import Payee
from pipeline.services.casework.watch_list import watch
from pipeline.services.runs.making import make_run
from pipeline.simulation.portfolios import Custodian, write_custodian
from pipeline.store.home import Store
from pipeline.store.roster import load_roster
from pipeline.views.books import BookView, find_book, named_book
from pipeline.views.run_view import RunView
from pipeline.views.viewer import Viewer
from tests.browser.chromium import launch
from tests.browser.driver import Driver
from tests.serving import serving, wait_for_demo

BOOK, ROUNDS, PEOPLE, PAUSE_SECONDS = "Large", 20, 20, 3
LISTING_MILLISECONDS = 120_000
SHOWN_MILLISECONDS = 50  # A callback that is always quicker is left out of the table.
WATCHED = 1000  # Entries on the watch list, each with a name and a number.
PAGES = [
    "/",
    "/worklist",
    "/worklist?category=Gambling&page=3",
    "/segments",
    "/segments?view=fit&search=ken",
    "/risk",
    "/risk?page=900",
    "/risk?sort=client",
    "/risk?search=ken",
    "/risk?category=Cafe&sort=-spend",
    "/products",
    "/categories",
    "/categories?search=co",
    "/data",
    "/model",
    "/model?tab=policy",
    "/model?tab=outcomes",
    "/decisions",
    "/audit",
    "/cases",
    "/report",
    "/watch-list",
]
Request = tuple[str, str]  # A name, and the body.


def clientlens(home: Path, *arguments: object) -> subprocess.Popen:
    return subprocess.Popen(
        [sys.executable, "-m", "dashboard", *map(str, arguments)],
        env=os.environ | {"CLIENTLENS_HOME": str(home)},
        stdout=subprocess.DEVNULL,
    )


def analyse_a_day_earlier(home: Path) -> None:
    """So that nothing of the last run can be reused."""
    book = named_book(store := Store(home), BOOK)
    as_of = RunView(BookView(store, book, Viewer("benchmark"))).spending.as_of
    make_run(store, book.id, "benchmark", as_of - timedelta(days=1))


def walk(address: str, book: str, key: int, tabs: list[str]) -> list[Request]:
    bodies: list[str] = []
    with sync_playwright() as playwright:
        app = Driver(launch(playwright).new_page(), address)
        app.page.on("request", lambda sent: sent.post_data and bodies.append(sent.post_data))
        for page in [*PAGES, *(f"/clients/{key}?tab={tab}" for tab in tabs)]:
            start = len(bodies)
            app.open(f"{page}{'&' if '?' in page else '?'}book={book}")
            if "tab=portfolio" in page:
                app.page.locator(".figures button:visible").last.click()
                app.settle()
            if "tab=transactions" in page:
                app.fill("Find", "e")
            if page == "/watch-list":
                app.page.get_by_placeholder("Find a name or number").fill("77")
                app.settle()
            name = page.replace(f"{key}?tab=", "")
            bodies[start:] = [json.dumps(json.loads(body) | {"page": name}) for body in bodies[start:]]
        app.page.get_by_placeholder("Find a client").fill("kendr")
        app.settle()
        app.page.get_by_placeholder("Find a client").fill("a")
        payees = app.page.get_by_role("option", name=re.compile(r"\d clients$"))
        payees.first.wait_for(timeout=LISTING_MILLISECONDS)
        start = len(bodies)
        payees.first.dispatch_event("click")  # The one with the most clients, and so the slowest.
        app.settle()
        bodies[start:] = [json.dumps(json.loads(body) | {"page": "/payees"}) for body in bodies[start:]]
    return [(name_of(json.loads(body)), body) for body in dict.fromkeys(bodies)]


def name_of(body: dict) -> str:
    output = body["output"].strip(".").partition(".")[0]
    return f"{body.get('page', '/').partition('?')[0]} {'layout' if output == '_pages_content' else output}"


def send(address: str, body: str, key: int, other: int) -> tuple[float, bool]:
    """Milliseconds, and whether it worked."""
    start = time.perf_counter()
    response = requests.post(
        f"{address}/_dash-update-component",
        body.replace(str(key), str(other)),
        headers={"Content-Type": "application/json"},
    )
    return 1000 * (time.perf_counter() - start), response.ok and UNEXPECTED[:30] not in response.text


def custodian_files(folder: Path, clients: int) -> list[Path]:
    folder /= f"portfolios-{clients}"
    if not (folder / "truth.csv").exists():
        write_custodian(Custodian.alone(clients), folder)
    return [folder / f"{name}.csv" for name in ("activity", "holdings", "prices", "clients")]


def main(clients: int, folder: Path, has_portfolios: bool, is_alone: bool) -> None:
    files = (custodian_files if has_portfolios else town_files)(folder, clients)
    home, tabs = (
        files[0].parent / "home",
        ["overview", "portfolio" if has_portfolios else "spending", "transactions", "products", "timeline"],
    )
    if not find_book(Store(home), BOOK):
        clientlens(home, "import", *files, "--book", BOOK).wait()
    book = find_book(Store(home), BOOK)
    assert book
    watched = (
        Payee(f"Unheard {number} Ltd", f"40-11-62 {77_000_000 + 13 * number}") for number in range(WATCHED)
    )
    watch(Store(home), book.id, watched, "benchmark")
    key, *others = load_roster(Store(home), book.id).index
    with serving(home) as address:
        wait_for_demo(home)
        asked = walk(address, book.id, key, tabs)

    with serving(home) as address:
        times = defaultdict(list)
        for other in others[:ROUNDS]:
            for name, body in asked:
                milliseconds, worked = send(address, body, key, other)
                assert worked, name
                times[name].append(milliseconds)
        trivial = np.median(times["/ masthead"])
        print(f"{'Callback':38}{'Median ms':>10}{'95% ms':>8}{'Slowest':>9}{'95% ÷ the header’s median':>27}")
        for name, own in sorted(times.items(), key=lambda each: -np.percentile(each[1], 95)):
            median, high, slowest = np.percentile(own, [50, 95, 100])
            if slowest >= SHOWN_MILLISECONDS:
                print(f"{name:38}{median:10.0f}{high:8.0f}{slowest:9.0f}{high / trivial:27.0f}")
        if is_alone:
            return

        run = multiprocessing.get_context("spawn").Process(target=analyse_a_day_earlier, args=(home,))
        run.start()

        def browse(seed: int) -> list[tuple[float, bool]]:
            chance, answers = random.Random(seed), []
            while run.is_alive():
                answers.append(send(address, chance.choice(asked)[1], key, chance.choice(others)))
                time.sleep(chance.random() * PAUSE_SECONDS)
            return answers

        with ThreadPoolExecutor(PEOPLE) as people:
            busy = np.concatenate(list(people.map(browse, range(PEOPLE))))
    print(
        f"{PEOPLE} people during a run: {len(busy):,} callbacks, {int((busy[:, 1] == 0).sum())} failed, "
        f"95% within {np.percentile(busy[:, 0], 95):.0f} ms"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clients", type=int, nargs="?", default=100_000)
    parser.add_argument(
        "--keep", type=Path, help="A folder in which to keep the simulated files and the book."
    )
    parser.add_argument("--portfolios", action="store_true", help="A custodian's book, in place of a bank's.")
    parser.add_argument("--alone", action="store_true", help="Stop before the people browse during a run.")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        main(options.clients, options.keep or Path(scratch), options.portfolios, options.alone)
