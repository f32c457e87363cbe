"""Changes that briefs report in unchanged streams: python -m benchmarks.briefs [DAYS BETWEEN END DATES] [SEED]

Without a seed it sweeps the demo, and with one a fresh private bank.
"""

import sys
from datetime import date

import pandas as pd
import pyarrow as pa

from pipeline.demo.town import CLIENTS, DAYS, DemoTown
from pipeline.simulation.private_bank import PrivateBank
from tests.measures.briefs import A_PRICE, reported_changes

SHORTEST_HISTORY = 150  # Days.

if __name__ == "__main__":
    step, *seed = map(int, sys.argv[1:] or [13])
    if seed:
        bank = PrivateBank(CLIENTS, seed=seed[0], days=DAYS)
        rows, clients = pa.concat_tables(bank.statements()).to_pandas(), bank.client_table()
    else:
        town = DemoTown(date.today())
        rows, clients = town.rows, town.clients
    ends = pd.date_range(end=rows.date.max(), periods=(DAYS - SHORTEST_HISTORY) // step, freq=f"{step}D")
    changes = reported_changes(rows, clients, ends)
    print(changes[changes.is_false].to_string())
    print(f"{len(ends) * len(clients):,} briefs")
    kinds = (changes.about == A_PRICE).map({True: "prices", False: "headings"})
    print(changes.groupby(kinds).is_false.agg(reported="size", false="sum"))
