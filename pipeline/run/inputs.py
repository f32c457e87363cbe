"""Everything that a run is made from. In every file and frame, `client` is the client's random key."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path
from typing import Literal

import pandas as pd

from pipeline.concerns.continuity import Previous
from pipeline.core.category_names import Category
from pipeline.patterns.network import SHIPPED_WEIGHTS
from pipeline.run.policy import Policy
from pipeline.segments.model import SegmentSummary
from pipeline.uploads.files import Uploaded
from pipeline.uploads.moves import Move

Reuse = Literal["nothing", "rows", "wordings"]


@dataclass(frozen=True)
class Foundation:
    """The book's ledger as the runs before have left it."""

    folder: Path | None = None  # The run that holds it.
    uploads: int = 0  # How many of the first uploads it holds just as this run needs them.
    has_same_wordings: bool = False  # No correction or method has changed what a text says.
    client_tables: int = 0  # How many of the first client tables it holds, merged.
    runs: Sequence[int] = ()  # Those that it must go on serving.

    @property
    def reuse(self) -> Reuse:
        return "nothing" if not self.uploads else "wordings" if self.has_same_wordings else "rows"


@dataclass(frozen=True)
class RunInputs:
    number: int
    client_ids: pd.Series  # Real ids by key. Segments sample by id, so that keys never change a result.
    names: pd.Series
    uploads: Sequence[Uploaded]  # Transactions, oldest upload first.
    client_table: pd.DataFrame  # Numeric columns by key,
    client_details: pd.DataFrame  # and the others.
    policy: Policy
    moves: Sequence[Move] = ()
    currency: str | None = None
    weights: Path = SHIPPED_WEIGHTS
    as_of: date | None = None
    corrections: Mapping[str, Category] = field(default_factory=dict)
    mappings: Mapping[str, Category] = field(default_factory=dict)
    foundation: Foundation = Foundation()
    previous_segments: tuple[SegmentSummary, pd.Series] | None = None  # With segment ids by key.
    previous_concerns: Previous | None = None
