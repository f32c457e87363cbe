"""What a run can take from the one before, in place of working it out again."""

from pathlib import Path

import pandas as pd
import pyarrow.parquet as pq

from pipeline.concerns.continuity import LAPSED, RESOLVED
from pipeline.concerns.detect import CONCERNS
from pipeline.ledger.coverage import COVERED
from pipeline.patterns.network import model_id
from pipeline.portfolio.coverage import PORTFOLIO_SPAN
from pipeline.portfolio.tables import with_values
from pipeline.run.files import result_file
from pipeline.run.inputs import EarlierRun, RunInputs
from pipeline.run.plan import Plan
from pipeline.run.scoring import BookMeasures, Scored

# Correcting fewer of the clients than this leaves the book's seasons, and so everyone else's results, as they are.
CORRECTED_SHARE = 0.005
_SHAPE_SCORES = {"ranks", "spread_minimum", "concerns", "portfolios", "asset_classes"}


def earlier_measures(inputs: RunInputs, plan: Plan, changed: pd.Series) -> BookMeasures | None:
    """None unless the book has the same rows, and next to none of them have changed their meaning."""
    earlier = inputs.earlier
    if not earlier or not _can_be_reused(earlier) or plan.has_new_rows or plan.follows_everyone:
        return None
    spending, covered = (
        earlier.summary.spending,
        _read(earlier.folder, "clients")[[*COVERED, *PORTFOLIO_SPAN]],
    )
    if not spending or len(changed) > CORRECTED_SHARE * len(covered):
        return None
    return BookMeasures(
        spending.as_of, spending.seasons, covered, spending.extracts_end, spending.fault_in_rows
    )


def reusable_scores(inputs: RunInputs, measures: BookMeasures, unchanged: pd.DataFrame) -> Scored | None:
    """The results of those clients with an unchanged ledger whose coverage and profile are the same too."""
    if (
        not (earlier := inputs.earlier)
        or not _can_be_reused(earlier)
        or not (spending := earlier.summary.spending)
    ):
        return None
    then = earlier.summary
    is_same_setting = (
        (spending.as_of, earlier.as_of, spending.seasons) == (measures.as_of, inputs.as_of, measures.seasons)
        and (then.model, spending.currency) == (model_id(inputs.weights), inputs.currency)
        and spending.watched == [each.id for each in inputs.watched]
        and spending.locale == inputs.locale
        and spending.prices == [path.parent.name for path in inputs.prices]
        and then.policy.model_dump(include=_SHAPE_SCORES) == inputs.policy.model_dump(include=_SHAPE_SCORES)
    )
    # An erasure can take a moved account out of another client's ledger, which then no longer shows the change.
    if not is_same_setting or spending.erasures != inputs.erasures:
        return None

    clients, scores, concerns, events, *portfolios = (_read(earlier.folder, name) for name in Scored._fields)
    before = clients.merge(_read(earlier.folder, "profiles"), "left", "client")
    valued = with_values(unchanged.set_index("client"), portfolios[0]).loc[unchanged.client]
    given = valued.drop(columns="last_date").reset_index().astype(dict(unchanged.dtypes.drop("last_date")))
    keys = given.merge(before[given.columns]).client
    found = Scored(
        clients.drop(columns="shortfall"),
        scores[scores.payments > 0].drop(columns=["above_threshold", "status"]),
        concerns.assign(lapsed=concerns.state == LAPSED).loc[concerns.state != RESOLVED, CONCERNS.names],
        events,
        *portfolios,
    )
    return Scored(*(rows[rows.client.isin(keys)] for rows in found))


def _can_be_reused(earlier: EarlierRun) -> bool:
    """A run that blamed the feed left some of its findings out."""
    is_whole = earlier.summary.spending is not None and not earlier.summary.spending.is_missing_accounts
    return is_whole and earlier.has_sound_results and not earlier.summary.method.changed_stages()


def _read(folder: Path, name: str) -> pd.DataFrame:
    return pq.ParquetFile(result_file(folder, name)).read().to_pandas()
