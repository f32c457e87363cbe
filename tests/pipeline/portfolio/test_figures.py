from datetime import timedelta

import pandas as pd
import pytest

from pipeline.core.activity import Activity
from pipeline.portfolio.classes import class_of
from pipeline.portfolio.tables import FIGURES
from tests.portfolios import TODAY, deposit, figures, holding, row, trade, valued, write_prices

LIFE = [deposit(300, 10_000), trade(299, "X", 100, 50, commission=10), row(100, Activity.FEE, 25)]


def known(rows, **options):
    found = figures(rows, **options)[list(FIGURES)]
    return found.dropna().to_dict()


def test_holdings_alone_give_a_value_and_nothing_about_the_year():
    assert known([holding(0, "X", 100, 60), holding(0, None, 500)]) == {"value": 6500, "instruments": 1}


def test_trades_alone_give_no_value():
    assert known([trade(9, "X", 10, 5), trade(3, "Y", -4, 5)]) == {"instruments": 2, "trades": 2, "costs": 0}


def test_activity_that_starts_from_nothing_gives_every_figure():
    found = figures(LIFE)
    assert (found.value, found.trades, found.costs, found.deposits) == (9975, 1, 35, 10_000)
    assert found["return"] == pytest.approx(-0.0025)


def test_a_dividend_of_something_never_bought_shows_that_the_value_is_not_all_there():
    assert pd.isna(figures([*LIFE, row(5, Activity.DIVIDEND, -9, symbol="OLD")]).value)


def test_holdings_that_the_activity_does_not_reach_leave_the_return_unknown():
    stated = [holding(200, "X", 100, 50), holding(200, None, 5000), holding(0, None, 4975)]
    assert figures([*LIFE, *stated, holding(0, "X", 100, 55)]).adds_up
    found = figures([*LIFE, *stated, holding(0, "X", 160, 55)])
    assert (found.value, found.adds_up, found.unexplained) == (13_775, False, 3300) and pd.isna(
        found["return"]
    )


def test_a_later_file_replaces_the_holdings_of_the_same_day():
    assert (
        figures([holding(0, "X", 100, 60), holding(0, "Y", 1, 7), holding(0, "X", 90, 60, upload=2)]).value
        == 5400
    )


def test_an_account_that_later_holdings_leave_out_has_closed():
    earlier = [holding(30, "X", 1, 60), holding(30, "Y", 1, 7, account="B")]
    assert figures([*earlier, holding(0, "X", 1, 61, upload=2)]).value == 61


@pytest.mark.parametrize(
    ("active", "stated"), [(None, "Individual ...418"), ("Z40-817418", "Individual ...418")]
)
def test_files_that_call_an_account_and_a_security_differently_count_them_once(active, stated):
    rows = [each | {"account": active} for each in LIFE]
    held = [
        holding(0, "x", 100, 60, account=stated, isin="US99Z10B4D11"),
        holding(0, None, 4975, account=stated),
    ]
    rows.append(row(50, Activity.DIVIDEND, account=active, isin="99Z10B4D1"))
    found = valued(rows + held)
    assert found.holdings.value.tolist() == [6000, 4975] and found.portfolios.adds_up.item()


@pytest.mark.parametrize("quoted", [1, 100, 1.27])
def test_the_files_own_values_settle_what_closes_are_quoted_in(quoted, tmp_path):
    prices = write_prices(tmp_path / "p", {"X": {299: 50 * quoted, 1: 70 * quoted}})
    assert figures(LIFE, prices).value == pytest.approx(11_975)


def test_an_earlier_date_is_rolled_back_from_later_holdings():
    rows = [row(300, Activity.FEE), trade(10, "X", 40, 70), holding(0, "X", 100, 80), holding(0, None, 0)]
    held = valued([trade(200, "X", 10, 50), *rows], as_of=TODAY - timedelta(100)).holdings
    assert held[["quantity", "price"]].values.tolist() == [[60, 50], [2800, 1]]


@pytest.mark.parametrize(
    ("name", "security_type", "expected"),
    [
        ("Tesco PLC ORD 6.33P", "UK Equity", "Shares"),
        ("LAKEMONT CASINO RESORTS INC", "", "Shares"),
        ("Treasury Wine Estates Ltd", "", "Shares"),
        ("Fundsmith Equity I Acc", "Global Equity", "Equity fund"),
        ("BRINDLE TOTAL MARKET ETF", "Stocks", "Equity fund"),
        ("iShares Core UK Gilts UCITS ETF", "Fixed Income", "Bond fund"),
        ("TARN EURO RENTEN FONDS", "Fonds", "Bond fund"),
        ("OSPREY WATER CO 4.25% 06/15/2031", "", "Bonds"),
        ("Royal London Short Term Money Market Y", "", "Cash"),
        ("HALLAM FREE CASH FLOW 100 ETF", "", "Equity fund"),
        ("Norvane Daily 3x Long Tech", "Equity", "Leveraged"),
        ("Hallam Target Retirement 2040", "Mutual Fund", "Mixed fund"),
        ("BRDX", "", "Unknown"),
    ],
)
def test_a_class_comes_from_the_file_or_else_the_name(name, security_type, expected):
    assert class_of(name, security_type) == expected


