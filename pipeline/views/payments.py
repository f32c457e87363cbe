"""Search a client's bank transactions and portfolio activity as one list."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from datetime import date
from typing import Any

import pandas as pd

from pipeline.core.flows import Flow
from pipeline.core.steps import DECIMALS, one_of
from pipeline.views.client import ClientView
from pipeline.views.per_run import per_run
from pipeline.views.run_view import RunView

MONEY_OUT, MONEY_IN = "All money out", "All money in"
MOST_WORDS = 8
_STILL_THEIRS = one_of([Flow.OWN_TRANSFER, Flow.TO_INVESTMENTS, Flow.FROM_INVESTMENTS, Flow.TRADE])
_SHARED = "row, date, account, text, party, flow, category, amount, original_amount, original_currency"
_AT_THE_BANK = f"""
    SELECT {_SHARED}, party_id, NULL::VARCHAR AS instrument, NULL::VARCHAR AS entry_type, NULL::DOUBLE AS quantity
    FROM transactions
"""
_IN_THE_PORTFOLIO = f"SELECT {_SHARED}, NULL, instrument, activity, quantity FROM activity"
_CONDITIONS = {
    "subject": "(party_id = try_cast($subject AS BIGINT) OR instrument = $subject)",
    "account": "account = $account",
    "flow": f"CASE $flow WHEN '{MONEY_OUT}' THEN amount > 0 WHEN '{MONEY_IN}' THEN amount < 0 ELSE flow = $flow END",
    "least": "abs(amount) >= $least",
    "most": "abs(amount) <= $most",
    "first": "date >= $first",
    "last": "date <= $last",
}
ORDERS = {
    "-date": "date DESC, row DESC",
    "date": "date, row",
    "-amount": "abs(amount) DESC, row",
    "amount": "abs(amount), row",
}


@dataclass(frozen=True)
class PaymentFilter:
    search: str = ""  # Every word must be part of the text, the party or the category.
    subject: str | None = None  # A party's id, or a security's instrument.
    account: str | None = None
    flow: str | None = None  # Or a direction.
    least: float | None = None  # In or out.
    most: float | None = None
    first: date | None = None
    last: date | None = None

    def condition(self) -> tuple[str, dict[str, Any]]:
        given = {
            name: value for name, value in asdict(self).items() if name in _CONDITIONS and value is not None
        }
        conditions = [_CONDITIONS[name] for name in given]
        wording = _folded("concat_ws(' ', text, party, category, entry_type, instrument)")
        for number, word in enumerate(self.search.split()[:MOST_WORDS]):
            given[f"word_{number}"] = word
            conditions.append(f"contains({wording}, {_folded(f'$word_{number}')})")
        return " AND ".join(conditions) or "true", given


@dataclass(frozen=True)
class Choices:
    """What a client's rows can be filtered by."""

    subjects: dict[str, str]  # With their names, the most money first.
    accounts: list[str]
    flows: list[str]
    days: tuple[date, date] | None


class Payments:
    def __init__(self, client: ClientView) -> None:
        self.client, self._view = client, client.view.of_client(client.key)
        # Securities take time to name, even where there are none.
        self._rows = (
            f"({_AT_THE_BANK} UNION ALL {_IN_THE_PORTFOLIO})" if client.portfolio else f"({_AT_THE_BANK})"
        )

    @property
    def choices(self) -> Choices:
        return _choices(self._view, self._rows)

    def totals(self, chosen: PaymentFilter) -> dict[str, Any]:
        """`moved` is the part of `paid` that stayed the client's own."""
        return _totals(self._view, self._rows, chosen)

    def page(self, chosen: PaymentFilter, order: str, offset: int, size: int) -> list[dict[str, Any]]:
        condition, given = chosen.condition()
        return self._view.records(
            f"FROM {self._rows} WHERE {condition} ORDER BY {ORDERS[order]} LIMIT {size:d} OFFSET {offset:d}",
            **given,
        )

    def exported(self, chosen: PaymentFilter) -> Iterator[pd.DataFrame]:
        """Oldest first, as on a statement."""
        condition, given = chosen.condition()
        return self._view.parts(
            f"""
            SELECT $client_id AS client_id, date, account, party, text AS description, flow, category,
                if(amount > 0, amount, NULL) AS paid_out, if(amount < 0, -amount, NULL) AS received,
                abs(original_amount) AS original_amount, original_currency, entry_type, instrument, quantity
            FROM {self._rows} WHERE {condition} ORDER BY {ORDERS["date"]}
            """,
            client_id=self.client.identity["client_id"],
            **given,
        )


def _folded(text: str) -> str:
    """Without case, accents or apostrophes."""
    return f"replace(replace(lower(strip_accents({text})), '''', ''), '’', '')"


@per_run
def _choices(view: RunView, rows: str) -> Choices:
    found = view.query(
        f"""
        SELECT coalesce(party_id::VARCHAR, instrument) AS subject, party, account, flow,
            sum(abs(amount)) AS money, min(date) AS first, max(date) AS last
        FROM {rows} GROUP BY party_id, instrument, party, account, flow ORDER BY money DESC, party
        """
    )
    named = found[found.subject.notna() & (found.party != "")].drop_duplicates("subject")
    return Choices(
        dict(zip(named.subject.tolist(), named.party.tolist(), strict=True)),
        sorted(filter(None, found.account.dropna().unique())),
        [str(flow) for flow in Flow if (found.flow == flow).any()],
        (found["first"].min().date(), found["last"].max().date()) if len(found) else None,
    )


@per_run
def _totals(view: RunView, rows: str, chosen: PaymentFilter) -> dict[str, Any]:
    condition, given = chosen.condition()
    return view.records(
        f"""
        SELECT count(*) AS count, min(date) AS first, max(date) AS last,
            round(fsum(greatest(amount, 0)), {DECIMALS}) AS paid,
            round(fsum(greatest(-amount, 0)), {DECIMALS}) AS received,
            round(fsum(amount) FILTER (amount > 0 AND flow IN {_STILL_THEIRS}), {DECIMALS}) AS moved
        FROM {rows} WHERE {condition}
        """,
        **given,
    )[0]
