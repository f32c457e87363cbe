"""Take places and company endings off the end of a name."""

from functools import cache

from pipeline.parties.lexicon import trade_words
from pipeline.parties.people import given_names
from pipeline.parties.spelling import word_set
from pipeline.parties.tables import read_rows
from pipeline.parties.vocabulary import vocabulary

_VILLAGE_ENDINGS = tuple(
    word_set("TON HAM BY WICK FORD FIELD BURY LEY MERE STOW BECK WORTH THORPE BOROUGH VILLE DORF HEIM")
)
_LONGEST_PLACE = 4  # Words.


def without_places(words: list[str], maybe_cut: bool = False) -> list[str]:
    """HARBOUR NOODLE from HARBOUR NOODLE LTD LEEDS GB, or from HARBOUR NOODLE MANCHE if it may be cut."""
    end = len(words)
    while end > 1:
        if words[end - 1] in vocabulary().endings and not (end == 2 and words[0] in trade_words()):
            end -= 1
        elif length := _place_length(words[:end], maybe_cut and end == len(words)):
            end -= length
        else:
            break
    return words[:end]


def _place_length(words: list[str], maybe_cut: bool) -> int:
    """How many words at the end name a place that can go."""
    places = _places()
    for start in range(1, len(words))[-_LONGEST_PLACE:]:
        place = "".join(words[start:])
        is_city = places.get(place)
        if is_city is None and not (maybe_cut and place in _cut_cities()):
            continue
        if words[start - 1] not in vocabulary().joiners and (
            start > 1 or (is_city and _is_whole_name(words[0]))
        ):
            return len(words) - start
    return int(_ends_with_village(words))


def _ends_with_village(words: list[str]) -> bool:
    """No list has every village, but one unknown word after HARBOUR NOODLE is most likely where it is."""
    *kept, last = words
    if len(kept) < 2 or len(last) < 6 or last in trade_words():
        return False
    known = trade_words().scan(words)
    if not known or known[-1].end != len(kept) or not _is_whole_name(kept[known[-1].start - 1]):
        return False
    return known[-1].start > 0 and (known[-1].kind == "trade" or last.endswith(_VILLAGE_ENDINGS))


def _is_whole_name(word: str) -> bool:
    """CAFE PARIS and JACK LONDON are whole names: their first words would group strangers."""
    return len(word) > 3 and word not in trade_words() and word not in given_names()


@cache
def _places() -> dict[str, bool]:
    return {spelling: size == "city" for spelling, size in read_rows("places.csv")}


@cache
def _cut_cities() -> frozenset[str]:
    cities = [spelling for spelling, is_city in _places().items() if is_city]
    return frozenset({city[:end] for city in cities for end in range(5, len(city))} - trade_words().keys())


def is_location(words: list[str]) -> bool:
    """Whether these words, which follow a brand, say no more than where it is."""
    if not words:
        return True
    if words[0] in vocabulary().endings or words[0].isdigit():
        return is_location(words[1:])
    lengths = range(1, min(_LONGEST_PLACE, len(words)) + 1)
    return any("".join(words[:length]) in _places() and is_location(words[length:]) for length in lengths)
