from itertools import combinations

import numpy as np
import pytest
from playwright.sync_api import expect

from pipeline.services.admin.policy import change_policy, current_policy
from pipeline.services.casework.segments import rename_segment

BOXES = """(selector) => [...document.querySelectorAll(selector)].map((each) => {
    const { left, top, right, bottom } = each.getBoundingClientRect();
    return [left, top, right, bottom];
})"""
LONGEST_NAME = "Widowed homeowners drawing down, managed abroad"


@pytest.fixture
def crowd(desk):
    """One crowd, with ids from 1 and headers that make long names."""
    rng = np.random.default_rng(0)
    rows = [(n, *rng.lognormal(10, 1, 3).round(), n % 5, n if n < 9 else "") for n in range(1, 131)]
    desk.add(rows, "client_id,aum,mortgage_balance,monthly_amount,children,bonus")
    return desk


def overlap(one, other):
    return min(one[2], other[2]) > max(one[0], other[0]) and min(one[3], other[3]) > max(one[1], other[1])


def label_faults(app, count):
    labels = app.page.evaluate(BOXES, "#circle .annotation-text")
    ((left, top, right, bottom),) = app.page.evaluate(BOXES, "#circle")
    others = app.page.evaluate(BOXES, "#circle .point, #circle-reading, .segment-list, .heading")
    assert len(labels) == count
    bottom = min(bottom, app.page.viewport_size["height"])
    return (
        [
            ("cut off", box)
            for box in labels
            if box[0] < left or box[1] < top or box[2] > right or box[3] > bottom
        ]
        + [("overlap", pair) for pair in combinations(labels, 2) if overlap(*pair)]
        + [("covers", box) for box in labels if any(overlap(box, other) for other in others)]
    )


def test_no_label_is_cut_off_or_covered(app, new_tab, crowd):
    presenter = new_tab(app.address, private=True)
    app.open_book(crowd)
    presenter.open(f"/data?book={crowd.id}")
    presenter.press("More")
    presenter.page.get_by_role("menuitem", name="Presenter mode").click()
    expect(presenter.page.locator("html.presenting h1")).to_be_visible()
    presenter.settle()
    for count in (4, 8):
        change_policy(crowd.store, crowd.id, {"segment_count": count}, "Test", "tester")
        for segment in crowd.run().segment_names:
            rename_segment(crowd.store, crowd.id, segment, f"{LONGEST_NAME}{segment % 10}", "tester")
        for tab in (app, presenter):
            tab.go(f"/segments?book={crowd.id}")
            expect(tab.page.locator("#circle .annotation-text")).to_have_count(count)
            assert label_faults(tab, count) == [], (count, tab is presenter)
            tab.page.get_by_text("Fit", exact=True).click()
            tab.see("Good fit", "#circle-reading")
            tab.settle()
            assert label_faults(tab, count) == [], (count, tab is presenter, "fit")


def test_a_phone_shows_the_whole_circle(app, crowd):
    change_policy(crowd.store, crowd.id, {"segment_count": 6}, "Test", "tester")
    crowd.run()
    app.page.set_viewport_size({"width": 390, "height": 1000})
    app.open(f"/segments?book={crowd.id}")
    expect(app.page.locator("#circle .annotation-text")).to_have_count(6)
    assert label_faults(app, 6) == []
    dots = app.page.evaluate(BOXES, "#circle .point")
    assert len(dots) == 130 and all(left >= 0 and right <= 390 for left, _, right, _ in dots)


def test_a_crowd_is_searched_picked_refused_and_cut_another_way(app, crowd):
    crowd.run()
    app.open(f"/segments?book={crowd.id}")
    app.see("shade into each other", ".heading >> nth=0")
    app.fill("Highlight a client", "12")
    count = app.page.locator(".segment-list li").count()
    labels = app.page.locator("#circle .annotation-text")
    expect(labels).to_have_count(count + 1)
    expect(labels.last).to_have_text("12")

    app.lasso("circle", [(-1.1, -0.3), (-0.6, -0.3), (-0.6, 0.3), (-1.1, 0.3)])
    app.see("clients picked")
    expect(app.page.locator("#circle-picked")).to_be_in_viewport(ratio=1)

    app.page.get_by_text("Group clients another way").click()
    field = app.page.get_by_role("combobox", name="Group clients by")
    for _ in range(4):
        field.press("Backspace")
    field.fill("Bonus")
    app.page.get_by_role("option", name="Bonus").click()
    field.press("Escape")
    app.press("Find segments")
    app.see("Clients cannot be grouped by bonus. It is blank for most clients.")
    assert current_policy(crowd.store, crowd.id).segment_features is None

    app.page.get_by_role("button", name="Use the tightest split").click()
    app.wait_for_analysis()
    app.page.get_by_text("Method", exact=True).click()
    app.see("The tightest split has")
    app.page.get_by_text("Group clients another way").click()
    app.see("Use balanced segments")
