import io
import re
import zipfile

import openpyxl
import pandas as pd
import pytest
from playwright.sync_api import expect

from dashboard.access.passwords import hash_password
from pipeline.services.admin.users import add_user
from pipeline.store.kinds import Role
from tests.books import Desk, casino_nights, day, weekly_shop
from tests.browser.server import serving_quickly

PASSWORD = "correct horse battery"
CLIENTS = [f"C{number}" for number in range(6)]
FITS = "document.documentElement.scrollWidth <= window.innerWidth"


@pytest.fixture
def office(own_store, new_tab, tmp_path):
    """The book, its manager on a phone, and compliance at a desk."""
    desk = Desk(own_store, tmp_path)
    desk.add([row for client in CLIENTS for row in weekly_shop(client)])
    desk.add(
        [(client, "North", "Bold" if client == "C5" else "Cautious") for client in CLIENTS],
        "client_id,manager,Risk",
    )
    desk.run()
    people = {"North": (Role.MANAGER, 390), "Checker": (Role.COMPLIANCE, 1280)}
    for name, (role, _) in people.items():
        add_user(own_store, name, role, hash_password(PASSWORD), None, "tester")
    with serving_quickly(own_store.home) as address:
        tabs = [new_tab(address, private=True) for _ in people]
        for tab, (name, (_, width)) in zip(tabs, people.items(), strict=True):
            tab.page.set_viewport_size({"width": width, "height": 720})
            tab.open("/worklist")
            tab.sign_in(name, PASSWORD)
        yield desk, *tabs
        for tab in tabs:
            tab.page.close()  # Before its server goes.


def record(app, what, note):
    app.page.get_by_role("radio", name=what).check()
    app.fill("Note", note)


def test_a_new_concern_goes_through_a_case_to_its_line_in_the_report(office):
    desk, manager, checker = office
    manager.see("No open concerns", "h1")

    def overnight(rows):
        desk.add(rows)
        desk.run()

    overnight(
        casino_nights("C1", [276, 278, 280]) + [("C1", day(n), -90, "DELIVEROO") for n in range(200, 214)]
    )
    overnight(weekly_shop("C2", days=[281]))
    manager.reload()
    lines = manager.page.locator("#work-table li")
    expect(lines).to_have_text([re.compile("Heavy gambling.*Respond"), re.compile("Takeaway.*Respond")])
    expect(lines.first.get_by_role("button", name="Respond")).to_be_in_viewport()
    assert manager.page.evaluate(FITS)

    # The form says what is missing where it is missing, and a stray click loses nothing.
    manager.press("Respond")
    manager.press("Escalate")
    expect(manager.page.get_by_label("Note", exact=True)).to_have_accessible_description(
        re.compile("Write why")
    )
    manager.fill("Note", "Three <b>nights</b> running.")
    manager.page.mouse.click(2, 2)
    manager.page.evaluate("window.confirm = () => !(window.wasAsked = true); null")
    manager.page.get_by_label("Note", exact=True).press("Escape")
    assert manager.page.evaluate("window.wasAsked")
    manager.choose("Driver of vulnerability", "Resilience")
    manager.press("Open the case")
    manager.see("Three <b>nights</b> running.", ".history")
    record(manager, "Contact made", "Says that it was a one-off.")
    manager.press("Respond")
    manager.press("Add to the open case: Heavy gambling")
    manager.see("Added to the case", ".history")
    expect(manager.page.locator("#case-text")).to_have_value("Says that it was a one-off.")
    manager.page.get_by_role("radio", name="Contact made").check()
    manager.page.get_by_role("button", name="Save").dblclick()
    manager.settle()
    expect(manager.page.locator(".history li", has_text="Contact made")).to_have_count(1)
    expect(manager.page.locator("#case-text")).to_have_value("")
    assert manager.page.evaluate(FITS)

    overnight(casino_nights("C1", [282], 900))
    overnight(weekly_shop("C3", days=[283]))
    manager.follow("Worklist")
    expect(lines).to_have_text([re.compile("from £300 to £525 a week.*Worse"), re.compile("In hand")])
    manager.follow("Case")
    record(manager, "Escalate to compliance", "It has gone on.")
    manager.press("Save")
    expect(manager.page.get_by_role("radio", name="Close the case")).to_have_count(0)
    manager.follow("C1")
    manager.see("Escalated", ".concerns")
    assert manager.page.evaluate(FITS)

    # A total works every time that it is clicked, and the heading follows the filters.
    checker.reload()
    for _ in range(2):
        checker.follow("1 escalated")
        checker.see("1 client marked escalated", "h1")
        checker.choose("Show", "Waiting")
        checker.see("1 client to look at", "h1")
    assert list(pd.read_excel(checker.download("Export"), engine="calamine").escalated) == [True, True]
    checker.choose("Client details", "Risk: Bold")
    checker.see("No client matches these filters", "h1")
    expect(checker.page.locator(".overview")).not_to_contain_text("escalated")

    checker.follow("Cases")
    checker.see("1 case is waiting for compliance", "h1")
    checker.page.get_by_role("link", name="Heavy gambling").click()
    record(checker, "Close the case", "A gambling block is on.")
    checker.choose("Outcome", "Support in place")
    checker.press("Save")
    overnight(weekly_shop("C4", days=[284]))
    manager.follow("Worklist")
    manager.see("Nobody is waiting", "h1")

    checker.follow("Cases")
    checker.follow("Board report")
    checker.see("2 concerns raised, 1 case opened, 1 closed and 0 overdue", "h1")
    with zipfile.ZipFile(checker.download("Download the PDF and workbook")) as archive:
        pdf, workbook = map(archive.read, sorted(archive.namelist()))
    rows = list(openpyxl.load_workbook(io.BytesIO(workbook))["Whole book"].values)
    assert pdf.startswith(b"%PDF")
    assert {
        ("Cases opened", "Resilience", 1, 0),
        ("Cases escalated", "All", 1, 0),
        ("Cases closed", "Support in place", 1, 0),
        ("Concerns confirmed", "Heavy gambling", 1, 0),
    } <= set(rows)
