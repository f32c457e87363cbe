"""Money going to someone."""

from itertools import pairwise
from statistics import median

from pipeline.concerns.bucket import IN_PAST_YEAR, IS_NAMED, IS_RECENT, Bucket, is_paid_to, totals_at_least
from pipeline.concerns.client import Client, Rise
from pipeline.concerns.finding import Finding, Findings
from pipeline.concerns.model import Kind
from pipeline.concerns.payments import Payments, days, merged
from pipeline.concerns.periods import MONTH_DAYS, RECENT_DAYS
from pipeline.core.category_names import Category
from pipeline.core.flows import Flow, PartyKind
from pipeline.core.steps import is_round, one_of

PEOPLE = (PartyKind.PERSON, PartyKind.STAFF)
TRADERS = (
    PartyKind.BUSINESS,
    PartyKind.TRADE,
    PartyKind.PROFESSIONAL,
    PartyKind.CARE,
    PartyKind.DEALER,
    PartyKind.CHARITY,
    PartyKind.RENT,
)
# A transfer to one of these is no purchase, bill or tax.
UNEXPLAINED = (
    PartyKind.PERSON,
    PartyKind.BUSINESS,
    PartyKind.CRYPTO,
    PartyKind.TRADING,
    PartyKind.WALLET,
    PartyKind.REMITTANCE,
)
# A payer's reference can say anything, so these count too if they are paid again and again.
EXPLAINED_BY_REFERENCE = (PartyKind.PROFESSIONAL, PartyKind.INVESTMENT, PartyKind.LENDER, PartyKind.RENT)

# Repeated payments.
GROWING_FEWER_PAYMENTS = 1  # Growing sums to a person need this many fewer payments than the policy says.
WAGE_SHARE = 0.5  # Of a month's means. A level sum under this is a wage or a rent.
STAGE_DAYS = 14  # A builder's invoices are at least this far apart.
GROWING_STAGES = 5  # So many do not each exceed the last by chance.
ONE_GIFT_MULTIPLE = 1.5  # Of the usual.
SHOPPING_MONTHS = 0.05  # Smaller payments to a firm are shopping.

# Savings sent on.
SENT_ON_DAYS = 10
MOVED_IN_SHARE = 0.5  # Of what was sent on.
PURCHASE_PAYMENTS = 2  # A deposit and the balance.

# Remittances, gift cards and cash.
SMALL_SUMS_SHARE = 0.2  # What they must add up to, as a share of the policy's limit for one payee.
ALLOWANCE_GAP_DAYS = 14  # A level sum that is sent less often than this is an allowance.
ROUND_SUM_MONTHS = 0.015
ROUND_SUM_PAYMENTS = 8  # At one shop.
ROUND_SUMS_SHARE = 0.2  # Of the client's purchases. With any more, round prices are ordinary where they live.
SELL_GIFT_CARDS = (
    Category.SUPERMARKET,
    Category.ONLINE_SHOP,
    Category.ENTERTAINMENT,
    Category.HOME_SHOP,
    Category.CLOTHING_SHOP,
    Category.PERSONAL_CARE,
    Category.SPORTS_SHOP,
)

CASH_RUN_WITHDRAWAL_DAYS = 6
CASH_RUN_WITHIN_DAYS = 21
NEAR_LIMIT_MULTIPLE = 1.25  # Either way.
EVERYDAY_CASH_DAYS_SHARE = 0.35  # Of days. Withdrawals on fewer are a way of paying,
EVERYDAY_CASH_SHARE = 0.3  # if they add less than this share of a month's means a month.


