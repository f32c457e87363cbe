"""`clientlens`, with one worker for all of a server's jobs. Loading a new one takes longer than a test's job."""

import multiprocessing
import sys
import threading
from contextlib import contextmanager, suppress

from dashboard.commands.tuning import tune_process
from dashboard.jobs import spare
from dashboard.jobs.runner import work
from tests.serving import serving


@contextmanager
def serving_quickly(home):
    with serving(home, (sys.executable, "-m", "tests.browser.server")) as address:
        yield address
    log = (home.parent / "server.log").read_text()
    assert "File " not in log, f"the server logged a failure:\n{log}"


def work_when_called(calls):
    tune_process()
    with suppress(EOFError):  # The server has stopped.
        while True:
            calls.recv()
            work()


def keep_a_worker(calls):
    """From the first job on. Cancelling a job ends its worker."""
    while calls.poll(None):
        worker = multiprocessing.get_context("spawn").Process(
            target=work_when_called, args=[calls], daemon=True
        )
        worker.start()
        worker.join()


if __name__ == "__main__":
    from dashboard.cli import app

    theirs, ours = multiprocessing.Pipe(duplex=False)
    spare.start_spare = threading.Thread(target=keep_a_worker, args=[theirs], daemon=True).start
    spare.call_spare = lambda: ours.send(None) or True
    app(prog_name="clientlens")
