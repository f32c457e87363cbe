"""Who else is in each client's household. Their accounts can be in any bucket, so they are found once for all."""

from datetime import date
from pathlib import Path

from pipeline.core.sql import connect
from pipeline.ledger.files import LedgerFiles
from pipeline.ledger.names import household_names, household_numbers
from pipeline.run.inputs import RunInputs
from pipeline.run.plan import Plan
from pipeline.uploads.counted import counted_rows


def find_households(inputs: RunInputs, plan: Plan, folder: Path) -> tuple[dict[int, list[str]], bool]:
    """The `household_names`, and whether any household's accounts differ from the earlier ledger's."""
    households = inputs.profiles(date.today()).household
    old = LedgerFiles(folder / plan.earlier_folder, plan.earlier_buckets)
    # The ledger knows the accounts of the uploads that it keeps, unless it also holds some that were undone.
    kept = plan.kept_uploads if inputs.earlier and not inputs.earlier.has_other_uploads else 0
    with connect(folder) as sql:
        counted_rows(sql, inputs.uploads, kept, inputs.moves).select("client, account").create_view("unread")
        known = f"(SELECT client, account FROM {old.rows('wordings')})"
        before = household_numbers(sql, known, households)
        now = household_numbers(
            sql, f"(FROM unread UNION ALL FROM {known})" if kept else "unread", households
        )
    return household_names(inputs.names, households, now), now != before
