"""What a text says by itself: who was paid, and for what. Tables and the model load on first use."""

from pipeline.parties.bank_categories import Suggestion, suggest_category
from pipeline.parties.stage import categorise
from pipeline.parties.tables import fingerprint

__all__ = ["Suggestion", "categorise", "fingerprint", "suggest_category"]
