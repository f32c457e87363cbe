import csv
from collections import Counter
from decimal import Decimal

import pytest

from tests.custodian import write


def read(path):
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


@pytest.mark.parametrize("layout", ["us", "uk"])
def test_holdings_add_up_to_the_true_value(tmp_path, layout):
    write(tmp_path, 20, 1, layout)
    held = Counter()
    if layout == "us":
        clients = read(tmp_path / "clients.csv")
        owners = {number: c["Client ID"] for c in clients for number in c["Account Numbers"].split("; ")}
        for row in read(tmp_path / "holdings.csv"):
            held[owners[row["Account Number"]]] += Decimal(row["Market Value"])
    else:
        for row in read(tmp_path / "holdings.csv"):
            held[row["Client Ref"]] += Decimal(row["Value (£)"].replace(",", ""))
    assert len(held) == 20
    assert held == {row["client_id"]: Decimal(row["value"]) for row in read(tmp_path / "truth.csv")}
