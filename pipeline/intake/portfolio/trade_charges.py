"""Each row's costs and taxes in its own currency, though a custodian may state them in the security's."""

from itertools import combinations

import numpy as np

from pipeline.intake.model import DecimalMark
from pipeline.intake.portfolio.arithmetic import SHARE_FOR_COSTS
from pipeline.intake.portfolio.charges import COSTS
from pipeline.intake.portfolio.entries import PortfolioEntries
from pipeline.intake.values.cells import TextColumn
from pipeline.intake.values.currencies import currency_in, currency_of, resolve
from pipeline.intake.values.words import rank

MOST_CONVERTED = 3  # columns, where only arithmetic shows which
CLEARLY_NEARER = 4  # times


class TradeCharges:
    """`product` is each trade's quantity times its quoted price, and `way` is 1 where its cash came in."""

    def __init__(
        self, entries: PortfolioEntries, decimal: DecimalMark, product: np.ndarray, way: np.ndarray, home: str
    ) -> None:
        self.entries, self.home = entries, home
        self.written = {role: np.nan_to_num(each.values(decimal)) for role, each in entries.charges.items()}
        self.unconverted = np.zeros(len(entries), bool)  # in another currency, at no known rate
        charges = self.written
        if charges and not entries.table.is_statement:
            with np.errstate(divide="ignore", invalid="ignore"):
                charges = self._converted(decimal, product / entries.quoted_per(), way)
        costs = [values for role, values in charges.items() if role.startswith(COSTS)]
        taxes = [values for role, values in charges.items() if not role.startswith(COSTS)]
        # Where no cost has a minus, a tax with one is given back, as on a sale at a loss.
        has_refunds = (np.array(costs) > 0).any() and not (np.array(costs) < 0).any()
        self.costs = sum(map(np.abs, costs), np.zeros(len(entries)))
        self.taxes = sum(taxes if has_refunds else map(np.abs, taxes), np.zeros(len(entries)))

    def _converted(self, decimal: DecimalMark, gross: np.ndarray, way: np.ndarray) -> dict[str, np.ndarray]:
        entries, cash = self.entries, np.abs(self.entries.written(decimal))
        own = self._codes(entries.currency, self.home)
        priced = self._codes(entries.price_currency, currency_in(entries.columns.get("price", "")))
        rate = _oriented(entries.exchange_rate.values(decimal), cash / gross)
        is_other, is_unsaid = {}, {}
        for role, values in self.written.items():
            stated = self._stated(role, priced)
            is_unsaid[role] = (stated == "") & (values != 0) & (rate > 0)
            is_other[role] = (stated != "") & (values != 0) & (stated != own)
            is_other[role] &= (own != "") | ((rate > 0) & (stated == priced))
            is_in_third = is_other[role] & (stated != priced) & ((priced != "") | np.isnan(rate))
            self.unconverted |= is_in_third
            is_other[role] &= ~is_in_third

        def imply(is_foreign: dict[str, np.ndarray]) -> np.ndarray:
            """The rate at which the trade comes to its cash, if these charges are in the price's currency."""
            foreign = sum(np.abs(self.written[role]) * is_foreign[role] for role in self.written)
            rest = sum(map(np.abs, self.written.values())) - foreign
            return (cash + way * rest) / (gross - way * foreign)

        # Where the file does not say, the stated rate shows which reading adds up.
        unsaid = [role for role in self.written if is_unsaid[role].any()]
        if unsaid:
            rows = np.any(list(is_unsaid.values()), axis=0)
            readings = [
                is_other | {role: is_other[role] | is_unsaid[role] for role in roles}
                for count in range(MOST_CONVERTED + 1)
                for roles in combinations(unsaid, count)
            ]
            gaps = [np.median(np.abs(imply(each) / rate - 1)[rows]) for each in readings]
            gap_if_gross = np.median(np.abs(cash / gross / rate - 1)[rows])
            if CLEARLY_NEARER * min(gaps) < min(gaps[0], gap_if_gross):
                is_other = readings[int(np.argmin(gaps))]
        rate = np.where(rate > 0, rate, imply(is_other))
        converted = {}
        for role, values in self.written.items():
            # An option's price is for one share of a lot, so it implies no rate.
            has_rate = (rate > 0) & (np.abs(values) < SHARE_FOR_COSTS * gross)
            self.unconverted |= is_other[role] & ~has_rate
            converted[role] = np.where(is_other[role] & has_rate, np.round(values * rate, 2), values)
        return converted

    def _stated(self, role: str, priced: np.ndarray) -> np.ndarray:
        """A charge's currency: in its cell, a column or its header."""
        entries, header = self.entries, self.entries.columns[role]
        listed = entries.text(f"currency of {role}")
        stated = self._codes(listed.otherwise(entries.charges[role].currencies()), currency_in(header))
        return np.where((stated == "") & bool(rank(header, "in_price_currency")), priced, stated)

    def _codes(self, column: TextColumn, otherwise: str) -> np.ndarray:
        return column.each(lambda text: resolve(currency_of(text) or otherwise, self.home), object)


def _oriented(rate: np.ndarray, implied: np.ndarray) -> np.ndarray:
    """A rate may be quoted either way round. NaN where it converts nothing, or is far from the trade's own."""
    rate = np.where(np.abs(rate - implied) < np.abs(1 / rate - implied), rate, 1 / rate)
    return np.where((np.abs(rate / implied - 1) < SHARE_FOR_COSTS) & (rate != 1), rate, np.nan)
