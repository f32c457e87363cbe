"""Take the story's files through the real import and analysis, and set the records' dates back to match."""

import json
from datetime import date, datetime, time, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd
from sqlalchemy import DateTime, column, update

from dashboard import formats
from dashboard.demo import ACTOR, cast_path, sample_path
from dashboard.reports.spreadsheets import Sheet, write_csv
from pipeline.files import replacing
from pipeline.intake import ReadOptions
from pipeline.products import Choice
from pipeline.progress import Progress
from pipeline.simulation.story import Story
from pipeline.store.decisions import record_decision
from pipeline.store.home import Store
from pipeline.store.make_run import make_run
from pipeline.store.queries.client import ClientView
from pipeline.store.queries.products import products_of
from pipeline.store.read_files import read_for_upload
from pipeline.store.records import Book, Decision, PolicyVersion, Run, SegmentName, Upload
from pipeline.store.roster import client_keys
from pipeline.store.segments import rename_segment
from pipeline.store.uploads import add_uploads
from pipeline.store.view import RunView, Viewer

PRODUCT, REASON = "Credit line", "Asked for it, to spread the cost of a new kitchen."


def build_demo(store: Store, book_id: str, progress: Progress) -> None:
    progress("Preparing the simulated demo book", 0.1)
    story = Story(date.today())
    files = {"simulated-clients.csv": story.clients}
    for number, rows in enumerate(story.extracts):
        last = rows.date.max().date()
        _upload(store, book_id, files | {f"simulated-statements-to-{last}.csv": rows})
        run, files = make_run(store, book_id, ACTOR), {}
        if not number:
            with store.transaction() as session:
                keys, book = client_keys(session, book_id), session.get_one(Book, book_id)
            decision = _tell_the_beginning(RunView(store, book, run, Viewer(ACTOR)), story, keys)
        if number < len(story.extracts) - 1:
            _set_back(store, book_id, datetime.combine(last + timedelta(1), time(9)))
        progress("Preparing the simulated demo book", 0.1 + 0.3 * (number + 1))
    sample_path(store, book_id).write_bytes(story.card_statement())
    names = story.clients.set_index("client_id").name
    cast = {role: {"key": keys[client], "name": names[client]} for role, client in story.cast.items()}
    with replacing(cast_path(store, book_id)) as unfinished:
        unfinished.write_text(json.dumps(cast | {"decision": decision.id}))


def _upload(store: Store, book_id: str, tables: dict[str, pd.DataFrame]) -> None:
    with TemporaryDirectory() as scratch:
        paths = [Path(scratch, name) for name in tables]
        for path, rows in zip(paths, tables.values(), strict=True):
            with path.open("wb") as file:
                write_csv(Sheet(path.name, [rows]), file)
        add_uploads(
            store,
            book_id,
            [read_for_upload(store, path, path.with_suffix(""), ReadOptions()) for path in paths],
            ACTOR,
        )


def _tell_the_beginning(view: RunView, story: Story, keys: dict[str, int]) -> Decision:
    members = view.query("SELECT client_id, segment FROM segments JOIN people USING (client)")
    for segment, ids in members.groupby("segment").client_id:
        rename_segment(view.store, view.book.id, segment, story.archetypes[ids].mode()[0].capitalize(), ACTOR)
    client = ClientView.open(view, keys[story.cast["gambling"]])
    assert client
    entry = next(entry for entry, product in products_of(view).items() if product.name == PRODUCT)
    return record_decision(client, entry, Choice.OFFERED, REASON, formats.in_currency("GBP"))


def _set_back(store: Store, book_id: str, to: datetime) -> None:
    """Move what has just been recorded, a minute apart. The audit trail keeps the true times."""
    with store.transaction() as session:
        for minutes, table in enumerate((Upload, PolicyVersion, Run, SegmentName, Decision)):
            recent = update(table).filter_by(book_id=book_id).where(column("created_at", DateTime) > to)
            session.execute(recent.values(created_at=to + timedelta(minutes=minutes)))
