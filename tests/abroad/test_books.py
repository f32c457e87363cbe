from importlib import import_module

import pandas as pd
import pytest

from tests.abroad import book
from tests.abroad.life import INCOME, SPENDING


@pytest.mark.parametrize(
    "country",
    [
        "us",
        "swiss",
        "elsewhere",
        "us_second",
        "alpine_second",
        "nordic",
        "us_third",
        "alpine_third",
        "us_fourth",
        "alpine_fourth",
    ],
)
def test_a_books_balances_add_up_and_its_truth_equals_its_lines(country, tmp_path):
    book.write(import_module(f"tests.abroad.countries.{country}"), tmp_path, size=12, seed=1)
    rows, lines, truth = (
        pd.read_csv(tmp_path / f"{name}.csv") for name in ("transactions", "lines", "truth")
    )
    assert rows.client_id.equals(lines.client_id) and rows.description.notna().all()
    steps = rows.groupby(["client_id", "account"]).balance.diff()
    assert (steps - rows.amount).abs().max() < 0.005
    totals = rows.amount.groupby([lines.client_id, lines.flow]).sum().unstack(fill_value=0)
    truth = truth.set_index("client_id")
    assert (totals[INCOME] - truth.income).abs().max() < 0.005
    assert (totals[SPENDING] + truth.spending).abs().max() < 0.005
