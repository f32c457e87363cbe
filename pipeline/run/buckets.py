"""A run's steps on transactions, a bucket of clients at a time, so that any thread or worker can do one.

Everything that a step needs is in the book's folder, and it can be done again after being killed.
"""

import shutil
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from pathlib import Path
from typing import Literal

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
from duckdb import DuckDBPyConnection

from pipeline.concerns.model import HISTORY_WEEKS
from pipeline.concerns.sprees.seasons import count_seasons
from pipeline.concerns.sprees.shopping import PLANNED
from pipeline.core.files import replacing
from pipeline.core.sql import connect_for_steps
from pipeline.core.steps import make_table
from pipeline.core.threads import on_every_core
from pipeline.core.window import Window
from pipeline.ledger.batches import as_batches
from pipeline.ledger.coverage import COVERED
from pipeline.ledger.files import LedgerFiles
from pipeline.ledger.row_counts import count_rows
from pipeline.ledger.tables import joined
from pipeline.ledger.wordings import Reader
from pipeline.portfolio.coverage import with_portfolios
from pipeline.run.plan import Plan
from pipeline.run.scoring import ScoringContext, score_clients
from pipeline.run.summary import merge_boilerplate
from pipeline.run.updating import update_bucket

Step = Literal["follow", "count", "seasons", "score"]
Tables = Mapping[str, pd.DataFrame]
COUNTED_TABLES = ("transactions", "activity")


class Buckets:
    def __init__(self, folder: Path) -> None:
        self.folder, self._work = folder, folder / "work"

    @property
    def plan(self) -> Plan:
        return Plan.model_validate_json((self._work / "plan.json").read_bytes())

    def begin(self, plan: Plan, names: dict[int, list[str]], weights: Path) -> None:
        self._work.mkdir()
        self.share(
            "names", pd.DataFrame({"client": pd.array(list(names), "int64"), "name": list(names.values())})
        )
        shutil.copyfile(weights, self._work / "weights.npz")
        self.save(plan)

    def save(self, plan: Plan) -> None:
        # Whole or not at all, since a late worker may be reading it.
        with replacing(self._work / "plan.json") as unfinished:
            unfinished.write_text(plan.model_dump_json(), encoding="utf-8")

    def share(self, name: str, rows: pd.DataFrame) -> None:
        """A table by client, of which each bucket takes its own rows."""
        rows.to_parquet(self._work / f"{name}.parquet", index=False)

    def do(self, step: Step, bucket: int) -> None:
        work = {
            "follow": self._follow,
            "count": self._count,
            "seasons": self._seasons,
            "score": self._score,
        }
        with connect_for_steps() as sql:
            for name, rows in work[step](sql, self.plan, bucket).items():
                pq.write_table(pa.Table.from_pandas(rows), self._work / f"{bucket}-{step}-{name}.parquet")
        (self._work / f"{bucket}-{step}").touch()

    def is_done(self, step: Step, bucket: int) -> bool:
        return (self._work / f"{bucket}-{step}").exists()

    def results(self, step: Step, name: str) -> list[pd.DataFrame]:
        """In order of bucket. One that had nothing to do has written nothing."""
        paths = (self._work / f"{bucket}-{step}-{name}.parquet" for bucket in range(self.plan.buckets))
        return [pq.ParquetFile(path).read().to_pandas() for path in paths if path.exists()]

    def finish(self) -> None:
        # Moved first, so that a late worker never finds a step's inputs without the mark that it is done.
        shutil.rmtree(self._work.rename(self.folder / "finished"))

    def _follow(self, sql: DuckDBPyConnection, plan: Plan, bucket: int) -> Tables:
        names = self._shared("names", plan, bucket)
        households = dict(zip(names.client, names["name"], strict=True))
        changed = update_bucket(sql, plan, self.folder, bucket, self._reader, households)
        return {"changed": pd.DataFrame({"client": list(changed)}, dtype="int64")}

    def _count(self, sql: DuckDBPyConnection, plan: Plan, bucket: int) -> Tables:
        """Bank and portfolio files apart, since neither covers the other's days."""
        counted = {
            table: count_rows(sql) for table in COUNTED_TABLES if self._load_rows(sql, plan, bucket, table)
        }
        return {
            f"{table}-{name}": rows
            for table, each in counted.items()
            for name, rows in each._asdict().items()
        }

    def _seasons(self, sql: DuckDBPyConnection, plan: Plan, bucket: int) -> Tables:
        """With what each client's statements cover, which the seasons are measured on."""
        files, found = LedgerFiles(self.folder, plan.buckets), {}
        clients = pd.DataFrame(columns=list(COVERED)).astype(COVERED)
        if self._load_rows(sql, plan, bucket, "transactions"):
            assert plan.coverage
            clients, window = plan.coverage.of_clients(sql, plan.as_of), Window(plan.as_of, HISTORY_WEEKS)
            others = (files.rows(table, files.keys(bucket)) for table in ("parties", "pairs"))
            sql.execute(
                f"CREATE TEMP VIEW ledger AS FROM {joined('transactions', *others)} WHERE date >= '{window.start}'"
            )
            spent, days = count_seasons(as_batches(sql, clients, window, PLANNED).netted)
            found["counts"] = pd.DataFrame({"spent": spent.ravel(), "days": days.ravel()})
        activity = files.rows("activity", files.keys(bucket))
        clients = with_portfolios(sql, clients, activity, plan.portfolio_coverage, plan.as_of)
        return found | ({"covered": clients} if len(clients) else {})

    def _score(self, sql: DuckDBPyConnection, plan: Plan, bucket: int) -> Tables:
        if not len(clients := self._shared("unscored", plan, bucket)):
            return {}
        files, weights = LedgerFiles(self.folder, plan.buckets), self._work / "weights.npz"
        ledger = files.ledger(files.keys(bucket), clients="client IN (SELECT client FROM profiles)")
        setting = ScoringContext(
            plan.as_of,
            bool(plan.asked_as_of),
            plan.policy,
            plan.seasons,
            weights,
            plan.currency,
            [self.folder / each for each in plan.prices],
            plan.locale,
            plan.watched,
        )
        return score_clients(
            sql, ledger, files.rows("activity", files.keys(bucket)), clients, setting
        )._asdict()

    def _load_rows(self, sql: DuckDBPyConnection, plan: Plan, bucket: int, table: str) -> int:
        files, wording = LedgerFiles(self.folder, plan.buckets), ", wording" * (table == "transactions")
        rows = files.rows(table, files.keys(bucket))
        return make_table(sql, "transactions", f"SELECT client, row, date, amount{wording} FROM {rows}")

    def _shared(self, name: str, plan: Plan, bucket: int) -> pd.DataFrame:
        keys = LedgerFiles(self.folder, plan.buckets).keys(bucket)
        wanted = [("client", ">=", keys.start), ("client", "<", keys.stop)]
        return pd.read_parquet(self._work / f"{name}.parquet", filters=wanted, partitioning=None)

    @cached_property
    def _reader(self) -> Reader:
        return Reader(self.plan.mappings, merge_boilerplate(self.plan.boilerplate))


# Does one step for every bucket, and yields as each is finished.
Workers = Callable[[Buckets, Step], Iterator[object]]


def on_this_machine(buckets: Buckets, step: Step) -> Iterator[object]:
    return on_every_core(lambda bucket: buckets.do(step, bucket), range(buckets.plan.buckets))
