"""A run, from a book's uploads to a folder of results. It does again only what a change can have reached."""

from collections.abc import Callable
from datetime import date
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from pipeline import parties
from pipeline.concerns.detect import CONCERNS, EVENTS
from pipeline.concerns.feed import describe_missing_accounts, thin_feed
from pipeline.concerns.model import HISTORY_WEEKS, Seasons
from pipeline.concerns.sprees.seasons import seasons_from
from pipeline.core import formats
from pipeline.core.category_names import TRADING
from pipeline.core.errors import InputError
from pipeline.core.progress import Progress, silent
from pipeline.core.window import Window
from pipeline.ledger.row_counts import RowCounts, book_date, coverage_from
from pipeline.patterns.network import model_id
from pipeline.portfolio.markets import find_holidays
from pipeline.portfolio.tables import NO_PORTFOLIOS, SCHEMAS, with_values
from pipeline.run.buckets import COUNTED_TABLES, Buckets, Step, Workers, on_this_machine
from pipeline.run.files import ROW_GROUP, result_file
from pipeline.run.households import find_households
from pipeline.run.inputs import RunInputs
from pipeline.run.method import current_method
from pipeline.run.new_rows import prepare_new_rows
from pipeline.run.plan import make_plan
from pipeline.run.policy import Policy
from pipeline.run.reuse import earlier_measures, reusable_scores
from pipeline.run.scoring import BookMeasures, Scored, without_absence_findings
from pipeline.run.segmenting import find_segments, gather_features
from pipeline.run.summary import Calibration, RunSummary, SpendingSummary

# What the user is told, and the share of the run that is done before and during it.
_STAGES: dict[Step, tuple[str, float, float]] = {
    "follow": ("Following the money", 0.02, 0.45),
    "count": ("Measuring seasons", 0.47, 0.02),
    "seasons": ("Measuring seasons", 0.49, 0.06),
    "score": ("Scoring heatmaps and finding concerns", 0.55, 0.35),
}


def run_stages(
    inputs: RunInputs, folder: Path, progress: Progress = silent, workers: Workers = on_this_machine
) -> RunSummary:
    """Write the run's Parquet files into `folder`, and return its book-wide values."""
    buckets = Buckets(folder)

    def do(step: Step) -> None:
        stage, start, share = _STAGES[step]
        progress(stage, start)
        total = buckets.plan.buckets
        for done, _ in enumerate(workers(buckets, step), 1):
            progress(stage, start + share * done / total)

    policy, spending, scored, boilerplate = inputs.policy, None, None, {}
    portfolios = NO_PORTFOLIOS.portfolios
    if inputs.uploads:
        changed = follow_the_money(inputs, buckets, do)
        measures = earlier_measures(inputs, buckets.plan, changed) or measure_the_book(buckets, do)
        scored = score(inputs, buckets, do, measures, changed)
        policy, spending, scored = set_thresholds_and_statuses(inputs, buckets.plan.buckets, measures, scored)
        boilerplate, portfolios = buckets.plan.boilerplate, scored.portfolios
        buckets.finish()
        for name, rows in scored._asdict().items():
            _write(rows, folder, name)
    profiles = _write_client_table(
        inputs, portfolios, spending.as_of if spending else inputs.as_of or date.today(), folder
    )

    progress("Finding segments", 0.9)
    features = gather_features(inputs, profiles, scored)
    earlier_segments = inputs.previous_segments[0].segments if inputs.previous_segments else []
    return RunSummary(
        policy=policy,
        model=model_id(inputs.weights),
        category_tables=parties.fingerprint(),
        method=current_method(),
        boilerplate=boilerplate,
        spending=spending,
        segments=find_segments(inputs, features, folder),
        previous_segment_names={segment.id: segment.name for segment in earlier_segments},
        table_features=list(inputs.client_table.columns),
        meanings={role: list(headers) for role, headers in inputs.meanings.items()},
        spending_features=list(features.spending.columns),
        portfolio_features=list(features.portfolios.columns),
    )


def follow_the_money(inputs: RunInputs, buckets: Buckets, do: Callable[[Step], None]) -> pd.Series:
    """Returns the clients whose ledger has changed."""
    plan = make_plan(inputs, buckets.folder)
    names, has_other_accounts = find_households(inputs, plan, buckets.folder)
    plan.follows_everyone |= has_other_accounts
    buckets.begin(plan, names, inputs.weights)
    prepare_new_rows(inputs, plan, buckets.folder)
    do("follow")
    return pd.concat(buckets.results("follow", "changed")).client


