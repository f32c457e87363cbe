"""Tell apart the payees that a statement gives only by their account number."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from pipeline.categories.parties import party_called
from pipeline.core.arrays import first_of_each, numbered
from pipeline.ledger.rows import WORDS, encoded, with_columns

_DIGITS = 8  # That end an account's number, with or without a sort code or an IBAN's head.


def with_numbered_payees(rows: pa.Table) -> pa.Table:
    """A number that a client's texts never repeat is only a payment's reference."""
    names, (at, number) = encoded(rows["party_name"]), _numbers(rows)
    payee = numbered(rows["client"].to_numpy()[at], number)
    is_account = (number > 0) & (np.bincount(payee)[payee] > 1)
    if not is_account.any():
        return rows
    distinct, which = np.unique(number[is_account], return_inverse=True)
    ids, indices = rows["party_id"].to_numpy().copy(), names.indices.to_numpy().copy()
    ids[at[is_account]], indices[at[is_account]] = _digests(distinct)[which], len(names.dictionary) + which
    labels = [*names.dictionary.to_pylist(), *(f"Account …{each % 10_000:04}" for each in distinct)]
    return with_columns(rows, party_id=ids, party_name=pa.array(labels).take(indices).cast(WORDS))


def names_an_own_account(rows: pa.Table) -> np.ndarray:
    """True where a text has no name, but the number of another of the client's accounts."""
    at, number = _numbers(rows)
    client, accounts, is_own = (
        rows["client"].to_numpy(),
        encoded(rows["account"].fill_null("")),
        np.zeros(len(rows), bool),
    )
    if len(at):
        digits = pc.utf8_slice_codeunits(pc.replace_substring_regex(accounts.dictionary, r"\D", ""), -_DIGITS)
        ending = np.array([int(each or -1) for each in digits.to_pylist()])[accounts.indices.to_numpy()]
        held, named = first_of_each(numbered(client, ending)), number % 10**_DIGITS
        is_held = pd.MultiIndex.from_arrays([client[at], named]).isin(
            list(zip(client[held], ending[held], strict=True))
        )
        is_own[at] = is_held & (number > 0) & (named != ending[at])
    return is_own


def _numbers(rows: pa.Table) -> tuple[np.ndarray, np.ndarray]:
    """The rows whose text has no name, and the first long number in each, or 0."""
    names = encoded(rows["party_name"])
    is_nameless = pc.or_(pc.equal(names.dictionary, ""), pc.starts_with(names.dictionary, "Account …"))
    at = np.flatnonzero(is_nameless.to_numpy(zero_copy_only=False)[names.indices.to_numpy()])
    found = pc.extract_regex(rows["text"].take(at), r"(?P<number>\d{7,14})(?:\D|$)")
    return at, pc.struct_field(found, "number").cast(pa.int64()).fill_null(0).to_numpy()


def _digests(numbers: np.ndarray) -> np.ndarray:
    return np.array([party_called(str(number)).id for number in numbers])
