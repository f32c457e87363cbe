"""Made-up client tables whose true groups are known."""

import numpy as np
import pandas as pd

# Wealth, instruments, trades and age.
PERSONAS = np.array(
    [
        [5e4, 2, 2, 28],
        [3e5, 8, 60, 38],
        [5e6, 25, 15, 62],
        [8e5, 4, 3, 74],
        [1.2e7, 45, 200, 48],
        [1e5, 18, 15, 52],
    ]
)


def table(**columns):
    frame = pd.DataFrame(columns, dtype=float)
    return frame.set_axis([f"c{row}" for row in range(len(frame))])


def personas(groups, count, rng):
    wealth, instruments, trades, age = rng.permutation(PERSONAS)[groups].T
    return table(
        aum=wealth * rng.lognormal(0, 0.45, len(groups)),
        instruments=rng.poisson(instruments),
        trades=rng.poisson(trades),
        age=rng.normal(age, 4).round(),
    )


def ladder(groups, count, rng):
    """Every feature rises with wealth, so that the groups lie on one line."""
    return table(
        aum=rng.lognormal(10 + 1.5 * groups, 0.35),
        instruments=rng.normal(5 + 6 * groups, 1.5),
        trades=rng.poisson(5 + 20 * groups),
        age=rng.normal(30 + 9 * groups, 3),
    )


def noisy(groups, count, rng):
    """Half of the features say nothing about the groups."""
    return table(
        aum=rng.lognormal(10 + 1.8 * groups, 0.3),
        trades=rng.normal(rng.permutation(20 + 25 * np.arange(count))[groups], 4),
        age=rng.normal(50, 12, len(groups)),
        products=rng.poisson(3, len(groups)),
    )


def planted(shape, count, clients=300, seed=0, blanks=0.0):
    """A table with `count` groups of unequal size, and each client's group."""
    rng = np.random.default_rng([seed, count])
    shares = 0.05 + rng.dirichlet(np.full(count, 2)) * (1 - 0.05 * count)
    groups = rng.choice(count, clients, p=shares)
    features = shape(groups, count, rng)
    return features.mask(rng.random(features.shape) < blanks), pd.Series(groups, features.index)


def skewed_blob(clients=300, seed=0):
    rng = np.random.default_rng(seed)
    means = rng.normal(size=clients)
    return table(
        aum=np.exp(12 + 1.5 * means),
        instruments=rng.poisson(np.exp(1 + 0.6 * means)),
        trades=rng.negative_binomial(1, 0.1, clients),
        age=rng.normal(50 + 5 * means, 10).round(),
    )


def names_by_client(result):
    return result.clients["segment"].map({segment.id: segment.name for segment in result.summary.segments})
