"""Each row's kind of activity, from its texts and the answers that were given."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import reduce
from typing import Self

import numpy as np
import pyarrow.compute as pc

from pipeline.intake.entries import Entries
from pipeline.intake.portfolio.meanings import (
    BLANK,
    OF_ACTIVITY,
    Kind,
    Meaning,
    answered,
    has_word,
    meaning_of,
)
from pipeline.intake.values.cells import TextColumn
from pipeline.intake.values.words import rank


@dataclass
class Kinds:
    """A Meaning for each row."""

    kind: np.ndarray
    way: np.ndarray
    undoes: np.ndarray
    leads: np.ndarray

    @classmethod
    def of(cls, meanings: list[Meaning], codes: np.ndarray) -> Self:
        kind, way, undoes, leads = np.array(meanings, np.int8).reshape(-1, 4).T
        return cls(kind[codes], way[codes], undoes[codes] > 0, leads[codes] > 0)

    def among(self, *kinds: Kind) -> np.ndarray:
        return reduce(np.logical_or, (self.kind == kind.value for kind in kinds))

    def take(self, other: Self, where: np.ndarray) -> None:
        self.kind[where], self.leads[where] = other.kind[where], other.leads[where]
        self.way[where] = np.where(self.way, self.way, other.way)[where]
        self.undoes |= other.undoes & where


def kinds_of(
    entries: Entries, is_priced: np.ndarray, answers: Mapping[str, str], brokerages: set[str] | None
) -> Kinds:
    activity, everywhere = entries.text("activity"), np.ones(len(entries), bool)
    if entries.table.is_statement:
        listed = activity.values.to_pylist()
        others = (answered(t, answers) or Meaning(Kind.UNKNOWN if t else Kind.BANK) for t in listed)
        return Kinds.of(
            [OF_ACTIVITY.get(t, other) for t, other in zip(listed, others, strict=True)], activity.codes
        )
    is_listed = rank(entries.columns.get("activity", ""), "activity") > 0
    is_listed |= bool(activity.matches(r"^\pL?$").all())  # B and S
    kinds = _read(activity, everywhere, answers, is_listed)
    # A list's unknown word is asked about. Free text that says nothing known may be just a security's name.
    unknown = kinds.among(Kind.UNKNOWN) & (is_listed or brokerages is not None)
    kinds.leads |= is_listed
    for role in ("reference", "description", "merchant"):
        if role in entries.columns:
            is_open = kinds.among(Kind.VAGUE, Kind.UNKNOWN) & (~unknown | (role == "reference"))
            _narrow(kinds, is_open, entries.text(role), answers, role == "reference")
    meaning = answered(BLANK, answers)
    if meaning and meaning.kind in (Kind.BUY, Kind.SELL):  # as the side of trades that have no text
        is_priced = is_priced & ~kinds.among(Kind.VAGUE)
    _take_trades_by_figures(kinds, is_priced & ~(unknown & kinds.among(Kind.UNKNOWN)))
    if meaning:
        _overrule(kinds, Kinds.of([Meaning(Kind.VAGUE), meaning], kinds.among(Kind.VAGUE).astype(np.intp)))
    if brokerages is not None:
        invests = entries.account.each(lambda a: a in brokerages or has_word(a, "investment_accounts"), bool)
        # A transfer's category is often the account at its other end.
        accounts = set(entries.account.values.to_pylist()) - {""}
        kinds.kind[activity.each(lambda text: text.strip("[]") in accounts, bool)] = Kind.CASH
        kinds.kind[~invests] = Kind.BANK
    return kinds


def _read(column: TextColumn, rows: np.ndarray, answers: Mapping[str, str], with_codes: bool) -> Kinds:
    """Only the texts of those rows, and only once for all that differ in their figures."""
    column = column.within(rows)
    alike = pc.replace_substring_regex(column.values, r"\d[\d.,]{3,}|\d[.,]\d+", "0000")
    encoded = pc.dictionary_encode(pc.replace_substring_regex(alike, r" \d+", " 0"))
    meanings = [meaning_of(text, with_codes) for text in encoded.dictionary.to_pylist()]
    kinds = Kinds.of(meanings, encoded.indices.to_numpy()[column.codes])
    if answers:
        given = [answered(text, answers) if text else None for text in column.values.to_pylist()]
        _overrule(kinds, Kinds.of([each or Meaning(Kind.VAGUE) for each in given], column.codes))
    return kinds


def _overrule(kinds: Kinds, given: Kinds) -> None:
    where = given.kind != Kind.VAGUE
    kinds.way[where], kinds.undoes[where] = 0, False
    kinds.take(given, where)


def _narrow(
    kinds: Kinds, is_open: np.ndarray, text: TextColumn, answers: Mapping[str, str], is_listed: bool
) -> None:
    """Another text can say what "Other" was, which way a "Trade" went, or that a withdrawal paid a bill."""
    is_trade, is_cash = kinds.among(Kind.TRADE), kinds.among(Kind.CASH, Kind.WITHDRAWAL)
    lacks_way = kinds.among(Kind.CASH, Kind.TRANSFER, Kind.SPLIT, Kind.CONVERSION) & (kinds.way == 0)
    other = _read(text, is_open | is_trade | is_cash | lacks_way, answers, is_listed)
    sides = other.among(
        Kind.BUY, Kind.SELL, Kind.SUBSCRIPTION, Kind.REINVESTMENT, Kind.MATURITY, Kind.CONVERSION
    )
    narrower = other.leads & (
        (is_trade & sides)
        | (is_cash & other.among(Kind.PAYMENT))
        | (kinds.among(Kind.CASH) & other.among(Kind.DEPOSIT, Kind.WITHDRAWAL, Kind.TRANSFER, Kind.SWEEP))
    )
    kinds.way[lacks_way] = other.way[lacks_way]
    kinds.take(other, (is_open & (other.kind > Kind.UNKNOWN)) | narrower)


def _take_trades_by_figures(kinds: Kinds, is_priced: np.ndarray) -> None:
    """A quantity at a price, with no word for it. "Dividend" in the midst of a fund's name is no such word."""
    says_nothing = kinds.among(Kind.VAGUE, Kind.UNKNOWN) | (~kinds.leads & ~kinds.among(Kind.BUY, Kind.SELL))
    kinds.kind[is_priced & says_nothing] = Kind.TRADE
