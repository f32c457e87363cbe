"""Write a table into the package."""

import csv
from collections.abc import Iterable, Sequence

from pipeline.parties.tables import DATA


def write_table(name: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    with (DATA / name).open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows([header, *rows])
