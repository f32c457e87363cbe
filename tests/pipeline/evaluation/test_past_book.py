from datetime import timedelta

import pandas as pd
import pytest

from pipeline.concerns.sprees import seasons
from pipeline.core.sql import connect_for_steps
from pipeline.core.steps import make_table
from pipeline.evaluation.crude_rules import low_balance_in_run
from pipeline.evaluation.past_book import Flagged, PastBook, kinds_by_client
from pipeline.evaluation.past_coverage import PastCoverage
from pipeline.ledger import files as ledger_files
from pipeline.ledger.row_counts import count_rows, coverage_from
from pipeline.patterns import score
from pipeline.services.runs.one_off import analyse_book, throwaway_book
from pipeline.simulation.private_bank import PrivateBank, write_private_bank
from pipeline.views.run_tables import stored_run
from tests.books import day, weekly_shop, write_statement
from tests.pipeline.concerns.portfolio_book import TROUGH, book_of, buy, cash, opening, switch, write_files
from tests.portfolios import TODAY


@pytest.fixture(scope="module")
def bank(tmp_path_factory):
    transactions, table, _ = write_private_bank(PrivateBank(40), tmp_path_factory.mktemp("bank"))
    return transactions, table, pd.read_csv(transactions, dtype=str)


@pytest.fixture
def book_wide(monkeypatch):
    """So that a small book has seasons, a threshold of its own and several buckets."""
    monkeypatch.setattr(seasons, "SEASON_CLIENTS", 10)
    monkeypatch.setattr(score, "HEATMAPS_TO_CALIBRATE", 50)
    monkeypatch.setattr(ledger_files, "ROWS_PER_BUCKET", 30_000)


def everyone(view, **methods):
    keys = view.query("SELECT client FROM roster").client
    return pd.DataFrame(dict.fromkeys(Flagged._fields, True) | methods, keys)


def test_the_quick_way_equals_whole_runs(bank):
    transactions, table, rows = bank
    days = [pd.Timestamp(rows.date.max()).date() - timedelta(ago) for ago in (3, 45, 400)]
    with throwaway_book([transactions], [table]) as book:
        latest = analyse_book(book)
        past = PastBook(latest)
        quick = past.flag(dict.fromkeys(days, everyone(latest)))
        few = past.flag(dict.fromkeys(days, everyone(latest, concerns=False, low_balance=False)[::2]))
        thresholds = {each: past.measure(past.checkpoint_of(each)).threshold for each in days}
        for each, threshold in thresholds.items():
            run = analyse_book(book, as_of=each)
            high = run.query("SELECT client FROM scores WHERE score > $threshold", threshold=threshold)
            concerns = kinds_by_client(run.query("FROM concerns WHERE state = 'open'"))
            assert quick[each] == (concerns, set(high.client), set(low_balance_in_run(run)))
            assert few[each].above_threshold == set(high.client) & set(everyone(latest).index[::2])
    assert all(quick[days[0]])


@pytest.mark.parametrize("bank", [[], [("late", ago, -40, "TESCO STORES") for ago in range(0, 100, 3)]])
def test_portfolios_on_past_dates_equal_whole_runs(tmp_path, bank):
    portfolios = {
        "panic": [opening(), buy(TROUGH, "WORLD", -190_000)],
        "leveraged": [opening(), switch(50, "BOND", "TRIPLE", 60_000)],
        "late": [cash(60, "Deposit", 90_000), buy(60, "TRIPLE", 90_000)],
    }
    days = [TODAY - timedelta(ago) for ago in (10, 90, 300)]
    with book_of(write_files(tmp_path, portfolios, bank=bank)) as book:
        latest = analyse_book(book)
        quick = PastBook(latest).flag(dict.fromkeys(days, everyone(latest)))
        for each in days:
            whole = analyse_book(book, as_of=each).query("FROM concerns WHERE state = 'open'")
            assert quick[each].concerns == kinds_by_client(whole)
    assert [len(quick[each].concerns) for each in days] == [3, 1, 0]


