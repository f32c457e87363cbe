from playwright.sync_api import expect

from tests.browser.test_meeting_room import faults
from tests.dashboard.test_portfolio import ACTIVITY, HELD, HOLDINGS, ROWS


def test_from_the_worklist_to_a_portfolios_activity_and_a_corrected_class(app, desk):
    desk.add(ROWS, ACTIVITY)
    desk.add(HELD, HOLDINGS)
    app.open_book(desk, "/worklist")
    app.follow("C")
    app.see("Payment to DARREN COLE", "#activity")

    app.unfold("Holdings")
    app.press("World Equity Index Fund")
    app.see("2 entries, £400,000 bought, £120,000 sold", "#activity")
    assert app.query["security"].isdigit()
    app.reload()
    app.see("2 entries, £400,000 bought, £120,000 sold", "#activity")
    for _ in range(2):
        app.click_shape(app.page.locator("#value-chart .scatterlayer .point").first)
        app.see("£400,000 in, £400,000 bought", "#activity")
        app.press("All activity")

    app.press("Equity fund")
    app.choose("Class", "Mixed fund")
    app.press("Save")
    app.wait_for_analysis()
    app.see("Mixed fund", "#mix")

    app.follow("Overview")
    app.click_shape(app.page.locator("#value-chart .scatterlayer .point").first)
    app.see("£400,000 in, £400,000 bought", "#activity")
    assert faults(app) == []

    app.follow("Overview")
    app.follow("Activity")
    expect(app.page.locator("#activity")).to_be_in_viewport(ratio=0.9)

    app.unfold("Holdings")
    app.page.set_viewport_size({"width": 390, "height": 800})
    app.reload()
    expect(app.page.get_by_role("region", name="Holdings")).to_be_visible()
    assert faults(app) == []