def measure_the_book(buckets: Buckets, do: Callable[[Step], None]) -> BookMeasures:
    do("count")
    at_the_bank, of_portfolios = (
        list(map(RowCounts, *(buckets.results("count", f"{table}-{name}") for name in RowCounts._fields)))
        for table in COUNTED_TABLES
    )
    if not (counted := at_the_bank + of_portfolios):
        raise InputError("The book's files hold no transactions. Add some, or undo those files.")
    plan = buckets.plan
    plan.coverage, plan.portfolio_coverage = (
        coverage_from(each) if each else None for each in (at_the_bank, of_portfolios)
    )
    feeds = [each for each in (plan.coverage, plan.portfolio_coverage) if each]
    last_date = book_date(counted, feeds)
    plan.as_of = as_of = plan.asked_as_of or last_date
    days = pd.concat(each.days for each in counted)
    if not days.date.between(pd.Timestamp(Window(as_of).start), pd.Timestamp(as_of)).any():
        raise InputError(
            f"There are no transactions in the 40 weeks to {formats.long_day(as_of)}. "
            f"The last is on {formats.long_day(last_date)}: choose another as-of date."
        )
    buckets.save(plan)

    do("seasons")
    covered = pd.concat(buckets.results("seasons", "covered"), ignore_index=True)
    counts = [
        each.to_numpy().T.reshape(2, -1, HISTORY_WEEKS) for each in buckets.results("seasons", "counts")
    ]
    return BookMeasures(
        as_of,
        seasons_from(counts, Window(as_of, HISTORY_WEEKS).start) if counts else Seasons(),
        covered,
        sorted({span.last for each in feeds for span in each.spans.values()}),
        # Trading comes in bursts, so only a bank's feed can look thin.
        thin_feed(pd.concat(each.days for each in at_the_bank), as_of, len(covered)) if at_the_bank else None,
    )


def score(
    inputs: RunInputs,
    buckets: Buckets,
    do: Callable[[Step], None],
    measures: BookMeasures,
    changed: pd.Series,
) -> Scored:
    profiles = inputs.profiles(measures.as_of)
    clients = measures.covered.join(profiles.drop(columns=["household", "last_contact"]), "client")
    standing = reusable_scores(inputs, measures, clients[~clients.client.isin(changed)])
    buckets.save(buckets.plan.model_copy(update={"as_of": measures.as_of, "seasons": measures.seasons}))
    buckets.share("unscored", clients[~clients.client.isin(standing.clients.client)] if standing else clients)
    do("score")
    fresh = map(Scored, *(buckets.results("score", name) for name in Scored._fields))
    return Scored.join([*filter(None, [standing]), *fresh])


def set_thresholds_and_statuses(
    inputs: RunInputs, buckets: int, measures: BookMeasures, scored: Scored
) -> tuple[Policy, SpendingSummary, Scored]:
    """What needs every client's results: a fault in the feed, the thresholds, and so the statuses."""
    if wave := describe_missing_accounts([scored.concerns, scored.events], len(scored.clients)):
        scored = without_absence_findings(scored)
    is_trading, model = scored.scores.category == TRADING, model_id(inputs.weights)
    spent, traded = (scored.scores.score[own].dropna().to_numpy() for own in (~is_trading, is_trading))
    policy = inputs.policy.calibrated(spent, model).calibrated(traded, model, "trading_threshold")
    spending = SpendingSummary(
        **dict(Calibration.of(spent, policy.threshold)),
        as_of=measures.as_of,
        trading=Calibration.of(traded, policy.trading_threshold),
        holidays=find_holidays(scored.trading, inputs.prices, Window(measures.as_of)),
        seasons=measures.seasons,
        buckets=buckets,
        last_upload=inputs.uploads[-1].number,
        erasures=inputs.erasures,
        prices=[path.parent.name for path in inputs.prices],
        watched=[each.id for each in inputs.watched],
        currency=inputs.currency,
        locale=inputs.locale,
        extracts_end=measures.extracts_end[-6:],
        is_missing_accounts=bool(wave),
        fault_in_rows=wave or measures.thin_feed,
    )
    return policy, spending, scored.with_statuses(policy, measures.as_of, inputs.previous_concerns)


def _write_client_table(
    inputs: RunInputs, portfolios: pd.DataFrame, as_of: date, folder: Path
) -> pd.DataFrame:
    """Returns the profiles."""
    details = (
        inputs.client_details.rename_axis(index="client", columns="name").stack().dropna().rename("value")
    )
    _write(
        details.reset_index().astype({"client": "int64", "name": "str", "value": "str"}), folder, "details"
    )
    profiles = with_values(inputs.profiles(as_of), portfolios)
    _write(profiles.reset_index(), folder, "profiles")
    return profiles


def _write(rows: pd.DataFrame, folder: Path, name: str) -> None:
    schema = {"concerns": CONCERNS, "events": EVENTS, **SCHEMAS}.get(name)
    table = pa.Table.from_pandas(rows, preserve_index=False).replace_schema_metadata()
    if schema:  # An empty list or a column of blanks has no type of its own.
        table = table.cast(
            pa.schema(schema.field(each.name) if each.name in schema.names else each for each in table.schema)
        )
    pq.write_table(table, result_file(folder, name), ROW_GROUP, compression="zstd")
