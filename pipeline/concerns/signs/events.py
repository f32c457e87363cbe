"""Things that happened in a client's life or money, and are no harm."""

from pipeline.concerns.bucket import Bucket, is_paid_to, totals_at_least
from pipeline.concerns.client import Client
from pipeline.concerns.doubts import IS_UNIDENTIFIED
from pipeline.concerns.finding import Finding, Findings
from pipeline.concerns.model import EventKind
from pipeline.concerns.payments import Payments, days, merged
from pipeline.concerns.periods import RECENT_DAYS, YEAR_DAYS
from pipeline.concerns.wording import PARTY
from pipeline.core import formats
from pipeline.core.category_names import Category
from pipeline.core.flows import Flow, PartyKind
from pipeline.core.steps import one_of
from pipeline.parties.labels import STAKED

# The least that a life event's new payments must total, in months of the client's means.
LIFE_EVENT_MONTHS = 0.03
SCHOOL_FEES_MONTHS = 0.2
NEW_CHILD_PAYMENTS = 3  # Fewer could be presents.
FEES_NEAR_RENT_DAYS = 90
WINDFALL_MONTHS = 6
LEAVING_ASSETS_SHARE = 0.15  # Of the assets that the firm looks after.
SILENT_DAYS = 42
SILENT_EXPECTED_PURCHASES = 8  # With fewer to expect, silence is chance.
SILENT_SHARE = 0.1  # Of the purchases that were to be expected.
REVIEW_NOTICE_DAYS = 30
ONE_OFF_PAYMENTS = 3  # With that party, ever.
HOLIDAY_MONTHS = 0.5
PURCHASE_MONTHS = 1


def funeral(bucket: Bucket) -> Findings:
    return _payments_begin(
        bucket, EventKind.FUNERAL, PartyKind.FUNERAL, LIFE_EVENT_MONTHS, needs_a_past=False
    )


def care_fees(bucket: Bucket) -> Findings:
    return _payments_begin(bucket, EventKind.CARE, PartyKind.CARE, LIFE_EVENT_MONTHS)


def new_child(bucket: Bucket) -> Findings:
    return _payments_begin(bucket, EventKind.NEW_CHILD, PartyKind.BABY, LIFE_EVENT_MONTHS, NEW_CHILD_PAYMENTS)


def school_fees(bucket: Bucket) -> Findings:
    return _payments_begin(bucket, EventKind.SCHOOL, PartyKind.SCHOOL, SCHOOL_FEES_MONTHS)


def family_law(bucket: Bucket) -> Findings:
    """A firm's name seldom says family law. Repeated legal fees that begin together with a rent do."""
    named = list(_payments_begin(bucket, EventKind.FAMILY_LAW, PartyKind.FAMILY_LAW, LIFE_EVENT_MONTHS))
    yield from named
    already_found = {each.client for each in named}
    for client, rent in bucket.paid_to(PartyKind.RENT):
        if client in already_found or not _has_begun(client, rent):
            continue
        fees = bucket.payments_of(client, PartyKind.PROFESSIONAL).paid_out.in_last(YEAR_DAYS)
        moved, near = rent.first.date, days(FEES_NEAR_RENT_DAYS)
        if len(fees.between(moved - near, moved + near)) > 1:
            reason = f"{bucket.say.paid(fees)}, and a new rent of {bucket.say.money(rent.last.net)}"
            yield Finding(
                EventKind.FAMILY_LAW, client, reason, fees, period=(fees.first.date, fees.first.date)
            )


def _payments_begin(
    bucket: Bucket,
    kind: EventKind,
    party: PartyKind,
    months: float,
    fewest: int = 1,
    needs_a_past: bool = True,
) -> Findings:
    """New or risen payments to one kind of party. The event is dated by the first."""
    for client, payments in bucket.paid_to(party):
        rise = client.rise_in(payments, bucket.limits.rise) if client.has_paid(payments, months) else None
        if not rise or len(rise.payments) < fewest:
            continue
        if not needs_a_past or (rise.usual is not None and client.shows_year_before(rise.payments)):
            began = rise.payments.first.date
            yield Finding(kind, client, bucket.say.risen(client, rise), rise.payments, period=(began, began))


def _has_begun(client: Client, payments: Payments) -> bool:
    return client.is_new(payments) and client.shows_year_before(payments)


def windfall(bucket: Bucket) -> Findings:
    """A large sum that was not earned, or a bonus or dividend that dwarfs all the income before it."""
    not_a_windfall = one_of([*STAKED, PartyKind.HOUSEHOLD])
    large_receipts = f"""
        (flow = '{Flow.INCOME}' OR (flow = '{Flow.OTHER_IN}' AND kind NOT IN {not_a_windfall}))
        AND -net >= {WINDFALL_MONTHS} * usual_month
    """
    multiple, bonuses = bucket.limits.rise, []
    for client, received in bucket.by_party(large_receipts, among="large_payments"):
        if any(each.flow == Flow.OTHER_IN for each in received):
            yield _windfall(bucket, client, received)
        elif (
            _has_begun(client, received) and received.total > multiple * WINDFALL_MONTHS * client.usual_month
        ):
            bonuses.append((client, received))

    income = bucket.of_clients((client for client, _ in bonuses), f"flow = '{Flow.INCOME}'")
    for client, received in bonuses:
        if received.total > multiple * income[client].before(received.first).total:
            yield _windfall(bucket, client, received)


def _windfall(bucket: Bucket, client: Client, received: Payments) -> Finding:
    return Finding(EventKind.WINDFALL, client, bucket.say.paid(received, f"from {PARTY}"), received)


