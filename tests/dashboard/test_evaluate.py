from pipeline.evaluation.findings import (
    CategoryFigures,
    ConcernFigures,
    NetworkFigures,
    OutcomeFigures,
    StudyFigures,
    Unplanted,
)
from tests.books import day, weekly_shop, write_statement


def evaluate(clientlens, folder, figures, *arguments):
    result = clientlens("evaluate", *arguments, "--out", folder / "figures.json")
    assert result.exit_code == 0
    return figures.model_validate_json((folder / "figures.json").read_bytes()), result.stdout


def test_the_network_is_measured_on_a_book(clientlens, town_files, tmp_path):
    figures, printed = evaluate(clientlens, tmp_path, NetworkFigures, "network", town_files[0])
    assert (figures.files, figures.clients) == ([town_files[0].name], 60)
    assert figures.f1 >= 0.995
    assert f"{figures.f1:.4f}" in printed
    assert "rule-made" in printed


def test_a_quick_study_of_the_town_has_every_part(clientlens, tmp_path):
    study, printed = evaluate(clientlens, tmp_path, StudyFigures, "study", "--quick")
    assert [len(runs.f1s) for table in (study.on_heatmaps, study.on_vectors) for runs in table.values()] == [
        1,
        2,
        2,
    ] * 2
    assert study.cross_validation.median > 0.74
    assert len(study.losses) == 5
    assert all(curve.training[-1] < curve.training[0] for curve in study.losses.values())
    everything, tetris, others = study.scores.values()
    assert sum(everything.counts) == sum(tetris.counts + others.counts) == study.test_heatmaps
    assert tetris.mean > others.mean
    assert all(figure in printed for figure in ("0.9430", "0.2570", "0.948", "200,000", "measures harm"))


def test_a_study_of_too_few_clients_is_refused(clientlens, tmp_path):
    result = clientlens("evaluate", "study", write_statement(tmp_path / "one.csv", weekly_shop("A")))
    assert result.exit_code == 2
    assert "needs 10 clients" in result.stderr


def test_concerns_are_measured_with_and_without_planting(clientlens, town_files, tmp_path):
    planted, printed = evaluate(clientlens, tmp_path, ConcernFigures, "concerns", town_files[0], "--seed", 1)
    assert (planted.seeds, planted.harmed) == ([1], 12)
    assert f"{planted.methods['Concerns'].f1:.4f}" in printed
    plain, printed = evaluate(clientlens, tmp_path, Unplanted, "concerns", town_files[0], "--no-plant")
    assert plain.clients == 60
    assert "Crude own-past rule" in printed


def test_categories_are_measured_on_descriptors_and_payments(clientlens, town_files, tmp_path):
    descriptors, accepted = tmp_path / "descriptors.csv", tmp_path / "accepted.csv"
    descriptors.write_text("descriptor,mcc\nTESCO,5411\nPRIMARK,5411\n")
    accepted.write_text("first_mcc,last_mcc,accepted\n5411,5411,Supermarket\n")
    options = "--descriptors", descriptors, "--accepted", accepted, "--transactions", town_files[0]
    figures, printed = evaluate(clientlens, tmp_path, CategoryFigures, "categories", *options)
    assert figures.descriptors["all"].right == 0.5
    assert f"{figures.payments.named:,}" in printed
    assert clientlens("evaluate", "categories", "--descriptors", descriptors).exit_code == 2


def test_a_backtest_reads_as_asked_and_lists_its_clients(clientlens, tmp_path):
    rows = [
        *weekly_shop("A"),
        *weekly_shop("B"),
        *[("A", day(n), -400 - n, "BET365") for n in range(250, 270)],
    ]
    history = write_statement(tmp_path / "history.csv", rows, "ref,date,amount,merchant")
    known = write_statement(tmp_path / "known.csv", [("A", "=debt"), ("B", 0)], "client_id,outcome")
    options = "--outcomes", known, "--column", "client=ref", "--weeks", 0, "--who", tmp_path / "who.csv"
    figures, printed = evaluate(clientlens, tmp_path, OutcomeFigures, "outcomes", history, *options)
    assert figures.methods["Concerns"].found.clients == 1
    assert "1 of 1 (21% to 100%)" in printed
    assert "'=debt" in (listed := (tmp_path / "who.csv").read_text()) and "Heavy gambling" in listed
