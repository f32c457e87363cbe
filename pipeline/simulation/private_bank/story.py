"""What a story is. A list of stories needs only this, `Life`, the entries' words and the makers of parties."""

from collections.abc import Callable
from dataclasses import dataclass

from pipeline.simulation.private_bank.life import Life

PROTECT, CONTACT, HARMLESS = "protect", "contact", "harmless"
SOMEONE, LOSSES, STRAIN = "Money going to someone", "Chasing losses", "Under strain"
BEYOND_MEANS, SPREES = "Beyond their means", "Spending sprees"

Span = tuple[int, int]


@dataclass(frozen=True)
class Story:
    """Something that happens to a client. The story is assigned first, and the client is drawn to suit it."""

    tell: Callable[[Life], Span]  # Changes an ordinary life, and returns the first and last day.
    group: str
    family: str  # A look-alike has the family that it resembles, and an event has its own name.
    who: tuple[str, ...] = ()  # The archetypes that it can happen to. Empty means any.
    wealth: tuple[float, float] | None = None  # The portfolio in years of income, if not the archetype's.
    ages: tuple[int, int] | None = None
    single: bool = False  # No partner at the bank, and so no joint account.
    review_in: tuple[int, int] | None = None  # Days to the next review.

    @property
    def name(self) -> str:
        return self.tell.__name__.replace("_", " ")
