"""Two brokers' files that name no account."""

import pandas as pd
import pytest

from pipeline.services.runs.making import make_run
from pipeline.views.books import named_book
from tests.books import write_statement

HOLDINGS = "date,security,quantity,price,value"


@pytest.fixture
def add(clientlens, tmp_path):
    def add(name, day, *options, client="A", **values):
        rows = [(f"2026-{day}", f"{each} PLC", 10, value / 10, value) for each, value in values.items()]
        path = write_statement(tmp_path / f"{name}.csv", rows, HOLDINGS)
        return clientlens("import", path, "--book", "B", "--client", client, "--no-analyse", *options)

    return add


@pytest.fixture
def value(clientlens, store, tmp_path):
    def value():
        make_run(store, named_book(store, "B").id, "tester")
        clientlens("export", "--out", tmp_path / "out")
        return pd.read_csv(tmp_path / "out/portfolios.csv").value.item()

    return value


def test_a_second_brokers_holdings_are_asked_about_and_each_account_then_goes_on(add, value):
    add("first", "10-30", Acme=5000, Beta=1000)
    asked = add("second", "10-30", Gamma=70_000, Beta=1000)
    assert asked.exit_code == 2 and '--account "Account 2"' in asked.output
    add("second", "10-30", "--account", "Account 2", Gamma=70_000, Beta=1000)
    assert value() == 77_000
    assert add("second later", "11-30", Gamma=80_000, Beta=1000).exit_code == 0
    assert value() == 87_000
    assert add("first later", "11-30", Acme=6000, Delta=500).exit_code == 0
    assert value() == 87_500


@pytest.mark.parametrize(("held", "total"), [({"Gamma": 70_000}, 75_000), ({"Acme": 5000}, 5000)])
def test_merged_clients_portfolios_are_one_only_if_they_hold_the_same(add, value, clientlens, held, total):
    add("first", "10-30", Acme=5000)
    add("second", "10-30", client="Other", Extra=0.1, **held)
    assert clientlens("merge", "Other", "--into", "A", "--yes").exit_code == 0
    assert value() == pytest.approx(total, abs=1)
    assert add("later", "11-30", client="Other", Acme=6000).exit_code == 0
    assert value() == pytest.approx(total + 1000, abs=1)
