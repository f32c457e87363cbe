"""A real worker. It notes each file that it begins to read, and waits while the file `hold` exists."""

import os
import time

from dashboard.cli import app
from dashboard.settings import Settings
from pipeline import intake

read_file = intake.read_file


def read_when_let(*arguments):
    folder = Settings().clientlens_home.parent
    (folder / f"began-by-{os.getpgrp()}").touch()
    while (folder / "hold").exists():
        time.sleep(0.05)
    return read_file(*arguments)


intake.read_file = read_when_let
app(["worker", "--processes", "1"])
