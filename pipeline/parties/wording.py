"""Take a bank's and a card processor's wording off statement text, leaving the payee."""

import re
from itertools import pairwise
from typing import NamedTuple

from pipeline.parties.fields import Boilerplate, Fields, split_fields
from pipeline.parties.lexicon import brands
from pipeline.parties.numbers import DATE, REFERENCE
from pipeline.parties.phrases import Role
from pipeline.parties.spelling import fold, split_words, squash
from pipeline.parties.vocabulary import vocabulary

LONGEST = 400  # Characters. A longer text is read no further.
CUTS = (18, 20, 22, 23, 25)  # The lengths at which banks and card networks cut a name.
BY_CARD = ("card", "stall", "online")

# What ends a name: a column gap, a date, a reference or a field's label.
_LABEL = r"(?:CARD|CD) \d|(?:REF(?:ERENCE)?|RE(?= \w)|MANDATE|CONF)\b"
_BREAK = re.compile(rf"\s\s\s+|[,\\#|;@]|//| - |\b(?=\w)(?:{DATE}|{REFERENCE}|{_LABEL})")
_REFUNDED = re.compile(r" (?:REFUND|OVERPAYMENT)\b")
_FIELD_END = re.compile(r",|(?<=\w\w)\W*/")
_FULL_FIELD = re.compile(rf"[^|]{{{CUTS[0] - 1}}}\w ")
_TOKEN = re.compile(r"[^\W\d_]+|\d+|\|")


class Payee(NamedTuple):
    words: list[str]  # Everything after the leading wording.
    name_end: int  # The first words are the name. Store numbers, places and references follow.
    channel: str  # "refund", "card", "stall", "online", "debit", "transfer", or "" if the text does not say.
    maybe_cut: bool  # The name fills its field, so it may have lost its end.
    lead: list[str]  # The words before it.
    is_sent: bool  # By transfer, on the word of any part of the text.
    in_shortest_field: int  # How many words exactly fill the shortest of CUTS, or 0.
    is_nameless: bool  # Its words are only the bank's own, as on a cheque.


def find_payee(text: str, money_in: bool | None, boilerplate: Boilerplate) -> Payee:
    text = fold(text[:LONGEST]).strip()
    fields = split_fields(text, money_in, boilerplate)
    if fields.channel == Role.CASH:
        fields = Fields("ATM")
    channel = fields.channel or ("refund" if _REFUNDED.search(text) and not fields.is_sent else "")
    name = fields.name or fields.wording or text
    rest = _BREAK.sub(
        "|", _name_first(f"{name},{fields.purpose}" if fields.name else f"{name}|{fields.purpose}")
    )
    before_star, star, after_star = rest.partition("*")
    if star and squash(before_star) in brands():  # In ZIP*BEST BUY, it is Zip that was paid.
        rest = f"{before_star}|{after_star}"
    words, name_end = _split_name(rest)
    return Payee(
        words,
        name_end,
        channel,
        fields.prefix + len(rest.partition("|")[0].rstrip()) in CUTS,
        split_words(fields.wording) if fields.name else [],
        fields.is_sent,
        len(_split_name(rest[: CUTS[0]])[0]) if _FULL_FIELD.match(rest) else 0,
        not fields.name,
    )


def _name_first(text: str) -> str:
    """GIFT/ANN LISTER/0417 is read as ANN LISTER, 0417, GIFT."""
    first, *others = _FIELD_END.split(text)

    def is_a_name(field: str) -> bool:
        return any(word.isalpha() and word not in vocabulary().purposes for word in re.findall(r"\w+", field))

    if others and re.search(r"[A-Z]{3}", first) and not is_a_name(first) and is_a_name(others[0]):
        return ",".join([*others, first]).lstrip()
    return text


def _split_name(text: str) -> tuple[list[str], int]:
    """The words, and how many come before the first break or number. "PHO 88" keeps its number."""
    words: list[str] = []
    name_end = 0
    for previous, token in pairwise(["|", *_TOKEN.findall(text)]):
        is_store_number = token.isdigit() and (len(words) > 1 or len(token) > 2)
        if not name_end and (token == "|" or is_store_number) and not "".join(words).isdigit():
            name_end = len(words)
        # Some banks write JOE'S as JOE S.
        if token == "S" and len(previous) > 2 and previous[-1] != "S" and previous not in ("FROM", "AND"):
            words[-1] += token
        elif token not in ("|", "AND"):
            words.append(token)
    return words, name_end or len(words)
