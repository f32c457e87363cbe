"""Set the process up for work on columns. Only a command does this: a notebook's process is not ours."""

import atexit
import gc
import sys


def tune_process() -> None:
    # At Python's 700, collecting takes a sixth of loading libraries and reading text.
    gc.set_threshold(20_000)
    # A thread that comes back from DuckDB would otherwise wait 5 ms for one that is reading payees' names.
    sys.setswitchinterval(0.0003)
    atexit.register(gc.freeze)  # Or leaving takes most of a second, to collect what is about to go anyway.
