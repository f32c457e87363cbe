import shutil
from collections import Counter

import numpy as np
import pytest

from pipeline.parties import fingerprint, tables
from pipeline.parties.categorisation import COSTLY
from pipeline.parties.lexicon import LONGEST_PHRASE
from pipeline.parties.spelling import split_words, squash


def test_the_model_has_no_class_for_a_costly_category():
    with np.load(tables.DATA / "model.npz", allow_pickle=False) as model:
        assert COSTLY.isdisjoint(model["categories"].tolist())


@pytest.mark.parametrize("name", ["words.toml", "brands.toml", "bank_categories.toml"])
def test_no_phrase_is_empty_or_has_two_categories(name):
    listed = {
        (squash(spelling), category)
        for section, category, phrase in tables.read_lists(name)
        for spelling in phrase.split("=")
        if section != "counter"
    }
    counts = Counter(spelling for spelling, _ in listed)
    assert [spelling for spelling, count in counts.items() if count > 1 or not spelling] == []


@pytest.mark.parametrize("name", ["words.toml", "brands.toml"])
def test_every_phrase_is_short_enough_to_be_found(name):
    spellings = [spelling for _, _, phrase in tables.read_lists(name) for spelling in phrase.split("=")]
    assert [spelling for spelling in spellings if len(split_words(spelling)) > LONGEST_PHRASE] == []


def test_the_fingerprint_changes_with_a_table(tmp_path, monkeypatch):
    shipped = fingerprint()
    monkeypatch.setattr(tables, "DATA", shutil.copytree(tables.DATA, tmp_path / "data"))
    assert fingerprint.__wrapped__() == shipped
    (tables.DATA / "words.toml").write_text("")
    assert fingerprint.__wrapped__() != shipped
