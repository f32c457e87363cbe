"""`inspect` calls no file proved while any of its money is left out, in whatever currency or table."""

import json
import zipfile

import pytest

from tests.pipeline.intake.test_lost_money import STATEMENT

CASH = """Cash Transactions
Date,Details,Amount,Currency,Balance
2025-01-06,Deposit,9000.00,GBP,9000.00
2025-01-14,Custody fee,-12.00,GBP,8988.00
2025-01-15,Custody fee,-13.00,GBP,8975.00

Investment Transactions
Date,Action,Symbol,Quantity,Price,Amount,Currency
2025-01-16,Buy,NVWD,50,100.00,-5000.00,GBP
2025-01-17,Buy,KSTL,10,20.00,-200.00,GBP
"""


def inspected(run_command, path):
    return json.loads(run_command("inspect", path, "--json").stdout)


def test_the_proof_does_not_hold_without_a_rate(run_command, tmp_path):
    (path := tmp_path / "file.csv").write_text(STATEMENT + "2025-03-17,Ada Brook,100.00,,EUR,300.00")
    shown = inspected(run_command, path)
    assert (shown["proof"], shown["without_rates"]) == ("none", ["EUR"])
    assert "Not proved" in run_command("inspect", path).stdout


@pytest.mark.parametrize(("amount", "proof"), [("30.00", "holds"), ("thirty", "none")])
def test_nor_does_one_tables_hold_for_another_that_loses_money(run_command, tmp_path, amount, proof):
    (path := tmp_path / "file.csv").write_text(f"{CASH}2025-02-20,Dividend,KSTL,,,{amount},GBP")
    assert inspected(run_command, path)["proof"] == proof


def test_nor_does_it_hold_beside_a_table_that_was_not_read(run_command, tmp_path):
    with zipfile.ZipFile(path := tmp_path / "both.zip", "w") as archive:
        archive.writestr("pounds.csv", STATEMENT)
        archive.writestr("euros.csv", "Date,Payee,Amount EUR\n2025-03-17,Ada Brook,-100.00\n")
    shown = inspected(run_command, path)
    assert shown["proof"] == "none" and "not counted" in shown["warnings"][0]
