"""Payments to someone on the watch list. No sentence says why they are on it, or who else has paid them."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from pipeline.concerns.bucket import Bucket
from pipeline.concerns.client import Client
from pipeline.concerns.finding import Finding, Findings
from pipeline.concerns.model import FAMILY, Family, Kind
from pipeline.concerns.payments import Payments, merged
from pipeline.concerns.watch_list import Matches

ON_THE_LIST = "on the firm’s watch list"


def with_watched(
    bucket: Bucket, findings: Iterable[Finding], matches: Matches, accounted_for_share: float
) -> Findings:
    """A concern that already tells the story says so, and keeps its case. Otherwise this sign is raised.

    Either way it stays open for as long as the payee is listed, however old the payments are. A concern of another
    family, such as heavy gambling, is a second fact about the same payments, and stays.
    """
    stories = _by_payee(bucket, matches)
    for found in findings:
        rows, own = {each.row for each in found.payments}, stories.get(found.client, [])
        told = [paid for paid in own if paid.last.row in rows]
        listed = sum((found.client.key, row) in matches for row in rows)
        family = FAMILY.get(found.kind)
        if told and family == Family.TO_SOMEONE:
            stories[found.client] = [paid for paid in own if paid not in told]
            which = "the" if listed == len(rows) else "a"
            yield replace(
                found,
                reason=f"{found.reason}; {which} payee is {ON_THE_LIST}",
                behind=merged([found.behind, *told]),
                seen_until=found.payments.last.date,
            )
        elif family not in (None, Family.TO_SOMEONE) or listed <= accounted_for_share * len(rows):
            yield found
    for client, own in stories.items():
        for paid in own:
            reason = f"{bucket.say.paid(paid)}; the payee is {ON_THE_LIST}"
            yield Finding(Kind.WATCHED, client, reason, paid, seen_until=paid.last.date)


def _by_payee(bucket: Bucket, matches: Matches) -> dict[Client, list[Payments]]:
    """An entry's name and number are one payee, and so are two entries that one party matches."""
    stories: dict[Client, list[Payments]] = defaultdict(list)
    rows = ", ".join(str(row) for _, row in matches)
    for client, payments in bucket.by_client(f"row IN (SELECT unnest([{rows}]))"):
        by_entry: dict[int, Payments] = defaultdict(Payments)
        for each in payments:
            if (client.key, each.row) in matches:
                by_entry[matches[client.key, each.row]].append(each)
        for paid in by_entry.values():
            same = [other for other in stories[client] if other.parties & paid.parties]
            stories[client] = [other for other in stories[client] if other not in same]
            stories[client].append(merged([paid, *same]))
    return stories
