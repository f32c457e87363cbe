"""A run's results as whole tables, under real client ids."""

from collections.abc import Iterator

import pandas as pd
import pyarrow as pa

from pipeline.concerns.wording import describe_concern
from pipeline.core.sql import connect_for_steps
from pipeline.core.threads import one_ahead
from pipeline.portfolio.tables import FIGURES
from pipeline.views.decisions import DecisionFilter, chosen_decisions, is_against, outcomes
from pipeline.views.run_tables import stored_run
from pipeline.views.run_view import RunView

# Each table's columns after client_id. The first ones set the order of its rows.
RESULTS = {
    "scores": "category payments spend tetris_probability score above_threshold status",
    "contours": "category first_day a b c d f v",
    "concerns": "category start end kind severity amount usual payments state reason family party account priority",
    "events": "start end kind amount get_in_touch reason party",
    "months": "month income spending to_investments from_investments cash borrowing other_in to_own_accounts",
    "portfolios": " ".join(FIGURES),
    "holdings": "account instrument name asset_class quantity price price_date value",
    "segments": "segment silhouette x y centre_x centre_y runner_up outlier",
}
_ROUNDED = dict.fromkeys(["spend", "severity", "priority", "amount", "usual"], 2)
_IDS = "(SELECT client, client_id FROM roster)"
_FEW_WORDS = pa.dictionary(pa.uint8(), pa.string())
TRANSACTIONS = pa.schema(
    dict.fromkeys(["client_id", "account"], pa.string())
    | {"date": pa.date32(), "amount": pa.float64(), "text": pa.string(), "party": pa.string()}
    | dict.fromkeys(["flow", "category", "party_kind"], _FEW_WORDS)
    | dict.fromkeys(["net", "balance", "original_amount"], pa.float64())
    | {"original_currency": pa.string(), "instrument": pa.string(), "quantity": pa.float64()}
)


def result_parts(view: RunView, name: str) -> Iterator[pd.DataFrame]:
    columns = ["client_id", *RESULTS[name].split()]
    if name != "segments" and view.summary.spending is None:
        yield pd.DataFrame(columns=columns)
        return
    quoted = ", ".join(f'"{column}"' for column in columns)
    condition = "status IS NOT NULL" if name == "scores" else "true"  # Transfers have no status.
    for part in view.parts(
        f"SELECT {quoted} FROM {name} JOIN {_IDS} USING (client) WHERE {condition} ORDER BY ALL"
    ):
        if name == "segments":
            part = part.astype({"runner_up": "Int64"}).assign(
                segment_name=part.segment.map(view.segment_names)
            )
        part = part.round(_ROUNDED)
        if "reason" in columns:
            part["reason"] = [describe_concern(row) for row in part.itertuples()]
        yield part


def transaction_parts(view: RunView) -> Iterator[pa.Table]:
    """A client's rows are together and in date order. Money out is negative, as on a statement."""
    yield TRANSACTIONS.empty_table()
    if not view.summary.spending:
        return
    run = stored_run(view.store, view.run)

    def of_bucket(keys: range) -> pa.Table:
        with connect_for_steps() as sql:
            sql.register("roster", view.roster)
            return sql.sql(
                f"""
                SELECT client_id, account, date, -amount::DOUBLE AS amount, text, party, flow, category,
                    kind AS party_kind, -net::DOUBLE AS net, balance::DOUBLE AS balance,
                    -original_amount AS original_amount, original_currency, instrument, quantity
                FROM (FROM {run.ledger(keys)} UNION ALL BY NAME FROM {run.portfolio_ledger(keys)}) AS ledger
                    JOIN roster USING (client)
                ORDER BY client, date, ledger.amount, party_id, ledger.row
                """
            ).to_arrow_table()

    for rows in one_ahead(map(of_bucket, run.in_buckets())):
        yield rows.cast(TRANSACTIONS)


NOTICE = (
    "For safeguarding only, with a person deciding. The score is a proof of concept that has not been validated "
    "on real clients, and it could reveal a health condition. Never use it for targeting, pricing or inferring health."
)


def decisions_table(view: RunView, chosen: DecisionFilter | None = None) -> pd.DataFrame:
    """By default every decision in the book. The oldest first. Times are UTC."""
    judged, numbers = outcomes(view), {run.id: run.number for run in view.of_book.runs()}
    columns = (
        "client_id decision_id decided_at decided_by product answer reasons choice reason amends "
        "outcome run policy_version against_answer"
    )
    rows = [
        (
            each.identity["client_id"], each.id, each.created_at.replace(microsecond=0), each.actor,
            each.product["name"], each.answer, ". ".join(each.reasons), each.choice, each.reason, each.amends_id,
            judged.get(each.id), numbers[each.run_id], each.policy_version, is_against(each),
        )
        for each in reversed(chosen_decisions(view, chosen or DecisionFilter()))
    ]  # fmt: skip
    return pd.DataFrame(rows, columns=columns.split())


def result_summary(view: RunView) -> dict[str, object]:
    spending, segments = view.summary.spending, view.summary.segments
    return {
        "as_of": spending and spending.as_of,
        "window_start": spending and spending.window.start,
        "window_end": spending and spending.window.end,
        "currency": view.book.currency,
        "threshold": spending and spending.threshold,
        "threshold_is_provisional": spending and spending.provisional,
        "heatmaps": spending.heatmaps if spending else 0,
        "trading_threshold": spending and spending.trading.threshold,
        "trading_threshold_is_provisional": spending and spending.trading.provisional,
        "trading_heatmaps": spending.trading.heatmaps if spending else 0,
        "clear_segments": segments.clear_segments,
        "segment_features": [feature.name for feature in segments.features],
        "segments": [
            segment.model_dump(include={"id", "name", "size", "silhouette"}) for segment in segments.segments
        ],
        "why_these_segments": segments.reason,
        "model": view.summary.model,
        "notice": NOTICE,
    }
