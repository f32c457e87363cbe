"""A real worker, but with small buckets. Each notes who began it, and waits while the file `hold` exists."""

import os
import time

from dashboard.cli import app
from dashboard.settings import Settings
from pipeline.ledger import files
from pipeline.run.buckets import Buckets

files.ROWS_PER_BUCKET = 4000
do = Buckets.do


def do_when_let(self, step, bucket):
    folder = Settings().clientlens_home.parent
    (folder / f"began-{step}-{bucket}-by-{os.getpgrp()}").touch()
    while step == "score" and (folder / "hold").exists():
        time.sleep(0.05)
    do(self, step, bucket)


Buckets.do = do_when_let
app(["worker", "--processes", "1"])
