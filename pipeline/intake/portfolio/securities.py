"""The security that each row is about."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from pipeline.intake.portfolio.entries import PortfolioEntries
from pipeline.intake.portfolio.figures import Figures
from pipeline.intake.portfolio.meanings import Kind, has_word, meaning_of, starts_with_word, without_kind
from pipeline.intake.portfolio.trade_texts import without_figures
from pipeline.intake.values.cells import TextColumn
from pipeline.intake.values.currencies import currency_of

ISIN_IN_TEXT = r"\b(?P<isin>[A-Z]{2}[A-Z\d]{9}\d)\b"
CASH_SYMBOL = r"(?i)^\W*(cash|core|fcash)(\W.*|[A-Z]{3})?$|^[A-Z]{3}9{5}\d$"
AFTER_NAME = r"([ /]* (CUSIP|ISIN)(: .*| \w{12})| \*\d| \((Cash|Margin)\))$"
ABOUT_CASH = (
    Kind.CASH,
    Kind.DEPOSIT,
    Kind.WITHDRAWAL,
    Kind.PAYMENT,
    Kind.COLLECTION,
    Kind.CONVERSION,
    Kind.BANK,
)


class Securities(NamedTuple):
    isin: TextColumn
    symbol: TextColumn
    name: TextColumn
    is_cash: np.ndarray  # a holding of it


def securities_of(figures: Figures) -> Securities:
    entries, is_kind = figures.entries, figures.kinds.among
    isin, symbol, name = (entries.text(role) for role in ("isin", "symbol", "security"))
    if entries.table.is_statement:
        return Securities(isin, symbol, name, figures.is_holding & ~entries.names_security)
    symbol = symbol.changed(lambda texts: pc.utf8_rtrim(texts, "*"))  # a footnote's mark
    has_code = ~(isin.blank() & symbol.blank())
    needs_one = (figures.is_buy_or_sell & ~is_kind(Kind.SWEEP)) | figures.in_kind | figures.is_holding
    if "security" not in entries.columns:
        name = _named_in_text(entries, needs_one, has_code)
    name = name.sub(AFTER_NAME, "")
    if "isin" not in entries.columns:
        texts = entries.merchant
        if "security" in entries.columns:
            texts = texts.replaced(entries.text("security").matches(ISIN_IN_TEXT), entries.text("security"))
        found = texts.changed(lambda t: pc.extract_regex(t, ISIN_IN_TEXT).flatten()[0].fill_null(""))
        isin = found.blanked(~(needs_one | is_kind(Kind.DIVIDEND)))
    is_cash = _is_cash(figures, isin, symbol, name)
    # The column of names may also hold "Plan fee".
    is_remark = is_kind(Kind.FEE, Kind.TAX, Kind.INTEREST) & ~has_code & ~figures.in_units
    is_remark |= entries.merchant.within(is_kind(Kind.INTEREST)).each(lambda t: has_word(t, "deposits"), bool)
    has_none = is_cash | is_remark | (is_kind(*ABOUT_CASH) & ~figures.in_kind) | entries.is_own_sweep
    isin, symbol, name = (column.blanked(has_none) for column in (isin, symbol, name))
    return Securities(isin, symbol, name, is_cash & figures.is_holding)


def _named_in_text(entries: PortfolioEntries, needs_one: np.ndarray, has_code: np.ndarray) -> TextColumn:
    """The text without its figures or its words for the kind: "Sale Kestrel Foods", "Kestrel Foods dividend"."""
    role = next((role for role in ("merchant", "description", "activity") if role in entries.columns), "")
    rows = needs_one | has_code | entries.is_kind(Kind.DIVIDEND)
    text = without_figures(entries.text(role).within(rows)).sub(AFTER_NAME, "")
    rows &= ~(has_code & text.matches(r"^\S*\d\S*$"))  # a reference
    if role == "activity":  # which may be only a word or a code
        rows &= entries.text(role).within(rows).matches(r"( \S+){2}") & ~has_code
    traded = _by_kind(
        text, entries.kinds.kind, rows & needs_one, lambda each, kind: without_kind(each, kind)[0]
    )
    known = set(traded.values.to_pylist()) - {""}
    may_be_name = role == "merchant" or not entries.columns.keys().isdisjoint(("isin", "symbol"))

    def of_others(each: str, kind: Kind) -> str:
        """A dividend's text often has more in it than a name, so it counts only if it is plainly one."""
        for name in (each, *without_kind(each, kind)):
            if name in known:
                return name
        return each if may_be_name and meaning_of(each).kind <= Kind.UNKNOWN else ""

    others = rows & ~needs_one
    return traded.replaced(others, _by_kind(text, entries.kinds.kind, others, of_others))


def _by_kind(
    text: TextColumn, kinds: np.ndarray, rows: np.ndarray, read: Callable[[str, Kind], str]
) -> TextColumn:
    """Reads each pair of a text and a kind once. Other rows are blank."""
    pairs = pc.dictionary_encode(pa.array((text.codes * len(Kind) + kinds)[rows]))
    places, of_pairs = np.divmod(pairs.dictionary.to_numpy(), len(Kind))
    names = map(read, text.values.take(places).to_pylist(), map(list(Kind).__getitem__, of_pairs.tolist()))
    codes = np.zeros(len(rows), np.intp)
    codes[rows] = pairs.indices.to_numpy() + 1
    return TextColumn(pa.array(["", *names]), codes).changed(pc.utf8_trim_whitespace)


def _is_cash(figures: Figures, isin: TextColumn, symbol: TextColumn, name: TextColumn) -> np.ndarray:
    """Cash that is listed as if it were a security. A money-market fund with a code and units is not."""
    has_no_units = figures.listed == 0
    is_money = has_no_units | (figures.price == 1) | (figures.quoted == 1) | (figures.listed == figures.value)
    is_money &= figures.is_holding | ~isin.matches(r"\d")
    symbol, name, kind = (
        label.within(is_money) for label in (symbol, name, figures.entries.text("security_type"))
    )
    is_cash_symbol = symbol.matches(CASH_SYMBOL) | symbol.each(_names_cash, bool)
    says_cash = np.any([label.each(_mentions_cash, bool) for label in (symbol, name, kind)], axis=0)
    says_cash &= figures.is_holding
    has_no_code = ~isin.matches(r"\d") & symbol.blank()
    is_named_cash = has_no_code & (name.each(_names_cash, bool) | says_cash)
    is_deposit = figures.is_holding & name.each(lambda text: has_word(text, "deposits"), bool)
    return is_deposit | is_cash_symbol | is_named_cash | (says_cash & has_no_units)


def _names_cash(text: str) -> bool:
    """As "Cash GBP" does, and "Cash Converters" does not."""
    return bool(currency_of(text)) or (
        starts_with_word(text, "cash_holding") and not has_word(text, "companies")
    )


def _mentions_cash(text: str) -> bool:
    return has_word(text, "cash_holding")
