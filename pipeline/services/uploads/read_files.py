"""Files that have been read, and whether they can join a book."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property
from pathlib import Path

import pandas as pd

from pipeline.core.errors import InputError
from pipeline.intake import Reading, ReadOptions
from pipeline.services.uploads.accounts import (
    account_number,
    accounts_by_row,
    as_listed,
    client_accounts,
    plain_account,
)
from pipeline.services.uploads.choices import Choices
from pipeline.services.uploads.future_rows import leave_out_future
from pipeline.services.uploads.known_files import content_hash, fingerprint, read_with
from pipeline.services.uploads.remembered_answers import Memory
from pipeline.services.uploads.several_accounts import could_be_one_persons, make_one_persons, pay_each_other
from pipeline.store.home import Store
from pipeline.uploads.files import ROWS


@dataclass(frozen=True)
class ReadFile:
    name: str
    source: Path
    folder: Path  # Where intake wrote the rows.
    reading: Reading
    options: ReadOptions  # As given, with the corrections and answers that were remembered.
    client_id: str | None = None  # The client id for rows that name none.
    choices: Choices = field(default_factory=Choices)
    is_labelled: bool = False  # That id is only the file's name, so a client table's list outranks it.

    @cached_property
    def client_accounts(self) -> pd.DataFrame:
        return client_accounts(self.folder)

    @cached_property
    def listed_accounts(self) -> set[str]:
        is_listing = self.reading.outline.kind == "clients" and "accounts" in self.reading.outline.columns
        return set(accounts_by_row(pd.read_parquet(self.folder / ROWS))) if is_listing else set()

    @property
    def import_order(self) -> tuple[bool, date]:
        """Lists of accounts go first, so that no account becomes a client only to be merged.

        Files that leave an account or its holder open go last and by date, after those that may settle it.
        """
        is_open = False
        if self.reading.outline.kind == "transactions":
            pairs = self.client_accounts
            is_open = pairs.account.isna().tolist() == [True] or could_be_one_persons(self.reading, pairs)
        return not self.listed_accounts, (self.reading.first if is_open else None) or date.min

    @property
    def is_one_persons(self) -> bool:
        """A table that gives its accounts no client has found them to be one person's. A statement may be a firm's."""
        return self.reading.outline.format in ("text", "workbook", "parquet", "labelled text")

    def needs_client(self, is_held: Callable[[str], bool]) -> bool:
        """`is_held` says whether a plain account is tied to a client, or is about to be."""
        pairs = self.client_accounts
        accounts = set(map(plain_account, pairs.account[pairs.client_id.isna()]))
        if self.is_one_persons and len(accounts) > 1:
            return not any(map(is_held, accounts))
        return not all(account_number(account) or is_held(account) for account in accounts)


def read_for_upload(
    store: Store,
    path: Path,
    folder: Path,
    options: ReadOptions,
    client_id: str | None = None,
    choices: Choices | None = None,
    memory: Memory | None = None,
    name: str | None = None,
    is_labelled: bool = False,
) -> ReadFile:
    """`memory` is that of the book which the file is for."""
    folder.mkdir(parents=True, exist_ok=True)
    name, memory = name or path.name, memory or Memory(store, None)
    options = memory.with_columns(path, options, name)
    reading, answered = memory.read(path, folder, options, name, client_id)
    return for_upload(
        ReadFile(name, path, folder, reading, answered, client_id, choices or Choices(), is_labelled), options
    )


def for_upload(file: ReadFile, asked: ReadOptions) -> ReadFile:
    """Finish what intake began. `asked` is the file's options, before any remembered answer."""
    if file.reading.outline.kind == "transactions":
        leave_out_future(file.folder, file.reading)
        if _has_one_holder(file):
            make_one_persons(file.folder, file.reading)
            file = replace(file)  # Without what it had cached.
    file.reading.read_with = read_with(file.source, asked, file.client_id)
    return file


def _has_one_holder(file: ReadFile) -> bool:
    """Whether accounts that were read as clients are one person's after all."""
    if not could_be_one_persons(file.reading, file.client_accounts):
        return False
    if file.choices.accounts_of:
        return file.choices.accounts_of == "one"
    is_stated = bool(file.client_id) and not file.is_labelled
    return is_stated or pay_each_other(file.folder, file.client_accounts.account.tolist())


def check_files(
    files: Sequence[ReadFile], currency: str | None, is_held: Callable[[str], bool] = lambda _: False
) -> str | None:
    """Refuse files that cannot join a book in this currency. Returns the currency that it would then have."""
    listed = {account for file in files for account in file.listed_accounts}
    for file in files:
        if file.reading.outline.kind != "transactions":
            continue
        check_has_rows(file)
        proof = file.reading.proof
        if proof.status == "fails" and not file.options.accept_unproved:
            raise InputError(
                f"{file.name}: {proof.sentence} Nothing has been added.",
                option="Use --accept-unproved to add it as it is.",
            )
        if not file.client_id and file.needs_client(
            lambda each: bool(as_listed(each, listed)) or is_held(each)
        ):
            raise InputError(
                f"{file.name} has no client column or full account number. Say whose file it is with --client ID."
            )
        own = file.reading.currency
        if own and currency and own != currency:
            raise InputError(
                f"{file.name} is in {own} and the book is in {currency}. Different currencies cannot be added "
                f"up: give the book's currency and a rate (--currency {currency} --rate {own}=RATE)."
            )
        currency = currency or own
    return currency


def check_has_rows(file: ReadFile) -> None:
    if not file.reading.receipt.kept:
        raise InputError(f"Every row of {file.name} is dated in the future. Check its dates.")


def fingerprint_of(file: ReadFile) -> str:
    is_table = file.reading.outline.kind != "transactions"
    client_id = None if is_table or file.client_accounts.client_id.notna().all() else file.client_id
    return fingerprint(content_hash(file.source), file.reading.outline.sheet, client_id)


def stem(path: Path) -> str:
    """The label for a file that names no client."""
    return Path(path.stem).stem if path.suffix.lower() == ".gz" else path.stem
