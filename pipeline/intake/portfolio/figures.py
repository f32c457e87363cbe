"""What each row did: its activity, and its cash, quantity, price and value, in the row's own currency."""

import numpy as np

from pipeline.core.activity import Activity
from pipeline.intake.model import DecimalMark
from pipeline.intake.portfolio.arithmetic import confirmed_factors
from pipeline.intake.portfolio.entries import PortfolioEntries
from pipeline.intake.portfolio.meanings import OF_ACTIVITY, SAID, Kind
from pipeline.intake.portfolio.payees import goes_to_another
from pipeline.intake.portfolio.prices import unit_prices
from pipeline.intake.portfolio.signs import USUAL_WAY, CashSigns
from pipeline.intake.portfolio.trade_charges import TradeCharges

ACTIVITIES = ["", *(activity.value for activity in Activity)]
_PLAIN = {meaning.kind: ACTIVITIES.index(name) for name, meaning in OF_ACTIVITY.items() if name in ACTIVITIES}
PLAIN_ACTIVITY = np.array([_PLAIN.get(kind, 0) for kind in Kind])
NEAR_PAR = 0.05
BUYS_AND_SELLS = (Kind.BUY, Kind.SELL, Kind.TRADE, Kind.REINVESTMENT, Kind.SWEEP, Kind.MATURITY)


