"""One run on one Celery worker, and then on two. Each has a single process.

.ci/with-services python -m benchmarks.workers [CLIENTS]
"""

import os
import secrets
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.book import town_files
from benchmarks.pages import clientlens
from pipeline.services.admin.users import add_user
from pipeline.services.jobs import active_jobs, enqueue, latest_job
from pipeline.services.opening import get_store
from pipeline.store.kinds import JobStatus, Role, Task
from pipeline.views.books import list_books


def main(clients: int, folder: Path) -> None:
    home = folder / "home"
    os.environ.update(
        CLIENTLENS_HOME=str(home),
        DATABASE_URL=os.environ["TEST_DATABASE_URL"],
        REDIS_URL=os.environ["TEST_REDIS_URL"],
        SECRET_KEY=secrets.token_hex(),
    )
    add_user(store := get_store(), "admin", Role.ADMIN, None, None, "benchmark")
    files = town_files(folder, clients)
    for name in ("First", "Second"):  # A second run of one book would reuse the first's results.
        clientlens(home, "import", *files, "--book", name, "--no-analyse").wait()
    workers, seconds = [], []
    try:
        for book in list_books(store):
            workers.append(clientlens(home, "worker", "--processes", 1))
            time.sleep(8)  # To start.
            enqueue(store, Task.ANALYSE, book.id, "benchmark", manager=None)
            while active_jobs(store)[0].status == JobStatus.QUEUED:
                time.sleep(0.1)
            start = time.perf_counter()
            while active_jobs(store):
                time.sleep(0.2)
            seconds.append(time.perf_counter() - start)
            assert latest_job(store, [Task.ANALYSE], book.id).status == JobStatus.DONE
    finally:
        for worker in workers:
            worker.terminate()
            worker.wait()
    print(f"One worker {seconds[0]:.1f} s, two {seconds[1]:.1f} s: {seconds[0] / seconds[1]:.2f} × as fast")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(int(sys.argv[1]) if len(sys.argv) > 1 else 30_000, Path(scratch))
