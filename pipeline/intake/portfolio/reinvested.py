"""A reinvestment that is given in one row stands for two: a dividend, and the purchase that it paid for."""

from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from pipeline.core import formats
from pipeline.core.files import replacing
from pipeline.intake.model import Reading
from pipeline.intake.portfolio.rows import PortfolioRows
from pipeline.intake.rows import rows_writer
from pipeline.intake.whole_file import query_rows

IS_UNPAID = (pc.field("activity") == "Buy") & (pc.field("amount") == 0) & (pc.field("value") > 0)
# Tax or a remainder can make a dividend that has its own row larger than the purchase.
DIVIDENDS = """
WITH rows AS NOT MATERIALIZED (
    SELECT *, hash(client_id, account, coalesce(isin, symbol, security)) AS position
    FROM read_parquet($rows, hive_partitioning = false)
)
SELECT $last + row_number() OVER (ORDER BY line) AS line, client_id, account, date, -value * sign(quantity) AS amount,
    merchant, txn_id || ' Dividend' AS txn_id, 'Dividend' AS activity, isin, symbol, security, security_type
FROM rows AS bought
WHERE activity = 'Buy' AND amount = 0 AND value > 0 AND NOT EXISTS (
    FROM rows WHERE activity IN ('Dividend', 'Interest') AND position = bought.position
        AND bought.date - date BETWEEN 0 AND 5 AND -amount BETWEEN bought.value - 0.02 AND 2 * bought.value
)
ORDER BY 1
"""


def with_dividends(reading: Reading, into: Path) -> Reading:
    """The dividends are numbered on from the file's last line, since a line is a row's id."""
    path, schema, receipt = into / "rows.parquet", PortfolioRows.schema, reading.receipt
    if not len(pq.read_table(path, columns=["line"], filters=IS_UNPAID, partitioning=None)):
        return reading
    lines = (pq.ParquetFile(each).read(["line"])["line"] for each in (path, into / "rejected.parquet"))
    found = query_rows(DIVIDENDS, path, last=max(pc.max(each).as_py() or 0 for each in lines))
    with (
        replacing(path) as unfinished,
        pq.ParquetFile(path) as file,
        rows_writer(unfinished, schema) as writer,
    ):
        for group in range(file.num_row_groups):
            rows = file.read_row_group(group)
            is_unpaid = pc.and_(pc.equal(rows["activity"], "Buy"), pc.is_valid(rows["value"])).fill_null(
                False
            )
            paid = pc.if_else(is_unpaid, pc.multiply(rows["value"], pc.sign(rows["quantity"])), 0)
            receipt.money_out = round(receipt.money_out + pc.sum(paid, min_count=0).as_py(), 2)
            receipt.payments += pc.sum(is_unpaid, min_count=0).as_py()
            changed = {
                "amount": pc.add(rows["amount"], paid),
                "value": pc.if_else(is_unpaid, None, rows["value"]),
            }
            writer.write_table(
                pa.table({name: changed.get(name, rows[name]) for name in schema.names}).cast(schema)
            )
        added = pa.concat_tables([rows.slice(0, 0), found], promote_options="permissive")
        writer.write_table(added.cast(schema))
    if len(found):
        receipt.rows_in, receipt.kept = receipt.rows_in + len(found), receipt.kept + len(found)
        receipt.money_in = round(receipt.money_in - pc.sum(found["amount"]).as_py(), 2)
        reading.notes.append(
            f"A row was added for the dividend of {formats.count(len(found), 'reinvestment')}."
        )
    return reading
