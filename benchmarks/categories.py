"""How long categorising takes, and how often it finds the kind of party: python -m benchmarks.categories"""

import random
import time

import pandas as pd

from pipeline.parties import categorise
from pipeline.parties.lexicon import brands, trade_words
from pipeline.parties.people import surnames
from tests.pipeline.parties.corpus import read_corpus

STYLES = (
    "{name} {number} LEEDS",
    "SQ *{name} {number}",
    "CARD PAYMENT TO {name},{number}.50 GBP, RATE 1.00/GBP ON 12-03-2025",
    "PURCHASE AUTHORIZED ON 03/12 {name} PORTLAND OR S{number} CARD 4417",
    "FASTER PAYMENT TO {name} REF {number}",
    "{name:.22}",
)


def statement_texts(count: int) -> pd.DataFrame:
    """Distinct texts: a third each of brands, traders, and unknown names that reach the model."""
    rng = random.Random(0)
    chains, trades = ([entry.name for entry in lexicon.values()] for lexicon in (brands(), trade_words()))
    families = sorted(surnames())
    texts: set[str] = set()
    while len(texts) < count:
        family = rng.choice(families)
        name = rng.choice([rng.choice(chains), f"{family} {rng.choice(trades)}", f"{family} HOLDINGS"])
        texts.add(rng.choice(STYLES).format(name=name.upper(), number=rng.randrange(100_000)))
    return pd.DataFrame({"merchant": sorted(texts)})


def seconds(texts: pd.DataFrame) -> float:
    start = time.perf_counter()
    categorise(texts)
    return time.perf_counter() - start


def main() -> None:
    first = seconds(
        pd.DataFrame({"merchant": ["TESCO STORES 3297", "SQ *THORNBY HOLDINGS MANCHE", "J SMITH"]})
    )
    small, large = seconds(statement_texts(10_000)), seconds(statement_texts(100_000))
    print(f"First call, with loading: {first:.2f} s")
    print(f"10,000 texts: {small:.2f} s")
    print(f"100,000 texts: {large:.2f} s ({large / small:.1f} times as long)")
    print(
        read_corpus().groupby(["country", "bank"]).is_right.agg(["sum", "size", "mean"]).round(2).to_string()
    )


if __name__ == "__main__":
    main()
