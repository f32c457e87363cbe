from pathlib import Path

import pandas as pd

from pipeline.core.flows import PartyKind
from pipeline.parties import categorise


def read_corpus():
    """Each line with its country and bank, and whether it is given its label's kind."""
    lines = pd.concat(
        (
            pd.read_csv(path, dtype=str, keep_default_na=False).assign(
                country=path.parent.name, bank=path.stem
            )
            for path in sorted(Path(__file__).parent.glob("*/*.csv"))
        ),
        ignore_index=True,
    )
    found = categorise(pd.DataFrame({"merchant": lines.text, "money_in": lines.direction == "in"}))
    return lines.assign(is_right=found.party_kind == lines.label.replace("Unknown", PartyKind.BUSINESS.value))
