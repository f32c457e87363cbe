"""A run's results as whole tables, under real client ids."""

from collections.abc import Iterator

import pandas as pd

from pipeline.store.view import RunView

# Each table's columns after client_id. The first ones set the order of its rows.
RESULTS = {
    "scores": ["category", "payments", "spend", "tetris_probability", "score", "above_threshold", "status"],
    "contours": ["category", "first_day", "a", "b", "c", "d", "f", "v"],
    "concerns": ["category", "start", "end", "kind", "severity", "amount", "usual", "payments", "state"],
    "segments": ["segment", "silhouette", "x", "y", "centre_x", "centre_y", "runner_up", "outlier"],
}
_ROUNDED = dict.fromkeys(["spend", "severity", "amount", "usual"], 2)


def result_parts(view: RunView, name: str) -> Iterator[pd.DataFrame]:
    columns = ["client_id", *RESULTS[name]]
    if name != "segments" and view.summary.spending is None:
        yield pd.DataFrame(columns=columns)
        return
    quoted = ", ".join(f'"{column}"' for column in columns)
    condition = "status IS NOT NULL" if name == "scores" else "true"  # Transfers have no status.
    for part in view.parts(
        f"SELECT {quoted} FROM {name} JOIN people USING (client) WHERE {condition} ORDER BY ALL"
    ):
        if name == "segments":
            part = part.astype({"runner_up": "Int64"}).assign(
                segment_name=part.segment.map(view.segment_names)
            )
        yield part.round(_ROUNDED)
