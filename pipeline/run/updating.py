"""Bring one bucket of the ledger up to date, following again only the clients whom a change can reach."""

from collections.abc import Mapping, Sequence
from datetime import date
from pathlib import Path

from duckdb import DuckDBPyConnection

from pipeline.core.steps import LINE_BITS, make_table
from pipeline.ledger.building import follow_the_money
from pipeline.ledger.corrections import Corrections
from pipeline.ledger.files import LedgerFiles
from pipeline.ledger.saving import BucketWriter
from pipeline.ledger.tables import TABLES
from pipeline.ledger.wordings import Reader, add_wordings, as_activity, as_uploaded, read_again
from pipeline.run.new_rows import new_rows
from pipeline.run.plan import Plan

_FOLLOWED = "client IN (FROM followed)"
# Those who have lost rows or been mapped anew. Anyone else's wordings can only have been added to.
_REWORDED = "client IN (FROM reworded)"
_WORDINGS_TO_SAVE = f"""(
    FROM wordings WHERE {_REWORDED} AND wording IN (SELECT wording FROM transactions WHERE {_REWORDED})
    UNION ALL FROM new_wordings WHERE NOT {_REWORDED}
)"""


def update_bucket(
    sql: DuckDBPyConnection,
    plan: Plan,
    folder: Path,
    bucket: int,
    reader: Reader,
    names: Mapping[int, Sequence[str]],
) -> set[int]:
    """Returns the clients whose ledger now differs."""
    old, new = (
        LedgerFiles(folder / plan.earlier_folder, plan.earlier_buckets),
        LedgerFiles(folder, plan.buckets),
    )
    writer, keys = BucketWriter(sql, old, new, bucket, plan.since, plan.earlier_runs), new.keys(bucket)
    given = new_rows(sql, plan, folder, keys)
    uploaded = as_uploaded(given)
    sql.register("new_activity", as_activity(given))

    # The same rows of the kept uploads count as before, so only those after them are redone.
    last_kept = list(plan.uploads)[plan.kept_uploads - 1] if plan.kept_uploads else -1
    is_redone = f"row >= {(last_kept + 1) << LINE_BITS}"
    reworded = f"""
        SELECT client FROM {old.rows("transactions", keys)} WHERE {is_redone}
        UNION SELECT client FROM {old.rows("activity", keys)} WHERE {is_redone}
        UNION SELECT client FROM {old.rows("wordings", keys)} WHERE file_category IN $remapped::VARCHAR[]
    """
    make_table(sql, "reworded", reworded, remapped=plan.corrected_bank_categories)
    sql.register("uploaded", uploaded)
    corrected = Corrections(plan.changed_corrections, reader).clients(sql, old.rows("wordings", keys))
    reached = f"""
        FROM reworded UNION SELECT client FROM uploaded UNION SELECT client FROM new_activity UNION FROM {corrected}
        UNION SELECT client FROM {old.rows("wordings", keys)} WHERE {plan.follows_everyone}
    """
    if not make_table(sql, "followed", reached):
        for table in TABLES:
            writer.keep(table)
        return set()

    make_table(
        sql, "wordings", f"FROM {old.rows('wordings', keys)} WHERE {plan.keeps_wordings} AND {_FOLLOWED}"
    )
    read_again(sql, reader, plan.corrected_bank_categories)
    add_wordings(sql, uploaded, reader)
    changed = writer.save("transactions", "new_transactions", is_redone)
    changed |= writer.save("activity", "new_activity", is_redone)
    sql.execute(f"CREATE TEMP VIEW activity AS FROM {new.rows('activity', keys)} WHERE {_FOLLOWED}")

    own = f"SELECT client, row, date, amount, balance, wording FROM {new.rows('transactions', keys)} WHERE {_FOLLOWED}"
    make_table(sql, "transactions", own)
    writer.save("wordings", _WORDINGS_TO_SAVE, _REWORDED)
    # Nothing after a date that was asked for bears on what came before.
    sql.execute("DELETE FROM transactions WHERE date > ?", [plan.asked_as_of or date.max])
    theirs = [each for each in plan.corrections if each.client is None or each.client in keys]
    follow_the_money(sql, names, Corrections(theirs, reader))
    return changed | writer.save("parties", "parties", _FOLLOWED) | writer.save("pairs", "pairs", _FOLLOWED)
