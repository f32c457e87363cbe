"""Typeset a report."""

import json
import re
from collections.abc import Mapping
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

import typst
from anyascii import anyascii

from pipeline.core import formats


def typeset(template: str, values: Mapping[str, object], *parts: str) -> bytes:
    """`parts` are other files, whose functions the template calls."""
    source = b"".join(
        files("dashboard.reports").joinpath(f"{name}.typ").read_bytes()
        for name in ("style", *parts, template)
    )
    # As JSON, so that nothing a user typed is ever read as markup.
    given = {"report": json.dumps(_printable(values)), "paper": formats.paper()}
    return typst.compile(source, font_paths=_fonts(), sys_inputs=given)


@cache
def _fonts() -> typst.Fonts:
    """Typst's own, the system's, and one for Chinese, Japanese and Korean, which few servers have."""
    return typst.Fonts(font_paths=[str(files("noto_cjk_sans_jp_regular"))])


def _printable(value: Any) -> Any:
    if isinstance(value, str):
        return re.sub(r"[^\s!-~]+", lambda letters: _transliterated(letters[0]), value)
    if isinstance(value, dict):
        return {name: _printable(each) for name, each in value.items()}
    return list(map(_printable, value)) if isinstance(value, list | tuple) else value


def _transliterated(letters: str) -> str:
    """Letters that no font here can draw would print as boxes, so they are spelt in Latin ones, in brackets."""
    if all(map(_has_font, letters)):
        return letters
    return f"[{anyascii(letters) or ' '.join(f'U+{ord(letter):04X}' for letter in letters)}]"


@lru_cache(10_000)
def _has_font(letter: str) -> bool:
    """Typst draws a box without any warning, unless it is making an archival PDF."""
    try:
        typst.compile(
            b"#set document(date: datetime(year: 2000, month: 1, day: 1))\n#json(bytes(sys.inputs.letter))",
            font_paths=_fonts(),
            sys_inputs={"letter": json.dumps(letter)},
            pdf_standards="a-2b",
        )
    except typst.TypstError:
        return False
    return True
