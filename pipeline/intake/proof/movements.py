"""What each row did to its account, set aside so that accounts can be checked whole in flat memory."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

ENTRY, HELD, OPENING, CLOSING = range(4)  # a held row is pending, and may or may not have moved the balance
MOVEMENT = np.dtype(
    [("account", "u8"), ("line", "i8"), ("moved", "f8"), ("balance", "f8"), ("day", "i4"), ("kind", "i4")]
)  # in the account's own currency, with money in positive
IN_MEMORY = 1_000_000
PARTITIONS = 64


class Movements:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.waiting: list[np.ndarray] = []
        self.scratch: TemporaryDirectory[str] | None = None

    @property
    def is_on_disk(self) -> bool:
        return self.scratch is not None

    def close(self) -> None:
        if self.scratch:
            self.scratch.cleanup()

    def add(self, movements: np.ndarray) -> None:
        self.waiting.append(movements)
        if sum(map(len, self.waiting)) > IN_MEMORY:
            self._write()

    def partitions(self) -> Iterator[np.ndarray]:
        """Some of the accounts at a time, with every row of each, in the file's order."""
        if not self.scratch:
            yield from [np.concatenate(self.waiting)] if self.waiting else []
            return
        self._write()
        for number in range(PARTITIONS):
            yield np.fromfile(Path(self.scratch.name, str(number)), MOVEMENT)

    def _write(self) -> None:
        self.scratch = self.scratch or TemporaryDirectory(dir=self.folder)
        while self.waiting:
            movements = self.waiting.pop(0)
            numbers = (movements["account"] % PARTITIONS).astype(np.uint8)
            ends = np.cumsum(np.bincount(numbers, minlength=PARTITIONS))
            for number, part in enumerate(
                np.split(movements.take(np.argsort(numbers, kind="stable")), ends[:-1])
            ):
                with Path(self.scratch.name, str(number)).open("ab") as file:
                    file.write(part.data)
