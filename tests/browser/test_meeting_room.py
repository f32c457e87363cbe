import re
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.books import Desk, weekly_shop
from tests.browser.server import serving_quickly

REAL = "Quillon|Zarathand|ZQ-7741|Northwick|TESCO"
# Anything that answers a click must be something that the Tab key reaches.
MOUSE_ONLY = """() => [...document.querySelectorAll("[data-store], main a, main summary")]
    .filter((each) => each.checkVisibility() && !each.disabled && each.tabIndex < 0).map((each) => each.outerHTML)"""


@pytest.fixture
def own_demo(demo_home, new_tab):
    """A tab on a server of its own, for a test that changes the demo."""
    with serving_quickly(demo_home()) as address:
        yield (tab := new_tab(address))
        tab.page.close()  # Before its server goes.


def faults(app):
    app.settle()
    violations = Axe().run(app.page).response["violations"]
    found = [
        (each["id"], each["nodes"][0]["html"])
        for each in violations
        if each["impact"] in ("serious", "critical")
    ]
    is_too_wide = app.page.evaluate("document.documentElement.scrollWidth > innerWidth")
    return found + app.page.evaluate(MOUSE_ONLY) + ["scrolls sideways"] * is_too_wide


def tab_to(app, name):
    for _ in range(150):
        app.page.keyboard.press("Tab")
        if app.page.evaluate("document.activeElement.innerText").strip().startswith(name):
            return
    raise AssertionError(f"Tab never reaches {name}")


def enter(app, name):
    tab_to(app, name)
    app.page.keyboard.press("Enter")
    app.settle()


def test_every_page_is_accessible_and_every_chart_can_be_saved(app, demo):
    client = f"/clients/{demo['friend']['key']}"
    pages = "/? /worklist? /segments? /risk? /products? /categories? /data? /model? /model?tab=policy&"
    pages += (
        f" /cases? /report? /decisions? /audit? /users? /nowhere? {client}? {client}?tab=spending&why=open&"
    )
    pages += f" {client}?tab=products& {client}?tab=timeline& /risk?view=clients& /model?tab=outcomes&"
    pages += f" {client}?tab=portfolio& {client}?tab=profile&"
    saved = set()
    app.open("/nowhere")
    for page in [*pages.split(), f"{client}?decision={demo['decision']}&"]:
        app.go(f"{page}book={demo['book']}")
        app.page.locator("details:not([open]) > summary").evaluate_all(
            "(all) => all.forEach((each) => each.click())"
        )
        assert faults(app) == [], page
        for chart in app.page.locator(".chart").all():
            if (name := chart.get_attribute("id")) not in saved:
                saved.add(name)
                with app.page.expect_download() as download:
                    chart.get_by_role("button", name="Download plot").press("Enter")
                assert Path(download.value.path()).read_bytes().startswith(b"\x89PNG")
    assert len(saved) >= 7


def test_a_concern_is_reviewed_and_traced_by_keyboard_alone(own_demo, demo):
    app = own_demo
    app.open(f"/worklist?book={demo['book']}")
    enter(app, "Skip to the page")
    tab_to(app, "Respond")
    name = app.page.evaluate("document.activeElement.closest('tr').querySelector('a').innerText")
    app.page.keyboard.press("Enter")
    app.see(name, "[role=dialog]:visible")
    expect(app.page.locator("#review-text")).to_be_focused()
    expect(app.page.locator("main")).to_have_css("opacity", "1")
    assert faults(app) == []
    app.page.keyboard.type("Will raise it on Friday.")
    enter(app, "Escalate")
    row = app.page.locator("#work-table tr").filter(has_text=name).locator("li").filter(has_text="Escalated")
    row.get_by_role("link", name="Case").first.press("Enter")
    app.see("Will raise it on Friday.", ".history")
    assert faults(app) == []
    app.follow(name)
    app.follow("Spending")
    enter(app, "Supermarket")
    app.see("Supermarket:", "#heatmap-title")
    enter(app, "Next")
    app.see("9 to 16", "#transactions")
    app.page.keyboard.press("Enter")  # The focus has stayed on the button, though it was drawn again.
    app.see("17 to 24", "#transactions")
    enter(app, "Method")
    enter(app, "1. ")
    app.see("Contour 1:", "#transactions")


