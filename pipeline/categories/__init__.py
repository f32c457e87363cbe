"""Sort payments into spending categories. Tables and the model load on first use."""

from pipeline.categories.bank_categories import Suggestion, suggest_category
from pipeline.categories.stage import categorise
from pipeline.categories.tables import fingerprint

__all__ = ["Suggestion", "categorise", "fingerprint", "suggest_category"]
