"""Money leaving a portfolio: for someone new, or faster than it can last."""

from statistics import median

from pipeline.concerns.bucket import IN_PAST_YEAR, IS_NAMED, is_paid_to
from pipeline.concerns.doubts import IS_UNIDENTIFIED
from pipeline.concerns.finding import Finding, Findings
from pipeline.concerns.model import Kind
from pipeline.concerns.payments import Payments, days, merged
from pipeline.concerns.periods import (
    HALF_YEAR_DAYS,
    MONTH_DAYS,
    QUARTER_DAYS,
    WEEK_DAYS,
    YEAR_DAYS,
    YEAR_WEEKS,
)
from pipeline.concerns.portfolio.book import IS_SELL, Portfolio, Portfolios, is_one_of, sales_in
from pipeline.concerns.severity import severity_of, severity_of_loss, severity_of_runway
from pipeline.concerns.signs.to_someone import PURCHASE_PAYMENTS, STAGE_DAYS, UNEXPLAINED
from pipeline.core import formats
from pipeline.core.activity import Activity
from pipeline.core.flows import PartyKind

# Sold and sent.
SENT_SHARE = 0.04  # Of the client's wealth, to one payee.
SENT_ON_DAYS = 14  # From a withdrawal to the bank's payment.
SOLD_DAYS = 45  # From a sale.
FUNDED_SHARE = 0.5  # Of what was sent.
COVERED_SHARE = 0.9  # Of a payment. Once so much is accounted for, no earlier sale is looked for.

# Drawn down.
# In different weeks. The larger ones count as the least of these, since a few outlays are planned.
DRAWINGS = 4
DRAWN_SHARE = 0.1  # Of the client's wealth.
LARGE_MULTIPLE = 2  # Of the usual withdrawal.
ABOUT_YEARS = 0.5  # So that "about five years" is within five.
DRAWING_DAYS = 42  # From the first to the last. One outlay can be paid in parts.


def sold_and_sent(book: Portfolios) -> Findings:
    """Investments sold, and the money sent to a new payee: from the portfolio, or soon after through the bank."""
    say = book.say
    large: dict[Portfolio, list[Payments]] = {}
    for client, sent in book.bucket.by_party(
        "true", f"sum(net) >= {SENT_SHARE} * any_value(wealth)", _TO_NEW_PAYEES
    ):
        large.setdefault(book.portfolios[client.key], []).append(sent)
    activity_rows = book.of(large, f"{IS_SELL} OR {is_one_of(Activity.WITHDRAWAL, Activity.PAYMENT)}")
    for portfolio, payees in large.items():
        own_rows, funded = {each.row for each in activity_rows[portfolio]}, []
        for sent in payees:
            through_the_bank = Payments(each for each in sent if each.row not in own_rows)
            is_everyday = through_the_bank == sent and _is_everyday_banking(book, portfolio, sent)
            if not is_everyday and (
                behind := _what_paid_for(sent, through_the_bank, activity_rows[portfolio])
            ):
                funded.append((sent, behind))
        if not funded:
            continue
        client, sent = portfolio.client, merged(sent for sent, _ in funded)
        behind = merged(behind for _, behind in funded)
        reason = (
            f"{say.paid(sent)}, none paid before, just after {say.money(sales_in(behind).total)} "
            "of investments was sold"
        )
        share = sent.total / (portfolio.wealth + sent.total)
        severity = max(severity_of(client, sent.total, 0), severity_of_loss(share))
        yield Finding(Kind.SOLD_AND_SENT, client, reason, sent, behind=behind, usual=0, severity=severity)


def _is_everyday_banking(book: Portfolios, portfolio: Portfolio, sent: Payments) -> bool:
    """Someone who lives on their portfolio sells before every bill, and before each of a builder's invoices."""
    is_small = sent.total < book.bucket.limits.large_months * portfolio.client.usual_month
    is_in_stages = len(sent) > PURCHASE_PAYMENTS and median(sent.gaps_in_days) >= STAGE_DAYS
    return is_small or (is_in_stages and not sent.of_kind(PartyKind.PERSON))


def _what_paid_for(sent: Payments, through_the_bank: Payments, activity_rows: Payments) -> Payments:
    """The sales, and any withdrawals that took their money to the bank. None, if they came to too little."""
    withdrawn = _just_before(through_the_bank, activity_rows.of_kind(Activity.WITHDRAWAL), SENT_ON_DAYS)
    sold = _just_before(sent, sales_in(activity_rows), SOLD_DAYS)
    left_the_portfolio = sent.total - through_the_bank.total + withdrawn.total
    is_funded = min(left_the_portfolio, sold.total) >= FUNDED_SHARE * sent.total
    return merged([sold, withdrawn]) if is_funded else Payments()


def _just_before(sent: Payments, raised: Payments, within_days: int) -> Payments:
    """For each payment, the latest days' rows that cover it."""
    found, unused = [], raised.grouped_by(lambda each: each.date)
    spare = 0.0
    for each in sent:
        first = each.date - days(within_days)
        for day in sorted((day for day in unused if first <= day <= each.date), reverse=True):
            if spare < COVERED_SHARE * each.net:
                found.append(unused.pop(day))
                spare += found[-1].total
        spare = max(spare - each.net, 0)
    return merged(found)


