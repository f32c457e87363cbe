"""Which method made a run. Raise a stage's version whenever the same rows and policy would give other results."""

import pkgutil
from functools import cache
from importlib import import_module

from pydantic import BaseModel

from pipeline import categories

VERSIONS = {"categories": 3, "patterns": 1, "concerns": 3, "products": 2}
_OF_SPEED = ("CLIENTS_PER_BATCH", "MOST_REMEMBERED")  # These change no result.


class Stage(BaseModel, frozen=True):
    version: int = 1
    settings: dict[str, float | str] = {}  # Its constants. Those that a firm can change are in the policy.


class Method(BaseModel, frozen=True):
    """The defaults describe the first release, whose runs recorded no method."""

    categories: Stage = Stage()
    patterns: Stage = Stage()
    concerns: Stage = Stage()
    products: Stage = Stage()

    def moved_on(self) -> list[str]:
        """The stages that work differently today."""
        today = dict(current_method())
        return [
            name
            for name, then in self
            if then.version != today[name].version or then.settings not in ({}, today[name].settings)
        ]


@cache
def current_method() -> Method:
    settings = {
        "categories": {"tables": categories.fingerprint()},
        "concerns": _constants("pipeline.ledger") | _constants("pipeline.concerns"),
    }
    return Method(
        **{
            name: Stage(version=version, settings=settings.get(name, {}))
            for name, version in VERSIONS.items()
        }
    )


def _constants(package: str) -> dict[str, float]:
    """Every named number in its modules, so that a changed one is noticed even if no version was raised."""
    modules = pkgutil.walk_packages(import_module(package).__path__, f"{package}.")
    return {
        f"{module.name.rpartition('.')[2]}.{name}": value
        for module in modules
        for name, value in vars(import_module(module.name)).items()
        if name.isupper() and type(value) in (int, float) and name not in _OF_SPEED
    }
