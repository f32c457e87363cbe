"""A client's heatmap over its weekly trend."""

import numpy as np
import plotly.graph_objects as go

from clientlens.figures.heatmap import heatmap_figure
from clientlens.figures.trend import add_trend
from pipeline.views.subjects import Subject


def client_heatmap(subject: Subject, picked: np.ndarray | None = None, raw: bool = False) -> go.Figure:
    """`picked` marks days to ring. `raw` draws the paper's RGB image in place of money."""
    view = subject.finances.client.view
    window, currency = view.spending.window, view.book.currency
    numbers = dict(zip(subject.contours.first_day, subject.contours.number, strict=True))
    figure = heatmap_figure(subject.days, window, currency, numbers, picked, raw)
    return add_trend(figure, subject.days, window, currency, subject.concern_days)
