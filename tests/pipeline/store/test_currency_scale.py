"""The same lives in a currency of another scale give the same results, from the file to the last table."""

import re

import pandas as pd
import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

import clientlens
from pipeline.simulation.private_bank import PrivateBank, write_private_bank

MONEY = {
    "scores": ["spend"],
    "contours": [],
    "concerns": ["amount", "usual"],
    "events": ["amount"],
    "months": "income spending to_investments from_investments cash borrowing other_in to_own_accounts".split(),  # noqa: SIM905
    "transactions": ["amount", "net", "balance"],
    "segments": [],
}
_SUM = re.compile(r"[^\s\d]+\s?[\d,.]*\d")


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bank")
    statements, table, *_ = write_private_bank(PrivateBank(40, seed=3), folder)
    rows, clients = pd.read_csv(statements, dtype={"account": str, "mcc": "Int64"}), pd.read_csv(table)

    def at(scale, currency):
        money = {name: (rows[name] * scale).round(3) for name in ("amount", "balance")}
        rows.assign(**money, currency=currency).to_csv(statements, index=False)
        clients.assign(assets_under_management=clients.assets_under_management * scale).to_csv(
            table, index=False
        )
        found = clientlens.analyse(transactions=statements, clients=table)
        return {name: in_pounds(getattr(found, name), columns, scale) for name, columns in MONEY.items()}

    return at, at(1, "GBP")


def in_pounds(rows, columns, scale):
    rows = rows.assign(**{name: rows[name] / scale for name in columns})
    rows = rows.drop(columns=["segment_name", "original_amount", "original_currency"], errors="ignore")
    return rows.assign(reason=rows.reason.map(lambda text: _SUM.sub("", text))) if "reason" in rows else rows


@settings(max_examples=2, suppress_health_check=[HealthCheck.too_slow])
@example(2, "JPY")
@given(st.integers(1, 5), st.sampled_from(["JPY", "KWD", "IDR"]))
def test_a_change_of_scale_changes_only_the_money(results, power, currency):
    at, plain = results
    assert len(plain["concerns"]) and len(plain["events"])
    for name, rows in at(10**power, currency).items():
        pd.testing.assert_frame_equal(rows, plain[name], atol=0.011, rtol=1e-5, obj=name)


def test_an_exchange_rate_keeps_pay_and_own_transfers_what_they_were(results):
    at, plain = results
    in_yen = at(200, "JPY")
    for name, columns in (
        ("transactions", ["party", "flow", "category"]),
        ("concerns", ["client_id", "kind"]),
    ):
        pd.testing.assert_frame_equal(in_yen[name][columns], plain[name][columns], obj=name)
