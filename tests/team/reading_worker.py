"""A real worker. It notes each file that it begins to read, and waits while the file `hold` exists."""

import os
import time

from dashboard.cli import app
from dashboard.settings import Settings
from pipeline import intake

read_in_full = intake.read_in_full


def read_when_let(*arguments):
    folder = Settings().clientlens_home.parent
    (folder / f"began-by-{os.getpgrp()}").touch()
    while (folder / "hold").exists():
        time.sleep(0.05)
    return read_in_full(*arguments)


intake.read_in_full = read_when_let
app(["worker", "--processes", "1"])
