from datetime import date

import numpy as np
import pandas as pd
import pytest

from pipeline.intake.layout.columns import Columns
from pipeline.intake.layout.meanings import guess_meanings
from pipeline.intake.layout.profiles import ColumnProfile
from pipeline.ledger.profiles import find_profiles


def profiles(**columns):
    table = pd.DataFrame(columns)
    numbers = table.select_dtypes("number").astype(float)
    found = Columns([ColumnProfile(header, list(map(str, cells))) for header, cells in columns.items()], {})
    guess_meanings(found)
    meanings = {role: [profile.header] for role, profile in found.found.items()}
    return find_profiles(numbers, table.drop(columns=list(numbers)), meanings, date(2026, 1, 1))


@pytest.mark.parametrize(
    ("header", "words"),
    [
        ("riskLevel", ["Predicted_Conservative", "Income", "Balanced", "Growth", "Predicted_Aggressive"]),
        (
            "Attitude to Risk",
            ["Very cautious", "Cautious", "Cautious to moderate", "Moderate", "Adventurous"],
        ),
        ("Risk tolerance", ["Low", "Low-Medium", "Medium", "Moderately Aggressive", "High", "Very high"]),
        ("Risikoprofil", ["Sicherheitsorientiert", "Konservativ", "Ausgewogen", "Wachstum", "Spekulativ"]),
        ("Profil de risque", ["Sécuritaire", "Prudent", "Équilibré", "Dynamique", "Offensif"]),
    ],
)
def test_profiles_in_words_keep_their_order_and_their_names(header, words):
    found = profiles(**{header: [*words, "Not_Available"]})
    assert (np.diff(found.risk_profile[:-1]) > 0).all()
    assert found.risk_profile[0] < 0.2
    assert found.risk_profile[len(words) - 1] > 0.8
    assert np.isnan(found.risk_profile[len(words)])
    assert found.risk_profile_name.tolist() == [*words, "Not_Available"]


@pytest.mark.parametrize(
    ("header", "given", "expected"),
    [
        ("ATR", [1, 3, 5], [0, 0.5, 1]),
        ("ATR", [1, 4, 7], [0, 0.5, 1]),
        ("ATR", [1, 4, 8, 10, 10, 99], [0, 1 / 3, 7 / 9, 1, 1, np.nan]),
        ("Risk score", [5, 40, 85], [0.05, 0.4, 0.85]),
        ("Risk level (1-7)", [4], [0.5]),
        ("Risk level", [4], [np.nan]),
        ("Risk level", ["4/7", "4 of 10"], [0.5, 1 / 3]),
        ("Risk profile", ["1 - Cautious", "3 - Balanced", "5 - Adventurous", "Balanced"], [0, 0.5, 1, 0.5]),
        ("AML risk rating", ["Low", "High"], [np.nan, np.nan]),
    ],
)
def test_a_scale_is_the_whole_tables(header, given, expected):
    assert profiles(**{header: given}).risk_profile.tolist() == pytest.approx(expected, nan_ok=True)


def test_the_last_review_is_not_the_next():
    found = profiles(**{"Last Review Date": ["2025-03-01"], "Next Review Date": ["2026-03-01"]}).iloc[0]
    assert (found.last_review.year, found.next_review.year) == (2025, 2026)
