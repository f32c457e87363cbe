"""Reads one file of transactions or clients into Parquet, and accounts for every row."""

from pipeline.intake.limits import MAX_FILE_BYTES
from pipeline.intake.model import (
    ROLES,
    Ambiguous,
    NoRows,
    Outline,
    PossibleAnswer,
    Proof,
    Question,
    Reading,
    ReadOptions,
    Receipt,
)
from pipeline.intake.rates import options_from, read_rates
from pipeline.intake.reader import READER_VERSION, outline, read_file, read_in_full
from pipeline.intake.whole_file import totals_by_client

__all__ = [
    "MAX_FILE_BYTES",
    "READER_VERSION",
    "ROLES",
    "Ambiguous",
    "NoRows",
    "Outline",
    "PossibleAnswer",
    "Proof",
    "Question",
    "ReadOptions",
    "Reading",
    "Receipt",
    "options_from",
    "outline",
    "read_file",
    "read_in_full",
    "read_rates",
    "totals_by_client",
]
