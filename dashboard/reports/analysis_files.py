"""The files that `clientlens analyse` writes."""

import json
from pathlib import Path

import pandas as pd

from dashboard import formats
from dashboard.reports.scores import NOTICE
from dashboard.reports.spreadsheets import Sheet, write_csv
from pipeline.store.queries.results import RESULTS, result_parts
from pipeline.store.view import RunView


def write_analysis(view: RunView, folder: Path, contours: bool) -> list[Path]:
    folder.mkdir(parents=True, exist_ok=True)
    written = []
    for name in RESULTS:
        path = folder / f"{name}.csv"
        if name == "contours" and not contours:
            path.unlink(missing_ok=True)  # One from an earlier analysis would pass for part of this one.
            continue
        parts = result_parts(view, name)
        if name == "concerns":
            parts = (rows.assign(reason=_reasons(view, rows)) for rows in parts)
        with path.open("wb") as file:
            write_csv(Sheet(name, parts, None if name == "segments" else NOTICE), file)
        written.append(path)
    summary = folder / "summary.json"
    summary.write_text(json.dumps(_summary(view), indent=2, default=str) + "\n", encoding="utf-8")
    return [*written, summary]


def _reasons(view: RunView, concerns: pd.DataFrame) -> list[str]:
    return [formats.concern(row, view.book.currency) for row in concerns.itertuples()]


def _summary(view: RunView) -> dict[str, object]:
    spending, segments = view.summary.spending, view.summary.segments
    return {
        "as_of": spending and spending.as_of,
        "window_start": spending and spending.window.start,
        "window_end": spending and spending.window.end,
        "currency": view.book.currency,
        "threshold": spending and spending.threshold,
        "threshold_is_provisional": spending and spending.provisional,
        "heatmaps": spending.heatmaps if spending else 0,
        "clear_segments": segments.clear_segments,
        "segment_features": [feature.name for feature in segments.features],
        "segments": [
            segment.model_dump(include={"id", "name", "size", "silhouette"}) for segment in segments.segments
        ],
        "why_these_segments": segments.reason,
        "model": view.summary.model,
        "notice": NOTICE,
    }
