"""What a client is committed to: home, bills, fees, staff, giving, saving and loans."""

from pipeline.simulation.private_bank import entries as e
from pipeline.simulation.private_bank.life import Life
from pipeline.simulation.private_bank.parties import LENDERS, brand, brands, firm, person
from pipeline.simulation.sampling import tidy

# Each with its least and greatest monthly sum.
HOUSEHOLD = (
    (
        brands("Kensington & Chelsea=RBKC COUNCIL TAX; Elmbridge=ELMBRIDGE BC; Cotswold=COTSWOLD DC CTAX"),
        240,
        420,
    ),
    (brands("Octopus Energy; British Gas=BRITISH GAS TRADING; EDF=EDF ENERGY; E.ON=E.ON NEXT LTD"), 180, 700),
    (brands("Thames Water; Severn Trent=SEVERN TRENT WATER; Wessex Water"), 45, 120),
    (brands("BT=BT GROUP PLC; Sky=SKY DIGITAL; Virgin Media=VIRGIN MEDIA PYMTS"), 50, 160),
    (brands("Hiscox=HISCOX UNDERWRITING; Chubb=CHUBB EUROPEAN GRP; NFU Mutual"), 110, 600),
    (brands("TV Licensing=TV LICENCE MBP"), 14, 15),
)
PERSONAL = (
    (brands("EE=EE LIMITED; Vodafone=VODAFONE LTD; O2"), 25, 110),
    (brands("Bupa=BUPA CENTRAL AC; AXA Health=AXA PPP HEALTHCARE; Vitality=VITALITY HEALTH"), 120, 600),
    (
        brands("David Lloyd=DAVID LLOYD LEISURE; Third Space; Royal Automobile Club=ROYAL AUTOMOBILE CL"),
        90,
        300,
    ),
    (brands("Financial Times=FT LTD; The Times=TIMES NEWSPAPERS; The Economist"), 20, 60),
    (brands("Zurich=ZURICH ASSURANCE; Royal London; AIG Life"), 40, 350),
)
CHARITIES = brands(
    "Cancer Research UK; RNLI; Oxfam=OXFAM GB; MSF=MEDECINS SANS FRONT; National Trust; CAF=CAF GIVING"
)
PLATFORMS = brands(
    "Hargreaves Lansdown=HARGREAVES LANSDOWN|HLAM CLIENT AC; Vanguard=VANGUARD ASSET MGT; AJ Bell=AJ BELL SECURITIES;"
    "Fidelity=FIDELITY FASL; Interactive Investor"
)
CAR_FINANCE = brands("BMW Finance=BMW FINANCIAL SERV; Black Horse; Volkswagen Finance=VWFS UK LTD")
CARE_PROVIDERS = brands(
    "Barchester=BARCHESTER HEALTHCARE; Care UK; Home Instead; Helping Hands; HC-One=HC-ONE LTD"
)


def pay_commitments(life: Life) -> None:
    rng, client, month = life.rng, life.client, life.budget / 12
    if not client.joint:
        household_bills(life)
    for parties, least, most in PERSONAL:
        if rng.chance(0.65):
            _direct_debit(life, rng.choice(parties), rng.size(least, most))
    if client.age < 65 and rng.chance(0.65):
        mortgage(life, month * rng.uniform(0.12, 0.24))
    elif rng.chance(0.2):
        landlord = person(rng) if rng.chance(0.4) else firm(rng, "ESTATES|PROPERTY MGT")
        life.pay(landlord, _any_day(life), tidy(month * rng.uniform(0.15, 0.25)), e.ORDER, "RENT", "home")
    if 35 <= client.age <= 58 and rng.chance(0.5):
        school_fees(life, life.budget * rng.uniform(0.08, 0.18))
    elif client.age > 82 and rng.chance(0.25):
        care_fees(life, month * rng.uniform(0.15, 0.3))
    _staff(life)
    for charity in rng.sample(CHARITIES, rng.randint(0, 3)):
        life.pay(charity, _any_day(life), tidy(month * rng.size(0.001, 0.015)), e.DEBIT, tag="giving")
    _save_elsewhere(life)
    if rng.chance(0.2):
        _direct_debit(life, rng.choice(CAR_FINANCE), month * rng.uniform(0.03, 0.06))
    if rng.chance(0.06):
        day, lent = rng.randint(0, life.today), tidy(life.month * rng.uniform(1, 3))
        lender = brand("Aldermoor Bank=ALDERMOOR BANK LOAN")
        life.receive(lender, day, lent, e.BORROWING, note="ADVANCE", tag="occasion")
        life.pay(lender, life.dates.monthly_from(day)[1:], lent / 52, e.DEBIT, tag="loan")


