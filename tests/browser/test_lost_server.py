import os
import socket
from pathlib import Path
from urllib.parse import urlsplit

import psutil
from playwright.sync_api import expect

from pipeline.services.jobs import enqueue
from tests.books import Desk, key_of, weekly_shop
from tests.browser.driver import Driver
from tests.serving import eventually, serving


def test_a_page_says_that_the_server_is_lost_and_carries_on_when_it_returns(browser, own_store, tmp_path):
    store = own_store
    desk = Desk(store, tmp_path)
    desk.add(weekly_shop("A"))
    key = key_of(desk.run(), "A")

    with browser.new_context(viewport={"width": 1280, "height": 720}) as context:
        # Holding the book keeps the analysis running until it is killed.
        with store.lock(desk.id), serving(store.home, kill=True) as address:
            assert_spools_in(store.home, urlsplit(address).port)
            idle, app = (Driver(context.new_page(), address) for _ in range(2))
            idle.open(f"/clients/{key}?tab=timeline")
            idle.press("Add a note")
            idle.fill("Note", "Typed before it went")
            enqueue(store, "analyse", desk.id, "tester", manager=None)
            app.page.goto(address)
            expect(app.page.locator("#job-bar")).to_contain_text("Opening the book", timeout=120_000)
        for tab in (app, idle):
            expect(tab.page.locator("#server-lost")).to_be_visible()
        expect(app.page.get_by_role("button", name="Cancel")).to_be_hidden()
        idle.page.get_by_role("button", name="Save").click()

        with serving(store.home, port=urlsplit(address).port):
            app.see("The analysis failed. The work was stopped from outside", "#job-bar")
            expect(app.page.locator("#server-lost")).to_be_hidden()
            expect(idle.page.get_by_role("row", name="Typed before it went")).to_have_count(1)
            # The page has been drawn afresh, so the same button writes again.
            idle.press("Add a note")
            idle.fill("Note", "Typed before it went")
            idle.press("Save")
            expect(idle.page.get_by_role("row", name="Typed before it went")).to_have_count(2)
    assert not [each for each in app.complaints + idle.complaints if "net::ERR" not in each]


def assert_spools_in(home, port):
    """Half of a large upload is sent, so that the server is holding it."""
    (server,) = (each for each in psutil.Process().children() if str(port) in each.cmdline())
    with socket.create_connection(("127.0.0.1", port)) as connection:
        connection.sendall(b"POST /upload HTTP/1.1\r\nHost: localhost\r\nContent-Length: 4000000\r\n\r\n")
        connection.sendall(bytes(2_000_000))
        eventually(
            lambda: any(os.path.realpath(each).startswith(str(home / "spool")) for each in handles(server))
        )


def handles(process):
    """psutil leaves out files that have no name."""
    return Path(f"/proc/{process.pid}/fd").iterdir()
