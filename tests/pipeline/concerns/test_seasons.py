import numpy as np
import pytest

from pipeline.concerns.limits import ConcernLimits
from pipeline.concerns.model import Seasons
from pipeline.concerns.sprees.changes import find_changes
from pipeline.concerns.sprees.seasons import count_seasons, seasons_from
from pipeline.core.category_names import Category
from tests.pipeline.concerns.accounts import BINGE, WINDOW, batch_of, everyday, pay


def measure_seasons(batches):
    return seasons_from([count_seasons(batch) for batch in batches], WINDOW.start)


def presents(seed, weeks=1):
    rng = np.random.default_rng(seed)
    return pay(Category.ONLINE_SHOP, rng.integers(420, 441, 9), weeks * rng.uniform(50, 110, 9))


@pytest.fixture(scope="module")
def book():
    clients = [[everyday(seed), presents(seed)] for seed in range(200)]
    clients[0].append(BINGE)
    clients[1].append(presents(1000, weeks=6))
    return clients


def test_a_season_excuses_only_what_the_book_does(book):
    batch = batch_of(*book)
    stored = Seasons.model_validate_json(measure_seasons([batch]).model_dump_json())
    assert find_changes(batch, ConcernLimits(), Seasons()).client.nunique() > 150
    flagged = set(find_changes(batch, ConcernLimits(), stored).client)
    assert flagged >= {0, 1}
    assert len(flagged) <= 6


def test_batches_and_their_order_change_nothing(book):
    parts = [batch_of(*book[:70:-1]), batch_of(*book[:71])]
    assert measure_seasons(parts) == measure_seasons([batch_of(*book)])


def test_a_small_book_has_no_seasons(book):
    assert not np.any(list(measure_seasons([batch_of(*book[:99])]).lifts.values()))


def test_a_few_clients_extremes_make_no_season(book):
    batch = batch_of(
        *([parts[0], presents(n, weeks=20)] if n < 20 else parts[:1] for n, parts in enumerate(book))
    )
    assert set(find_changes(batch, ConcernLimits(), measure_seasons([batch])).client) >= set(range(20))
