"""An export follows the controls, however slow the server is to answer them."""

import re
from threading import Event
from urllib.parse import parse_qsl, urlsplit

from tests.books import casino_nights, weekly_shop


def test_exports_follow_the_controls_before_the_server_has_answered(app, desk):
    desk.add([*casino_nights("Ann", [250, 252, 255]), *weekly_shop("Ann"), *weekly_shop("Bob")])
    app.open_book(desk)
    book, page = desk.id, app.page

    def choose(label, option):
        page.get_by_role("combobox", name=label, exact=True).click()
        page.get_by_role("option", name=option, exact=True).dispatch_event("click")

    def exported(name):
        with page.expect_download() as download:
            page.get_by_role("link", name=name, exact=True).click()
        return dict(parse_qsl(urlsplit(download.value.url).query)), download.value.path()

    stalled = Event()
    page.route(
        re.compile("/_dash-update-component"),
        lambda route: route.fulfill(status=204) if stalled.is_set() else route.continue_(),
    )

    def open_and_stall(path):
        app.settle()
        stalled.clear()
        app.go(path)
        stalled.set()

    open_and_stall(f"/risk?book={book}&segment=99")
    app.see("The link’s “Segment” filter could not be found")
    page.get_by_role("button", name="Client", exact=True).click()
    page.get_by_text("By client", exact=True).click()
    choose("Category", "Supermarket")
    page.get_by_placeholder("Name or id").fill("bob")
    with page.expect_request("**/export/risk.csv*") as request:
        kept, file = exported("Export CSV")
    asked = dict(parse_qsl(urlsplit(request.value.url).query))
    assert kept == {}  # The browser's list of downloads must not hold the search.
    assert (asked["sort"], asked["view"], asked["category"]) == ("client", "clients", "Supermarket")
    assert "Bob" in file.read_text() and "Ann" not in file.read_text()

    open_and_stall(f"/worklist?book={book}")
    choose("Show", "Closed")
    assert exported("Export")[0]["show"] == "closed"

    open_and_stall("/audit")
    page.get_by_label("From", exact=True).fill("2020-02-03")
    assert exported("Export CSV")[0]["from"] == "2020-02-03"
