"""The security that each row is about."""

from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from pipeline.intake.portfolio.figures import Figures
from pipeline.intake.portfolio.meanings import Kind, has_word, starts_with_word, without_opening
from pipeline.intake.portfolio.trade_texts import without_figures
from pipeline.intake.values.cells import TextColumn
from pipeline.intake.values.currencies import currency_of

ISIN_IN_TEXT = r"\b(?P<isin>[A-Z]{2}[A-Z\d]{9}\d)\b"
CASH_SYMBOL = r"(?i)^\W*(cash|core|fcash)(\W.*|[A-Z]{3})?$"


class Securities(NamedTuple):
    isin: TextColumn
    symbol: TextColumn
    name: TextColumn
    is_cash: np.ndarray  # a holding of it


def securities_of(figures: Figures) -> Securities:
    entries, is_kind = figures.entries, figures.kinds.among
    isin, symbol, name = (entries.text(role) for role in ("isin", "symbol", "security"))
    nothing = TextColumn.constant("", len(entries))
    if entries.table.is_statement:
        return Securities(isin, symbol, name, figures.is_holding & ~entries.names_security)
    symbol = symbol.changed(lambda texts: pc.utf8_rtrim(texts, "*"))  # a footnote's mark
    has_code = ~(isin.blank() & symbol.blank())
    if "security" not in entries.columns:
        needs_one = figures.is_deal & ~is_kind(Kind.SWEEP) | figures.in_kind | figures.is_holding
        # A dividend's text is its security's name only in a file that gives no codes.
        is_coded = "isin" in entries.columns or "symbol" in entries.columns
        name = _named_in_text(figures, has_code | needs_one | (is_kind(Kind.DIVIDEND) & (not is_coded)))
    if "isin" not in entries.columns:
        found = entries.merchant.changed(
            lambda t: pc.extract_regex(t, ISIN_IN_TEXT).flatten()[0].fill_null("")
        )
        isin = nothing.replaced(~name.blank(), found)
    is_cash = _is_cash(figures, isin, symbol, name)
    is_about_cash = is_kind(
        Kind.CASH, Kind.DEPOSIT, Kind.WITHDRAWAL, Kind.PAYMENT, Kind.COLLECTION, Kind.CONVERSION
    )
    has_none = is_cash | (is_about_cash & ~figures.in_kind) | is_kind(Kind.BANK)
    isin, symbol, name = (column.replaced(has_none, nothing) for column in (isin, symbol, name))
    return Securities(isin, symbol, name, is_cash & figures.is_holding)


def _named_in_text(figures: Figures, rows: np.ndarray) -> TextColumn:
    """The text, without its figures or its opening words: "Sale Kestrel Foods"."""
    entries, kinds = figures.entries, figures.kinds.kind
    role = next((role for role in ("merchant", "description", "activity") if role in entries.columns), "")
    text = without_figures(entries.text(role))
    if role == "activity":  # which may be only a word or a code
        rows = (
            rows
            & text.matches(r"( \S+){2}")
            & (entries.text("isin").blank() & entries.text("symbol").blank())
        )
    pairs, places = np.unique((text.codes * len(Kind) + kinds)[rows], return_inverse=True)
    texts = text.values.take(pairs // len(Kind)).to_pylist()
    names = [without_opening(each, Kind(kind)) for each, kind in zip(texts, pairs % len(Kind), strict=True)]
    codes = np.zeros(len(entries), np.intp)
    codes[rows] = places + 1
    return TextColumn(pa.array(["", *names]), codes).changed(pc.utf8_trim_whitespace)


def _is_cash(figures: Figures, isin: TextColumn, symbol: TextColumn, name: TextColumn) -> np.ndarray:
    """Cash that is listed as if it were a security. A money-market fund with units is not."""
    labels = (symbol, name, figures.entries.text("security_type"))
    is_named_cash = np.any([label.each(_names_cash, bool) for label in labels[:2]], axis=0)
    says_cash = np.any(
        [label.each(lambda text: has_word(text, "cash_holding"), bool) for label in labels], axis=0
    )
    has_no_units = figures.listed == 0
    has_no_code = ~isin.matches(r"\d") & (
        symbol.blank() | symbol.matches(CASH_SYMBOL) | symbol.each(_names_cash, bool)
    )
    is_money = has_no_units | (figures.price == 1) | (figures.listed == figures.value)
    is_listed_cash = has_no_code & is_money & (is_named_cash | (says_cash & figures.is_holding))
    return is_listed_cash | (figures.is_holding & has_no_units & says_cash)


def _names_cash(text: str) -> bool:
    return starts_with_word(text, "cash_holding") or bool(currency_of(text))
