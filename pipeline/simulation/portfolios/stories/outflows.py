"""Money going to someone, withdrawals beyond a client's means, and the outflows that look like them."""

from pipeline.simulation.portfolios.portfolio import Portfolio
from pipeline.simulation.portfolios.story import HARM, LOOK_ALIKE, Story
from pipeline.simulation.private_bank import story as bank
from pipeline.simulation.private_bank.life import PLANNED, Life
from pipeline.simulation.private_bank.parties import firm, person
from pipeline.simulation.private_bank.story import BEYOND_MEANS, SOMEONE
from pipeline.simulation.sampling import tidy


def _draw_monthly(p: Portfolio, start: int, rate: float) -> None:
    p.stop("saving")
    p.stop("drawdown", start=start)
    p.on(p.monthly(start), p.withdraw, tidy(p.size * rate / 12))


def sold_and_paid_to_a_new_person(p: Portfolio) -> None:
    rng, payee, count = p.rng, person(p.rng).texts[0], p.rng.randint(2, 7)
    days, total = rng.scatter(p.ago(45, 150), p.ago(2, 25), count), p.size * rng.size(0.08, 0.35)
    for day, pounds in zip(days, rng.split(total, count, rng.size(1, 4)), strict=True):
        p.on(day, p.pay, payee, tidy(pounds))


def sold_and_paid_to_a_new_firm(p: Portfolio) -> None:
    payee = firm(p.rng, "CAPITAL|GLOBAL TRADING|VENTURES").texts[0]
    p.on(p.ago(3, 50), p.pay, payee, tidy(p.size * p.rng.size(0.12, 0.45)))


def sold_and_sent_on_through_the_bank(life: Life) -> bank.Span:
    rng, (start, end) = life.rng, life.span(2, 6)
    pounds = tidy(life.client.assets * rng.size(0.06, 0.3))
    life.draw(start, pounds, tag=PLANNED)
    life.pay(person(rng), end, pounds, tag=PLANNED)
    return start, end


def a_regular_drawdown(p: Portfolio) -> None:
    _draw_monthly(p, p.ago(90, 300), p.rng.uniform(0.03, 0.05))


def a_withdrawal_to_their_own_account(p: Portfolio) -> None:
    p.on(p.ago(3, 60), p.withdraw, tidy(p.size * p.rng.size(0.05, 0.15)))


def tax_paid_from_the_portfolio(p: Portfolio) -> None:
    p.on(p.ago(3, 60), p.pay, "HMRC SELF ASSESSMENT", tidy(p.size * p.rng.size(0.04, 0.15)))


def drawing_too_much(p: Portfolio) -> None:
    _draw_monthly(p, p.ago(365, 700), p.rng.uniform(0.19, 0.3))


def ever_larger_withdrawals(p: Portfolio) -> None:
    rng, count = p.rng, p.rng.randint(5, 10)
    days, total = rng.scatter(p.ago(90, 200), p.ago(2, 15), count), p.size * rng.uniform(0.2, 0.45)
    p.stop("saving")
    for day, pounds in zip(days, rng.split(total, count, 3), strict=True):
        p.on(day, p.withdraw, tidy(pounds))


def drawing_a_few_per_cent(p: Portfolio) -> None:
    _draw_monthly(p, 0, p.rng.uniform(0.03, 0.05))


def one_large_planned_outlay(p: Portfolio) -> None:
    p.on(p.ago(10, 300), p.withdraw, tidy(p.size * p.rng.uniform(0.2, 0.4)))


STORIES = (
    Story(sold_and_paid_to_a_new_person, HARM, SOMEONE),
    Story(sold_and_paid_to_a_new_firm, HARM, SOMEONE),
    Story(a_regular_drawdown, LOOK_ALIKE, SOMEONE, unbanked=True),
    Story(a_withdrawal_to_their_own_account, LOOK_ALIKE, SOMEONE, unbanked=True),
    Story(tax_paid_from_the_portfolio, LOOK_ALIKE, SOMEONE),
    Story(drawing_too_much, HARM, BEYOND_MEANS, unbanked=True),
    Story(ever_larger_withdrawals, HARM, BEYOND_MEANS, unbanked=True),
    Story(drawing_a_few_per_cent, LOOK_ALIKE, BEYOND_MEANS, unbanked=True),
    Story(one_large_planned_outlay, LOOK_ALIKE, BEYOND_MEANS, unbanked=True),
)
# A story for the bank to tell. The portfolio follows, by selling what the withdrawal needs.
THROUGH_THE_BANK = bank.Story(sold_and_sent_on_through_the_bank, bank.PROTECT, SOMEONE)
