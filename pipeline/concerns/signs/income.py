"""Income that stops: a concern if nothing takes its place, and otherwise an event."""

from collections import defaultdict
from itertools import pairwise
from math import fsum
from statistics import fmean, median

from pipeline.concerns.bucket import Bucket
from pipeline.concerns.client import Client
from pipeline.concerns.finding import Finding, Findings
from pipeline.concerns.model import EventKind, Kind
from pipeline.concerns.payments import Payments, days, merged
from pipeline.concerns.periods import MONTH_DAYS, RECENT_DAYS, WEEK_DAYS, YEAR_DAYS
from pipeline.concerns.severity import severity_of
from pipeline.core.flows import Flow, PartyKind
from pipeline.core.steps import one_of

LATE_DAYS = 20  # Beyond the longest wait that this income has had.
FEWEST_PAY_DAYS = 4
LATEST_PAY_DAYS = 12  # Only so many are looked at.
HALF_MONTH_DAYS = 15
MAIN_INCOME_SHARE = 0.4
REPLACED_SHARE = 0.5  # Of the income that was lost.
PENSION_AGE_YEARS = 55
FIRST_PAY_MONTHS = 2  # Of the income that was lost. A firm's lone payment of any more is not pay.
EVIDENCE_DAYS = 90  # The payments that are shown with the concern.


def income_stopped(bucket: Bucket) -> Findings:
    """Payers who are all overdue, and who together brought a main share of the income."""
    say = bucket.say
    overdue = _overdue_payers(bucket)
    flows = one_of([Flow.INCOME, Flow.FROM_INVESTMENTS, Flow.OTHER_IN])
    receipts = bucket.of_clients(overdue, f"flow IN {flows}")
    for client, payers in overdue.items():
        stopped, by_flow = merged(payers), receipts[client].grouped_by(lambda each: each.flow)
        last, lost_a_day = stopped.last, _daily_income_lost(payers)
        others = by_flow[Flow.INCOME].without(stopped.parties)
        known_days = min(YEAR_DAYS, (last.date - client.first_date).days + 1)
        others_a_day = others.before(last).since(last.date - days(YEAR_DAYS - 1)).total / known_days
        if lost_a_day < MAIN_INCOME_SHARE * (lost_a_day + others_a_day):
            continue

        first_pay = _could_be_first_pay(by_flow[Flow.OTHER_IN], lost_a_day).without(stopped.parties)
        new = _from_new_payers(merged([others, first_pay]), max(payers, key=_usual_daily_income))
        pension = _pension_among(client, new)
        has_retired = pension and last.kind != PartyKind.PENSION
        has_new_payer = new and new.total / (new.first.days_ago + MONTH_DAYS) >= REPLACED_SHARE * lost_a_day
        is_made_up = others.after(last).total / last.days_ago - others_a_day >= REPLACED_SHARE * lost_a_day

        final, a_month = Payments([last]), say.money(lost_a_day * MONTH_DAYS)
        lost = f"About {a_month} a month from {say.who(stopped)} last arrived {say.when(final)}"
        if has_retired:
            reason = f"{lost}; a pension has paid {say.money(pension.total)} since"
            yield Finding(EventKind.RETIREMENT, client, reason, final)
        elif has_new_payer:
            reason = f"{lost}; {_paid_since(bucket, new)}"
            yield Finding(EventKind.NEW_EMPLOYER, client, reason, final)
        elif not is_made_up:
            drawn = by_flow[Flow.FROM_INVESTMENTS].after(last).total
            instead = "nothing has taken its place"
            if drawn:
                instead = f"{say.money(drawn)} has come from investments since"
            elif new:
                instead = _paid_since(bucket, new)
            yield Finding(
                Kind.INCOME_STOPPED,
                client,
                f"{lost}; {instead}",
                stopped.since(last.date - days(EVIDENCE_DAYS - 1)),
                amount=0,  # What might have come is no money that moved.
                period=(last.date, client.last_date),
                rate=lost_a_day * WEEK_DAYS,
                severity=severity_of(client, lost_a_day * last.days_ago, lost_a_day * WEEK_DAYS),
            )


def _overdue_payers(bucket: Bucket) -> dict[Client, list[Payments]]:
    """By client, the latest payments of each payer who has kept them waiting well beyond their longest wait."""
    overdue = defaultdict(list)
    has_paused = f"""
        min(days_ago) > {MONTH_DAYS + LATE_DAYS} AND min(days_ago) < {RECENT_DAYS}
        AND count(DISTINCT date) >= {FEWEST_PAY_DAYS}
    """
    for client, income in bucket.by_party(f"flow = '{Flow.INCOME}'", has_paused):
        latest = income.since(income.dates[-LATEST_PAY_DAYS:][0])
        waits = pairwise([*(each.days_ago for each in latest), client.seen_until(income)])
        *earlier, waited = (client.longest_seen(latest, *wait) for wait in waits)
        if waited > max(earlier) + LATE_DAYS and client.has_statements(months_ago=1):
            overdue[client].append(latest)
    return overdue


def _daily_income_lost(payers: list[Payments]) -> float:
    """What they paid side by side with the largest. One job after another is lost only once."""
    main = max(payers, key=_usual_daily_income)
    beside = [
        each for each in payers if each.first.date <= main.last.date and main.first.date <= each.last.date
    ]
    return fsum(map(_usual_daily_income, beside))


def _could_be_first_pay(received: Payments, lost_a_day: float) -> Payments:
    """A new employer's text need not say that it is pay, and one payment shows no rhythm."""
    most = FIRST_PAY_MONTHS * MONTH_DAYS * lost_a_day
    return received.of_kind(PartyKind.BUSINESS, PartyKind.BILL).where(lambda each: -each.net <= most)


def _paid_since(bucket: Bucket, new: Payments) -> str:
    who = "other payers have" if len(new.parties) > 1 else "another payer has"
    return f"{who} paid {bucket.say.money(new.total)} since"


def _usual_daily_income(income: Payments) -> float:
    """From the median month, which a bonus does not move. For income that is not monthly, from the average one."""
    by_month = income.grouped_by(
        lambda each: ((income.last.date - each.date).days + HALF_MONTH_DAYS) // MONTH_DAYS
    )
    months = [-fsum(each.amount for each in by_month.get(month, [])) for month in range(max(by_month) + 1)]
    return (median(months) or fmean(months)) / MONTH_DAYS


def _from_new_payers(others: Payments, stopped: Payments) -> Payments:
    """Those that began no more than a month before the old income's last payment."""
    known = others.where(lambda each: each.date < stopped.last.date - days(MONTH_DAYS)).parties
    return others.without(known)


def _pension_among(client: Client, income: Payments) -> Payments:
    """An insurer's payments seldom say that they are a pension."""
    if client.age >= PENSION_AGE_YEARS:
        return income.of_kind(PartyKind.PENSION, PartyKind.BILL)
    return income.of_kind(PartyKind.PENSION)


SIGNS = (income_stopped,)
