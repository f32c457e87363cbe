"""Reads a table of activity or holdings, in the same passes as a bank's."""

from datetime import date
from functools import partial
from pathlib import Path
from typing import cast

from pipeline.core import formats
from pipeline.intake.conventions import Conventions
from pipeline.intake.formats.grid import HEAD_ROWS
from pipeline.intake.layout.balance_roles import MONEY_ROLES
from pipeline.intake.layout.markers import Markers
from pipeline.intake.layout.memo_rows import Memos
from pipeline.intake.layout.table import Table
from pipeline.intake.model import Outline, Reading, ReadOptions
from pipeline.intake.portfolio.accounts import account_above, investment_accounts
from pipeline.intake.portfolio.charges import further_charges
from pipeline.intake.portfolio.doubts import doubts
from pipeline.intake.portfolio.entries import PortfolioEntries
from pipeline.intake.portfolio.evidence import PortfolioEvidence
from pipeline.intake.portfolio.holdings_date import dated
from pipeline.intake.portfolio.money_roles import charge_currencies
from pipeline.intake.portfolio.roles import is_holdings
from pipeline.intake.portfolio.rows import PortfolioRows
from pipeline.intake.portfolio.signs import CashSigns
from pipeline.intake.portfolio.stated_cash import with_stated_cash
from pipeline.intake.rows import Findings
from pipeline.intake.transactions import Passes, read_in_passes, require_columns, with_hidden_roles
from pipeline.intake.values.words import rank


class PortfolioPasses(Passes):
    as_rows = PortfolioRows
    evidence: PortfolioEvidence
    first: PortfolioEntries
    doubts: list[str]

    def settled(self) -> Conventions:
        conventions = super().settled()
        signs = CashSigns.given(conventions.signs)
        if question := self.evidence.unknown.question(self.table.name, signs, self.first.has_cash):
            raise question
        head = self.first
        if len(head) > HEAD_ROWS:
            head = cast(PortfolioEntries, self.parse(head.batch[:HEAD_ROWS]))
        self.doubts = doubts(PortfolioRows(head, conventions, Findings()), self.evidence.options.columns)
        return conventions


def read_portfolio(
    table: Table, outline: Outline, into: Path, options: ReadOptions, last_activity: date | None = None
) -> Reading:
    """`last_activity` is that of the file's other tables."""
    columns = with_hidden_roles(table, outline)
    holdings = is_holdings(table.profiles_of(columns))
    has_cash = not columns.keys().isdisjoint(MONEY_ROLES)
    stand_in = columns.get("value") or columns.get("price") or (columns.get("quantity") if holdings else None)
    notes: list[str] = []
    if holdings:
        require_columns(table, {"value": bool(stand_in)})
        table = with_stated_cash(table, columns)
        table, columns["date"], notes = dated(table, columns, options, last_activity)
    else:
        require_columns(table, {"date": "date" in columns, "amount": has_cash or bool(stand_in)})
        columns |= further_charges(table, columns, options.columns)
        columns |= charge_currencies(table, columns)
    if stand_in and not has_cash:
        columns["amount"] = stand_in
    brokerages = _brokerages(table, columns)
    if brokerages is not None:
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
        account_above=account_above(table),
    )
    passes = PortfolioPasses(PortfolioEvidence(table, columns, options), parse, into)
    reading = read_in_passes(passes, outline)
    reading.notes = [*filter(None, reading.notes), *notes]
    reading.warnings += passes.doubts
    reading.holdings = reading.receipt.kept if holdings else passes.evidence.holdings
    if unread := passes.evidence.unread_splits:
        reading.warnings.append(
            f"The file does not show how many shares came of {formats.count(len(unread), 'split')}, so "
            f"quantities after it may be wrong. See line {unread[0]}."
        )
    return reading


def _brokerages(table: Table, columns: dict[str, str]) -> set[str] | None:
    """The investment accounts in an aggregator's file, and None for any other."""
    if rank(columns.get("activity", ""), "category") and "account" in columns and "quantity" not in columns:
        return investment_accounts(table.profile(columns["account"]), table.profile(columns["activity"]))
    return None
