"""Life events that call for getting in touch, all within the last six months."""

from .life import DAYS, INCOME, INVESTED, OTHER_IN, story


@story("event", "A funeral or probate", work="retired")
def funeral(life):
    life.pay(life.onset + 40, life.rng.uniform(8000, 14000) * life.scale, "funeral")


@story("event", "A funeral or probate")
def probate(life):
    for day in life.days(2):
        life.pay(day, life.sum(0.2, 0.5), "probate")


@story("event", "Pay giving way to a pension", work="employed", age=66)
def retirement(life):
    life.stop(life.onset, "employer", "retirement")
    life.series(life.monthly(start=life.onset), life.sum(0.5, 0.65), "credit", "pension", flow=INCOME)
    life.series(life.monthly(start=life.onset), 2300 * life.scale, "credit", "state_pension", flow=INCOME)


@story("event", "A new child", work="employed", age=36)
def new_child(life):
    for day in life.days(9):
        life.buy(day, life.sum(0.01, 0.07), "baby")
    for day in life.days(2, life.onset + 30):
        life.pay(day, life.sum(0.04, 0.12), "birth")
    if "benefit" in life.region.roles:
        life.series(life.monthly(start=life.onset + 50), 215 * life.scale, "credit", "benefit", flow=INCOME)


@story("event", "Family-law fees or maintenance", work="employed")
def family_law(life):
    for day in life.days(3):
        life.pay(day, life.sum(0.2, 0.5, 50), "family_law")


@story("event", "Family-law fees or maintenance", work="employed")
def maintenance(life):
    days, former = life.monthly(1, start=life.onset), life.person(last=life.last)
    life.series(days, -life.sum(0.15, 0.2, 100), "person_standing", "maintenance", former)


@story("event", "Care fees starting", work="retired", age=86)
def care_fees(life):
    life.series(life.monthly(start=life.onset), -8200 * life.scale, "bill", "care", vary=0.04)


@story("event", "A windfall")
def inheritance(life):
    life.add(life.onset + life.rng.randint(0, 90), life.sum(15, 45), "wire_in", "inheritance", flow=OTHER_IN)


@story("event", "A windfall", mortgage=False)
def house_sold(life):
    life.add(life.onset + life.rng.randint(0, 90), life.sum(35, 70), "wire_in", "sale", flow=OTHER_IN)


@story("event", "Large sums leaving for another manager")
def another_manager(life):
    for day in life.days(3):
        life.pay(day, life.sum(8, 18, 10000), "rival", flow=INVESTED)


@story("event", "One very large payment to an unknown firm", savings=0)
def unknown_firm(life):
    life.pay(life.onset + life.rng.randint(0, 90), life.sum(7, 12, 500), "unknown_firm")


@story("event", "Accounts gone silent")
def silence(life):
    life.end = DAYS - life.rng.randint(90, 130)
