import random

import pyarrow as pa

from pipeline.parties import cleaning
from pipeline.parties.cleaning import without_references


def test_references_go_and_numbers_that_name_a_party_stay():
    cleaned = {
        "Boots 1132 on 17 Apr": "BOOTS 0000 ON 1/1",
        "BOOTS 2231 ON 03 MAY": "BOOTS 0000 ON 1/1",
        "O2 REF 97305958": "O2 REF X0000",
        "O3 REF 97305958": "O3 REF X0000",
        "TRADING 212": "TRADING 212",
        "TRADING 213": "TRADING 000",
        "40-11-22 12345678": "40-11-22 12345678",
        "": "",
        None: None,
    }
    found = without_references(pa.array(list(cleaned)))
    assert found.to_pylist() == list(cleaned.values())
    assert sorted(found.dictionary.to_pylist()) == sorted(set(cleaned.values()) - {None})


def test_cleaning_by_shape_equals_cleaning_each_text():
    chance = random.Random(0)
    texts = pa.array("".join(chance.choices("01229  /-AFJANé", k=chance.randrange(20))) for _ in range(5000))[
        3:
    ]
    long = cleaning._replace(texts, cleaning._LONG, cleaning._NO_LETTERS)
    kept = rf"{cleaning._NO_LETTERS}|\b(?:{cleaning._numbers_in_names()})\b"
    assert without_references(texts).to_pylist() == cleaning._replace(long, cleaning._SHORT, kept).to_pylist()
