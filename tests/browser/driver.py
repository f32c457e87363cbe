"""What a person does in the dashboard, in a line each."""

import re
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

from playwright.sync_api import TimeoutError, expect

expect.set_options(timeout=25_000)

# Where a point of a chart's data lies on the screen.
_ON_SCREEN = """([id, x, y]) => {
    const plot = document.querySelector(`#${id} .js-plotly-plot`), box = plot.getBoundingClientRect();
    const { xaxis, yaxis } = plot._fullLayout;
    return [box.left + xaxis._offset + xaxis.l2p(x), box.top + yaxis._offset + yaxis.l2p(y)];
}"""
# A page must never offer what it then refuses, nor fail inside.
_WATCH_FOR_REFUSALS = """new MutationObserver(() => {
    for (const toast of document.querySelectorAll(".mantine-Notification-root:not([data-seen])")) {
        toast.dataset.seen = true;
        if (/role does not|closed in presenter|went wrong/.test(toast.textContent)) console.error(toast.textContent);
    }
}).observe(document, { childList: true, subtree: true })"""


class Driver:
    def __init__(self, page, address):
        self.page, self.address, self.complaints = page, address, []
        page.on(
            "console", lambda line: line.type in ("error", "warning") and self.complaints.append(line.text)
        )
        page.on("pageerror", lambda error: self.complaints.append(str(error)))
        page.add_init_script(_WATCH_FOR_REFUSALS)
        page.add_init_script(path=Path(__file__).with_name("settling.js"))
        page.on("dialog", lambda dialog: dialog.accept())
        page.on("request", self._note_request)

    def _note_request(self, request):
        if not request.url.startswith((self.address, "data:", "blob:")):
            self.complaints.append(f"asked for {request.url}")

    @property
    def query(self):
        return dict(parse_qsl(urlsplit(self.page.evaluate("location.href")).query))

    def settle(self):
        """Wait until the page has nothing left to ask for or to draw."""
        try:
            self.page.wait_for_function("settled()", timeout=60_000)
        except TimeoutError:
            raise AssertionError(f"The page never settled: {self.page.evaluate('unsettled()')}") from None

    def open(self, path):
        self.page.goto(path if path.startswith("http") else self.address + path)
        expect(self.page.locator("h1")).to_be_visible()
        self.settle()

    def go(self, path):
        """As a link does, without loading the app again."""
        self.page.evaluate("href => dash_clientside.clientlens.navigate({ href, once: Date.now() })", path)
        self.settle()

    def reload(self):
        self.open(self.page.evaluate("location.href"))

    def see(self, text, within="body"):
        expect(self.page.locator(within)).to_contain_text(text)

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=isinstance(name, str)).first.click()
        self.settle()

    def unfold(self, title):
        self.page.locator("summary", has_text=title).first.click()
        self.settle()

    def follow(self, name):
        self.page.get_by_role("link", name=name, exact=True).first.click()
        self.settle()

    def from_menu(self, name):
        self.press("More")
        self.page.get_by_role("menuitem", name=name, exact=True).click()
        self.settle()

    def choose(self, label, option):
        self.page.get_by_role("combobox", name=label, exact=True).click()
        self._take(option)

    def look_up(self, label, text, option):
        """Choose from a list that the server fills as one types. Of several such fields, the last."""
        self.page.get_by_role("combobox", name=label).last.fill(text)
        self.settle()
        self._take(option)

    def _take(self, option):
        # A pointer's click scrolls the page when the list moves, and a list whose field is out of view hides.
        offered = self.page.get_by_role("option", name=option, exact=True)
        expect(offered).to_be_visible()
        offered.dispatch_event("click")
        self.settle()

    def fill(self, label, text):
        self.page.get_by_label(label, exact=True).fill(text)
        self.settle()

    def sign_in(self, name, password):
        """For the first time, with the password that an admin set."""
        self.page.get_by_label("Name").fill(name)
        self.page.get_by_label("Password").fill(password)
        self.page.get_by_role("button", name="Sign in").click()
        for label in ("New password", "Once more"):
            self.page.get_by_label(label).fill(f"{password} of their own")
        self.page.get_by_role("button", name="Save").click()
        expect(self.page.locator("#main h1")).to_be_visible()
        self.settle()

    def drop(self, *paths):
        self.page.set_input_files("#file-picker", paths)
        for path in paths:
            self.see(path.name, "#drafts")
        expect(self.page.locator("#analyse-hint")).not_to_contain_text("Still reading", timeout=120_000)
        self.settle()

    def analyse(self):
        self.page.get_by_role("button", name=re.compile("^Analyse( now)?$")).first.click()
        self.wait_for_analysis()

    def wait_for_analysis(self):
        self.settle()  # The bar is then showing, unless the analysis is already over.
        expect(self.page.locator("#job-bar")).to_be_hidden(timeout=120_000)
        self.settle()

    def new_book(self, name, *paths):
        self.open("/data?book=new")
        self.drop(*paths)
        self.fill("Book name", name)
        self.analyse()
        return self.query["book"]

    def open_book(self, desk, path="/data"):
        """Analyse a book that was made through the store, and open it."""
        desk.run()
        self.open(f"{path}?book={desk.id}")

    def find_client(self, text):
        self.page.get_by_placeholder("Find a client").fill(text)
        self.settle()
        self.page.get_by_role("option").first.click()
        self.settle()

    def point(self, chart, x, y):
        self.page.locator(f"#{chart}").scroll_into_view_if_needed()
        return self.page.evaluate(_ON_SCREEN, [chart, x, y])

    def click_chart(self, chart, x, y):
        self.page.mouse.move(*self.point(chart, x, y), steps=2)
        self.settle()  # Plotly clicks what it last found under the pointer.
        self.page.mouse.down()
        self.page.mouse.up()
        self.settle()

    def click_shape(self, shape):
        shape.hover(force=True)
        self.settle()
        shape.click(force=True)
        self.settle()

    def lasso(self, chart, corners):
        corners = [self.point(chart, x, y) for x, y in corners]
        self.page.mouse.move(*corners[-1])
        self.page.mouse.down()
        for corner in corners:
            self.page.mouse.move(*corner, steps=4)
        self.page.mouse.up()
        self.settle()

    def download(self, name):
        link = self.page.get_by_role("link", name=name, exact=True).first
        self.settle()
        with self.page.expect_download() as download:
            link.press("Enter")  # Unlike a pointer, it cannot land on the next link if the page moves.
        return download.value.path()
