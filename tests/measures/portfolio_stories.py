"""Hold the portfolio's detectors to a simulated custodian's known stories."""

from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd

from pipeline.concerns.continuity import OPEN
from pipeline.concerns.model import EventKind
from pipeline.services.runs.one_off import analyse_book, throwaway_book
from pipeline.simulation.portfolios import Custodian, write_custodian
from pipeline.views.results import result_parts

# By the `family` of a simulated event.
_EVENTS = {
    "Down by a tenth": EventKind.DOWN_A_TENTH,
    "Long in cash": EventKind.LONG_IN_CASH,
    "Securities leaving": EventKind.TRANSFERRED_OUT,
    "A deposit not invested": EventKind.NOT_INVESTED,
    "Fees and no review": EventKind.FEES_NO_REVIEW,
    "A bond maturing": EventKind.MATURITY,
    "A long-standing holding": EventKind.CONCENTRATED,
}


def judge_portfolios(custodian: Custodian, with_prices: bool = True) -> pd.DataFrame:
    """The truth by client, and whether each `is_flagged`, and `is_fitting`: given their story's family or event."""
    with TemporaryDirectory() as name:
        files = {path.stem: [path] for path in write_custodian(custodian, Path(name))}
        with throwaway_book(
            files["activity"] + files.get("transactions", []),
            files["clients"],
            holdings=files["holdings"],
            prices=files["prices"] if with_prices else [],
        ) as book:
            view = analyse_book(book)
            concerns, events = (pd.concat(result_parts(view, table)) for table in ("concerns", "events"))
    truth, concerns = custodian.truth().set_index("client_id"), concerns[concerns.state == OPEN]
    found = {
        *zip(concerns.client_id, concerns.family, strict=True),
        *zip(events.client_id, events.kind, strict=True),
    }
    return truth[["story", "group", "family"]].assign(
        is_flagged=truth.index.isin(concerns.client_id),
        is_fitting=[
            (client, _EVENTS.get(family, family)) in found for client, family in truth.family.items()
        ],
    )
