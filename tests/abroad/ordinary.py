"""Ordinary clients, most with something that looks like harm and is not."""

from .life import BORROWED, DAYS, INCOME, INVESTED, MONTHS, OWN, story

for _ in range(5):

    @story("ordinary")
    def nothing_unusual(life):
        pass


@story("ordinary")
def new_cleaner(life):
    life.stop(life.onset, "cleaner")
    life.series(
        range(life.onset, DAYS, 7), -life.sum(0.008, 0.012, 10), "person_out", "cleaner", life.person()
    )


@story("ordinary")
def builders_stages(life):
    for step in range(4):
        life.pay(life.onset + step * 30, life.sum(0.6, 1.8, 500), "builder")


@story("ordinary")
def gift_to_family(life):
    life.pay(life.days(1)[0], life.sum(1.5, 4, 5000), "gift", life.relative)


@story("ordinary", savings=12)
def own_account_elsewhere(life):
    for day in life.days(2):
        amount = life.sum(2, 4, 5000)
        life.from_savings(day, amount)
        life.add(day + 1, -amount, "away_out", "self", life.me, OWN)


@story("ordinary")
def round_sums_to_a_platform(life):
    life.series(life.days(8), -life.rng.choice([500, 1000, 2000]), "bill", "platform", flow=INVESTED)


@story("ordinary")
def car_with_a_loan(life):
    day, price, lender = life.onset + 20, life.sum(3, 6, 100), life.firm("car_loan", new=True)
    life.add(day - 3, round(price / 2, -3), "credit", "loan_paid_out", lender, BORROWED)
    life.pay(day, price, "car")
    life.series(life.monthly(start=day + 20), -price / 90, "debit", "car_loan", lender)


@story("ordinary")
def art(life):
    life.pay(life.days(1)[0], life.sum(1.5, 4, 500), "art")


@story("ordinary")
def wedding(life):
    for day in life.days(3):
        life.pay(day, life.sum(0.4, 1.3, 50), "wedding", life.firm("wedding"))


@story("ordinary", savings=12)
def large_tax_bill(life):
    life.add(life.days(1)[0], -life.sum(3, 7), "bill", "tax")


@story("ordinary")
def lottery_and_race_days(life):
    life.series(range(life.rng.randrange(14), DAYS, 14), -20, "card", "lottery")
    for day in (200, 201, 565, 566):
        life.buy(day, life.sum(0.005, 0.02, 10), "races")


@story("ordinary")
def a_little_crypto(life):
    life.series(life.monthly(start=life.rng.choice([0, life.onset])), -100, "bill", "crypto", flow=INVESTED)


@story("ordinary", savings=10, work="employed", payday=25)
def two_days_overdrawn(life):
    life.lapse = life.rng.choice(MONTHS[-5:]) + 21


@story("ordinary", savings=10)
def one_payment_returned(life):
    life.lapse, life.bounces, amount = life.onset + 30, ("insurer",), life.sum(0.02, 0.05)
    life.entries = [e for e in life.entries if e.role != "insurer" or abs(e.day - life.lapse) > 6]
    life.series([life.lapse, life.lapse + 8], -amount, "debit", "insurer")


@story("ordinary", mortgage=True)
def mortgage_moved(life):
    life.stop(life.onset, "mortgage")
    lender = life.firm("mortgage", new=True)
    life.series(life.monthly(3, start=life.onset), -life.sum(0.15, 0.22), "debit", "mortgage", lender)


@story("ordinary", mortgage=True)
def mortgage_paid_off(life):
    life.stop(life.onset - life.rng.randint(0, 120), "mortgage")


@story("ordinary", work="employed")
def new_employer(life, count=1):
    life.stop(life.onset, "employer")
    for _ in range(count):
        days, employer = life.monthly(start=life.onset), life.firm("employer", new=True)
        life.series(days, life.sum(1, 1.15) / count, "payroll", "employer", employer, INCOME)


@story("ordinary", work="employed")
def two_new_employers(life):
    new_employer(life, 2)


@story("ordinary", work="retired")
def sustainable_drawdown(life):
    life.series(life.monthly(), -life.sum(0.2, 0.3), "card", "hotel", vary=0.5)


@story("ordinary")
def large_holiday(life):
    life.buy(life.onset, life.sum(0.3, 0.5), "airline")
    for day in life.days(3, life.onset + 70, life.onset + 88):
        life.buy(day, life.sum(0.15, 0.35), "hotel")


@story("ordinary", work="employed", age=44)
def school_fees_starting(life):
    life.series(life.monthly(start=MONTHS[-4]), -life.sum(0.12, 0.18, 10), "bill", "school")


@story("ordinary", work="employed", mortgage=False)
def affordable_rise(life):
    for day in life.days(22):
        life.buy(day, life.sum(0.01, 0.04), life.rng.choice(["dining", "clothes"]))
    life.series(range(life.onset, DAYS, 7), -100, "atm", "cash", life.me)
