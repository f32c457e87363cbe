"""The data files that ship with the package."""

import csv
import hashlib
import tomllib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from pipeline.core.category_names import Category
from pipeline.parties.spelling import spelt_out

DATA = Path(__file__).parent / "data"


def read_rows(name: str) -> list[list[str]]:
    """A CSV table without its header."""
    with (DATA / name).open(encoding="utf-8", newline="") as file:
        return list(csv.reader(file))[1:]


def read_lists(name: str) -> Iterator[tuple[str, Category, str]]:
    """(section, category, phrase) for each phrase in a TOML file of lists, and in the packs' tables of that name."""
    for sections in (read_toml(DATA / name), *(pack.get(Path(name).stem, {}) for pack in packs())):
        for section, lists in sections.items():
            for label, listed in lists.items():
                yield from ((section, Category(label), phrase) for phrase in phrases_of(listed))


def phrases_of(listed: str) -> list[str]:
    """Of a comma-separated list. A word with an umlaut comes in both of its plain spellings."""
    phrases = [" ".join(phrase.split()) for phrase in listed.split(",") if phrase.strip()]
    return [*phrases, *(spelt for each in phrases if (spelt := spelt_out(each)) != each)]


def read_toml(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_text(encoding="utf-8"))


@cache
def packs() -> list[dict[str, Any]]:
    """What is particular to a country or a language. All apply to every book, since clients deal abroad."""
    return [read_toml(path) for path in sorted(DATA.glob("packs/*.toml"))]


@cache
def fingerprint() -> str:
    """A short hash of the tables and the model, for a run to record."""
    digest = hashlib.sha256()
    for path in sorted(DATA.rglob("*")):
        if path.suffix in {".csv", ".toml", ".npz"}:
            digest.update(path.read_bytes())
    return digest.hexdigest()[:12]
