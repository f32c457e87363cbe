"""Brokers' and custodians' layouts, each checked by the sums of what it holds."""

import json
import re
import tomllib
from collections import Counter
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from pipeline.intake import Ambiguous

HERE = Path(__file__).parent
NOTHING = dict.fromkeys(
    ["spending", "trades", "deposits", "withdrawals", "income", "units", "net", "holdings_value", "cash"], 0
) | {"instruments": 2, "bank": 0, "moved": 0}
TRADES = {"trades": 3, "units": 150, "net": -5700}
ACTIVITY = TRADES | {"spending": 12, "deposits": 10_000, "withdrawals": 1_000, "income": 30, "net": 3_318}
HOLDINGS = {"holdings_value": 6_400, "cash": 3_318, "dates": 1}
STORIES = {"trades": TRADES, "activity": ACTIVITY, "holdings": HOLDINGS, "both": ACTIVITY | HOLDINGS}
_, *_PARTS = re.split(r"^== (.*)\n", (HERE / "brokers.txt").read_text(encoding="utf-8"), flags=re.MULTILINE)
LAYOUTS = dict(zip(_PARTS[::2], _PARTS[1::2], strict=True))
EXPECTED = json.loads((HERE / "wealth/expected.json").read_text())
TABLES = [name for name in EXPECTED if name[:2] in ("70", "71", "72", "74", "76", "77", "83", "85")]


def sums(result):
    rows = pd.DataFrame(result.rows).astype({"quantity": float, "value": float, "commission": float})
    instrument = rows["isin"].fillna(rows.symbol).fillna(rows.security)
    held = rows.activity == "Holding"

    def of(*activities):
        return rows[rows.activity.isin(activities)]

    units = Counter()
    for name, each in zip(instrument[~held], rows[~held].itertuples(), strict=True):
        units[name] += np.nan_to_num(each.quantity)
        if each.activity == "Split" and np.isnan(each.quantity) and each.value > 0:
            units[name] *= each.value
    cancellations = (of("Buy").quantity < 0).sum() + (of("Sell").quantity > 0).sum()
    figures = {
        "spending": of("Fee", "Tax", "Payment").amount.sum(),
        "trades": len(of("Buy", "Sell")) - 2 * cancellations,
        "instruments": instrument.nunique(),
        "deposits": -of("Deposit").amount.sum(),
        "withdrawals": of("Withdrawal").amount.sum(),
        "income": -of("Dividend", "Interest").amount.sum(),
        "units": units.total(),
        "net": -rows.amount[rows.activity.notna()].sum(),
        "moved": of("Transfer in", "Transfer out").value.sum(),
        "commission": rows.commission.sum(),
        "holdings_value": rows.value[held & instrument.notna()].sum(),
        "cash": rows.value[held & instrument.isna()].sum(),
        "dates": rows.date[held].nunique(),
        "bank": rows.activity.isna().sum(),
        "people": rows.client_id.nunique(dropna=False),
    }
    return {name: round(float(figure), 2) for name, figure in figures.items()} | {
        "prices": sorted(set(of("Buy", "Sell", "Holding").price.dropna().round(4))),
        "proof": result.reading.proof.status,
        "currency": result.reading.currency,
    }


@pytest.mark.parametrize("heading", LAYOUTS, ids=lambda heading: heading.partition(" |")[0])
def test_a_brokers_layout(read, heading):
    differs = tomllib.loads(f"differs = {{{heading.partition('|')[2]}}}")["differs"]
    options = differs.pop("options", {})
    expected = NOTHING | STORIES[differs.pop("is", "activity")] | differs
    result = read(LAYOUTS[heading].encode(), **options)
    found = sums(result)
    assert {name: found[name] for name in expected} == expected
    assert found["proof"] != "fails"
    assert result.reading.warnings == []


@pytest.mark.parametrize("name", TABLES)
def test_a_sample_gives_its_answers(read, name):
    path, expected, options = HERE / "wealth" / name, EXPECTED[name], {}
    if expected["outcome"] == "ask":
        with pytest.raises(Ambiguous, match=expected["mentions"]):
            read(path)
        options = {"currency": "EUR", "rates": {"USD": 0.9}}
    found = sums(read(path, **options))
    keys = expected.keys() & found.keys()
    assert {key: found[key] for key in keys} == {key: expected[key] for key in keys}


def test_an_aggregators_bank_accounts_stay_a_banks(read):
    result = read(HERE / "wealth/78_aggregator_monarch.csv")
    brokerage = {line: a for line, a in zip(result.line, result.activity, strict=True) if a}
    assert brokerage == {2: "Sell", 3: "Dividend", 6: "Buy", 7: "Deposit"}
    assert set(result.security) == {None, "Osprey Water", "Brindle Total Market"}
    assert (set(result.client_id), result.file_category[-1]) == ({None}, "Paychecks")


def test_an_accounts_name_typed_two_ways_is_still_one_persons(read):
    text = (HERE / "wealth/71_accounts_fidelity.csv").read_text(encoding="utf-8-sig")
    assert sums(read(text.replace("Individual - TOD", "Individual – TOD", 1)))["people"] == 1
