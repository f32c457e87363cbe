from contextlib import closing

import pandas as pd
import psutil
import pytest
from playwright.sync_api import expect

from pipeline.demo.book import demo_book
from pipeline.services.jobs import active_jobs, latest_job
from pipeline.store.home import Store
from pipeline.store.kinds import JobStatus, Task
from tests.books import day, weekly_shop, write_statement
from tests.serving import eventually, serving

MARKUP = '<a href="x"><b>Zoë</b></a> & co'


@pytest.fixture
def files(tmp_path):
    """One client has an L of five cafe days in weeks 10 to 12, and one more apart."""
    cafe = [("C1", day(n), -20 - n / 100, f"COSTA COFFEE {n}") for n in (70, 71, 72, 79, 86, 200)]
    rows = cafe + [row for n in range(1, 26) for row in weekly_shop(f"C{n}", 100 + n, range(0, 280, 7))]
    clients = [(f"C{n}", f"Simulated {n}", 10 + n if n < 13 else 9000 + n, 30 + n % 3) for n in range(2, 26)]
    quoted = '"' + MARKUP.replace('"', '""') + '"'
    return (
        write_statement(
            tmp_path / "payments.csv",
            [(*row, "GBP") for row in rows],
            "client_id,date,amount,merchant,currency",
        ),
        write_statement(
            tmp_path / "clients.csv", [("C1", quoted, 11, 31), *clients], "client_id,name,aum,age"
        ),
    )


def test_a_new_installation_opens_on_the_simulated_demo_as_it_is_built(new_tab, tmp_path):
    """The tour's test waits for a build to end, after its reset."""
    with serving(tmp_path / "home", kill=True) as address, closing(Store(tmp_path / "home")) as store:
        eventually(lambda: latest_job(store, [Task.DEMO], demo_book(store).id).status == JobStatus.RUNNING)
        app = new_tab(address)
        app.open("/")
        app.see("Simulated", "header")
        app.see("being prepared", "main")
        app.page.close()  # Before its server goes.


def test_a_server_that_starts_again_keeps_the_demo(app, demo, demo_home):
    """The shared server was started on a copy of the built demo."""
    with closing(Store(demo_home())) as built:
        assert demo["book"] == demo_book(built).id
    app.open(f"/?book={demo['book']}")
    app.see("Clients to call", "main")
    for name in ("Risk", "Worklist", "Data"):
        app.follow(name)
        expect(app.page.locator("main table").first).to_be_visible()


def test_from_upload_to_a_contours_transactions(app, files):
    app.open("/data?book=new")
    app.drop(*files)
    app.see("1,006 rows = 1,006 kept")
    app.analyse()
    app.see("The results are up to date")

    app.follow("Risk")
    app.page.get_by_text("Every score", exact=True).click()
    app.see("1 to 20 of 26")
    app.press("Spent")
    app.press("Next")
    app.reload()
    app.see("21 to 26 of 26")
    app.page.get_by_text("By client").click()
    app.see("1 to 20 of 25")
    app.page.get_by_text("What stands out").click()
    app.choose("Category", "Cafe")
    expect(app.page.get_by_alt_text("Heatmap: Cafe")).to_be_visible()
    assert list(pd.read_csv(app.download("Export CSV")).name) == [MARKUP]

    app.follow(MARKUP)
    app.see("Cafe: £126 on 6 days")
    app.click_chart("heatmap", 10, 1)
    app.see("£20.71 in 1 payment", "#transactions")
    # Anywhere along the outline, and a hair outside it, where the neighbouring day begins.
    for week, weekday in [(9.4, 0.25), (10.6, 0.8), (12.25, 2.57)]:
        app.press("All days")
        app.click_chart("heatmap", week, weekday)
        app.see("Contour 1: 5 May to 21 May 2025", "#transactions")
    app.press("All days")
    app.page.locator("#heatmap .annotation").filter(has_text="5 to 21 May").click()
    app.see("Contour 1: 5 May to 21 May 2025", "#transactions")
    merchants = app.page.locator("#transactions tbody td:nth-child(2)")
    expect(merchants).to_have_text([f"COSTA COFFEE {n}" for n in (70, 71, 72, 79, 86)])

    app.page.get_by_text("Method", exact=True).click()
    app.page.get_by_text("RGB image").click()
    app.settle()
    app.reload()
    app.see("spans 3 weekdays and 3 weeks and includes 3 days running", "#why")
    expect(app.page.locator("#why")).to_be_visible()
    expect(app.page.locator("#heatmap .imagelayer image, #heatmap .im image")).to_be_visible()
    expect(merchants).to_have_count(5)

    app.follow("Segments")
    app.fill("Highlight a client", "zoe")
    app.see(MARKUP, "#circle")
    dot = app.page.evaluate("document.querySelector('#circle .js-plotly-plot').layout.annotations.at(-1)")
    app.page.mouse.move(*app.point("circle", dot["x"], dot["y"]))
    app.see("Typical of segment", ".tooltip")
    app.click_chart("circle", dot["x"], dot["y"])
    expect(app.page.locator("h1")).to_have_text(MARKUP)
    app.find_client("simulated 17")
    app.see("Simulated 17", "h1")


