"""Says whether a file's activity leads to its own holdings."""

from collections.abc import Iterator

import pyarrow as pa

from pipeline.core import formats
from pipeline.core.activity import Activity

UNITS = 0.001  # that quantities are rounded to


def agreement(rows: pa.Table) -> Iterator[str]:
    """More may be held than was bought, since the activity may not go back to the start."""
    frame = rows.select(["account", "date", "activity", "isin", "symbol", "security", "quantity"]).to_pandas()
    if frame.quantity[frame.activity == Activity.SPLIT].isna().any():
        return  # What a ratio adds is known only once the book has the whole position.
    frame = frame[frame.quantity.notna()].fillna({"account": ""})
    is_held = frame.activity == Activity.HOLDING
    held, moved = frame[is_held], frame[~is_held]
    codes = (code for code in ("isin", "symbol", "security") if frame[code].notna().all())
    if held.empty or moved.empty or not (code := next(codes, None)):
        return
    keys, day = [code, "account"] if frame.account.all() else [code], held.date.max()
    stated = held[held.date == day].groupby(keys).quantity.sum()
    opening = stated.sub(moved[moved.date <= day].groupby(keys).quantity.sum(), fill_value=0)
    if short := int((opening < -UNITS).sum()):
        yield f"The activity leaves more than the holdings show, in {formats.count(short, 'position')}."
    elif earlier := int((opening > UNITS).sum()):
        yield f"The holdings fit the activity, with {formats.count(earlier, 'position')} from before it."
    else:
        yield "The activity adds up to the holdings."
