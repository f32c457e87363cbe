"""Columns of text, held as their distinct values so that each is worked on once."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import chain, islice
from typing import Any, Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from pipeline.core.errors import InputError

INVISIBLE = r"\x1b\[[0-9;]*m|[\x{200b}\x{200e}\x{200f}\x{202a}-\x{202e}\x{2060}\x{feff}\x{ad}]"
UNUSUAL = r"[^ -~¡-¬®-ɏ€−]"  # beyond Latin letters and signs, which are composed already
UNTIDY = rf"{UNUSUAL}|^[ =]| $|  "
SPACE, TILDE, EQUALS = b" ~="
SCIENTIFIC = r"^\d([.,]\d+)?[eE]\+\d\d$"
NO_ID = r"^(?i:nan|n/a|null|none|-+|#N/A|#[A-Z/0]+[!?])$"


def matches(texts: pa.Array, pattern: str) -> np.ndarray:
    return pc.match_substring_regex(texts, pattern).to_numpy(zero_copy_only=False)


def rewrite(texts: pa.Array, where: str, change: Callable[[pa.Array], pa.Array]) -> pa.Array:
    """Applies a costly change to only those texts that match a pattern."""
    chosen = pc.match_substring_regex(texts, where)
    return pc.replace_with_mask(texts, chosen, change(texts.filter(chosen))) if chosen.true_count else texts


def tidy(texts: pa.Array) -> pa.Array:
    """Composed accents, single spaces, and no control characters or ="…" wrappers."""

    def normalise(texts: pa.Array) -> pa.Array:
        texts = pc.replace_substring_regex(pc.utf8_normalize(texts, "NFC"), INVISIBLE, "")
        return pc.replace_substring_regex(texts, r"[\p{Z}\p{Cc}]+", " ")

    def unwrap(texts: pa.Array) -> pa.Array:
        return pc.replace_substring_regex(texts, r'^(?: *=| +)"(.*)" *$', r"\1")

    def clean(texts: pa.Array) -> pa.Array:
        texts = rewrite(rewrite(texts, UNUSUAL, normalise), '^[ =]+"', unwrap)
        return pc.replace_substring_regex(pc.ascii_trim(texts, " "), "  +", " ")

    return rewrite(texts, UNTIDY, clean) if len(texts) and _may_be_untidy(texts) else texts


def _may_be_untidy(texts: pa.Array) -> bool:
    """Looks at all their bytes at once, which takes a tenth of the time that a pattern takes over each text."""
    texts = texts.cast(pa.string())
    _, offsets, characters = texts.buffers()
    edges = np.frombuffer(offsets, np.int32, len(texts) + 1, 4 * texts.offset)
    joined = np.frombuffer(characters or b"", np.uint8)[edges[0] : edges[-1]]
    if not len(joined):
        return False
    starts = edges[edges < edges[-1]] - edges[0]
    is_space = joined == SPACE
    return bool(
        joined.min() < SPACE
        or joined.max() > TILDE
        or (is_space[1:] & is_space[:-1]).any()
        or (is_space[starts] | is_space[starts - 1] | (joined[starts] == EQUALS)).any()
    )


def tidy_row(cells: Sequence[str]) -> list[str]:
    return tidy(pa.array(cells, pa.string())).to_pylist()


def tidy_rows(rows: Sequence[Sequence[str]]) -> list[list[str]]:
    """In one go, since Arrow compiles its patterns at every call."""
    cells = iter(tidy_row(list(chain.from_iterable(rows))))
    return [list(islice(cells, len(row))) for row in rows]


@dataclass(frozen=True)
class TextColumn:
    """Row `i` holds `values[codes[i]]`."""

    values: pa.Array
    codes: np.ndarray

    @classmethod
    def of(cls, texts: pa.Array | Sequence[str]) -> Self:
        encoded = pc.dictionary_encode(texts if isinstance(texts, pa.Array) else pa.array(texts, pa.string()))
        return cls(encoded.dictionary, _codes(encoded)).changed(tidy)

    @classmethod
    def constant(cls, text: str, rows: int) -> Self:
        return cls(pa.array([text]), np.zeros(rows, np.intp))

    def changed(self, change: Callable[[pa.Array], pa.Array]) -> Self:
        values = change(self.values)
        if values is self.values:
            return self
        encoded = pc.dictionary_encode(values)
        return type(self)(encoded.dictionary, _codes(encoded)[self.codes])

    def mapped(self, change: Callable[[str], str]) -> Self:
        return self.changed(lambda texts: pa.array(map(change, texts.to_pylist()), pa.string()))

    def sub(self, pattern: str, replacement: str) -> Self:
        return self.changed(lambda texts: pc.replace_substring_regex(texts, pattern, replacement))

    def texts(self) -> pa.Array:
        return self.values.take(self.codes)

    def each(self, read: Callable[[str], Any], dtype: type) -> np.ndarray:
        return self._by_row(np.array([read(value) for value in self.values.to_pylist()], dtype))

    def matches(self, pattern: str) -> np.ndarray:
        return self._by_row(matches(self.values, pattern))

    def only(self, pattern: str) -> Self:
        """With blanks for the texts that do not match, so that narrower patterns have few to try."""
        found = matches(self.values, pattern)
        values = pa.concat_arrays([pa.array([""]), self.values.filter(found)])
        return type(self)(values, self._by_row(found.cumsum() * found))

    def within(self, rows: np.ndarray) -> Self:
        """With blanks for the other rows, so that their texts are not worked on."""
        is_used = np.bincount(self.codes[rows], minlength=len(self.values)) > 0
        values = pa.concat_arrays([pa.array([""]), self.values.filter(is_used)])
        return type(self)(values, is_used.cumsum()[self.codes] * rows)

    def matches_but(self, pattern: str, exception: str) -> np.ndarray:
        found = matches(self.values, pattern).copy()
        if found.any():
            found[found] = ~matches(self.values.filter(found), exception)
        return self._by_row(found)

    def followed_by(self, other: Self) -> Self:
        return self.of(pc.binary_join_element_wise(self.texts(), other.texts(), " "))

    def hashes(self) -> np.ndarray:
        """The same for the same text, in any batch."""
        return self._by_row(np.array(list(map(hash, self.values.to_pylist())), np.int64).view(np.uint64))

    def equals(self, text: str) -> np.ndarray:
        """In any letter case."""
        return pc.equal(pc.utf8_lower(self.values), text.lower()).to_numpy(zero_copy_only=False)[self.codes]

    def blank(self) -> np.ndarray:
        return self._by_row(pc.binary_length(self.values).to_numpy() == 0)

    def replaced(self, where: np.ndarray, other: Self) -> Self:
        """This column, with the other's text in some rows."""
        if not where.any():
            return self
        encoded = pc.dictionary_encode(pa.concat_arrays([self.values, other.values]))
        codes = np.where(where, other.codes + len(self.values), self.codes)
        return type(self)(encoded.dictionary, _codes(encoded)[codes])

    def otherwise(self, other: Self) -> Self:
        """This column, with the other's text where it is blank."""
        return self.replaced(self.blank(), other)

    def blanked(self, where: np.ndarray) -> Self:
        return self.replaced(where, self.constant("", len(self.codes)))

    def array(self, blank_is_null: bool = True) -> pa.DictionaryArray:
        blank = self.blank()
        codes = pa.array(self.codes.astype(np.int32), mask=blank if blank_is_null and blank.any() else None)
        return pa.DictionaryArray.from_arrays(codes, self.values, safe=False)

    def __getitem__(self, row: int) -> str:
        return self.values[self.codes[row]].as_py()

    def _by_row(self, by_value: np.ndarray) -> np.ndarray:
        # Most questions have the same answer for every row.
        is_uniform = len(by_value) and (by_value == by_value[0]).all()
        return np.full(len(self.codes), by_value[0]) if is_uniform else by_value[self.codes]


