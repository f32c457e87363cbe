"""Portfolio concerns and events on a simulated custodian: python -m benchmarks.portfolio_stories [CLIENTS] [SEED]"""

import sys

from pipeline.simulation.portfolios import THROUGH_THE_BANK, Custodian
from pipeline.simulation.private_bank import PrivateBank
from tests.measures.portfolio_stories import judge_portfolios

BANKED_SHARE = 0.25  # Of the clients, since a bank has many more rows.

if __name__ == "__main__":
    clients, seed = (int(given) for given in [*sys.argv[1:], *[1000, 100][len(sys.argv) - 1 :]])
    alone = Custodian.alone(clients, seed=seed, share=0.7)
    bank = PrivateBank(round(BANKED_SHARE * clients), seed=seed, stories=(THROUGH_THE_BANK,), share=0.05)
    books = {
        "With daily prices": (alone, True),
        "With no price file": (alone, False),
        "Beside a bank": (Custodian(bank, share=0.7), True),
    }
    for name, book in books.items():
        judged = judge_portfolios(*book)
        is_harm = judged.group == "harm"
        counts = {
            "harm found": judged.is_flagged[is_harm],
            "in its own family": judged.is_fitting[is_harm],
            "others flagged": judged.is_flagged[~is_harm],
            "events found": judged.is_fitting[judged.group == "event"],
        }
        print(name, *(f"{what}: {own.sum()} of {len(own)}" for what, own in counts.items()), sep="\n  ")
        for story, count in judged.story[judged.is_flagged != is_harm].value_counts().items():
            print(f"    wrong for {count}: {story or 'ordinary'}")
