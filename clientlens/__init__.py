"""ClientLens from Python: analyse files or DataFrames, or read a stored book.

>>> results = clientlens.analyse(transactions="payments.csv", clients=frame)
>>> results = clientlens.open_book("Clients").results()
"""

from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

# Taking the name over would break the analyst's own `import pipeline` without a word.
_found = find_spec("pipeline")
if _found and _found.origin and Path(_found.origin).parent != Path(__file__).parents[1] / "pipeline":
    raise ImportError(
        f"{_found.origin} hides ClientLens's own `pipeline` package: rename it, or work elsewhere."
    )

if TYPE_CHECKING:
    from clientlens.api import StoredBook, analyse, open_book
    from clientlens.results import Results, StoredResults
    from pipeline.core.errors import InputError

__all__ = ["InputError", "Results", "StoredBook", "StoredResults", "analyse", "open_book"]


def __getattr__(name: str) -> object:
    """The analysis loads at first use, since the web process imports this package for its figures alone."""
    if name not in __all__:
        raise AttributeError(f"module 'clientlens' has no attribute {name!r}")
    return getattr(import_module("pipeline.core.errors" if name == "InputError" else "clientlens.api"), name)


def __dir__() -> list[str]:
    return __all__
