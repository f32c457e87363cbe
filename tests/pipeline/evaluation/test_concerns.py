import pandas as pd
import pytest

from pipeline.core.errors import InputError
from pipeline.evaluation.concerns import (
    evaluate_concerns,
    evaluate_unplanted,
    flag_clients,
    payments_of,
    plant_and_flag,
)
from pipeline.evaluation.measures import agreement
from pipeline.services.runs.one_off import analyse_book, throwaway_book
from pipeline.simulation import Town, write_town


@pytest.fixture(scope="module")
def town(tmp_path_factory):
    return write_town(Town(200, seed=5), tmp_path_factory.mktemp("town"))[:1]


def test_concerns_beat_both_other_rules_in_a_town_with_accounts(town, tmp_path):
    rows = pd.read_csv(town[0], dtype=str)
    rows.assign(account="Current").to_csv(path := tmp_path / "accounts.csv", index=False)
    result = evaluate_concerns([path], [7])
    ours, *others = result.methods.values()
    assert ours.f1 > 0.94 and max(other.f1 for other in others) < 0.6
    assert (len(ours.recall_by_kind), len(ours.false_alarms)) == (9, 14)
    assert result.located > 0.97


def test_few_are_flagged_in_the_plain_town(town):
    result = evaluate_unplanted(town)
    assert result.clients == 200
    assert result.flagged["Concerns"] <= 0.01 and result.flagged["Crude own-past rule"] > 0.1


def test_a_short_file_is_refused(tmp_path):
    with pytest.raises(InputError, match="six months"):
        evaluate_concerns(write_town(Town(5, days=60), tmp_path)[:1], [0])


def test_lloyds_accounts_are_clear_until_harm_is_planted(shared):
    with throwaway_book([shared / "data/transactions/lloyds_vendors.csv.gz"]) as book:
        view = analyse_book(book)
        assert flag_clients(view)[0].Concerns.mean() < 0.003
        clients = plant_and_flag(book, payments_of(view), 301)
    assert agreement(clients.harmful, clients.Concerns).f1 >= 0.95


def test_few_are_flagged_in_a_book_with_changes_of_its_own(shared):
    assert (
        evaluate_unplanted([shared / "data/transactions/lloyds_categories.csv.gz"]).flagged["Concerns"]
        <= 0.095
    )
