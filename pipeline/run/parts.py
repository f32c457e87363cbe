"""A run's stages on transactions, split by client into parts that any process can do.

Everything that a step needs is in the book's folder, and it can be done again after being killed.
"""

import shutil
from collections.abc import Callable, Iterator
from datetime import date
from functools import cached_property
from pathlib import Path
from typing import Literal

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from pydantic import BaseModel

from pipeline.concerns.model import HISTORY_WEEKS, Seasons
from pipeline.concerns.sprees.seasons import count_seasons, seasons_from
from pipeline.concerns.sprees.shopping import shopping_history
from pipeline.core.category_names import Category
from pipeline.core.errors import Damaged
from pipeline.core.files import replacing
from pipeline.core.threads import on_every_core
from pipeline.core.window import Window
from pipeline.ledger.batches import in_batches
from pipeline.ledger.building import build_ledger
from pipeline.ledger.coverage import COVERED_WEEKS, Coverage
from pipeline.ledger.merchants import total_by_merchant
from pipeline.ledger.rows import FROM_FLOW, UPLOADED, WORDED, Ledger, kept
from pipeline.ledger.survey import Survey, survey
from pipeline.ledger.versions import ALWAYS, STORED, in_run, superseding
from pipeline.ledger.wordings import Wordings
from pipeline.run.dealing import read_pile
from pipeline.run.files import IN_PARTS, KEYS, files_holding, part_file, read_keys, table_files, write_part
from pipeline.run.inputs import Reuse
from pipeline.run.policy import Policy
from pipeline.run.scoring import SCORED_COLUMNS, Scored, Setting, score_batches

ROWS_PER_PART = 320_000
LIGHTEST_CLIENT = 400  # In rows. Heatmaps cost about this much, however few transactions fill them.

Step = Literal["build", "seasons", "score"]


class Plan(BaseModel):
    lowest_keys: list[int]
    run: int
    earlier_runs: list[int]
    previous: str | None  # The run beside this one that has the book's ledger,
    reuse: Reuse  # and how much of it still holds.
    since: int  # The first run that new rows count for.
    corrections: dict[str, Category]
    mappings: dict[str, Category]
    policy: Policy
    currency: str | None
    asked_as_of: date | None
    # These are settled between steps.
    coverage: Coverage | None = None
    seasons: Seasons = Seasons()

    @property
    def parts(self) -> int:
        return len(self.lowest_keys)

    @property
    def as_of(self) -> date:
        assert self.coverage
        return self.asked_as_of or self.coverage.last_date

    def keys(self, part: int) -> range:
        return range(self.lowest_keys[part], [*self.lowest_keys, KEYS.stop][part + 1])


