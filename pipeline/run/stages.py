"""The stages in order: from a book's uploads to a folder of results."""

from datetime import date
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from pipeline import categories
from pipeline.concerns.detect import CONCERNS, EVENTS
from pipeline.concerns.feed import thin_feed, wave_of_absences
from pipeline.core import sql
from pipeline.core.errors import InputError
from pipeline.core.progress import Progress, silent
from pipeline.ledger.names import household_names
from pipeline.ledger.profiles import find_profiles
from pipeline.ledger.survey import coverage_from
from pipeline.patterns.network import model_id
from pipeline.patterns.score import calibrate_threshold
from pipeline.run.dealing import deal
from pipeline.run.files import ROW_GROUP, table_files
from pipeline.run.inputs import RunInputs
from pipeline.run.method import current_method
from pipeline.run.parts import Parts, Plan, Step, Workers, lowest_keys, on_this_machine
from pipeline.run.scoring import without_absences
from pipeline.run.segmenting import find_segments
from pipeline.run.summary import RunSummary, SpendingSummary
from pipeline.segments.spending import spending_features
from pipeline.uploads.counted import counted_rows

_STAGES: dict[Step, tuple[str, float, float]] = {
    "build": ("Following the money", 0.1, 0.35),
    "seasons": ("Measuring seasons", 0.45, 0.05),
    "score": ("Scoring heatmaps and finding concerns", 0.5, 0.4),
}


def run_stages(
    inputs: RunInputs, folder: Path, progress: Progress = silent, workers: Workers = on_this_machine
) -> RunSummary:
    """Write the run's Parquet files into `folder`, and return its book-wide values."""
    parts = Parts(folder)

    def do(step: Step) -> None:
        stage, start, share = _STAGES[step]
        progress(stage, start)
        total = parts.plan.parts
        for done, _ in enumerate(workers(parts, step), 1):
            progress(stage, start + share * done / total)

    policy, spending, spent = inputs.policy, None, pd.DataFrame()
    if not inputs.uploads:
        _write_client_table(inputs, inputs.as_of or date.today(), folder)
    else:
        progress("Merging uploads", 0.02)
        plan = _deal_out(inputs, parts)
        do("build")
        if not (surveys := parts.surveys()):
            raise InputError("The book's files hold no transactions. Add some, or undo those files.")
        plan.coverage = coverage_from(surveys)
        parts.save(plan)
        do("seasons")
        plan.seasons = parts.seasons()
        parts.save(plan)
        _write_client_table(inputs, plan.as_of, folder)
        do("score")
        scored = parts.gather()
        if not scored.clients.transactions.any():
            raise InputError(
                f"There are no transactions in the 40 weeks to {plan.as_of:%d %B %Y}. "
                f"The last is on {plan.coverage.last_date:%d %B %Y}: choose another as-of date."
            )
        if wave := wave_of_absences([scored.concerns, scored.events], len(scored.clients)):
            scored = without_absences(scored)

        values = scored.scores.score.dropna().to_numpy()
        policy = policy.calibrated(values, model_id(inputs.weights))
        spending = SpendingSummary(
            as_of=plan.as_of,
            heatmaps=len(values),
            threshold=policy.threshold_in_force,
            provisional=policy.threshold is None,
            fresh_threshold=calibrate_threshold(values),
            seasons=plan.seasons,
            parts=plan.parts,
            last_upload=inputs.uploads[-1].number,
            extracts_end=sorted({span.last for span in plan.coverage.spans.values()})[-6:],
            is_missing_accounts=bool(wave),
            fault_in_rows=wave
            or thin_feed(pd.concat(each.days for each in surveys), plan.as_of, len(scored.clients)),
        )
        scored = scored.with_statuses(policy, plan.as_of, inputs.previous_concerns)
        for name, rows in scored._asdict().items():
            _write(rows, folder, name)
        spent = spending_features(
            scored.scores.rename(columns={"client": "client_id"}), scored.clients.set_index("client")
        )
        spent = spent.drop(columns=inputs.client_table.columns, errors="ignore")

    progress("Finding segments", 0.9)
    return RunSummary(
        policy=policy,
        model=model_id(inputs.weights),
        category_tables=categories.fingerprint(),
        method=current_method(),
        spending=spending,
        segments=find_segments(inputs, spent, folder),
        previous_segment_names=(
            {segment.id: segment.name for segment in inputs.previous_segments[0].segments}
            if inputs.previous_segments
            else {}
        ),
        table_features=list(inputs.client_table.columns),
        spending_features=list(spent.columns),
    )


def _deal_out(inputs: RunInputs, parts: Parts) -> Plan:
    """Only the uploads that the ledger does not hold already."""
    base = inputs.foundation
    files = [each.file("rows.parquet") for each in inputs.uploads[base.uploads :]]
    files += table_files(base.folder, "ledger") if base.folder and base.uploads else []
    plan = Plan(
        lowest_keys=lowest_keys(
            inputs.client_ids.index.to_numpy(), sum(pq.read_metadata(path).num_rows for path in files)
        ),
        run=inputs.number,
        earlier_runs=list(base.runs),
        previous=base.folder.name if base.folder else None,
        reuse=base.reuse,
        since=inputs.number
        if base.folder
        else 0,  # So that a ledger made afresh, after damage, serves them too.
        corrections=dict(inputs.corrections),
        mappings=dict(inputs.mappings),
        policy=inputs.policy,
        currency=inputs.currency,
        asked_as_of=inputs.as_of,
    )
    households = find_profiles(inputs.client_table, inputs.client_details, date.today()).household
    parts.begin(plan, household_names(inputs.names, households), inputs.weights)
    if base.uploads < len(inputs.uploads):
        with sql.connect(parts.folder) as connection:
            rows = counted_rows(connection, inputs.uploads, base.uploads, inputs.moves)
            deal(rows, plan.lowest_keys, parts.pile)
    return plan


def _write_client_table(inputs: RunInputs, as_of: date, folder: Path) -> None:
    details = (
        inputs.client_details.rename_axis(index="client", columns="name").stack().dropna().rename("value")
    )
    _write(
        details.reset_index().astype({"client": "int64", "name": "str", "value": "str"}), folder, "details"
    )
    _write(find_profiles(inputs.client_table, inputs.client_details, as_of).reset_index(), folder, "profiles")


def _write(rows: pd.DataFrame, folder: Path, name: str) -> None:
    schema = {"concerns": CONCERNS, "events": EVENTS}.get(name)
    table = pa.Table.from_pandas(rows, preserve_index=False).replace_schema_metadata()
    if schema:  # An empty list or a column of blanks has no type of its own.
        table = table.cast(
            pa.schema(schema.field(each.name) if each.name in schema.names else each for each in table.schema)
        )
    pq.write_table(table, folder / f"{name}.parquet", ROW_GROUP, compression="zstd")
