"""A custodian's files through a whole book: a second file, an undo, a bank's other leg and an erasure."""

import pandas as pd
import pytest

import clientlens
from pipeline.services.admin.erasure import erase_client
from pipeline.services.runs.replays import MATCHES, replay_decision
from pipeline.services.uploads.adding import set_undone
from pipeline.views.results import transaction_parts
from tests.books import Desk, decide, everything_in, key_of, result_table

ACTIVITY = "client_id,account,date,type,security,isin,quantity,price,amount"
HOLDINGS = "client_id,account,valuation date,security,isin,quantity,price,market value"
CASINO, FUND = ("LAKEMONT CASINO RESORTS INC", "US99Z77S2P12"), ("NORVANE WORLD ETF", "IE00ZN83W2D7")
NONE = ("", "", "", "")
FIRST = [
    ("Ann", "700001", "2026-03-02", "Deposit", *NONE, 90_000),
    ("Ann", "700001", "2026-03-03", "Buy", *CASINO, 500, 80, -40_000),
    ("Bob", "700002", "2026-03-02", "Deposit", *NONE, 20_000),
    ("Bob", "700002", "2026-03-04", "Buy", *FUND, 100, 110, -11_000),
    ("Ann", "700001", "2026-06-01", "Fee", *NONE, -150),
    ("Ann", "700001", "2026-06-10", "Dividend", *CASINO, "", "", 320),
    ("Ann", "700001", "2026-06-15", "Withdrawal", *NONE, -2240),
]
SECOND = [*FIRST[-3:], ("Ann", "700001", "2026-07-01", "Sell", *CASINO, 100, 90, 9000)]
BANK = [
    ("Ann", "2026-06-01", -40, "WAITROSE 0231"),
    ("Ann", "2026-06-16", 2240, "NORVANE PENSION INCOME"),
    ("Ann", "2026-06-30", -55, "WAITROSE 0231"),
]


def held(day, casino):
    return [
        ("Ann", "700001", day, *CASINO, casino, 100, casino * 100),
        ("Bob", "700002", day, *FUND, 100, 120, 12_000),
    ]


def figures(view):
    return result_table(view, "portfolios").set_index("client_id")


def test_a_security_is_no_payee_and_a_withdrawal_counts_once(desk):
    desk.add(FIRST, ACTIVITY)
    columns = ["income", "spending", "to_investments", "from_investments"]

    def flows(view):
        return result_table(view, "months").query("client_id == 'Ann'")[columns].sum().tolist()

    assert flows(desk.run()) == [320, 150, 90_000, 2240]
    desk.add(BANK)
    view = desk.run()
    assert flows(view) == [320, 245, 90_000, 2240]
    rows = pd.concat(each.to_pandas() for each in transaction_parts(view)).set_index("amount")
    assert rows.flow[[-40_000, -2240, 2240]].tolist() == ["Trade", "Own transfer", "From investments"]
    assert rows.loc[-40_000, ["instrument", "quantity"]].tolist() == [CASINO[1], 500]
    assert "Gambling" not in set(result_table(view, "scores").category)


def test_overlapping_files_give_what_one_would_and_an_undo_takes_one_back(desk):
    desk.add(FIRST, ACTIVITY)
    desk.add(held("2026-06-15", 500), HOLDINGS)
    first = desk.run()
    before = figures(first)
    added = [desk.add(SECOND, ACTIVITY), desk.add(held("2026-07-01", 400), HOLDINGS)]
    whole = Desk(desk.store, desk.folder, "At once")
    whole.add([*FIRST, SECOND[-1]], ACTIVITY)
    whole.add([*held("2026-06-15", 500), *held("2026-07-01", 400)], HOLDINGS)
    after = figures(desk.run())
    pd.testing.assert_frame_equal(after, figures(whole.run()))
    assert after.loc["Ann", ["value", "trades", "costs"]].tolist() == [96_930, 2, 150]

    for upload in added:
        set_undone(desk.store, desk.id, upload.id, True, "tester")
    pd.testing.assert_frame_equal(figures(desk.run()), before)
    assert len(desk.view(first.run).query("FROM activity")) == len(FIRST)


def test_new_prices_move_the_value_and_an_earlier_decision_still_replays(desk):
    desk.add(FIRST, ACTIVITY)
    desk.add([("2026-06-12", FUND[1], 115)], "date,isin,close")
    view = desk.run()
    decision = decide(view, "Bob", reason="To think over.")
    assert figures(view).value["Bob"] == 20_500
    desk.add([("2026-06-15", FUND[1], 99)], "date,isin,close")
    later = desk.run()
    assert figures(later).value["Bob"] == 18_900
    assert (
        later.query("SELECT assets FROM profiles WHERE client = $key", key=key_of(later, "Bob")).assets[0]
        == 18_900
    )
    assert replay_decision(desk.store, desk.id, decision.id, "tester") == MATCHES


def test_an_erasure_leaves_nothing_of_a_portfolio(desk):
    desk.add(FIRST, ACTIVITY)
    desk.add(held("2026-06-15", 500), HOLDINGS)
    desk.run()
    desk.add(SECOND, ACTIVITY)
    erase_client(desk.store, desk.id, key_of(desk.run(), "Ann"), "tester")
    left = everything_in(desk.store.home)
    assert "norvane" in left and not [
        each for each in ("lakemont", CASINO[1].lower(), "'700001'") if each in left
    ]
    assert list(figures(desk.run()).index) == ["Bob"]


def test_an_advisers_firm(shared):
    folder = shared / "data/adviser_firm"
    found = clientlens.analyse(
        folder / "custodian_activity.csv",
        folder / "crm_clients.csv",
        holdings=folder / "custodian_positions.csv",
    ).portfolios.set_index("client_id")
    totals = found[["value", "deposits", "withdrawals", "costs"]].sum().tolist()
    assert totals == pytest.approx([57_704_843, 1_482_000, 981_556, 503_635], abs=0.5)
    assert found.withdrawals["IO-31000"] == 26_880


def test_real_trades_close_at_their_plain_sum(shared):
    path = shared / "data/investors/retail_trades.csv"
    trades = pd.read_csv(path, dtype={"investor": str})
    sums = (
        (trades.quantity * trades.type.map({"B": 1, "S": -1})).groupby([trades.investor, trades.asset]).sum()
    )
    closing = clientlens.analyse(path).holdings.set_index(["client_id", "instrument"]).quantity
    assert closing.to_dict() == pytest.approx(sums[sums != 0].to_dict())
