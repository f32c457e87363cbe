"""Turn an entry into a bank's text. The package's docstring describes the tables and fields."""

import re
import unicodedata
from datetime import timedelta
from functools import cache

from .life import DATES, Party

FALLBACK = {
    "standing": "order", "bill": "order", "cheque": "order", "wire_out": "order", "person_out": "order",
    "away_out": "order", "app_out": "person_out", "person_standing": "standing", "payroll": "credit",
    "wire_in": "credit", "person_in": "credit", "away_in": "credit", "app_in": "person_in",
}  # fmt: skip
COMMON = {"plain": ["{memo}"], "on_card": ["{NAME:.25} {TOWN:.13}"]}  # the bank's own rows; a card account's
MCC = {
    "grocer": 5411, "dining": 5812, "fuel": 5541, "pharmacy": 5912, "clothes": 5651, "online": 5999,
    "transport": 4111, "home": 5200, "luxury": 5944, "airline": 4511, "hotel": 7011, "streaming": 4899,
    "baby": 5641, "gift_cards": 5947, "gambling": 7995, "lottery": 7995, "races": 7948, "remittance": 4829,
}  # fmt: skip


def table(text):
    lines = re.sub(r"\n +", " ", text.strip()).splitlines()
    return {key: value.strip() for key, _, value in (line.partition(":") for line in lines)}


def choices(text):
    return [choice.strip() for choice in text.split("|") if choice.strip()]


@cache
def capitals(text):
    text = text.upper().translate({ord("Ä"): "AE", ord("Ö"): "OE", ord("Ü"): "UE"})
    return unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()


class Bank:
    def __init__(self, name, templates, mcc=False):
        self.party, self.mcc = Party(name, name, "", "", "0" * 10), mcc
        self.templates = COMMON | {key: choices(value) for key, value in table(templates).items()}


class Region:
    def __init__(self, words, roles, banks, habits=None, twice_monthly=0.0):
        self.words = {key: choices(value) for key, value in table(words).items()}
        parts = {role: value.partition("//") for role, value in table(roles).items()}
        self.roles = {role: (choices(names), choices(memos)) for role, (names, _, memos) in parts.items()}
        self.banks, self.habits, self.twice_monthly = banks, habits or {}, twice_monthly


def label(life, account):
    return f"{life.region.words[account][0]} {life.numbers[account][-4:]}"


def masked(pattern, digits):
    """Fill each # of a pattern, so that it ends with these digits."""
    supply = iter((digits[::-1] + digits * 3)[-pattern.count("#") :])
    return re.sub("#", lambda _: next(supply), pattern)


def other(entry):
    return "savings" if entry.account == "current" else "current"


def iban(life, entry):
    inside = entry.channel in ("to_own", "from_own")
    return masked(life.region.words["iban"][0], life.numbers[other(entry)] if inside else entry.party.id)


FIELDS = {
    "name": lambda life, e: (life.region.words["wallet"][0] if e.wallet else "{name}").format(
        name=e.party.shown
    ),
    "me": lambda life, e: life.me.name,
    "town": lambda life, e: e.party.town,
    "street": lambda life, e: e.party.street,
    "id": lambda life, e: e.party.id,
    "iban": iban,
    "phone": lambda life, e: masked(life.region.words["phone"][0], e.party.id),
    "via": lambda life, e: life.usual("other_bank").name,
    "account": lambda life, e: life.region.words[other(e)][0],
    "last4": lambda life, e: life.numbers[other(e)][-4:],
    "card": lambda life, e: life.numbers["current"][:4],
    "d": lambda life, e: DATES[e.day],
    "bought": lambda life, e: DATES[e.day] - timedelta(e.cents % 3),
    "time": lambda life, e: f"{life.rng.randint(8, 21):02}:{life.rng.randrange(60):02}",
    "ref": lambda life, e: life.digits(16),
    "code": lambda life, e: f"{life.rng.getrandbits(48):012x}",
    "invoice": lambda life, e: e.invoice or life.digits(5),
    "serial": lambda life, e: next(life.serials),
}


class Fields(dict):
    """A template's fields, each made only when it is asked for."""

    def __init__(self, life, entry):
        self.life, self.entry = life, entry

    def __missing__(self, key):
        return capitals(self[key.lower()]) if key.isupper() else FIELDS[key](self.life, self.entry)


def word(life, entry):
    """The row's text, its merchant code, and its party: nobody, where the text names nobody."""
    templates, party, fields = life.bank.templates, entry.party, Fields(life, entry)
    channel = life.region.habits.get(entry.channel, entry.channel)
    if entry.account == "card" and channel != "card_paid":
        channel = "on_card"
    while channel not in templates:
        channel = FALLBACK[channel]
    steady = int(party.id) // 7  # a party keeps its memo and its layout
    memos = life.region.roles[entry.role][1] or ["-"]
    memo = party.memo if party.memo and party.role == entry.role else memos[steady % len(memos)]
    fields["memo"] = "" if memo == "-" else memo.format_map(fields)
    template = templates[channel][steady // 11 % len(templates[channel])]
    template = re.sub(r"\[(.*?)\]", r"\1" if fields["memo"] else "", template)
    coded = life.bank.mcc and entry.channel in ("card", "refund")
    mcc = (8999 if entry.wallet else MCC[entry.role]) if coded else ""
    return template.format_map(fields).strip(), mcc, "" if channel in ("atm", "cheque") else party.name
