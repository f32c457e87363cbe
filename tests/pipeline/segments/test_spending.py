import pandas as pd

from pipeline.segments.spending import spending_features

TOTALS = pd.DataFrame(
    [
        ("a", "Supermarket", 10, 500.0),
        ("a", "Cafe", 20, 100.0),
        ("a", "Pub/Bar", 4, 150.0),
        ("a", "Gambling", 2, 249.0),
        ("a", "Cash", 1, 1.0),
        ("a", "Uncategorised", 3, 70.0),
        ("a", "Transfer", 9, 9000.0),
        ("b", "Uncategorised", 8, 80.0),
    ],
    columns=["client_id", "category", "payments", "spend"],
)
CLIENTS = pd.DataFrame({"weeks": [10, 4, 0], "typical_week": [95.0, 20.0, 0.0]}, index=["a", "b", "c"])


def test_main_groups_get_shares_of_categorised_spending_and_transfers_never_count():
    assert spending_features(TOTALS, CLIENTS).loc["a"].to_dict() == {
        "groceries_share": 0.5,
        "going_out_share": 0.25,
        "typical_week": 95,
        "payments_a_week": 4,
    }


def test_what_cannot_be_known_is_blank_not_zero():
    features = spending_features(TOTALS, CLIENTS)
    assert features.loc["b"].dropna().to_dict() == {"typical_week": 20, "payments_a_week": 2}
    assert features.loc["c"].isna().all()
