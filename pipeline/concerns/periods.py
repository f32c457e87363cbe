"""Lengths of time. They are counted back from each client's last transaction, so silence never ages a concern."""

from pipeline.core.window import WEEKS

WEEK_DAYS = 7
MONTH_DAYS = 30
QUARTER_DAYS = 91
HALF_YEAR_DAYS = 182
YEAR_DAYS = 365
MONTH_WEEKS = 4
YEAR_WEEKS = 52
HALF_YEAR_MONTHS = 6
YEAR_MONTHS = 12

RECENT_DAYS = WEEK_DAYS * WEEKS  # Nothing that ended longer ago is reported.
HISTORY_MONTHS = 25  # How far back a client's past is compared with.
ENOUGH_MONTHS = 3  # Without this many behind it, nothing can be called new.
