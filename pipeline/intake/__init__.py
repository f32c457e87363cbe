"""Reads one file of transactions or clients into Parquet, and accounts for every row."""

from pipeline.intake.limits import MAX_FILE_BYTES
from pipeline.intake.model import ROLES, Ambiguous, Choice, Outline, Question, Reading, ReadOptions, Receipt
from pipeline.intake.queries import totals_by_client
from pipeline.intake.reader import outline, read_file

__all__ = [
    "MAX_FILE_BYTES",
    "ROLES",
    "Ambiguous",
    "Choice",
    "Outline",
    "Question",
    "ReadOptions",
    "Reading",
    "Receipt",
    "outline",
    "read_file",
    "totals_by_client",
]
