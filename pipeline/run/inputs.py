"""Everything that a run is made from. In every file and frame, `client` is the client's random key."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path

import pandas as pd

from pipeline.concerns.continuity import Previous
from pipeline.concerns.watch_list import Watched
from pipeline.core.category_names import Category
from pipeline.core.locales import DEFAULT_LOCALE
from pipeline.ledger.corrections import PartyCorrection
from pipeline.ledger.profiles import Meanings, find_profiles
from pipeline.patterns.network import SHIPPED_WEIGHTS
from pipeline.run.policy import Policy
from pipeline.run.summary import RunSummary
from pipeline.segments.model import SegmentSummary
from pipeline.uploads.files import Uploaded
from pipeline.uploads.moves import Move


@dataclass(frozen=True)
class EarlierRun:
    """The run that holds the book's ledger, and how much of its work still stands."""

    folder: Path
    summary: RunSummary
    hashes: Mapping[str, str]  # Of the ledger's files.
    runs: Sequence[int]  # Those that the ledger must go on serving.
    uploads: int  # How many of the first uploads it holds just as this run needs them,
    has_other_uploads: bool  # and whether it holds any more.
    client_tables: int  # How many of the first client tables it holds,
    merged_tables: Sequence[Path]  # and the file in which it has merged them.
    has_same_clients: bool  # No table, merge or erasure since then can have changed a name or a household.
    has_sound_results: bool
    as_of: date | None  # If one was asked for.
    corrections: Sequence[PartyCorrection]
    mappings: Mapping[str, Category]


@dataclass(frozen=True)
class RunInputs:
    number: int
    client_ids: pd.Series  # Real ids by key. Segments sample by id, so that keys never change a result.
    names: pd.Series
    uploads: Sequence[Uploaded]  # Transactions, oldest upload first,
    rows: int  # and how many they hold.
    client_table: pd.DataFrame  # Numeric columns by key,
    client_details: pd.DataFrame  # and the others.
    policy: Policy
    meanings: Meanings = field(default_factory=dict)  # Of those columns.
    prices: Sequence[Path] = ()  # Files of PRICE_COLUMNS, oldest upload first.
    moves: Sequence[Move] = ()
    erasures: int = 0
    currency: str | None = None
    locale: str = DEFAULT_LOCALE
    weights: Path = SHIPPED_WEIGHTS
    as_of: date | None = None
    corrections: Sequence[PartyCorrection] = ()
    mappings: Mapping[str, Category] = field(default_factory=dict)
    watched: Sequence[Watched] = ()
    earlier: EarlierRun | None = None
    previous_segments: tuple[SegmentSummary, pd.Series] | None = None  # With segment ids by key.
    previous_concerns: Previous | None = None

    def profiles(self, as_of: date) -> pd.DataFrame:
        return find_profiles(self.client_table, self.client_details, self.meanings, as_of)
