"""Numbers as people write them: 1,234.50, 1.234,50, 1'234.50, (12.50), 12.50-, £12.50 or 12.50 DR."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from pipeline.intake.model import DecimalMark
from pipeline.intake.values.cells import TextColumn, matches, rewrite
from pipeline.intake.values.currencies import currency_of

UNMARKED, OUT, IN, OTHER = range(4)  # what a row says about its own direction
MARKS = {
    "DR": OUT,
    "D": OUT,
    "DB": OUT,
    "OD": OUT,
    "S": OUT,
    "AF": OUT,
    "CR": IN,
    "C": IN,
    "H": IN,
    "BIJ": IN,
}

# Most cells: nothing around the digits, and at most a point among them.
PLAIN = r"^-?(?:0|[1-9]\d{0,14})(?:\.\d{1,12})?$"
BARE = r"^-?\d(?:[\d.,]*\d)?$"
WITH_AFFIX = (
    r"^(?P<before>\D*?(?:[A-Za-z]\.)?)(?P<digits>[.,]?\d(?:[\d.,' ]*\d)?(?:[eE][-+]?\d{1,2})?)(?P<after>\D*)$"
)
# Groups of two are for the Indian 1,23,456.
WITH_POINT = r"^-?(?:\d{0,30}|[1-9]\d{0,2}(?:,\d{2,3}){0,5},\d{3})(?:\.\d+)?(?:[eE][-+]?\d+)?$"
WITH_COMMA = r"^-?(?:\d{0,30}|[1-9]\d{0,2}(?:\.\d{3}){1,6})(?:,\d+)?(?:[eE][-+]?\d+)?$"


class Affix(NamedTuple):
    """What stands around the digits."""

    sign: int = 1
    mark: int = UNMARKED
    currency: str = ""
    unit: str = ""  # anything else


@lru_cache(maxsize=4_096)
def _affix(around: str) -> Affix:
    if len(around) > 24:  # words, with a number among them
        return Affix(unit="?")
    around = re.sub(r"[.,]-", "", around)  # 12,- is a round amount
    around = re.sub(r"\(([A-Za-z]{1,3})\.?\)", r" \1 ", around)  # the brackets of 12.50(Cr) are no sign
    negative = "-" in around or ("(" in around and ")" in around)
    words = [word for word in re.split(r"[-+()#'\" ]+", around) if word.strip(".")]
    marks = [MARKS[word.upper().strip(".")] for word in words if word.upper().strip(".") in MARKS]
    marks += [IN] * ("+" in around)  # cards that write spending bare put a plus before repayments
    currencies = [code for code in map(currency_of, words) if code]
    rest = [word for word in words if word.upper().strip(".") not in MARKS and not currency_of(word)]
    if rest and rest[0] in around.partition("#")[0]:
        rest = ["?"]  # a word before a number is a remark, never a unit
    currency = max(currencies, key=len, default="")
    return Affix(-1 if negative else 1, marks[0] if marks else UNMARKED, currency, " ".join(rest).lower())


def _plain_characters(texts: pa.Array) -> pa.Array:
    texts = pc.replace_substring_regex(pc.utf8_normalize(texts, "NFKC"), "[−–—‐]", "-")
    return pc.replace_substring_regex(texts, "[’‘ʼ]", "'")


def _split_affixes(texts: pa.Array) -> tuple[pa.Array, list[Affix], np.ndarray]:
    """Each text's digits, the distinct affixes, and each text's place among those."""
    has_affix = ~matches(texts, BARE)
    affix_codes = np.zeros(len(texts), np.int32)
    if not has_affix.any():
        return texts, [Affix()], affix_codes
    parts = pc.extract_regex(rewrite(texts.filter(has_affix), "[^ -~£€]", _plain_characters), WITH_AFFIX)
    before, digits, after = (part.fill_null("") for part in parts.flatten())
    digits = rewrite(
        digits, r"^\d{1,3}([' ]\d{3})+([.,]\d+)?$", lambda d: pc.replace_substring_regex(d, "[' ]", "")
    )
    around = pc.dictionary_encode(pc.binary_join_element_wise(before, after, "#"))
    affix_codes[has_affix] = around.indices.to_numpy() + 1
    affixes = [Affix(), *map(_affix, around.dictionary.to_pylist())]
    return pc.replace_with_mask(texts, pa.array(has_affix), digits), affixes, affix_codes


def _read(digits: pa.Array, pattern: str, thousands: str) -> np.ndarray:
    fits = matches(digits, pattern) & (pc.binary_length(digits).to_numpy() > 0)
    plain = pc.replace_substring(pc.replace_substring(digits.filter(fits), thousands, ""), ",", ".")
    values = np.full(len(digits), np.nan)
    values[fits] = pc.cast(plain, pa.float64()).to_numpy()
    return np.where(np.abs(values) < 1e30, values, np.nan)


@dataclass(frozen=True)
class Numbers:
    """A column read with each decimal mark. The readings differ only for texts such as 1.234."""

    point: np.ndarray
    comma: np.ndarray
    affixes: list[Affix]
    affix_codes: np.ndarray  # each row's place in `affixes`
    # How many texts prove "point" or "comma", are "whole", or are in doubt: "." or ",".
    votes: Counter[str]

    def values(self, decimal: DecimalMark) -> np.ndarray:
        return self.point if decimal == "point" else self.comma

    def signed(self, decimal: DecimalMark) -> np.ndarray:
        """Negative too where a mark such as DR says so."""
        return np.where(self.marks() == OUT, -np.abs(self.values(decimal)), self.values(decimal))

    def marks(self) -> np.ndarray:
        return np.array([affix.mark for affix in self.affixes], np.int8)[self.affix_codes]

    def currencies(self) -> TextColumn:
        return TextColumn(pa.array([affix.currency for affix in self.affixes]), self.affix_codes)


def read_numbers(column: TextColumn, with_units: bool = False) -> Numbers:
    """Unreadable cells are NaN, and so are numbers with a unit unless `with_units`."""
    texts, is_plain = column.values, matches(column.values, PLAIN)
    point, comma, affix_codes = np.empty(len(texts)), np.empty(len(texts)), np.zeros(len(texts), np.int32)
    plain = texts.filter(is_plain)
    point[is_plain] = values = pc.cast(plain, pa.float64()).to_numpy()
    dot, length = pc.find_substring(plain, ".").to_numpy(), pc.binary_length(plain).to_numpy()
    may_be_thousands = (length - dot == len(".000")) & (np.abs(values) >= 1) & (np.abs(values) < 1000)
    comma[is_plain] = np.select([dot < 0, may_be_thousands], [values, (values * 1000).round()], np.nan)

    digits, affixes, affix_codes[~is_plain] = _split_affixes(texts.filter(~is_plain))
    signs = np.array([d.sign if not d.unit or (with_units and d.unit != "?") else np.nan for d in affixes])
    point[~is_plain] = _read(digits, WITH_POINT, ",") * signs[affix_codes[~is_plain]]
    comma[~is_plain] = _read(digits, WITH_COMMA, ".") * signs[affix_codes[~is_plain]]
    no_point, no_comma = np.isnan(point), np.isnan(comma)
    votes = Counter(
        {
            "point": int((no_comma & ~no_point).sum()),
            "comma": int((no_point & ~no_comma).sum()),
            "whole": int(((point == comma) & (point != 0)).sum()),
            ".": int((np.abs(point) < np.abs(comma)).sum()),
            ",": int((np.abs(point) > np.abs(comma)).sum()),
        }
    )
    point, comma = np.where(no_point, comma, point), np.where(no_comma, point, comma)
    return Numbers(point[column.codes], comma[column.codes], affixes, affix_codes[column.codes], votes)


def likelier_decimal(votes: Counter[str]) -> DecimalMark:
    return "comma" if votes["comma"] > votes["point"] else "point"


def choose_decimal(votes: Counter[str], delimiter: str, currency: str | None = None) -> DecimalMark | None:
    """The decimal mark that the texts prove, or None if it matters and nothing settles it."""
    likelier = likelier_decimal(votes)
    if not votes["."] and not votes[","]:
        return likelier
    if votes[likelier]:
        return likelier if votes["point"] + votes["comma"] < 1.1 * votes[likelier] else None
    if votes["."] and votes[","]:
        return None
    as_thousands: DecimalMark = "comma" if votes["."] else "point"
    if currency:
        from babel.numbers import get_currency_precision

        if get_currency_precision(currency) == 3:
            return "point" if votes["."] else "comma"
    # Beside 45 and 120, with no shorter decimals anywhere, 1.250 is over a thousand.
    among_whole_numbers = 4 * votes["whole"] >= votes["."] + votes[","]
    return as_thousands if currency or among_whole_numbers or (votes[","] and delimiter == ",") else None
