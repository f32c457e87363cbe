"""Find the payments to the names and account numbers on a book's watch list."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from duckdb import DuckDBPyConnection

from pipeline.core.flows import Flow
from pipeline.ledger.account_numbers import ACCOUNT_DIGITS
from pipeline.parties.people import forename_first, given_names, surnames
from pipeline.parties.spelling import spelt_out, split_words, squash
from pipeline.parties.vocabulary import vocabulary

CUT_LETTERS = 3  # The fewest that are left of a surname, or of a firm's second word.
WITH_SORT_CODE_DIGITS = 14

Words = tuple[str, ...]
Matches = dict[tuple[int, int], int]  # An entry's id, by client key and row.


class Watched(NamedTuple):
    """Its name or its number may be blank."""

    id: int
    name: str
    number: str


class WatchList:
    def __init__(self, entries: Sequence[Watched]) -> None:
        self._names: dict[Words, list[tuple[Words, int]]] = defaultdict(list)
        self.endings: dict[str, list[tuple[str, int]]] = defaultdict(list)
        for entry in entries:
            for form in _forms(entry.name) | _forms(spelt_out(entry.name)):
                self._names[_stem(form)].append((form, entry.id))
            if number := squash(entry.number):
                self.endings[number[-ACCOUNT_DIGITS:]].append((number, entry.id))

    def by_name(self, name: str) -> int | None:
        """The first entry that this payee could be."""
        alike = ((form, *each) for form in _forms(name) for each in self._names.get(_stem(form), ()))
        return min((entry for form, listed, entry in alike if _could_be(form, listed)), default=None)

    def by_number(self, text: str) -> int | None:
        """The first entry whose number is in a statement's text, however either is spaced."""
        words, found = split_words(text), []
        for end in range(1, len(words) + 1):
            written = "".join(words[:end])
            found += [
                entry
                for number, entry in self.endings.get(written[-ACCOUNT_DIGITS:], ())
                if not _is_at_another_branch(written, number)
            ]
            # A shorter number must stand by itself, or any long reference could end with it.
            for start in range(max(end - ACCOUNT_DIGITS, 0), end):
                whole = "".join(words[start:end])
                if len(short := whole.lstrip("0")) < ACCOUNT_DIGITS:
                    found += [entry for _, entry in self.endings.get(short, ())]
                if len(whole) < ACCOUNT_DIGITS:
                    found += [entry for _, entry in self.endings.get(whole, ())]
        return min(found, default=None)


def find_matches(sql: DuckDBPyConnection, ledger: str, entries: Sequence[Watched]) -> Matches:
    """`ledger` queries the rows with their texts."""
    watch_list = WatchList(entries)
    return dict(_by_name(sql, ledger, watch_list)) | dict(_by_number(sql, ledger, watch_list))


def _by_name(
    sql: DuckDBPyConnection, ledger: str, watch_list: WatchList
) -> Iterator[tuple[tuple[int, int], int]]:
    """A party goes by its fullest name, so J SMITH is not James for a client who pays Jane Smith.

    A name that was written in full counts too, since a correction can rename a party.
    """
    paid = f"""(
        SELECT client, row,
            arg_max(party, (length(party), party)) OVER (PARTITION BY client, party_id) AS fullest,
            if(regexp_matches(merchant_key, '(^| )\\pL( |$)'), NULL, merchant_key) AS written
        FROM {ledger} WHERE net > 0 AND flow <> '{Flow.OWN_TRANSFER}' AND party <> ''
    )"""
    sql.execute(f"CREATE OR REPLACE TEMP TABLE payees_paid AS FROM {paid}")
    names = sql.execute("SELECT fullest FROM payees_paid UNION SELECT written FROM payees_paid").fetchall()
    listed = {name: entry for (name,) in names if name and (entry := watch_list.by_name(name)) is not None}
    rows = """
        SELECT client, row, if(fullest IN $names::VARCHAR[], fullest, written) AS name FROM payees_paid
        WHERE name IN $names::VARCHAR[]
    """
    for client, row, name in sql.execute(rows, {"names": list(listed)}).fetchall():
        yield (client, row), listed[name]


def _by_number(
    sql: DuckDBPyConnection, ledger: str, watch_list: WatchList
) -> Iterator[tuple[tuple[int, int], int]]:
    """Own transfers count, since a listed account can be given the client's own name."""
    if not watch_list.endings:
        return
    # A join on every substring, since one pattern of thousands of numbers is far too slow. Few stretches of a text
    # are long enough and have only the numbers' characters, so only those are cut up.
    endings = list(watch_list.endings)
    stretch = f"[{''.join(set(''.join(endings)))}]{{{min(map(len, endings))},}}"
    rows = f"""
        SELECT DISTINCT client, row, text FROM (
            SELECT *, unnest(generate_series(1, length(stretch) - size + 1)) AS start
            FROM (
                SELECT client, row, text,
                    unnest(regexp_extract_all(regexp_replace(upper(text), '[^[:alnum:]]+', '', 'g'), $stretch))
                        AS stretch
                FROM {ledger} WHERE net > 0 AND regexp_matches(text, '[[:digit:]]')
            ), (SELECT DISTINCT length(unnest($endings)) AS size)
        )
        WHERE substr(stretch, start, size) IN (SELECT unnest($endings))
    """
    entry_in = cache(watch_list.by_number)
    for client, row, text in sql.execute(rows, {"endings": endings, "stretch": stretch}).fetchall():
        if (entry := entry_in(text)) is not None:
            yield (client, row), entry


def _is_at_another_branch(written: str, number: str) -> bool:
    one, other = written[-WITH_SORT_CODE_DIGITS:], number[-WITH_SORT_CODE_DIGITS:]
    have_sort_codes = len(one) == len(other) == WITH_SORT_CODE_DIGITS and (one + other).isdigit()
    return have_sort_codes and one != other


def _forms(name: str) -> set[Words]:
    """Without titles or a company's ending: as it is, run together, and without a person's middle names."""
    known = vocabulary()
    before, _, after = name.partition(",")
    ignored = known.titles | known.before_names | known.after_names
    head, tail = ([word for word in split_words(part) if word not in ignored] for part in (before, after))
    words = [*tail, *head] if len(head) == 1 else [*head, *tail]
    if len(words) <= 1:
        return {tuple(words)} if words else set()
    if len(words[0]) > 1 and all(len(word) == 1 for word in words[1:]):  # SMITH J A
        words = [*words[1:], words[0]]
    first, *rest = forename_first(words)
    rest = [word for word in rest[:-1] if len(word) > 1 or not _is_forename(first)] + rest[-1:]
    forms = {(first, *rest), ("".join(words),)}
    return forms | {(first, rest[-1])} if _is_forename(first) and _is_forename(rest[0]) else forms


def _is_forename(word: str) -> bool:
    return len(word) == 1 or word in given_names()


def _stem(form: Words) -> Words:
    return (form[0][0], form[1][:CUT_LETTERS]) if len(form) > 1 else form


def _could_be(paid: Words, listed: Words) -> bool:
    """Word for word, one is the other's cut or initial. But a listed Cole is a whole surname, and no Coleman."""
    is_same_start = paid[0] == listed[0] or (
        (_is_forename(paid[0]) or _is_forename(listed[0]))
        and (paid[0].startswith(listed[0]) or listed[0].startswith(paid[0]))
    )
    return is_same_start and all(
        other.startswith(word) or (word.startswith(other) and other not in surnames())
        for word, other in zip(paid[1:], listed[1:], strict=False)
    )
