"""Remake the README's images from the simulated demo book."""

from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import expect, sync_playwright

from pipeline.demo.book import cast_of, demo_book
from pipeline.store.home import Store
from tests.browser.chromium import launch
from tests.browser.driver import Driver
from tests.serving import serving, wait_for_demo

IMAGES = Path(__file__).parents[1] / "docs" / "images"


def _cast(home: Path) -> dict:
    store = Store(home)
    return cast_of(store, demo_book(store))


def main() -> None:
    expect.set_options(timeout=60_000)
    with (
        TemporaryDirectory() as scratch,
        serving(Path(scratch, "home")) as address,
        sync_playwright() as playwright,
    ):
        wait_for_demo(Path(scratch, "home"))
        app = Driver(launch(playwright).new_page(viewport={"width": 1280, "height": 720}), address)

        def save(name: str, path: str, last_drawn: str) -> None:
            app.open(path)
            expect(app.page.locator(last_drawn).first).to_be_visible()
            app.settle()
            app.page.screenshot(path=IMAGES / f"{name}.png")

        save("segments", "/segments", "#circle .point")
        save("book", "/", "#circle .point")
        save("risk", "/risk", "#risk-table tbody tr")
        friend = _cast(Path(scratch, "home"))["friend"]["key"]
        save("client", f"/clients/{friend}", "#heatmap .main-svg")


if __name__ == "__main__":
    main()
