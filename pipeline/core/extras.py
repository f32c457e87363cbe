"""The parts of ClientLens that a plain installation leaves out."""

from importlib.util import find_spec
from typing import Literal

from pipeline.core.errors import InputError

_MODULES = {"train": ("keras", "jax"), "team": ("authlib", "celery", "psycopg", "redis")}


def require(extra: Literal["train", "team"], purpose: str) -> None:
    if not all(map(find_spec, _MODULES[extra])):
        raise InputError(
            f"{purpose} needs the [{extra}] extra. In a checkout, run `.venv/bin/pip install -r requirements.txt`. "
            f"Elsewhere: pip install 'clientlens[{extra}] @ git+URL'"
        )
