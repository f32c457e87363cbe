import numpy as np
import pandas as pd
from hypothesis import given
from hypothesis import strategies as st

from pipeline.concerns.status import shortfalls, with_statuses
from pipeline.core.batch import Batch
from pipeline.core.category_names import CATEGORIES, CODE, SCORED
from pipeline.core.window import Window
from pipeline.patterns.analyse import find_patterns
from pipeline.patterns.score import Ranks
from tests.books import LAST_DAY


@given(st.integers(1, 83), st.integers(0, 2**32))
def test_short_history_is_never_clear(days, seed):
    random, payments = np.random.default_rng(seed), 150
    client = np.zeros(payments, int)
    category = random.choice([CODE[name] for name in SCORED], payments)
    day = np.sort(random.integers(280 - days, 280, payments))
    covered = np.arange(280)[None] >= 280 - days
    batch = Batch(Window(LAST_DAY), client, day, random.lognormal(3, 1, payments), category, covered)

    patterns = find_patterns(batch, Ranks(), 20)
    clients = pd.DataFrame(
        {
            "client": 0,
            "transactions": payments,
            "quiet_days": 0,
            "categorised": 1,
            "gaps": "",
            "has_history": patterns.has_history,
        }
    )
    scores = patterns.scores.assign(category=[CATEGORIES[code].value for code in patterns.scores.category])
    no_concerns = scores[:0][["client", "category"]].assign(state=pd.Series(dtype="str"))
    statuses = with_statuses(scores, clients.assign(shortfall=shortfalls(clients)), no_concerns, 0.512).status
    assert set(statuses) == {"Not enough data"}
