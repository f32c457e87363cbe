import pandas as pd
import pytest

from pipeline.services.admin.policy import change_policy, current_policy
from pipeline.services.casework.segments import save_selection
from pipeline.services.runs.previews import preview_policy
from pipeline.views.details import detail_code
from pipeline.views.risk import RiskFilter, RiskTable, clients_scored, risk_rows
from pipeline.views.risk_grid import grid_page
from pipeline.views.segments import dots, segment_totals
from pipeline.views.small_heatmaps import row_heatmaps
from pipeline.views.worklist import clients_to_call
from tests.books import casino_nights, day, key_of, weekly_shop
from tests.copies import filled_once

TO_SOMEONE = "Money going to someone"


@pytest.fixture
@filled_once
def view(desk):
    """A gambler, a giver, a daily shopper and a daily coffee, among steady clients."""
    clients = ["Gambler", "Giver", "Shopper", "Coffee", *(f"N{n}" for n in range(8))]
    rows = [row for client in clients for row in weekly_shop(client)]
    rows += [(client, day(n), 4000, "ACME LTD SALARY") for client in clients for n in range(0, 280, 28)]
    rows += casino_nights("Gambler", [250, 252, 255], 3000) + weekly_shop("Shopper", 90, range(280))
    rows += [("Coffee", day(n), -9, "COSTA COFFEE") for n in range(280)]
    rows += [("Giver", day(n), -3900, "FPO MR JOHN SMITH") for n in range(220, 275, 9)]
    desk.add(rows)
    table = [
        (client, 1000 + 9000 * (n % 2) + n, "North" if n else "South") for n, client in enumerate(clients)
    ]
    desk.add(table, "client_id,aum,region")
    return desk.run()


def listed(view, **filters):
    return pd.concat(risk_rows(view, RiskFilter(**filters)))


def test_concerns_of_any_kind_come_first_and_everyday_habits_after_the_rest(view):
    first = RiskTable(view, RiskFilter()).page(4, 0)
    standings = list(zip(first.client_id, first.category, first.status, strict=True))
    assert set(standings[:2]) == {("Giver", TO_SOMEONE, "Concern"), ("Gambler", "Gambling", "Concern")}
    assert standings[2:] == [("Coffee", "Cafe", "Habit"), ("Shopper", "Supermarket", "Habit")]
    assert first.score.iloc[3] > first.score.iloc[2]
    for row, drawn in zip(first.itertuples(), row_heatmaps(view, first), strict=True):
        spent = drawn.days.total
        assert spent.sum() == pytest.approx(row.spend)
        assert spent[drawn.in_concern].sum() == pytest.approx(row.spend if row.status == "Concern" else 0)
        # A payee's heatmap is scored just as the run scores a category's.
        assert 0 < drawn.score < 1 and (row.category == TO_SOMEONE or drawn.score == pytest.approx(row.score))

    grid = grid_page(view, RiskFilter(), 3, 0)
    assert set(grid.client_id.unique()[:2]) == {"Giver", "Gambler"} and grid.client_id.iloc[-1] == "Coffee"
    assert grid_page(view, RiskFilter(sort="-Supermarket"), 1, 0).client_id.iloc[0] == "Shopper"
    assert set(grid_page(view, RiskFilter(category="Cafe"), 9, 0).category) == {"Cafe", "Supermarket"}


def test_only_concerns_and_large_habits_of_choice_stand_out(desk, view):
    def standing_out(view):
        return set(listed(view, standing_out=True).client_id)

    assert standing_out(view) == {"Giver", "Gambler", "Coffee"}
    desk.add([("Coffee", day(n), -3000, "THAMES WATER") for n in range(0, 280, 28)])
    assert standing_out(later := desk.run()) == {"Giver", "Gambler"}
    assert "Coffee" in set(listed(later, status="Habit").client_id)


def test_the_totals_count_only_the_clients_who_are_picked_or_filtered(desk, view):
    picked = save_selection(desk.store, desk.id, [key_of(view, each) for each in ("Giver", "N1")], "tester")
    for chosen, expected in [
        (RiskFilter(), (12, 2, 2)),
        (RiskFilter(selection=picked), (2, 1, 0)),
        (RiskFilter(detail=detail_code("region", "South")), (1, 1, 0)),
    ]:
        totals = clients_scored(view, chosen)
        assert (totals["clients"], totals["concerns"], totals["habits"]) == expected


def test_segments_add_up_their_clients_money_and_concerns_and_can_be_found_on_the_ledger(desk, view):
    totals, drawn = segment_totals(view, clients_to_call(view)).sum(), dots(view, fit=False)
    assert totals.assets == drawn.assets.sum() == 12_000 + 6 * 9000 + 66
    assert totals.calls == 2 and clients_to_call(view) == {
        key_of(view, "Giver"),
        key_of(view, "Gambler"),
    }
    assert totals.income == pytest.approx(12 * 13 * 4000, rel=0.1)
    change_policy(desk.store, desk.id, {"segment_features": ["aum", "spending_a_year"]}, "Test", "tester")
    assert [each.label for each in desk.run().summary.segments.features][-1] == "Spending a year"


def test_a_preview_promises_just_what_the_run_does_even_with_a_correction_waiting(desk, view):
    desk.correct(
        view.records("SELECT text FROM transactions WHERE category = 'Supermarket'")[0]["text"], "Gambling"
    )
    changes = {"concerns": {"repeated_payments": 20}}
    preview = preview_policy(
        desk.view(view.run).of_book, current_policy(desk.store, desk.id).revised(changes)
    )
    assert [path.name for path in desk.store.folder(view.run).parent.iterdir()] == [view.run.id]

    before = listed(view).set_index(["client", "category"]).status
    change_policy(desk.store, desk.id, changes, "Test", "tester")
    after = listed(desk.run()).set_index(["client", "category"]).status
    made = {pair for pair in {*before.index, *after.index} if before.get(pair) != after.get(pair)}
    assert {(client, category) for client, category, *_ in preview["changes"]} == made
    assert len(made) > 12
