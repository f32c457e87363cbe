"""The quality figures in docs/quality.md: python -m tests.pipeline.segments.measure [CLIENTS.csv]..."""

import sys
from itertools import product

import pandas as pd
from sklearn.metrics import adjusted_rand_score

from pipeline.segments.segment import segment_clients
from tests.pipeline.segments.books import ladder, names_by_client, noisy, personas, planted, skewed_blob

SIZES = (150, 300, 600, 1200)


def recovery(shape, blanks):
    indices, right_counts = [], []
    for count, size in product(range(2, 7), SIZES):
        features, truth = planted(shape, count, size, seed=size, blanks=blanks)
        summary, clients = segment_clients(features)
        indices.append(adjusted_rand_score(truth[clients.index], clients["segment"]))
        right_counts.append(len(summary.segments) == count)
    print(f"{shape.__name__}: right count {sum(right_counts)}/{len(indices)}, lowest ARI {min(indices):.2f}")


def growth(name, features):
    first = segment_clients(features.sample(frac=1 / 1.02, random_state=0))
    before = names_by_client(first)
    for previous in ((first.summary, first.clients["segment"]), None):
        result = segment_clients(features, previous=previous)
        stayed = before.eq(names_by_client(result)[before.index]).mean()
        print(f"{name}, {'with' if previous else 'without'} the last run: {stayed:.1%} keep their name")
    print(result.summary.model_dump(include={"clear_segments", "silhouette", "structureless_silhouette"}))
    print([(segment.name, segment.size) for segment in result.summary.segments])


def samples(name, features):
    """Against the whole book's segments: fresh runs on ten random halves."""
    whole = segment_clients(features).clients["segment"]
    halves = [segment_clients(features.sample(frac=0.5, random_state=100 + n)).clients for n in range(10)]
    indices = sorted(adjusted_rand_score(whole[half.index], half["segment"]) for half in halves)
    largest = whole.value_counts(normalize=True).max()
    print(f"{name}: largest {largest:.0%}, ARI on halves {[round(each, 2) for each in indices]}")


if __name__ == "__main__":
    for shape, blanks in ((personas, 0.05), (ladder, 0.05), (noisy, 0)):
        recovery(shape, blanks)
    blobs = [segment_clients(skewed_blob(size, seed)) for size, seed in product(SIZES, range(5))]
    print(f"blobs called clear: {sum(blob.summary.clear_segments for blob in blobs)}/{len(blobs)}")
    growth("personas", planted(personas, 5, 600)[0])
    for path in sys.argv[1:]:
        for check in (growth, samples):
            check(path, pd.read_csv(path, index_col=0).rename(index=str))