def lowest_keys(keys: np.ndarray, rows: int) -> list[int]:
    """Keys are random, so equal numbers of clients make parts of about equal size."""
    parts = -(-max(rows, LIGHTEST_CLIENT * len(keys)) // ROWS_PER_PART)
    return [0, *(int(each[0]) for each in np.array_split(np.sort(keys), min(parts, len(keys)))[1:])]


class Parts:
    def __init__(self, folder: Path) -> None:
        self.folder, self._work = folder, folder / "work"

    @property
    def plan(self) -> Plan:
        return Plan.model_validate_json((self._work / "plan.json").read_bytes())

    def begin(self, plan: Plan, names: dict[int, list[str]], weights: Path) -> None:
        for folder in (self._work, *(self.folder / table for table in IN_PARTS)):
            folder.mkdir()
        columns = {
            "client": pa.array(list(names), pa.int64()),
            "name": pa.array(names.values(), pa.list_(pa.string())),
        }
        pq.write_table(pa.table(columns), self._work / "names.parquet")
        shutil.copyfile(weights, self._work / "weights.npz")
        self.save(plan)

    def save(self, plan: Plan) -> None:
        # Whole or not at all, since a late worker may be reading it.
        with replacing(self._work / "plan.json") as unfinished:
            unfinished.write_text(plan.model_dump_json(), encoding="utf-8")

    def pile(self, part: int) -> Path:
        return self._file("pile", part)

    def do(self, step: Step, part: int) -> None:
        {"build": self._build, "seasons": self._count_seasons, "score": self._score}[step](self.plan, part)
        self._file(step, part).touch()

    def is_done(self, step: Step, part: int) -> bool:
        return self._file(step, part).exists()

    def surveys(self) -> list[Survey]:
        return [Survey(*tables) for tables in self._read(Survey._fields)]

    def seasons(self) -> Seasons:
        """Between steps, since every client is judged against the whole book's."""
        counts = [np.load(path) for path in self._work.glob("*-seasons.npy")]
        return seasons_from(counts, Window(self.plan.as_of, HISTORY_WEEKS).start)

    def gather(self) -> Scored:
        """The results, after which the working files go."""
        scored = Scored.join([Scored(*tables) for tables in self._read(Scored._fields)])
        # Moved first, so that a late worker never finds a step's inputs without the mark that it is done.
        shutil.rmtree(self._work.rename(self.folder / "finished"))
        return scored

    def _build(self, plan: Plan, part: int) -> None:
        keys = plan.keys(part)
        files = (
            files_holding(table_files(self.folder.parent / plan.previous, "ledger"), keys)
            if plan.previous
            else []
        )
        try:
            stored = read_keys(files, keys).cast(STORED) if files else STORED.empty_table()
        except (OSError, pa.ArrowException) as error:
            raise Damaged("The book's ledger cannot be read.") from error
        old = in_run(stored, ALWAYS - 1)[: 0 if plan.reuse == "nothing" else None].select(
            [*UPLOADED, *WORDED]
        )
        # New rows can change an old one's flow, so a category that came from it is worded again.
        still_holds = pc.and_(pc.not_equal(old["source"], FROM_FLOW), plan.reuse == "wordings")
        worded = [
            self._wordings.read(read_pile(self.pile(part))),
            self._wordings.read(kept(old, pc.invert(still_holds))),
            kept(old, still_holds),
        ]
        names = read_keys([self._work / "names.parquet"], keys).to_pydict()
        rows = pa.concat_tables(each.cast(old.schema) for each in worded)
        ledger = build_ledger(rows, dict(zip(names["client"], names["name"], strict=True)), plan.asked_as_of)
        write_part(
            superseding(ledger, stored, plan.since, plan.earlier_runs),
            part_file(self.folder, "ledger", keys.start),
        )
        if len(ledger):
            self._write(survey(Ledger.of(ledger)), part)

    def _count_seasons(self, plan: Plan, part: int) -> None:
        assert plan.coverage
        window, counts = Window(plan.as_of, HISTORY_WEEKS), []
        for _, rows in in_batches(self._ledger(plan, part, SCORED_COLUMNS)):
            ledger = Ledger.of(rows)
            counts.append(
                count_seasons(shopping_history(ledger, plan.coverage.days(ledger, window), plan.as_of))
            )
        if counts:
            np.save(self._file("seasons.npy", part), sum(counts))

    def _score(self, plan: Plan, part: int) -> None:
        assert plan.coverage
        ledger, coverage, window = self._ledger(plan, part), plan.coverage, Window(plan.as_of, COVERED_WEEKS)
        write_part(
            total_by_merchant(ledger, plan.as_of), part_file(self.folder, "merchants", plan.lowest_keys[part])
        )
        if not len(ledger):
            return

        def describe(keys: np.ndarray, rows: Ledger) -> pd.DataFrame:
            covered = list(map(bytes, np.packbits(coverage.days(rows, window), axis=1)))
            return pd.DataFrame(
                {"client": keys, "covered": covered, "posting_days": coverage.posting_days(rows)}
            )

        setting = Setting(
            plan.as_of,
            bool(plan.asked_as_of),
            plan.policy,
            plan.seasons,
            self._work / "weights.npz",
            plan.currency,
        )
        profiles = read_keys([self.folder / "profiles.parquet"], plan.keys(part)).to_pandas(
            ignore_metadata=True
        )
        self._write(score_batches(ledger, describe, profiles, setting), part)

    def _ledger(self, plan: Plan, part: int, columns: list[str] | None = None) -> pa.Table:
        file = part_file(self.folder, "ledger", plan.lowest_keys[part])
        return in_run(read_keys([file], KEYS, columns and [*columns, "since", "until"]), plan.run)

    @cached_property
    def _wordings(self) -> Wordings:
        return Wordings(self.plan.corrections, self.plan.mappings)

    def _write(self, tables: Survey | Scored, part: int) -> None:
        for name, rows in tables._asdict().items():
            rows.to_parquet(self._file(name, part))

    def _read(self, names: tuple[str, ...]) -> Iterator[list[pd.DataFrame]]:
        """A part with no transactions has written nothing."""
        for part in range(self.plan.parts):
            if self._file(names[0], part).exists():
                yield [pd.read_parquet(self._file(name, part)) for name in names]

    def _file(self, name: str, part: int) -> Path:
        return self._work / f"{part}-{name}"


# Does one step for every part, and yields as each is finished.
Workers = Callable[[Parts, Step], Iterator[object]]


def on_this_machine(parts: Parts, step: Step) -> Iterator[object]:
    return on_every_core(lambda part: parts.do(step, part), range(parts.plan.parts))
