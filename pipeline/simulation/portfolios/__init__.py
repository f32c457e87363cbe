"""A custodian whose every portfolio has known figures, and some of whose clients have a story."""

from pipeline.simulation.portfolios.custodian import Custodian
from pipeline.simulation.portfolios.files import write_custodian
from pipeline.simulation.portfolios.stories import STORIES, THROUGH_THE_BANK
from pipeline.simulation.portfolios.story import Story

__all__ = ["STORIES", "THROUGH_THE_BANK", "Custodian", "Story", "write_custodian"]
