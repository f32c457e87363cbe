"""Leave out rows that are dated in the future. One mistyped year would move the whole book's date."""

from datetime import UTC, date, datetime, timedelta
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from pipeline.core import formats
from pipeline.intake.model import Reading
from pipeline.intake.notes import not_counted
from pipeline.services.uploads.keyed_rows import count_as_left_out, keep_rows

IN_THE_FUTURE = "Dated in the future"
# Each role whose cell a row that is left out shows, and the column that it was read into.
_SHOWN = {"client": "client_id", "account": "account", "date": "date", "merchant": "merchant", "id": "txn_id"}


def latest_day() -> date:
    """Today, where it is latest: a bank may be a day ahead of this machine."""
    return (datetime.now(UTC) + timedelta(hours=14)).date()


def leave_out_future(folder: Path, reading: Reading) -> None:
    """Move them from the rows that intake wrote to those that it rejected, and amend the reading."""
    if reading.last is None or reading.last <= (today := latest_day()):
        return
    future = pq.read_table(folder / "rows.parquet", filters=[("date", ">", today)])
    keep_rows(folder / "rows.parquet", lambda rows: pc.less_equal(rows["date"], pa.scalar(today)))

    headers = reading.outline.columns
    cells = {
        headers[role]: future[name].cast(pa.string()) for role, name in _SHOWN.items() if role in headers
    }
    cells |= {"line": future["line"], "reason": pa.repeat(IN_THE_FUTURE, len(future))}
    cells["Money out as read"] = future["amount"].cast(pa.string())
    rejected = [pq.read_table(folder / "rejected.parquet"), pa.table(cells)]
    pq.write_table(pa.concat_tables(rejected, promote_options="default"), folder / "rejected.parquet")

    amounts = future["amount"].to_numpy()
    count_as_left_out(reading, IN_THE_FUTURE, amounts, folder / "rows.parquet")
    size = formats.money(abs(amounts).sum(), reading.currency, exact=True)
    reading.warnings.append(not_counted(len(amounts), size, IN_THE_FUTURE, future["line"][0].as_py()))
