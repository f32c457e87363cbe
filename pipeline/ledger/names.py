"""Recognise a client's own name, or that of someone in their household, as the other side of a payment."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import pandas as pd
import pyarrow as pa
from duckdb import DuckDBPyConnection

from pipeline.core.flows import PartyKind as Kind
from pipeline.core.steps import one_of
from pipeline.ledger.account_numbers import DIGITS
from pipeline.parties.party_kinds import kind_table
from pipeline.parties.people import given_names
from pipeline.parties.spelling import spelt_out, split_words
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


class Person(NamedTuple):
    place: int  # In the household. The client is first.
    name: list[str]


class Text(NamedTuple):
    wording: int
    name: str  # As it is written.
    words: str


def household_names(
    names: pd.Series, households: pd.Series, numbers: Mapping[int, Sequence[str]] | None = None
) -> dict[int, list[str]]:
    """By key: the client's own name, and then what the others in their household go by.

    That is their names, and their accounts' `numbers`, which are from `household_numbers`.
    """
    names, households = names.dropna(), households.dropna()
    homes = names.groupby(households.reindex(names.index)).agg(list).to_dict()
    together = households.map(lambda household: homes.get(household, [])).to_dict()
    found = {
        key: [name, *(other for other in others if other != name and len(others) <= LARGEST_HOUSEHOLD)]
        for key, name in names.items()
        for others in [together.get(key, [])]
    }
    return found | {key: [*found.get(key, [""]), *theirs] for key, theirs in (numbers or {}).items()}


def household_numbers(sql: DuckDBPyConnection, rows: str, households: pd.Series) -> dict[int, list[str]]:
    """By key, the digits of the accounts that only others in the household hold. `rows` has client and account."""
    shared = households[households.map(households.value_counts()).between(1, LARGEST_HOUSEHOLD, "right")]
    if shared.empty:
        return {}
    sql.register("members", pd.DataFrame({"client": shared.index, "household": shared.to_numpy()}))
    query = f"""
        WITH held AS (
            SELECT client, household, {DIGITS} AS digits
            FROM (SELECT DISTINCT client, account FROM {rows}) JOIN members USING (client) WHERE digits != ''
        )
        SELECT client, list(digits ORDER BY digits) FROM (
            SELECT members.client, digits FROM members JOIN held USING (household)
            EXCEPT SELECT client, digits FROM held
        ) GROUP BY client
    """
    return dict(sql.execute(query).fetchall())


def own_and_household_names(sql: DuckDBPyConnection, names: Mapping[int, Sequence[str]]) -> None:
    """Money to or from the client's own name is with their own account. `names` is from `household_names`."""
    people = {client: _people_in(household) for client, household in names.items()}
    surnames = [
        {"client": client, "surname": word[:SURNAME_LETTERS]}
        for client, household in people.items()
        for each in household
        for word in {each.name[1], each.name[-1]}
    ]
    if not surnames:
        return
    sql.register("surnames", pa.Table.from_pylist(surnames))
    with_a_surname = sql.execute(
        """
        SELECT client, list(DISTINCT (wording, as_written, words))
        FROM named JOIN surnames USING (client) JOIN (SELECT wording, words FROM wordings) USING (wording)
        WHERE contains(as_written, surname) GROUP BY client
        """
    ).fetchall()
    if called := [
        (wording, kind)
        for client, texts in with_a_surname
        for wording, kind in _kinds_of(list(map(Text._make, texts)), people[client]).items()
    ]:
        wordings, kinds = zip(*called, strict=True)
        sql.register("called", pa.table({"wording": pa.array(wordings, pa.uint64()), "kind": kinds}))
        sql.execute(
            f"""
            UPDATE named SET kind = called.kind FROM called
            WHERE named.wording = called.wording AND named.kind NOT IN {_WHATEVER_THE_NAME}
            """
        )


def _people_in(household: Sequence[str]) -> list[Person]:
    """Those who have a forename and a surname, in each way that a bank could spell it."""
    return [
        Person(place, words)
        for place, name in enumerate(household)
        for spelling in {name, spelt_out(name)}
        if len(words := _without_titles(spelling)) > 1
    ]


def _without_titles(name: str) -> list[str]:
    return [word for word in split_words(name) if word not in vocabulary().titles and word.isalpha()]


def _kinds_of(texts: list[Text], household: list[Person]) -> dict[int, Kind]:
    """By wording, for those that name someone in the household.

    An initial that could be someone else's is the client's only beside a word such as SAVINGS.
    """
    kinds, own_by_its_words = {}, {}
    forenames = {each.name[0] for each in household}
    for place, name in household:
        surnames = [word for word in name[1:] if len(word) > 1] or name[1:]
        written = {text: _forename_beside(text.name, surnames) for text in texts}
        # A LISTER is not known to be Ann if the client also deals with Alice Lister.
        relatives = (set(written.values()) & given_names()) - forenames
        has_a_namesake = any(_is_namesake(each, name[0]) for each in relatives)
        for text, forename in written.items():
            is_initial = 0 < len(forename) <= INITIAL_LETTERS and forename[0] == name[0][0]
            if _is_in_full(text.name, forename, name[0]) or (is_initial and not has_a_namesake):
                kinds[text.wording] = Kind.HOUSEHOLD if place else Kind.OWN_ACCOUNT
            if is_initial and not place and _says_own_account(text.words):
                own_by_its_words[text.wording] = Kind.OWN_ACCOUNT
    return kinds | own_by_its_words


def _says_own_account(text: str) -> bool:
    table, words = kind_table(), split_words(text)
    return Kind.OWN_ACCOUNT in (*table.worded(words), *table.hinted(words))


def _is_namesake(other: str, forename: str) -> bool:
    return len(other) > INITIAL_LETTERS and other[0] == forename[0] and not forename.startswith(other)


def _is_in_full(text: str, written: str, forename: str) -> bool:
    """A bank cuts only the end of a text, so SMITH JOH can be John, but DAN SMITH is not Daniela."""
    is_cut = len(written) > INITIAL_LETTERS and forename.startswith(written) and not text.startswith(written)
    return written == forename or is_cut


def _forename_beside(text: str, surnames: list[str]) -> str:
    """Or the initial: of JOHN SMITH, J A SMITH, SMITH J or JOHN SMIT, with anything after it. Blank with no surname."""
    first, *rest = text.split()
    following = next((word for word in rest if len(word) > 1), "")
    is_cut = len(following) >= SURNAME_LETTERS and any(each.startswith(following) for each in surnames)
    if first in surnames:
        return next((word for word in rest if word not in surnames), "")
    if following in surnames or is_cut:
        return first
    # SMITH S is read as JOE S is, as one word.
    return first[-1] if first[:-1] == surnames[-1] else ""
