"""Makers of parties: well-known brands, and invented people and small firms."""

import unicodedata

from pipeline.simulation.names import FIRST_NAMES, SIGNS, SURNAMES
from pipeline.simulation.private_bank.entries import Party
from pipeline.simulation.sampling import Sampler

NAME_FORMS = (
    "{first} {last}", "{first:.1} {last}", "{title} {first:.1} {last}", "{last} {first:.1}",
    "{first:.1} {middle} {last}", "{title} {first} {last}", "{last} {first:.1}{middle}", "{last}/{first}",
)  # fmt: skip
FIRM_FORMS = (
    "{last} {trade}", "{sign} {trade}", "{sign} {trade} LTD", "{last} & {other} {trade}",
    "{initials} {trade} LTD", "{last} {trade} LIMITED",
)  # fmt: skip
NAMELESS_FORMS = ("{last} & SONS LTD", "{initials} {last} LTD", "{sign} GROUP", "{last} {other} LLP")
CARD_READERS = ("", "", "", "SQ *", "SUMUP *", "ZETTLE_*", "DOJO*")


def brands(listing: str, mcc: int | None = None) -> tuple[Party, ...]:
    """Parties from "Name; Name=TEXT|OTHER TEXT". A name without texts appears as itself."""
    found = []
    for each in listing.split(";"):
        name, _, texts = each.strip().partition("=")
        found.append(Party(name, tuple((texts or name.upper()).split("|")), mcc))
    return tuple(found)


def brand(listing: str, mcc: int | None = None) -> Party:
    return brands(listing, mcc)[0]


def named(rng: Sampler, first: str, last: str, forms: int = 1) -> Party:
    """A person, whose name is written in `forms` of the ways that banks write names."""
    parts = {"title": rng.choice(("MR", "MRS", "MS", "DR")), "middle": rng.choice("ACEJLMRT")}
    texts = (form.format(first=first, last=last, **parts) for form in rng.sample(NAME_FORMS, forms))
    return Party(f"{first} {last}", tuple(map(_plain, texts)))


def person(rng: Sampler, surname: str = "") -> Party:
    return named(rng, rng.choice(FIRST_NAMES), surname or rng.choice(SURNAMES))


def firm(rng: Sampler, trades: str, mcc: int | None = None, nameless: float = 0.15) -> Party:
    """A small firm in one of "TRADE|OTHER TRADE". A `nameless` share give no hint of their trade."""
    form = rng.choice(NAMELESS_FORMS if rng.chance(nameless) else FIRM_FORMS)
    last, other = rng.sample(SURNAMES, 2)
    initials, trade = "".join(rng.sample("ABCDGHJKMPRSTW", 3)), rng.choice(trades.split("|"))
    text = _plain(form.format(last=last, other=other, sign=rng.choice(SIGNS), initials=initials, trade=trade))
    reader = rng.choice(CARD_READERS) if mcc else ""
    return Party(text.title(), (reader + text,), mcc)


def _plain(text: str) -> str:
    """Payment systems carry capitals without accents."""
    capitals = text.upper().replace("Ł", "L").replace("Ø", "O")
    return unicodedata.normalize("NFKD", capitals).encode("ascii", "ignore").decode()


CASH = Party("Cash", ("LINK HIGH ST", "NOTEMACHINE", "CARDTRONICS UK", "POST OFFICE"), 6011)
HMRC = brand("HMRC=HMRC SELF ASSESSMENT|HMRC CUMBERNAULD|HMRC SHIPLEY|HMRC GOV.UK SA")
PORTFOLIOS = brands(
    "Aldermoor Nominees=ALDERMOOR NOMINEES LTD; Aldermoor Wealth=ALDERMOOR WEALTH CLIENT AC;"
    "Aldermoor Investment Management=ALDERMOOR INV MGMT; Pershing Securities=PERSHING SECS LTD CLIENT"
)
CARD_ISSUERS = brands(
    "American Express=AMERICAN EXPRESS|AMERICAN EXP 3717; Barclaycard=BARCLAYCARD|BCARD VISA;"
    "MBNA=MBNA LIMITED; Virgin Money=VIRGIN MONEY CC; John Lewis Card=JL PARTNERSHIP CARD; Capital One"
)
LENDERS = brands(
    "Nationwide=NATIONWIDE B S; Halifax=HALIFAX MTG; Santander=SANTANDER MORTGAGE; Accord=ACCORD MORTGAGES;"
    "Coventry Building Society=COVENTRY BLDG SOC; Skipton=SKIPTON B.S.; Handelsbanken; Investec=INVESTEC BANK"
)
PENSIONS = brands(
    "Aviva Pensions=AVIVA LIFE PENSIONS; Standard Life=STANDARD LIFE ANN; Scottish Widows; NHS Pensions=NHSBSA PENS;"
    "Legal & General=L&G ANNUITY; USS=UNIV SUPERANN SCH; Rothesay=ROTHESAY LIFE; Pension Insurance Corp=PIC PAYROLL"
)
AIRLINES = brands(
    "British Airways=BRITISH A|BA.COM; Virgin Atlantic=VIRGIN ATL; Emirates; easyJet; Swiss", 4511
)
TOUR_OPERATORS = brands(
    "Scott Dunn; Kuoni=KUONI TRAVEL; Abercrombie & Kent; Audley Travel; Trailfinders; Oliver's Travels; Cunard",
    4722,
)
LUXURY_SHOPS = brands(
    "Harrods=HARRODS LTD|HARRODS.COM; Selfridges; Net-a-Porter; Hermes=HERMES GB; Louis Vuitton; Liberty=LIBERTY LTD;"
    "Harvey Nichols; Mytheresa; Burberry; Farfetch=FARFETCH UK|PAYPAL *FARFETCH",
    5651,
)