class Figures:
    def __init__(
        self, entries: PortfolioEntries, decimal: DecimalMark, signs: CashSigns, home: str = ""
    ) -> None:
        self.entries, self.kinds, self.signs = entries, entries.kinds, signs
        self.written = entries.written(decimal)
        # A statement's reader has settled its rows already, but for the kinds that had to be asked about.
        self.stated = np.full(len(entries), -1)
        if entries.table.is_statement:
            self.stated = entries.text("activity").each(
                lambda t: ACTIVITIES.index(t) if t in ACTIVITIES else -1, int
            )
        stated, rate = entries.value.values(decimal), entries.exchange_rate.values(decimal)
        money = np.where(np.isnan(stated), self.written, stated)
        listed, quoted = confirmed_factors(entries.quantity, entries.price, money, rate, decimal)
        self.listed, self.quoted = np.nan_to_num(listed), np.abs(quoted)  # as the file has them
        is_kind, has_quantity = self.kinds.among, self.listed != 0
        self.is_holding = is_kind(Kind.HOLDING)
        self.in_kind = has_quantity & (is_kind(Kind.TRANSFER, Kind.SPLIT) | self._moves_securities())
        spends = (self.written * signs.by_kind[Kind.REINVESTMENT] < 0) & ~self.kinds.undoes
        self.is_buy_or_sell = is_kind(*BUYS_AND_SELLS) & (has_quantity | spends | ~is_kind(Kind.REINVESTMENT))
        self.way = self._way()
        self.charged = TradeCharges(entries, decimal, np.abs(self.listed) * self.quoted, self.way, home)
        self.commission = self.charged.costs * self.is_buy_or_sell
        self.charges = self.commission + self.charged.taxes * self.is_buy_or_sell
        # A cancellation gives them back.
        self.charges[is_kind(Kind.BUY, Kind.SELL) & (self.way != USUAL_WAY[self.kinds.kind])] *= -1
        self.in_units = self._is_paid_in_units(quoted)

        size = np.abs(np.where(np.isnan(stated) | self.is_buy_or_sell, self.written, stated))
        worth = np.where(size > 0, size + self.way * self.charges, np.nan)
        self.price = unit_prices(entries, decimal, self.quoted, np.abs(self.listed), worth, home)
        product = np.round(np.abs(self.listed) * self.price, 2)
        is_settled = self.stated >= 0
        self.quantity = np.where(
            is_settled, np.where(has_quantity, self.listed, np.nan), self._quantity(worth)
        )
        self.cash = np.where(is_settled, self.written, self._cash(product))
        self.value = np.where(
            np.isnan(stated), np.where(size > 0, size, product) * np.sign(self.listed + 1e-12), stated
        )
        # A reinvestment that moved no cash keeps its worth, from which its dividend's row is made.
        has_worth = self.in_kind | (is_kind(Kind.REINVESTMENT) & self.is_buy_or_sell & (self.cash == 0))
        self.value = np.where(self.is_holding, self.value, np.where(has_worth, np.abs(self.value), np.nan))
        self.units_paid = -np.sign(self.quantity) * np.nan_to_num(np.where(size > 0, size, product))
        self.price[~(self.is_buy_or_sell | self.in_kind | self.in_units | self.is_holding)] = np.nan
        self.activity = np.where(is_settled, self.stated, self._activity())

    def _moves_securities(self) -> np.ndarray:
        """A "Transfer" or a "Deposit" of shares. Cash is sometimes given as a quantity too."""
        is_cash = (self.quoted == 1) | (np.abs(self.listed) == np.abs(self.written))
        return (
            self.kinds.among(Kind.CASH, Kind.DEPOSIT, Kind.WITHDRAWAL)
            & self.entries.names_security
            & ~is_cash
        )

    def _is_paid_in_units(self, quoted: np.ndarray) -> np.ndarray:
        """A fee or tax in cash can have a quantity too: the shares that it was charged on, at so much each."""
        units, size, is_kind = self.listed, np.abs(self.written), self.kinds.among
        is_part, has_no_cash = units % 1 != 0, ~(size > 0)
        is_their_worth = (quoted > 1) & (np.abs(np.abs(units) * quoted - size) <= 0.01 + quoted / 1000)
        left = (units < 0) & (is_part | has_no_cash | is_their_worth)
        is_sliver = is_kind(Kind.FEE) & is_part & (has_no_cash | is_their_worth)
        is_charge = is_kind(Kind.FEE, Kind.TAX) & self.entries.names_security & (np.abs(units) != size)
        return is_charge & (left | is_sliver)

    def _way(self) -> np.ndarray:
        """1 where cash came in, -1 where it went out, and 0 where nothing says."""
        kinds, entries = self.kinds, self.entries
        usual = USUAL_WAY[kinds.kind]
        by_words = np.where(usual, usual, np.sign(kinds.way))
        by_words[kinds.among(Kind.PAYMENT, Kind.COLLECTION) & (by_words == 0)] = -1
        reinvests = kinds.among(Kind.REINVESTMENT)
        by_words[reinvests] = np.where(self.is_buy_or_sell, -1, 1)[reinvests]
        unsided = kinds.among(Kind.TRADE, Kind.SWEEP)
        by_words[unsided] = (-np.sign(self.listed) * self.signs.sales_are_negative)[unsided]
        by_words[kinds.undoes] *= -1
        by_sign = np.sign(np.nan_to_num(self.written)) * np.array(self.signs.by_kind)[kinds.kind]
        by_sign[reinvests & self.is_buy_or_sell] = 0
        if not entries.table.is_statement and -1 in self.signs.by_kind:
            by_sign[kinds.undoes] = 0  # It may be written just as the row that it undoes.
        if entries.table.grid.format == "qif":
            by_sign[(self.stated < 0) & (by_words != 0)] = 0  # An investment's amount has no sign there.
        return np.where(by_sign, by_sign, by_words)

    def _quantity(self, worth: np.ndarray) -> np.ndarray:
        kinds, listed = self.kinds, self.listed
        # A sweep into a fund whose units are worth 1 often gives only the amount.
        self.price[kinds.among(Kind.SWEEP) & ~(self.price > 0)] = 1
        with np.errstate(divide="ignore", invalid="ignore"):
            traded = np.where(listed != 0, np.abs(listed), np.round(worth / self.price, 6))
        gains = np.where(kinds.among(Kind.REINVESTMENT) & ~kinds.undoes, 1, -self.way)
        closes_short = (
            kinds.among(Kind.MATURITY) & (listed > 0) & ~(worth > 0) & self.signs.sales_are_negative
        )
        gains[closes_short] = 1
        leaves = kinds.way == -SAID if self.signs.quantities_are_signed else kinds.way < 0
        leaves |= kinds.among(Kind.WITHDRAWAL)
        moved = np.where(leaves, -np.abs(listed), listed)
        paid = np.where(kinds.undoes, np.abs(listed), -np.abs(listed))
        quantities = np.select(
            [self.is_buy_or_sell, self.in_kind, self.in_units, self.is_holding],
            [traded * gains, moved, paid, listed],
            np.nan,
        )
        return np.where(np.isfinite(quantities) & (quantities != 0), quantities, np.nan)

    def _cash(self, product: np.ndarray) -> np.ndarray:
        """Money in is positive. NaN where an amount is due and there is none."""
        entries, size = self.entries, np.abs(self.written)
        cells = (entries.text(role).within(np.isnan(size)) for role in entries.money)
        is_blank = np.isnan(size) & ~np.any(
            [column.matches(r"\pN") & entries.has_cash for column in cells], axis=0
        )
        net = product - self.way * self.charges
        # An amount that is just the quantity times the price has not had its charges yet.
        is_gross = (
            self.is_buy_or_sell
            & (np.abs(size - product) < 0.011)
            & (np.abs(size - net) > 0.011)
            & (not entries.balance)
            & ~entries.has_fee_in_rate
        )
        size = np.where(is_gross, size - self.way * self.charges, size)
        is_paid_in_shares = (
            self.kinds.among(Kind.REINVESTMENT) & self.is_buy_or_sell & self.signs.reinvests_in_one_row
        )
        may_be_free = self.kinds.among(Kind.REINVESTMENT, Kind.MATURITY, Kind.SPLIT)
        size = np.where(is_blank, np.where(may_be_free & entries.has_cash, 0, net), size)
        size[
            self.is_holding | self.in_kind | is_paid_in_shares | (is_blank & may_be_free & np.isnan(size))
        ] = 0
        size[self.in_units] = 0
        return np.round(size * np.where(self.way, self.way, 1), 6)

    def _activity(self) -> np.ndarray:
        """Each row's place in ACTIVITIES."""
        is_kind, entries = self.kinds.among, self.entries
        comes_in = np.where(self.in_kind, self.quantity > 0, self.way > 0)
        is_transfer = is_kind(Kind.TRANSFER) | (self.in_kind & ~is_kind(Kind.SPLIT))
        is_own_cash = is_kind(Kind.CASH, Kind.DEPOSIT, Kind.WITHDRAWAL) | (
            is_kind(Kind.COLLECTION) & comes_in
        )
        is_unsided = is_kind(Kind.TRADE, Kind.SWEEP)
        is_off_par = (
            (np.abs(self.price - 1) > NEAR_PAR) & ~np.isin(self.price, (100, 1_000)) & (self.cash > 0)
        )
        is_paid_out = (is_own_cash | is_kind(Kind.COLLECTION)) & ~comes_in & ~self.in_kind
        is_to_another = goes_to_another(entries.merchant, is_paid_out, is_kind(Kind.COLLECTION))
        rules = {
            Activity.TRANSFER_IN: is_transfer & comes_in,
            Activity.TRANSFER_OUT: is_transfer,
            Activity.DEPOSIT: is_own_cash & comes_in,
            Activity.PAYMENT: is_to_another,
            Activity.WITHDRAWAL: is_own_cash | is_paid_out,
            # A fund's units are redeemed too, but not at par.
            Activity.SELL: (is_unsided & comes_in) | (is_kind(Kind.MATURITY) & is_off_par),
            Activity.BUY: is_unsided | (is_kind(Kind.REINVESTMENT) & self.is_buy_or_sell),
            Activity.DIVIDEND: is_kind(Kind.REINVESTMENT) | (is_kind(Kind.SPLIT) & (self.cash > 0)),
            # Interest that is charged on the account, and not accrued on a bond that was bought.
            Activity.FEE: is_kind(Kind.INTEREST)
            & (self.cash < 0)
            & ~entries.names_security
            & ~self.kinds.undoes,
        }
        places = [ACTIVITIES.index(activity) for activity in rules]
        return np.select(list(rules.values()), places, PLAIN_ACTIVITY[self.kinds.kind])
