"""The two ways to results."""

import getpass
import warnings
import weakref
from collections.abc import Sequence
from contextlib import ExitStack
from datetime import date
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from clientlens.results import Results, StoredResults
from pipeline.intake import Reading, options_from
from pipeline.services.opening import get_store
from pipeline.services.runs.exports import open_for_export
from pipeline.services.runs.one_off import analyse_book, throwaway_book
from pipeline.services.uploads.choices import AccountsOf
from pipeline.views.books import named_book

Source: TypeAlias = str | PathLike[str] | pd.DataFrame


def analyse(
    transactions: Source | Sequence[Source] | None = None,
    clients: Source | Sequence[Source] | None = None,
    *,
    features: Sequence[str] | None = None,
    segments: int | None = None,
    by_silhouette: bool = False,
    as_of: date | str | None = None,
    holdings: Source | Sequence[Source] | None = None,
    prices: Source | Sequence[Source] | None = None,
    locale: str | None = None,
    client: str | None = None,
    accounts_of: AccountsOf | None = None,
    **reading: Any,
) -> Results:
    """Analyse transactions, holdings or a client table, exactly as the dashboard would. Nothing is stored.

    Args:
        transactions: A path or a DataFrame, or a list of them. A DataFrame is read as a file would be.
        clients: The same, for client tables.
        features: The columns to segment on. By default, those that most clients have.
        segments: How many segments. By default, what fits best.
        by_silhouette: Take the tightest split even where the book is one crowd, in place of balanced segments.
        as_of: Analyse the book as it stood on this day. By default, the last transaction.
        holdings: A custodian's positions, given as transactions are. Its activity goes in `transactions`.
        prices: Closing prices, long or wide, given likewise.
        locale: How sentences and figures write dates and numbers, such as "en_US". By default, as suits the currency.
        client: Whose files these are, if they do not say. By default, each file's name.
        accounts_of: Whether "one" client or "several" hold the accounts in a file that names none.
        reading: For a file that is misread or ambiguous: `sheet`, `columns`, `date_order`, `decimal`,
            `spending_sign`, `money_out`, `activities`, `holdings_date`, `encoding`,
            `currency`, `rates` and `accept_unproved`, as on the
            command line; and `dated_rates`, the path of a table of rates.

    Raises:
        InputError: For bad or ambiguous input, naming the cause and the remedy.
    """
    options, day = options_from(reading), pd.Timestamp(as_of).date() if as_of else None
    with ExitStack() as files:
        with TemporaryDirectory(prefix="clientlens-") as folder:
            given = {"transactions": transactions, "clients": clients, "holdings": holdings, "prices": prices}
            paths = {kind: _paths(sources, Path(folder, kind)) for kind, sources in given.items()}
            book = files.enter_context(
                throwaway_book(
                    **paths, options=options, locale=locale, client=client, accounts_of=accounts_of
                )
            )
        for upload in book.uploads:
            _warn_of(upload.name, Reading(**upload.reading))
        results = Results(analyse_book(book, features, segments, day, by_silhouette=by_silhouette))
        weakref.finalize(results, files.pop_all().close)  # Its tables are read when they are first asked for.
    return results


class StoredBook:
    """A book in the data folder."""

    def __init__(self, name: str) -> None:
        self.name = name

    def results(self) -> StoredResults:
        """The latest run, with the book's corrections and policy. It is recorded in the audit trail as an export."""
        return StoredResults(open_for_export(get_store(), self.name, getpass.getuser()))

    def __repr__(self) -> str:
        return f"<ClientLens book {self.name!r}>"


def open_book(name: str | None = None) -> StoredBook:
    """The book of this name, or else the only one, in the data folder that `CLIENTLENS_HOME` names.

    Raises:
        InputError: If there is no such book. It lists those that there are.
    """
    return StoredBook(named_book(get_store(), name).name)


def _warn_of(name: str, reading: Reading) -> None:
    """There is no receipt here, so money that may be missing is told as a Python warning."""
    failure = [reading.proof.sentence] if reading.proof.status == "fails" else []
    for warning in failure + reading.warnings:
        warnings.warn(f"{name}: {warning}", stacklevel=3)


def _paths(sources: Source | Sequence[Source] | None, folder: Path) -> list[Path]:
    if sources is None:
        return []
    listed = [sources] if isinstance(sources, str | PathLike | pd.DataFrame) else sources
    return [
        _saved(source, folder / f"{folder.name} {number}")
        if isinstance(source, pd.DataFrame)
        else Path(source)
        for number, source in enumerate(listed, 1)
    ]


def _saved(frame: pd.DataFrame, path: Path) -> Path:
    frame = frame.reset_index(drop=not any(frame.index.names)).rename(columns=str)
    # A column of objects can mix numbers and text, which Parquet cannot.
    mixed = [name for name, kind in frame.dtypes.items() if kind == np.dtype(object)]
    path.parent.mkdir(exist_ok=True)
    frame.astype(dict.fromkeys(mixed, "str")).to_parquet(path, index=False)
    return path