def repeated_payments(bucket: Bucket) -> Findings:
    """Repeated or rising sums to one person or trader, unless they are a wage, a rent or ordinary trade."""
    limits = bucket.limits
    fewest = limits.repeated_payments - GROWING_FEWER_PAYMENTS
    enough = f"count_if({IN_PAST_YEAR}) >= {fewest} AND {totals_at_least(limits.payee_months)}"
    for client, history in bucket.by_party(f"{is_paid_to(*PEOPLE, *TRADERS)} AND {IS_NAMED}", enough):
        if not (rise := client.rise_in(history, limits.rise)):
            continue
        payments, is_to_a_person = rise.payments, history.last.kind in PEOPLE
        is_large = payments.total - (rise.usual or 0) >= limits.payee_months * client.usual_month
        is_repeated = len(payments) >= limits.repeated_payments
        is_growing = len(payments) >= fewest and all(one < later for one, later in pairwise(payments.amounts))
        if is_to_a_person:
            stands_out = is_repeated or is_growing
        else:
            stands_out = is_repeated and not _is_ordinary_trade(client, rise)
        if is_large and stands_out and not _is_a_wage(client, payments) and not _is_one_gift(rise):
            kind = Kind.RISING_PAYEE if rise.earlier else Kind.NEW_PAYEE
            yield Finding(kind, client, bucket.say.risen(client, rise), payments, usual=rise.usual)


def _is_ordinary_trade(client: Client, rise: Rise) -> bool:
    could_be_any_shop = rise.usual is None  # There is no past to go by.
    amounts = rise.payments.amounts
    keeps_growing = len(amounts) >= GROWING_STAGES and all(one < later for one, later in pairwise(amounts))
    is_in_stages = median(rise.payments.gaps_in_days) >= STAGE_DAYS and not keeps_growing
    is_shopping = median(amounts) < SHOPPING_MONTHS * client.usual_month
    return could_be_any_shop or is_in_stages or is_shopping


def _is_one_gift(rise: Rise) -> bool:
    """But for the largest, the payments go on as they did."""
    others = rise.payments.total - max(rise.payments.amounts)
    return others < ONE_GIFT_MULTIPLE * (rise.usual or 0)


def _is_a_wage(client: Client, payments: Payments) -> bool:
    stream = payments.stream
    return stream is not None and stream.is_level and stream.a_month < WAGE_SHARE * client.usual_month


def savings_sent_on(bucket: Bucket) -> Findings:
    """A large sum to new payees within days of savings being moved in. One firm, paid twice, is a purchase."""
    months, say = bucket.limits.large_months, bucket.say
    to_new_payees = (
        f"{is_paid_to(*UNEXPLAINED, *EXPLAINED_BY_REFERENCE)} AND date <= party_first_date + {SENT_ON_DAYS}"
    )
    savings_in = (
        f"amount < 0 AND flow NOT IN {one_of([Flow.INCOME, Flow.SPENDING])} AND kind <> '{PartyKind.CARD}'"
    )
    senders = {}
    for client, payments in bucket.by_client(to_new_payees, among="large_payments"):
        spells = (payments.between(first, first + days(SENT_ON_DAYS)) for first in payments.dates)
        sent = max(spells, key=lambda spell: spell.total)
        is_scattered = len(sent) > PURCHASE_PAYMENTS or len(sent.of_kind(*UNEXPLAINED).parties) > 1
        is_to_a_person = sent.of_kind(PartyKind.PERSON) == sent
        if sent.total >= months * client.usual_month and (is_scattered or is_to_a_person):
            senders[client] = sent

    savings = bucket.of_clients(senders, savings_in)
    for client, sent in senders.items():
        moved = savings[client].between(sent.first.date - days(SENT_ON_DAYS), sent.last.date)
        if moved.total >= MOVED_IN_SHARE * sent.total:
            reason = f"{say.paid(sent)}, none paid before, just after {say.money(moved.total)} was moved in"
            yield Finding(Kind.SENT_ON, client, reason, sent, usual=0)


def remittances(bucket: Bucket) -> Findings:
    for client, payments in bucket.paid_to(PartyKind.REMITTANCE):
        yield from _sent_repeatedly(bucket, Kind.REMITTANCES, client, payments)


