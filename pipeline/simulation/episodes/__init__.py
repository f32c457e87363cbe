"""Harmful episodes and their harmless look-alikes, planted with known truth in any transactions."""

from pipeline.simulation.episodes.planter import Episode, Planted, plant_episodes, plant_season
from pipeline.simulation.episodes.town import EventfulTown

__all__ = ["Episode", "EventfulTown", "Planted", "plant_episodes", "plant_season"]
