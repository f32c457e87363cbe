"""Parties that a statement gives only by their account number."""

from collections.abc import Mapping, Sequence

import pyarrow as pa
from duckdb import DuckDBPyConnection

from pipeline.core.flows import PartyKind as Kind
from pipeline.parties.identity import party_called

ACCOUNT_DIGITS = 8  # That end an account's number, with or without a sort code or an IBAN's head.
SHOWN_DIGITS = 4
DIGITS = r"regexp_replace(account, '\D', '', 'g')"


def name_payees_by_number(sql: DuckDBPyConnection) -> None:
    """A number that a client's texts never repeat is only a payment's reference."""
    repeated = sql.execute(
        "SELECT client, payee_number FROM named WHERE payee_number > 0 GROUP BY ALL HAVING sum(rows) > 1"
    ).fetchall()
    if payees := [
        {
            "client": client,
            "number": number,
            "id": party_called(str(number)).id,
            "name": f"Account …{str(number)[-SHOWN_DIGITS:]}",
        }
        for client, number in repeated
    ]:
        sql.register("payees", pa.Table.from_pylist(payees))
        sql.execute(
            "UPDATE named SET party_id = id, party = name FROM payees "
            "WHERE named.client = payees.client AND payee_number = number"
        )


def household_accounts_by_number(sql: DuckDBPyConnection, names: Mapping[int, Sequence[str]]) -> None:
    """`names` is from `household_names`, which lists the numbers of the others' accounts."""
    if theirs := [
        {"client": client, "account": each, "digits": each}
        for client, household in names.items()
        for each in household[1:]
        if each.isdigit()
    ]:
        sql.register("household_accounts", pa.Table.from_pylist(theirs))
        _mark_by_number(sql, "household_accounts", Kind.HOUSEHOLD)


def own_accounts_by_number(sql: DuckDBPyConnection) -> None:
    held = f"(SELECT *, {DIGITS} AS digits FROM (SELECT DISTINCT client, account FROM named))"
    _mark_by_number(sql, held, Kind.OWN_ACCOUNT)


def _mark_by_number(sql: DuckDBPyConnection, accounts: str, kind: Kind) -> None:
    """A text with no name, but a number with which one of these accounts ends."""
    sql.execute(
        f"""
        UPDATE named SET kind = '{kind}'
        WHERE wording IN (
            SELECT wording FROM named JOIN {accounts} AS held USING (client)
            WHERE last_number IS NOT NULL AND named.account IS DISTINCT FROM held.account
                AND ends_with(digits, right(last_number, {ACCOUNT_DIGITS}))
        )
        """
    )
