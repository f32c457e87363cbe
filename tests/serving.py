"""A real server in its own process, on a free port."""

import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager

from pipeline.services.jobs import active_jobs
from pipeline.store.home import Store


def eventually(holds):
    deadline = time.monotonic() + 600
    while not holds():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.1)


@contextmanager
def serving(home, command=(sys.executable, "-m", "dashboard"), cwd=None, port=0, kill=False):
    """Yields its address. Its output goes to server.log, beside the data folder. With `kill`, its jobs die with it."""
    with socket.create_server(("127.0.0.1", port)) as probe:
        port = probe.getsockname()[1]
    log = home.parent / "server.log"
    with log.open("w") as output:
        server = subprocess.Popen(
            [*command, "serve", "--port", str(port)],
            env=os.environ | {"CLIENTLENS_HOME": str(home)},
            stdout=output,
            stderr=output,
            cwd=cwd,
            start_new_session=kill,
        )
    try:
        eventually(lambda: "is ready at" in log.read_text() or server.poll() is not None)
        assert server.poll() is None, log.read_text()
        yield f"http://127.0.0.1:{port}"
    finally:
        if kill:
            os.killpg(server.pid, signal.SIGKILL)
        server.terminate()
        server.wait()


def wait_for_demo(home):
    store = Store(home)
    eventually(lambda: not active_jobs(store))
