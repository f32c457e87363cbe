"""The lives that the tour visits. Their days count back from the last, so they are the same on any date."""

from pipeline.simulation.private_bank import entries as e
from pipeline.simulation.private_bank.life import PLANNED, Life
from pipeline.simulation.private_bank.parties import brand
from pipeline.simulation.private_bank.story import HARMLESS, PROTECT, SOMEONE, Span, Story
from pipeline.simulation.sampling import Sampler, tidy

PAYEE = "Martin Reddick"


def a_new_friend(life: Life) -> Span:
    """Small sums at first, and then larger ones ever more often."""
    rng, friend, count = Sampler("friend"), brand(f"{PAYEE}=MR {PAYEE.upper()}"), 30
    days = [life.today - 2 - round(138 * (1 - step / (count - 1)) ** 1.5) for step in range(count)]
    for step, day in enumerate(days):
        pounds = life.month * 0.04 * 30 ** (step / count) * rng.uniform(0.75, 1.25)
        life.pay(friend, day, tidy(pounds))
    return days[0], days[-1]


def a_renovation(life: Life) -> Span:
    start, end = life.today - 150, life.today - 10
    builder, cost = brand("Hartwell Builders=HARTWELL BUILDERS LTD"), life.year * 0.6
    life.draw(start - 4, tidy(cost), tag=PLANNED)
    for stage, share in enumerate((0.1, 0.2, 0.25, 0.3, 0.15)):
        life.pay(builder, start + 35 * stage, tidy(cost * share), note=f"STAGE {stage + 1}", tag=PLANNED)
    return start, end


def long_lunches(life: Life) -> Span:
    rng, grill = Sampler("lunches"), brand("Linden Grill", 5812)
    days = [day for day, each in enumerate(life.dates.dates) if each.weekday() < 5 and rng.chance(0.85)]
    life.pay(grill, days, rng.around(life.month / 220, len(days)), e.CARD, account=life.card)
    return days[0], days[-1]


def funds_sold_for_a_stranger(life: Life) -> Span:
    start, end = life.today - 13, life.today - 9
    life.draw(start, 80_000, tag=PLANNED)
    life.pay(brand("Dominic Sayle=D SAYLE"), end, 80_000, tag=PLANNED)
    return start, end


SENT_ON = Story(funds_sold_for_a_stranger, PROTECT, SOMEONE, ("retiree",), wealth=(6, 8), single=True)
CAST = {
    "friend": ("SIM-000021", Story(a_new_friend, PROTECT, SOMEONE, ("retiree",), ages=(81, 84), single=True)),
    "renovation": ("SIM-000059", Story(a_renovation, HARMLESS, "Building work", ("executive",))),
    "lunches": ("SIM-000005", Story(long_lunches, HARMLESS, "A habit", ("partner",))),
    "card": ("SIM-000019", None),  # What matters is on a card that the book has not seen.
}
