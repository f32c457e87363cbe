import re
from urllib.parse import parse_qs, urlsplit

from playwright.sync_api import expect

from tests.books import weekly_shop


def test_enter_opens_the_client_who_was_typed_and_a_long_list_says_that_it_is_cut(app, desk):
    names = {f"C{n}": f"Simulated Smith {n}" for n in range(60)} | {"T1": "Sam Twin", "T2": "Sam Twin"}
    rows = [row for client in names for row in weekly_shop(client, days=[265, 272])]
    desk.add(rows)
    desk.add(names.items(), "client_id,name")
    app.open_book(desk)
    box = app.page.get_by_placeholder("Find a client")

    for typed, name in (("c5", "Simulated Smith 5"), ("smith 41", "Simulated Smith 41")):
        box.fill("sam")
        app.see("2 clients. Choose one.")
        box.fill(typed)
        box.press("Enter")
        expect(app.page.locator("h1")).to_have_text(name)
        expect(box).to_have_value("")

    box.fill("smith")
    app.see("The first 50 of 60 clients.")
    box.fill("Sam Twin")
    box.press("Enter")
    app.settle()
    expect(app.page.locator("h1")).to_have_text("Simulated Smith 41")
    for key in ("ArrowDown", "ArrowDown", "Enter"):
        box.press(key)
    app.see("T2", ".client-heading")


def test_a_payee_leads_to_its_payments_and_typed_words_stay_out_of_every_address(app, demo, home):
    app.open(f"/?book={demo['book']}")
    app.page.get_by_placeholder("Find a client").fill("a")
    app.page.get_by_role("option", name=re.compile(r"· [\d,]+ clients?$")).first.dispatch_event("click")
    line = app.page.locator("#payee-clients tbody tr").first
    paid, rows = line.locator("td.numeric").first.inner_text(), line.get_by_role("link").last
    payee, count = app.page.locator("h1").inner_text(), rows.inner_text()
    rows.click()
    app.see(paid, "#payment-list h2")
    app.see(count, "#payment-list .subtitle")

    app.fill("Find", "zzyzx")
    app.see("No transactions match")
    assert "zzyzx" not in app.page.evaluate("location.href")
    app.fill("Find", payee)
    with app.page.expect_download() as download:
        app.page.get_by_role("button", name="Export CSV").click()
    assert set(parse_qs(urlsplit(download.value.url).query)) == {"book", "run", "client"}
    assert len(download.value.path().read_text().splitlines()) - 1 == int(count.split()[0])
    assert "zzyzx" not in (home.parent / "server.log").read_text()
