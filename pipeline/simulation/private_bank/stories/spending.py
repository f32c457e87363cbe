"""Living beyond one's means and spending sprees, and the affordable spending that looks like them."""

from pipeline.simulation.private_bank import entries as e
from pipeline.simulation.private_bank.life import PLANNED, Life
from pipeline.simulation.private_bank.ordinary.occasions import HOTELS, christmas, holiday
from pipeline.simulation.private_bank.parties import LUXURY_SHOPS, brands, firm
from pipeline.simulation.private_bank.stories.strain import SALARIED, hand_to_mouth
from pipeline.simulation.private_bank.story import BEYOND_MEANS, HARMLESS, PROTECT, SPREES, Span, Story
from pipeline.simulation.sampling import tidy

HIGH_LIFE = (
    *LUXURY_SHOPS,
    *HOTELS,
    *brands("Annabel's=ANNABELS CLUB; Sexy Fish; Zuma=ZUMA RESTAURANT", 5812),
    *brands("Cartier; Boodles; Watches of Switzerland=WATCHES OF SWITZ", 5944),
)
MODEST = (0.1, 0.5)


def spend_at(
    life: Life, span: Span, total: float, count: int, shops: tuple[e.Party, ...], growth: float = 1
) -> Span:
    rng = life.rng
    for day, pounds in zip(rng.scatter(*span, count), rng.split(total, count, growth), strict=True):
        life.pay(rng.choice(shops), day, pounds, e.CARD, account=rng.choice((e.CURRENT, life.card)))
    return span


def _spend_up_to(life: Life, start: int, shortfall: float) -> Span:
    """Spend enough more that outgoings pass income by `shortfall` a year, drawn from the portfolio."""
    rng, years = life.rng, (life.today - start) / 365
    life.stop("saving", start=start)
    past_year = (x for x in life.entries if x.day > life.today - 365 and x.flow in (e.INCOME, e.SPENDING))
    extra = max(shortfall + sum(entry.pence for entry in past_year) / 100, 0)
    spend_at(life, (start, life.today), extra * years * 0.6, round(110 * years), HIGH_LIFE)
    days = life.dates.monthly_from(start)
    for trades in ("YACHT CHARTER|AVIATION|BLOODSTOCK", "CONCIERGE|POLO CLUB|LIVERY"):
        life.pay(firm(rng, trades), days, rng.around(extra * 0.2 / 12, len(days), 0.2))
    days = days[:: rng.randint(1, 2)]
    wanted = max(shortfall - life.client.drawdown, 0) * years / len(days)
    life.draw(days, [tidy(pounds) for pounds in rng.around(wanted, len(days), 0.15)])
    return start, life.today


def running_down_the_portfolio(life: Life) -> Span:
    return _spend_up_to(life, life.span(300, 460, ago=0)[0], life.client.assets / life.rng.uniform(1.3, 3.6))


def always_beyond_their_means(life: Life) -> Span:
    return _spend_up_to(life, 0, life.client.assets / life.rng.uniform(1.8, 4))


def sustainable_drawdown(life: Life) -> Span:
    return _spend_up_to(life, 0, life.client.assets * life.rng.uniform(0.025, 0.04))


def one_planned_outlay(life: Life) -> Span:
    rng, (start, end) = life.rng, life.span(7, 25, ago=80)
    price = tidy(life.client.assets * rng.uniform(0.12, 0.3))
    solicitors = firm(rng, "CONVEYANCING|SOLICITORS CLIENT AC", nameless=0)
    life.draw(start, price, tag=PLANNED)
    life.pay(solicitors, start + 1, price * 0.1, e.CHAPS, "DEPOSIT", PLANNED)
    life.pay(solicitors, end - 4, price * 0.9, e.CHAPS, "COMPLETION", PLANNED)
    return start, end


def _leave_no_reserves(life: Life, start: int) -> None:
    """Nothing stands behind the current account, so what follows overdraws it."""
    hand_to_mouth(life)
    life.floor = [life.month * life.rng.uniform(0.02, 0.2)] * len(life.floor)
    life.unaided_from = start


def a_burst_of_spending(life: Life) -> Span:
    rng, span = life.rng, life.span(6, 24, ago=25)
    _leave_no_reserves(life, span[0])
    return spend_at(life, span, life.month * rng.size(1.5, 4), rng.randint(15, 45), LUXURY_SHOPS)


def a_rise_that_bites(life: Life) -> Span:
    rng, span = life.rng, life.span(80, 170, ago=3)
    _leave_no_reserves(life, span[0])
    total = life.month * rng.size(0.6, 1.3) * (span[1] - span[0]) / 30
    return spend_at(life, span, total, rng.randint(45, 110), HIGH_LIFE, rng.size(1.5, 4))


def pay_day_sprees(life: Life) -> Span:
    rng = life.rng
    pay_days = [entry.day for entry in life.tagged("pay")][-rng.randint(4, 7) :]
    _leave_no_reserves(life, pay_days[0])
    for day in pay_days:
        spend_at(life, (day, day + 3), life.month * rng.uniform(0.55, 1), rng.randint(6, 12), LUXURY_SHOPS)
    return pay_days[0], pay_days[-1] + 3


def a_holiday_paid_in_advance(life: Life) -> Span:
    booked = life.today - life.rng.randint(5, 60)
    holiday(life, life.today + life.rng.randint(30, 120), life.year * life.rng.size(0.1, 0.25), booked)
    return booked, life.today


def a_generous_christmas(life: Life) -> Span:
    cost, days = life.month * life.rng.size(0.5, 1.2), life.dates.monthly(23, months=(12,))
    for day in days:
        for _ in range(3):
            christmas(life, day, cost * life.rng.uniform(0.28, 0.4))
    return days[-1] - 24, days[-1]


def the_same_season_as_last_year(life: Life) -> Span:
    rng, (start, end) = life.rng, life.span(25, 60)
    cost, shops = life.month * rng.size(0.7, 1.6), tuple(rng.sample(HIGH_LIFE, 6))
    for ago in range(0, start, 364):
        spend_at(life, (start - ago, end - ago), cost * rng.uniform(0.85, 1.15), rng.randint(20, 30), shops)
    return start, end


STORIES = (
    Story(running_down_the_portfolio, PROTECT, BEYOND_MEANS, wealth=(1.5, 4)),
    Story(always_beyond_their_means, PROTECT, BEYOND_MEANS, ("retiree", "heir"), (2.5, 7)),
    Story(sustainable_drawdown, HARMLESS, BEYOND_MEANS, ("retiree", "heir")),
    Story(one_planned_outlay, HARMLESS, BEYOND_MEANS),
    Story(a_burst_of_spending, PROTECT, SPREES, SALARIED, MODEST),
    Story(a_rise_that_bites, PROTECT, SPREES, SALARIED, MODEST),
    Story(pay_day_sprees, PROTECT, SPREES, SALARIED, MODEST),
    Story(a_holiday_paid_in_advance, HARMLESS, SPREES),
    Story(a_generous_christmas, HARMLESS, SPREES),
    Story(the_same_season_as_last_year, HARMLESS, SPREES),
)