def test_the_tour_tells_the_story_in_presenter_mode_and_one_click_resets_it(own_demo, demo):
    app = own_demo
    app.open(f"/?book={demo['book']}")
    app.press("More")
    app.page.get_by_role("menuitem", name="Presenter mode").click()
    expect(app.page.locator("html.presenting h1")).to_be_visible()
    app.press("Tour")
    for sight, where in (
        ("Top of the risk table", "main"),
        (demo["friend"]["name"], "#circle"),
        ("Martin Reddick", "#heatmap-title"),
        ("Restaurant", "#heatmap-title"),
        ("Concern", "#risk-table"),
        (demo["trader"]["name"], "h1"),
        ("See her alone", ".history"),
    ):
        expect(app.page.locator(where).get_by_text(sight).first).to_be_in_viewport()
        if "Reddick" in sight:
            expect(app.page.locator("#heatmap")).to_be_in_viewport(ratio=0.8)
        assert faults(app) == [], sight
        if where != ".history":
            app.press("Next step")

    app.follow("Data")
    app.press("Try the sample")
    app.see("1 left out (Pending)")
    app.analyse()
    app.follow("Worklist")
    app.see(demo["card"]["name"], "#work-table")

    app.press("Reset the demo")
    app.see("being prepared")
    expect(app.page.locator(".book-risk")).to_contain_text(demo["friend"]["name"], timeout=120_000)
    app.follow("Worklist")
    expect(app.page.locator("#work-table")).not_to_contain_text(demo["card"]["name"])


def test_presenter_mode_veils_the_open_page_of_a_one_client_book(app, store, tmp_path):
    desk = Desk(store, tmp_path, "Zarathand")
    desk.add(weekly_shop("ZQ-7741"))
    app.open_book(desk)
    app.find_client("ZQ")
    assert Path(app.download("Meeting brief")).read_bytes().startswith(b"%PDF")
    app.press("More")
    app.page.get_by_role("menuitem", name="Presenter mode").click()
    app.see("Client BBB", "h1")
    app.see("Party ", "#transactions")
    assert not [word for word in ("Zarathand", "ZQ-7741", "TESCO") if word in app.page.content()]
    app.press("Presenting")
    app.page.get_by_role("menuitem", name="Stop presenting").click()
    app.see("ZQ-7741", "h1")


def test_back_and_other_tabs_reveal_no_name_once_presenter_mode_is_on(app, new_tab, store, tmp_path):
    desk = Desk(store, tmp_path, "Quillon’s book")
    desk.add(weekly_shop("ZQ-7741"))
    desk.add([("ZQ-7741", "Quillon Zarathand", "Northwick", 1)], "client_id,name,manager,aum")
    desk.run()
    other = new_tab(app.address)
    other.open(f"/risk?book={desk.id}&view=scores")
    other.see("Zarathand")
    app.open(f"/risk?book={desk.id}&view=scores&search=Zarathand&manager=Northwick")
    app.follow("Quillon Zarathand")
    app.follow("Timeline")
    app.open(f"/products?book={desk.id}")
    app.see("Zarathand")
    # Notes any name that is ever on show, for however short a time.
    app.page.add_init_script(f"""new MutationObserver(() => {{
        if (/{REAL}/i.test(document.documentElement.innerText)) console.error("a name was shown");
    }}).observe(document, {{ childList: true, subtree: true, characterData: true }})""")
    app.press("More")
    app.page.get_by_role("menuitem", name="Presenter mode").click()

    paths = set()
    while "/risk" not in paths:
        for tab in (app, other):
            tab.see("Client BBB", "main")
            tab.settle()
            shown = tab.page.evaluate(
                "[location.href, ...[...document.querySelectorAll('input')].map(i => i.value)]"
            )
            assert not re.findall(REAL, tab.page.content() + str(shown), re.IGNORECASE)
        paths.add(app.page.evaluate("location.pathname"))
        app.page.go_back()
    assert len(paths) == 3
