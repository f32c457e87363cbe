"""Under strain: payments that fail, and costly debt."""

from datetime import date
from math import fsum, isnan, nan

from pipeline.concerns.bucket import Bucket
from pipeline.concerns.client import Client
from pipeline.concerns.finding import Finding, Findings
from pipeline.concerns.model import HIGH, MEDIUM, Kind
from pipeline.concerns.payments import Payment, Payments, days, merged
from pipeline.concerns.periods import MONTH_DAYS, MONTH_WEEKS, RECENT_DAYS, YEAR_DAYS
from pipeline.concerns.signs.chasing import EPISODE_PAUSE_DAYS, POINTS_PER_WEEK, usual_week_or_income
from pipeline.concerns.wording import PARTY
from pipeline.core import formats
from pipeline.core.flows import PartyKind
from pipeline.core.steps import make_table
from pipeline.ledger.balances import cash_on

SLIP_DAYS = 2  # With savings behind them, returns on so many days are slips.
MISSED_GAP_DAYS = 50  # Between two monthly payments.
GRACE_DAYS = 15  # A payment that comes this soon after it was due is only late.
SHORT_OF_CASH_PAYMENTS = 2  # Cash for fewer mortgage payments than this is short.
STACK_DAYS = 56
SAME_INSTALMENT_MULTIPLE = 1.02  # Rounding makes a plan's instalments differ a little.
COLLECTOR_PAYMENTS = 2


def returned_payments(bucket: Bucket) -> Findings:
    """Payments that the bank sent back, on more than one day. One can be anybody's slip, and so can two."""
    say = bucket.say
    for client, in_and_out in bucket.payments_with(PartyKind.RETURNED, PartyKind.MORTGAGE):
        returned = in_and_out.in_last(RECENT_DAYS).where(_is_a_return)
        if len(returned.dates) > 1 and not _are_oversights(bucket, client, returned):
            amount = -fsum(each.amount for each in returned)
            reason = f"{len(returned)} payments, of {say.money(amount)} in all, returned unpaid {say.when(returned)}"
            yield Finding(
                Kind.RETURNED, client, reason, returned, amount=amount, severity=MEDIUM + len(returned)
            )


def _are_oversights(bucket: Bucket, client: Client, returned: Payments) -> bool:
    if len(returned.dates) > SLIP_DAYS:
        return False
    cash = _cash_on(bucket, client, returned.dates)
    return bool(cash) and min(cash) > returned.total + client.usual_month


def _is_a_return(payment: Payment) -> bool:
    """Money in that is worded as a returned payment, or that undoes a mortgage payment."""
    return payment.amount < 0 and (payment.kind == PartyKind.RETURNED or payment.net == 0)


def missed_mortgage(bucket: Bucket) -> Findings:
    """A month without the mortgage, when it was returned or cash was short. One that just ends was paid off."""
    for client, in_and_out in bucket.payments_with(PartyKind.MORTGAGE):
        payments = in_and_out.paid_out
        if not payments.in_last(YEAR_DAYS) or not (gaps := _recent_gaps(client, payments)):
            continue
        last_on_time, due = min(gaps), _due_dates(client, gaps)
        stream = Payments([*payments.before(last_on_time), last_on_time]).stream
        if not (due and stream and stream.rhythm == "monthly"):
            continue
        was_returned = any(each.amount > 0 and each.net == 0 for each in in_and_out.after(last_on_time))
        later = payments.after(last_on_time)
        resumed = later.without(later.parties - {last_on_time.party_id})
        lowest_cash = min(_cash_on(bucket, client, due), default=nan)
        if resumed:
            is_missed = isnan(lowest_cash) or lowest_cash < SHORT_OF_CASH_PAYMENTS * stream.usual
        else:
            is_missed = not later and lowest_cash < 0
        if was_returned or is_missed:
            missed = f"{formats.count(len(due), 'monthly payment')} of {bucket.say.money(stream.usual)}"
            yield Finding(
                Kind.MORTGAGE,
                client,
                f"{missed} to {PARTY} not made since {due[0]:%B}",
                Payments([last_on_time, *resumed]),
                amount=len(due) * stream.usual,
                period=(due[0], due[-1]),
                rate=len(due) * stream.usual / MONTH_WEEKS,
                severity=HIGH,
            )


