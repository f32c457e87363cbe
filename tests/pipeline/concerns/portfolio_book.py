"""Many small portfolios, written as a custodian would and analysed as one book."""

from collections import defaultdict
from datetime import timedelta

import pandas as pd

from pipeline.concerns.wording import describe_concern
from pipeline.services.runs.one_off import analyse_book, throwaway_book
from tests.portfolios import TODAY

FIRST = 729  # Days ago.
NAMES = {
    "WORLD": "Kestrel World Equity Index Fund",
    "EUROPE": "Kestrel European Equity Fund",
    "BOND": "Kestrel Corporate Bond Fund",
    "SWEEP": "Kestrel Money Market Fund",
    "ALDER": "Alder Mining PLC",
    "BIRCH": "Birch Software PLC",
    "SLIDE": "Slide Airways PLC",
    "TRIPLE": "Kestrel Daily 3x Leveraged ETF",
    "COIN": "Kestrel Bitcoin ETP",
    "BILL": "UK Treasury Bill 0% 2027",
    "ODD": "Zork",
}
PEAK, TROUGH = 150, 120


def price(symbol, ago):
    """Equity funds lose a fifth between PEAK and TROUGH, and SLIDE falls all through the last half year."""
    fall = min(max((PEAK - ago) / (PEAK - TROUGH), 0), 1) * 20 * (symbol in ("WORLD", "EUROPE"))
    slide = max(180 - ago, 0) / 3 * (symbol == "SLIDE")
    return round(100 - fall - slide + ago % 3 / 100, 2)


def buy(ago, symbol, pounds, **others):
    """A sale is a negative purchase."""
    quantity = round(pounds / price(symbol, ago), 4)
    return {
        "ago": ago,
        "type": "Buy" if pounds > 0 else "Sell",
        "symbol": symbol,
        "quantity": quantity,
        "price": price(symbol, ago),
        "amount": round(-quantity * price(symbol, ago) - others.get("commission", 0), 2),
        **others,
    }


def switch(ago, old, new, pounds, **others):
    return [buy(ago, old, -pounds, **others), buy(ago, new, pounds, **others)]


def cash(ago, kind, pounds, text="", **others):
    """`pounds` is what the account gained."""
    return {"ago": ago, "type": kind, "amount": pounds, "description": text, **others}


def raised(ago, pounds, kind="Withdrawal", text="To nominated bank account", symbol="BOND"):
    return [buy(ago + 2, symbol, -pounds), cash(ago, kind, -pounds, text)]


def opening(**pounds):
    """£500,000, half in equities unless it is given otherwise, and a fee each month."""
    pounds = pounds or {"WORLD": 250_000, "BOND": 240_000}
    return [
        cash(FIRST, "Deposit", 500_000),
        *(buy(FIRST, symbol, each) for symbol, each in pounds.items()),
        *(cash(ago, "Fee", -100, "Management fee") for ago in range(0, FIRST, 30)),
    ]


def write_files(folder, portfolios, profiles=None, bank=()):
    """`portfolios` has each client's rows, `profiles` more of the client table, and `bank` a bank's rows."""
    activity = pd.DataFrame(
        {"client_id": client, "account": "1", "currency": "GBP"} | row
        for client, rows in portfolios.items()
        for row in sorted(_flat(rows), key=lambda row: -row["ago"])
    )
    activity["account"] += activity.client_id.map({client: f"{n:07}" for n, client in enumerate(portfolios)})
    activity = activity.assign(date=_dates(activity.pop("ago")), security=activity.symbol.map(NAMES))
    held = defaultdict(float)
    for row in activity.itertuples():
        held[row.client_id, row.account, ""] += row.amount
        if isinstance(row.symbol, str):
            held[row.client_id, row.account, row.symbol] += row.quantity
    holdings = pd.DataFrame(
        [
            (
                client,
                account,
                TODAY,
                symbol,
                NAMES.get(symbol, "Cash"),
                round(quantity, 4),
                each,
                round(quantity * each, 2),
            )
            for (client, account, symbol), quantity in held.items()
            if abs(quantity) > 1e-6 and (each := price(symbol, 0) if symbol else 1)
        ],
        columns=["client_id", "account", "date", "symbol", "security", "quantity", "price", "value"],
    )
    days = pd.Series(range(FIRST + 1))
    prices = pd.concat(
        pd.DataFrame({"date": _dates(days), "symbol": symbol, "close": [price(symbol, ago) for ago in days]})
        for symbol in NAMES
    )
    clients = pd.DataFrame(
        {"client_id": client, "age": 60, "risk_profile": "Balanced"} | (profiles or {}).get(client, {})
        for client in portfolios
    )
    tables = {"activity": activity, "holdings": holdings, "prices": prices, "clients": clients}
    if bank:
        rows = pd.DataFrame(bank, columns=["client_id", "date", "amount", "merchant"])
        tables["bank"] = rows.assign(date=_dates(rows.date))
    for name, rows in tables.items():
        rows.to_csv(folder / f"{name}.csv", index=False)
    return {name: [folder / f"{name}.csv"] for name in tables}


def book_of(files):
    return throwaway_book(
        files.get("activity", []) + files.get("bank", []),
        files["clients"],
        holdings=files.get("holdings", []),
        prices=files.get("prices", []),
    )


def analysed(files):
    """Concerns, events and clients, each indexed by client id."""
    with book_of(files) as book:
        view = analyse_book(book)
        concerns, events, clients = (
            view.query(f"SELECT own.*, client_id FROM {name} AS own JOIN roster USING (client)").set_index(
                "client_id"
            )
            for name in ("concerns", "events", "clients")
        )
    concerns, events = (
        rows.assign(reason=[*map(describe_concern, rows.itertuples())]) for rows in (concerns, events)
    )
    return concerns, events, clients


def _flat(rows):
    return [each for row in rows for each in (_flat(row) if isinstance(row, list) else [row])]


def _dates(days_ago):
    return [TODAY - timedelta(int(ago)) for ago in days_ago]