def _codes(encoded: pa.DictionaryArray) -> np.ndarray:
    """NumPy would otherwise widen them at every use."""
    return encoded.indices.to_numpy().astype(np.intp)


def restore_ids(ids: pa.Array) -> pa.Array:
    """Undoes what spreadsheets do to ids, where no digit was lost: '0417, 417.0 and 4.17E+02."""

    def restore(text: str) -> str:
        text = unicodedata.normalize("NFKC", text)
        if re.match(NO_ID, text):
            return ""
        if re.match(SCIENTIFIC, text):
            number = Decimal(text.replace(",", "."))
            # Spreadsheets shorten only numbers of twelve digits or more.
            whole = number.adjusted() < max(11, len(number.as_tuple().digits))
            return f"{number.normalize():f}" if whole else text
        return re.sub(r"^(\d+)[.,]00?$", r"\1", text.removeprefix("'"))

    return rewrite(
        ids,
        rf"{NO_ID}|^'|^\d+[.,]0+$|[０-９]|{SCIENTIFIC}",
        lambda odd: pa.array([restore(text) for text in odd.to_pylist()]),
    )


def shortened_ids(name: str, header: str, line: int, value: str) -> InputError:
    return InputError(
        f'The customer ids in column "{header}" of {name} were shortened by a spreadsheet (line {line} has '
        f'"{value}"), so different clients would be merged. Export the file again with that column as text, '
        "or choose another column.",
        option="Use --column client=HEADER.",
    )
