"""Follow each client's money: the steps from `transactions`, `wordings` and `activity` to `parties` and `pairs`."""

from collections.abc import Mapping, Sequence
from datetime import date

from duckdb import DuckDBPyConnection, DuckDBPyRelation

from pipeline.core.category_names import Category
from pipeline.core.flows import Flow
from pipeline.core.steps import make_table, one_of
from pipeline.ledger.corrections import Corrections, PartyCorrection, apply_corrections
from pipeline.ledger.flows import find_flows
from pipeline.ledger.own_transfers import find_own_transfers
from pipeline.ledger.pairs import rows_with_an_opposite
from pipeline.ledger.parties import name_parties
from pipeline.ledger.portfolio_legs import pair_portfolio_legs
from pipeline.ledger.refunds import net_other_refunds, pair_refunds
from pipeline.ledger.tables import FROM_FLOW, PAIRS, PARTIES, WORDINGS, no_rows, typed
from pipeline.ledger.wordings import Reader, add_wordings, as_activity, as_uploaded

_STILL_THEIRS = one_of([Flow.OWN_TRANSFER, Flow.TO_INVESTMENTS, Flow.FROM_INVESTMENTS])


def follow_the_money(
    sql: DuckDBPyConnection, names: Mapping[int, Sequence[str]], corrections: Corrections | None = None
) -> None:
    """`names` is from `household_names`."""
    name_parties(sql, names)
    if corrections:
        apply_corrections(sql, corrections)
    rows_with_an_opposite(sql)
    pair_portfolio_legs(sql)
    find_own_transfers(sql)
    pair_refunds(sql)
    find_flows(sql)
    net_other_refunds(sql)
    make_table(sql, "parties", f"SELECT {typed(PARTIES)} FROM {_with_transfers('flows')}")
    make_table(sql, "pairs", f"SELECT {typed(PAIRS)} FROM {_with_transfers(_PAIRED)}")


def build_ledger(
    sql: DuckDBPyConnection,
    uploaded: DuckDBPyRelation,
    names: Mapping[int, Sequence[str]],
    reader: Reader,
    as_of: date | None = None,
    corrections: Sequence[PartyCorrection] = (),
) -> None:
    """Make every table from whole clients' uploaded rows, up to `as_of`, with nothing stored to build on."""
    make_table(sql, "wordings", f"FROM {no_rows(WORDINGS)}")
    add_wordings(sql, as_uploaded(uploaded), reader)
    make_table(sql, "transactions", "FROM new_transactions WHERE date <= $last", last=as_of or date.max)
    sql.register("activity", as_activity(uploaded))
    follow_the_money(sql, names, Corrections(corrections, reader))


def _with_transfers(rows: str) -> str:
    """Money that is still the client's is a Transfer, whatever its text or its bank calls it."""
    is_changed = f"flow IN {_STILL_THEIRS} AND category != '{Category.TRANSFER}'"
    return f"""(
        SELECT * REPLACE (
            if({is_changed}, '{Category.TRANSFER}', category) AS category,
            if({is_changed}, '{FROM_FLOW}', source) AS source
        ) FROM {rows}
    )"""


# A returned payment goes by the name of the payee that it came back from.
_PAIRED = f"""(
    WITH marks AS (
        SELECT row, '{Flow.OWN_TRANSFER}' AS flow, NULL AS named_by, 0 AS undone FROM own_rows
        UNION ALL BY NAME SELECT row, flow, 0 AS undone FROM portfolio_legs
        UNION ALL BY NAME SELECT row, amount AS undone FROM opposites SEMI JOIN refunds ON row = paid
        UNION ALL BY NAME
        SELECT back AS row, '{Flow.SPENDING}' AS flow, wording AS named_by, -amount AS undone
        FROM transactions JOIN refunds ON row = paid
        UNION ALL BY NAME FROM netted
    )
    SELECT own.client, row, coalesce(payee.party, own.party) AS party, coalesce(marks.flow, own.flow) AS flow,
        own.category, own.source, undone
    FROM marks JOIN transactions USING (row) JOIN flows AS own USING (wording)
        LEFT JOIN flows AS payee ON payee.wording = named_by
    WHERE undone != 0 OR marks.flow != own.flow
    UNION ALL BY NAME SELECT client, row, flow, 0 AS undone FROM portfolio_legs SEMI JOIN activity USING (row)
)"""
