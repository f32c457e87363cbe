"""Find the clients of whose money a material part was not understood. A person's correction settles any doubt."""

from collections import defaultdict

from pipeline.concerns.bucket import IN_PAST_YEAR, IS_NAMED, Bucket
from pipeline.concerns.checks import GUESSED_INCOME, LARGE_SUMS, NOT_UNDERSTOOD, ONLY_AN_INITIAL, UNSEEN_CARD
from pipeline.core.category_names import Category
from pipeline.core.flows import Flow, PartyKind
from pipeline.core.steps import make_table, one_of
from pipeline.core.window import Window

UNIDENTIFIED_SHARE = 0.25  # Of a year's spending.
CATEGORISED_SHARE = 0.5  # Of the purchases in the window.
GUESSED_SHARE = 0.1  # Of a year's income.
LEVEL_PAYMENTS = 3  # For each different amount. With so many, it is a standing order, such as a rent.

_FIRMS = one_of([PartyKind.BUSINESS, PartyKind.BILL, PartyKind.SHOP])
_SAYS_NOTHING = f"category IN {one_of([Category.UNCATEGORISED, Category.TRANSFER])}"
# Paid to a firm whose trade is unknown. Away from a till, a guess from the look of its name does not count.
IS_UNIDENTIFIED = f"""(
    flow = '{Flow.SPENDING}' AND kind IN {_FIRMS} AND NOT is_corrected
    AND ({_SAYS_NOTHING} OR (is_guessed AND kind <> '{PartyKind.SHOP}'))
)"""
# Income only because it keeps coming: from nobody, as a bare transfer, from an investment firm, or in a
# person's uneven sums.
_IS_GUESSED_INCOME = f"""(
    flow = '{Flow.INCOME}' AND NOT is_corrected AND (
        kind IN {one_of([PartyKind.CASH, PartyKind.INVESTMENT])}
        OR (kind = '{PartyKind.PERSON}' AND NOT is_level)
        OR (kind IN {_FIRMS} AND ({_SAYS_NOTHING} OR NOT {IS_NAMED}))
    )
)"""
_IS_FOR_A_CARD = f"flow = '{Flow.SPENDING}' AND kind = '{PartyKind.CARD}'"
# The text has a name, and nothing on what the money was for. A bank's could be the client's own account.
_IS_ONLY_NAMED = f"""(
    {IS_UNIDENTIFIED}
    OR (flow = '{Flow.SPENDING}' AND kind = '{PartyKind.PERSON}' AND NOT is_corrected)
    OR (flow = '{Flow.SPENDING}' AND kind IN {_FIRMS} AND category = '{Category.FINANCES}' AND NOT is_corrected)
    OR (flow = '{Flow.OTHER_IN}' AND kind IN {_FIRMS} AND NOT is_corrected)
)"""
_PAST_YEAR = f"""
    SELECT client, party_id, kind, flow, category, is_corrected, is_guessed, usual_month, sum(net) AS net,
        count(*) >= {LEVEL_PAYMENTS} * count(DISTINCT amount) AS is_level,
        sum(net) FILTER (net > 0 AND date BETWEEN $first AND $last) AS paid_in_window
    FROM payments ANTI JOIN (SELECT unnest($clients::BIGINT[]) AS client, unnest($rows::BIGINT[]) AS row)
        USING (client, row)
    WHERE {IN_PAST_YEAR} GROUP BY ALL
"""
_MOSTLY_UNCATEGORISED = f"""
    SELECT client FROM past_year WHERE flow = '{Flow.SPENDING}' AND category <> '{Category.TRANSFER}' GROUP BY client
    HAVING 1 - sum(paid_in_window) FILTER (category = '{Category.UNCATEGORISED}') / sum(paid_in_window)
        < {CATEGORISED_SHARE}
"""


def find_doubts(bucket: Bucket, explained: list[tuple[int, int]]) -> dict[int, list[str]]:
    """Their gaps, by client key. The `explained` rows, each with its client's key first, cast no doubt on the rest."""
    limits, window = bucket.limits, Window(bucket.as_of)
    make_table(
        bucket.sql,
        "past_year",
        _PAST_YEAR,
        first=window.start,
        last=window.as_of,
        clients=[client for client, _ in explained],
        rows=[row for _, row in explained],
    )
    unidentified = _with_a_share(IS_UNIDENTIFIED, UNIDENTIFIED_SHARE, Flow.SPENDING)
    clients = {
        NOT_UNDERSTOOD: f"{unidentified} UNION {_MOSTLY_UNCATEGORISED}",
        GUESSED_INCOME: _with_a_share(_IS_GUESSED_INCOME, GUESSED_SHARE, Flow.INCOME),
        UNSEEN_CARD: _with_a_share(_IS_FOR_A_CARD, UNIDENTIFIED_SHARE, Flow.SPENDING),
        LARGE_SUMS: _with_large_sums(limits.large_months),
        ONLY_AN_INITIAL: _paying_their_own_initial(limits.payee_months),
    }
    doubts = defaultdict(list)
    for gap, query in clients.items():
        for (client,) in bucket.sql.execute(query).fetchall():
            doubts[client].append(gap)
    return doubts


def _with_a_share(condition: str, share: float, flow: Flow) -> str:
    return f"""
        SELECT client FROM past_year WHERE flow = '{flow}' GROUP BY client
        HAVING sum(net) FILTER ({condition}) / nullif(sum(net), 0) > {share}
    """


def _with_large_sums(months: float) -> str:
    """To or from one party. A builder's stages, a gift, a loan and the client's own broker can all look so."""
    return f"""
        SELECT DISTINCT client FROM past_year WHERE {_IS_ONLY_NAMED} AND {IS_NAMED}
        GROUP BY client, party_id, flow HAVING abs(sum(net)) >= {months} * any_value(usual_month)
    """


def _paying_their_own_initial(months: float) -> str:
    """Uneven sums left the book for the client's initial and surname, and none came back. It could be a relative."""
    return f"""
        WITH one_way AS (
            SELECT client, party_id FROM ledger WHERE kind = '{PartyKind.OWN_ACCOUNT}' GROUP BY client, party_id
            HAVING bool_and(amount > 0 AND source <> 'correction' AND regexp_matches(party, '(^| )[A-Z]( |$)'))
        )
        SELECT client FROM past_year WHERE flow = '{Flow.OWN_TRANSFER}' GROUP BY client
        HAVING sum(if((client, party_id) IN (SELECT (client, party_id) FROM one_way) AND NOT is_level, net, 0))
                >= {months} * any_value(usual_month)
            AND sum(net) > 0
    """
