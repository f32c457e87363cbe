import re
import shlex
from pathlib import Path

import pandas as pd
import pytest
from typer.main import get_command

from dashboard.cli import app
from dashboard.settings import Settings

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
MANUAL = (ROOT / "docs/command-line.md").read_text(encoding="utf-8")


def commands(command, name="clientlens"):
    below = getattr(command, "commands", {})
    return [full for part, each in below.items() for full in commands(each, f"{name} {part}")] or [name]


def test_the_manual_has_every_command_and_setting():
    names = [*commands(get_command(app)), *(name.upper() for name in Settings.model_fields)]
    assert [name for name in names if f"`{name}" not in MANUAL] == []


def test_every_link_leads_somewhere():
    for page in PAGES:
        for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
            target = page.parent / path if path else page
            assert target.exists(), f"{page.name}: {path}"
            if anchor:
                headings = re.findall(r"^#+ (.+)", target.read_text(encoding="utf-8").lower(), re.MULTILINE)
                assert anchor in [re.sub("[',]", "", heading).replace(" ", "-") for heading in headings], (
                    f"{page.name}: {anchor}"
                )


@pytest.mark.parametrize(
    "page", [page for page in PAGES if "```python" in page.read_text()], ids=lambda page: page.name
)
def test_the_python_examples_run(page, store, run_command, town_files, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    transactions, clients = town_files
    rows = transactions.read_text().replace("SIM-000001", "C-2041")
    Path("payments.csv").write_text(rows)
    frame = pd.read_csv(clients).replace("SIM-000001", "C-2041")
    features = frame.set_index("client_id").select_dtypes("number")
    if "open_book" in page.read_text():
        run_command("import", "payments.csv", "--book", "Clients")
    given = {"frame": frame, "features": features, "new_features": features[5:]}
    for example in re.findall(r"```python\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL):
        exec(example, given)


def test_the_command_examples_parse():
    blocks = (
        block for page in PAGES for block in re.findall(r"```sh\n(.*?)```", page.read_text(), re.DOTALL)
    )
    lines = re.findall(r"^(?:.venv/bin/)?clientlens (.+)", "".join(blocks).replace("\\\n", ""), re.MULTILINE)
    assert len(lines) > 5
    for line in lines:
        command, words = get_command(app), shlex.split(line, comments=True)
        while hasattr(command, "commands"):
            command = command.commands[words.pop(0)]
        known = {name for each in command.params for name in (*each.opts, *each.secondary_opts)}
        assert {word for word in words if word.startswith("--")} <= known, line
