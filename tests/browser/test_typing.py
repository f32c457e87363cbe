from playwright.sync_api import expect

from tests.books import weekly_shop


def test_a_job_that_ends_costs_nobody_what_they_have_typed(app, desk):
    desk.add(weekly_shop("Ann"))
    app.open_book(desk)
    with desk.store.lock(desk.id):  # The analysis waits for it.
        app.page.get_by_role("button", name="Analyse again").click()
        expect(app.page.locator("#job-bar")).to_be_visible()
        app.page.goto(f"{app.address}/model?book={desk.id}&tab=policy")
        expect(app.page.locator("#job-bar")).to_be_visible()
        threshold = app.page.get_by_label("Threshold").first
        threshold.fill("0.7")
    app.see("There are new results")
    app.see("Run 1 used")
    expect(threshold).to_have_value("0.7")
