"""Remake the README's images from the simulated demo book."""

from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from tests.browser.chromium import launch
from tests.browser.driver import Driver
from tests.serving import serving

IMAGES = Path(__file__).parents[1] / "docs" / "images"


def main() -> None:
    with (
        TemporaryDirectory() as scratch,
        serving(Path(scratch, "home")) as address,
        sync_playwright() as playwright,
    ):
        app = Driver(launch(playwright).new_page(viewport={"width": 1280, "height": 760}), address)

        def save(name: str) -> None:
            app.page.mouse.move(0, 0)
            app.settle()
            app.page.screenshot(path=IMAGES / f"{name}.png")

        app.open("/segments")
        save("segments")
        app.open("/")
        save("worklist")
        app.page.get_by_role("row", name="Sustained rise").get_by_role("link").first.click()
        app.see("Part of a concern")
        save("client")


if __name__ == "__main__":
    main()
