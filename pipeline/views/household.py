"""A client's household, and its members' ledgers as one."""

from collections.abc import Sequence
from dataclasses import replace

import pandas as pd

from pipeline.core.flows import Flow
from pipeline.core.flows import PartyKind as Kind
from pipeline.core.sql import connect_for_steps
from pipeline.core.steps import one_of
from pipeline.ledger.names import LARGEST_HOUSEHOLD
from pipeline.ledger.own_transfers import CLEARING_DAYS
from pipeline.ledger.pairs import pair_rows, paired_rows
from pipeline.views.books import BookView
from pipeline.views.client import ClientView
from pipeline.views.joint_accounts import account_ids
from pipeline.views.run_view import RunView

_PERSONAL = [Kind.PERSON, Kind.HOUSEHOLD, Kind.OWN_ACCOUNT, Kind.CARD]


def rest_of_household(client: ClientView) -> tuple[ClientView, ...]:
    """Nobody, unless the viewer may see every member: part of a household would pass for the whole of it."""
    view = client.view
    if not client.profile.get("household"):
        return ()
    viewer = replace(view.viewer, manager=None, presenting=False)
    everyone = (
        view
        if viewer == view.viewer
        else RunView(BookView.open(view.store, view.book.id, viewer), view.run.id)
    )
    found = everyone.records(
        "SELECT client FROM profiles WHERE client != $key "
        "AND household = (SELECT household FROM profiles WHERE client = $key) "
        f"ORDER BY client LIMIT {LARGEST_HOUSEHOLD}",
        key=client.key,
    )
    others = [ClientView.open(view, row["client"]) for row in found]
    return tuple(filter(None, others)) if all(others) and len(others) < LARGEST_HOUSEHOLD else ()


def household_transactions(members: Sequence[ClientView]) -> pd.DataFrame:
    """A joint account counts once, and money passed between members is an own transfer.

    `account` says whose it is, and `own_account` is what its holder calls it.
    """
    members = sorted(
        (each for each in members if each.has_statements), key=lambda each: each.identity["label"]
    )
    rows = pd.concat(
        [each.transactions.assign(holder=at, whose=each.key) for at, each in enumerate(members)],
        ignore_index=True,
    )
    rows["entry"] = rows.groupby(["date", "amount"]).ngroup()
    account = account_ids(rows)
    whose = rows.holder.map(dict(enumerate(each.identity["label"] for each in members)))
    whose = whose.where(rows.holder.groupby(account).transform("nunique") == 1, "joint")
    rows["own_account"] = rows.account
    rows["account"] = rows.account.groupby(account).transform("first").fillna("Account") + " (" + whose + ")"

    # What any holder's copy knows for an own transfer is one.
    nth = rows.groupby([rows.holder, account, rows.entry]).cumcount()
    same = rows.groupby([account, rows.entry, nth]).ngroup()
    is_own = ((rows.flow == Flow.OWN_TRANSFER) | (rows.kind == Kind.HOUSEHOLD)).groupby(same).transform("any")
    rows.loc[is_own, "flow"] = str(Flow.OWN_TRANSFER)
    rows = rows[~same.duplicated()].sort_values("date", kind="stable", ignore_index=True)
    rows.loc[_passed_between(rows), "flow"] = str(Flow.OWN_TRANSFER)
    return rows.drop(columns=["holder", "entry"])


def _passed_between(rows: pd.DataFrame) -> list[int]:
    """Both legs of a sum that left one member's account and reached another's, whatever name it went by."""
    could_be = rows.kind.isin([*_PERSONAL, Kind.BUSINESS, Kind.BILL]) & (rows.undone == 0)
    legs = rows.loc[
        could_be & (-rows.amount).isin(rows.amount), ["date", "amount", "holder", "party_id", "kind"]
    ]
    with connect_for_steps() as sql:
        sql.register("legs", legs.reset_index(names="row"))
        pair_rows(
            sql,
            "passed",
            "SELECT 0 AS client, row, date::DATE AS date, amount, holder AS account, party_id, kind FROM legs",
            fits=f"""back.date - paid.date BETWEEN 0 AND {CLEARING_DAYS} AND paid.account != back.account
                AND (paid.kind IN {one_of(_PERSONAL)} OR back.kind IN {one_of(_PERSONAL)})""",
        )
        return [row for (row,) in sql.execute(f"FROM {paired_rows('passed')}").fetchall()]
