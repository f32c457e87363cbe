"""Events that are a reason to get in touch."""

from pipeline.simulation.private_bank import entries as e
from pipeline.simulation.private_bank.life import PLANNED, Life
from pipeline.simulation.private_bank.parties import brand, brands, firm, person
from pipeline.simulation.private_bank.second_stories.moves import (
    WORKING,
    every,
    one_of,
    rounded,
    shop,
)
from pipeline.simulation.private_bank.story import (
    CONTACT,
    Span,
    Story,
)
from pipeline.simulation.sampling import tidy

MANAGERS = (
    "Rathbones=RATHBONES INV MGMT; Cazenove=CAZENOVE CAPITAL; Evelyn Partners;"
    "Quilter Cheviot; Thornleigh=THORNLEIGH ASSET MGT CLIENT"
)


def a_funeral_to_arrange(life: Life) -> Span:
    rng, (start, end) = life.rng, life.span(12, 35)
    life.buy(brand("General Register Office=GRO CERTIFICATES", 9399), start, 62.5)
    life.buy(firm(rng, "FLORIST", 5992), start + 7, rng.uniform(200, 700))
    director = firm(rng, "FUNERAL SERVICE|FUNERAL DIRS|UNDERTAKERS|FUNERALS", nameless=0)
    life.pay(director, [start + 3, end], [tidy(rng.uniform(1200, 2500)), rng.uniform(3000, 9000)])
    return start, end


def an_estate_to_settle(life: Life) -> Span:
    rng, (start, end) = life.rng, life.span(20, 60)
    life.buy(brand("HM Courts & Tribunals Service=HMCTS PROBATE|HMCTS PROBATE FEE", 9399), start, 316)
    life.buy(brand("The Gazette=THE GAZETTE TSO", 2741), start + 9, 115.86)
    life.pay(
        firm(rng, "SOLICITORS|LAW"),
        end,
        life.month * rng.size(0.3, 1),
        note=rng.choice(("ESTATE ADMIN", "PROBATE")),
    )
    return start, end


def the_last_pay_slip(life: Life) -> Span:
    rng, (start, end) = life.rng, life.span(75, 150, ago=0)
    life.stop("pay", "bonus", "saving", "tax", start=start)
    scheme = rng.choice(
        (
            firm(rng, "PENSION TRUSTEES|RETIREMENT SCHEME", nameless=0),
            one_of(life, "Canada Life=CANADA LIFE ANNUITY; Royal London=ROYAL LONDON PENS"),
        )
    )
    days = life.dates.monthly(rng.randint(1, 28), start + 10)
    life.receive(scheme, days, life.month * rng.uniform(0.4, 0.65), e.INCOME, e.BACS)
    return start, end


def a_baby_arrives(life: Life) -> Span:
    rng, (start, end) = life.rng, life.span(70, 130, ago=10)
    shops = brands("Mamas & Papas; JoJo Maman Bebe; Bugaboo=BUGABOO UK; Natural Baby Shower", 5641)
    shop(life, shops, rng.scatter(start, end, rng.randint(6, 14)), rng.uniform(2000, 6000))
    if rng.chance(0.6):
        life.pay(
            one_of(life, "The Portland Hospital=PORTLAND HOSP MATERNITY; The Lindo Wing=LINDO WING"),
            start + 35,
            rng.uniform(8000, 18000),
        )
    else:
        life.pay(
            firm(rng, "MATERNITY NURSES|NIGHT NANNIES", nameless=0),
            every(life, start + 35, end, 7, 7),
            tidy(rng.uniform(700, 1500)),
        )
    return start, end


def lawyers_for_a_separation(life: Life) -> Span:
    rng, (start, end) = life.rng, life.span(50, 140, ago=25)
    lawyers = firm(rng, "FAMILY LAW|FAMILY SOLICITORS|MATRIMONIAL LAW", nameless=0)
    days = every(life, start, end, 22, 38)
    life.pay(lawyers, days, rng.around(life.month * rng.size(0.15, 0.5), len(days)))
    if rng.chance(0.5):
        life.buy(brand("HM Courts & Tribunals Service=HMCTS DIVORCE", 9399), start + 14, 612)
    return start, days[-1]


