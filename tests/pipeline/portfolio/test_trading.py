from datetime import timedelta

import numpy as np
import pandas as pd
import pytest

from clientlens.results import Results
from pipeline.core.category_names import TRADING
from pipeline.core.window import Window
from pipeline.patterns.score import PAPER_THRESHOLD, calibrate_threshold
from pipeline.portfolio.markets import find_holidays
from pipeline.run.policy import Policy
from pipeline.services.admin.policy import change_policy, current_policy
from pipeline.services.runs.previews import preview_policy
from pipeline.services.runs.replays import MATCHES, replay_decision
from pipeline.views.client import ClientView
from tests.books import LAST_DAY, day, decide, key_of, result_table, scores_of, weekly_shop
from tests.portfolios import ACTIVITY, WEEKDAYS, account, in_and_out

WINDOW = Window(LAST_DAY)


def client_of(view, client_id):
    return ClientView.open(view, key_of(view, client_id))


def test_trading_scores_as_the_same_payments_do_on_the_same_scale(desk):
    days = [each for each in WEEKDAYS if 70 <= each < 112]
    desk.add(account("T", 100_000) + in_and_out("T", days, 2_000), ACTIVITY)
    cafe = [("S", day(each), -2_000, "COSTA COFFEE") for each in days]
    desk.add(weekly_shop("S", 10_000) + cafe)
    view = desk.run()
    scores, contours = scores_of(view), result_table(view, "contours").set_index(["client_id", "category"])

    assert client_of(view, "T").trading["scale"] == client_of(view, "S").history["typical_week"] == 10_000
    assert scores.score["T", TRADING] == scores.score["S", "Cafe"] > PAPER_THRESHOLD
    assert list(contours.loc["T"].iloc[0]) == list(contours.loc["S"].loc["Cafe"])
    assert (scores.status["T", TRADING], view.spending.trading.heatmaps, view.spending.heatmaps) == (
        "Habit",
        1,
        2,
    )


def test_the_same_trades_count_for_less_in_a_larger_portfolio(desk):
    rows = [
        account(name, size) + in_and_out(name, WEEKDAYS[:30], 1_000)
        for name, size in [("A", 2e4), ("B", 5e6)]
    ]
    desk.add(rows[0] + rows[1], ACTIVITY)
    assert list(scores_of(desk.run()).above_threshold) == [True, False]


def test_sweeps_and_reinvestments_are_not_drawn(desk):
    automatic = [
        ("A", day(14), "Dividend", "ACME", "Acme plc", "", "", 50),
        ("A", day(15), "Buy", "ACME", "Acme plc", 5, 10, -50),
        ("A", day(16), "Buy", "MMF", "Sterling Money Market Fund", 900, 1, -900),
    ]
    desk.add([*account("A", 50_000), *automatic, *in_and_out("A", [17], 3_000)], ACTIVITY)
    client = client_of(desk.run(), "A")
    assert list(client.trades.day) == list(np.flatnonzero(client.days(TRADING).payments)) == [17]


def test_weekends_and_days_between_files_are_no_data_unless_they_traded(desk):
    fees = [("A", day(each), "Fee", "", "Custody fee", "", "", -5) for each in range(0, 280, 7)]
    desk.add(account("A", 50_000)[:1] + fees[:10] + in_and_out("A", [5, 8], 900), ACTIVITY)
    desk.add(fees[30:], ACTIVITY)
    known = client_of(desk.run(), "A").days(TRADING).known
    assert known[[4, 5, 8, 220]].all()
    assert not known[[6, 12, 140]].any()


def test_neither_kind_of_file_leaves_the_other_short_of_data(desk):
    desk.add(weekly_shop("A", days=[273, 279]) + weekly_shop("B"))
    desk.add(account("A", 50_000) + in_and_out("A", [100], 900), ACTIVITY)
    assert scores_of(desk.run(LAST_DAY)).status["A"].to_dict() == {
        "Supermarket": "Not enough data",
        TRADING: "Clear",
    }


