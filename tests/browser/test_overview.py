import pytest
from playwright.sync_api import expect

from tests.books import day, weekly_shop
from tests.browser.test_meeting_room import faults


@pytest.fixture
def book(desk):
    rows = [("A", day(n), 4000, "VELLUM WORKS SALARY") for n in range(2, 280, 30)] + weekly_shop("A")
    rows += [("A", day(n), -2500, "FASTER PAYMENT TO DARREN COLE") for n in (230, 241, 242, 256, 261, 275)]
    balance, with_balances = 5000, []
    for row in sorted(rows, key=lambda row: row[1]):
        with_balances.append((*row, balance := balance + row[2]))
    desk.add(with_balances, "client_id,date,amount,description,balance")
    return desk


def test_every_chart_opens_its_transactions_and_it_all_fits_a_phone(app, book):
    app.open_book(book)
    app.find_client("A")
    app.see("Darren Cole: £15,000 on 6 days", "#heatmap-title")

    for title in ("Month by month", "Where the money goes"):
        app.unfold(title)
    for _ in range(2):
        app.click_shape(app.page.locator("#months-chart .point path").nth(1))
        app.see("4,000.00 received in 1 payment", "#transactions")
        app.choose("Show a payee or category", "Tesco")
        app.see("Tesco: £4,000 on 40 days", "#heatmap-title")
    assert app.query["party"].isdigit() and "tesco" not in app.page.url.lower()
    app.reload()
    app.see("Tesco: £4,000 on 40 days", "#heatmap-title")

    app.click_shape(app.page.locator("#cash-chart .scatterlayer .point").first)
    app.see("15,000.00 in 6 payments", "#transactions")
    app.click_shape(app.page.locator("#flows-chart .node-rect").first)
    app.see("40,000.00 received in 10 payments", "#transactions")

    app.page.set_viewport_size({"width": 390, "height": 800})
    app.reload()
    expect(app.page.get_by_role("region", name="Goes to")).to_be_visible()
    assert faults(app) == []
