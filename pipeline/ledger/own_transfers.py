"""Find money that only moved between a client's own accounts."""

from duckdb import DuckDBPyConnection

from pipeline.core.flows import PartyKind as Kind
from pipeline.core.steps import make_table, one_of, significant_digits
from pipeline.ledger.pairs import pair_rows, paired_rows

CLEARING_DAYS = 5
PROMPT_DAYS = 1
ODD_SUM_DIGITS = 5  # A sum with this many significant digits does not come twice by chance.
PURCHASES_SHARE = 0.5  # Of the repayments that have no other leg. With this much, the card is in the book.

_SAYS_SO = one_of([Kind.OWN_ACCOUNT, Kind.CARD])
# A savings account calls any payment a WITHDRAWAL, so cash could be one too.
_COULD_BE = one_of(
    [
        Kind.BUSINESS,
        Kind.BILL,
        Kind.PERSON,
        Kind.HOUSEHOLD,
        Kind.WALLET,
        Kind.REMITTANCE,
        Kind.INVESTMENT,
        Kind.LENDER,
        Kind.CASH,
    ]
)


def find_own_transfers(sql: DuckDBPyConnection) -> None:
    """Make `own_rows`, of the rows that other rows show to be own transfers."""
    pair_legs(sql)
    make_table(sql, "own_rows", f"FROM {paired_rows('legs')} UNION FROM {_REPAYS_A_CARD_IN_THE_BOOK}")


def pair_legs(sql: DuckDBPyConnection) -> None:
    """Legs whose words both say so are paired first, so that money sent on is not taken for one."""
    both_say_so = f"(paid.kind IN {_SAYS_SO} AND back.kind IN {_SAYS_SO})"
    one_says_so = f"(paid.kind IN {_SAYS_SO} OR back.kind IN {_SAYS_SO})"
    is_elsewhere = "paid.account IS DISTINCT FROM back.account"
    is_not_cash = f"paid.kind != '{Kind.CASH}' AND back.kind != '{Kind.CASH}'"
    has_cleared = f"abs(back.date - paid.date) <= {CLEARING_DAYS}"
    is_no_chance = f"""(
        {is_not_cash} AND (
            abs(back.date - paid.date) <= {PROMPT_DAYS}
            OR (paid.is_nameless AND back.is_nameless)
            OR {significant_digits("paid.amount")} >= {ODD_SUM_DIGITS}
        )
    )"""
    pair_rows(
        sql,
        "legs",
        f"FROM opposites WHERE kind IN {_SAYS_SO} OR (kind IN {_COULD_BE} AND NOT is_corrected)",
        fits=f"{has_cleared} AND ({both_say_so} OR ({is_elsewhere} AND ({one_says_so} OR {is_no_chance})))",
        fits_with_one_party=f"{has_cleared} AND {is_elsewhere} AND {is_not_cash}",
        # A card is often credited before the bank pays, but money usually leaves first.
        preference=f"NOT {both_say_so}, back.date < paid.date",
    )


# Repayments with no other leg: the card's file lists only purchases, or ends a little sooner.
_REPAYS_A_CARD_IN_THE_BOOK = f"""(
    WITH repayments AS (
        SELECT named.client, party_id, row, date, amount, row IN (SELECT paid FROM legs) AS is_paired
        FROM transactions JOIN named USING (wording) WHERE kind = '{Kind.CARD}' AND amount > 0
    ),
    by_account AS (
        SELECT client, sum(total) AS total, max(last) AS last,
            NOT bool_or(if(money_in, kind != '{Kind.SHOP}', kind = '{Kind.CARD}')) AS has_only_purchases
        FROM named GROUP BY client, account
    ),
    by_client AS (
        SELECT client, coalesce(sum(total) FILTER (has_only_purchases), 0) AS purchases, max(last) AS last
        FROM by_account GROUP BY client
    )
    SELECT row FROM repayments JOIN by_client USING (client)
    QUALIFY purchases > {PURCHASES_SHARE} * sum(if(is_paired, 0, amount)) OVER (PARTITION BY client)
        OR (last - date <= {CLEARING_DAYS} AND sum(if(is_paired, 1, -1)) OVER (PARTITION BY client, party_id) > 0)
)"""
