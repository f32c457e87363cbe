"""Earlier releases did not record what a client table's columns mean, so that is decided from the stored rows."""

import pandas as pd
from sqlalchemy import update

from pipeline.intake import Reading
from pipeline.intake.formats.grid import HEAD_ROWS
from pipeline.intake.layout.columns import Columns
from pipeline.intake.layout.meanings import guess_meanings
from pipeline.intake.layout.profiles import ColumnProfile
from pipeline.store.home import Store
from pipeline.store.records import Run, Upload
from pipeline.store.upgrade.sealing import is_readable
from pipeline.store.uploads import DETAIL, FEATURE, book_meanings, book_uploads
from pipeline.uploads.files import ROWS


def add_upload_meanings(store: Store, upload: Upload) -> None:
    if not is_readable(path := store.folder(upload) / ROWS):
        return
    outline = Reading(**upload.reading).outline
    rows = pd.read_parquet(path).head(HEAD_ROWS).drop(columns="client")
    rows = rows.rename(columns=lambda name: name.removeprefix(FEATURE).removeprefix(DETAIL))
    cells = rows.astype("str").fillna("")
    columns = Columns([ColumnProfile(h, cells[h].tolist()) for h in outline.headers if h in rows], {})
    guess_meanings(columns)
    roles = outline.columns | {role: profile.header for role, profile in columns.found.items()}
    upload.reading = upload.reading | {"outline": upload.reading["outline"] | {"columns": roles}}
    with store.transaction() as session:
        session.execute(update(Upload).filter_by(id=upload.id).values(reading=upload.reading))


def add_run_meanings(store: Store, run: Run) -> None:
    with store.transaction() as session:
        uploads = [
            each for each in book_uploads(session, run.book_id, undone_too=True) if each.id in run.upload_ids
        ]
        run.summary = run.summary | {"meanings": book_meanings(uploads)}
        session.execute(update(Run).filter_by(id=run.id).values(summary=run.summary))
