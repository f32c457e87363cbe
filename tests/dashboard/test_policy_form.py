import pytest

from dashboard.pages.model.policy_form import SETTINGS, differences, field, proposed
from pipeline.core.errors import InputError
from pipeline.run.policy import Policy

CALIBRATED = Policy(threshold=0.6812, threshold_model="network")


def submitted(policy, typed, **options):
    return proposed(policy, {path: field(policy, path, False).value for path in SETTINGS} | typed, **options)


@pytest.mark.parametrize("policy", [Policy(), CALIBRATED, Policy(threshold=0.12345), Policy(threshold=0)])
def test_a_form_left_alone_changes_nothing(policy):
    assert submitted(policy, {}) == policy


def test_zero_is_shown_as_zero():
    after = submitted(CALIBRATED, {"threshold": 0, "concerns.income_share": 0})
    assert differences(CALIBRATED, after) == [
        "Threshold: automatic (0.681) to 0",
        "Smallest share of income: 0.1 to 0",
    ]


def test_a_threshold_typed_beside_a_new_rank_is_kept_even_if_it_is_the_old_one():
    for typed in (0.681, 0.6812):
        previewed = submitted(CALIBRATED, {"ranks.a": 3, "threshold": typed})
        saved = CALIBRATED.revised(previewed.model_dump())
        assert (saved.threshold, saved.threshold_model) == (typed, None)


def test_the_books_own_threshold_goes_with_new_ranks_or_when_asked_and_not_otherwise():
    assert submitted(CALIBRATED, {"ranks.a": 3}).threshold is None
    assert submitted(CALIBRATED, {}, afresh=True).threshold is None
    saved = CALIBRATED.revised(submitted(CALIBRATED, {"worse_by": 1}).model_dump())
    assert (saved.threshold, saved.threshold_model) == (0.6812, "network")
    assert submitted(Policy(threshold=0.4), {"threshold": ""}).threshold is None


def test_an_emptied_field_is_named():
    with pytest.raises(InputError, match="Materially worse: enter a number"):
        submitted(CALIBRATED, {"worse_by": ""})


@pytest.mark.parametrize(("typed", "wanted"), [(1.5, "a whole number"), (0, "1 or more"), (11, "10 or less")])
def test_a_wrong_figure_is_answered_in_plain_words(typed, wanted):
    with pytest.raises(InputError, match=f"Weeks spanned: enter {wanted}"):
        submitted(CALIBRATED, {"ranks.b": typed})
