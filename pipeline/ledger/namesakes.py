"""Tell apart people whose names begin alike, as James Williams and John Willis do."""

from typing import NamedTuple

import pyarrow as pa
from duckdb import DuckDBPyConnection

from pipeline.core.flows import PartyKind as Kind
from pipeline.parties.identity import party_called

# A party starts as a stem of its name. These are the people whose stem has several spellings, the oldest first.
_SPELLINGS = f"""
    SELECT client, party_id, list(party ORDER BY first, party) FROM (
        SELECT client, party_id, party, min(first) AS first
        FROM named SEMI JOIN (FROM named WHERE kind = '{Kind.PERSON}' AND NOT is_nameless) USING (client, party_id)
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


def separate_namesakes(sql: DuckDBPyConnection) -> None:
    """Whoever was dealt with first keeps the stem's id."""
    others = []
    for client, stem, spellings in sql.execute(_SPELLINGS).fetchall():
        names = list(map(Name.of, spellings))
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
