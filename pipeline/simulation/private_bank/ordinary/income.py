"""Where each archetype's money comes from, and the tax on it."""

from pipeline.simulation.private_bank.entries import BACS, INCOME, ORDER, SPENDING, TRANSFER, Party
from pipeline.simulation.private_bank.life import Life
from pipeline.simulation.private_bank.parties import HMRC, PENSIONS, brand, brands, firm, person
from pipeline.simulation.sampling import tidy

EMPLOYERS = brands(
    "Unilever=UNILEVER UK CENTRAL; GSK=GLAXOSMITHKLINE SERV; BP=BP INTERNATIONAL LTD; Diageo=DIAGEO GB LTD;"
    "Google=GOOGLE UK LIMITED; Vodafone Group=VODAFONE GROUP SERV; Rolls-Royce=ROLLS-ROYCE PLC; Tesco plc=TESCO PLC"
)
SHARES = brands(
    "Shell plc=SHELL PLC DIV; National Grid=NATIONAL GRID ORD; Computershare; Equiniti=EQUINITI DIV"
)
STATE_PENSION = brand("DWP=DWP SP")
QUARTERS = (1, 4, 7, 10)
# Tax paid by self assessment, as a share of the income that is left.
TAX = {"executive": 0.04, "partner": 0.7, "owner": 0.45, "landlord": 0.35, "retiree": 0.08, "heir": 0.15}


def earn(life: Life) -> None:
    rng, client = life.rng, life.client
    tax = client.income * TAX[client.archetype]
    SOURCES[client.archetype](life, client.income + tax)
    for month, share in ((1, 0.56), (7, 0.44)):
        days = life.dates.monthly(rng.randint(20, 28), months=(month,))
        life.pay(
            HMRC, days, rng.around(tax * share, len(days), 0.1), note=f"{rng.randrange(10**10)}K", tag="tax"
        )
    if client.drawdown:
        months = rng.choice(((), (), QUARTERS))
        days = life.dates.monthly(rng.randint(1, 12), months=months)
        pounds = client.drawdown / (len(months) or 12)
        life.draw(days, tidy(pounds), rng.choice(("INCOME", "REG INCOME", "DRAWDOWN", "")), "drawdown")
    if rng.chance(0.3):
        days = life.dates.monthly(rng.randint(1, 28), months=(3, 9))
        dividends = rng.around(life.month * rng.size(0.02, 0.3), len(days), 0.1)
        life.receive(rng.choice(SHARES), days, dividends, INCOME, BACS, tag="income")
    if rng.chance(0.12):
        repayment = brand("HMRC=HMRC SA REPAYMENT")
        life.receive(
            repayment, rng.randint(0, life.today), tax * rng.size(0.01, 0.1), SPENDING, BACS, tag="tax"
        )


def employer(life: Life) -> Party:
    rng = life.rng
    return rng.choice(EMPLOYERS) if rng.chance(0.4) else firm(rng, "CAPITAL|SYSTEMS|PHARMA|MEDIA|HOLDINGS")


def paid_monthly(life: Life, payer: Party, pounds: float, note: str, tag: str, start: int = 0) -> None:
    """`pounds` is today's sum, which has risen each April."""
    days, rise = life.dates.monthly(life.pay_day, start), life.rng.uniform(1.01, 1.05)
    aprils = life.dates.monthly(1, months=(4,))
    sums = [pounds / rise ** sum(april > day for april in aprils) for day in days]
    life.receive(payer, days, sums, INCOME, BACS, note, tag)


def _executive(life: Life, year: float) -> None:
    rng, payer, bonus = life.rng, employer(life), life.rng.uniform(0.1, 0.35)
    paid_monthly(life, payer, year * (1 - bonus) / 12, rng.choice(("SALARY", "PAYROLL", "", "")), "pay")
    days = life.dates.monthly(life.pay_day, months=(rng.choice((2, 3, 3, 6, 12)),))
    life.receive(payer, days, rng.around(year * bonus, len(days), 0.2), INCOME, BACS, tag="bonus")


def _partner(life: Life, year: float) -> None:
    rng, practice = life.rng, firm(life.rng, "LLP|PARTNERS|ADVISORY LLP")
    days = life.dates.monthly(life.pay_day)
    drawings = map(tidy, rng.around(year * 0.55 / 12, len(days), rng.uniform(0.02, 0.3)))
    life.receive(
        practice, days, list(drawings), INCOME, BACS, rng.choice(("DRAWINGS", "PTNR DRAW", "")), "pay"
    )
    days = life.dates.monthly(rng.randint(5, 18), months=QUARTERS)
    life.receive(
        practice, days, rng.around(year * 0.45 / 4, len(days), 0.3), INCOME, BACS, "DISTRIB", "bonus"
    )


def _owner(life: Life, year: float) -> None:
    rng, company = life.rng, firm(life.rng, "ENGINEERING|LOGISTICS|FOODS|SOFTWARE|HOLDINGS")
    life.receive(company, life.dates.monthly(life.pay_day), 1047.5, INCOME, BACS, "WAGES", "pay")
    months = rng.choice((QUARTERS, (3, 6, 9, 12), (3, 9), (1, 3, 5, 7, 9, 11)))
    days = [day + rng.randint(-12, 12) for day in life.dates.monthly(15, months=months)]
    dividends = map(tidy, rng.around((year - 12_570) / len(months), len(days), 0.2))
    life.receive(
        company, days, list(dividends), INCOME, note=rng.choice(("DIVIDEND", "DIV", "")), tag="bonus"
    )


def _landlord(life: Life, year: float) -> None:
    rng = life.rng
    for rent in rng.split(year / 12, rng.randint(3, 7)):
        days = life.dates.monthly(rng.randint(1, 28))
        if rng.chance(0.4):
            sums = [rent * (rng.uniform(0.6, 0.95) if rng.chance(0.15) else 1) for _ in days]
            life.receive(
                firm(rng, "LETTINGS|ESTATES|RESIDENTIAL"), days, sums, INCOME, TRANSFER, tag="income"
            )
            continue
        # A tenant may leave, and the next moves in a month later.
        leaves, note = rng.randint(3, 3 * len(days)), rng.choice(("RENT", f"FLAT {rng.randint(1, 9)}", ""))
        for tenancy in (days[:leaves], days[leaves + 1 :]):
            life.receive(person(rng), tenancy, tidy(rent), INCOME, ORDER, note, "income")


def _retiree(life: Life, year: float) -> None:
    rng, state = life.rng, life.rng.uniform(720, 940)
    life.receive(
        STATE_PENSION, range(rng.randrange(28), life.today + 1, 28), state, INCOME, BACS, tag="pension"
    )
    payers = rng.sample(PENSIONS, rng.randint(1, 2))
    for payer, pounds in zip(payers, rng.split(year - 13 * state, len(payers)), strict=True):
        paid_monthly(life, payer, pounds / 12, "", "pension")


def _heir(life: Life, year: float) -> None:
    rng, days = life.rng, life.dates.monthly(life.rng.randint(1, 20), months=QUARTERS)
    trust = firm(rng, "SETTLEMENT|FAMILY TRUST|TRUSTEES", nameless=0)
    life.receive(trust, days, tidy(year * 0.55 / 4), INCOME, note="INCOME DIST", tag="income")
    paid_monthly(life, employer(life), year * 0.45 / 12, "", "pay")


SOURCES = {
    "executive": _executive,
    "partner": _partner,
    "owner": _owner,
    "landlord": _landlord,
    "retiree": _retiree,
    "heir": _heir,
}
