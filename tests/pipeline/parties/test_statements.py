import tomllib
from pathlib import Path

import pandas as pd
import pytest

from pipeline.parties import categorise
from pipeline.parties.categorisation import COSTLY

CASES = tomllib.loads(Path(__file__).with_name("statements.toml").read_text(encoding="utf-8"))


def read(lines, column="category", **columns):
    texts = pd.DataFrame({"merchant": lines.splitlines(), **columns})
    return dict(zip(texts["merchant"], categorise(texts)[column], strict=True))


@pytest.mark.parametrize("category", CASES["money_out"])
@pytest.mark.parametrize("spell", [str, str.lower], ids=["as written", "lower case"])
def test_money_going_out(category, spell):
    found = read(spell(CASES["money_out"][category]), money_in=False)
    assert found == dict.fromkeys(found, category)


@pytest.mark.parametrize("category", CASES["money_in"])
def test_money_coming_in(category):
    found = read(CASES["money_in"][category], money_in=True)
    assert found == dict.fromkeys(found, category)


def test_look_alikes_are_never_gambling_or_short_term_credit():
    found = read(CASES["look_alikes"]["lines"])
    assert [line for line, category in found.items() if category in COSTLY] == []


@pytest.mark.parametrize("key", CASES["merchants"])
def test_one_merchant_has_one_key(key):
    found = read(CASES["merchants"][key], "merchant_key")
    assert found == dict.fromkeys(found, key)
