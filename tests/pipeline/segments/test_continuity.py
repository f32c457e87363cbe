import pickle
import subprocess
import sys

import numpy as np
import pandas as pd

from pipeline.segments import search
from pipeline.segments.continuity import seating
from pipeline.segments.model import SegmentSummary
from pipeline.segments.segment import segment_clients
from tests.pipeline.segments.books import names_by_client, personas, planted, skewed_blob, table


def after(result, features, **options):
    return segment_clients(features, previous=(result.summary, result.clients["segment"]), **options)


def places(result):
    return [(each.id, each.name, each.centre_x, each.centre_y) for each in result.summary.segments]


def crowd(prefix, aum, age, size=40):
    rng = np.random.default_rng(age)
    people = table(aum=aum * rng.lognormal(0, 0.2, size), age=rng.normal(age, 2, size))
    return people.add_prefix(prefix, axis="index")


def test_a_few_more_clients_move_nobody_even_without_real_groups():
    features = skewed_blob(306)
    first = segment_clients(features[:300])
    second = after(first, features)
    assert places(second) == places(first)
    assert second.clients["segment"][first.clients.index].equals(first.clients["segment"])


def test_real_groups_keep_their_names_without_the_last_run(book, result):
    before = names_by_client(segment_clients(book[:294]))
    assert before.eq(names_by_client(result)[before.index]).mean() >= 0.98


def test_a_new_group_takes_a_new_id_and_the_empty_place():
    staying = [crowd("a", 1e4, 25), crowd("b", 1e7, 50)]
    first = segment_clients(pd.concat([*staying, crowd("c", 1e5, 75)]))
    second = after(first, pd.concat([*staying, crowd("d", 3e5, 38)]))
    assert set(second.clients["segment"].filter(regex="^d")) == {3}
    assert second.summary.next_id == 4
    for client in ("ac0", "bc0"):
        columns = ["segment", "centre_x", "centre_y"]
        assert second.clients.loc[client, columns].equals(first.clients.loc[client, columns])


def test_a_name_goes_once_it_is_untrue_but_the_id_stays():
    first = segment_clients(pd.concat([crowd("a", 1e4, 25), crowd("b", 1e7, 70)]))
    second = after(first, pd.concat([crowd("a", 1e7, 25), crowd("b", 1e4, 70)]))
    assert second.clients["segment"].equals(first.clients["segment"])
    assert names_by_client(first)["ac0"] == "Modest wealth, younger"
    assert names_by_client(second)["ac0"] == "Wealthy, younger"


def test_similar_segments_sit_next_to_each_other():
    hours = np.array([0, 3, 5, 1, 4, 2])
    means = np.column_stack([np.cos(hours * np.pi / 3), np.sin(hours * np.pi / 3)])
    assert set(np.diff(hours[seating(means, {}, [])]) % 6) in ({1}, {5})


def test_the_whole_book_does_not_inherit_its_largest_segments_id():
    features = pd.concat([crowd("a", 1e4, 25, size=5), crowd("b", 1e7, 70, size=25)])
    assert set(after(segment_clients(features), features, count=1).clients["segment"]) == {2}


def test_a_name_that_parts_two_like_segments_is_kept_too():
    features, _ = planted(personas, 5, 600)
    first = segment_clients(features.sample(588, random_state=0))
    assert places(after(first, features)) == places(first)


def test_a_book_is_searched_again_only_once_it_has_moved_however_slowly(monkeypatch):
    features = skewed_blob()
    first = result = segment_clients(features)
    searches, fit_all = [], search.fit_all
    monkeypatch.setattr(search, "fit_all", lambda *given: searches.append(night) or fit_all(*given))
    for night in range(8):
        result = after(result, features.assign(age=features["age"] + 0.1 * night))
        if not night:
            assert result.summary == first.summary
    assert searches and 0 not in searches and len(searches) < 4
    assert places(result) == places(first)


def test_an_unmoved_book_is_segmented_without_loading_scikit_learn():
    features = skewed_blob()
    first = segment_clients(features)
    script = """
import pickle, sys
from pipeline.segments.segment import segment_clients
segment_clients(*pickle.load(sys.stdin.buffer))
print(sorted({"sklearn", "scipy"} & sys.modules.keys()))
"""
    given = pickle.dumps((features, None, (first.summary, first.clients["segment"])))
    assert subprocess.check_output([sys.executable, "-c", script], input=given).strip() == b"[]"


def test_two_blobs_from_an_earlier_release_give_way_to_slices():
    features = skewed_blob()
    first = segment_clients(features, by_silhouette=True)
    stored = first.summary.model_dump(exclude={"boundaries": {"sliced", "by_silhouette", "footprint"}})
    old = first._replace(summary=SegmentSummary.model_validate(stored))
    assert len(after(old, features).summary.segments) >= 3
