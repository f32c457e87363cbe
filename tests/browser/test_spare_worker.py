import psutil

from pipeline.services.jobs import latest_job
from tests.books import weekly_shop, write_statement
from tests.browser.driver import Driver
from tests.serving import eventually, serving


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_a_waiting_worker_takes_the_job_and_is_replaced_even_if_it_was_killed(browser, own_store, tmp_path):
    store = own_store
    with browser.new_context() as context, serving(store.home) as address:
        (server,) = (each for each in psutil.Process().children() if address.split(":")[-1] in each.cmdline())

        def workers():
            return [
                each
                for each in server.children()
                if "spawn_main" in " ".join(each.as_dict()["cmdline"] or [])
            ]

        app, (first,) = Driver(context.new_page(), address), workers()
        book = app.new_book("Spare", write_statement(tmp_path / "rows.csv", weekly_shop("A")))
        assert latest_job(store, ["analyse"], book).pid == first.pid

        eventually(lambda: len(workers()) == 1 and first not in workers())
        (second,) = workers()
        second.kill()
        eventually(lambda: has_ended(second))
        app.page.get_by_role("button", name="Analyse again").click()
        app.wait_for_analysis()
        job = latest_job(store, ["analyse"], book)
        assert job.status == "done" and job.pid not in (first.pid, second.pid)
        left = workers()
    assert left
    eventually(lambda: all(map(has_ended, left)))
    assert "Traceback" not in (tmp_path / "server.log").read_text()