def _recent_gaps(client: Client, payments: Payments) -> dict[Payment, int]:
    """The days without a payment that followed each one, where that was too long and lasted until lately."""
    gaps = zip(
        payments, [*payments.gaps_in_days, payments.last.days_ago - client.seen_until(payments)], strict=True
    )
    return {each: gap for each, gap in gaps if gap >= MISSED_GAP_DAYS and each.days_ago - gap < RECENT_DAYS}


def _due_dates(client: Client, gaps: dict[Payment, int]) -> list[date]:
    """A month without statements proves nothing."""
    return [
        each.date + days(later)
        for each, gap in gaps.items()
        for later in range(MONTH_DAYS, gap - GRACE_DAYS, MONTH_DAYS)
        if client.has_statements((each.days_ago - later) // MONTH_DAYS)
        and client.shows(
            Payments([each]), each.days_ago - later + GRACE_DAYS, each.days_ago - later - GRACE_DAYS
        )
    ]


def _cash_on(bucket: Bucket, client: Client, dates: list[date]) -> list[float]:
    make_table(bucket.sql, "due_dates", f"SELECT {client.key} AS client, unnest($dates) AS date", dates=dates)
    rows = bucket.sql.execute(f"SELECT cash::DOUBLE FROM ({cash_on('due_dates')})").fetchall()
    return [cash for (cash,) in rows]


def stacked_credit(bucket: Bucket) -> Findings:
    """Several short-term lenders, loans or repayment plans within eight weeks."""
    limits = bucket.limits
    for client, in_and_out in bucket.payments_with(PartyKind.SHORT_TERM_LENDER):
        credit = in_and_out.in_last(RECENT_DAYS).where(lambda each: each.amount != 0)
        if len(credit) < limits.credit_plans:
            continue
        plans, usual_week = _repayment_plans(credit), usual_week_or_income(client, credit)
        spells = (credit.between(first, first + days(STACK_DAYS - 1)) for first in credit.dates)
        stacked = merged(spell for spell in spells if _count_debts(spell, plans) >= limits.credit_plans)
        for episode in stacked.split_at_pauses(EPISODE_PAUSE_DAYS):
            # Borrowing and repaying it count once.
            repaid = episode.where(lambda each: each.amount > 0)
            borrowed = episode.where(lambda each: each.amount < 0)
            larger, verb = (repaid, "repaid") if repaid.total >= borrowed.total else (borrowed, "borrowed")
            if larger.total >= limits.marker_weeks * usual_week:
                reason = f"Short-term credit: {bucket.say.paid(larger, verb)}, across several loans or plans"
                severity = POINTS_PER_WEEK * larger.total / usual_week
                yield Finding(Kind.CREDIT, client, reason, larger, severity=severity)


def _repayment_plans(credit: Payments) -> dict[Payment, Payment]:
    """A plan is one lender's instalments of about one size. Each is given with the smallest of its plan."""
    plans = {}
    for repayments in credit.where(lambda each: each.amount > 0).by_party():
        by_size = sorted(repayments, key=lambda each: each.amount)
        smallest = previous = by_size[0]
        for each in by_size:
            if each.amount > SAME_INSTALMENT_MULTIPLE * previous.amount:
                smallest = each
            plans[each], previous = smallest, each
    return plans


def _count_debts(credit: Payments, plans: dict[Payment, Payment]) -> int:
    loans = credit.where(lambda each: each.amount < 0)
    plans_running = {plans[each] for each in credit if each in plans}
    return max(len(credit.parties), len(loans), len(plans_running))


def debt_collectors(bucket: Bucket) -> Findings:
    for client, payments in bucket.paid_to(PartyKind.DEBT_COLLECTOR):
        recent = payments.in_last(RECENT_DAYS)
        if len(recent) >= COLLECTOR_PAYMENTS:
            yield Finding(Kind.COLLECTORS, client, f"Debt collection: {bucket.say.paid(recent)}", recent)


SIGNS = (returned_payments, missed_mortgage, stacked_credit, debt_collectors)
