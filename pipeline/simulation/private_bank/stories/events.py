"""Events that are a reason to get in touch."""

from pipeline.simulation.private_bank import entries as e
from pipeline.simulation.private_bank.life import PLANNED, Life
from pipeline.simulation.private_bank.ordinary.bills import care_fees
from pipeline.simulation.private_bank.ordinary.income import paid_monthly
from pipeline.simulation.private_bank.parties import PENSIONS, brand, brands, firm, person
from pipeline.simulation.private_bank.story import CONTACT, Span, Story
from pipeline.simulation.sampling import tidy

UNDERTAKERS = brands("Co-op Funeralcare=COOP FUNERALCARE; Dignity=DIGNITY FUNERALS LTD")
BABY_SHOPS = brands("Mamas & Papas; JoJo Maman Bebe; Bugaboo=BUGABOO UK; Natural Baby Shower", 5641)
MATERNITY = brands(
    "Portland Hospital=THE PORTLAND HOSP; Lindo Wing=IMPERIAL LINDO WING; Kensington Wing=CW MATERNITY"
)
RIVALS = brands(
    "Rathbones=RATHBONES INV MGMT; St. James's Place=ST JAMES'S PLACE WM; Evelyn Partners; Cazenove=CAZENOVE CAPITAL;"
    "Brewin Dolphin=RBC BREWIN DOLPHIN; Quilter Cheviot; Julius Baer=BANK JULIUS BAER"
)


def a_funeral(life: Life) -> Span:
    rng, (start, end) = life.rng, life.span(10, 45)
    own = firm(rng, "FUNERAL DIRECTORS|FUNERALS|FUNERAL SERV", nameless=0)
    life.pay(rng.choice((own, own, *UNDERTAKERS)), start, rng.size(4000, 12_000))
    life.buy(firm(rng, "FLOWERS", 5992), start + 2, rng.size(150, 700))
    life.pay(firm(rng, "MEMORIALS|STONEMASONS"), end, rng.size(900, 3500))
    return start, end


def probate(life: Life) -> Span:
    rng, (start, end) = life.rng, life.span(15, 60)
    life.pay(brand("HM Courts=HMCTS PROBATE FEE", 9399), start, 316, e.CARD)
    life.pay(
        firm(rng, "SOLICITORS|LAW"), end, rng.size(2500, 15_000), note=rng.choice(("PROBATE", "ESTATE OF"))
    )
    return start, end


def retirement(life: Life) -> Span:
    rng, last = life.rng, life.tagged("pay")[-life.rng.randint(4, 7)]
    life.stop("pay", "bonus", "school", "saving", "home", start=last.day + 1)
    provider = rng.choice(PENSIONS)
    paid_monthly(life, provider, life.month * rng.uniform(0.45, 0.7), "", "pension", last.day + 10)
    if rng.chance(0.5):
        life.receive(provider, last.day + 20, rng.uniform(90_000, 268_275), e.INCOME, e.BACS, "PCLS")
    return last.day, life.today


def a_new_child(life: Life) -> Span:
    rng, (start, end) = life.rng, life.span(80, 170, ago=10)
    for day in rng.scatter(start, end, rng.randint(6, 16)):
        life.buy(rng.choice(BABY_SHOPS), day, rng.size(40, 1200))
    if rng.chance(0.7):
        life.pay(rng.choice(MATERNITY), start + 40, rng.size(7000, 18_000))
    if rng.chance(0.6):
        carer = firm(rng, "NANNIES|MATERNITY NURSES|DAY NURSERY", nameless=0)
        life.pay(carer, life.dates.monthly_from(start + 50), tidy(rng.size(1400, 3800)))
    return start, end


def family_law_fees(life: Life) -> Span:
    rng, span = life.rng, life.span(50, 170)
    days = rng.scatter(*span, rng.randint(3, 6))
    lawyers = firm(rng, "FAMILY LAW|FAMILY LAW LLP|DIVORCE LAW", nameless=0)
    life.pay(lawyers, days, rng.split(life.year * rng.size(0.05, 0.2), len(days)), note="ON ACCOUNT")
    if rng.chance(0.5):
        life.pay(brand("HM Courts=HMCTS DIVORCE", 9399), span[0] + 9, 612, e.CARD)
    return span


def maintenance(life: Life) -> Span:
    rng, (start, end) = life.rng, life.span(65, 170, ago=0)
    payee = rng.choice((person(rng), brand("Child Maintenance Service=DWP CMS CHILD MAINT")))
    pounds, note = tidy(life.month * rng.uniform(0.08, 0.2)), rng.choice(("MAINTENANCE", "CHILD MAINT"))
    life.pay(payee, life.dates.monthly_from(start), pounds, e.ORDER, note)
    return start, end


def care_fees_starting(life: Life) -> Span:
    start, end = life.span(45, 150, ago=0)
    life.stop("care")
    care_fees(life, life.rng.size(2500, 8500), start)
    return start, end


def a_windfall(life: Life) -> Span:
    rng, day = life.rng, life.today - life.rng.randint(5, 80)
    note = rng.choice(("LEGACY", "SALE PROCEEDS", "COMPLETION", "EARN OUT", ""))
    payer = firm(rng, "SOLICITORS CLIENT AC|LAW LLP|ESCROW")
    life.receive(payer, day, life.year * rng.size(1.5, 9), e.OTHER_IN, e.CHAPS, note)
    return day, day


def leaving_for_another_manager(life: Life) -> Span:
    rng, (start, end) = life.rng, life.span(10, 70)
    rival, count = rng.choice(RIVALS), rng.randint(1, 4)
    sums = rng.split(life.client.assets * rng.uniform(0.15, 0.6), count)
    for day, pounds in zip(rng.scatter(start, end - 5, count), sums, strict=True):
        life.draw(day, tidy(pounds), tag=PLANNED)
        life.pay(rival, day + 1, tidy(pounds), e.CHAPS, tag=PLANNED, flow=e.TO_INVESTMENTS)
    return start, end


def accounts_gone_silent(life: Life) -> Span:
    life.silent_from, end = life.span(65, 150, ago=0)
    return life.silent_from, end


def a_review_falling_due(life: Life) -> Span:
    return life.today, life.today


WORKING = ("executive", "partner", "owner")
STORIES = (
    Story(a_funeral, CONTACT, "A funeral or probate", ("retiree", "landlord", "owner"), single=True),
    Story(probate, CONTACT, "A funeral or probate"),
    Story(retirement, CONTACT, "Pay giving way to a pension", ("executive",), (7, 14), ages=(58, 66)),
    Story(a_new_child, CONTACT, "A new child", ("executive", "heir"), ages=(30, 43)),
    Story(family_law_fees, CONTACT, "Family-law fees or maintenance", WORKING, single=True),
    Story(maintenance, CONTACT, "Family-law fees or maintenance", WORKING, ages=(38, 56), single=True),
    Story(care_fees_starting, CONTACT, "Care fees starting", ("retiree",), ages=(79, 93)),
    Story(a_windfall, CONTACT, "A windfall"),
    Story(leaving_for_another_manager, CONTACT, "Large sums leaving for another manager"),
    Story(accounts_gone_silent, CONTACT, "Accounts gone silent", single=True),
    Story(a_review_falling_due, CONTACT, "A review falling due", review_in=(3, 21)),
)
