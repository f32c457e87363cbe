import re

import pandas as pd
from playwright.sync_api import expect

from tests.books import casino_nights, day, weekly_shop, write_statement


def test_a_concern_is_traced_explained_and_still_explained_after_the_next_upload(app, desk, tmp_path):
    rows = (
        weekly_shop("A1", days=range(0, 260, 7))
        + casino_nights("A1", [250, 252, 255])
        + weekly_shop("B2", days=range(0, 260, 7))
    )
    desk.add(rows)
    app.open_book(desk, "/worklist")
    app.see("1 client to look at")
    app.see("in 3 payments over 6 days in November", "#work-table")

    app.follow("A1")
    expect(app.page.locator("#transactions tbody td:nth-child(2)")).to_have_text(["GROSVENOR CASINO"] * 3)
    app.press("Respond")
    app.press("Mark explained")
    app.see("Write the explanation first.")
    app.fill("Note", "A <b>wedding</b> weekend.")
    app.press("Mark explained")
    app.see("Explained until", ".concerns")

    app.follow("Data")
    later = [row for client in ("A1", "B2") for row in weekly_shop(client, days=[266, 273])] + casino_nights(
        "B2", [270, 271, 273]
    )
    app.drop(write_statement(tmp_path / "second.csv", later))
    app.analyse()
    app.follow("Worklist")
    expect(app.page.locator("#work-table tbody tr")).to_have_text([re.compile("B2.*Respond")])
    app.follow("1 closed")
    expect(app.page.locator("#work-table tbody tr")).to_have_text([re.compile("A1.*Explained until")])
    app.follow("Case")
    app.see("A <b>wedding</b> weekend.", ".history")


def test_a_party_is_corrected_with_a_preview_and_undone(app, desk):
    odd = [(client, day(n), -50, f"XQZV {n}17") for client in ("A1", "B2") for n in (100, 101, 150)]
    desk.add(weekly_shop("A1") + weekly_shop("B2") + odd)
    app.open_book(desk)
    app.from_menu("Categories")
    app.see("1 name to label, covering")
    app.press("Label")
    app.choose("What it is", "Cafe")
    app.page.get_by_text("Every client").click()
    app.see("This changes 6 payments (£300) of 2 clients")
    app.press("Save, and correct more first")
    app.see("From the next run")
    app.analyse()
    app.see("100% of spending is categorised")

    app.find_client("a1")
    app.follow("Spending")
    app.press(re.compile("^Supermarket"))
    app.press("Change")
    app.choose("What it is", "Their own account")
    app.fill("Name", "Savings elsewhere")
    app.see("This changes 40 payments (£4,000)")
    app.see("£4,150 → £150", "#correction-effect")
    app.press("Save and analyse")
    app.wait_for_analysis()

    app.from_menu("Categories")
    app.see("Renamed Savings elsewhere. Their own account")
    app.press("Undo")
    app.see("The latest corrections have not been analysed yet.")


def test_segments_are_renamed_lassoed_and_chosen_again(app, desk, town_files):
    for path in town_files:
        desk.add_file(path)
    app.open_book(desk, "/segments")
    app.page.locator(".segment-list summary").first.click()
    app.page.get_by_role("textbox", name="Name", exact=True).first.fill("<i>Core</i>")
    app.page.keyboard.press("Enter")
    app.see("<i>Core</i>", "#circle")
    app.page.locator(".segment-list details").first.evaluate("row => row.open = true")
    members = pd.read_excel(app.download("Export"), engine="calamine")
    assert set(members.segment) == {"<i>Core</i>"}

    app.page.get_by_text("Fit", exact=True).click()
    app.settle()
    dots = app.page.evaluate("document.querySelector('#circle .js-plotly-plot').layout.shapes[1]")
    x, y = (dots["x0"] + dots["x1"]) / 2, (dots["y0"] + dots["y1"]) / 2
    app.lasso("circle", [(x - 0.5, y - 0.5), (x + 0.5, y - 0.5), (x + 0.5, y + 0.5), (x - 0.5, y + 0.5)])
    app.see(f"{len(members)} clients picked")
    app.follow("Open in the risk table")
    app.see(f"Of {len(members)} active")
    assert set(pd.read_csv(app.download("Export CSV")).client_id) == set(members.client_id)

    app.follow("Segments")
    app.page.get_by_text("Group clients another way").click()
    app.choose("Number of segments", "2")
    app.page.get_by_role("button", name="Find segments").click()
    app.wait_for_analysis()
    expect(app.page.locator(".segment-list li")).to_have_count(2)
    app.page.get_by_text("changed segment").click()
    expect(app.page.locator("#movers tbody tr").first).to_be_visible()


def test_a_policy_change_is_previewed_and_then_saved(app, desk):
    desk.add(weekly_shop("A1") + casino_nights("A1", [250, 252, 255]) + weekly_shop("B2"))
    app.open_book(desk, "/model")
    app.see("of planted harm")
    app.follow("Policy")
    app.fill("Smallest gambling or credit", "99")
    app.press("Preview who would change")
    app.see("Smallest gambling or credit: enter 52 or less.", "main")
    app.fill("Smallest gambling or credit", "20")
    app.page.get_by_role("button", name="Preview who would change").click()
    expect(app.page.locator("#policy-effect")).to_contain_text(
        "1 client would change status", timeout=120_000
    )
    expect(app.page.locator("#policy-effect tbody tr")).to_have_text(["A1GamblingConcernClear"])

    app.fill("Reason for the change", "Agreed by the committee")
    app.fill("Smallest gambling or credit", "21")
    app.page.get_by_role("button", name="Save as a new version").click()
    app.see("Not saved yet")
    expect(app.page.locator("#policy-effect")).to_contain_text("1.25 to 21", timeout=120_000)
    # The preview has been drawn again, as it is for each of its pages.
    expect(app.page.get_by_label("Reason for the change")).to_have_value("Agreed by the committee")
    app.page.get_by_role("button", name="Save as a new version").click()
    app.wait_for_analysis()
    app.see("Run 2 used policy version 2")
    expect(app.page.get_by_role("row", name="Agreed by the committee")).to_contain_text("1.25 to 21")
    app.follow("Outcomes")
    app.see("Flags by segment")
    app.follow("Worklist")
    app.see("1 resolved")


def test_money_that_was_not_understood_leads_to_its_clients_parties(app, desk):
    unknown = [("A1", day(n), -3000 - n, "FPO QUORVEX") for n in range(0, 280, 30)]
    desk.add(weekly_shop("A1") + weekly_shop("B2") + unknown)
    app.open_book(desk)
    app.find_client("a1")
    app.follow("Label their parties")
    app.see("2 payees and payers of A1")
    app.press("Change")
    app.choose("What it is", "Their portfolio or investments")
    app.press("Save and analyse")
    app.wait_for_analysis()
    app.find_client("a1")
    expect(app.page.locator("#checks")).not_to_contain_text("Label their parties")
