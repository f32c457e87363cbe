"""Whatever can be clicked on a client's pages opens a list that shows its figure, and whose rows add up to it."""

import base64
import json
import re
from urllib.parse import parse_qsl, urlsplit

import numpy as np
import pytest

from dashboard.pages.client import explorer, transactions
from dashboard.pages.client.portfolio import activity
from pipeline.views.finances import Finances
from pipeline.views.household import rest_of_household
from tests.books import day
from tests.dashboard.test_overview import client_of, parts_of, with_balances, words
from tests.dashboard.test_portfolio import ROWS, Page, add

MONEY = r"£([\d,]+(?:\.\d+)?)"
LISTS = {"focus": ("heatmap-title", "transactions"), "activity-focus": ("activity.", "activity")}
SHOPS = """TESCO,COSTA COFFEE,SHELL PETROL,NETFLIX,BOOTS,RYANAIR,NANDOS,BRITISH GAS,ZARA,PUREGYM,HMRC,OXFAM,B&Q,
DD HALIFAX MORTGAGE""".replace("\n", "").split(",")
PAYERS = ["VELLUM WORKS", "ORCHID LABS", "KESTREL", "MARLOW", "PIKE", "QUARRY", "TANSY"]
POINTS = 6  # Of each line or row of bars, spread along it.
# With the kinds of focus that each must offer, so that the walk cannot pass by finding nothing.
PAGES = [
    ("A", "", {"rest", "stream", "account", "heading", "party", "cash", "left", "paid", "day"}),
    ("B", "show=household", {"rest", "stream", "account", "cash", "left"}),
    ("A", "tab=spending", {"category"}),
    ("B", "tab=portfolio", {"topic"}),
    ("A", "tab=portfolio&show=household", {"topic"}),
    ("C", "", {"topic"}),
]


@pytest.fixture
def book(desk):
    """Many headings and payers, refunds of each sort, two policies with one insurer, and a household."""
    rows = []
    for n in range(-448, 278, 30):
        rows += [("A", "Current", n + 1, -20.25 * at - n % 7, shop) for at, shop in enumerate(SHOPS, 1)]
        rows += [("A", "Current", n, 300 * at, f"{name} LTD SALARY") for at, name in enumerate(PAYERS, 1)]
        rows += [
            ("A", "Current", n, -45, "DD AVIVA INSURANCE"),
            ("A", "Current", n + 4, -130, "DD AVIVA INSURANCE"),
        ]
        rows += [
            ("A", "Current", n, -500, "TRANSFER TO SAVINGS"),
            ("A", "Savings", n, 500, "TRANSFER FROM CURRENT"),
        ]
        rows += [("A", "Current", n, -70, "TO ROBIN QUINCE"), ("B", "Current", n + 2, -80, "WAITROSE")]
    rows += [("A", "Current", 100, -900, "CURRYS"), ("A", "Current", 135, 400, "CURRYS")]
    rows += [("A", "Current", -100, -250, "ARGOS"), ("A", "Current", -70, 250, "ARGOS")]
    rows += [("A", "Current", 200, 60, "REFUND JOHN LEWIS"), ("A", "Current", 201, 700, "FROM ROBIN QUINCE")]
    desk.add(with_balances(rows), "client_id,account,date,amount,description,balance")
    in_kind = (
        "B",
        "ISA",
        day(90),
        "Transfer in",
        "Transfer in",
        "WRLD",
        "World Equity Index Fund",
        50,
        110,
        "",
        0,
    )
    add(
        desk,
        [
            *ROWS[:10],
            ("B", "ISA", day(-199), "Buy", "Buy", "WRLD", "World Equity Index Fund", 150, 100, 0, -15_000),
            in_kind,
            ("B", "ISA", day(95), "Withdrawal", "Withdrawal", "", "", "", "", "", -5000),
            *ROWS[11:],
        ],
    )
    return desk.run()


def amounts(text):
    return [float(each.replace(",", "")) for each in re.findall(MONEY, text)]


def numbers(values):
    is_packed = isinstance(values, dict)
    return np.frombuffer(base64.b64decode(values["bdata"]), values["dtype"]) if is_packed else values


def clicks(page):
    """The store, the focus and the figure's words, for each button, link and chart's point that was drawn."""
    rows = [each["props"] for each in parts_of(page.sent) if each.get("type") == "Tr"]
    beside = {id(part): row for row in rows for part in parts_of(row)}
    listed = {
        id(part)
        for sent in page.sent
        for name in ("transactions", "activity")
        for part in parts_of(sent["response"].get(name))
    }
    for each in parts_of(page.sent):
        if id(each) in listed:
            continue
        if each.get("data-store") in LISTS:
            text = words(each)
            # A name stands for the first sum in its row, as a party's or an account's does.
            if not amounts(text) and each["data-store"] == "focus" and id(each) in beside:
                text = words(beside[id(each)])
                text = "".join(re.findall(f"({MONEY})", text)[0][:1]) if amounts(text) else ""
            yield each["data-store"], json.loads(each["data-value"]), text
        elif "tab=portfolio&" in each.get("href", "") and "first=" in each["href"]:
            yield "activity-focus", dict(parse_qsl(urlsplit(each["href"]).query)), words(each)
        elif "heatmap" in each:
            yield from days(page, each["heatmap"]["figure"])
        elif "figure" in each and "id" in each:
            for trace in each["figure"]["data"]:
                yield from points(trace, "activity-focus" if each["id"] == "value-chart" else "focus")


