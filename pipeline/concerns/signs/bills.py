"""Money going to someone: the same bill paid several times."""

from pipeline.concerns.bucket import IS_NAMED, IS_RECENT, Bucket, is_paid_to
from pipeline.concerns.finding import Finding, Findings
from pipeline.concerns.model import Kind
from pipeline.concerns.periods import HALF_YEAR_DAYS, YEAR_DAYS
from pipeline.core.flows import PartyKind

BILLERS = (
    PartyKind.BILL,
    PartyKind.TRADE,
    PartyKind.BUSINESS,
    PartyKind.CHARITY,
    PartyKind.PROFESSIONAL,
    PartyKind.CARE,
    PartyKind.STAFF,
)
SMALLEST_BILL_MONTHS = 0.02  # Fares and rounds of drinks repeat too, and are too small to be bills.
REPEAT_DAYS = 10
YEARLY_REPEAT_DAYS = 60
WEEKLY_GAP_DAYS = 6  # A bill is weekly if its repeats are at least this far apart,
WEEKLY_SHARE = 0.7  # for this share of its payments.
SLIP_PAYMENTS = 2  # So few repeats are a slip,
SLIP_MONTHS = 0.25  # unless they come to this much.

# A bill is one sum to one biller. It is yearly if the biller was paid just once in the year before the last half year,
# and no statement of that year is missing.
_REPEATED_BILLS = f"""
    WITH bill_payments AS (
        SELECT client, party_id, net, row, kind, days_ago, account,
            date - lag(date) OVER (PARTITION BY client, party_id, net ORDER BY date, amount, row) AS gap
        FROM payments
        WHERE {is_paid_to(*BILLERS)} AND {IS_NAMED} AND net >= {SMALLEST_BILL_MONTHS} * usual_month
    ),
    billers AS (
        SELECT client, party_id,
            count_if(days_ago >= {HALF_YEAR_DAYS} AND days_ago < {HALF_YEAR_DAYS + YEAR_DAYS}) = 1
                AND NOT bool_or(lacks_days IS TRUE) AS is_yearly
        FROM bill_payments LEFT JOIN (
            SELECT client AS whose, account AS which,
                greatest(covered_from, gap_days[-1]) > last_date - {HALF_YEAR_DAYS + YEAR_DAYS} AS lacks_days
            FROM partial_accounts JOIN baselines USING (client)
        ) ON client = whose AND account IS NOT DISTINCT FROM which
        GROUP BY client, party_id
    ),
    marked AS (
        SELECT *, gap <= {REPEAT_DAYS} OR (kind = '{PartyKind.BILL}' AND is_yearly AND gap < {YEARLY_REPEAT_DAYS})
            AS is_repeat
        FROM bill_payments JOIN billers USING (client, party_id)
    )
    SELECT client, unnest(list(row) FILTER (is_repeat)) FROM marked
    GROUP BY client, party_id, net
    HAVING bool_and({IS_RECENT}) FILTER (is_repeat)
        AND count_if(is_repeat AND gap >= {WEEKLY_GAP_DAYS}) <= {WEEKLY_SHARE} * count(*)
"""


def bills_paid_twice(bucket: Bucket) -> Findings:
    """The same sum to the same biller long before it is due, where that is not how it has always been paid."""
    for client, repeats in bucket.by_client(f"(client, row) IN ({_REPEATED_BILLS})"):
        is_a_slip = len(repeats) <= SLIP_PAYMENTS and repeats.total < SLIP_MONTHS * client.usual_month
        if len(repeats.dates) > 1 and client.is_new(repeats) and not is_a_slip:
            reason = f"{bucket.say.paid(repeats)}, each repeating a sum that had just been paid"
            yield Finding(Kind.PAID_TWICE, client, reason, repeats, usual=0)


SIGNS = (bills_paid_twice,)
