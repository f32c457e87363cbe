"""Read a firm's table of what happened to its clients."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa

from pipeline.core.errors import InputError
from pipeline.intake.formats.detection import open_grids
from pipeline.intake.model import DateOrder
from pipeline.intake.values.cells import TextColumn, restore_ids
from pipeline.intake.values.date_order import DateEvidence
from pipeline.intake.values.dates import NO_DAY, read_dates, to_date

NO_HARM = ("", "0", "0.0", "no", "n", "false", "none")
_HEADERS = {"client_id": ("client", "clientid"), "outcome": ("outcome",), "date": ("date", "outcomedate")}


def read_outcomes(
    path: Path, no_harm: Sequence[str] = (), date_order: DateOrder | None = None
) -> pd.DataFrame:
    """`outcome`, `is_harm` and `date` by client id. Of a client's several outcomes, the first harm counts."""
    lines, cells = _columns(path)
    ids = cells["client_id"].changed(restore_ids)
    written = cells.get("date", TextColumn.constant("", len(lines)))

    dates, evidence = read_dates(written), DateEvidence()
    evidence.add(dates, ids.codes)
    if not (order := evidence.choose(date_order, None)):
        raise InputError(
            f"The dates in {path.name} could start with the day or the month. Write them as 2025-03-14."
        )
    days, is_filled = dates.days(order), ~(ids.blank() & cells["outcome"].blank() & written.blank())
    if (is_bad := is_filled & (ids.blank() | ((days == NO_DAY) & ~written.blank()))).any():
        raise InputError(
            f"Line {lines[is_bad][0]} of {path.name} needs a client id, and a real date or none."
        )

    rows = pd.DataFrame(
        [
            (ids[row], cells["outcome"][row], None if days[row] == NO_DAY else to_date(days[row]))
            for row in np.flatnonzero(is_filled).tolist()
        ],
        columns=list(_HEADERS),
    ).astype({"client_id": "str", "outcome": "str", "date": "datetime64[s]"})
    rows["is_harm"] = ~rows.outcome.str.casefold().isin([*NO_HARM, *map(str.casefold, no_harm)])
    rows = rows.sort_values(["is_harm", "date", "outcome"], ascending=[False, True, True])
    return rows.drop_duplicates("client_id").set_index("client_id")


def _columns(path: Path) -> tuple[np.ndarray, dict[str, TextColumn]]:
    """The lines under the header, and their cells by role. The header is known by its names, so it is not guessed."""
    grid = open_grids(path, path.name, None)[0]
    for line, headers in [(-1, grid.headers)] if grid.headers else grid.head:
        plain = ["".join(filter(str.isalnum, header.casefold())) for header in headers]
        places = {
            role: plain.index(name) for role, names in _HEADERS.items() for name in names if name in plain
        }
        if {"client_id", "outcome"} <= places.keys() and (batches := list(grid.batches())):
            lines = np.concatenate([batch.lines for batch in batches])
            return lines[lines > line], {
                role: TextColumn.of(
                    pa.concat_arrays([batch.cells[place] for batch in batches]).filter(lines > line)
                )
                for role, place in places.items()
            }
    raise InputError(f"{path.name} needs columns headed client_id and outcome, and may have one headed date.")
