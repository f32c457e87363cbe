import subprocess
import sys
from pathlib import Path

from pipeline.evaluation.published import load_categories, load_concerns, load_networks, load_study
from pipeline.patterns.network import model_id


def manual(page):
    return (Path(__file__).parents[3] / "docs" / page).read_text(encoding="utf-8")


def test_the_network_that_was_measured_is_the_one_that_ships():
    assert [figures.model for figures in load_networks()] == [model_id()] * 2


def test_the_docs_give_the_figures_that_ship():
    study, page = load_study(), manual("quality.md")
    assert not study.quick
    for name, runs in (*study.on_heatmaps.items(), *study.on_vectors.items()):
        assert f"| {name} | {runs.mean:.3f} |" in page
    assert f"{study.cross_validation.median:.3f}" in page
    assert all(f"{figures.f1:.4f}" in page for figures in load_networks())
    assert f"{load_concerns().methods['Concerns'].f1:.3f}" in manual("quality.md")
    assert f"{load_categories().descriptors['held-out'].right:.1%}" in manual("quality.md")


def test_the_figures_load_without_any_analysis_library():
    program = "import sys, pipeline.evaluation.published; print(*sys.modules)"
    modules = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, check=True
    ).stdout
    assert not {"keras", "sklearn", "numpy", "pandas"} & set(modules.split())
