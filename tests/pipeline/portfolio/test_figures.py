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