def test_files_that_stopped_cannot_call_trading_clear(desk):
    desk.add(weekly_shop("B"))
    desk.add(account("B", 50_000, last=150) + in_and_out("B", [101], 800), ACTIVITY)
    assert scores_of(desk.run()).status["B"].to_dict() == {"Supermarket": "Clear", TRADING: "Not enough data"}


def test_trades_alone_are_scaled_by_the_largest_where_nothing_is_held_overnight(desk):
    rows = [row for each in WEEKDAYS for row in in_and_out("A", [each, each], 5_000)]
    desk.add([("A", day(-9), "Sell", "OLD", "Old plc", 1, 10, 10), *rows], ACTIVITY)
    client = client_of(desk.run(), "A")
    assert client.trading["scale"] == 500
    assert client.score_of(TRADING)["above_threshold"]


def test_trades_alone_can_be_clear_though_they_sell_what_they_never_bought(desk):
    desk.add(
        [("A", day(each), "Sell", "OLD", "Old plc", 100, 10, 1_000) for each in range(-200, 280, 14)],
        ACTIVITY,
    )
    assert scores_of(desk.run()).status["A", TRADING] == "Clear"


def test_the_api_draws_trading(desk):
    desk.add(account("A", 50_000) + in_and_out("A", [17, 18], 3_000), ACTIVITY)
    money = np.array(Results(desk.run()).heatmap("A", "trading").data[0].z)
    assert (money[3, 2], money[4, 2], np.nansum(money)) == (3_000, 3_000, 6_000)
    assert np.isnan(money[5:]).all()


def test_the_trading_threshold_is_set_kept_and_edited_apart(desk):
    random = np.random.default_rng(0)
    rows = [
        row
        for number in range(500)
        for row in account(f"C{number}", 50_000)
        + in_and_out(f"C{number}", WEEKDAYS[: random.integers(1, 16)], 1_000)
    ]
    desk.add(rows, ACTIVITY)
    first = desk.run()
    scores = scores_of(first).score
    assert first.spending.trading.threshold == pytest.approx(calibrate_threshold(scores.to_numpy()))
    assert (first.spending.provisional, first.spending.trading.provisional) == (True, False)

    desk.add(account("Z", 9_000) + in_and_out("Z", WEEKDAYS, 1_000), ACTIVITY)
    second = desk.run()
    assert second.spending.trading.threshold == first.spending.trading.threshold

    lower = current_policy(desk.store, desk.id).revised({"trading_threshold": 0.0})
    changes = preview_policy(second.of_book, lower)["changes"]
    change_policy(desk.store, desk.id, {"trading_threshold": 0.0}, "Lower", "tester")
    before, after = scores_of(second), scores_of(desk.run())
    assert before.score.equals(after.score)
    assert len(changes) == (before.status != after.status).sum() > 0


def test_new_ranks_set_both_thresholds_afresh():
    policy = Policy(threshold=0.4, trading_threshold=0.3)
    assert policy.revised({"threshold": None}).trading_threshold == 0.3
    assert policy.revised({"ranks": {"a": 2}}).trading_threshold is None


def test_a_traders_decision_replays(desk):
    desk.add(weekly_shop("A"))
    desk.add(account("A", 50_000) + in_and_out("A", WEEKDAYS[:20], 900), ACTIVITY)
    decision = decide(desk.run(), "A", reason="Later")
    assert replay_decision(desk.store, desk.id, decision.id, "tester") == MATCHES


@pytest.mark.parametrize(("traders", "expected"), [(20, [day(30)]), (2, [])])
def test_only_a_busy_book_shows_a_holiday(traders, expected):
    trading = pd.DataFrame({"days": [np.setdiff1d(WEEKDAYS, [30])] * traders})
    assert find_holidays(trading, [], WINDOW) == expected


@pytest.mark.parametrize(("step", "expected"), [(1, [day(30)]), (5, [])])
def test_only_daily_prices_show_a_holiday(tmp_path, step, expected):
    dates = [WINDOW.start + timedelta(each) for each in WEEKDAYS[:100:step] if each != 30]
    pd.DataFrame({"date": dates}).to_parquet(path := tmp_path / "prices.parquet")
    assert find_holidays(pd.DataFrame({"days": []}), [path], WINDOW) == expected
