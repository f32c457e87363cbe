"""Reads a table of activity or holdings, in the same passes as a bank's."""

from functools import partial
from pathlib import Path

from pipeline.intake.conventions import Conventions
from pipeline.intake.layout.balance_roles import MONEY_ROLES
from pipeline.intake.layout.markers import Markers
from pipeline.intake.layout.memo_rows import Memos
from pipeline.intake.layout.table import Table
from pipeline.intake.model import Outline, Reading, ReadOptions
from pipeline.intake.portfolio.accounts import investment_accounts
from pipeline.intake.portfolio.entries import PortfolioEntries
from pipeline.intake.portfolio.holdings_date import dated
from pipeline.intake.portfolio.roles import is_holdings
from pipeline.intake.portfolio.rows import PortfolioRows
from pipeline.intake.portfolio.signs import CashSigns
from pipeline.intake.portfolio.survey import PortfolioSurvey
from pipeline.intake.transactions import Passes, read_in_passes, require_columns
from pipeline.intake.values.words import rank


class PortfolioPasses(Passes):
    as_rows = PortfolioRows
    survey: PortfolioSurvey
    first: PortfolioEntries

    def settled(self) -> Conventions:
        conventions = super().settled()
        signs = conventions.signs
        signs = signs if isinstance(signs, CashSigns) else CashSigns(signs.factors, signs.note)
        if question := self.survey.unknown.question(self.table.name, signs, self.first.has_cash):
            raise question
        return conventions


def read_portfolio(table: Table, outline: Outline, into: Path, options: ReadOptions) -> Reading:
    hidden = {role: header for role, header in (table.grid.columns or {}).items() if "original" in role}
    columns = outline.columns | hidden
    holdings, has_cash = is_holdings(columns), not columns.keys().isdisjoint(MONEY_ROLES)
    if holdings:
        table, columns["date"] = dated(table, columns, options)
    stand_in = columns.get("value") or columns.get("price") or (columns.get("quantity") if holdings else None)
    require_columns(
        table, {"date": "date" in columns, "value" if holdings else "amount": has_cash or bool(stand_in)}
    )
    if stand_in and not has_cash:
        columns["amount"] = stand_in
    brokerages = None
    if rank(columns.get("activity", ""), "category") and "account" in columns and "quantity" not in columns:
        brokerages = investment_accounts(
            table.profile(columns["account"]), table.profile(columns["activity"])
        )
        columns.setdefault("category", columns["activity"])
    parse = partial(
        PortfolioEntries,
        table,
        columns,
        Markers(),
        Memos(),
        has_cash=has_cash,
        is_holdings=holdings,
        answers=options.activities,
        brokerages=brokerages,
    )
    return read_in_passes(PortfolioPasses(PortfolioSurvey(table, columns, options), parse, into), outline)
