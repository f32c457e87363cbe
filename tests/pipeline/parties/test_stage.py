import subprocess
import sys

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pipeline.core.category_names import Category
from pipeline.parties import categorise


def decide(merchant, mappings=None, **columns):
    texts = pd.DataFrame([{"merchant": merchant, **columns}])
    row = categorise(texts, mappings or {}).iloc[0]
    return row["category"], row["source"]


def test_each_source_outranks_the_next():
    text = "TESCO STORES 3297"
    assert decide(text, file_category="Gym", mcc=5813) == ("Exercise", "file")
    assert decide(text, mcc=5813) == ("Pub/Bar", "mcc")
    assert decide(text) == ("Supermarket", "brand")
    assert decide("THORNBY RESTAURANT") == ("Restaurant", "words")
    assert decide("THORNBYFITNESS") == ("Exercise", "model")
    assert decide("THORNBY HOLDINGS") == ("Uncategorised", "none")


def test_a_broad_name_is_a_last_resort():
    assert decide("COSTA COFFEE", file_category="Food & Drink") == ("Cafe", "brand")
    assert decide(None, file_category="Food & Drink", mcc=5813) == ("Pub/Bar", "mcc")
    assert decide(None, file_category="Food & Drink") == ("Restaurant", "file")
    assert decide(None, file_category="General") == ("Uncategorised", "none")


def test_a_confirmed_mapping_is_clear_and_one_to_uncategorised_is_ignored():
    mappings = {"Treats": Category.CAFE, "Groceries": Category.UNCATEGORISED}
    assert decide("TESCO", mappings=mappings, file_category="Treats") == ("Cafe", "file")
    assert decide("BET365", mappings=mappings, file_category="Groceries") == ("Gambling", "brand")


@pytest.mark.parametrize(
    ("merchant", "mcc", "expected"),
    [
        ("STARBUCKS", 5814, ("Cafe", "brand")),
        ("TESCO", 5814, ("Takeaway", "mcc")),
        ("LENDING STREAM", 6012, ("Short-term credit", "brand")),
        ("THORNBY HOLDINGS", 5999, ("Other", "mcc")),
        ("THORNBY HOLDINGS", 7995, ("Gambling", "mcc")),
        ("CORAL", 7230, ("Personal care", "mcc")),
        ("TESCO", 0, ("Supermarket", "brand")),
    ],
)
def test_the_text_chooses_only_among_categories_that_share_a_code(merchant, mcc, expected):
    assert decide(merchant, mcc=mcc) == expected


def test_income_follows_the_direction_of_the_money():
    assert decide("ACME SALARY")[0] == "Income"
    assert decide("THORNBY SALARY", money_in=False)[0] == "Uncategorised"
    assert decide("TESCO", file_category="Income", money_in=False)[0] == "Supermarket"
    assert decide("THORNBY HOLDINGS", mcc=5651, money_in=True)[0] == "Clothing shop"
    assert decide(None, money_in=True)[0] == "Income"


def test_missing_values_and_an_empty_frame_keep_the_shape():
    texts = pd.DataFrame(
        {
            "merchant": pd.array([None, "", "TESCO"], dtype="string"),
            "file_category": pd.Categorical([None, "Rent", None]),
            "mcc": [5411.0, None, None],
        },
        index=[7, 3, 7],
    )
    result = categorise(texts)
    assert result.index.tolist() == [7, 3, 7]
    assert result["merchant_key"].tolist() == ["", "", "Tesco"]
    assert result["category"].tolist() == ["Supermarket", "Bills", "Supermarket"]
    assert categorise(texts[:0]).dtypes.equals(result.dtypes)


PIECES = [
    "TO",
    "THE",
    "MR",
    "J",
    "S",
    "SQ *",
    "TRANSFER",
    "SALARY",
    "CASINO",
    "TESCO",
    "AND",
    "12",
    ",",
    "é",
    "REF",
]


@given(st.lists(st.text() | st.lists(st.sampled_from(PIECES)).map(" ".join), min_size=1, max_size=40))
def test_any_text_gets_the_same_answer_in_any_company(merchants):
    texts = pd.DataFrame({"merchant": merchants, "money_in": False})
    result = categorise(texts)
    assert result.equals(categorise(texts[::-1])[::-1])
    assert result["merchant_key"].equals(categorise(texts.assign(mcc=7995, money_in=True))["merchant_key"])
    assert result["confidence"].between(0, 1).all()
    assert set(result["category"]) <= set(Category) - {Category.INCOME}


def test_importing_the_names_loads_no_heavy_library():
    check = (
        "import sys, pipeline.core.category_names; print({'numpy', 'pandas', 'sklearn'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", check], text=True).strip() == "set()"


def test_a_gambling_code_or_brand_beats_a_banks_category():
    assert decide("BET365", file_category="Entertainment")[0] == "Gambling"
    assert decide("THORNBY", file_category="Entertainment", mcc=7995)[0] == "Gambling"


def test_a_kind_of_party_beats_what_its_name_resembles():
    assert [decide(text)[0] for text in ("PLUS500UK", "BUPA CARE HOME FEES")] == ["Transfer", "Bills"]


def test_a_shop_named_after_a_person_follows_its_code():
    assert decide("PETER JONES", mcc=5311) == ("Clothing shop", "mcc")


def test_a_known_kind_of_party_is_never_uncategorised():
    assert decide("ANA KOWALSKA HOUSEKEEPER") == ("Other", "words")
