"""Decides which way each row's cash went. Brokers sign it as a statement does, the other way round, or not at all."""

from dataclasses import dataclass

import numpy as np

from pipeline.intake.portfolio.kinds import Kinds
from pipeline.intake.portfolio.meanings import Kind
from pipeline.intake.values.signs import NEGATIVE, POSITIVE, Signs

COMES_IN = [Kind.SELL, Kind.MATURITY, Kind.DIVIDEND, Kind.INTEREST, Kind.DEPOSIT]
GOES_OUT = [Kind.BUY, Kind.FEE, Kind.TAX, Kind.WITHDRAWAL]
# 1 for the kinds that bring cash in, and -1 for those that take it out.
USUAL_WAY = np.isin(np.arange(len(Kind)), COMES_IN).astype(int) - np.isin(np.arange(len(Kind)), GOES_OUT)
TRADES = [Kind.BUY, Kind.SELL]


@dataclass(frozen=True)
class CashSigns(Signs):
    by_kind: tuple[int, ...] = (1,) * len(Kind)  # what makes an amount money in; 0 where only words can say
    sales_are_negative: bool = False  # in quantity
    quantities_are_signed: bool = False  # those of sales, or of transfers
    reinvests_in_one_row: bool = False  # which stands for the dividend too, so that no cash moves

    @classmethod
    def given(cls, signs: Signs) -> "CashSigns":
        """A statement's signs are the same for every kind."""
        return signs if isinstance(signs, cls) else cls(signs.factors, signs.note)


class CashEvidence:
    def __init__(self) -> None:
        self.counts = np.zeros((len(Kind), 2), np.int64)  # by kind and sign
        # Of the trades with no word for their side, those whose cash is against their quantity, and with it.
        self.unsided = np.zeros(2, np.int64)
        self.reinvested = np.zeros(2, np.int64)  # with no dividend of the same amount, and with one
        self.sales_are_negative = self.transfers_are_negative = False

    def add(self, kinds: Kinds, amounts: np.ndarray, quantities: np.ndarray) -> None:
        is_trade = kinds.among(Kind.TRADE)
        # An amount beside securities that were moved is their worth, and no cash.
        in_kind = kinds.among(Kind.TRANSFER, Kind.SPLIT, Kind.CASH) & (np.abs(quantities) > 0)
        for sign, rows in enumerate((amounts < 0, amounts > 0)):
            self.counts[:, sign] += np.bincount(
                kinds.kind[rows & ~kinds.undoes & ~in_kind], minlength=len(Kind)
            )
        self.unsided += [np.count_nonzero(is_trade & (amounts * quantities * side > 0)) for side in (-1, 1)]
        self.sales_are_negative |= bool((kinds.among(Kind.TRADE, Kind.SELL) & (quantities < 0)).any())
        self.transfers_are_negative |= bool((in_kind & (quantities < 0) & ~kinds.undoes).any())
        if (buys := kinds.among(Kind.REINVESTMENT) & (np.abs(quantities) > 0) & (np.abs(amounts) > 0)).any():
            is_income = kinds.among(Kind.DIVIDEND, Kind.INTEREST, Kind.REINVESTMENT) & ~buys
            is_paid_for = np.isin(np.abs(amounts[buys]), np.abs(amounts[is_income]))
            # A minus shows that cash left, even where tax or a remainder parts it from the dividend.
            self.reinvested += np.bincount(is_paid_for | (amounts[buys] < 0), minlength=2)

    def choose(self, answer: str | None) -> CashSigns:
        counts = self.counts
        agree = np.where(USUAL_WAY > 0, counts[:, POSITIVE], counts[:, NEGATIVE]) * (USUAL_WAY != 0)
        differ = counts.sum(axis=1) * (USUAL_WAY != 0) - agree
        # Fees, tax and interest are often refunded or charged, so they count only where nothing else does.
        firm = [Kind.BUY, Kind.SELL, Kind.DEPOSIT, Kind.WITHDRAWAL]
        has_minus = counts[:, NEGATIVE].any()
        is_statement = (differ[firm] <= agree[firm]).all() and (has_minus or not differ.any())
        if answer == "negative" or (is_statement and not answer):
            by_kind, note = np.ones(len(Kind), int), "Money out is negative." if counts.any() else ""
        else:
            others = np.isin(np.arange(len(Kind)), TRADES, invert=True)
            is_reversed = (
                differ[COMES_IN].sum() - differ[Kind.SELL] > agree[others].sum() or answer == "positive"
            )
            by_kind = np.where(differ > agree, -1, 1)
            by_kind[USUAL_WAY == 0] = -1 if is_reversed else int(counts[others, NEGATIVE].any())
            by_kind[Kind.REINVESTMENT] = by_kind[Kind.DIVIDEND]
            note = "Each row's kind of activity says which way its cash went."
        # A purchase takes cash out and adds units. Where no amount shows that, the quantity's sign or a person says.
        has_no_purchase = not counts[[Kind.TRADE, Kind.BUY], NEGATIVE].any()
        if self.unsided[1] > self.unsided[0] and (self.sales_are_negative or has_no_purchase):
            by_kind[Kind.TRADE] = 0
        return CashSigns(
            (-1,) * 4,
            note,
            by_kind=tuple(by_kind.tolist()),
            sales_are_negative=self.sales_are_negative,
            quantities_are_signed=self.sales_are_negative or self.transfers_are_negative,
            reinvests_in_one_row=bool(self.reinvested[0] > 4 * self.reinvested[1]),
        )
