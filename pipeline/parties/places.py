"""Take places and company endings off the end of a name."""

from functools import cache

from pipeline.parties.lexicon import trade_words
from pipeline.parties.people import given_names
from pipeline.parties.spelling import word_set
from pipeline.parties.tables import read_rows

_ENDINGS = word_set(
    """LTD LIMITED PLC LLP LLC INC CORP CIC GMBH AG KG SARL SAS SA SL SRL BV NV AB COM NET ORG WWW CO UK GB
    GBR GBP IE IRL US USA USD CAN EU EUR DE DEU FR FRA ES ESP IT ITA NL NLD BE PT CH LU LUX ENG AL AK AZ
    AR CA CT DC FL GA HI ID IL IN IA KS KY LA MD MA MI MN MS MO MT NE NH NJ NM NY NC ND OH OK OR PA RI
    SC SD TN TX UT VT VA WA WV WI WY ON QC BC MB SK NS NB DD DDR SO STO FP BGC BCC CLP CPM"""
)
# A place after one of these is part of the name: UNIVERSITY OF LEEDS.
_JOINERS = word_set("OF DE DI DU DEL VAN VON THE LE LA EL TO FOR")
_VILLAGE_ENDINGS = tuple(
    word_set("TON HAM BY WICK FORD FIELD BURY LEY MERE STOW BECK WORTH THORPE BOROUGH VILLE DORF HEIM")
)
_LONGEST_PLACE = 4  # Words.


def without_places(words: list[str], maybe_cut: bool = False) -> list[str]:
    """HARBOUR NOODLE from HARBOUR NOODLE LTD LEEDS GB, or from HARBOUR NOODLE MANCHE if it may be cut."""
    end = len(words)
    while end > 1:
        if words[end - 1] in _ENDINGS and not (end == 2 and words[0] in trade_words()):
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
        if words[start - 1] not in _JOINERS and (start > 1 or (is_city and _stands_alone(words[0]))):
            return len(words) - start
    return int(_ends_with_village(words))


def _ends_with_village(words: list[str]) -> bool:
    """No list has every village, but one unknown word after HARBOUR NOODLE is most likely where it is."""
    *kept, last = words
    if len(kept) < 2 or len(last) < 6 or last in trade_words():
        return False
    known = trade_words().scan(words)
    if not known or known[-1].end != len(kept) or not _stands_alone(kept[known[-1].start - 1]):
        return False
    return known[-1].start > 0 and (known[-1].kind == "trade" or last.endswith(_VILLAGE_ENDINGS))


def _stands_alone(word: str) -> bool:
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
    if words[0] in _ENDINGS or words[0].isdigit():
        return is_location(words[1:])
    lengths = range(1, min(_LONGEST_PLACE, len(words)) + 1)
    return any("".join(words[:length]) in _places() and is_location(words[length:]) for length in lengths)
