"""A book's circle at a glance: a fair sample of its clients, and everyone who needs a call."""

from clientlens.figures.circle_layout import Circle, lay_out
from clientlens.figures.theme import LARGE_TYPE
from pipeline.views.per_run import per_run
from pipeline.views.run_view import RunView
from pipeline.views.segments import dots

SAMPLE = 1200


def book_layout(view: RunView) -> Circle:
    return _laid_out(view, tuple(view.segment_names.items()), LARGE_TYPE.get())


@per_run
def _laid_out(view: RunView, names: tuple[tuple[int, str], ...], _is_large_type: bool) -> Circle:
    return lay_out(dots(view, fit=False), view.summary.segments, dict(names), sample=SAMPLE)