def test_a_bond_that_comes_in_at_its_quote_is_valued_as_its_trades_are():
    moved = row(90, Activity.TRANSFER_IN, symbol="GILT", quantity=10_000, price=95.0, value=950_000)
    found = figures([deposit(99, 1), moved, trade(80, "GILT", -10_000, 0.96)])
    assert (found.deposits, found.value) == (9501, 9601)


def test_an_account_that_the_holdings_leave_out_was_emptied_unless_it_still_gained_something():
    rows = [
        *LIFE,
        holding(0, "X", 100, 50),
        trade(20, "Y", -10, 70, account="B"),
        deposit(19, -700, account="B"),
    ]
    found = figures(rows)
    assert (found.value, found.withdrawals, found["return"]) == (9975, 700, pytest.approx(-25 / 10_700))
    assert pd.isna(figures([*rows, trade(9, "Z", 1, 5, account="B")]).value)


def weekly_values(rows, prices):
    values = valued(rows, prices).valuations
    return dict(zip((pd.Timestamp(TODAY) - values.date).dt.days, values.value, strict=True))


def test_closes_in_another_currency_follow_the_rates_of_the_clients_own_prices(tmp_path):
    prices = write_prices(tmp_path / "p", {"X": dict.fromkeys(range(300), 100)})
    moved_at_cost = row(35, Activity.TRANSFER_IN, symbol="X", quantity=10, price=20.0)
    rows = [deposit(280, 800), trade(280, "X", 10, 80), holding(140, "X", 10, 70), moved_at_cost]
    found = weekly_values([*rows, holding(14, "X", 20, 88)], prices)
    assert [found[ago] for ago in (280, 210, 140, 77, 35, 14, 0)] == [800, 750, 700, 790, 1700, 1760, 1760]


@pytest.mark.parametrize("quoted", [1, 100])
def test_closes_in_the_accounts_currency_keep_one_scale(quoted, tmp_path):
    prices = write_prices(tmp_path / "p", {"X": dict.fromkeys(range(300), 100 * quoted)})
    rows = [deposit(280, 2010), trade(280, "X", 10, 103), trade(210, "X", 10, 98), holding(140, "X", 20, 101)]
    found = weekly_values(rows, prices)
    assert [found[ago] for ago in (210, 147, 140, 0)] == [2000, 2000, 2020, 2000]


def test_a_purchase_from_before_the_history_gives_no_rate(tmp_path):
    prices = write_prices(tmp_path / "p", {"X": {2000: 50, 1200: 80, 0: 90}})
    assert figures([deposit(2000, 500), trade(2000, "X", 10, 50)], prices).value == 900


@pytest.mark.parametrize("ratios", [(4, 1.5), (0.1, 1 / 3)])
@pytest.mark.parametrize("stated", [(), (200,), (70,), (0,), (200, 70, 0)])
def test_a_ratio_splits_the_position_wherever_that_is_known_from(ratios, stated):
    first, both = ratios[0], ratios[0] * ratios[1]
    held = {200: (600, 10), 70: (600 * first + 30, 10 / first), 0: (600 * both + 30 * ratios[1], 10 / both)}
    rows = [
        *(
            [holding(ago, "X", *held[ago]) for ago in stated]
            or [deposit(200, 6000), trade(200, "X", 600, 10)]
        ),
        deposit(150, 300 / first),
        row(100, Activity.SPLIT, symbol="X", value=ratios[0]),
        trade(100, "X", 30, 10 / first),
        *[row(50, Activity.SPLIT, symbol="X", value=ratios[1])] * 2,
    ]
    found = valued(rows)
    assert found.holdings.quantity.tolist() == [held[0][0]]
    assert found.portfolios[["return", "unexplained"]].values.tolist() == [[0, 0]]


def test_a_ratio_is_no_name():
    rows = [
        trade(99, "X", 10, 5, security="Kestrel"),
        row(9, Activity.SPLIT, symbol="X", security="2 for 1", value=2),
    ]
    assert valued(rows).holdings.name.tolist() == ["Kestrel"]