def test_a_job_outlives_a_reload_and_a_cancelled_or_killed_one_changes_nothing(app, files, desk):
    for path in files:
        desk.add_file(path)
    app.open_book(desk)
    store, book = desk.store, desk.id
    with store.lock(book):  # Jobs wait for this, however quick the machine.
        app.page.get_by_role("button", name="Analyse again").click()
        app.page.get_by_role("button", name="Cancel").click()
        app.see("The analysis was cancelled. Earlier results are unchanged.")

        app.page.get_by_role("button", name="Analyse again").click()
        app.see("Opening the book", "#job-bar")
        psutil.Process(active_jobs(store)[0].pid).kill()
        app.see("The analysis failed. The work was stopped from outside")
    app.open(f"/risk?book={book}&view=scores")
    app.see("The analysis failed")
    app.see("1 to 20 of 26")

    app.follow("Data")
    with store.lock(book):
        app.page.get_by_role("button", name="Analyse again").click()
        app.see("Cancel", "#job-bar")
        app.page.reload()
        app.page.get_by_role("link", name="Segments").click()
        app.see("Cancel", "#job-bar")
    app.see("Analysis finished")
    app.follow("Data")
    expect(app.page.locator("#runs tbody tr")).to_have_count(2)


def test_bad_files_name_their_cause(app, tmp_path):
    contents = {
        "empty.csv": b"",
        "scan.csv": b"%PDF-1.7\n\x00",
        "short.csv": b"client_id,date,merchant\nA,2025-01-20,X\n",
    }
    for name, content in contents.items():
        (tmp_path / name).write_bytes(content)
    app.open("/data?book=new")
    app.drop(*(tmp_path / name for name in contents))
    expect(app.page.locator("#drafts .error")).to_contain_text(["empty", "PDF", "amount"])
    expect(app.page.locator("#analyse")).to_be_hidden()
    for _ in contents:
        app.press("Remove")
    expect(app.page.locator("#drafts .card")).to_have_count(0)


def test_a_question_a_correction_an_owner_a_receipt_and_an_undo(app, tmp_path):
    rows = [(f"0{n}/0{n + 1}/2025", -n, -10 * n, "TESCO") for n in range(1, 9)] + [("", -36, -360, "Total")]
    app.open("/data?book=new")
    app.drop(write_statement(tmp_path / "statement.csv", rows, "Booked,Amount,Billed here,Shop"))
    expect(app.page.locator("#analyse")).to_be_disabled()
    app.page.locator(".question").get_by_role("button").first.click()
    app.see("36.00 out", "#drafts")

    app.page.get_by_text("Correct the columns").click()
    app.choose("Amount", "Billed here")
    app.see("360.00 out", "#drafts")
    app.choose("Whose file is this?", "A new client")
    app.fill("The new client’s id", "C9")
    app.analyse()

    app.page.get_by_text("8 of 9 rows kept").click()
    assert list(pd.read_csv(app.download("Download the rows left out")).line) == [10]
    app.press("Undo")
    app.see("Undone by")
    app.press("Restore")
    app.find_client("c9")
    app.see("Supermarket: 360 on 8 days")
