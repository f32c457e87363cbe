"""One batch of activity or holdings, parsed as far as it can be before the file's conventions are known."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pyarrow as pa

from pipeline.intake.entries import Entries
from pipeline.intake.layout.profiles import is_missing
from pipeline.intake.model import DecimalMark
from pipeline.intake.portfolio.charges import COSTS, TAX
from pipeline.intake.portfolio.kinds import Kinds, kinds_of
from pipeline.intake.portfolio.meanings import Kind, Meaning, answer_for, has_word, is_only_word
from pipeline.intake.portfolio.money_roles import PENCE
from pipeline.intake.portfolio.trade_texts import TradeText, read_trade_texts, split_ratio
from pipeline.intake.values.cells import TextColumn, rewrite
from pipeline.intake.values.numbers import IN, OUT, UNMARKED, Numbers, read_numbers
from pipeline.intake.values.words import rank

AS_OF = r"(?i)^.* as of |^(-+|n/a)$"  # The later date is the booking's. A dash leaves it to the settlement's.
TEXT_ROLES = ("activity", "reference", "description", "merchant")


@dataclass
class PortfolioEntries(Entries):
    """Where a file has no amounts, the column of values or prices stands in as "amount", and `has_cash` is false."""

    has_cash: bool = True
    is_holdings: bool = False
    answers: Mapping[str, str] = field(default_factory=dict)
    brokerages: set[str] | None = None  # in a file that has bank accounts too
    account_above: str = ""  # in the titles

    def __post_init__(self) -> None:
        self._texts: dict[str, TextColumn] = {}
        super().__post_init__()
        self.quantity, self.price = (self._figures(role) for role in ("quantity", "price"))
        self.fee = None  # A bank's is added to its row. Here it is one of a trade's charges.
        self.value, self.commission, self.exchange_rate = (
            read_numbers(self.text(role)) for role in ("value", "commission", "exchange_rate")
        )
        if self.is_holdings:
            self.kinds = Kinds.of([Meaning(Kind.HOLDING)], np.zeros(len(self), np.intp))
        else:
            is_priced = np.abs(self.quantity.point * self.price.point) > 0
            if self.columns.keys() & {"isin", "symbol", "security"}:
                is_priced &= self.names_security  # Cash is sometimes one unit at a price.
            self.kinds = kinds_of(self, is_priced, self.answers, self.brokerages)
            self._narrow_by_figures()

    def text(self, role: str, otherwise: str = "") -> TextColumn:
        if role not in self._texts:
            column = super().text(role, self.account_above if role == "account" else otherwise)
            if role == "date":
                column = column.sub(AS_OF, "")
            elif role in ("isin", "symbol", "security", "security_type", "description", "activity"):
                column = column.changed(_without_placeholders)
            self._texts[role] = column
        return self._texts[role]

    @property
    def may_list_parts(self) -> bool:
        return False

    @cached_property
    def currency(self) -> TextColumn:
        """An amount that is worked out from a price in pence is in pounds."""
        return super().currency.sub("^(GBX|P)$", "GBP")

    @cached_property
    def price_currency(self) -> TextColumn:
        column = self.text("price_currency")
        for other in (self.price.currencies(), *(words.currency for words in self._trade_texts)):
            column = column.otherwise(other)
        return column.sub("^(GBX|GBp|p)$", "GBP")

    @cached_property
    def names_security(self) -> np.ndarray:
        return ~np.all([self.text(role).blank() for role in ("isin", "symbol", "security")], axis=0)

    @cached_property
    def is_own_sweep(self) -> np.ndarray:
        """Cash that moves between the account and its own bank deposit."""
        is_sweep = self.is_kind(Kind.SWEEP)
        is_deposit = (
            self.text("security").within(is_sweep).each(lambda name: has_word(name, "deposits"), bool)
        )
        return is_sweep & (is_deposit | ~self.names_security)

    @cached_property
    def split_ratios(self) -> np.ndarray:
        """Of the splits that give no quantity. It is 0 if they give no ratio either, and NaN for other rows."""
        ratios = np.full(len(self), np.nan)
        has_figures = (np.abs(self.quantity.point) > 0) | (np.abs(self.written("point")) > 0)
        for row in np.flatnonzero(self.is_kind(Kind.SPLIT) & ~has_figures).tolist():
            # A statement's reader gives the ratio as the reference.
            roles = ("reference",) if self.table.is_statement else (*TEXT_ROLES, "quantity", "price")
            text = " ".join(self.text(role)[row] for role in roles)
            if (ratio := split_ratio(text)) > 0 or "split" in text.lower():
                ratios[row] = np.nan_to_num(ratio)
        return ratios

    def written(self, decimal: DecimalMark) -> np.ndarray:
        """Each amount with the sign that the file gives it, by a minus, a marker or its column. NaN if none."""
        if not self.has_cash:
            return np.full(len(self), np.nan)
        parts = [
            np.where(marks == OUT, -np.abs(values), np.where(marks == IN, np.abs(values), values))
            if role == "amount"
            else np.abs(values) * (-1 if role == "debit" else 1)
            for role, (values, marks) in zip(self.money, super().parts(decimal), strict=True)
        ]
        return parts[0] if len(parts) == 1 else np.where(np.isnan(parts).all(0), np.nan, np.nansum(parts, 0))

    def parts(self, decimal: DecimalMark) -> list[tuple[np.ndarray, np.ndarray]]:
        """A row that moves no cash still has a worth, which needs a currency."""
        figures = self.written(decimal)
        for other in (self.value, self.price):
            figures = np.where(np.nan_to_num(figures) == 0, other.values(decimal), figures)
        return [(figures, np.full(len(self), UNMARKED, np.int8))]

    @property
    def has_fee_in_rate(self) -> np.ndarray:
        """A net amount can be just quantity times price, at a rate of exchange that holds the fee."""
        return (np.abs(self.exchange_rate.point - 1) > 0) & bool(rank(self.columns.get("amount", ""), "net"))

    @cached_property
    def charges(self) -> dict[str, Numbers]:
        return {
            role: read_numbers(self.text(role)) for role in self.columns if role.startswith((*COSTS, TAX))
        }

    def quoted_per(self) -> np.ndarray:
        """100 where the file says that a price is in pence, or is a bond's, and otherwise 1."""
        header = self.columns.get("price", "")
        units = np.array([each.unit for each in self.price.affixes])
        in_hundredths = np.isin(units, ("p", "gbx", "%"))[self.price.affix_codes]
        in_hundredths |= bool(rank(header, "in_cents")) or any(
            f"({sign})" in header for sign in (*PENCE, "%")
        )
        marks = [self.text("price_currency"), *(words.currency for words in self._trade_texts)]
        for column in marks if self.has_cash else [*marks, self.text("currency")]:
            in_hundredths |= column.matches(f"^({'|'.join(PENCE)}|%)$")
        is_bond = self.text("security_type").each(
            lambda t: has_word(t, "bonds") and not has_word(t, "funds"), bool
        )
        return np.where(in_hundredths | is_bond, 100, 1)

    @cached_property
    def _trade_texts(self) -> list[TradeText]:
        if self.is_holdings or self.table.is_statement or {"quantity", "price"} <= self.columns.keys():
            return []
        return [read_trade_texts(self.text(role)) for role in TEXT_ROLES if role in self.columns]

    def _narrow_by_figures(self) -> None:
        subscribes, is_vague = self.is_kind(Kind.SUBSCRIPTION), self.is_kind(Kind.VAGUE)
        has_units = (np.abs(self.quantity.point) > 0) & (self.price.point != 1)
        self.kinds.kind[subscribes] = np.where(has_units, Kind.BUY, Kind.DEPOSIT)[subscribes]
        says_income = (
            self.text("activity").within(is_vague).each(lambda text: is_only_word(text, "income"), bool)
        )
        self.kinds.kind[says_income & self.names_security] = Kind.DIVIDEND
        if self.columns.keys() & {"isin", "symbol", "security"}:  # A trade of nothing is something else.
            self.kinds.kind[self.is_kind(Kind.TRADE) & ~self.names_security & ~has_units] = Kind.UNKNOWN
        # Some brokers call both halves of a reinvestment a dividend.
        buys = (
            self.is_kind(Kind.DIVIDEND) & has_units & (self.quantity.point > 0) & (self.written("point") < 0)
        )
        buys &= self.merchant.within(buys).matches(r"(?i)\b(rein|drip\b)") & (not self.table.is_statement)
        self.kinds.kind[buys] = Kind.REINVESTMENT
        # And some call new shares one.
        is_free = self.is_kind(Kind.DIVIDEND) & has_units & (self.written("point") == 0)
        is_free &= self.merchant.within(is_free).matches(r"(?i)\b(split|spin ?off|(stk|stock) div)")
        self.kinds.kind[is_free & (not self.table.is_statement)] = Kind.SPLIT
        # Shares that went as cash came, in a merger, or the reverse, in a rights issue.
        is_paid = self.is_kind(Kind.SPLIT) & (self.quantity.point * self.written("point") < 0)
        is_paid &= ~self.text("activity").within(is_paid).matches("(?i)split") & (not self.table.is_statement)
        self.kinds.kind[is_paid] = np.where(self.quantity.point < 0, Kind.MATURITY, Kind.BUY)[is_paid]

    def _figures(self, role: str) -> Numbers:
        column = self.text(role)
        for words in self._trade_texts:
            column = column.otherwise(getattr(words, role))
        return read_numbers(column, with_units=True)

    def _merchant(self) -> TextColumn:
        """The fullest text that there is. Some brokers put a payee only after the kind of activity."""
        text = super()._merchant() if "merchant" in self.columns else self.text("description")
        is_sentence = self.text("activity").matches(r"( \S+){2}")
        text = text.replaced(text.blank() & is_sentence, self.text("activity"))
        for role in ("security", "symbol", "isin", "activity", "reference"):
            text = text.otherwise(self.text(role))
        if self.answers:  # A row shows the words that it was read by, so an erasure can tell whose they are.
            activity = self.text("activity")
            is_answered = activity.each(lambda words: bool(answer_for(words, self.answers)), bool)
            text = text.replaced(
                is_answered & (activity.hashes() != text.hashes()), activity.followed_by(text)
            )
        return text.sub(r" \((Cash|Margin)\)$", "")

    def _join_conversions(self) -> None:
        """Both legs are kept, since each moves the cash in its own currency."""

    def is_kind(self, *kinds: Kind) -> np.ndarray:
        return self.kinds.among(*kinds)


def _without_placeholders(texts: pa.Array) -> pa.Array:
    def blanked(short: pa.Array) -> pa.Array:
        kept = (
            "" if (is_missing(t) and t != "NA") or is_only_word(t, "no_text") else t
            for t in short.to_pylist()
        )
        return pa.array(kept, pa.string())

    return rewrite(texts, r"(?i)^(\W+|n/?a|nan|null|none|not? \w+)$", blanked)
