"""What the names of a file's accounts show: which hold investments, and which a title gives."""

import re

from pipeline.intake.layout.profiles import ColumnProfile
from pipeline.intake.layout.table import Table
from pipeline.intake.portfolio.meanings import Kind, has_word, is_only_word, meaning_of
from pipeline.intake.values.dates import looks_like_period
from pipeline.intake.values.words import fold, rank


def investment_accounts(account: ColumnProfile, category: ColumnProfile) -> set[str]:
    """Among an aggregator's, by the categories of their rows."""
    return {
        name
        for name, text in set(zip(account.cells, category.cells, strict=True))
        if (
            is_only_word(text, "plainly_trades")
            and (has_word(name, "investment_accounts") or fold(text) not in ("trade", "trades"))
        )
        or (has_word(name, "investment_accounts") and meaning_of(text).kind == Kind.DIVIDEND)
    }


def account_above(table: Table) -> str:
    """In the titles: as a bank gives it, as "Depotnummer;4471903", or as "Roth IRA ...418"."""
    for cells in reversed(table.header.titles):
        label, _, rest = " ".join(cells).replace(cells[0], f"{cells[0]}:", 1).partition(":")
        number = re.search(r"\d[\d -]{3,}\d", rest)
        if number and rank(label, "custody_account") and not looks_like_period(number[0]):
            return number[0]
        if shortened := re.search(
            r"(?:\baccount )?((?:(?!account )[^\W\d]+ ){0,3}(?:\.{3}|X{3,}-?)\d{3,4})\b", cells[0]
        ):
            return re.sub(r"(?i)^.*\baccount ", "", shortened[1])
    return table.titled_account()
