"""Planted harms, all within the last six months."""

from .life import BORROWED, DAYS, INVESTED, MONTHS, OTHER_IN, story

SOMEONE, LOSSES, STRAIN = "Money going to someone", "Chasing losses", "Under strain"
BEYOND, SPREES = "Beyond their means", "Spending sprees"


def rising(life, role, party):
    for step, day in enumerate(life.days(life.rng.randint(6, 9))):
        life.pay(day, life.sum(0.1 * 1.4**step, 0.12 * 1.4**step, 100), role, party)


def splurge(life, days, months):
    for day in days:
        role = life.rng.choice(["luxury", "luxury", "clothes", "online", "home"])
        life.buy(day, life.sum(0.4, 1.6) * months / len(days), role)


@story("harm", SOMEONE)
def rising_to_a_person(life):
    rising(life, "stranger", life.person())


@story("harm", SOMEONE)
def rising_to_a_name_like_a_known_one(life):
    last = life.rng.choice([n for n in life.region.words["last"] if n != life.last])
    known = life.person(last=last, full=True)
    life.series(life.monthly(), -life.sum(0.02, 0.03, 10), "person_out", "cleaner", known)
    near = sorted(life.region.words["last"], key=lambda n: (n in (last, life.last), n[:3] != last[:3]))[0]
    firsts = sorted(life.region.words["first"], key=lambda n: (n in known.name, n[0] != known.name[0]))
    rising(life, "stranger", life.person(firsts[0], near, full=True))


@story("harm", SOMEONE, work="retired")
def rising_to_a_trader(life):
    rising(life, "trader", life.firm("trader"))


@story("harm", SOMEONE, savings=16)
def savings_sent_on(life):
    start = life.onset + life.rng.randint(0, 80)
    for day in (start, start + 4, start + 9):
        amount = life.sum(2, 4, 1000)
        life.from_savings(day, amount)
        life.pay(day + 1, amount - 200, "stranger", life.person())


@story("harm", SOMEONE, savings=22)
def savings_to_one_person(life):
    day, amount = life.onset + life.rng.randint(0, 90), life.sum(10, 16, 5000)
    life.from_savings(day, amount)
    life.pay(day + 1, amount, "stranger", life.person())


@story("harm", SOMEONE)
def remittances(life):
    for day in life.days(20):
        life.buy(day, life.sum(0.06, 0.16, 50) + 4.9, "remittance", life.usual("remittance"))


@story("harm", SOMEONE, work="retired")
def gift_cards(life):
    for day in life.days(36, life.onset + 50):
        life.buy(day, life.rng.choice([400, 500, 500, 1000]), "gift_cards")


@story("harm", SOMEONE, work="retired")
def maximum_cash(life):
    start = life.onset + life.rng.randint(0, 60)
    life.series(life.rng.sample(range(start, start + 45), 28), -1000, "atm", "cash", life.me)


@story("harm", SOMEONE, work="retired")
def same_bill_again(life):
    amount, party, invoice = life.sum(0.3, 0.5), life.firm("repairs"), life.digits(5)
    for step in range(5):
        life.pay(
            life.onset + 50 + step * 7 + life.rng.randint(0, 3), amount, "repairs", party, invoice=invoice
        )


@story("harm", LOSSES)
def gambling(life, wallet=False):
    for step, day in enumerate(life.days(60)):
        party = life.firm("gambling")
        life.buy(
            day, life.sum(0.02, 0.06 + step / 400, 50), "gambling", party, wallet=wallet, account="current"
        )
        if step % 12 == 5:
            life.add(day + 2, life.sum(0.05, 0.2, 10), "refund", "gambling", party, OTHER_IN, wallet=wallet)


@story("harm", LOSSES)
def gambling_through_a_wallet(life):
    gambling(life, wallet=True)


@story("harm", LOSSES)
def crypto(life, role="crypto"):
    for step, day in enumerate(life.days(15)):
        life.add(day, -life.sum(0.15, 0.3 + step / 20, 500), "bill", role, flow=INVESTED)
    life.add(life.onset + 60, life.sum(0.1, 0.3), "credit", role, flow=INVESTED)


@story("harm", LOSSES)
def leveraged_trading(life):
    crypto(life, "cfd")


@story("harm", STRAIN, tight=True, savings=0, mortgage=False, payday=1)
def returned_payments(life):
    life.ceiling, life.bounces = lambda month: 0.12, ("energy", "phone", "insurer", "health")


@story("harm", STRAIN, tight=True, savings=0, mortgage=True, payday=1)
def missed_mortgage(life):
    life.ceiling, life.bounces = lambda month: 0.05 if month else 0.7, ("mortgage",)


@story("harm", STRAIN, tight=True, savings=0)
def deepening_overdraft(life):
    life.ceiling = lambda month: -0.1 - 0.3 * month


@story("harm", STRAIN, tight=True, savings=5, payday=1, drains=True)
def cash_all_but_gone(life):
    life.ceiling = lambda month: 0.55


@story("harm", STRAIN, tight=True, savings=0)
def costly_loans_and_collectors(life):
    life.ceiling = lambda month: 0.6
    for day in life.days(4, end=DAYS - 40):
        lender, amount = life.firm("costly_lender"), life.sum(0.1, 0.25, 100)
        life.add(day, amount, "credit", "loan_paid_out", lender, BORROWED)
        life.series(range(day + 14, day + 70, 14), -amount * 0.33, "debit", "costly_lender", lender)
    for day in life.monthly(start=life.onset + 20):
        life.pay(day, life.sum(0.04, 0.1), "collector")


@story("harm", STRAIN, tight=True, savings=2.5)
def income_stopped(life):
    life.stop(life.onset, "employer")


@story("harm", BEYOND, years_left=2.2)
def spending_the_portfolio(life):
    splurge(life, life.days(70, 0, life.onset), 14)
    splurge(life, life.days(40), 9)
    life.series(life.monthly(start=life.onset), -life.sum(0.3, 0.5), "card", "hotel", vary=0.4)


@story("harm", BEYOND, years_left=2.5, work="retired")
def retired_on_too_much(life):
    spending_the_portfolio(life)


@story("harm", SPREES, tight=True, savings=4.5)
def burst(life):
    start = DAYS - life.rng.randint(25, 70)
    splurge(life, life.days(32, start, start + 14), 4.5)


@story("harm", SPREES, tight=True, savings=5)
def steep_rise(life):
    splurge(life, life.days(75, DAYS - 100), 6)


@story("harm", SPREES, tight=True, savings=2.5, payday=24)
def pay_day_sprees(life):
    for first in MONTHS[-5:]:
        splurge(life, life.days(10, first + 24, first + 28), 0.9)
