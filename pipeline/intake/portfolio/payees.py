"""Whether cash that left went to the client or to someone else, where a custodian has one word for both."""

import re

import numpy as np
import pyarrow.compute as pc

from pipeline.intake.portfolio.meanings import has_word
from pipeline.intake.values.cells import TextColumn
from pipeline.parties.people import person_length
from pipeline.parties.spelling import split_words
from pipeline.parties.vocabulary import vocabulary

_BEFORE_A_NAME = re.compile(r"(?i)\b(?:to|fbo|out|payee|beneficiary|payment|wire|chaps|an)\b|:| - ")
_INITIAL = re.compile(r"\s*[B-Z]\.? (?:[A-Z]\.? )?[A-Z][A-Za-z]{2}")


def goes_to_another(text: TextColumn, rows: np.ndarray, by_default: np.ndarray) -> np.ndarray:
    """For these rows. The ledger takes a payment to the client's own name for their own money."""
    used = np.flatnonzero(np.bincount(text.codes[rows], minlength=len(text.values)))
    alike = pc.dictionary_encode(pc.replace_substring_regex(text.values.take(used), r"\d+", "0"))
    says = np.zeros(len(text.values), np.int8)
    says[used] = np.array([*map(_says, alike.dictionary.to_pylist())], np.int8)[alike.indices.to_numpy()]
    return rows & np.where(says[text.codes], says[text.codes] > 0, by_default)


def _says(text: str) -> int:
    """1 for a person or a firm, -1 for the client's own account, and 0 for neither."""
    if has_word(text, "own_account"):
        return -1
    if has_word(text, "bank"):
        return 0
    return int(names_someone(text))


def names_someone(text: str) -> bool:
    return has_word(text, "firm") or any(map(_begins_with_a_person, _BEFORE_A_NAME.split(text)))


def _begins_with_a_person(text: str) -> bool:
    """After a title or an initial, the name need not be a known one."""
    words = split_words(text)
    is_expected = bool(words) and (words[0] in vocabulary().titles or bool(_INITIAL.match(text)))
    return person_length(words, is_expected) > 1
