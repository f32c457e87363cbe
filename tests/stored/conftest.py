"""A test module names its release's folder as FILES."""

import subprocess
from zipfile import ZipFile

import pytest

from pipeline.services.opening import get_store


@pytest.fixture
def unpacked(request, tmp_path):
    ZipFile(request.module.FILES / "folder.zip").extractall(tmp_path / "released")
    return tmp_path / "released"


@pytest.fixture(params=["folder", "backup"])
def released(request, unpacked, either_database, run_command, monkeypatch, tmp_path):
    monkeypatch.setenv("DATABASE_URL", either_database)
    if request.param == "backup":
        monkeypatch.setenv("CLIENTLENS_HOME", str(tmp_path / "restored"))
        assert run_command("restore", request.module.FILES / "backup.zip").exit_code == 0
    else:
        monkeypatch.setenv("CLIENTLENS_HOME", str(unpacked / "home"))
        if either_database:
            (unpacked / "home/records.db").unlink()
            load = ["psql", "--quiet", "-v", "ON_ERROR_STOP=1", "-f", unpacked / "postgresql.sql"]
            subprocess.run([*load, either_database], check=True, capture_output=True)
    yield (store := get_store())
    store.close()
