"""Find Chromium for the browser tests. Run as a program, install it if there is none."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

NAMES = [
    "chromium-headless-shell",  # It draws no windows or toolbars, which cost more than the pages do.
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
]
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-sync"]
QUICK = [
    "--disable-smooth-scrolling",
    "--disable-gpu-compositing",  # Without a graphics card, it is imitated slowly.
    "--disable-gpu-rasterization",
    "--process-per-site",  # A new tab finds the scripts compiled.
]


def find(playwright):
    candidates = [os.environ.get("CHROMIUM", ""), *NAMES, playwright.chromium.executable_path]
    return next(filter(None, map(shutil.which, candidates)), None)


def launch(playwright):
    return playwright.chromium.launch(executable_path=find(playwright), args=QUIET + QUICK)


def install():
    release = Path("/etc/os-release")
    if release.exists() and "ID=debian" in release.read_text().split() and os.geteuid() == 0:
        subprocess.run(["apt-get", "update", "-qq"], check=True)
        subprocess.run(["apt-get", "install", "-qq", "--no-install-recommends", NAMES[0]], check=True)
    else:
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)


if __name__ == "__main__":
    with sync_playwright() as running:
        if not find(running):
            install()
