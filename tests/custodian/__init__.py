"""A simulated custodian's book of portfolios, with the truth about each client.

Everything here is simulated and model-written, apart from the code that it tests. All people and securities
are invented. Layouts follow the shape of public importers' samples, and the model's memory elsewhere.
So that the book stays a fair test, no rule or word list is written from it.

`market` makes securities and prices, `portfolio` keeps the books, `habits` and `stories` act on them, and
`layouts` words the result as a custodian would.

In truth.csv, a look-alike is in the group `ordinary`, under its own story. The story `plain` is none, and
an event named `noted_...` needs no call. Sweeps count as trades. Tax withheld and stamp duty lower the
return but are no cost, and a tax bill paid from the portfolio is a withdrawal.
"""

import random
from pathlib import Path

from . import habits, layouts, stories
from .market import Market
from .portfolio import Portfolio


def write(folder, clients, seed, layout):
    """Write clients, activity, holdings, prices and truth as CSV files. `layout` is "us" or "uk"."""
    if layout not in layouts.LAYOUTS:
        raise ValueError(f"Unknown layout {layout!r}. Choose from: {', '.join(layouts.LAYOUTS)}.")
    rng = random.Random(f"{layout} {seed}")
    market = Market(rng, is_us=layout == "us")
    book, truth = [], []
    for number, (group, story) in enumerate(stories.assign(clients, rng), start=1):
        client = Portfolio(f"C{10000 + number}", market, random.Random(rng.random()))
        habits.live(client, story)
        name = story.__name__
        if group == "ordinary" and client.return_since(market.day("2026-10-01")) <= -0.1:
            # The market can give this event to anyone.
            group, name = "event", stories.down_a_tenth.__name__
        book.append(client)
        truth.append({"client_id": client.id, "group": group, "story": name, **client.figures()})
    folder = Path(folder)
    folder.mkdir(parents=True, exist_ok=True)
    for name, rows in {**layouts.LAYOUTS[layout](book, market, rng), "truth": truth}.items():
        layouts.save(folder / f"{name}.csv", rows)
