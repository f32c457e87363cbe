"""The stories that a private bank is given by default."""

from pipeline.simulation.private_bank.stories import events, losses, noted, someone, spending, strain

STORIES = (
    *someone.STORIES,
    *losses.STORIES,
    *strain.STORIES,
    *spending.STORIES,
    *events.STORIES,
    *noted.STORIES,
)
