import pytest

from pipeline.services.admin.policy import change_policy
from pipeline.views.segments import dots, feature_values, segment_totals
from tests.books import LAST_DAY, key_of, weekly_shop
from tests.portfolios import ACTIVITY, WEEKDAYS, account, in_and_out

HOLDINGS = "Client,As of Date,Symbol,Description,Quantity,Price,Market Value"
VALUES = {f"C{number}": (90_000 if number % 2 else 2_000_000) + 1_500 * number for number in range(30)}


def add_table(desk):
    """Its assets are out of date, and the wrong way round."""
    rows = [
        (client, f"{1950 + at % 20}-01-15", 3_000_000 - value, 4_000_000 + at**2)
        for at, (client, value) in enumerate(VALUES.items())
    ]
    desk.add(rows, "client_id,date_of_birth,AUM,net_worth")


def add_activity(desk, clients=VALUES):
    rows = []
    for at, client in enumerate(clients):
        rows += account(client, VALUES[client]) + in_and_out(client, WEEKDAYS[: 2 * at + at % 2], 1_000)
    desk.add(rows, ACTIVITY)


def features_of(view):
    return {feature.name for feature in view.summary.segments.features}


def test_a_client_list_and_activity_give_the_articles_features(desk):
    add_table(desk)
    add_activity(desk)
    view = desk.run()
    own = feature_values(view).loc[key_of(view, "C3")]

    assert features_of(view) == {"portfolio_value", "instruments_held", "trades_a_year", "age"}
    assert (own.portfolio_value, own.instruments_held, own.trades_a_year) == (VALUES["C3"], 1, 7)
    assert (own.AUM, own.net_worth) == (VALUES["C3"], 4_000_009)
    assert segment_totals(view, []).assets.sum() == dots(view, False).assets.sum() == sum(VALUES.values())
    assert segment_totals(view, []).deposits.sum() == sum(VALUES.values())
    assert view.summary.spending_features == []


def test_holdings_alone_give_value_and_instruments(desk):
    rows = [
        (client, LAST_DAY, f"S{each}", f"Company {each} plc", value / 10, 10, value)
        for at, (client, value) in enumerate(VALUES.items())
        for each in range(1 + at % 3)
    ]
    desk.add(rows, HOLDINGS)
    assert features_of(desk.run()) == {"portfolio_value", "instruments_held"}


def test_trades_alone_take_wealth_from_the_client_table(desk):
    add_table(desk)
    trades = [in_and_out(client, WEEKDAYS[at : at + 2 + at % 9], 1_000) for at, client in enumerate(VALUES)]
    desk.add([row for own in trades for row in own], ACTIVITY)
    view = desk.run()
    assert features_of(view) == {"portfolio_value", "instruments_held", "trades_a_year", "age"}
    assert feature_values(view).portfolio_value[key_of(view, "C0")] == 1_000_000


@pytest.mark.parametrize(("investors", "feature"), [(5, "typical_week"), (25, "portfolio_value")])
def test_portfolios_take_over_only_once_most_clients_have_one(desk, investors, feature):
    desk.add([row for client, value in VALUES.items() for row in weekly_shop(client, value // 1_000)])
    assert features_of(desk.run()) == {"typical_week"}
    add_activity(desk, list(VALUES)[:investors])
    view = desk.run()
    assert feature in features_of(view)
    assert view.summary.segments.unmet is None


def test_chosen_features_stay_and_are_named_by_the_true_assets(desk):
    add_table(desk)
    desk.run()
    change_policy(desk.store, desk.id, {"segment_features": ["AUM"], "segment_count": 2}, "Chosen", "tester")
    desk.run()
    add_activity(desk)
    view = desk.run()
    (richest,) = view.records("FROM segments WHERE client = $key", key=key_of(view, "C0"))
    assert (features_of(view), view.segment_names[richest["segment"]]) == ({"AUM"}, "Wealthy")


def test_another_portfolio_figure_can_be_chosen(desk):
    add_activity(desk)
    desk.run()
    change_policy(desk.store, desk.id, {"segment_features": ["portfolio_turnover"]}, "Chosen", "tester")
    assert [feature.label for feature in desk.run().summary.segments.features] == ["Turnover"]
