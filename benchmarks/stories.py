"""Flows, cash and stories on simulated private banks: python -m benchmarks.stories [CLIENTS] [SEED]"""

import sys

from pipeline.simulation.private_bank import STORIES, PrivateBank
from pipeline.simulation.private_bank.second_stories import SECOND_STORIES
from tests.measures.stories import measure_stories

if __name__ == "__main__":
    clients, seed = (int(given) for given in [*sys.argv[1:], *[630, 100][len(sys.argv) - 1 :]])
    for name, stories in (("First list", STORIES), ("Second list", SECOND_STORIES)):
        figures = measure_stories(PrivateBank(clients, seed=seed, stories=stories, share=0.6))
        print(name, *(f"{key}: {value:.1%}" for key, value in figures), sep="\n  ")
