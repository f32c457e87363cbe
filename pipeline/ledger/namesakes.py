"""Tell apart people whose names begin alike, as James Williams and John Willis do."""

from typing import NamedTuple

import pyarrow as pa
from duckdb import DuckDBPyConnection

from pipeline.core.flows import PartyKind as Kind
from pipeline.parties.identity import party_called

# A party starts as a stem of its name. These are the stems that have several spellings, the oldest first.
# An unknown business can be a person whose forename is in no list.
_SPELLINGS = f"""
    SELECT client, party_id, bool_or(is_person), list(party ORDER BY first, party) FROM (
        SELECT client, party_id, party, min(first) AS first, bool_or(kind = '{Kind.PERSON}') AS is_person FROM named
        SEMI JOIN (FROM named WHERE kind IN ('{Kind.PERSON}', '{Kind.BUSINESS}') AND NOT is_nameless)
            USING (client, party_id)
        GROUP BY client, party_id, party
    )
    GROUP BY client, party_id HAVING count(*) > 1
"""


class Name(NamedTuple):
    forename: str
    surname: str

    @classmethod
    def of(cls, spelling: str) -> "Name":
        first, *rest = spelling.upper().split()
        if rest and len(rest[-1]) == 1:  # SMITH J
            return cls(rest[0], first)
        return cls(first, rest[-1] if rest else "")

    def could_be(self, other: "Name") -> bool:
        """Of each part, one is the other's cut or initial."""
        return all(a.startswith(b) or b.startswith(a) for a, b in zip(self, other, strict=True))

    def in_full(self, others: set["Name"]) -> "Name":
        """With all that the names which it could be agree on. Where those conflict, it is nobody else."""
        alike = [each for each in others if self.could_be(each)]
        if not all(one.could_be(other) for one in alike for other in alike):
            return self
        return Name(*(max(parts, key=len) for parts in zip(*alike, strict=True)))


def _first_two_words(spelling: str) -> str:
    """Without initials. What follows them is as often a reference."""
    first, *others = [word for word in spelling.split() if len(word) > 1] or [spelling]
    return " ".join([first, *others[:1]])


def separate_namesakes(sql: DuckDBPyConnection) -> None:
    """Whoever was dealt with first keeps the stem's id."""
    others = []
    for client, stem, is_person, spellings in sql.execute(_SPELLINGS).fetchall():
        names = [Name.of(each if is_person else _first_two_words(each)) for each in spellings]
        people = [each.in_full(set(names)) for each in names]
        others += [
            {"client": client, "stem": stem, "spelling": spelling, "id": party_called(str(person)).id}
            for spelling, person in zip(spellings, people, strict=True)
            if person != people[0]
        ]
    if others:
        sql.register("others", pa.Table.from_pylist(others))
        sql.execute(
            "UPDATE named SET party_id = id FROM others "
            "WHERE named.client = others.client AND party_id = stem AND party = spelling"
        )
