"""What one piece of evidence says about a payment."""

from typing import Literal, NamedTuple

from pipeline.core.category_names import Category

# Wrongly giving these harms a client, so they need firm evidence and never come from the model.
COSTLY = frozenset({Category.GAMBLING, Category.SHORT_TERM_CREDIT})


class Categorisation(NamedTuple):
    category: Category
    confidence: float
    source: Literal["file", "mcc", "brand", "words", "model", "none"]


UNKNOWN = Categorisation(Category.UNCATEGORISED, 0.0, "none")
