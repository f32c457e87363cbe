"""A custodian's files through a whole book: a second file, an undo, a bank's other leg and an erasure."""

import pandas as pd
import pytest

import clientlens
from pipeline.services.admin.erasure import erase_client
from pipeline.services.runs.replays import MATCHES, replay_decision
from pipeline.services.uploads.undoing import set_undone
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


def outcome(view):
    """Whatever a trade shows in, without the ids of rows."""
    tables = [result_table(view, name) for name in ("portfolios", "holdings", "scores", "months")]
    tables += [
        view.query("SELECT days, amounts, scale FROM trading ORDER BY scale"),
        view.query("SELECT kind FROM concerns"),
        view.query("SELECT date, amount FROM entries ORDER BY ALL"),
    ]
    ledger = pd.concat(each.to_pandas() for each in transaction_parts(view))
    return "".join(each.to_csv(index=False) for each in [*tables, ledger.amount.sort_values()])


def at_once(desk, *files):
    other = Desk(desk.store, desk.folder, "At once")
    for rows, header in files:
        other.add(rows, header)
    return outcome(other.run())


WRONG = ("Ann", "700001", "2026-06-12", "Buy", *CASINO, 550, 80, -44_000)
UNDONE = ("Ann", "700001", "2026-06-25", "Cancel Buy", *CASINO, 550, 80, 44_000)


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("overlap", [[], [WRONG, FIRST[-1]]], ids=["apart", "overlapping"])
def test_a_trade_and_its_cancellation_in_two_uploads_are_as_neither(desk, order, overlap):
    files = [[*FIRST, WRONG], [*overlap, UNDONE, SECOND[-1]]]
    added = [desk.add(rows, ACTIVITY) for rows in files[::order]][::order]
    assert outcome(desk.run()) == at_once(desk, ([*FIRST, SECOND[-1]], ACTIVITY))
    set_undone(desk.store, desk.id, added[1].id, True, "tester")
    assert figures(desk.run()).trades["Ann"] == 2
    set_undone(desk.store, desk.id, added[1].id, False, "tester")
    set_undone(desk.store, desk.id, added[0].id, True, "tester")
    assert figures(desk.run()).trades["Ann"] == 1


def test_a_download_that_overlaps_after_a_change_of_name_repeats_nothing(desk):
    header = "client_id,account,date,type,description,symbol,quantity,price,amount"

    def history(*names):
        return [
            ("Ann", "700001", "2026-03-02", "Deposit", *NONE, 90_000),
            ("Ann", "700001", "2026-06-03", "Buy", *names, 500, 80, -40_000),
            ("Ann", "700001", "2026-06-10", "Dividend", *names, "", "", 320),
            ("Ann", "700001", "2026-07-01", "Sell", *names, 100, 90, 9000),
        ]

    desk.add(history("LAKEMONT INC", "LKMT")[:3], header)
    desk.add(history("LAKEMONT GROUP", "LKMT")[1:], header)
    view = desk.run()
    assert figures(view).loc["Ann", ["trades", "value", "instruments"]].tolist() == [2, 95_320, 1]


def test_restated_holdings_take_the_place_of_the_first_until_undone(desk):
    desk.add(FIRST, ACTIVITY)
    desk.add([*held("2026-06-15", 400), ("Ann", "700001", "2026-06-15", *FUND, 9, 120, 1080)], HOLDINGS)
    before = outcome(desk.run())
    later = [*held("2026-06-15", 500), *held("2026-07-15", 500)]
    restated = desk.add(later, HOLDINGS)
    assert outcome(desk.run()) == at_once(desk, (FIRST, ACTIVITY), (later, HOLDINGS))
    set_undone(desk.store, desk.id, restated.id, True, "tester")
    assert outcome(desk.run()) == before


@pytest.mark.parametrize(("ratio", "quantity"), [("40", 2000), ("1", 50)])
def test_a_qif_split_applies_to_an_earlier_files_shares(desk, tmp_path, ratio, quantity):
    bought = "D3/13/2026\nNBuyX\nYDividend Fund\nQ{}\nI80\n^\n"
    split = f"D6/15/2026\nNStkSplit\nYDividend Fund\nMStock dividend\nQ{ratio}\n^\n"
    more = "D5/14/2026\nNBuyX\nYDividend Fund\nQ100\nI80\n^\n"
    for name, records in (("a", bought.format(400)), ("b", more + split)):
        (tmp_path / f"{name}.qif").write_text(f"!Type:Invst\n{records}")
        desk.add_file(tmp_path / f"{name}.qif", "Ann")
    found = result_table(desk.run(), "holdings")
    assert found[["quantity", "value"]].values.tolist() == [[quantity, 40_000]]