def days(page, heatmap):
    (grid,) = (
        trace["text"] for trace in heatmap["data"] if trace.get("hovertemplate", "").startswith("%{text}")
    )
    used = [(x, y, text) for y, row in enumerate(grid) for x, text in enumerate(row) if "£" in text]
    for x, y, text in used[:: len(used) // POINTS + 1]:
        answer = page.ask("focus.data", heatmap={"points": [{"x": x, "y": y}]})
        yield "focus", answer["response"]["focus"]["data"], re.search(MONEY, text)[0]


def points(trace, store):
    source = trace.get("node", trace)
    addresses = source.get("customdata", [])
    texts = source.get("label") or source.get("hovertext")
    if isinstance(texts, str):  # A concern's sentence, whose sums have a test of their own.
        return
    for at in range(0, len(addresses), 1 if "label" in source else len(addresses) // POINTS + 1):
        if isinstance(addresses[at], str):
            text = texts[at] if texts else f"£{abs(numbers(trace['y'])[at]):.2f}"
            figure = re.search(MONEY, text)[0]
            yield store, dict(parse_qsl(addresses[at].removesuffix("#activity").rpartition("?")[2])), figure


def opened(page, store, focus):
    """The list's subtitle, and each row's amount with money out as positive. Own transfers are not spending."""
    callback, output = LISTS[store]
    values = {store: focus}
    card = page.ask(callback, **values)["response"][output]
    (subtitle,) = (words(each) for each in parts_of(card) if each.get("className") == "subtitle")
    rows = []
    for row in (each for each in parts_of(card) if each.get("type") == "Tr"):
        cells = [words(cell) for cell in row["props"]["children"]]
        cell = next((each for each in cells[::-1] if re.match(f"[+−]?{MONEY}", each)), None)
        if cell and not ("was spent" in subtitle and "own transfer" in cell):
            rows.append(amounts(cell)[0] * (-1 if re.search(r"^\+|refund|received", cell) else 1))
    return subtitle, np.array(rows)


def comes_to(subtitle, rows, focus):
    """What a reader could make of the rows, by the subtitle's own account."""
    if found := re.search(f"balance went from (−?){MONEY}", subtitle):
        return [amounts(found[0])[0] * (-1 if found[1] else 1) - rows.sum()]
    if found := re.search(f"{MONEY} of it in securities", subtitle):
        return [abs(rows.sum()) + amounts(found[0])[0]]
    if "stream" in focus:  # Its usual amount, which no other payment to the party may stray from.
        return rows if np.ptp(rows) < 10 else []
    is_one_way = "category" in focus or "day" in focus or "bought" in subtitle or "sold" in subtitle
    return [rows[rows > 0].sum(), rows[rows < 0].sum()] if is_one_way else [rows.sum()]


def test_every_figure_opens_a_list_that_shows_it_and_adds_up_to_it(book, monkeypatch):
    for module in (transactions, activity):
        monkeypatch.setattr(module, "PAGE_ROWS", 10_000)
    faults, draw = [], explorer.client_heatmap
    for client, query, expected in PAGES:
        # Reading the ledger and drawing the heatmap for each click would take most of the time.
        own = client_of(book, client)
        finances = Finances(own, rest_of_household(own) if "household" in query else ())
        monkeypatch.setattr(explorer, "open_finances", lambda *_, kept=finances: kept)
        monkeypatch.setattr(explorer, "client_heatmap", draw)
        page, seen = Page.of(book, client, query), set()
        monkeypatch.setattr(explorer, "client_heatmap", lambda *_: {})
        for store, focus, text in {json.dumps(each, sort_keys=True): each for each in clicks(page)}.values():
            if re.search("[£%]", text):
                subtitle, rows = opened(page, store, focus)
                seen.update([*focus, focus.get("measure")])
                if not agrees(text, subtitle, rows, focus):
                    faults.append(
                        f"{client} {query}: {text} {focus} opens {subtitle}, with rows of {rows.sum()}"
                    )
        faults += [f"{client} {query}: nothing opens a {each}" for each in expected - seen]
    assert not faults, "\n".join(faults)


def agrees(text, subtitle, rows, focus):
    """A portfolio's value and return come from prices too, and so are only shown."""
    if not amounts(text):
        return text.strip() in subtitle
    is_shown = all(
        any(abs(figure - each) <= 0.5 for each in amounts(subtitle) or [0]) for figure in amounts(text)
    )
    adds_up = any(abs(abs(each) - amounts(text)[0]) <= 0.5 for each in comes_to(subtitle, rows, focus))
    return is_shown and (adds_up or f"Worth {text}" in subtitle)
