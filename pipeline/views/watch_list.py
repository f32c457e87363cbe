"""The watch list, and the payees that confirmed cases offer for it. Neither is for a manager or a presenter."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from pipeline.concerns.continuity import RESOLVED
from pipeline.concerns.model import Family, Kind
from pipeline.concerns.signs.watched import ON_THE_LIST
from pipeline.concerns.watch_list import WatchList
from pipeline.core.flows import Flow, PartyKind
from pipeline.intake.watch_list import Payee
from pipeline.store.kinds import Source
from pipeline.store.records import WatchEntry
from pipeline.store.watch_list import as_watched, run_watch_list, watch_entries
from pipeline.views.books import BookView
from pipeline.views.cases import Case
from pipeline.views.findings import as_findings
from pipeline.views.outcomes import CONFIRMED, last_verdicts
from pipeline.views.per_run import per_run
from pipeline.views.run_view import RunView

# The others are paid to a shop, a utility or a remittance firm, which many clients use without harm.
_OF_A_PAYEE = (Kind.NEW_PAYEE, Kind.RISING_PAYEE, Kind.SENT_ON, Kind.SOLD_AND_SENT)
_ACCOUNT = re.compile(r"\b(?:[A-Z]{2}\d\d[A-Z\d]{11,30}|\d\d-\d\d-\d\d \d{8})\b")
_ANY_NUMBER = re.compile(r"\d{7,14}(?!\d)")


class Offer(NamedTuple):
    payee: Payee
    case: Case


def watch_list(of_book: BookView, removed_too: bool = False) -> list[WatchEntry]:
    """The newest first."""
    with of_book.store.transaction() as session:
        return of_book.mask.withheld(reversed(watch_entries(session, of_book.book.id, removed_too)))


@per_run
def parties_paid(view: RunView) -> dict[int, dict[int, str]]:
    """By entry, the ids and names of the parties that it matched. Only its concerns' payments are read."""
    if view.summary.spending is None:
        return {}
    is_watched = f"state != '{RESOLVED}' AND ends_with(reason, '{ON_THE_LIST}')"
    keys = view.query(f"SELECT DISTINCT client FROM concerns WHERE {is_watched}").client.tolist()
    if not keys:
        return {}
    parties = view.of_client(*keys).records(
        f"""
        SELECT party_id, arg_max(party, (length(party), party)) AS name, list(DISTINCT coalesce(text, '')) AS texts
        FROM transactions SEMI JOIN (SELECT client, unnest(rows) AS row FROM concerns WHERE {is_watched})
            USING (client, row)
        WHERE net > 0 AND party != '' AND kind != '{PartyKind.OWN_ACCOUNT}' GROUP BY party_id ORDER BY name
        """
    )
    with view.store.transaction() as session:
        listed = WatchList(run_watch_list(session, view.run))
    found: dict[int, dict[int, str]] = {}
    for each in parties:
        for entry in {listed.by_name(each["name"]), *map(listed.by_number, each["texts"])}:
            if entry is not None:
                found.setdefault(entry, {})[each["party_id"]] = each["name"]
    return found


def offers(view: RunView, cases: Iterable[Case]) -> list[Offer]:
    """Those who are on the list, or have been taken or kept off it, are not offered."""
    confirmed = [
        (case, each.concern) for case in cases for each in last_verdicts([case]) if each.verdict == CONFIRMED
    ]
    if not confirmed or view.summary.spending is None:
        return []
    concerns = view.query(
        "FROM concerns WHERE client IN $keys AND family = $family AND state != $resolved",
        keys=[case.client for case, _ in confirmed],
        family=Family.TO_SOMEONE,
        resolved=RESOLVED,
    )
    listed = WatchList(as_watched(watch_list(view.of_book, removed_too=True)))
    found = {}
    for each in as_findings(Source.CONCERN, concerns[concerns.kind.isin(_OF_A_PAYEE)]):
        own = (case for case, seen in confirmed if case.client == each.client and seen.is_same_as(each.now))
        if case := next(own, None):
            for payee in _payees(view, each.client, each.row.rows.tolist()):
                if listed.by_name(payee.name) is None and listed.by_number(payee.number) is None:
                    found[payee.spelling] = Offer(payee, case)
    return list(found.values())


def _payees(view: RunView, key: int, rows: list[int]) -> list[Payee]:
    parties = view.of_client(key).records(
        """
        SELECT arg_max(party, length(party)) AS name, arg_max(text, date) AS text FROM transactions
        WHERE row IN $rows AND net > 0 AND party != '' AND flow != $own
        GROUP BY party_id ORDER BY sum(net) DESC, name
        """,
        rows=rows,
        own=Flow.OWN_TRANSFER,
    )
    return [_as_payee(each["name"], each["text"] or "") for each in parties]


def _as_payee(name: str, text: str) -> Payee:
    """Beside a name, a bare number is as often a reference."""
    is_only_a_number = name.startswith("Account …")
    number = _ACCOUNT.search(text) or (_ANY_NUMBER.search(text) if is_only_a_number else None)
    return Payee("" if is_only_a_number and number else name, number[0] if number else "")
