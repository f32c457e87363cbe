"""What a portfolio's story is."""

from collections.abc import Callable
from dataclasses import dataclass

from pipeline.simulation.portfolios.portfolio import Portfolio
from pipeline.simulation.private_bank.households import RISK_PROFILES

HARM, EVENT, LOOK_ALIKE, ORDINARY = "harm", "event", "look-alike", "ordinary"
TRADING, RISK, SOLD_IN_A_FALL = "Heavy trading", "More risk than agreed", "Sold in a fall"
CAREFUL, MIDDLING, BOLD = RISK_PROFILES[:2], RISK_PROFILES[1:4], RISK_PROFILES[3:]


@dataclass(frozen=True)
class Story:
    tell: Callable[[Portfolio], None]  # Changes an ordinary portfolio's plan.
    group: str
    family: str  # A look-alike has the family that it resembles, and an event has its own name.
    profiles: tuple[str, ...] = ()  # The risk profiles that it suits. Empty means any.
    unbanked: bool = False  # It sets the client's own cash in and out, so their bank cannot be in the book.
    review_in: tuple[int, int] | None = None  # Days to the next review.

    @property
    def name(self) -> str:
        return self.tell.__name__.replace("_", " ")
