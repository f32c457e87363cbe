import numpy as np
import pytest

from pipeline.segments.names import AVERAGE, LONGEST, name_segments
from pipeline.segments.vocabulary import term_for
from tests.pipeline.segments.books import table


def names(**columns):
    """Names for segments that are given as one value each."""
    features = table(**columns)
    differences = ((features - features.mean()) / features.std(ddof=0)).reset_index(drop=True)
    return [name for name, _ in name_segments(features, differences, np.arange(len(features)), {})]


def first_name(size, **columns):
    """The name of the first `size` clients, against the rest."""
    features = table(**columns)
    labels = (np.arange(len(features)) >= size).astype(int)
    differences = ((features - features.mean()) / features.std(ddof=0)).groupby(labels).mean()
    return name_segments(features, differences, labels, {})[0][0]


def test_a_trait_needs_a_median_that_stands_out():
    aum = [240, 260, 280, 289, 300, 320, 340, 200, 210, 220, 230, 254]
    instruments = [5, 5, 9, 5, 5, 5, 8, 2, 3, 4, 4, 3]
    age = [70, 66, 72, 64, 69, 71, 65, 30, 35, 41, 38, 33]
    assert first_name(7, AUM=aum, instruments=instruments, age=age) == "Older"


def test_one_fortune_in_any_column_of_wealth_hedges_a_modest_name():
    held = [*range(10, 30), *range(500, 520)]
    assert first_name(20, FIN=held, NETWORTH=held) == "Modest wealth"
    assert first_name(20, FIN=held, NETWORTH=[2e9, *held[1:]]) == "Mostly modest wealth"


def test_a_trait_that_a_third_of_the_members_lack_is_not_claimed():
    assert first_name(9, age=[80] * 6 + [35] * 3 + [40, 41, 42] * 3) == AVERAGE


def test_two_measures_of_one_thing_leave_room_for_another_trait():
    spent = np.array([10, 20, 30, 40, 500, 600, 700, 800])
    name = first_name(
        4, PURCHASES=spent, PURCHASES_TRX=spent // 10, CASH_ADVANCE=[900, 0, 950, 800, 0, 0, 0, 0]
    )
    assert "takes cash advances" in name.lower()


def test_a_name_says_what_sets_the_segment_apart():
    assert names(AUM=[1, 5, 9], n_trades=[0, 20, 40]) == [
        "Modest wealth, never trades",
        "Near the book’s average",
        "Wealthy, trades often",
    ]


def test_a_name_does_not_say_one_thing_twice():
    assert names(FIN=[1, 9], NETWORTH=[1, 9], AGE=[30, 70])[1] == "Wealthy, older"


def test_unknown_headers_and_flags_are_named_plainly():
    assert names(risk_appetite=[2, 8], Retired=[1, 0]) == [
        "Retired: yes, low risk appetite",
        "Retired: no, high risk appetite",
    ]


@pytest.mark.parametrize(
    ("header", "values", "expected"),
    [
        ("Client since", [1998, 2021], ["Long-standing", "Newer clients"]),
        ("Will signed", [1998, 2021], ["Will signed: earlier", "Will signed: later"]),
        ("Portfolios", [1, 4], ["Few portfolios", "Many portfolios"]),
        (
            "Distance to branch",
            [1, 40],
            ["Distance to branch below average", "Distance to branch above average"],
        ),
    ],
)
def test_high_and_low_are_said_only_of_measures(header, values, expected):
    assert names(**{header: values}) == expected


def test_segments_that_words_cannot_part_are_given_their_typical_figure():
    assert names(Policies=range(1, 9))[:2] == ["Typically 1 policy", "Typically 2 policies"]
    assert names(income=np.arange(1, 9) * 1e4)[0] == "Typical income: 10K"


@pytest.mark.parametrize("header", ["income", "a_very_long_header_" * 5])
def test_names_stay_distinct_and_short_with_little_to_tell_segments_apart(header):
    found = names(**{header: np.arange(1, 9) * 1e4})
    assert len(set(found)) == 8
    assert max(map(len, found)) <= LONGEST


@pytest.mark.parametrize(
    ("header", "label", "money", "high"),
    [
        ("assets_under_management", "Assets under management", True, "wealthy"),
        ("AUM (£)", "Assets under management", True, "wealthy"),
        ("NumOfProducts", "Number of products", False, "many products"),
        ("AVG_BAL", "Average balance", True, "high average balance"),
        ("loan_count", "Loan count", False, "high loan count"),
        ("days_since_last_login", "Days since last login", False, "no recent login"),
        ("Größe", "Größe", False, "größe above average"),
        ("#", "#", False, "# above average"),
    ],
)
def test_headers_become_plain_words(header, label, money, high):
    term = term_for(header)
    assert (term.label, term.money, term.phrase("high")) == (label, money, high)