def test_a_ratio_beside_the_shares_that_it_added_adds_no_more():
    split = [row(9, Activity.SPLIT, symbol="X", value=2), row(9, Activity.SPLIT, symbol="X", quantity=100)]
    assert valued(LIFE + split).holdings.quantity[0] == 200


@pytest.mark.parametrize("amount", [25, 0])
def test_a_fee_in_units_is_a_cost_that_takes_no_cash(amount):
    found = valued([*LIFE, row(9, Activity.FEE, amount, symbol="X", quantity=-0.5)])
    assert found.holdings.quantity.tolist() == [99.5, 4975]
    assert found.portfolios[["value", "costs", "trades", "withdrawals"]].values.tolist() == [[9950, 60, 1, 0]]


def cancelled(ago, each):
    undone = {"date": TODAY - timedelta(ago), "amount": -each["amount"], "quantity": -each["quantity"]}
    return each | undone | {"upload": 2}


@pytest.mark.parametrize("quantity", [80, -80])
def test_a_cancellation_undoes_the_latest_such_trade(quantity):
    first, wrong, rebooked = (trade(ago, "X", quantity, 55, commission=10) for ago in (90, 60, 19))
    found = figures([*LIFE, first, wrong, cancelled(20, wrong), rebooked])
    pd.testing.assert_series_equal(found, figures([*LIFE, first, rebooked]))


def test_a_client_can_have_nothing_but_a_cancelled_trade():
    wrong = trade(60, "X", 80, 50, client=2)
    assert valued([*LIFE, wrong, cancelled(20, wrong)]).portfolios.trades.tolist() == [1, 0]
    assert figures([wrong, cancelled(20, wrong)]).trades == 0


def test_holdings_that_include_a_trade_that_is_later_cancelled_still_add_up():
    wrong = trade(60, "X", 80, 50, commission=10)
    stated = [
        holding(30, "X", 180, 50),
        holding(30, None, 975),
        holding(0, "X", 100, 50),
        holding(0, None, 4975),
    ]
    names = ["value", "trades", "purchases", "costs", "return", "unexplained"]
    assert list(figures([*LIFE, wrong, cancelled(20, wrong), *stated])[names]) == list(figures(LIFE)[names])


def test_balances_that_include_a_trade_that_is_later_cancelled_give_no_opening_cash():
    wrong = trade(60, "X", 80, 50, balance=6000)
    rows = [
        deposit(90, 10_000, balance=10_000),
        wrong,
        *(deposit(50 - n, 1, balance=6001 + n) for n in range(5)),
    ]
    assert figures([*rows, cancelled(20, wrong) | {"balance": 10_005}]).value == 10_005


def test_a_cancellation_of_a_trade_from_before_the_files_is_no_trade():
    undone = cancelled(20, trade(400, "X", 80, 50, commission=10))
    found = figures([holding(350, "X", 80, 50), undone, holding(0, None, 4000), holding(350, None, 0)])
    assert list(found[["value", "trades", "purchases", "costs", "unexplained"]]) == [4000, 0, 0, 0, 0]


@pytest.mark.parametrize(
    ("later", "held"),
    [
        ([trade(9, "NEW", -40, 50)], {"NEW": 60}),
        ([trade(9, "NEW", 10, 50), holding(0, "NEW", 110, 50)], {"NEW": 110}),
        ([trade(9, "NEW", 10, 50)], {"NEW": 10, "OLD": 100}),
        ([holding(0, "NEW", 10, 50), holding(0, "OLD", 100, 50)], {"NEW": 10, "OLD": 100}),
    ],
)
def test_a_symbol_that_changes_is_not_two_classes_of_share(later, held):
    rows = [each | {"security": "Kestrel Foods"} for each in (trade(99, "OLD", 100, 50), *later)]
    assert valued(rows).holdings.set_index("instrument").quantity.to_dict() == held


def test_closes_are_those_of_the_symbol_that_goes_on(tmp_path):
    prices = write_prices(tmp_path / "p", {"X": dict.fromkeys(range(30, 300), 50), "Y": {29: 50, 0: 70}})
    rows = [
        *LIFE,
        *(
            row(ago, Activity.DIVIDEND, symbol=each, isin="US99Z10B4D11")
            for ago, each in ((40, "X"), (9, "Y"))
        ),
    ]
    assert figures(rows, prices).value == 11_975


def test_a_purchase_that_the_first_holdings_lack_leaves_the_return_unknown():
    found = figures([*LIFE, holding(0, "Y", 100, 70), holding(0, None, 4975)])
    assert (found.value, found.adds_up) == (11_975, False)
