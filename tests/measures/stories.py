"""Hold the ledger and the detectors to a simulated private bank's known flows, balances and stories."""

from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd
import pyarrow as pa
from pydantic import BaseModel

from pipeline.concerns.continuity import OPEN
from pipeline.core.flows import Flow
from pipeline.services.runs.one_off import analyse_book, throwaway_book
from pipeline.simulation.private_bank import PrivateBank, write_private_bank
from pipeline.views.results import result_parts

TOLERANCE = 0.05


class StoryFigures(BaseModel):
    """Each is a share of clients."""

    flows_right: float  # Income and spending both within the tolerance, over the whole history.
    cash_exact: float
    harm_found: float
    harm_fitting: float  # With a concern of the story's own family.
    others_flagged: float
    contact_found: float


def measure_stories(bank: PrivateBank) -> StoryFigures:
    with TemporaryDirectory() as folder:
        transactions, clients, *_ = write_private_bank(bank, Path(folder))
        with throwaway_book([transactions], [clients]) as book:
            view = analyse_book(book)
            months, concerns, events = (
                pd.concat(result_parts(view, name)) for name in ("months", "concerns", "events")
            )
    rows = pa.concat_tables(bank.statements()).to_pandas().astype({"client_id": "str", "account": "str"})
    true = (
        pd.DataFrame(
            {
                "income": rows.amount.where(rows.flow == Flow.INCOME, 0),
                "spending": -rows.amount.where(rows.flow == Flow.SPENDING, 0),
            }
        )
        .groupby(rows.client_id)
        .sum()
    )
    by_client = months.groupby("client_id")
    cash = rows.groupby(["client_id", "account"]).balance.last().groupby("client_id").sum()

    truth, concerns = (
        bank.truth().set_index("client_id").reindex(true.index),
        concerns[concerns.state == OPEN],
    )
    is_harmed, is_flagged = truth.group == "protect", truth.index.isin(concerns.client_id)
    fitting = concerns.merge(truth.reset_index(), on=["client_id", "family"]).client_id
    return StoryFigures(
        flows_right=((by_client[["income", "spending"]].sum() - true).abs() <= TOLERANCE * true)
        .all(axis=1)
        .mean(),
        cash_exact=((by_client.cash.last() - cash).abs() < 0.005).mean(),
        harm_found=is_flagged[is_harmed].mean(),
        harm_fitting=truth.index[is_harmed].isin(fitting).mean(),
        others_flagged=is_flagged[~is_harmed].mean(),
        contact_found=truth.index[truth.group == "contact"]
        .isin(events.client_id[events.get_in_touch])
        .mean(),
    )
