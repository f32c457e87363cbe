"""An account's entries as the rows of a statement."""

from itertools import accumulate
from random import Random

import pyarrow as pa

from pipeline.simulation.dates import Dates
from pipeline.simulation.private_bank import entries as e
from pipeline.simulation.private_bank.clients import Client
from pipeline.simulation.private_bank.entries import Entry
from pipeline.simulation.private_bank.wording import describe

SCHEMA = pa.schema(
    {
        "client_id": pa.string(),
        "account": pa.string(),
        "transaction_id": pa.string(),
        "date": pa.date32(),
        "description": pa.string(),
        "mcc": pa.int32(),
        "amount": pa.float64(),
        "currency": pa.string(),
        "balance": pa.float64(),
        "flow": pa.string(),
        "party": pa.string(),
    }
)
ACCOUNT_PREFIXES = {e.CURRENT: "10", e.SAVINGS: "20", e.CREDIT_CARD: "30", e.JOINT: "40"}


def print_account(
    client: Client, kind: str, entries: list[Entry], opening: int, dates: Dates, first_day: int, seed: int
) -> pa.RecordBatch:
    """The rows from `first_day` on. A joint account's are the same for both holders."""
    account = ACCOUNT_PREFIXES[kind] + (client.household if kind == e.JOINT else client.id)[-6:]
    # Money in comes first, so that a balance does not dip for a moment on the day that it is topped up.
    ordered = sorted((x for x in entries if x.account == kind), key=lambda x: (x.day, x.pence < 0))
    balances = list(accumulate((x.pence for x in ordered), initial=opening))[1:]
    hidden = sum(x.day < first_day for x in ordered)
    rng = Random(f"{seed} {account}")
    rows, random_bits = ordered[hidden:], [rng.getrandbits(48) for _ in ordered][hidden:]
    return pa.record_batch(
        [
            [client.id] * len(rows),
            [account] * len(rows),
            [f"T{account}{number:05}" for number in range(hidden, len(ordered))],
            [dates.dates[x.day] for x in rows],
            [
                describe(x, dates.dates[x.day], client.style, bits)
                for x, bits in zip(rows, random_bits, strict=True)
            ],
            [x.party.mcc if x.by in (e.CARD, e.ATM) else None for x in rows],
            [x.pence / 100 for x in rows],
            ["GBP"] * len(rows),
            [pence / 100 for pence in balances[hidden:]],
            [x.flow for x in rows],
            [x.party.name for x in rows],
        ],
        schema=SCHEMA,
    )
