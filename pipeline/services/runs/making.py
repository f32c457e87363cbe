"""Analyse a book as it now stands. The browser and the command line both come through here."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import date
from pathlib import Path

import pandas as pd
from sqlalchemy import func, select

from pipeline.concerns.continuity import Previous
from pipeline.core.errors import InputError
from pipeline.core.locales import in_locale
from pipeline.core.progress import Progress, silent
from pipeline.run.buckets import Workers, on_this_machine
from pipeline.run.inputs import RunInputs
from pipeline.run.policy import Policy
from pipeline.run.stages import run_stages
from pipeline.run.summary import RunSummary
from pipeline.segments.model import SegmentSummary
from pipeline.services.admin.erasing import finish_erasures
from pipeline.services.runs.handover import drop_superseded, earlier_run, linked_hashes, save_for_next_run
from pipeline.store import audit
from pipeline.store.checksums import damaged_files, seal, verified
from pipeline.store.corrections import book_corrections, mappings, of_parties
from pipeline.store.home import Store
from pipeline.store.kinds import Action
from pipeline.store.moves import book_moves, count_moves
from pipeline.store.networks import weights_of
from pipeline.store.policies import policy_versions, save_policy
from pipeline.store.records import Book, Erasure, Run, new_id
from pipeline.store.roster import client_ids, client_names
from pipeline.store.runs import book_runs, latest_run
from pipeline.store.uploads import DETAIL, FEATURE, book_meanings, book_rows, book_uploads, latest_values
from pipeline.store.watch_list import as_watched, watch_entries
from pipeline.uploads.moves import survivors
from pipeline.views.books import BookView
from pipeline.views.run_view import RunView
from pipeline.views.viewer import Viewer


def make_run(
    store: Store,
    book_id: str,
    actor: str,
    as_of: date | None = None,
    progress: Progress = silent,
    workers: Workers | None = None,
) -> Run:
    with store.writing(book_id):
        run, inputs = next_run(store, book_id, actor, as_of)
        summary = _write_files(store, run, inputs, progress, workers)
        run.summary = summary.model_dump(mode="json")
        if summary.spending:
            save_for_next_run(store, run, inputs)

        progress("Saving", 0.99)
        seal(store, run, linked_hashes(store, run, inputs.earlier))
        with store.transaction() as session:
            # A version saved during the run stays in force, and the next run sets its threshold.
            in_force = policy_versions(session, book_id)[0].version
            if summary.policy != inputs.policy and in_force == run.policy_version:
                reason = f"Threshold set from run {run.number}"
                run.policy_version = save_policy(session, book_id, run.summary["policy"], reason, actor)
            session.add(run)
            audit.record(session, actor, Action.ANALYSED, book_id, detail=f"run {run.number}")
        drop_superseded(store, run)
    return run


@contextmanager
def trial_run(
    store: Store, book_id: str, actor: str, as_of: date | None, policy: Policy, workers: Workers | None = None
) -> Iterator[tuple[Path, RunSummary]]:
    """The run that would be made now under this policy. It is never recorded, so its folder goes on leaving."""
    with store.writing(book_id):
        run, inputs = next_run(store, book_id, actor, as_of)
        inputs = replace(inputs, policy=policy, weights=weights_of(store, policy.model))
        yield store.folder(run), _write_files(store, run, inputs, silent, workers)


def _write_files(
    store: Store, run: Run, inputs: RunInputs, progress: Progress, workers: Workers | None
) -> RunSummary:
    with in_locale(inputs.locale):
        return run_stages(inputs, store.provisional(store.folder(run)), progress, workers or on_this_machine)


def next_run(store: Store, book_id: str, actor: str, as_of: date | None) -> tuple[Run, RunInputs]:
    finish_erasures(store, book_id)
    with store.transaction() as session:
        uploads, corrections = book_uploads(session, book_id), book_corrections(session, book_id)
        version, previous = policy_versions(session, book_id)[0], latest_run(session, book_id)
        ids, names = client_ids(session, book_id), client_names(session, book_id)
        moves_made = count_moves(session, book_id)
        moves = book_moves(session, book_id, moves_made)
        book, watched = session.get_one(Book, book_id), as_watched(watch_entries(session, book_id))
        erasures = session.scalars(select(func.count()).where(Erasure.book_id == book_id)).one()
    if all(upload.kind == "prices" for upload in uploads):
        has = "only prices" if uploads else "no files"
        raise InputError(f"The book has {has} to analyse. Add transactions or a client table first.")

    earlier = earlier_run(store, book_id, uploads, moves_made, erasures)
    already_merged = earlier.client_tables if earlier else 0
    tables = [upload for upload in uploads if upload.kind == "clients"][already_merged:]
    statements = [upload for upload in uploads if upload.kind == "transactions"]
    files = book_rows(store, book_id).files
    paths = list(earlier.merged_tables) if earlier else []
    paths += [verified(store, upload, "rows.parquet") for upload in tables]
    sound = _latest_sound_run(store, previous) if previous else None
    merged = survivors(moves)
    policy = Policy.model_validate(version.settings)
    inputs = RunInputs(
        number=previous.number + 1 if previous else 1,
        client_ids=ids,
        names=pd.Series(names, pd.Index(names, "int64"), "str"),
        uploads=[files[upload.number] for upload in statements],
        rows=sum(upload.reading["receipt"]["kept"] for upload in statements),
        client_table=merge_client_tables(paths, FEATURE, "float64", merged),
        client_details=merge_client_tables(paths, DETAIL, "str", merged),
        meanings=book_meanings(uploads),
        prices=[verified(store, upload, "rows.parquet") for upload in uploads if upload.kind == "prices"],
        moves=moves,
        erasures=erasures,
        currency=book.currency,
        locale=book.locale,
        earlier=earlier,
        policy=policy,
        weights=weights_of(store, policy.model),
        as_of=as_of,
        corrections=of_parties(corrections),
        mappings=mappings(corrections),
        watched=watched,
        previous_segments=_segments_of(store, sound) if sound else None,
        previous_concerns=_concerns_of(store, sound, merged) if sound else None,
    )
    run = Run(
        id=new_id(),
        book_id=book_id,
        number=inputs.number,
        policy_version=version.version,
        upload_ids=[upload.id for upload in uploads],
        rule_ids=[each.id for each in corrections],
        moves=moves_made,
        as_of=as_of,
        actor=actor,
    )
    return run, inputs


def merge_client_tables(
    paths: Sequence[Path], prefix: str, kind: str, current_key: Mapping[int, int] | None = None
) -> pd.DataFrame:
    """Later tables add clients and columns, and replace earlier values. A blank replaces nothing.

    A client who has been merged into another fills that one's blanks.
    """
    merged = pd.DataFrame(index=pd.Index([], dtype="int64"))
    for table in latest_values(paths, prefix):
        spelling = {name.casefold(): name for name in merged.columns}
        table = table.rename(columns=lambda name: name.removeprefix(prefix))
        table = table.rename(columns={name: spelling.get(name.casefold(), name) for name in table.columns})
        merged = merged.reindex(
            merged.index.union(table.index), columns=merged.columns.union(table.columns, sort=False)
        ).astype(kind)
        merged.update(table)
    if len(gone := merged.index.intersection(list(current_key or ()))):
        inherited = merged.loc[gone].rename(index=current_key).groupby(level=0).first()
        merged = merged.drop(gone).combine_first(inherited)[merged.columns].astype(kind)
    return merged


def _latest_sound_run(store: Store, latest: Run) -> Run | None:
    """Segments and news carry on from it."""

    def is_sound(run: Run) -> bool:
        return not any(damaged_files(store, run, name) for name in ("segments.parquet", "concerns.parquet"))

    if is_sound(latest):
        return latest
    with store.transaction() as session:
        return next(filter(is_sound, book_runs(session, latest.book_id)), None)


def _concerns_of(store: Store, run: Run, merged: Mapping[int, int]) -> Previous | None:
    view = RunView(BookView.open(store, run.book_id, Viewer(run.actor)), run.id)
    if not view.summary.spending:
        return None
    return Previous(view.query("FROM concerns").replace({"client": merged}), view.spending.as_of)


def _segments_of(store: Store, run: Run) -> tuple[SegmentSummary, pd.Series]:
    members = pd.read_parquet(store.folder(run) / "segments.parquet", columns=["segment"]).segment
    return RunSummary.model_validate(run.summary).segments, members
