"""The examples of today's manual, and of the released one, run as they are written."""

import re
import shlex
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pandas as pd
import pytest
from typer.main import get_command

from dashboard.cli import app
from pipeline.patterns.network import SHIPPED_WEIGHTS
from tests.test_docs import PAGES, ROOT

MANUALS = {"today": sorted(PAGES), "released": [ROOT / "tests/stored/released-examples.md"]}
# These never end, or train networks for minutes. Their own tests run them in small.
ONLY_PARSED = ("worker", "train", "evaluate study")
FILES = {
    "outcomes.csv": "client_id,outcome\nC-2041,fraud\n",
    "toronto_descriptors.csv": "descriptor,mcc\nTIM HORTONS #12,5814\nSHOPPERS DRUG MART,5912\n",
    "accepted_by_mcc.csv": "first_mcc,last_mcc,accepted\n5814,5912,Cafe|Personal care\n",
    "activity.csv": "client_id,date,type,security,quantity,price,amount\n"
    "C-2041,2026-11-02,Buy,World Equity Fund,10,50,-500\n",
    "platform.csv": "client_id,date,type,security,quantity,price,amount\n"
    "C-2041,2026-11-03,Buy,World Equity Fund,1,50,-50\nC-2041,2026-11-03,Platform Q7,,,,-5\n",
    "positions.csv": "client_id,date,security,quantity,price,value\nC-2041,2026-11-27,World Equity Fund,10,51,510\n",
}


def examples(manual, language):
    text = "".join(page.read_text(encoding="utf-8") for page in MANUALS[manual])
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


@pytest.fixture
def clients(clientlens, town_files, tmp_path, monkeypatch):
    """A folder with the files that the examples name, and their book. Gives the client table."""
    monkeypatch.chdir(tmp_path)
    ids = {"SIM-000001": "C-2041", "SIM-000002": "C-417", "SIM-000003": "C-0417"}
    rows, clients = (pd.read_csv(path).replace(ids) for path in town_files)
    clients = clients[:20]
    rows = rows[rows.client_id.isin(clients.client_id)]
    rows["account"] = rows.groupby("client_id", sort=False).ngroup() + 12345675
    for folder in ("feeds", "backups"):
        Path(folder).mkdir()
    for name in ("payments.csv", "history.csv", "feeds/transactions-1.csv"):
        rows.to_csv(name, index=False)
    for name in ("clients.csv", "feeds/clients.csv"):
        clients.to_csv(name, index=False)
    clients.to_excel("clients.xlsx", index=False)
    with closing(sqlite3.connect("source.db")) as source:
        rows[-50:].assign(id=range(50), balance=None).to_sql("payments", source)
    for name, text in FILES.items():
        Path(name).write_text(text)
    shutil.copy(SHIPPED_WEIGHTS, "own.npz")
    monkeypatch.setenv("CLIENTLENS_SOURCE_URL", "sqlite:///source.db")
    monkeypatch.setenv("CLIENTLENS_URL", "https://clientlens.example")
    monkeypatch.setenv("CLIENTLENS_SMTP_FROM", "clientlens@firm.example")
    monkeypatch.setenv("SECRET_KEY", "s3cret" * 6)
    assert clientlens("import", "payments.csv", "--book", "Clients").exit_code == 0
    first = "first@firm.example"
    assert clientlens("users", "add", first, "--role", "admin", "--sso", "--email", first).exit_code == 0
    return clients


@pytest.mark.parametrize("manual", MANUALS)
def test_the_examples_run(manual, clients, clientlens):
    features = clients.set_index("client_id").select_dtypes("number")
    given = {"frame": clients, "features": features, "new_features": features[5:]}
    programs = examples(manual, "python")
    assert len(programs) >= 3
    for program in programs:
        exec(program, given)

    script = "".join(examples(manual, "sh")).replace("\\\n", "")
    lines = re.findall(r"^(?:.venv/bin/)?clientlens (.+)", script, re.MULTILINE)
    commands = dict.fromkeys(tuple(shlex.split(line, comments=True)) for line in lines)
    assert len(commands) > 15
    for words in commands:
        if " ".join(words).startswith(ONLY_PARSED):
            assert {word for word in words if word.startswith("--")} <= options_of(words), words
            continue
        here = [word.removeprefix("/").replace("*", "1") for word in words]
        done = clientlens(*here, input="a long enough password\n" * 2 if "users" in words else "y\n")
        assert done.exit_code == 0, (words, done.output)


def options_of(words):
    command = get_command(app)
    for word in words:
        command = command.commands[word] if hasattr(command, "commands") else command
    return {name for each in command.params for name in (*each.opts, *each.secondary_opts)}
