"""Which method made a run. Raise a stage's version whenever the same rows and policy would give other results."""

import pkgutil
from functools import cache
from importlib import import_module

from pydantic import BaseModel

from pipeline import parties
from pipeline.ledger.streams import RHYTHMS

VERSIONS = {"categories": 5, "ledger": 3, "patterns": 1, "concerns": 5, "products": 3}
_PERFORMANCE_MODULES = ("files", "saving", "wordings")  # These modules' numbers change no result.


class Stage(BaseModel, frozen=True):
    version: int = 1
    settings: dict[str, float | str] = {}  # Its constants. Those that a firm can change are in the policy.


class Method(BaseModel, frozen=True):
    """A stage that a run did not record was at its first version."""

    categories: Stage = Stage()
    ledger: Stage = Stage()
    patterns: Stage = Stage()
    concerns: Stage = Stage()
    products: Stage = Stage()

    @property
    def gives_same_ledger(self) -> bool:
        """Whether the same rows would give the same ledger today."""
        return {"categories", "ledger"}.isdisjoint(self.changed_stages())

    def changed_stages(self) -> list[str]:
        """The stages that work differently today."""
        today = dict(current_method())
        return [
            name
            for name, then in self
            if then.version != today[name].version or then.settings not in ({}, today[name].settings)
        ]


@cache
def current_method() -> Method:
    settings: dict[str, dict[str, float | str]] = {
        "categories": {"tables": parties.fingerprint()},
        "ledger": _constants("pipeline.ledger") | {"streams.RHYTHMS": str(RHYTHMS)},
        "concerns": _constants("pipeline.concerns"),
    }
    return Method(
        **{
            name: Stage(version=version, settings=settings.get(name, {}))
            for name, version in VERSIONS.items()
        }
    )


def _constants(package: str) -> dict[str, float | str]:
    """Every named number in its modules, so that a changed one is noticed even if no version was raised."""
    modules = pkgutil.walk_packages(import_module(package).__path__, f"{package}.")
    return {
        f"{module.name.rpartition('.')[2]}.{name}": value
        for module in modules
        if module.name.rpartition(".")[2] not in _PERFORMANCE_MODULES
        for name, value in vars(import_module(module.name)).items()
        if name.isupper() and type(value) in (int, float)
    }
