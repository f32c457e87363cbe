import pytest

from pipeline.core.errors import InputError
from pipeline.services.admin.policy import change_policy, current_policy
from pipeline.services.casework.segments import rename_segment
from pipeline.store.policies import save_policy
from pipeline.views.segments import count_movers, matching_dots, movers
from tests.copies import filled_once

HEADER = "client_id,aum,children,bonus"
UNMEETABLE = [
    ({"segment_features": ["bonus"]}, "blank for most clients"),
    ({"segment_features": ["children"], "segment_count": 6}, "at most 5"),
    ({"segment_features": ["salary"]}, "no numeric column"),
]


@pytest.fixture
@filled_once
def view(desk):
    desk.add(
        [(n, n + 9000 * (n % 2), n % 5, n if n < 9 else "") for n in range(100, 0, -1)] + [(112, 5, 1, "")],
        HEADER,
    )
    return desk.run()


def test_a_setting_that_the_book_cannot_meet_is_refused_and_not_kept(desk, view):
    for changes, cause in UNMEETABLE:
        with pytest.raises(InputError, match=cause):
            change_policy(desk.store, desk.id, changes, "Test", "tester")
        assert current_policy(desk.store, desk.id) == view.summary.policy


def test_a_kept_setting_that_the_book_can_no_longer_meet_fails_no_run(desk, view):
    for changes, cause in UNMEETABLE:
        with desk.store.transaction() as session:
            save_policy(session, desk.id, changes, "As an earlier release saved it", "tester")
        segments = desk.run().summary.segments
        assert len(segments.segments) > 1
        assert cause in segments.unmet


def test_a_whole_id_marks_that_client_alone(view):
    assert list(matching_dots(view, False, "12", 6).label) == ["12"]
    assert list(matching_dots(view, False, "nobody", 6).label) == []


def test_nobody_moves_between_two_segments_of_one_name(desk, view):
    change_policy(
        desk.store, desk.id, {"segment_features": ["children"], "segment_count": 3}, "Test", "tester"
    )
    after = desk.run()
    moved = movers(after, 200, 0)
    old, new = moved[0]["previous"], moved[0]["segment"]
    rename_segment(desk.store, desk.id, new, view.segment_names[old], "tester")
    after = desk.view(after.run)
    others = [each for each in moved if (each["previous"], each["segment"]) != (old, new)]
    assert movers(after, 200, 0) == others and count_movers(after) == len(others) < len(moved)
