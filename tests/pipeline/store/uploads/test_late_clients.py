"""A new client whose files begin after the book's date."""

import pytest

from pipeline.views.late_clients import late_clients_warning
from tests.books import day, scores_of, weekly_shop, write_statement

TRADES = "client_id,date,action,symbol,quantity,price,amount"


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
    desk.add(weekly_shop("A", days=range(203, 280, 3)) + weekly_shop("B", days=range(203, 280, 3)))
    view = desk.run()
    assert "Late" in scores_of(view).index and late_clients_warning(view) is None


def test_the_command_names_them_too(clientlens, tmp_path):
    rows = [row for client in "ABC" for row in weekly_shop(client, days=range(0, 200, 7))]
    feed = write_statement(tmp_path / "feed.csv", rows)
    late = write_statement(tmp_path / "late.csv", weekly_shop("Late", days=range(260, 280, 3)))
    result = clientlens("import", feed, late)
    assert result.exit_code == 0 and "The files of Late begin after" in result.output
