"""Take erased clients' rows out of a file before it joins their book. They are counted, and stored nowhere."""

import re
import shutil
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from pipeline.intake.model import Reading
from pipeline.services.uploads.accounts import account_number, plain_account
from pipeline.services.uploads.keyed_rows import count_as_left_out, keep_rows
from pipeline.services.uploads.read_files import ReadFile
from pipeline.store.client_mentions import ERASED, Mentions
from pipeline.store.erased_ids import ErasedIds
from pipeline.uploads.files import ROWS

ERASED_CLIENT = "Erased client"
_REJECTED = "rejected.parquet"


def without_erased(file: ReadFile, erased: ErasedIds, is_in_book: Callable[[str], bool]) -> ReadFile:
    """A copy, if it has any such rows. `is_in_book` spares another client with a like id or a joint account."""
    if not erased or file.reading.outline.kind == "prices":
        return file

    def is_erased(owner: str) -> bool:
        return not is_in_book(owner) and any(map(erased.find, filter(None, {owner, plain_account(owner)})))

    reading, rejected = file.reading.model_copy(deep=True), pq.read_table(file.folder / _REJECTED)
    table = pq.read_table(file.folder / ROWS) if reading.outline.kind == "clients" else None
    if table is None:
        pairs = file.client_accounts
        owners = pairs.client_id.fillna(file.client_id or pairs.account)
        known_by = pd.DataFrame({"owner": owners, "name": None, "account": pairs.account.map(account_number)})
    else:
        known_by = pd.DataFrame({"owner": table["client_id"].to_pandas(), "name": table["name"].to_pandas()})
    gone = set(filter(is_erased, {*known_by.owner.dropna(), *_rejected_owners(reading, rejected)}))
    if not gone:
        return file

    (folder := file.folder / "admitted").mkdir(exist_ok=True)
    ids = pa.array(gone, pa.string())
    if table is None:
        shutil.copyfile(file.folder / ROWS, folder / ROWS)
        _drop_transactions(folder / ROWS, ids, file.client_id, reading)
    else:
        pq.write_table(kept := table.filter(pc.invert(pc.is_in(table["client_id"], ids))), folder / ROWS)
        reading.receipt.leave_out(ERASED_CLIENT, len(table) - len(kept))

    name, theirs = file.name, known_by[known_by.owner.isin(gone)]
    for owner in gone:
        own = theirs[theirs.owner == owner]
        mentions = Mentions(owner, own.name.dropna(), filter(None, own.get("account", [])))
        rejected = rejected.filter(pc.invert(mentions.in_left_out(reading.outline.columns, rejected)))
        name = ERASED if mentions.in_name(name) else name
        _remove_mentions(reading, mentions)
    if not reading.receipt.kept:  # Then whatever else it says is of them too.
        name, rejected, reading.notes, reading.warnings = ERASED, rejected.slice(0, 0), [], []
        reading.outline.sheet, reading.outline.sheets = None, []
    pq.write_table(rejected, folder / _REJECTED)
    return replace(file, name=name, folder=folder, reading=reading)


def _rejected_owners(reading: Reading, rejected: pa.Table) -> list[str]:
    """A client's only row may be one that could not be read, or their total."""
    header = reading.outline.columns.get("client") or reading.outline.columns.get("account")
    cells = pc.unique(rejected[header]).drop_null().to_pylist() if header in rejected.column_names else []
    return [owner for cell in cells if (owner := re.sub(r"(?i)\s+(sub)?total$", "", cell.strip()))]


def _drop_transactions(path: Path, gone: pa.Array, stated_id: str | None, reading: Reading) -> None:
    dropped = []

    def is_kept(rows: pa.Table) -> pa.Array:
        ids, accounts = (rows[name].cast(pa.string()) for name in ("client_id", "account"))
        is_gone = pc.is_in(pc.coalesce(ids, pa.scalar(stated_id, pa.string()), accounts), gone)
        dropped.extend(rows["amount"].filter(is_gone).chunks)
        return pc.invert(is_gone)

    keep_rows(path, is_kept)
    count_as_left_out(reading, ERASED_CLIENT, pa.chunked_array(dropped, pa.float64()).to_numpy(), path)


def _remove_mentions(reading: Reading, mentions: Mentions) -> None:
    def scrubbed(name: str) -> str:
        return ERASED if mentions.in_name(name) else name

    outline = reading.outline
    outline.sheet = outline.sheet and scrubbed(outline.sheet)
    outline.sheets = list(map(scrubbed, outline.sheets))
    reading.notes = [note for note in reading.notes if not mentions.in_name(note)]
    reading.warnings = [mentions.replace(warning, ERASED) for warning in reading.warnings]
    reading.proof.sentence = mentions.replace(reading.proof.sentence, ERASED)