def household_bills(life: Life) -> None:
    for parties, least, most in HOUSEHOLD:
        _direct_debit(life, life.rng.choice(parties), life.rng.size(least, most))


def mortgage(life: Life, monthly: float) -> None:
    life.pay(life.rng.choice(LENDERS), _any_day(life), monthly, e.DEBIT, tag="home")


def school_fees(life: Life, yearly: float, start: int = 0) -> None:
    rng = life.rng
    school = firm(rng, "SCHOOL|COLLEGE|PREP SCH|HOUSE SCHOOL TRUST", nameless=0.05)
    days = life.dates.monthly(rng.randint(3, 12), start, (1, 4, 9))
    by = rng.choice((e.DEBIT, e.TRANSFER))
    life.pay(school, days, rng.around(yearly / 3, len(days), 0.04), by, rng.choice(("FEES", "")), "school")


def care_fees(life: Life, monthly: float, start: int = 0) -> None:
    rng, days = life.rng, life.dates.monthly_from(start)
    own = firm(rng, "CARE HOME|NURSING HOME|HOMECARE|LIVE-IN CARE", nameless=0)
    provider = rng.choice((own, rng.choice(CARE_PROVIDERS)))
    by = rng.choice((e.DEBIT, e.TRANSFER, e.ORDER))
    life.pay(provider, days, rng.around(monthly, len(days), 0.03), by, tag="care")


def _any_day(life: Life) -> list[int]:
    return life.dates.monthly(life.rng.choice((1, 1, life.rng.randint(2, 28))))


def _direct_debit(life: Life, party: e.Party, pounds: float) -> None:
    """A monthly bill, whose price goes up once a year."""
    days, review, rise = _any_day(life), life.rng.randrange(12), life.rng.uniform(1, 1.07)
    life.pay(
        party, days, [pounds * rise ** ((n + review) // 12) for n in range(len(days))], e.DEBIT, tag="bills"
    )


def _staff(life: Life) -> None:
    rng = life.rng
    for job, share, gap, cost in (
        ("CLEANING", 0.7, 7, 0.025),
        ("GARDEN", 0.4, 14, 0.015),
        ("WAGES", 0.15, 28, 0.08),
    ):
        if rng.chance(share):
            days = [
                day for day in range(rng.randrange(gap), life.today + 1, gap) if gap > 14 or rng.chance(0.9)
            ]
            wage = tidy(life.budget * cost * rng.uniform(0.6, 1.3) * gap / 365)
            life.pay(person(rng), days, wage, note=rng.choice((job, "")), tag="staff")


def _save_elsewhere(life: Life) -> None:
    rng = life.rng
    if not life.client.drawdown and rng.chance(0.5):
        pounds, platform = tidy(life.month * rng.size(0.02, 0.08)), rng.choice((life.portfolio, *PLATFORMS))
        life.pay(platform, _any_day(life), pounds, e.DEBIT, tag="saving", flow=e.TO_INVESTMENTS)
    if life.year > 150_000 and rng.chance(0.4):
        days = life.dates.monthly(rng.randint(6, 28), months=(4,))
        life.pay(life.portfolio, days, 20_000, note="ISA SUBS", tag="saving", flow=e.TO_INVESTMENTS)
    if rng.chance(0.45):
        note = rng.choice(("MONZO", "MARCUS", "SAVINGS", "", ""))
        pounds = tidy(life.month * rng.size(0.02, 0.1))
        life.pay(life.me, _any_day(life), pounds, rng.choice((e.ORDER, e.TRANSFER)), note, "saving", e.OWN)
        for day in rng.sample(range(life.today), rng.randint(0, 3)):
            life.receive(life.me, day, tidy(pounds * rng.uniform(2, 6)), e.OWN, tag="occasion")
