"""Give the results of a format 1 run the columns and tables that it lacked."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from pipeline.concerns.checks import EARLIER_METHOD
from pipeline.concerns.continuity import OPEN, Change
from pipeline.concerns.detect import CONCERNS, EVENTS
from pipeline.concerns.history import HISTORY, new_history_rows
from pipeline.concerns.model import FAMILY
from pipeline.concerns.rates import RATE_DAYS
from pipeline.concerns.wording import period_in_words
from pipeline.core import formats
from pipeline.core.files import replacing
from pipeline.core.sql import connect, parquet, read_files
from pipeline.core.window import Window
from pipeline.ledger.coverage import COVERED_WEEKS
from pipeline.ledger.profiles import find_profiles
from pipeline.store.records import Run
from pipeline.store.upgrade.sealing import is_readable

_MEANS = ("cash", "income", "spending", "to_investments", "from_investments")


def add_client_tables(folder: Path) -> None:
    details = pa.schema({"client": pa.int64(), "name": pa.string(), "value": pa.string()}).empty_table()
    _write(details, folder / "details.parquet")
    _write(
        pa.Table.from_pandas(_no_profiles().reset_index().astype({"client": "int64"})),
        folder / "profiles.parquet",
    )


def add_profile_columns(path: Path) -> None:
    """Those that its release did not look for are left blank."""
    if is_readable(path):
        rows = pq.read_table(path)
        blank = pa.Table.from_pandas(_no_profiles(), preserve_index=False)
        if missing := [name for name in blank.column_names if name not in rows.column_names]:
            _write(pa.concat_tables([rows, blank.select(missing)], promote_options="default"), path)


def _no_profiles() -> pd.DataFrame:
    return find_profiles(pd.DataFrame(index=pd.Index([], "int64")), pd.DataFrame(), {}, pd.Timestamp.today())


def convert_results(folder: Path, window: Window, is_first: bool, has_transactions: bool) -> None:
    """It is safe to repeat."""

    def convert(name: str, added: str, change: Callable[[pd.DataFrame], pa.Table]) -> None:
        if is_readable(path := folder / f"{name}.parquet") and added not in (rows := pd.read_parquet(path)):
            _write(change(rows), path)

    if has_transactions:
        convert("clients", "gaps", lambda rows: _clients(rows, folder, window))
    else:  # It is made from them. Without it the run is known to be damaged, and keeps its scores and concerns.
        (folder / "clients.parquet").unlink(missing_ok=True)
    convert("concerns", "family", lambda rows: _concerns(rows, window, is_first))
    _write(EVENTS.empty_table(), folder / "events.parquet")


def add_sentences(path: Path, currency: str | None) -> None:
    """To a table of concerns. Format 1 stored none, and later runs carried some of its concerns on."""

    def sentence(concern: Any) -> str:
        money, when = formats.in_currency(currency), period_in_words(concern.start, concern.end, concern.end)
        spent = f"{concern.category}: {money(concern.amount)} {when}"
        return f"{spent}; usually {money(concern.usual)} in as many days" if concern.usual > 0 else spent

    rows = pq.ParquetFile(path).read()
    if rows["reason"].null_count:
        reasons = [
            each.reason if pd.notna(each.reason) else sentence(each) for each in rows.to_pandas().itertuples()
        ]
        _write(rows.set_column(rows.schema.get_field_index("reason"), "reason", pa.array(reasons)), path)


def gather_history(folders: Sequence[tuple[Run, Path]], target: Path) -> None:
    """From these runs' concerns, oldest first."""
    with connect() as sql:
        news = [
            new_history_rows(read_files(sql, [folder / "concerns.parquet"]), run.number, run.created_at)
            for run, folder in folders
        ]
    target.parent.mkdir(exist_ok=True)
    _write(pa.concat_tables([HISTORY.empty_table(), *news]), target)


def _clients(rows: pd.DataFrame, folder: Path, window: Window) -> pa.Table:
    with connect() as sql:
        dates = sql.execute(
            f"SELECT client, min(date) AS first, max(date) FILTER (date <= ?) AS last_date "
            f"FROM {parquet(sorted(folder.glob('transactions/*.parquet')))} GROUP BY client",
            [window.as_of],
        ).df()
    rows, days = rows.merge(dates, "left", "client"), pd.date_range(end=window.end, periods=7 * COVERED_WEEKS)

    def lengthened(covered: bytes, first: pd.Timestamp) -> bytes:
        """It kept fewer weeks. Before those, the client's own transactions are all that there is to go by."""
        bits = np.unpackbits(np.frombuffer(covered, np.uint8))
        kept = bits[: len(bits) // 7 * 7]
        return np.packbits(np.r_[(days[: -len(kept)] >= first) & bool(kept[0]), kept]).tobytes()

    rows["covered"] = pd.Series(list(map(lengthened, rows.covered, rows["first"])), dtype=object)
    rows = rows.drop(columns=["part", "first"]).assign(gaps=EARLIER_METHOD, **dict.fromkeys(_MEANS, np.nan))
    return pa.Table.from_pandas(rows, preserve_index=False)


def _concerns(rows: pd.DataFrame, window: Window, is_first: bool) -> pa.Table:
    rate = 7 * rows.amount / ((rows.end - rows.start).dt.days + 1).clip(lower=RATE_DAYS)
    rows = rows.drop(columns="typical_week").assign(
        family=rows.kind.map(FAMILY),
        subject=rows.category,
        priority=rows.severity,
        rate=rate,
        rows=[[] for _ in rows.index],
        # It marked nothing in a book's first run.
        change=rows.change.mask(is_first & (rows.state == OPEN), Change.NEW.value),
        changed_on=pd.Timestamp(window.as_of),
        marked_rate=rate,
        in_hindsight=False,
    )
    marks = {
        "state": pa.string(),
        "change": pa.string(),
        "carried": pa.bool_(),
        "changed_on": pa.timestamp("ms"),
    }
    marks |= {"marked_rate": pa.float64(), "in_hindsight": pa.bool_()}
    schema = pa.schema([*CONCERNS.remove(CONCERNS.get_field_index("lapsed")), *marks.items()])
    blank = dict.fromkeys(set(schema.names) - set(rows))
    return pa.Table.from_pandas(rows.assign(**blank), schema, preserve_index=False)


def _write(rows: pa.Table, path: Path) -> None:
    with replacing(path) as unfinished:
        pq.write_table(rows.replace_schema_metadata(), unfinished, compression="zstd")
