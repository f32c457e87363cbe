"""Keep what is slow to work out from a large run, since its files never change."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import lru_cache, wraps
from typing import Any, TypeVar, cast

from pipeline.views.run_view import RunView

Reader = TypeVar("Reader", bound=Callable[..., Any])
KEPT = 8  # Answers of each function.


@dataclass(unsafe_hash=True)
class _CachedView:
    """Equal for views that see the same rows under the same names."""

    view: RunView = field(compare=False)
    identity: Hashable


def per_run(read: Reader, kept: int = KEPT) -> Reader:
    """For a function of a view and hashable values that reads only the run. Its callers must not alter the answer."""

    @lru_cache(kept)
    def answer(cached: _CachedView, *arguments: Hashable) -> Any:
        return read(cached.view, *arguments)

    @wraps(read)
    def remembered(view: RunView, *arguments: Hashable) -> Any:
        return answer(_CachedView(view, view.cache_key), *arguments)

    return cast(Reader, remembered)
