import re
from pathlib import Path

from typer.main import get_command

from dashboard.cli import app
from dashboard.settings import Settings

ROOT = Path(__file__).parents[1]
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("pipeline/**/README.md")]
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
