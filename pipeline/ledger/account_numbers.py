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
    names, at = encoded(rows["party_name"]), np.flatnonzero(has_no_name(rows))
    found = pc.extract_regex(rows["text"].take(at), r"(?P<number>\d{7,14})(?:\D|$)")
    number = pc.struct_field(found, "number").cast(pa.int64()).fill_null(0).to_numpy()
    payee = numbered(rows["client"].to_numpy()[at], number)
    is_account = (number > 0) & (np.bincount(payee)[payee] > 1)
    if not is_account.any():
        return rows
    distinct, which = np.unique(number[is_account], return_inverse=True)
    ids, indices = rows["party_id"].to_numpy().copy(), names.indices.to_numpy().copy()
    ids[at[is_account]], indices[at[is_account]] = _digests(distinct)[which], len(names.dictionary) + which
    labels = [*names.dictionary.to_pylist(), *(f"Account …{each % 10_000:04}" for each in distinct)]
    return with_columns(rows, party_id=ids, party_name=pa.array(labels).take(indices).cast(WORDS))


def has_no_name(rows: pa.Table) -> np.ndarray:
    names = encoded(rows["party_name"])
    is_nameless = pc.or_(pc.equal(names.dictionary, ""), pc.starts_with(names.dictionary, "Account …"))
    return is_nameless.to_numpy(zero_copy_only=False)[names.indices.to_numpy()]


def names_an_own_account(rows: pa.Table) -> np.ndarray:
    """True where a text has no name, but a number with which another of the client's accounts ends."""
    at, is_own = np.flatnonzero(has_no_name(rows)), np.zeros(len(rows), bool)
    if len(at):
        client, accounts = rows["client"].to_numpy(), encoded(rows["account"].fill_null(""))
        digits, place = (
            pc.replace_substring_regex(accounts.dictionary, r"\D", ""),
            accounts.indices.to_numpy(),
        )
        first = first_of_each(numbered(client, place))
        held = pd.DataFrame(
            {"client": client[first], "place": place[first], "digits": digits.take(place[first])}
        )
        found = pc.extract_regex(rows["text"].take(at), r"(?P<number>\d{4,})\D*$")
        given = {"at": at, "client": client[at], "own": place[at], "number": pc.struct_field(found, "number")}
        pairs = pd.DataFrame(given).dropna().merge(held).query("own != place")
        ends_so = np.strings.endswith(pairs.digits.to_numpy(str), pairs.number.str[-_DIGITS:].to_numpy(str))
        is_own[pairs["at"][ends_so]] = True
    return is_own


def _digests(numbers: np.ndarray) -> np.ndarray:
    return np.array([party_called(str(number)).id for number in numbers])
