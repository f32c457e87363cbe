"""Parties that a statement gives only by their account number."""

import pyarrow as pa
from duckdb import DuckDBPyConnection

from pipeline.core.flows import PartyKind as Kind
from pipeline.parties.identity import party_called

ACCOUNT_DIGITS = 8  # That end an account's number, with or without a sort code or an IBAN's head.
SHOWN_DIGITS = 4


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


def own_accounts_by_number(sql: DuckDBPyConnection) -> None:
    """A text with no name, but a number with which another of the client's accounts ends."""
    sql.execute(
        f"""
        WITH held AS (
            SELECT *, regexp_replace(account, '\\D', '', 'g') AS digits
            FROM (SELECT DISTINCT client, account FROM named)
        )
        UPDATE named SET kind = '{Kind.OWN_ACCOUNT}'
        WHERE wording IN (
            SELECT wording FROM named JOIN held USING (client)
            WHERE last_number IS NOT NULL AND named.account IS DISTINCT FROM held.account
                AND ends_with(digits, right(last_number, {ACCOUNT_DIGITS}))
        )
        """
    )
