"""One spelling for statement text and for the tables that it is matched against."""

import hashlib
import re
import unicodedata

_PLAIN = str.maketrans(
    {"Ø": "O", "Æ": "AE", "Œ": "OE", "Ł": "L", "’": "'", "‘": "'", "`": "'", "´": "'", "–": "-", "—": "-"}
    | dict.fromkeys(map(chr, range(0x300, 0x370)), "")  # Accents, once decomposed.
)
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "Ä": "Ae", "Ö": "Oe", "Ü": "Ue"})
_WORD = re.compile(r"[^\W\d_]+|\d+")


def fold(text: str) -> str:
    """Capitals without accents or apostrophes, as card terminals write."""
    if not text.isascii():
        text = unicodedata.normalize("NFKD", text.replace("´", "")).upper().translate(_PLAIN)
    return text.upper().replace("'", "").replace("_", " ")


def spelt_out(text: str) -> str:
    """Müller as Mueller, which is the other way that banks write it."""
    return text.translate(_UMLAUTS)


def split_words(text: str) -> list[str]:
    """Runs of letters or of digits. "And" goes, since it is as often "&", "+" or left out."""
    return [word for word in _WORD.findall(fold(text)) if word != "AND"]


def squash(text: str) -> str:
    """The form that phrases are looked up in, so that WAL-MART, WAL MART and WALMART are one."""
    return "".join(split_words(text))


def digest(words: str) -> int:
    return int.from_bytes(hashlib.blake2b(words.encode(errors="replace"), digest_size=6).digest())


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())
