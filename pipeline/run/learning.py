"""Learn each upload's boilerplate, once. All of it then applies to the whole book."""

import pyarrow as pa
from duckdb import DuckDBPyConnection

from pipeline.core.sql import connect_for_steps
from pipeline.parties.boilerplate import Text, learn_boilerplate
from pipeline.parties.cleaning import without_references
from pipeline.run.inputs import RunInputs
from pipeline.uploads.files import Uploaded, stored_rows

SAMPLED_CLIENTS = 60  # A file's first, since their keys are random and must change no result.
SAMPLED_ROWS = 90_000


def boilerplate_by_upload(inputs: RunInputs) -> dict[int, dict[int, bool]]:
    """Of those that have any."""
    earlier = inputs.earlier
    kept = inputs.uploads[: earlier.uploads] if earlier else []
    known = earlier.summary.boilerplate if earlier else {}
    with connect_for_steps() as sql:
        learned = {each.number: _learn(sql, each) for each in inputs.uploads[len(kept) :]}
    learned |= {each.number: known.get(each.number, {}) for each in kept}
    return {number: learned[number] for number in sorted(learned) if learned[number]}


def _learn(sql: DuckDBPyConnection, upload: Uploaded) -> dict[int, bool]:
    rows = stored_rows([upload])
    first = f"SELECT client FROM {rows} GROUP BY client ORDER BY min(line) LIMIT {SAMPLED_CLIENTS}"
    sample = sql.sql(
        f"""
        SELECT client, coalesce(merchant, '') AS text, amount < 0 AS money_in FROM {rows}
        WHERE client IN ({first}) AND activity IS NULL ORDER BY line LIMIT {SAMPLED_ROWS}
        """
    ).to_arrow_table()
    words = without_references(sample["text"].combine_chunks()).cast(pa.string())
    sql.register("sample", sample.append_column("words", words))
    texts = sql.sql("SELECT client, words, money_in, count(*) FROM sample GROUP BY ALL").fetchall()
    return learn_boilerplate(Text(*each) for each in texts)
