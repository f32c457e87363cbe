import pandas as pd
import pytest
from playwright.sync_api import expect

from tests.books import day, weekly_shop
from tests.portfolios import ACTIVITY, WEEKDAYS, account, in_and_out


@pytest.fixture
def desk(desk):
    rows = account("BUSY", 50_000) + in_and_out("BUSY", WEEKDAYS[100:], 20_000)
    rows += account("CALM", 900_000) + in_and_out("CALM", [30], 7_000)
    desk.add([*rows, ("CALM", day(270), "Cheque", "", "HMRC SELF ASSESSMENT", "", "", -400)], ACTIVITY)
    return desk


def test_a_book_of_portfolios_leads_from_the_risk_table_to_a_days_trades(app, desk):
    desk.run()
    app.open(f"/risk?book={desk.id}")
    app.see("The trading threshold is provisional")
    app.see("1 of 2 above the trading threshold", "#risk-charts")
    exported = pd.read_csv(app.download("Export CSV"))
    assert exported[["client_id", "category", "status"]].to_numpy().tolist() == [
        ["BUSY", "Trading", "Concern"],
        ["CALM", "Trading", "Clear"],
    ]

    app.follow("BUSY")
    app.see("Trading: £2,000,000 bought and sold on 100 days")
    app.click_chart("heatmap", 25, 2)
    app.see("£20,000.00 sold in 1 trade", "#transactions")
    app.see("Acme plc", "#transactions")
    app.press("Whole contour 1 (100 days)")
    app.reload()
    app.see("£1,000,000.00 bought in 50 trades", "#transactions")
    app.click_chart("heatmap", 25, 6)
    app.see("No data for this day", "#transactions")


def test_each_threshold_is_shown_only_where_the_book_has_its_scores(app, desk):
    desk.run()
    app.open(f"/model?book={desk.id}&tab=policy")
    expect(app.page.get_by_label("Threshold", exact=True)).to_have_count(0)
    app.fill("Trading threshold", "0")
    app.press("Preview who would change")
    app.see("Clear to Habit: 1")
    app.see("The trading threshold would be 0.000.")

    desk.add(weekly_shop("CALM"))
    desk.run()
    app.open(f"/risk?book={desk.id}")
    app.see("The spending threshold and trading threshold are provisional")
    expect(app.page.locator("#risk-charts .chart")).to_have_count(2)
