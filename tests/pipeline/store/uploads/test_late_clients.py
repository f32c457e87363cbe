"""A new client whose files begin after the book's date."""

import pytest

from pipeline.concerns.status import Shortfall, Status
from pipeline.views.concerns import book_coverage
from pipeline.views.late_clients import late_clients_warning
from pipeline.views.risk import RiskFilter, RiskTable, clients_scored
from tests.books import day, scores_of, weekly_shop, write_statement

TRADES = "client_id,date,action,symbol,quantity,price,amount"


def standings(view, client_id, **chosen):
    rows = RiskTable(view, RiskFilter(**chosen)).page(50, 0)
    return rows.loc[rows.client_id == client_id, ["category", "status", "kind"]].to_numpy().tolist()


def test_one_whose_files_ended_long_ago_has_a_row_too(desk):
    desk.add([row for client in "ABC" for row in weekly_shop(client, days=range(0, 280, 7))])
    desk.add(weekly_shop("Gone", days=range(-100, -60, 7)))
    assert standings(desk.run(), "Gone") == [
        ["Not assessed", Status.NOT_ENOUGH_DATA, Shortfall.NO_TRANSACTIONS]
    ]


@pytest.mark.parametrize("is_portfolio", [False, True])
def test_they_are_named_until_they_are_scored(desk, is_portfolio):
    desk.add([row for client in "ABC" for row in weekly_shop(client, days=range(0, 200, 7))])
    desk.add(weekly_shop("Runs on", days=range(100, 215, 7)))
    if is_portfolio:
        desk.add([("Late", day(n), "Buy", "NVWD", 5, 100, -500) for n in range(260, 280, 3)], TRADES)
    else:
        desk.add(weekly_shop("Late", days=range(260, 280, 3)))
    view = desk.run()
    assert "Late" not in scores_of(view).index and "The files of Late begin after" in late_clients_warning(
        view
    )
    assert standings(view, "Late", standing_out=True) == [
        ["Not assessed", Status.NOT_ENOUGH_DATA, Shortfall.BEGINS_LATER]
    ]
    assert (book_coverage(view)["clients"], book_coverage(view)["assessed"]) == (5, 4)
    assert clients_scored(view, RiskFilter())["active"] == 4
    desk.add(weekly_shop("A", days=range(203, 280, 3)) + weekly_shop("B", days=range(203, 280, 3)))
    view = desk.run()
    assert "Late" in scores_of(view).index and late_clients_warning(view) is None


def test_the_command_names_them_too(clientlens, tmp_path):
    rows = [row for client in "ABC" for row in weekly_shop(client, days=range(0, 200, 7))]
    feed = write_statement(tmp_path / "feed.csv", rows)
    late = write_statement(tmp_path / "late.csv", weekly_shop("Late", days=range(260, 280, 3)))
    result = clientlens("import", feed, late)
    assert result.exit_code == 0 and "The files of Late begin after" in result.output
