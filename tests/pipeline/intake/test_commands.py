"""Reading through the commands and the API."""

import json
from pathlib import Path

import pytest

import clientlens
from pipeline.core.errors import InputError
from tests.pipeline.intake.test_proof import history, written

MORE = Path(__file__).parent / "more"


@pytest.mark.parametrize(("number", "proof"), [(41, "holds"), (59, "fails"), (51, "none")])
def test_inspect_gives_the_proof(run_command, number, proof):
    assert (
        json.loads(run_command("inspect", next(MORE.glob(f"{number}_*")), "--json").stdout)["proof"] == proof
    )


def test_inspect_reads_a_lone_header_as_no_rows(run_command, tmp_path):
    (path := tmp_path / "dormant.csv").write_text("Date,Amount\n")
    assert json.loads(run_command("inspect", path, "--json").stdout)["receipt"]["rows_in"] == 0


def test_a_failing_file_is_refused_unless_accepted_however_small_the_gap(tmp_path):
    rows, path = history(1, 600), tmp_path / "gap.csv"
    path.write_text(written(rows[280:301] + rows[302:320]))
    with pytest.raises(InputError, match=r"Does not add up.*--accept-unproved"):
        clientlens.analyse(path)
    with pytest.warns(UserWarning, match="Does not add up"):
        assert len(clientlens.analyse(path, accept_unproved=True).scores)
    path.write_text(written(rows[:301] + rows[302:]))
    with pytest.raises(InputError, match="Does not add up"):
        clientlens.analyse(path)


def test_rates_come_from_a_file(run_command, tmp_path):
    (rates := tmp_path / "rates.csv").write_text("date,currency,rate\n2025-01-01,EUR,0.8\n")
    (path := tmp_path / "abroad.csv").write_text("date,amount\n2025-03-14,€10.00\n")
    shown = json.loads(run_command("inspect", path, "--json", "--currency", "GBP", "--rates", rates).stdout)
    assert shown["clients"]["abroad"]["spend"] == 8
