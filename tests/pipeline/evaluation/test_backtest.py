from datetime import timedelta

import pandas as pd
import pytest

from pipeline.concerns.model import Kind
from pipeline.core.errors import InputError
from pipeline.evaluation.backtest import evaluate_outcomes
from pipeline.evaluation.known_outcomes import read_outcomes
from pipeline.evaluation.measures import share_of
from tests.books import day, weekly_shop, write_statement
from tests.pipeline.concerns.portfolio_book import TROUGH, buy, opening, write_files
from tests.portfolios import TODAY


def bets(client, first):
    return [(client, day(number), -300 - number, "BET365") for number in range(first, 280, 3)]


def outcomes(folder, *rows, header="client_id,outcome,date"):
    return write_statement(folder / "outcomes.csv", rows, header)


@pytest.fixture
def history(tmp_path):
    rows = [row for client in ("early", "eve", "late", "alarm", "fine") for row in weekly_shop(client)]
    rows += [*bets("early", 180), *bets("eve", 249), *bets("late", 250), *bets("alarm", 200)]
    return [write_statement(tmp_path / "history.csv", rows)]


def test_only_what_came_before_an_outcome_counts(history, tmp_path):
    known = [(client, "debt", day(250)) for client in ("early", "eve", "late", "stranger")]
    figures, clients = evaluate_outcomes(history, outcomes(tmp_path, *known))
    weeks = clients.set_index("client_id")["Concerns: weeks before"]
    assert weeks.dropna().to_dict() == {"alarm": 0, "early": 7, "eve": 0}
    own = figures.methods["Concerns"]
    assert (own.found.clients, own.found.of, own.false_alarms.clients, own.false_alarms.of) == (2, 3, 1, 2)
    assert figures.by_concern == {"Heavy gambling": own}
    assert figures.by_outcome["debt"]["Concerns"] == own.found
    assert (figures.without_history, figures.unlisted, figures.undated) == (1, 0, 0)


def test_a_table_that_lists_the_unharmed_leaves_out_the_unlisted(history, tmp_path):
    known = outcomes(tmp_path, ("late", "default", ""), ("alarm", "Repaid", day(190)), ("fine", 1, day(0)))
    figures, _ = evaluate_outcomes(history, known, no_harm=["repaid"], weeks=0)
    own = figures.methods["Concerns"]
    assert (own.found.clients, own.found.of, own.false_alarms.clients, own.false_alarms.of) == (1, 1, 0, 1)
    assert (figures.without_history, figures.unlisted, figures.undated) == (1, 2, 1)


def test_a_clients_first_harm_counts(tmp_path):
    rows = [("007", 0, ""), ("007", "debt", "2025-06-01"), ("007", "loss", "2025-03-01")]
    known = read_outcomes(outcomes(tmp_path, *rows, header="Client ID,Outcome,Date"))
    assert list(known.itertuples()) == [("007", "loss", pd.Timestamp("2025-03-01"), True)]


@pytest.mark.parametrize(
    ("header", "rows", "message"),
    [
        ("client_id,outcome", [], "Its ids must be"),
        ("client_id,result", [("late", 1)], "client_id and outcome"),
        ("client_id,outcome,date", [("late", 1, "2025-03-01"), ("eve", 1, "soon")], "Line 3"),
        ("client_id,outcome,date", [("late", 1, "03/04/2025")], "the day or the month"),
        ("client_id,outcome", [("stranger", 1), ("fine", 0)], "Its ids must be"),
        (
            "client_id,outcome",
            [(each, 1) for each in ("early", "eve", "late", "alarm", "fine")],
            "false alarms",
        ),
    ],
)
def test_outcomes_that_cannot_be_used_are_refused(history, tmp_path, header, rows, message):
    with pytest.raises(InputError, match=message):
        evaluate_outcomes(history, outcomes(tmp_path, *rows, header=header))


def test_intervals_are_wilsons():
    assert share_of(pd.Series(range(38)) < 16).interval == pytest.approx((0.279, 0.578), abs=0.001)


def test_real_borrowers_who_defaulted_are_found(shared):
    folder = shared / "data/berka"
    figures, _ = evaluate_outcomes([folder / "transactions.csv"], folder / "outcomes.csv", weeks=0)
    own = figures.methods["Concerns"]
    assert (own.found.of, own.false_alarms.of) == (38, 303)
    assert own.found.clients >= 15 and own.false_alarms.clients <= 15


def test_a_book_with_no_bank_files_is_followed_back(tmp_path):
    files = write_files(tmp_path, {"panic": [opening(), buy(TROUGH, "WORLD", -190_000)], "calm": [opening()]})
    known = outcomes(tmp_path, ("panic", "complaint", TODAY - timedelta(20)))
    figures, clients = evaluate_outcomes(
        files["activity"], known, holdings=files["holdings"], prices=files["prices"]
    )
    assert clients.concerns.tolist() == ["", Kind.SOLD_IN_A_FALL]
    assert 9 <= figures.leads["Concerns"].median <= 14
