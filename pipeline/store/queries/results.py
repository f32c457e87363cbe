"""A run's results as whole tables, under real client ids."""

import pandas as pd

from pipeline.store.view import RunView

# Each table's columns after client_id. The first ones set the order of its rows.
RESULTS = {
    "scores": ["category", "payments", "spend", "tetris_probability", "score", "above_threshold", "status"],
    "contours": ["category", "first_day", "a", "b", "c", "d", "f", "v"],
    "concerns": ["category", "start", "end", "kind", "severity", "amount", "usual", "payments", "state"],
    "segments": ["segment", "silhouette", "x", "y", "centre_x", "centre_y", "runner_up", "outlier"],
}


def result_table(view: RunView, name: str) -> pd.DataFrame:
    columns = ["client_id", *RESULTS[name]]
    if name != "segments" and view.summary.spending is None:
        return pd.DataFrame(columns=columns)
    quoted = ", ".join(f'"{column}"' for column in columns)
    table = view.query(f"SELECT {quoted} FROM {name} JOIN people USING (client) ORDER BY ALL")
    if name == "scores":
        return table.dropna(subset="status").round({"spend": 2})  # Transfers have no status.
    if name == "segments":
        return table.assign(segment_name=table.segment.map(view.segment_names))
    return table