def leaving_for_another_manager(bucket: Bucket) -> Findings:
    """A large sum to an investment firm that is new, unless it is small beside the portfolio."""
    say = bucket.say
    large_and_new = f"""
        {totals_at_least(bucket.limits.large_months)}
        AND min(date) = any_value(party_first_date) AND max(days_ago) < {YEAR_DAYS}
    """
    with_totals = "payments JOIN party_totals USING (client, party_id)"
    for client, sent in bucket.by_party(is_paid_to(PartyKind.INVESTMENT), large_and_new, with_totals):
        is_small_beside_assets = sent.total < LEAVING_ASSETS_SHARE * client.assets
        if _has_begun(client, sent) and not is_small_beside_assets:
            reason = f"{say.paid(sent)}; {say.before(client, sent, Payments())}"
            yield Finding(EventKind.OTHER_MANAGER, client, reason, sent)


def paid_to_an_unknown_firm(bucket: Bucket) -> Findings:
    """A very large sum to a firm never paid before, whose trade is unknown. It may be a car, and is worth asking."""
    return _first_large_payment(bucket, EventKind.UNKNOWN_FIRM, IS_UNIDENTIFIED)


def paid_to_a_new_person(bucket: Bucket) -> Findings:
    """The same to a person, where no savings were moved in for it. It may be a gift."""
    return _first_large_payment(bucket, EventKind.NEW_PERSON, is_paid_to(PartyKind.PERSON))


def _first_large_payment(bucket: Bucket, kind: EventKind, payee: str) -> Findings:
    say = bucket.say
    outlays = f"""
        {payee} AND net >= {bucket.limits.large_months} * usual_month
        AND date = party_first_date AND party_payments <= {ONE_OFF_PAYMENTS}
    """
    for client, sent in bucket.by_party(outlays, among="large_payments"):
        if _has_begun(client, sent):
            reason = f"{say.paid(sent)}; {say.before(client, sent, Payments())}"
            yield Finding(kind, client, reason, sent)


def gone_silent(bucket: Bucket) -> Findings:
    """No purchase for weeks, from a client who made several a week. Direct debits and interest run on by themselves."""
    today = bucket.as_of
    purchases = f"""
        SELECT client, count_if(date > $silent_from), count_if(date <= $silent_from),
            max(date) FILTER (date <= $silent_from)
        FROM ledger ANTI JOIN (
            FROM partial_accounts JOIN baselines USING (client)
            WHERE is_main AND (covered_to < last_date OR gap_days[-1] > $silent_from)
        ) USING (client)
        WHERE kind IN {one_of([PartyKind.SHOP, PartyKind.CASH])} AND amount > 0 AND date > $year_ago
        GROUP BY client
    """
    dates = {"silent_from": today - days(SILENT_DAYS), "year_ago": today - days(YEAR_DAYS)}
    for key, lately, earlier, last_purchase in bucket.sql.execute(purchases, dates).fetchall():
        client, expected = bucket.clients[key], earlier * SILENT_DAYS / (YEAR_DAYS - SILENT_DAYS)
        if client.is_covered and expected >= SILENT_EXPECTED_PURCHASES and lately <= SILENT_SHARE * expected:
            since = (
                f"{formats.count(lately, 'purchase')} in the last six weeks"
                if lately
                else f"No purchase or withdrawal since {formats.day(last_purchase)}"
            )
            reason = f"{since}; {formats.digits(earlier)} in the year before"
            yield Finding(EventKind.SILENT, client, reason, period=(last_purchase, today))


def review_due(bucket: Bucket) -> Findings:
    for client in bucket.clients.values():
        due = client.next_review
        if due and due <= bucket.as_of + days(REVIEW_NOTICE_DAYS):
            reason = f"The review {'was' if due < bucket.as_of else 'is'} due on {formats.day(due)}"
            yield Finding(EventKind.REVIEW, client, reason, period=(due, due))


def building_work(bucket: Bucket) -> Findings:
    """A level sum that keeps a rhythm is upkeep or a loan, whatever the payee's name suggests."""
    for client, payments in bucket.paid_to(PartyKind.TRADE):
        by_party = payments.in_last(RECENT_DAYS).by_party()
        recent = merged(own for own in by_party if not (own.stream and own.stream.is_level))
        if client.has_paid(recent, bucket.limits.payee_months):
            yield Finding(EventKind.BUILDING, client, bucket.say.paid(recent), recent)


def holidays_and_large_purchases(bucket: Bucket) -> Findings:
    """A large sum to a firm that is seldom paid."""
    outlays = f"""
        {is_paid_to(PartyKind.DEALER, PartyKind.SHOP, PartyKind.BUSINESS)}
        AND net >= usual_month * if(category = '{Category.TRAVEL}', {HOLIDAY_MONTHS}, {PURCHASE_MONTHS})
        AND party_payments <= {ONE_OFF_PAYMENTS}
    """
    for client, payments in bucket.by_party(outlays, among="large_payments"):
        for is_travel, own in payments.grouped_by(lambda each: each.category == Category.TRAVEL).items():
            yield Finding(
                EventKind.HOLIDAY if is_travel else EventKind.PURCHASE, client, bucket.say.paid(own), own
            )


SIGNS = (
    funeral,
    family_law,
    care_fees,
    new_child,
    school_fees,
    windfall,
    leaving_for_another_manager,
    paid_to_an_unknown_firm,
    paid_to_a_new_person,
    gone_silent,
    review_due,
    building_work,
    holidays_and_large_purchases,
)
