from itertools import product

from pipeline.parties.boilerplate import Text, learn_boilerplate
from pipeline.parties.spelling import digest
from pipeline.services.uploads.undoing import set_undone
from tests.books import day

_PEOPLE = """TOIVO KOSKELO, AUNE HAAPALA, URHO RUUSKA, HILJA KIVELA, VEIKKO NURMIO, SIIRI LEHTOLA, TAUNO SUOMELA,
    LYYLI AHOLA, REINO RANTALA, IMPI PELTOLA"""
PEOPLE = [name.strip() for name in _PEOPLE.split(",")]
TOWNS = ["LEEDS", "YORK", "BATH", "DERBY", "OXFORD", "LONDON", "PARIS", "BERLIN", "ROME"]


def learned(texts, clients=(1,), rows=2):
    return set(learn_boilerplate(Text(client, text, False, rows) for client, text in product(clients, texts)))


def test_words_before_many_names_are_learned():
    assert learned(f"TILISIIRTO/SAAJA/X0000/{name}" for name in PEOPLE) == {digest("TILISIIRTO SAAJA")}


def test_a_payees_own_name_is_not():
    assert not learned(f"KOTIPALVELU {town}" for town in TOWNS)
    assert not learned((f"KOTIPALVELU Q{a}{b}Z" for a, b in product("WXKJ", repeat=2)), rows=1)
    own_names = (Text(client, f"KOTIPALVELU {name}", False, 12) for client, name in enumerate(PEOPLE))
    assert not learn_boilerplate(own_names)


def statement(people, first_day):
    return [
        ("A", day(first_day + at), -50, f"TILISIIRTO SAAJA {7_000_000 + first_day + at} {name}")
        for at, name in enumerate(people * 2)
    ]


def test_a_later_file_teaches_the_wording_of_an_earlier_one_until_it_is_undone(desk):
    def parties():
        return set(desk.run().query("SELECT party FROM transactions").party)

    desk.add(statement(PEOPLE[:2], 0))
    before = parties()
    later = desk.add(statement(PEOPLE, 10))
    assert parties() == {name.title() for name in PEOPLE}
    desk.add(statement(PEOPLE[:1], 40))
    assert parties() == {name.title() for name in PEOPLE}
    set_undone(desk.store, desk.id, later.id, True, "tester")
    assert parties() == before