def drawn_down(book: Portfolios) -> Findings:
    """Withdrawals, less deposits, at a pace that would soon use up the portfolio and cash at the bank."""
    limit_years, say = book.bucket.limits.runway_years, book.say
    cash = f"{is_one_of(Activity.WITHDRAWAL, Activity.PAYMENT, Activity.DEPOSIT)} AND amount != 0"
    enough = f"sum(greatest(net, 0)) FILTER ({IN_PAST_YEAR}) > {DRAWN_SHARE} * any_value(wealth)"
    for portfolio, flows in book.by_client(cash, enough).items():
        for period in (QUARTER_DAYS, HALF_YEAR_DAYS, YEAR_DAYS):
            pace = _yearly_pace(portfolio, flows.in_last(period), period)
            if not (portfolio.is_sized and pace and portfolio.wealth / pace <= limit_years + ABOUT_YEARS):
                continue
            drawn, years_left = _unusual_withdrawals(flows.paid_out, period), portfolio.wealth / pace
            days_before = portfolio.history_days - drawn.first.days_ago
            earlier = flows.paid_out.before(drawn.first)
            usual = earlier.total * drawn.span_days / days_before if days_before >= QUARTER_DAYS else None
            has_risen = usual is not None and drawn.total >= book.bucket.limits.rise * usual
            a_month = say.money((usual or 0) / drawn.span_days * MONTH_DAYS)
            before = "" if not has_risen else f" (usually {a_month} a month)" if usual else " (none before)"
            yield Finding(
                Kind.DRAWN_DOWN,
                portfolio.client,
                f"{say.paid(drawn, 'drawn', 'withdrawal')}{before}; at a pace of {say.money(pace)} a year, "
                f"known wealth of {say.money(portfolio.wealth)} would last {formats.duration(years_left)}",
                drawn,
                usual=usual,
                rate=pace / YEAR_WEEKS,
                severity=max(
                    severity_of_runway(years_left, limit_years),
                    severity_of_loss(drawn.total / (portfolio.wealth + drawn.total)),
                ),
            )
            break


def _unusual_withdrawals(drawn: Payments, period: int) -> Payments:
    """The period's withdrawals or, where a run of large ones lies on top of a regular drawdown, that run."""
    recent, earlier = drawn.in_last(period), drawn[: len(drawn) - len(drawn.in_last(period))]
    usual = median(each.net for each in earlier) if earlier else 0
    runs = (
        drawn.in_last(YEAR_DAYS)
        .where(lambda each: each.net > LARGE_MULTIPLE * usual)
        .split_at_pauses(DRAWING_DAYS)
    )
    return runs[-1] if runs and runs[-1].total >= COVERED_SHARE * recent.total else recent


def _yearly_pace(portfolio: Portfolio, flows: Payments, period: int) -> float:
    """Zero unless there were many withdrawals, over some time, of a fair part of their wealth."""
    drawn = flows.paid_out
    weeks = drawn.grouped_by(lambda each: each.days_ago // WEEK_DAYS).values()
    sums = sorted((own.total for own in weeks), reverse=True)
    if (
        len(sums) < DRAWINGS
        or drawn.span_days < DRAWING_DAYS
        or drawn.last.days_ago > QUARTER_DAYS + MONTH_DAYS
    ):
        return 0
    paid_in = flows.where(lambda each: each.net < 0).total
    steady = sum(min(each, sums[DRAWINGS - 1]) for each in sums) - paid_in
    is_large = steady > DRAWN_SHARE * portfolio.wealth
    return steady * YEAR_DAYS / min(period, portfolio.history_days) if is_large else 0


# A firm counts if its trade is unknown.
_UNEXPLAINED = [kind for kind in UNEXPLAINED if kind != PartyKind.BUSINESS]
_IS_FROM_THE_PORTFOLIO = f"row IN (SELECT row FROM entries WHERE activity = '{Activity.PAYMENT}')"
# Another manager is sent a transfer. A payment to an unknown firm with "Investments" in its name is something else.
_SOUNDS_LIKE_A_FUND = f"""(
    {_IS_FROM_THE_PORTFOLIO}
    AND row IN (SELECT row FROM ledger WHERE kind = '{PartyKind.INVESTMENT}' AND source = 'words')
)"""
# A payee is new against the portfolio's past or the bank's, whichever the payment is in.
_TO_NEW_PAYEES = f"""(
    SELECT payments.*, wealth
    FROM payments JOIN party_totals USING (client, party_id) JOIN portfolio_baselines AS own USING (client)
        JOIN baselines USING (client)
    WHERE {IS_NAMED} AND net > 0 AND ({is_paid_to(*_UNEXPLAINED)} OR {IS_UNIDENTIFIED} OR {_SOUNDS_LIKE_A_FUND})
        AND party_first_date > today - {YEAR_DAYS}
        AND party_first_date >= {QUARTER_DAYS} + if({_IS_FROM_THE_PORTFOLIO}, own.first_date, baselines.first_date)
)"""

SIGNS = (sold_and_sent, drawn_down)
