"""Calls, the details of a case, and the list of decisions."""

from datetime import timedelta

import openpyxl
import pytest
from playwright.sync_api import expect

from pipeline.concerns.products import Choice
from pipeline.services.casework.cases import Entry
from pipeline.services.casework.notes import add_note
from pipeline.store.kinds import NoteKind, Step
from pipeline.views.cases import find_case
from tests.books import casino_nights, decide, key_of, weekly_shop
from tests.casework import NEXT_MONTH, TODAY, add, review


@pytest.fixture
def view(desk):
    desk.add([*weekly_shop("A"), *casino_nights("A", [250, 252, 255]), *weekly_shop("B")])
    desk.add([("A", "Quillon Zarathand", 1), ("B", "Mirela Voss", 2)], "client_id,name,aum")
    return desk.run()


def test_a_call_comes_due_and_a_case_keeps_what_was_typed_for_it(app, desk, view):
    app.open(f"/clients/{key_of(view, 'B')}?book={desk.id}")
    app.press("Log a call")
    app.fill("Note", "Wants to talk about the house.")
    app.fill("Follow up on (optional)", str(TODAY))
    app.press("Save")
    app.see("Last contact")
    app.go(f"/worklist?book={desk.id}&list=contact")
    app.see("Wants to talk about the house.")
    app.press("Log a call")
    app.fill("Note", "Done.")
    app.press("Save")
    app.see("Nobody is listed")

    case = review(view, "A", Entry(Step.NOTE, "Her son rang."), by_hand=True)
    for path in ("/cases", "/worklist"):
        app.go(f"{path}?book={desk.id}")
        app.see("Opened by hand: Her son rang.")
    app.press("Respond")
    app.fill("Due", str(NEXT_MONTH))
    app.choose("Driver of vulnerability", "Health")
    app.press("Add to the open case: Opened by hand: Her son rang.")
    app.see("Saved.")
    plan = find_case(view, case).plan
    assert (plan.due, plan.driver) == (NEXT_MONTH, "Health")

    add(view, "A", case, Step.CONTACT)
    app.go(f"/cases/{case}?book={desk.id}")
    app.page.get_by_label("Correct a date").check()
    app.fill("Date", str(TODAY - timedelta(days=1)))
    app.fill("Note", "It was the day before.")
    app.press("Save")
    app.see("The right date is")
    assert find_case(view, case).first_contact == TODAY - timedelta(days=1)


def test_decisions_are_filtered_and_exported_and_no_search_reaches_the_address(app, desk, view):
    reviewed, waiting = (decide(view, "A", choice=Choice.OFFERED, reason="Asked.") for _ in range(2))
    decide(view, "B", choice=Choice.DEFERRED)
    add_note(view.store, desk.id, reviewed.client_key, NoteKind.UPHELD, "", "checker", reviewed.id)
    app.open(f"/decisions?book={desk.id}")
    app.see("3 decisions")
    app.choose("Decision", "Against the answer")
    app.see("2 decisions under these filters")
    app.choose("Compliance review", "Not reviewed")
    app.fill("To", str(TODAY))
    app.fill("Find", "zarathand")
    app.see("1 decision under these filters")
    with app.download("Export").open("rb") as file:
        assert [row[1] for row in openpyxl.load_workbook(file)["Decisions"].values][1:] == [waiting.id]
    assert app.query["answer"] == "against" and "search" not in app.query

    app.page.locator("#decision-list a").first.click()
    app.see("Below is the page as it was")
    app.page.go_back()
    expect(app.page.get_by_label("Find", exact=True)).to_have_value("zarathand")
    app.fill("From", str(NEXT_MONTH))
    app.see("No decisions under these filters")

    for path, box in {"risk": "risk-search", "categories": "party-search"}.items():
        app.open(f"/{path}?book={desk.id}&search=voss")
        with app.page.expect_response(lambda answer: "zarathand" in (answer.request.post_data or "")):
            app.page.locator(f"#{box}").fill("zarathand")
        app.settle()
        assert "search" not in app.query