def test_a_checkpoint_measures_what_a_whole_run_does(bank, book_wide):
    transactions, table, rows = bank
    with throwaway_book([transactions], [table]) as book:
        past = PastBook(analyse_book(book))
        checkpoint = past.checkpoint_of(pd.Timestamp(rows.date.max()).date())
        values = past.measure(checkpoint)
        run = analyse_book(book, as_of=checkpoint).spending
    assert (values.threshold, values.seasons.start) == (run.fresh_threshold, run.seasons.start)
    assert any(map(any, run.seasons.lifts.values()))
    for name, lifts in run.seasons.lifts.items():
        carried = values.seasons.lifts[name]
        assert carried[: len(lifts)] == lifts
        assert [carried[week - 52] for week in range(len(lifts), len(carried))] == carried[len(lifts) :] != []


def test_later_rows_change_nothing(bank, book_wide, tmp_path):
    transactions, table, rows = bank
    eve = pd.Timestamp(rows.date.max()).date() - timedelta(days=17)
    rows[rows.date <= str(eve)].to_csv(tmp_path / "cut.csv", index=False)

    def verdicts(path):
        with throwaway_book([path], [table]) as book:
            latest = analyse_book(book)
            ids, past = latest.query("FROM roster").set_index("client").client_id, PastBook(latest)
            flagged = past.flag({eve: everyone(latest)})[eve]
            concerns = {ids[key]: kinds for key, kinds in flagged.concerns.items()}
            return concerns, [set(ids[list(each)]) for each in flagged], past.measure(past.checkpoint_of(eve))

    whole = verdicts(transactions)
    assert whole == verdicts(tmp_path / "cut.csv")
    assert all(whole[1][:2])


def test_checkpoints_start_when_clients_can_be_scored(tmp_path):
    with throwaway_book([write_statement(tmp_path / "shop.csv", weekly_shop("a"))]) as book:
        past = PastBook(analyse_book(book))
    assert [past.checkpoint_of(day(each)) for each in (89, 90, 271, 272)] == list(
        map(day, (-92, 90, 90, 272))
    )


@pytest.mark.parametrize(("stopped", "flagged"), [(3, 3), (12, 0)])
def test_a_feed_that_was_missing_accounts_raises_no_absences(tmp_path, stopped, flagged):
    rows = [row for client in range(12) for row in weekly_shop(f"c{client}", days=range(0, 300, 7))]
    for client in range(12):
        pay_days = range(0, 200 if client < stopped else 300, 28)
        rows += [(f"c{client}", day(each), 2000, "ACME LTD SALARY") for each in pay_days]
    with throwaway_book([write_statement(tmp_path / "pay.csv", rows)]) as book:
        latest = analyse_book(book)
        assert len(PastBook(latest).flag({day(280): everyone(latest)})[day(280)].concerns) == flagged


def test_past_coverage_is_that_of_the_rows_until_then(tmp_path):
    extracts = {
        "first": {"a": range(0, 100, 7), "b": range(3, 100, 7), "c": range(50, 100, 2)},
        "second": {"a": range(100, 200, 7), "b": range(160, 200, 7), "d": range(120, 200, 7)},
        "own": {"e": range(30, 250, 20)},
    }
    paths = [
        write_statement(
            tmp_path / f"{name}.csv",
            [row for client, days in held.items() for row in weekly_shop(client, days=days)],
        )
        for name, held in extracts.items()
    ]
    with throwaway_book(paths) as book, connect_for_steps() as sql:
        files = stored_run(book.store, analyse_book(book).run).files
        past = PastCoverage(files)
        for each in map(day, (10, 60, 110, 150, 170, 260)):
            make_table(sql, "transactions", f"FROM {files.rows('transactions')} WHERE date <= '{each}'")
            assert past.on(each).bank.model_dump(exclude={"last_date"}) == coverage_from(
                [count_rows(sql)]
            ).model_dump(exclude={"last_date"})
        assert past.on(day(-1)) is past.on(day(600)) is None
