"""Take the town's files through the real import and analysis, an extract at a time, with managers at work between."""

import json
from datetime import date, datetime, timedelta
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa
from pyarrow import csv

from pipeline.core.files import replacing
from pipeline.core.progress import Progress
from pipeline.demo.book import ACTOR, cast_path, sample_path
from pipeline.demo.dating import dated
from pipeline.demo.managers import Managers
from pipeline.demo.sample import card_statement
from pipeline.demo.town import DemoTown
from pipeline.intake import ReadOptions
from pipeline.services.casework.segments import rename_segment
from pipeline.services.runs.making import make_run
from pipeline.services.uploads.adding import add_uploads
from pipeline.services.uploads.read_files import read_for_upload
from pipeline.store.home import Store
from pipeline.views.books import BookView
from pipeline.views.run_view import RunView
from pipeline.views.viewer import Viewer

STAGE = "Preparing the simulated demo book"


def build_demo(store: Store, book_id: str, progress: Progress) -> None:
    progress(STAGE, 0.05)
    town = DemoTown(date.today())
    *past, (_, latest) = town.extracts().items()
    cast: dict[str, Any] = {}
    for number, (last, tables) in enumerate(past):
        progress(STAGE, 0.15 + 0.8 * number / (len(past) + 1))
        monday, is_first, is_last = last + timedelta(1), number == 0, number == len(past) - 1
        # The book's first policy is older than this job, and moves with the first run.
        with dated(store, book_id, monday, hour=8, since=datetime.min if is_first else None):
            _analyse(store, book_id, {"clients": town.clients} | tables if is_first else tables)
        managers = Managers(store, book_id, monday, town.harmed)
        managers.work_the_list(left_open=0.7 if is_last else 0)
        managers.decide_on_products()
        if is_first:
            cast["decision"] = managers.offer_the_loan()
        if is_last:
            cast["case"] = managers.ask_about_the_friend()
    progress(STAGE, 0.8)
    _analyse(store, book_id, latest)
    sample_path(store, book_id).write_bytes(card_statement(town))
    view = RunView(BookView.open(store, book_id, Viewer(ACTOR)))
    _name_the_segments(view, town.occupations)
    keys = managers.cast | {"trader": _heaviest_trader(view)}
    cast |= {role: {"key": key, "name": managers.name_of(key)} for role, key in keys.items()}
    with replacing(cast_path(store, book_id)) as unfinished:
        unfinished.write_text(json.dumps(cast))


def _name_the_segments(view: RunView, occupations: pd.Series) -> None:
    """After what most of their clients do, which `occupations` has by id. Of two alike, the larger is named."""
    members = view.query("SELECT client_id, segment FROM segments JOIN roster USING (client)")
    members["occupation"] = members.client_id.map(occupations)
    counts = members.value_counts(["segment", "occupation"])
    ranked = counts.sort_index().sort_values(ascending=False, kind="stable").reset_index()
    names = ranked.drop_duplicates("segment").set_index("segment").occupation
    for segment, name in names.drop_duplicates().items():
        rename_segment(view.store, view.book.id, segment, name, ACTOR)


def _heaviest_trader(view: RunView) -> int:
    (heaviest,) = view.records("SELECT client FROM portfolios ORDER BY turnover DESC NULLS LAST LIMIT 1")
    return heaviest["client"]


def _analyse(store: Store, book_id: str, tables: dict[str, pd.DataFrame]) -> None:
    with store.scratch() as scratch:
        files = []
        for name, table in tables.items():
            path = Path(scratch, f"simulated-{name}.csv")
            csv.write_csv(pa.Table.from_pandas(table, preserve_index=False), path)
            files.append(read_for_upload(store, path, path.with_suffix(""), ReadOptions()))
        add_uploads(store, book_id, files, ACTOR)
    make_run(store, book_id, ACTOR)
