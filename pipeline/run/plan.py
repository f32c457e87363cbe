"""What a run must do again, in a form that any worker can read."""

import os
from collections.abc import Mapping, Sequence
from datetime import date
from difflib import SequenceMatcher
from pathlib import Path

from pydantic import BaseModel

from pipeline.concerns.model import Seasons
from pipeline.concerns.watch_list import Watched
from pipeline.core.category_names import Category
from pipeline.ledger.corrections import PartyCorrection
from pipeline.ledger.coverage import Coverage
from pipeline.ledger.files import bucket_count
from pipeline.run.inputs import RunInputs
from pipeline.run.learning import boilerplate_by_upload
from pipeline.run.policy import Policy
from pipeline.run.summary import merge_boilerplate


class Plan(BaseModel):
    """Folders are given from the run's own, since each machine may mount the data folder elsewhere."""

    buckets: int
    uploads: dict[int, str]  # Their folders, by number.
    prices: list[str]  # Their files.
    corrections: list[PartyCorrection]
    mappings: dict[str, Category]
    boilerplate: dict[int, dict[int, bool]]  # By upload.
    policy: Policy
    currency: str | None
    locale: str
    asked_as_of: date | None
    watched: list[Watched] = []

    # By default there is nothing to build on. A ledger that is made afresh, after damage, serves earlier runs too.
    since: int = 0  # The first run that new rows count for.
    earlier_folder: str = "."
    earlier_buckets: int = 0
    earlier_runs: list[int] = []
    kept_uploads: int = 0  # The ledger already has the rows of so many.
    keeps_wordings: bool = False
    changed_corrections: list[PartyCorrection] = []
    corrected_bank_categories: list[str] = []
    has_new_rows: bool = True
    follows_everyone: bool = True  # Otherwise only those whose rows or wordings have changed.

    # These are settled between steps.
    coverage: Coverage | None = None
    portfolio_coverage: Coverage | None = None
    as_of: date = date.min
    seasons: Seasons = Seasons()


def make_plan(inputs: RunInputs, folder: Path) -> Plan:
    plan = Plan(
        buckets=bucket_count(len(inputs.client_ids), inputs.rows),
        uploads={each.number: os.path.relpath(each.folder, folder) for each in inputs.uploads},
        corrections=list(inputs.corrections),
        mappings=dict(inputs.mappings),
        prices=[os.path.relpath(path, folder) for path in inputs.prices],
        boilerplate=boilerplate_by_upload(inputs),
        policy=inputs.policy,
        currency=inputs.currency,
        locale=inputs.locale,
        asked_as_of=inputs.as_of,
        watched=list(inputs.watched),
    )
    if earlier := inputs.earlier:
        assert earlier.summary.spending
        plan.since, plan.earlier_runs = inputs.number, list(earlier.runs)
        plan.earlier_folder = os.path.relpath(earlier.folder, folder)
        plan.earlier_buckets = earlier.summary.spending.buckets
        plan.buckets = max(plan.buckets, plan.earlier_buckets)
        has_learned = merge_boilerplate(plan.boilerplate) != merge_boilerplate(earlier.summary.boilerplate)
        plan.keeps_wordings = earlier.summary.method.gives_same_ledger and not has_learned
        plan.kept_uploads = earlier.uploads if plan.keeps_wordings else 0
        plan.changed_corrections = _changed(earlier.corrections, inputs.corrections)
        plan.corrected_bank_categories = _differing(earlier.mappings, inputs.mappings)
        plan.has_new_rows = earlier.has_other_uploads or plan.kept_uploads < len(inputs.uploads)
        plan.follows_everyone = not earlier.has_same_clients or earlier.as_of != inputs.as_of
    return plan


def _changed(before: Sequence[PartyCorrection], now: Sequence[PartyCorrection]) -> list[PartyCorrection]:
    """Their order matters, so one that was undone and made again has changed too."""
    edits = SequenceMatcher(a=before, b=now, autojunk=False).get_opcodes()
    return [each for edit, a, b, c, d in edits if edit != "equal" for each in (*before[a:b], *now[c:d])]


def _differing(before: Mapping[str, Category], now: Mapping[str, Category]) -> list[str]:
    return sorted(name for name in {*before, *now} if before.get(name) != now.get(name))
