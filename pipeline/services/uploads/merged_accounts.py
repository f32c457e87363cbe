"""Which of two merged clients' accounts are one, where no number says. The rules are those of an import."""

from itertools import count

from duckdb import DuckDBPyConnection

from pipeline.services.uploads.accounts import account_number, is_numbered, unused_name
from pipeline.services.uploads.portfolio_accounts import shares_securities, unnamed_portfolios
from pipeline.services.uploads.statement_accounts import Accounts, statements_by_account
from pipeline.store.book_rows import BookRows
from pipeline.uploads.moves import OF_PORTFOLIO
from pipeline.uploads.statements import Fit, account_fit


def merged_accounts(sql: DuckDBPyConnection, book: BookRows, source: int, target: int) -> dict[str, str]:
    """What each of the source's accounts is to be called. Empty where there is nothing to go by."""
    portfolios = _with_vacated(_portfolios_apart(sql, book, source, target))
    return _with_vacated(_bank_accounts(sql, book, source, target)) | {
        OF_PORTFOLIO + old: OF_PORTFOLIO + new for old, new in portfolios.items()
    }


def _with_vacated(names: dict[str, str]) -> dict[str, str]:
    """A later file under the source's id may continue the account that now has one of its names."""
    vacated = (name for name in sorted(names.keys() - names.values()) if not account_number(name))
    return {f"Other {name.lower()}": name for name in vacated} | names


def _bank_accounts(sql: DuckDBPyConnection, book: BookRows, source: int, target: int) -> dict[str, str]:
    mine, theirs = (
        undone | live for live, undone in (statements_by_account(sql, book, key) for key in (source, target))
    )
    if not (mine and theirs and any(_has_balances(side, name) for side in (mine, theirs) for name in side)):
        return {}
    names = _continued(mine, theirs)
    for name in sorted(mine.keys() - names.keys()):
        names[name] = name
        if name in theirs:
            stem, taken = "Account" if is_numbered(name) else name, {*mine, *theirs, *names.values()}
            names[name] = next(new for n in count(2) if (new := f"{stem} {n}") not in taken)
    return names


def _portfolios_apart(sql: DuckDBPyConnection, book: BookRows, source: int, target: int) -> dict[str, str]:
    mine, theirs = (unnamed_portfolios(sql, book, key) for key in (source, target))
    names: dict[str, str] = {}
    for name in sorted(mine.keys() & theirs.keys()):
        own, other = mine[name], theirs[name]
        if own.is_held.any() and other.is_held.any() and not shares_securities(own, other):
            names[name] = unused_name({*mine, *theirs, *names.values()})
    return names


def _continued(mine: Accounts, theirs: Accounts) -> dict[str, str]:
    """Each of mine that is one of theirs, the surest first. In doubt, balances keep two accounts apart."""
    names = {name: name for name in mine if name in theirs and account_number(name)}
    fits = []
    for own in mine.keys() - names.keys():
        for other in (name for name in theirs if name == own or is_numbered(name) or is_numbered(own)):
            fit = account_fit(mine[own], theirs[other])
            has_balances = _has_balances(mine, own) and _has_balances(theirs, other)
            if own == other:
                needed = Fit.LIKELY if has_balances else Fit.POSSIBLE
            else:
                needed = Fit.LIKELY if has_balances else Fit.JOINS
            if fit >= needed:
                fits.append((-fit, own != other, own, other))
    for *_, own, other in sorted(fits):
        if own not in names and other not in names.values():
            names[own] = other
    return names


def _has_balances(accounts: Accounts, name: str) -> bool:
    return any(each.has_balances for each in accounts[name])
