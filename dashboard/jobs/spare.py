"""Keep one worker process loaded and waiting, since loading takes longer than a small analysis.

It holds no client data while it waits, and ends with its work, as any other does.
"""

import multiprocessing
import threading
from contextlib import suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess

from dashboard.commands.tuning import tune_process
from dashboard.jobs.runner import load_analysis, work

_spares: list[tuple[BaseProcess, Connection]] = []  # At most one.


def start_spare() -> None:
    theirs, ours = multiprocessing.Pipe(duplex=False)
    worker = multiprocessing.get_context("spawn").Process(
        target=_work_when_called, args=[theirs], daemon=True
    )
    with theirs:
        worker.start()
    _spares.append((worker, ours))


def call_spare() -> bool:
    """Set it to work. False if there is none, or it was killed while it waited."""
    try:
        worker, pipe = _spares.pop()
        threading.Thread(target=_replace, args=[worker], daemon=True).start()
        with pipe:
            pipe.send(None)
    except (IndexError, BrokenPipeError):
        return False
    return True


def _replace(worker: BaseProcess) -> None:
    """Once it has ended, so that loading takes no time from its work."""
    worker.join()
    start_spare()


def _work_when_called(pipe: Connection) -> None:
    with suppress(EOFError, KeyboardInterrupt):  # The server has stopped.
        tune_process()
        load_analysis()
        pipe.recv()
        work()
