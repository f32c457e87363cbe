"""Quantities, prices and ratios that a file gives only in words: "Koop 50 @ 110,2 EUR", "Split 4 for 1"."""

import re
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from pipeline.intake.portfolio.meanings import WORDS
from pipeline.intake.values.cells import TextColumn
from pipeline.intake.values.words import pattern

NUMBER = r"\.?\d(?:[\d.,']*\d)?"
UNITS = r"(?i:shares?|shs|units?|stk|stück|parts?|x)\b\.?"
AT = r"(?: ?@ ?| (?i:at|zu je|zu|à|tegen) )"
VERBS = ",".join(WORDS["phrases"][kind] for kind in ("buy", "sell", "reinvestment"))
VERB = rf"(?:(?i:{pattern(VERBS)})|^[BS]\b)"
PRICE = rf"{AT}(?P<before>[A-Z]{{3}} ?|[$£€])?(?P<price>{NUMBER}) ?(?P<after>[A-Z]{{2}}[A-Zp]\b|p\b|%)?"
# The quantity follows the verb, or else comes just before the price, since a name may have numbers too.
AFTER_VERB = rf"^\PL*(?:\pL+ )?{VERB}:? (?:of )?-?(?P<quantity>{NUMBER})"
PRICED = rf"(?:{AFTER_VERB}(?:[ /].*?)??|(?:^|[ (])-?(?P<late>{NUMBER})(?: ?{UNITS})?){PRICE}"
UNPRICED = rf"{AFTER_VERB}(?: ?{UNITS}| \pL)"
RATIO = re.compile(
    rf"(?<![\d/.:-])({NUMBER}) ?(?::|-?for-?|für|pour|voor|per|por) ?({NUMBER})(?![\d/:])", re.I
)


class TradeText(NamedTuple):
    quantity: TextColumn
    price: TextColumn
    currency: TextColumn  # of the price


def read_trade_texts(column: TextColumn) -> TradeText:
    texts = column.only(r"\d")
    quantity, late, before, price, after = _parts(texts.values, PRICED)
    (unpriced,) = _parts(texts.values, UNPRICED)
    quantity = pc.binary_join_element_wise(quantity, late, "")
    quantity = pc.if_else(pc.equal(quantity, ""), unpriced, quantity)
    currency = pc.utf8_trim_whitespace(pc.if_else(pc.equal(after, ""), before, after))
    return TradeText(*(TextColumn(part, texts.codes) for part in (quantity, price, currency)))


def without_figures(column: TextColumn) -> TextColumn:
    """As in "Buy Kestrel Foods", from "Buy 300 Kestrel Foods @ 8.20"."""
    column = column.sub(rf"^(\PL*(?:\pL+ )?{VERB}):? (?:of )?-?{NUMBER}( ?{UNITS})?( |$)", r"\1 ")
    column = column.sub(rf"( -?{NUMBER}( ?{UNITS})?)?{AT}([A-Z]{{3}} ?|[$£€])?\d.*", "")
    return column.changed(pc.utf8_trim_whitespace)


def split_ratio(text: str) -> float:
    """New shares for each old one, or NaN. Countries write it either way round, so the words decide."""
    found = RATIO.search(text)
    if not found or not all(re.fullmatch(r"\d+([.,]\d+)?", part) for part in found.groups()):
        return np.nan
    new, old = (float(part.replace(",", ".")) for part in found.groups())
    if not new or not old:
        return np.nan
    if re.search(r"(?i)revers|consolidat(?!ed)|regroup|raggrupp|contra.?split|zusammenleg", text):
        return min(new, old) / max(new, old)
    # A fund's name can have such a word too.
    if re.search(r"(?i)bonus|gratis|gratuit|dividend", text) and "split" not in text.lower():
        return 1 + new / old
    return max(new, old) / min(new, old) if ":" in found[0] else new / old


def _parts(texts: pa.Array, expression: str) -> list[pa.Array]:
    return [part.fill_null("") for part in pc.extract_regex(texts, expression).flatten()]
