"""A couple's joint account, which pays the household's bills from what each pays in."""

from collections import defaultdict
from dataclasses import replace
from itertools import accumulate
from math import ceil

from pipeline.simulation.private_bank import entries as e
from pipeline.simulation.private_bank.entries import Entry
from pipeline.simulation.private_bank.life import Life
from pipeline.simulation.private_bank.ordinary.bills import household_bills
from pipeline.simulation.private_bank.ordinary.shopping import GROCERIES, follow_habit


def share_account(holders: list[Life], shared: Life) -> tuple[list[Entry], int]:
    """Live `shared` as the joint account, and fund it. Returns its entries and opening balance in pence."""
    household_bills(shared)
    follow_habit(shared, GROCERIES, [e.CURRENT])
    months = shared.dates.monthly(2)
    monthly = -sum(entry.pence for entry in shared.entries) / 100 / len(months)
    for holder in holders:
        share = ceil(monthly * holder.year / sum(each.year for each in holders) / 50) * 50
        account = e.Party(holder.me.name, (f"{holder.me.texts[0]} JOINT",))
        holder.pay(account, months, share, e.ORDER, "HOUSE", "joint", e.OWN)
        shared.receive(holder.me, months, share, e.OWN, e.ORDER, "HOUSE")
    by_day: dict[int, int] = defaultdict(int)
    for entry in shared.entries:
        entry.account = e.JOINT
        by_day[entry.day] += entry.pence
    lowest = min(accumulate((by_day[day] for day in sorted(by_day)), initial=0))
    return shared.entries, shared.rng.randint(100_000, 900_000) - lowest


def as_seen_by(holder: Life, joint: list[Entry]) -> list[Entry]:
    """What the other holder pays in is not this holder's own money moving."""
    return [
        replace(entry, flow=e.OTHER_IN) if entry.flow == e.OWN and entry.party != holder.me else entry
        for entry in joint
    ]
