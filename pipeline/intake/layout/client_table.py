"""A table seen as a list of clients, each with their group's name on their own row."""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pipeline.intake.layout.groups import Groups
from pipeline.intake.layout.table import Table
from pipeline.intake.values.cells import TextColumn


@dataclass(eq=False)
class ClientTable(Table):
    """Headings on rows of their own become one more column, which can be given a role like any other."""

    @cached_property
    def as_written(self) -> Table:
        return Table(self.name, self.grid, self.header)

    def groups(self, cells: list[TextColumn]) -> Groups:
        title = [cell for row in self.header.titles[-1:] for cell in row if cell]
        return Groups(self.as_written.headers, cells, " ".join(title) if len(title) <= 2 else "")

    @cached_property
    def _head(self) -> tuple[dict[str, TextColumn], np.ndarray]:
        cells = [TextColumn.of(column) for column in zip(*self.as_written.sample, strict=True)]
        groups = self.groups(cells)
        return dict(zip(groups.headers, cells, strict=True)) | groups.filled_in(), groups.is_record

    @cached_property
    def headers(self) -> list[str]:
        return list(self._head[0])

    @cached_property
    def sample(self) -> list[list[str]]:
        columns = (column.texts().to_pylist() for column in self._head[0].values())
        return list(map(list, zip(*columns, strict=True)))

    @cached_property
    def records(self) -> dict[int, list[str]]:
        rows = {line: row for (line, _), row in zip(self.header.body, self.sample, strict=True)}
        clients = {
            line: row for (line, row), is_kept in zip(rows.items(), self._head[1], strict=True) if is_kept
        }
        # Among clients with names, a row of bare figures is a total with no label.
        width = len(self.as_written.headers)
        named = {line: row for line, row in clients.items() if re.search(r"[^\W\d]", "".join(row[:width]))}
        return named if 2 * len(named) > len(clients) else clients or rows

    @property
    def layout(self) -> str:
        return self.as_written.layout
