"""Name the parties: start from what each wording says, and correct that by the client's other transactions."""

from collections.abc import Mapping, Sequence

from duckdb import DuckDBPyConnection

from pipeline.core.category_names import Category
from pipeline.core.flows import PartyKind as Kind
from pipeline.core.steps import make_table, one_of, significant_digits
from pipeline.ledger.account_numbers import (
    household_accounts_by_number,
    name_payees_by_number,
    own_accounts_by_number,
)
from pipeline.ledger.names import own_and_household_names
from pipeline.ledger.namesakes import separate_namesakes

CODED_SHARE = (
    0.8  # Of a client's purchases. With this many merchant codes, one that is missing means something.
)
SHOPPING_SHARE = 0.5  # Of a card's payments, at least.
OWED_SHARE = 0.75  # Of a card's rows that leave it in debt, at least.
BANKING_SHARE = 0.2  # Of what a card pays out, that is bills, cash and transfers, at most.
MOST_KINDS = 2  # That one party's texts give it. With more, it is a bank's wording that many parties share.
INSTALMENTS = 4
INSTALMENT_DIGITS = 4  # A card can be repaid by a level sum, but that is a round one.

_VAGUE = one_of([Kind.BUSINESS, Kind.BILL, Kind.PERSON])
# These describe one payment, and not the party.
_OCCASIONAL = one_of([Kind.RETURNED, Kind.BANK_CHARGE, Kind.PROCEEDS])
_NEVER_ON_A_CARD = one_of([Kind.PAY, Kind.PENSION, Kind.MORTGAGE, Kind.RENT, Kind.TAX, Kind.OWN_ACCOUNT])
_BANKING = one_of([Kind.BILL, Kind.CASH, Kind.PERSON, Kind.STAFF, Kind.LENDER, Kind.CARD, Kind.INVESTMENT])


def name_parties(sql: DuckDBPyConnection, names: Mapping[int, Sequence[str]]) -> None:
    """Make `named`: each wording that is in use, with its totals, its party and the party's kind."""
    wording_totals(sql)
    separate_namesakes(sql)
    name_payees_by_number(sql)
    shops_that_take_no_card(sql)
    texts_that_were_cut(sql)
    own_and_household_names(sql, names)
    household_accounts_by_number(sql, names)
    own_accounts_by_number(sql)
    credits_to_a_card(sql)
    loans_from_a_card_issuer(sql)


def wording_totals(sql: DuckDBPyConnection) -> None:
    make_table(
        sql,
        "named",
        """
        SELECT wordings.* EXCLUDE (words, file_category, example), totals.* EXCLUDE (wording),
            party = '' AS is_nameless
        FROM wordings JOIN (
            SELECT wording, count(*) AS rows, sum(amount) AS total, min(date) AS first, max(date) AS last,
                count(*) FILTER (balance > 0) AS in_credit, count(*) FILTER (balance < 0) AS in_debt,
                min(amount) AS lowest, max(amount) AS highest
            FROM transactions GROUP BY wording
        ) AS totals USING (wording)
        """,
    )


def shops_that_take_no_card(sql: DuckDBPyConnection) -> None:
    """Where a client's purchases have merchant codes, a payee that never has one only sounds like a shop."""
    sql.execute(
        f"""
        UPDATE named SET kind = '{Kind.BUSINESS}'
        WHERE kind = '{Kind.SHOP}' AND NOT money_in AND mcc IS NULL
            AND client IN (
                SELECT client FROM named WHERE kind = '{Kind.SHOP}' GROUP BY client
                HAVING sum(rows) FILTER (mcc IS NOT NULL) > {CODED_SHARE} * sum(rows)
            )
            AND NOT EXISTS (
                FROM named AS coded
                WHERE coded.client = named.client AND coded.party_id = named.party_id AND coded.mcc IS NOT NULL
            )
        """
    )


def texts_that_were_cut(sql: DuckDBPyConnection) -> None:
    """A text that was cut before its telling word takes the kind of the party's latest payment that has one.

    Failing that, a portfolio is one in both directions. A single DRAWDOWN could be a loan's, so it takes two.
    """
    sql.execute(
        f"""
        WITH telling AS (
            SELECT client, party_id, money_in, kind, last FROM named
            WHERE kind NOT IN {_VAGUE} AND kind NOT IN {_OCCASIONAL}
            UNION ALL
            SELECT client, party_id, NOT money_in, kind, DATE '-infinity' FROM named WHERE kind = '{Kind.INVESTMENT}'
            GROUP BY client, party_id, money_in, kind HAVING sum(rows) > 1
        ),
        told AS (
            SELECT wording, arg_max(telling.kind, (telling.last, telling.kind)) AS kind
            FROM named JOIN telling USING (client, party_id, money_in)
            WHERE named.kind IN {_VAGUE} AND NOT is_nameless
            GROUP BY wording HAVING count(DISTINCT telling.kind) <= {MOST_KINDS}
        )
        UPDATE named SET kind = told.kind FROM told WHERE named.wording = told.wording
        """
    )


def credits_to_a_card(sql: DuckDBPyConnection) -> None:
    """They repay it. A card is seldom in credit, and has no sign of a bank account.

    Where it is mostly used at shops, a nameless credit is a repayment. Where its balances show that it is mostly owed
    on, so is a credit in any words, unless it is a refund from a party that was paid.
    """
    sql.execute(
        f"""
        WITH cards AS (
            SELECT client, account,
                sum(rows) FILTER (NOT money_in AND kind = '{Kind.SHOP}')
                    > {SHOPPING_SHARE} * sum(rows) FILTER (NOT money_in) AS is_for_shopping,
                sum(in_debt) >= {OWED_SHARE} * sum(rows)
                    AND sum(if(NOT money_in AND kind IN {_BANKING}, total, 0))
                        <= {BANKING_SHARE} * sum(total) FILTER (NOT money_in) AS is_owed_on
            FROM named GROUP BY client, account
            HAVING sum(in_credit) <= sum(in_debt) AND NOT bool_or(kind IN {_NEVER_ON_A_CARD})
        ),
        repayments AS (
            SELECT wording FROM named
            JOIN cards ON named.client = cards.client AND named.account IS NOT DISTINCT FROM cards.account
            WINDOW party AS (PARTITION BY named.client, named.account, party_id)
            QUALIFY money_in AND if(
                is_nameless,
                kind IN {_VAGUE} AND (is_for_shopping OR is_owed_on),
                (kind IN {_VAGUE} OR kind = '{Kind.SHOP}') AND is_owed_on AND bool_and(money_in) OVER party
            )
        )
        UPDATE named SET kind = '{Kind.CARD}' WHERE wording IN (FROM repayments)
        """
    )


def loans_from_a_card_issuer(sql: DuckDBPyConnection) -> None:
    """The same odd sum every time repays a loan. What is owed on a card varies."""
    sql.execute(
        f"""
        UPDATE named SET kind = '{Kind.LENDER}', category = if(source = 'correction', category, '{Category.FINANCES}')
        WHERE kind = '{Kind.CARD}' AND NOT money_in AND rows >= {INSTALMENTS} AND lowest = highest
            AND {significant_digits("lowest")} >= {INSTALMENT_DIGITS}
        """
    )
