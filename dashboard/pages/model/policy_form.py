"""The policy's settings as form fields, and back."""

from collections.abc import Mapping
from functools import reduce
from typing import Any

import dash_mantine_components as dmc
from dash.development.base_component import Component
from pydantic import ValidationError

from pipeline.concerns.limits import ConcernLimits, PortfolioLimits
from pipeline.core import formats
from pipeline.core.errors import InputError
from pipeline.patterns.score import Ranks
from pipeline.run.policy import THRESHOLDS, Policy

# Each setting by its path within a Policy.
SCORE = {f"ranks.{name}": field for name, field in Ranks.model_fields.items()}
SCORE |= {name: Policy.model_fields[name] for name in (*THRESHOLDS, "spread_minimum")}
CONCERNS = {f"concerns.{name}": field for name, field in ConcernLimits.model_fields.items()}
CONCERNS["worse_by"] = Policy.model_fields["worse_by"]
PORTFOLIOS = {f"portfolios.{name}": field for name, field in PortfolioLimits.model_fields.items()}
SETTINGS = SCORE | CONCERNS | PORTFOLIOS
_BOUNDS = {"ge": "{} or more", "gt": "more than {}", "le": "{} or less", "lt": "less than {}"}


def _value(policy: Policy, path: str) -> Any:
    return reduce(getattr, path.split("."), policy)


def _is_automatic(policy: Policy, path: str) -> bool:
    return path in THRESHOLDS and (_value(policy, path) is None or bool(_value(policy, f"{path}_model")))


def _typed(policy: Policy, path: str) -> Any:
    """A threshold that the book set is no part of the form, so any figure in that field is somebody's choice."""
    value = None if _is_automatic(policy, path) else _value(policy, path)
    return "" if value is None else value


def _in_words(policy: Policy, path: str) -> str:
    value = _value(policy, path)
    if _is_automatic(policy, path):
        return "automatic" if value is None else f"automatic ({formats.digits(value, '.3f')})"
    return "blank" if value is None else formats.digits(value, ",.10g")


def field(policy: Policy, path: str, disabled: bool) -> Component:
    about = SETTINGS[path]
    return dmc.NumberInput(
        id={"setting": path},
        label=about.title,
        description=about.description,
        value=_typed(policy, path),
        placeholder=_in_words(policy, path).capitalize() if _typed(policy, path) == "" else None,
        readOnly=disabled,
        hideControls=True,
        inputWrapperOrder=["label", "input", "error", "description"],
    )


def proposed(current: Policy, values: Mapping[str, Any], afresh: bool = False) -> Policy:
    """`afresh` sets the thresholds from the book again, whatever their fields say."""
    settings = current.model_dump(exclude={*THRESHOLDS, *(f"{name}_model" for name in THRESHOLDS)})
    for path in SETTINGS.keys() & values.keys():
        group, _, name = path.rpartition(".")
        (settings[group] if group else settings)[name] = None if values[path] == "" else values[path]
    for name in THRESHOLDS:
        if afresh:
            settings[name] = None
        elif settings.get(name) is None and _typed(current, name) == "":
            settings.pop(name, None)  # Left blank, it stands until the ranks change.
    try:
        return current.revised(settings)
    except ValidationError as error:
        problem = error.errors()[0]
        path = ".".join(map(str, problem["loc"]))
        raise InputError(f"{SETTINGS[path].title}: enter {_wanted(problem)}.", field=path) from None


def _wanted(problem: Mapping[str, Any]) -> str:
    for bound, limit in problem.get("ctx", {}).items():
        if bound in _BOUNDS:
            return _BOUNDS[bound].format(formats.digits(limit, ",.10g"))
    return "a whole number" if problem["type"].startswith("int") else "a number"


def differences(before: Policy, after: Policy) -> list[str]:
    changed = [
        f"{about.title}: {_in_words(before, path)} to {_in_words(after, path)}"
        for path, about in SETTINGS.items()
        if _in_words(before, path) != _in_words(after, path)
    ]
    others = {
        "model": "Network",
        "asset_classes": "Securities’ classes",
        "segment_features": "Segment features",
        "segment_count": "Number of segments",
        "segment_by_silhouette": "Tightest or balanced segments",
    }
    return changed + [
        title for name, title in others.items() if getattr(before, name) != getattr(after, name)
    ]
