"""What every detector is given: a bucket of clients, in which it picks out candidates with SQL."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import date

from duckdb import DuckDBPyConnection

from pipeline.concerns.baselines import find_baselines, known_values
from pipeline.concerns.client import Client
from pipeline.concerns.limits import ConcernLimits
from pipeline.concerns.payments import Payment, Payments, merged
from pipeline.concerns.periods import RECENT_DAYS, YEAR_DAYS
from pipeline.concerns.phrases import Phrases
from pipeline.core.flows import Flow, PartyKind
from pipeline.core.steps import make_table, one_of
from pipeline.parties.identity import party_called

Candidates = Iterator[tuple[Client, Payments]]

# These have so few rows that one query for all of them costs less than one for each detector.
RARE_KINDS = (
    PartyKind.GAMBLING,
    PartyKind.WALLET,
    PartyKind.CRYPTO,
    PartyKind.TRADING,
    PartyKind.REMITTANCE,
    PartyKind.GIFT_CARD,
    PartyKind.RETURNED,
    PartyKind.MORTGAGE,
    PartyKind.SHORT_TERM_LENDER,
    PartyKind.DEBT_COLLECTOR,
    PartyKind.FUNERAL,
    PartyKind.FAMILY_LAW,
    PartyKind.PROFESSIONAL,
    PartyKind.RENT,
    PartyKind.CARE,
    PartyKind.BABY,
    PartyKind.SCHOOL,
    PartyKind.TRADE,
)
# Cheques and the like share an id, but are never one payee.
IS_NAMED = f"party_id <> {party_called('').id}"
IS_RECENT = f"days_ago < {RECENT_DAYS}"
IN_PAST_YEAR = f"days_ago < {YEAR_DAYS}"
LARGE_PAYMENT_MONTHS = 0.25  # Of the client's means. Detectors of single large sums look at nothing smaller.


def is_paid_to(*kinds: PartyKind) -> str:
    """The SQL for Payments.paid_out, to these kinds of party."""
    return f"(kind IN {one_of(kinds)} AND net > 0 AND flow <> '{Flow.OWN_TRANSFER}')"


def totals_at_least(months: float) -> str:
    """A condition on a group: its past year's total is at least so many months of means, as in Client.has_paid."""
    return f"sum(net) FILTER ({IN_PAST_YEAR}) >= {months} * coalesce(any_value(usual_month), 0)"


class Bucket:
    """Conditions are on `payments`, which is the ledger with days_ago and the client's baselines beside each row.

    `large_payments` has the recent large ones, in or out, with their `party_totals` as well.
    """

    def __init__(
        self, sql: DuckDBPyConnection, as_of: date, limits: ConcernLimits, currency: str | None
    ) -> None:
        self.sql, self.as_of, self.limits, self.say = sql, as_of, limits, Phrases(as_of, currency)
        find_baselines(sql, as_of)
        sql.execute(_PAYMENTS)
        make_table(sql, "large_payments", _LARGE_PAYMENTS)
        self.clients = {key: Client(key=key, **known) for key, known in known_values(sql, "baselines")}
        self._rare: dict[str, dict[Client, Payments]] = {kind: {} for kind in RARE_KINDS}
        for client, payments in self.by_client(f"kind IN {one_of(RARE_KINDS)}"):
            for kind, own in payments.grouped_by(lambda each: each.kind).items():
                self._rare[kind][client] = own

    def payments_of(self, client: Client, *kinds: PartyKind) -> Payments:
        """All of a client's payments, in and out, with these of the RARE_KINDS."""
        return merged(self._rare[kind].get(client, Payments()) for kind in kinds)

    def payments_with(self, *kinds: PartyKind) -> Candidates:
        """Each client who has any payments, in or out, with these of the RARE_KINDS."""
        for client in dict.fromkeys(client for kind in kinds for client in self._rare[kind]):
            yield client, self.payments_of(client, *kinds)

    def paid_to(self, *kinds: PartyKind) -> Candidates:
        """For each client who has paid any of these RARE_KINDS, the money out."""
        for client, payments in self.payments_with(*kinds):
            if paid := payments.paid_out:
                yield client, paid

    def by_client(
        self, where: str = "true", having: str | None = None, among: str = "payments"
    ) -> Candidates:
        """Each client's payments that meet `where`, if together they meet `having`."""
        return self._fetch(_matching(where, having, among, "client"))

    def by_party(self, where: str, having: str | None = None, among: str = "payments") -> Candidates:
        """The same, for each party of each client."""
        for client, payments in self._fetch(_matching(where, having, among, "client, party_id")):
            for own in payments.by_party():
                yield client, own

    def of_clients(
        self, clients: Iterable[Client], where: str, among: str = "payments"
    ) -> dict[Client, Payments]:
        """More payments of the few clients who have passed a detector's first tests."""
        found = {client: Payments() for client in clients}
        if found:
            keys = ", ".join(str(client.key) for client in found)
            found.update(self.by_client(f"client IN ({keys}) AND ({where})", among=among))
        return found

    def party_names(self, rows: list[int]) -> dict[tuple[int, int], str | None]:
        """By client key and row. Text is slow to read, so only what a sentence names is read."""
        named = "SELECT client, row, party FROM ledger WHERE row IN (SELECT unnest($rows::BIGINT[]))"
        return {(key, row): name for key, row, name in self.sql.execute(named, {"rows": rows}).fetchall()}

    def _fetch(self, query: str) -> Candidates:
        found = defaultdict(list)
        for row in self.sql.execute(f"SELECT client, {_PAYMENT} FROM ({query})").fetchall():
            found[row[0]].append(Payment._make(row[1:]))
        return ((self.clients[key], Payments(sorted(found[key]))) for key in sorted(found))


def _matching(where: str, having: str | None, among: str, group: str) -> str:
    """A query for the rows that meet `where`, in the groups that meet `having`."""
    rows = f"FROM {among} WHERE {where}"
    if not having:
        return rows
    return f"""
        WITH matching AS MATERIALIZED ({rows})
        FROM matching SEMI JOIN (SELECT {group} FROM matching GROUP BY ALL HAVING {having}) USING ({group})
    """


_PAYMENT = "date, amount::DOUBLE, party_id, row, net::DOUBLE, days_ago, kind, category, flow, account"

_PAYMENTS = """
    CREATE OR REPLACE TEMP VIEW payments AS
    SELECT ledger.* EXCLUDE (balance, party, source),
        source = 'correction' AS is_corrected, source = 'model' AS is_guessed,
        last_date - date AS days_ago, usual_week, usual_month, monthly_income
    FROM ledger JOIN baselines USING (client)
"""

_LARGE_PAYMENTS = f"""
    FROM payments JOIN party_totals USING (client, party_id)
    WHERE {IS_RECENT} AND abs(net) >= {LARGE_PAYMENT_MONTHS} * usual_month
"""
