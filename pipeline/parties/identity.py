"""Who is on the other side of a payment, the same across references, prefixes and truncation."""

import re
from itertools import dropwhile, takewhile
from typing import NamedTuple

from pipeline.core.flows import PartyKind
from pipeline.parties.lexicon import trade_words
from pipeline.parties.party_kinds import kind_table
from pipeline.parties.people import forename_first, surnames
from pipeline.parties.spelling import digest, squash, word_set
from pipeline.parties.vocabulary import vocabulary
from pipeline.parties.wording import BY_CARD, Payee

_COLLECTED = word_set("DD DDR DEBIT")
_NO_INITIALS = word_set("CO UK BC DC")
_VOWELS = frozenset("AEIOUY")
_SPACE_BEFORE_NUMBER = re.compile(r" (?=\d)")
_SHORT_WORDS = word_set("ST CO OF DE LA LE MC MY GO TO IN ON AT")


class Party(NamedTuple):
    name: str
    id: int  # A digest of the name's stem.
    named: PartyKind | None = None
    worded: tuple[PartyKind, ...] = ()
    hinted: tuple[PartyKind, ...] = ()
    is_person: bool = False
    as_written: str = ""  # Its first words, if they could be a person's name. It may be the client's own.


def party_called(name: str) -> Party:
    return Party(name, digest(name.upper()))


def find_party(payee: Payee, name: list[str], brand: str | None, person: list[str], is_cut: bool) -> Party:
    person = person or ([] if brand or kind_table().named(payee.words)[0] else _with_initials(payee))
    table, words = kind_table(), _trimmed(person or name)
    start = payee.words.index(words[0]) if words[0] in payee.words else 0
    if len(words[0]) <= 2 and not person and not table.named(payee.words[start:])[0]:
        start += 1  # Past a card processor's prefix.
    named, well_known = table.named(payee.words[start:])
    if person and well_known == person[:1] and len(person) == 2:  # HARGREAVES ANDREW
        named, well_known = None, []
    if not (named or brand or person or payee.channel in BY_CARD):
        named, well_known = _named_later(payee.words)
    cut_at = payee.name_end if payee.maybe_cut else len(payee.words) if is_cut else 0
    cuts = [end + len(payee.lead) for end in (cut_at, payee.in_shortest_field) if end]
    whole = payee.lead + payee.words
    worded, hinted = tuple(table.worded(whole, cuts, len(payee.lead))), tuple(table.hinted(payee.words))
    as_written = _as_written(payee, brand)
    if brand:
        return Party(brand, digest(brand.upper()), named, worded, hinted, False, as_written)
    telling = [
        word
        for word in words
        if len(word) > 1
        and word.isalpha()
        and word not in vocabulary().nameless
        and word not in vocabulary().before_names
    ]
    # Two letters on a transfer are part of a reference. Elsewhere they are a name, such as BA.
    is_reference = len("".join(telling)) <= (2 if payee.is_sent else 0)
    if payee.is_nameless or (is_reference and not (person or named or payee.channel in BY_CARD)):
        return party_called("")._replace(worded=worded, hinted=hinted)
    words = well_known or (name if PartyKind.BANK_CHARGE in worded else words)
    is_person = bool(person) and not named
    words = forename_first(words) if is_person else words
    # Maintenance that is paid to a firm is for a building.
    if is_person and any(word.startswith("MAINT") for word in payee.words):
        worded += (PartyKind.FAMILY_LAW,)
    label = _SPACE_BEFORE_NUMBER.sub("", " ".join(map(_as_shown, words)))
    return Party(label, digest(_stem(words, is_person)), named, worded, hinted, is_person, as_written)


def _as_written(payee: Payee, brand: str | None) -> str:
    """Without whatever people write beside their own name, as in FUNDS FROM MONZO J SMITH."""
    if payee.channel in BY_CARD:
        return ""
    passed = (
        vocabulary().purposes
        if _COLLECTED.intersection(payee.lead)
        else vocabulary().purposes | vocabulary().banks
    )
    words = [word for word in payee.words[: payee.name_end] if word not in vocabulary().before_names]
    first = list(dropwhile(lambda word: len(word) > 2 and word in passed, words))[:4]
    is_all_brand = brand and squash(brand) == "".join(first)
    return "" if is_all_brand else " ".join(first)


def _named_later(words: list[str]) -> tuple[PartyKind | None, list[str]]:
    """A well-known name behind a reference. After any other word it could be a surname, unless it has two words."""
    table = kind_table()
    for start in range(1, len(words)):
        kind, name = table.named(words[start:])
        if kind and (_is_reference(words[:start]) or (len(name) > 1 and not table.worded(words[:start]))):
            return kind, name
    return None, []


def _is_reference(words: list[str]) -> bool:
    unnumbered = re.sub(r"[A-Z]* ?\d+", "", " ".join(words)).split()
    return all(word in vocabulary().purposes or len(word) < 3 for word in unnumbered)


def _with_initials(payee: Payee) -> list[str]:
    """P A SUTCLIFFE, from that or from SUTCLIFFE PA, whether or not the surname is a known one."""
    words = [*payee.words[: payee.name_end], ""]
    initials = next(at for at, word in enumerate(words) if not (len(word) == 1 and word.isalpha()))
    is_a_firm = trade_words().scan(words[:3]) or not vocabulary().companies.isdisjoint(words)
    if payee.channel in (*BY_CARD, "debit") or not words[initials].isalpha() or is_a_firm:
        return []
    if initials:
        return words[: initials + 1]
    surname, after = words[:2]
    if (
        after.isalpha()
        and after not in _NO_INITIALS | vocabulary().after_names
        and (len(after) == 1 or (len(after) == 2 and surname in surnames()))
    ):
        return [*after, surname]
    # PEMBERTON S is read as JOE S is, as one word.
    is_joined = (
        payee.is_sent and surname[-1] == "S" and surname[:-1] in surnames() and surname not in surnames()
    )
    return ["S", surname[:-1]] if is_joined and not kind_table().worded([after]) else []


def _trimmed(words: list[str]) -> list[str]:
    first, *rest = list(dropwhile(vocabulary().before_names.__contains__, words)) or words
    return [first, *takewhile(lambda word: word not in vocabulary().after_names, rest)]


def _as_shown(word: str) -> str:
    is_initials = word not in _SHORT_WORDS and (len(word) <= 2 or _VOWELS.isdisjoint(word))
    return word if is_initials else word.title()


def _stem(words: list[str], is_person: bool) -> str:
    """As much of a name as survives a bank's cutting: J SMITH and JOHN SMITH, HARTLEY ROO and HARTLEY ROOFING."""
    full = [word for word in words if len(word) > 1] or words
    if is_person and len(words) > 1 and len(words[-1]) == 1:  # SMITH J
        return f"{words[1][0]} {words[0][:4]}"
    if len(words) > 1 and (is_person or len(words[0]) == 1):
        return f"{words[0][0]} {full[-1 if is_person else 0][:4]}"
    return " ".join([full[0], *(word[:3] for word in full[1:2])])
