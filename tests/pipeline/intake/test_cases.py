"""The sample files give their expected answers with no options."""

import json
import re
from pathlib import Path

import pytest

import clientlens
from pipeline.core.errors import InputError
from pipeline.intake import read_file, totals_by_client

FOLDERS = [Path(__file__).parent / folder for folder in ("cases", "more", "standards")]
EXPECTED = {
    folder / name: answer
    for folder in FOLDERS
    for name, answer in json.loads((folder / "expected.json").read_text(encoding="utf-8")).items()
}


def totals(path, into):
    read_file(path, into)
    return totals_by_client(into / "rows.parquet", path.stem)


@pytest.mark.parametrize("path", EXPECTED, ids=lambda path: path.name)
def test_case(path, tmp_path):
    expected = EXPECTED[path]
    if expected["outcome"] == "ask":
        with pytest.raises(InputError, match=f"(?i){expected['mentions']}"):
            read_file(path, tmp_path, name="file")
        assert not list(tmp_path.iterdir())
        return
    reading = read_file(path, tmp_path)
    assert (reading.proof.status == "fails") == (expected["outcome"] == "unproved")
    if "customers" in expected:
        assert totals_by_client(tmp_path / "rows.parquet", path.stem) == expected["customers"]
    if "total" in expected:
        assert {"payments": reading.receipt.payments, "spend": reading.receipt.money_out} == expected["total"]


@pytest.mark.parametrize(
    ("number", "bookmakers"),
    [
        (45, "UNIBET"),
        (46, "BET365"),
        (55, "Bet365"),
        (60, "Tipico|Bet365"),
        (64, "DRAFTKINGS.*|BET365"),
        (93, "Tipico.*|Bet365"),
        (96, "Bet365"),
    ],
)
def test_the_payee_is_found_wherever_it_is(read, number, bookmakers):
    path = next(path for path in EXPECTED if path.name.startswith(f"{number}_"))
    result = read(path)
    bets = [
        bet
        for bet, payee in zip(result.amount, result.merchant, strict=True)
        if re.fullmatch(bookmakers, payee)
    ]
    assert {"payments": len(bets), "spend": sum(bets)} == EXPECTED[path]["categories"]["Gambling"]


def test_a_gambling_code_outranks_the_files_own_category():
    path = next(FOLDERS[1].glob("67_*"))
    rows = clientlens.analyse(path).transactions
    bets = rows.amount[rows.category == "Gambling"]
    assert {"payments": len(bets), "spend": abs(bets.sum())} == EXPECTED[path]["categories"]["Gambling"]


def test_public_statements(shared, tmp_path):
    folder = shared / "imports/public"
    for name, expected in json.loads((folder / "expected.json").read_text()).items():
        assert totals(folder / name, tmp_path) == expected["customers"], name


def test_birmingham_is_accounted_for_in_full(shared, tmp_path):
    files = sorted((shared / "data/transactions/birmingham").iterdir())
    receipts = [read_file(file, tmp_path).receipt for file in files]
    assert sum(receipt.kept for receipt in receipts) == 48_589
    assert sum(receipt.money_out for receipt in receipts) == pytest.approx(11_082_679.91, abs=0.001)


def test_odd_headers_are_understood_from_their_cells(shared, tmp_path):
    clients = totals(shared / "data/transactions/lloyds_vendors.csv.gz", tmp_path)
    assert len(clients) == 1_018
    assert sum(client["spend"] for client in clients.values()) == pytest.approx(22_996_430.48, abs=0.001)


def test_public_client_tables(shared, tmp_path):
    households = read_file(shared / "data/clients/us_households.csv", tmp_path)
    assert households.outline.columns == {
        "client": "YY1",
        "assets": "FIN",
        "net_worth": "NETWORTH",
        "age": "AGE",
    }
    assert households.receipt.kept == 5_777
    client_accounts = read_file(shared / "data/clients/card_holders.csv", tmp_path)
    assert (len(client_accounts.features), client_accounts.receipt.kept) == (17, 8_950)
