import ast
import re
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[1]


def test_the_web_process_imports_no_heavy_analysis_library(store):
    program = "import sys; from dashboard.app import create_app; create_app(); print(*sys.modules)"
    modules = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, check=True
    ).stdout
    assert not {"keras", "jax", "sklearn"} & set(modules.split())


def test_the_dashboard_opens_no_session_and_writes_no_sql():
    for path in [*(ROOT / "dashboard").rglob("*.py"), *(ROOT / "clientlens").rglob("*.py")]:
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
                assert node.func.attr not in ("transaction", "query", "records", "execute", "sql"), path
            if isinstance(node, ast.Constant) and isinstance(node.value, str):
                assert not re.search(r"\b(SELECT|FROM|WHERE) ", node.value), path


def test_every_imported_library_is_declared():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    extras = project["optional-dependencies"]
    wanted = [*project["dependencies"], *extras["train"], *extras["team"]]
    declared = {canonicalize_name(Requirement(each).name) for each in wanted}
    ours, providers = ("clientlens", "dashboard", "pipeline"), packages_distributions()
    for path in (path for folder in ours for path in (ROOT / folder).rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            names = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
            names += [node.module] if isinstance(node, ast.ImportFrom) else []
            for name in {name.partition(".")[0] for name in names} - {*sys.stdlib_module_names, *ours}:
                assert declared & set(map(canonicalize_name, providers[name])), f"{path}: {name}"


def test_an_analysts_own_pipeline_file_is_named_and_never_run(tmp_path):
    (tmp_path / "pipeline.py").write_text("print('theirs')")
    program = f"import sys; sys.path.append({str(ROOT)!r}); import clientlens"
    ran = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, cwd=tmp_path)
    assert ran.stdout == "" and "pipeline.py hides ClientLens's own" in ran.stderr.splitlines()[-1]
