"""Chasing losses. Each sentence says what came back."""

from pipeline.concerns.bucket import Bucket
from pipeline.concerns.client import Client
from pipeline.concerns.finding import Finding, Findings
from pipeline.concerns.model import Kind
from pipeline.concerns.payments import Payments, days, merged
from pipeline.concerns.periods import MONTH_WEEKS, RECENT_DAYS
from pipeline.core.flows import PartyKind

EPISODE_PAUSE_DAYS = 91  # A longer pause ends an episode.
POINTS_PER_WEEK = 2  # The severity of gambling or credit, for each usual week's spending that it comes to.
TICKETS_PER_WEEK = 50  # Lottery tickets that an ordinary week's spending is taken to buy.
AFFORDABLE_BETS_MONTHS = 0.5
WALLET_PAYMENTS = 10
SAVING_PLAN_SHARE = 0.25  # Of a month's means. A level monthly purchase under this is saving.


def heavy_gambling(bucket: Bucket) -> Findings:
    """Weeks of bets that are large beside a usual week. It needs no past, and no habit or winnings excuse it."""
    limits, say = bucket.limits, bucket.say
    for client, gambling in bucket.payments_with(PartyKind.GAMBLING):
        bets = gambling.paid_out
        if not (recent := bets.in_last(RECENT_DAYS)):
            continue
        usual_week = usual_week_or_income(client, recent)
        weeks = recent.grouped_by(lambda bet: bet.date - days(bet.date.weekday())).values()
        in_heavy_weeks = merged(week for week in weeks if week.total > limits.gambling_share * usual_week)
        for episode in in_heavy_weeks.split_at_pauses(EPISODE_PAUSE_DAYS):
            is_heavy = episode.total >= limits.marker_weeks * usual_week
            if is_heavy and not _is_affordable_betting(bucket, client, episode):
                came_back = _came_back(bucket, episode, gambling)
                before = say.before(client, episode, bets.before(episode.first))
                yield Finding(
                    Kind.GAMBLING,
                    client,
                    f"Gambling: {say.paid(episode)}; {came_back}; {before}",
                    episode,
                    usual=client.usual_for(episode, bets),
                    severity=POINTS_PER_WEEK * episode.total / usual_week,
                )


def heavy_wallet_funding(bucket: Bucket) -> Findings:
    return _heavy_funding(bucket, Kind.WALLETS, WALLET_PAYMENTS, PartyKind.WALLET)


def heavy_trading_funding(bucket: Bucket) -> Findings:
    fewest = bucket.limits.repeated_payments - 1
    return _heavy_funding(bucket, Kind.TRADING, fewest, PartyKind.CRYPTO, PartyKind.TRADING)


def usual_week_or_income(client: Client, payments: Payments) -> float:
    """An account that is used for nothing else has no usual week, so a week's income stands in.

    Without income, the smallest payment does, unless all are one price, as lottery tickets are.
    """
    if client.usual_week > 0:
        return client.usual_week
    if client.monthly_income > 0:
        return client.monthly_income / MONTH_WEEKS
    prices = {abs(each.amount) for each in payments}
    is_a_ticket = len(payments) > 1 and len(prices) == 1
    return min(prices) * TICKETS_PER_WEEK if is_a_ticket else min(prices)


def _heavy_funding(bucket: Bucket, kind: Kind, fewest: int, *parties: PartyKind) -> Findings:
    """Large payments to these kinds of party that are new or have risen, unless they are a saving plan."""
    limits, say = bucket.limits, bucket.say
    for client, in_and_out in bucket.payments_with(*parties):
        paid = in_and_out.paid_out
        rise = client.rise_in(paid, limits.rise) if client.has_paid(paid, limits.venture_months) else None
        if not rise:
            continue
        funding, stream = rise.payments, rise.payments.stream
        is_light = len(funding) < fewest or funding.total < limits.venture_months * client.usual_month
        is_saving = stream and stream.is_level and stream.a_month < SAVING_PLAN_SHARE * client.usual_month
        if not is_light and not is_saving:
            came_back = _came_back(bucket, funding, in_and_out)
            reason = f"{say.paid(funding)}; {came_back}; {say.before(client, funding, rise.earlier)}"
            yield Finding(kind, client, reason, funding, usual=rise.usual)


def _is_affordable_betting(bucket: Bucket, client: Client, bets: Payments) -> bool:
    """Race days: a small part of the client's means, with ample cash behind it."""
    return (
        bets.total < AFFORDABLE_BETS_MONTHS * client.usual_month
        and bets.total < bucket.limits.affordable_share * client.wealth
        and client.cash > 0
    )


def _came_back(bucket: Bucket, staked: Payments, in_and_out: Payments) -> str:
    back = in_and_out.since(staked.first.date).where(lambda each: each.net < 0)
    return f"{bucket.say.money(back.total) if back else 'nothing'} came back"


SIGNS = (heavy_gambling, heavy_wallet_funding, heavy_trading_funding)
