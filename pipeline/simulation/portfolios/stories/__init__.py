"""The stories that a custodian's clients are given by default."""

from pipeline.simulation.portfolios.stories import events, falls, outflows, risk, trading
from pipeline.simulation.portfolios.stories.outflows import THROUGH_THE_BANK

STORIES = (*trading.STORIES, *risk.STORIES, *falls.STORIES, *outflows.STORIES, *events.STORIES)

__all__ = ["STORIES", "THROUGH_THE_BANK"]
