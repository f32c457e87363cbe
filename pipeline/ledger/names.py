"""Recognise a client's own name, or that of someone in their household, as the other side of a payment."""

from collections.abc import Mapping, Sequence

import pandas as pd
import pyarrow as pa
from duckdb import DuckDBPyConnection

from pipeline.core.flows import PartyKind as Kind
from pipeline.core.steps import one_of
from pipeline.parties.spelling import split_words
from pipeline.parties.vocabulary import vocabulary

SURNAME_LETTERS = 4  # The fewest that are left of one that was cut off.
INITIAL_LETTERS = 2
LARGEST_HOUSEHOLD = 12  # A larger one is a placeholder, such as "none".
# A payer can put the client's name before such words.
_WHATEVER_THE_NAME = one_of(
    [
        Kind.PAY,
        Kind.PENSION,
        Kind.OTHER_INCOME,
        Kind.TAX,
        Kind.INVESTMENT,
        Kind.MORTGAGE,
        Kind.RETURNED,
        Kind.PROCEEDS,
    ]
)


def household_names(names: pd.Series, households: pd.Series) -> dict[int, list[str]]:
    """By key: the client's own name, and then the others' in their household."""
    names, households = names.dropna(), households.dropna()
    homes = names.groupby(households.reindex(names.index)).agg(list).to_dict()
    together = households.map(lambda household: homes.get(household, [])).to_dict()
    return {
        key: [name, *(other for other in others if other != name and len(others) <= LARGEST_HOUSEHOLD)]
        for key, name in names.items()
        for others in [together.get(key, [])]
    }


def own_and_household_names(sql: DuckDBPyConnection, names: Mapping[int, Sequence[str]]) -> None:
    """Money to or from the client's own name is with their own account. `names` is from `household_names`."""
    people = [
        {"client": client, "place": place, "name": words, "second": words[1]}
        for client, household in names.items()
        for place, name in enumerate(household)
        if len(words := [word for word in split_words(name) if word not in vocabulary().titles]) > 1
    ]
    if not people:
        return
    sql.register("people", pa.Table.from_pylist(people))
    with_the_surname = sql.execute(
        f"""
        SELECT DISTINCT client, as_written, place, name FROM named JOIN people USING (client)
        WHERE contains(as_written, name[-1][:{SURNAME_LETTERS}]) OR contains(as_written, second[:{SURNAME_LETTERS}])
        ORDER BY place DESC
        """
    ).fetchall()
    # The client's own name comes last, and so wins.
    kinds = {
        (client, text): Kind.HOUSEHOLD if place else Kind.OWN_ACCOUNT
        for client, text, place, name in with_the_surname
        if _is_called(text, name)
    }
    if called := [{"client": client, "text": text, "kind": kind} for (client, text), kind in kinds.items()]:
        sql.register("called", pa.Table.from_pylist(called))
        sql.execute(
            f"""
            UPDATE named SET kind = called.kind FROM called
            WHERE named.client = called.client AND as_written = text AND named.kind NOT IN {_WHATEVER_THE_NAME}
            """
        )


def _is_called(text: str, name: list[str]) -> bool:
    """JOHN SMITH, J A SMITH, SMITH J or JOHN SMIT, with anything after it."""
    forename, surname = name[0], name[-1]
    first, *rest = text.split()

    def is_forename(word: str) -> bool:
        return word == forename or (len(word) <= INITIAL_LETTERS and word[0] == forename[0])

    def is_surname(word: str) -> bool:
        return any(
            word == each or (len(word) >= SURNAME_LETTERS and each.startswith(word)) for each in name[1:]
        )

    if is_forename(first):
        return is_surname(next((word for word in rest if len(word) > 1), ""))
    after = [word for word in rest if word not in name[1:]]
    is_cut = bool(after) and len(after[0]) > INITIAL_LETTERS and forename.startswith(after[0])
    # SMITH S is read as JOE S is, as one word.
    return first == surname + forename[0] or (
        first in name[1:] and bool(after) and (is_forename(after[0]) or is_cut)
    )
