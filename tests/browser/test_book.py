import re

import pytest
from playwright.sync_api import expect


@pytest.mark.parametrize("size", [(1280, 720), (1920, 1080)])
def test_the_three_views_are_on_the_first_screen_and_lead_to_their_pages(app, demo, size):
    app.page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
    app.open(f"/?book={demo['book']}")
    assert app.page.evaluate("document.documentElement.scrollHeight <= innerHeight")
    for shown in ("#circle", ".book-pressing img >> nth=2", ".book-risk tbody tr >> nth=3"):
        expect(app.page.locator(shown)).to_be_in_viewport(ratio=1)
    for label, path in (("Segments", "/segments"), ("Worklist", "/worklist"), ("Risk", "/risk")):
        app.page.locator("main").get_by_role("link", name=re.compile(f"^{label}")).click()
        expect(app.page).to_have_url(re.compile(f"{path}\\?book="))
        app.follow("Book")
