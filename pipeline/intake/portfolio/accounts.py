"""What the names of a file's accounts show: which hold investments, and whether all are one person's."""

import re

from pipeline.intake.layout.profiles import ColumnProfile
from pipeline.intake.layout.table import Table
from pipeline.intake.portfolio.meanings import Kind, has_word, is_only_word, meaning_of
from pipeline.intake.values.words import rank

MOST_OF_ONE_PERSON = 15


def investment_accounts(account: ColumnProfile, category: ColumnProfile) -> set[str]:
    """Among an aggregator's, by the categories of their rows."""
    return {
        name
        for name, text in set(zip(account.cells, category.cells, strict=True))
        if (
            is_only_word(text, "plainly_trades")
            and (has_word(name, "investment_accounts") or meaning_of(text).kind != Kind.TRADE)
        )
        or (has_word(name, "investment_accounts") and meaning_of(text).kind == Kind.DIVIDEND)
    }


def are_one_persons(table: Table, header: str) -> bool:
    """Each has a name of its own, such as "Roth IRA". A custodian's many clients share such names."""
    numbers = table.profile(header)
    for names in (p for p in table.profiles if rank(p.header, "account") or rank(p.header, "pocket")):
        pairs = {pair for pair in zip(numbers.cells, names.cells, strict=True) if all(pair)}
        is_each_its_own = len(pairs) == len({name for _, name in pairs}) == len(dict(pairs))
        if is_each_its_own and names_one_persons([name for _, name in pairs]):
            return True
    return False


def names_one_persons(names: list[str]) -> bool:
    known = sum(has_word(name, "investment_accounts") or has_word(name, "account_names") for name in names)
    return len(names) <= MOST_OF_ONE_PERSON and known > len(names) / 2


def account_above(table: Table) -> str:
    """In the titles: as a bank gives it, as "Depotnummer;4471903", or as "Roth IRA ...418"."""
    for cells in reversed(table.header.titles):
        label, _, rest = " ".join(cells).replace(cells[0], f"{cells[0]}:", 1).partition(":")
        if rank(label, "custody_account") and (number := re.search(r"\d[\d -]{3,}\d", rest)):
            return number[0]
        if shortened := re.search(
            r"(?:\baccount )?((?:(?!account )[^\W\d]+ ){0,3}(?:\.{3}|X{3,}-?)\d{3,4})\b", cells[0]
        ):
            return re.sub(r"(?i)^.*\baccount ", "", shortened[1])
    return table.titled_account()
