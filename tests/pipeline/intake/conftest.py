from textwrap import dedent
from types import SimpleNamespace

import pyarrow.parquet as pq
import pytest

from pipeline.intake import ReadOptions, read_file


@pytest.fixture
def read(tmp_path):
    """Reads text, bytes or a path. The result has the reading, and each column of rows.parquet as a list."""

    def read(content, **options):
        path = tmp_path / "upload"
        if isinstance(content, str):
            content = dedent(content).lstrip("\n").encode()
        if isinstance(content, bytes):
            path.write_bytes(content)
        else:
            path = content
        reading = read_file(path, tmp_path / "out", ReadOptions(**options), name="file.csv")
        rows = pq.read_table(tmp_path / "out/rows.parquet").to_pydict()
        rejected = pq.read_table(tmp_path / "out/rejected.parquet").to_pylist()
        receipt = reading.receipt
        assert receipt.kept == len(rows["line"])
        assert receipt.rows_in - receipt.kept == len(rejected) == sum(item.rows for item in receipt.left_out)
        return SimpleNamespace(
            reading=reading,
            rows=rows,
            rejected=rejected,
            reasons={row["line"]: row["reason"] for row in rejected},
            days=[day.isoformat() for day in rows.get("date", [])],
            **rows,
        )

    return read
