"""Say what each wording does to a client's money."""

import pyarrow as pa
from duckdb import DuckDBPyConnection

from pipeline.core.category_names import Category
from pipeline.core.flows import Flow
from pipeline.core.flows import PartyKind as Kind
from pipeline.core.steps import FLOW, KIND, make_table, one_of, significant_digits
from pipeline.ledger.own_transfers import ODD_SUM_DIGITS
from pipeline.parties.labels import BY_KIND

MONTH_DAYS, YEAR_MONTHS = 30, 12
REGULAR_MONTHS = 3  # Money that comes from one party in this many months is income, whatever it is called.
FIRM_MONTHS = 2  # The same from a firm, which can pay its owner only once a year.
SHORT_HISTORY_MONTHS = 4  # So few cannot show a rhythm, so there the text's own category decides.
PAY_SHARE = 0.5  # Of the money from an investment firm, by rows. With more, the firm is the employer.
ROUND_YEAR_DIGITS = 3  # Drawings make a round sum a year,
ROUNDING_SHARE = 0.00001  # but for the rounding of each month's.
LOAN_REPAYMENTS = 2

_IS_REGULAR = f"""(
    pay_rows > 0
    OR months_paid >= if(kind IN {one_of([Kind.BUSINESS, Kind.BILL])}, {FIRM_MONTHS}, {REGULAR_MONTHS})
    OR (category = '{Category.INCOME}' AND months_known <= {SHORT_HISTORY_MONTHS})
)"""
# A shop that pays in more than it is paid, month after month, is the employer.
_IS_REFUND = f"""(
    (kind = '{Kind.SHOP}' AND category != '{Category.INCOME}' AND NOT ({_IS_REGULAR} AND balance < 0))
    OR (kind NOT IN {one_of([Kind.CASH, Kind.PERSON])} AND balance >= 0)
)"""
# An investment firm can be the employer, and its bonus need not say so.
_IS_EMPLOYER = f"pay_rows + net_pay_rows > {PAY_SHARE} * rows_in"
# One DRAWDOWN, from a party that is then repaid and never invested with, was a loan.
_IS_LENDER = f"investment_rows = 1 AND other_payments >= {LOAN_REPAYMENTS}"

_IS_FROM_A_BROKER = f"kind = '{Kind.INVESTMENT}' AND money_in AND source != 'correction'"
_FLOW = f"""CASE
    WHEN {_IS_FROM_A_BROKER} AND {_IS_LENDER} THEN '{Flow.BORROWING}'
    WHEN {_IS_FROM_A_BROKER} AND {_IS_EMPLOYER} THEN '{Flow.INCOME}'
    WHEN NOT money_in THEN flow_out
    WHEN flow_in IS NOT NULL THEN flow_in
    WHEN {_IS_REFUND} THEN '{Flow.SPENDING}'
    WHEN {_IS_REGULAR} THEN '{Flow.INCOME}'
    ELSE '{Flow.OTHER_IN}'
END::{FLOW}"""


def find_flows(sql: DuckDBPyConnection) -> None:
    """Make `flows`: each wording with its flow, and with the commonest spelling of its party's name."""
    payers(sql)
    labels = [
        {"label": kind, "flow_out": label.money_out, "flow_in": label.money_in}
        for kind, label in BY_KIND.items()
    ]
    sql.register("labels", pa.Table.from_pylist(labels))
    make_table(
        sql,
        "flows",
        f"""
        WITH spellings AS (
            SELECT client, party_id, party, sum(rows)::BIGINT AS rows, min(first) AS first FROM named GROUP BY ALL
        ),
        commonest AS (
            SELECT client, party_id, arg_min(party, (-rows, first, party)) AS party FROM spellings GROUP BY ALL
        )
        SELECT client, wording, merchant_key, party_id, commonest.party, kind, {_FLOW} AS flow, category, source
        FROM named JOIN labels ON kind = label::{KIND} JOIN commonest USING (client, party_id)
            LEFT JOIN payers USING (client, party_id)
        """,
    )


def payers(sql: DuckDBPyConnection) -> None:
    """What the rules ask of each party that has paid money in. `balance` is what it was paid, less what it paid."""
    month = f"(date - DATE 'epoch') // {MONTH_DAYS}"
    yearly = f"(-{YEAR_MONTHS} * amount::DOUBLE)"
    rounded = f"round({yearly}, {ROUND_YEAR_DIGITS} - 1 - floor(log10({yearly}))::INT)"
    # Net pay is the same odd sum each time. A portfolio's yield varies.
    is_like_net_pay = f"""count(*) >= {REGULAR_MONTHS} AND {significant_digits("amount")} >= {ODD_SUM_DIGITS}
        AND abs({yearly} - {rounded}) > {ROUNDING_SHARE} * {yearly}"""
    make_table(
        sql,
        "payers",
        f"""
        WITH received AS (
            SELECT named.client, party_id, kind, amount, {month} AS month
            FROM (FROM transactions WHERE amount < 0) JOIN (FROM named WHERE money_in) AS named USING (wording)
        ),
        rhythms AS (SELECT client, party_id, count(DISTINCT month) AS months_paid FROM received GROUP BY ALL),
        histories AS (SELECT client, count(DISTINCT {month}) AS months_known FROM transactions GROUP BY client),
        net_pay AS (
            SELECT client, party_id, sum(rows) AS rows FROM (
                SELECT client, party_id, count(*) AS rows FROM received WHERE kind = '{Kind.INVESTMENT}'
                GROUP BY client, party_id, amount HAVING {is_like_net_pay}
            ) GROUP BY ALL
        )
        SELECT client, party_id, months_paid, months_known, coalesce(net_pay.rows, 0) AS net_pay_rows,
            sum(total) AS balance,
            sum(if(money_in, named.rows, 0)) AS rows_in,
            sum(if(money_in AND kind = '{Kind.PAY}', named.rows, 0)) AS pay_rows,
            sum(if(kind = '{Kind.INVESTMENT}', named.rows, 0)) AS investment_rows,
            sum(if(NOT money_in AND kind != '{Kind.INVESTMENT}', named.rows, 0)) AS other_payments
        FROM named JOIN rhythms USING (client, party_id) JOIN histories USING (client)
            LEFT JOIN net_pay USING (client, party_id)
        GROUP BY ALL
        """,
    )