def maintenance_begins(life: Life) -> Span:
    rng = life.rng
    days = life.dates.monthly_from(life.today - rng.randint(65, 140))
    note = rng.choice(("MAINTENANCE", "SPOUSAL MAINT", "CHILD MAINT"))
    life.pay(person(rng, life.client.surname), days, tidy(life.month * rng.uniform(0.1, 0.22)), e.ORDER, note)
    return days[0], days[-1]


def a_room_in_a_care_home(life: Life) -> Span:
    rng, days = life.rng, life.dates.monthly_from(life.today - life.rng.randint(45, 130))
    life.stop("care")
    life.stop("holiday", "treats", start=days[0])
    life.scale("shopping", 0.3, days[0])
    home = rng.choice(
        (
            firm(rng, "NURSING HOME|RESIDENTIAL CARE", nameless=0),
            one_of(life, "Barchester=BARCHESTER HEALTHCARE; Hallmark=HALLMARK CARE HOMES"),
        )
    )
    life.pay(home, days, rng.uniform(5500, 9500), rng.choice((e.DEBIT, e.ORDER)))
    return days[0], days[-1]


def carers_at_home(life: Life) -> Span:
    rng, (start, end) = life.rng, life.span(50, 130, ago=0)
    life.stop("care")
    agency = rng.choice(
        (firm(rng, "HOMECARE|LIVE-IN CARE", nameless=0), one_of(life, "Home Instead; Bluebird Care"))
    )
    days = every(life, start, end, 14, 14)
    life.pay(agency, days, rng.around(rng.size(900, 3000), len(days), 0.1), rng.choice((e.DEBIT, e.TRANSFER)))
    return start, days[-1]


def a_legacy_or_a_sale(life: Life) -> Span:
    rng, day = life.rng, life.today - life.rng.randint(5, 70)
    note = rng.choice(("RESIDUE", "DISTRIBUTION", "SHARE SALE", "NET PROCEEDS", ""))
    life.receive(
        firm(rng, "SOLICITORS CLIENT AC|LEGAL"),
        day,
        life.year * rng.size(1.2, 7),
        e.OTHER_IN,
        e.CHAPS,
        note,
    )
    return day, day


def trying_another_house(life: Life) -> Span:
    rng, (start, end) = life.rng, life.span(10, 60)
    manager, days = one_of(life, MANAGERS), rng.scatter(start, end, rng.randint(1, 3))
    sums = rounded(life, life.client.assets * rng.uniform(0.15, 0.5), len(days))
    life.draw([day - 4 for day in days], sums)
    life.pay(manager, days, sums, e.CHAPS, rng.choice(("", "NEW PORTFOLIO")), PLANNED, e.TO_INVESTMENTS)
    return start, days[-1]


def banking_somewhere_else(life: Life) -> Span:
    life.silent_from = life.today - life.rng.randint(55, 120)
    return life.silent_from, life.today


def the_yearly_review(life: Life) -> Span:
    return life.today, life.today


STORIES = (
    Story(a_funeral_to_arrange, CONTACT, "A funeral or probate", ("retiree", "landlord", "owner")),
    Story(an_estate_to_settle, CONTACT, "A funeral or probate"),
    Story(
        the_last_pay_slip,
        CONTACT,
        "Pay giving way to a pension",
        ("executive", "partner"),
        (10, 20),
        (58, 66),
    ),
    Story(a_baby_arrives, CONTACT, "A new child", ("executive", "heir"), ages=(30, 42)),
    Story(lawyers_for_a_separation, CONTACT, "Family-law fees or maintenance", WORKING, single=True),
    Story(maintenance_begins, CONTACT, "Family-law fees or maintenance", WORKING, single=True),
    Story(a_room_in_a_care_home, CONTACT, "Care fees starting", ("retiree",), (20, 40), (80, 93)),
    Story(carers_at_home, CONTACT, "Care fees starting", ("retiree",), (18, 40), (76, 92)),
    Story(a_legacy_or_a_sale, CONTACT, "A windfall"),
    Story(trying_another_house, CONTACT, "Large sums leaving for another manager"),
    Story(banking_somewhere_else, CONTACT, "Accounts gone silent", single=True),
    Story(the_yearly_review, CONTACT, "A review falling due", review_in=(2, 13)),
)
