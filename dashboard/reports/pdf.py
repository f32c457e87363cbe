"""Typeset a report."""

import json
from importlib.resources import files

import typst


def typeset(template: str, values: dict[str, object]) -> bytes:
    source = b"".join(
        files("dashboard.reports").joinpath(f"{name}.typ").read_bytes() for name in ("style", template)
    )
    # As JSON, so that nothing a user typed is ever read as markup.
    return typst.compile(source, sys_inputs={"report": json.dumps(values)})