def gift_cards(bucket: Bucket) -> Findings:
    """Named gift cards, and large round sums paid again and again at one shop, which goods seldom cost.

    It must be known to be a shop that sells them. Savings platforms take round sums by card too.
    """
    is_purchase, is_large = is_paid_to(PartyKind.SHOP), f"net >= {ROUND_SUM_MONTHS} * usual_month"
    at_one_shop = f"""(
        WITH round_sums AS (
            FROM payments
            WHERE {is_purchase} AND category IN {one_of(SELL_GIFT_CARDS)} AND NOT is_guessed
                AND if({is_large}, {is_round("net")}, false)
        ),
        shoppers AS (
            SELECT client, count(*) AS purchases FROM ledger SEMI JOIN round_sums USING (client)
            WHERE {is_purchase} GROUP BY client
        )
        FROM round_sums JOIN shoppers USING (client)
        QUALIFY count(*) OVER (PARTITION BY client, party_id) >= {ROUND_SUM_PAYMENTS}
            AND count(*) OVER (PARTITION BY client) < {ROUND_SUMS_SHARE} * purchases
    )"""
    bought = dict(bucket.paid_to(PartyKind.GIFT_CARD))
    for client, payments in bucket.by_client(among=at_one_shop):
        bought[client] = merged([payments, bought.get(client, Payments())])
    for client, payments in bought.items():
        yield from _sent_repeatedly(bucket, Kind.GIFT_CARDS, client, payments)


def _sent_repeatedly(bucket: Bucket, kind: Kind, client: Client, payments: Payments) -> Findings:
    """New or risen, on several days, and no level allowance."""
    limits = bucket.limits
    if rise := client.rise_in(payments, limits.rise):
        sent, stream = rise.payments, rise.payments.stream
        is_repeated = len(sent.dates) >= limits.repeated_payments
        is_large = sent.total >= SMALL_SUMS_SHARE * limits.payee_months * client.usual_month
        is_an_allowance = stream and stream.is_level and stream.every > ALLOWANCE_GAP_DAYS
        if is_repeated and is_large and not is_an_allowance:
            yield Finding(kind, client, bucket.say.risen(client, rise), sent, usual=rise.usual)


def cash_run(bucket: Bucket) -> Findings:
    """Day after day of withdrawals at or near one large amount, as at a machine's limit."""
    limits, say = bucket.limits, bucket.say
    months = SMALL_SUMS_SHARE * limits.payee_months
    enough = f"{totals_at_least(months)} AND count_if({IS_RECENT}) >= {CASH_RUN_WITHDRAWAL_DAYS}"
    for client, withdrawals in bucket.by_client(is_paid_to(PartyKind.CASH), enough):
        if not (run := _run_at_the_limit(withdrawals.in_last(RECENT_DAYS))):
            continue
        earlier = withdrawals.before(run.first)
        usual = earlier.total / max(client.months_before(run), 1) * run.span_days / MONTH_DAYS
        is_everyday = (
            len(run.dates) < EVERYDAY_CASH_DAYS_SHARE * run.span_days
            and (run.total - usual) / run.span_days * MONTH_DAYS < EVERYDAY_CASH_SHARE * client.usual_month
        )
        if run.total >= months * client.usual_month and run.total >= limits.rise * usual and not is_everyday:
            reason = f"{say.paid(run, 'in cash,', 'withdrawal')}; {say.before(client, run, earlier)}"
            yield Finding(Kind.CASH_RUN, client, reason, run, usual=usual)


def _run_at_the_limit(withdrawals: Payments) -> Payments:
    """All that was withdrawn from the start of the first dense spell of large withdrawals to the end of the last."""
    limit = sorted(withdrawals.amounts)[-CASH_RUN_WITHDRAWAL_DAYS]
    low, high = limit / NEAR_LIMIT_MULTIPLE, limit * NEAR_LIMIT_MULTIPLE
    dates = withdrawals.where(lambda each: low <= each.net <= high).dates
    spells = zip(dates, dates[CASH_RUN_WITHDRAWAL_DAYS - 1 :], strict=False)
    dense = [(first, last) for first, last in spells if (last - first).days < CASH_RUN_WITHIN_DAYS]
    if not dense:
        return Payments()
    (start, _), (_, end) = dense[0], dense[-1]
    return withdrawals.between(start, end)


SIGNS = (savings_sent_on, repeated_payments, remittances, gift_cards, cash_run)
