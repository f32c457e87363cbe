"""Train model.npz on map brands and the word lists, after the other tables are built.

python -m scripts.build_model package/dist/json/nsi.json
"""

import random
import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array
from sklearn.linear_model import LogisticRegression
from wordfreq import top_n_list

from pipeline.core.category_names import Category
from pipeline.parties.categorisation import COSTLY
from pipeline.parties.lexicon import trade_words
from pipeline.parties.model import BUCKET_BITS, SCALE, gram_buckets
from pipeline.parties.people import given_names, surnames
from pipeline.parties.tables import DATA, read_rows
from scripts.build_brands import read_brands

# These rest on exact wording, never on resemblance.
NEVER_GUESSED = {*COSTLY, Category.CASH, Category.TRANSFER, Category.INCOME, Category.OTHER}
NAMES_PER_WORD = {"trade": 100, "hint": 30}
MEANINGLESS_NAMES = 200_000

Example = tuple[str, Category]


def examples(index: Path, rng: random.Random) -> Iterator[Example]:
    for brand in read_brands(index):
        yield " ".join(brand.words), brand.category

    words = [word.upper() for word in top_n_list("en", 20_000) if word.isascii() and word.isalpha()]
    proper = sorted(given_names() | surnames()) + [place for place, _ in read_rows("places.csv")]
    neutral = [word for word in words + words[:3000] * 4 + proper if word not in trade_words()]
    for entry in sorted(set(trade_words().values())):
        for _ in range(NAMES_PER_WORD.get(entry.kind, 0)):
            yield _shop_name(entry.name.upper(), rng.choice(neutral), rng), entry.category
    for _ in range(MEANINGLESS_NAMES):
        yield (
            rng.choice([" ", " ", ""]).join(rng.choices(neutral, k=rng.randint(1, 3))),
            Category.UNCATEGORISED,
        )


def _shop_name(trade: str, other: str, rng: random.Random) -> str:
    """A trade and another word, damaged as statements damage them. Short words do not survive damage."""
    if len(trade) < 5:
        return f"{other} {trade}"
    slip = rng.randrange(2, len(trade))
    forms = [f"{other} {trade}", f"{other}{trade}", f"{trade}{other}", f"{other} {trade}S"]
    if len(trade) > 6:
        forms += [f"{other} {trade[: max(slip, 6)]}", f"{other} {trade[:slip]}{trade[slip + 1 :]}"]
    return rng.choice(forms)


def main(index: Path) -> None:
    names, categories = zip(*examples(index, random.Random(0)), strict=True)
    labels = [
        str(Category.UNCATEGORISED if category in NEVER_GUESSED else category) for category in categories
    ]
    buckets = gram_buckets(names)
    rows, runs = np.nonzero(buckets)
    places = (rows.astype(np.int32), buckets[rows, runs].astype(np.int32))
    counts = csr_array((np.ones(len(rows), np.float32), places), shape=(len(names), 1 << BUCKET_BITS))
    model = LogisticRegression(C=0.5, solver="saga", tol=0.02, random_state=0).fit(counts, labels)
    weights = np.where(abs(model.coef_) < 0.1, 0, model.coef_).T * SCALE  # Small weights only add bulk.
    np.savez_compressed(
        DATA / "model.npz",
        categories=model.classes_.astype(str),
        weights=np.ascontiguousarray(weights.round().clip(-127, 127), np.int8),
        bias=model.intercept_,
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
