import pandas as pd
import pytest

from pipeline.core.category_names import UNSCORED
from pipeline.core.errors import InputError
from pipeline.evaluation.categories import measure_coverage, measure_descriptors
from pipeline.evaluation.findings import Accuracy, CategorisedShare
from pipeline.parties import categorise


@pytest.fixture
def accepted(tmp_path):
    path = tmp_path / "accepted.csv"
    path.write_text("first_mcc,last_mcc,accepted\n5411,5411,Supermarket\n5811,5814,Cafe|Takeaway\n")
    return path


def test_figures_match_a_count_by_hand(tmp_path, accepted):
    right, wrong = ["TESCO,5411", "COSTA,5812"], ["PRIMARK,5411"]
    unanswered, unmeasurable = ["KJH HOLDINGS,5411", "OXFAM,5814"], ["BET365,7995", "LIDL,", "NA,1"]
    descriptors = tmp_path / "descriptors.csv"
    descriptors.write_text("\n".join(["descriptor,mcc", *right, *wrong, *unanswered, *unmeasurable]))
    assert measure_descriptors(descriptors, accepted)["all"] == Accuracy(
        descriptors=8, measurable=5, answered=3 / 5, right=2 / 3, costly=1 / 8
    )


@pytest.mark.parametrize("content", ["", "text,code\nTESCO,5411\n", "descriptor,mcc\nTESCO,food\n"])
def test_a_wrong_file_names_the_columns_needed(tmp_path, accepted, content):
    descriptors = tmp_path / "descriptors.csv"
    descriptors.write_text(content)
    with pytest.raises(InputError, match="descriptor, mcc"):
        measure_descriptors(descriptors, accepted)


def test_coverage_counts_payments_and_not_merchants():
    payments = pd.DataFrame({"merchant": ["TESCO"] * 3 + ["KJH HOLDINGS", "50340", None]})
    assert measure_coverage(payments) == CategorisedShare(named=4, categorised=0.75, numeric=1, transfers=1)


def test_real_descriptors_are_mostly_answered_and_right(shared):
    folder = shared / "data/merchants"
    for accuracy in measure_descriptors(
        folder / "toronto_descriptors.csv", folder / "accepted_by_mcc.csv"
    ).values():
        assert accuracy.right >= 0.92
        assert accuracy.answered >= 0.71
        assert accuracy.costly <= 0.001


def test_lloyds_vendors_are_categorised_and_its_accounts_are_transfers(shared):
    payees = pd.read_csv(shared / "data/transactions/lloyds_vendors.csv.gz", usecols=[2], dtype=str)
    coverage = measure_coverage(payees.set_axis(["merchant"], axis="columns"))
    assert coverage.categorised >= 0.995
    assert coverage.transfers == 1


def test_a_file_with_only_broad_names_is_still_scored(shared):
    names = pd.read_csv(shared / "data/transactions/lloyds_categories.csv.gz")["Category"].unique()
    result = categorise(pd.DataFrame({"merchant": "", "file_category": names, "money_in": False}))
    assert not result["category"].isin(UNSCORED).any()
