"""One batch of a transactions file, parsed as far as it can be before the file's conventions are known."""

import unicodedata
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from pipeline.intake.duplicates import conversions
from pipeline.intake.entry_codes import negative_mark, outcome_of_status, read_mcc
from pipeline.intake.formats.grid import TextBatch
from pipeline.intake.layout.balance_roles import MONEY_ROLES
from pipeline.intake.layout.markers import Markers
from pipeline.intake.layout.memo_rows import Memos
from pipeline.intake.layout.table import Table
from pipeline.intake.model import DecimalMark
from pipeline.intake.row_outcomes import RowOutcome
from pipeline.intake.values.cells import SCIENTIFIC, TextColumn, matches, restore_ids, tidy
from pipeline.intake.values.currencies import currency_in, currency_of
from pipeline.intake.values.dates import read_dates
from pipeline.intake.values.numbers import IN, OTHER, OUT, UNMARKED, read_numbers
from pipeline.intake.values.payees import payees
from pipeline.intake.values.signs import direction_of
from pipeline.intake.values.words import cell_pattern, rank

TEXT_ROLES = ("merchant", "description", "reference")
KEYWORD_TOPICS = ("income", "opening", "closing", "balance", "sum", "plain_sum")


@dataclass
class Entries:
    table: Table
    columns: dict[str, str]
    markers: Markers
    memos: Memos
    batch: TextBatch

    def __post_init__(self) -> None:
        dates = self.text("date")
        if "posting_date" in self.columns and dates.blank().any():
            dates = dates.otherwise(self.text("posting_date"))
        self.dates = read_dates(dates)
        self.money = {role: read_numbers(self.text(role)) for role in MONEY_ROLES if role in self.columns}
        self.balance, self.fee = (
            read_numbers(self.text(role)) if role in self.columns else None for role in ("balance", "fee")
        )
        self.client = self.text("client").changed(restore_ids)
        self.account = self.text("account", self.table.titled_account()).changed(restore_ids)
        self.pocket = self.text("pocket")
        self.merchant = self._merchant()
        self.category = self.text("category")
        self.mcc = self.text("mcc").each(read_mcc, np.int16)
        self.marks = self._marks()
        self.set_aside = self._set_aside()  # the outcome of rows that the file itself says are not payments
        self.price_rows = self.cost_rows = np.empty(0, np.intp)  # of each payment that the wallet converted
        if "currency" in self.columns and "amount" in self.money and len(self.currency.values) > 1:
            self._join_conversions()

    def __len__(self) -> int:
        return len(self.batch.lines)

    def cells(self, header: str) -> pa.Array:
        return self.batch.cells[self.table.headers.index(header)]

    def raw(self, role: str) -> pa.Array:
        return self.cells(self.columns[role])

    def text(self, role: str, otherwise: str = "") -> TextColumn:
        if role not in self.columns:
            return TextColumn.constant(otherwise, len(self))
        cells, surplus = self.raw(role), self.batch.cells[-1]
        if role in TEXT_ROLES and self.columns[role] == self.table.headers[-1] and self._has_surplus:
            cells = self.table.rejoined(cells, surplus)
        return TextColumn.of(cells)

    @property
    def owner(self) -> TextColumn:
        """Whose rows these are, as finely as the file says."""
        return self.account if "account" in self.columns else self.client

    @property
    def is_live(self) -> np.ndarray:
        """The rows that are evidence of the file's conventions."""
        return self.dates.readable() & (self.set_aside == 0) & ~self.overflows

    @property
    def may_list_parts(self) -> bool:
        """Whether a payment may be listed both whole and in parts."""
        return not self.table.is_statement

    @cached_property
    def _has_surplus(self) -> bool:
        return self.table.grid.format == "text" and pc.max(pc.binary_length(self.batch.cells[-1])).as_py() > 0

    @cached_property
    def overflows(self) -> np.ndarray:
        if not self._has_surplus:
            return np.zeros(len(self), bool)
        overflows = self.table.overflows(self.batch)
        # Some banks leave commas unquoted in a last column of free text, which moves nothing.
        if self.table.headers[-1] in map(self.columns.get, TEXT_ROLES):
            return overflows & ~matches(self.batch.cells[-2], r"\pL")
        return overflows

    @cached_property
    def currency(self) -> TextColumn:
        """Each row's currency: beside the amount, in a column, in the header or in the titles."""
        stated = next(filter(None, (currency_in(self.columns[role]) for role in self.money)), "")
        currency = TextColumn.constant(stated or self.table.titled_currency(), len(self))
        listed = self.text("currency").mapped(_listed_currency)
        for numbers in self.money.values():
            written = numbers.currencies()
            vague = written.matches(r"^(\$|¥|kr)$") & ~currency.blank()
            currency = currency.replaced(~written.blank() & ~vague, written)
        return currency.replaced(~listed.blank(), listed)

    @cached_property
    def merchant_with_keyword(self) -> TextColumn:
        """Blank unless it has a word for income, a balance or a total. Most texts are thus searched only once."""
        return self.merchant.only("|".join(map(cell_pattern, KEYWORD_TOPICS)))

    @cached_property
    def reads_as_income(self) -> np.ndarray:
        texts = (self.merchant_with_keyword, self.category)
        return np.logical_or(
            *(t.matches_but(cell_pattern("income"), cell_pattern("not_income")) for t in texts)
        )

    def parts(self, decimal: DecimalMark) -> list[tuple[np.ndarray, np.ndarray]]:
        """Each money column's values as written, with every row's direction marker."""
        return [
            (numbers.values(decimal) / self._units(role), self.marks[role])
            for role, numbers in self.money.items()
        ]

    def fees(self, decimal: DecimalMark) -> np.ndarray:
        return (
            np.nan_to_num(self.fee.values(decimal)) / self._units("fee") if self.fee else np.zeros(len(self))
        )

    def balances(self, decimal: DecimalMark) -> np.ndarray:
        if not self.balance:
            return np.full(len(self), np.nan)
        values, marks = self.balance.values(decimal) / self._units("balance"), self.balance.marks()
        beside = self.table.marker_beside(self.columns["balance"])
        if beside and beside not in self.columns.values():
            marks = TextColumn.of(self.cells(beside)).each(direction_of, np.int8)
        return np.where(marks == negative_mark(values, marks), -np.abs(values), values)

    def ids(self) -> pa.Array:
        if "id" not in self.columns:
            return pa.nulls(len(self), pa.string())
        ids = tidy(self.raw("id"))
        return pc.if_else(matches(ids, rf"(?i)^(0*|-|n/?a|nonref|notprovided)$|{SCIENTIFIC}"), None, ids)

    def _units(self, role: str) -> int:
        return 100 if rank(self.columns[role], "in_cents") else 1

    def _merchant(self) -> TextColumn:
        fallbacks = [partial(self._words, role) for role in TEXT_ROLES[1:] if role in self.columns]
        merchant = self._words("merchant")
        if self.batch.more is not None:
            # Wrapped text is one text, unless it starts with no more than "Card purchase".
            more = TextColumn.of(self.batch.more)
            with_party = payees(merchant, [lambda: more])
            is_same = pc.equal(with_party.array(False), merchant.array(False)).to_numpy(zero_copy_only=False)
            merchant = with_party.replaced(is_same & ~more.blank(), merchant.followed_by(more))
        return payees(merchant, fallbacks)

    def _words(self, role: str) -> TextColumn:
        column = self.text(role)
        # Some banks put an apostrophe before every text, to keep spreadsheets from reinterpreting it.
        if pc.starts_with(column.values, "'").true_count > len(column.values) / 2:
            return column.changed(lambda texts: pc.utf8_ltrim(texts, "'"))
        return column

    def _marks(self) -> dict[str, np.ndarray]:
        marks = {"debit": np.full(len(self), OUT, np.int8), "credit": np.full(len(self), IN, np.int8)}
        if "amount" in self.money:
            beside, learned = self.money["amount"].marks(), self.markers.directions
            direction = self.text("direction")
            listed = direction.each(lambda text: learned.get(text) or direction_of(text), np.int8)
            if "direction" in self.columns and not rank(self.columns["direction"], "direction"):
                listed[direction.blank()] = OTHER  # among kinds of transaction, a blank says nothing
            marks["amount"] = np.where((beside == UNMARKED) | (listed == OUT), listed, beside)
        return marks

    def _set_aside(self) -> np.ndarray:
        outcomes = np.zeros(len(self), np.int8)
        if self.markers.is_strict:
            outcomes[self.marks["amount"] == OTHER] = RowOutcome.NO_DIRECTION
        outcomes[self.memos.within(self.batch)] = RowOutcome.MEMO
        outcomes[np.isin(self.batch.lines, self.memos.copies)] = RowOutcome.REPEAT
        statuses = self.text("status").each(outcome_of_status, np.int8)
        return np.where(statuses, statuses, outcomes)

    def _join_conversions(self) -> None:
        """The leg in the account's own currency becomes the payment."""

        def together(one: np.ndarray, other: np.ndarray) -> np.ndarray:
            day, owner = self.dates.column.codes, self.owner.codes
            return (day[one] == day[other]) & (owner[one] == owner[other]) & (self.set_aside[one] == 0)

        amounts = self.money["amount"].point * np.where(self.marks["amount"] == OUT, -1, 1)
        amounts = np.where(self.money["amount"].point < 0, self.money["amount"].point, amounts)
        self.price_rows, legs, self.cost_rows = conversions(
            self.batch, amounts, self.currency, self.merchant, together
        )
        self.set_aside[self.price_rows] = self.set_aside[legs] = RowOutcome.CONVERSION
        for codes in (self.merchant.codes, self.category.codes, self.mcc):
            codes[self.cost_rows] = codes[self.price_rows]


def _listed_currency(text: str) -> str:
    """Any word counts, so that an unknown code is asked about."""
    text = unicodedata.normalize("NFKC", text)
    return currency_of(text) or (text.upper() if text.isalpha() else "")
