"""Random draws in the words that a story needs."""

from math import floor, log10
from random import Random


class Sampler(Random):
    def chance(self, share: float) -> bool:
        return self.random() < share

    def size(self, least: float, most: float) -> float:
        """A number between the two, as likely to be doubled as halved."""
        return least * (most / least) ** self.random()

    def around(self, usual: float, count: int, spread: float = 0.35) -> list[float]:
        return [usual * self.lognormvariate(0, spread) for _ in range(count)]

    def split(self, total: float, count: int, growth: float = 1) -> list[float]:
        """Uneven parts of a total. The last tends to be `growth` times the first."""
        parts = [part * growth ** (n / max(count - 1, 1)) for n, part in enumerate(self.around(1, count))]
        return [total * part / sum(parts) for part in parts]

    def scatter(self, start: int, end: int, count: int) -> list[int]:
        """Days in order, the first on `start` and the last on `end`."""
        return sorted([start, end, *(self.randint(start, end) for _ in range(count - 2))][:count])


def tidy(pounds: float) -> float:
    """The sum as a person would type it: to two significant figures."""
    return round(pounds, 1 - floor(log10(max(pounds, 1))))
