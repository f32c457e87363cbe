"""A layout that no list of headers knows is read by its arithmetic, or else asked about."""

import pytest

from pipeline.core.errors import InputError
from pipeline.intake import Ambiguous
from tests.pipeline.intake.test_brokers import sums

HEADERS = ["Date", "Action", "Symbol", "Quantity", "Price", "Commission", "Amount", "Balance"]
ROWS = """
2025-01-06,Deposit,,,,,10000.00,10000.00
2025-01-14,Buy,NVWD,50,100.25,4.95,-5017.45,4982.55
2025-02-18,Buy,KSTL,200,8.12,2.95,-1626.95,3355.60
2025-03-20,Dividend,KSTL,,,,30.00,3385.60
2025-05-20,Sell,KSTL,100,9.40,2.95,937.05,4322.65
"""


@pytest.mark.parametrize("unknown", [*([h] for h in HEADERS[1:]), HEADERS[3:], HEADERS[1:]], ids=" ".join)
def test_unknown_headers_change_nothing(read, unknown):
    renamed = [f"Qwzx{'abcdefgh'[n]}" if header in unknown else header for n, header in enumerate(HEADERS)]
    result = read(",".join(renamed) + ROWS)
    assert result.reading.warnings == []
    assert sums(result) == sums(read(",".join(HEADERS) + ROWS))


def test_figures_that_explain_nothing_are_refused_until_their_columns_are_chosen(read):
    text = """
    Date,Action,Symbol,Quantity,Price,Amount
    2025-01-14,Buy,NVWD,50,31.00,-5000.00
    2025-02-18,Buy,KSTL,200,2.10,-1600.00
    """
    with pytest.raises(InputError, match="do not explain each other: on line 2"):
        read(text)
    assert read(text, columns={"price": ""}).price == [100, 8]


def test_one_trade_that_does_not_add_up_is_named(read):
    result = read(",".join(HEADERS) + ROWS.replace("200,8.12", "20,8.12"))
    assert "on line 4, the quantity times the price is far from" in result.reading.warnings[0]


def test_trades_that_add_units_and_bring_in_cash_are_asked_about(read):
    with pytest.raises(Ambiguous):
        read("Trade date,ISIN,Quantity,Price,Amount\n2025-01-14,IE00ZN83W2D7,50,100.00,5000.00\n")


def test_an_unknown_column_may_be_the_quantity(read):
    text = (
        "Date,Action,Symbol,Qwzx,Amount\n2025-01-14,Buy,NVWD,50,-5000.00\n2025-02-14,Sell,NVWD,20,2100.00\n"
    )
    with pytest.raises(InputError, match='no quantity, and figures under "Qwzx"'):
        read(text)
    assert read(text, columns={"quantity": "Qwzx"}).quantity == [50, -20]


def test_money_that_no_role_takes_is_named(read):
    result = read("Date,Action,Symbol,Quantity,Price,Qwzx\n2025-01-14,Buy,NVWD,50,100.00,4.95\n")
    assert 'under "Qwzx" were not read' in result.reading.warnings[0]


def test_trades_need_their_securities(read):
    with pytest.raises(InputError, match="no column of their securities"):
        read("Date,Action,Quantity,Price\n2025-01-14,Buy,50,100.00\n2025-02-14,Sell,20,105.00\n")


def test_a_current_account_with_a_savings_plan_stays_a_banks(read):
    result = read("""
    Date,Description,Amount
    2025-01-13,Card purchase Juniper Grill,-41.20
    2025-01-14,Purchase Norvane World ETF,-100.00
    2025-01-15,Card purchase Lakemont Foods,-18.75
    2025-01-25,Salary,2400.00
    """)
    assert not result.reading.outline.is_portfolio


def test_holdings_whose_cost_and_value_both_add_up_are_asked_about(read):
    text = """
    ISIN,Quantity,Qwa,Qwb,Qwc,Qwd
    IE00ZN83W2D7,800,101.20,114.50,80960.00,91600.00
    DE000Z7RW418,450,48.10,52.30,21645.00,23535.00
    """
    with pytest.raises(InputError, match="holdings with no value"):
        read(text, holdings_date="2025-06-30")
    assert read(text, holdings_date="2025-06-30", columns={"value": "Qwd"}).value == [91_600, 23_535]


def test_a_shops_sales_are_no_portfolio(read):
    result = read("""
    Date,Type,Item,Quantity,Price,Amount
    2025-01-14,Sale,Coffee,2,3.50,7.00
    2025-01-15,Sale,Tea,3,2.50,7.50
    2025-01-16,Sale,Tea,-3,2.50,-7.50
    """)
    assert not result.reading.outline.is_portfolio


def test_a_cards_references_are_no_isins(read):
    result = read("""
    Date,Description,Amount
    2025-01-13,PURCHASE JUNIPER GRILL TX4410023981,-41.20
    2025-01-14,PURCHASE LAKEMONT FOODS TX4410024007,-18.75
    """)
    assert not result.reading.outline.is_portfolio


def test_an_exchange_is_no_security(read):
    result = read("Date,Code,Market,Buy/Sell,Quantity,Average Price\n2025-01-14,NVW,ASX,Buy,50,100.00\n")
    assert (result.symbol, result.amount) == (["NVW"], [5000])


def test_a_dividend_that_is_paid_in_units_is_named(read):
    text = """
    Date,Investment,Transaction Type,Amount,Units
    2025-01-14,NORVANE TARGET 2040,Buy,-5000.00,50.000
    2025-03-14,NORVANE TARGET 2040,Dividend,30.00,50.000
    """
    assert read(text).reading.warnings == []
    (warning,) = read(f"{text}2025-03-31,NORVANE TARGET 2040,Dividend,12.30,0.120\n").reading.warnings
    assert warning.startswith("Line 4 seems to add or remove units")


def test_one_of_two_amounts_may_be_the_quantity(read):
    with pytest.raises(InputError, match="no quantity"):
        read("""
        Date,Way,Base amount,Quote amount,Notes
        2025-01-14,BUY,50,5000.00,Norvane
        2025-02-14,SELL,20,2100.00,Norvane
        """)


def test_a_list_of_kinds_with_no_sale_is_a_portfolios(read):
    result = read("""
    date,transaction,description,amount,balance
    2025-01-02,CONT,Contribution,500.00,500.00
    2025-01-15,BUY,NVWD - Norvane World: Bought 10.0000 shares at $38.12 per share,-381.20,118.80
    2025-01-29,DIV,NVWD - Norvane World: Cash dividend distribution,4.21,123.01
    """)
    assert (result.activity, result.quantity) == (["Deposit", "Buy", "Dividend"], [None, 10, None])


@pytest.mark.parametrize(
    ("header", "cell"),
    [("% of Acct", "{}.9"), ("Share of account", "{}%"), ("Client gain", "${}"), ("Account weight", "{}.25")],
)
def test_a_column_of_figures_identifies_nobody(read, header, cell):
    result = read(
        f"Positions as of 2025-06-30\nSymbol,Name,Quantity,Market Value,{header}\n"
        f"NVWD,Norvane World,50,5500,{cell.format(85)}\nKSTL,Kestrel Foods,100,900,{cell.format(14)}\n"
    )
    assert (sums(result)["people"], sums(result)["holdings_value"]) == (1, 6400)


def foreign_trades(header, charge, rate="", amounts=("-4008.00", "2392.00")):
    """Dollar shares in a euro account, at 0.80 euros to the dollar."""
    return (
        f"Date,Action,Symbol,Quantity,Price,Price currency,{header},Exchange rate,Amount (EUR)\n"
        f"2025-01-14,Buy,OSPR,50,100.00,USD,{charge},{rate},{amounts[0]}\n"
        f"2025-02-18,Sell,OSPR,25,120.00,USD,{charge},{rate},{amounts[1]}\n"
    )


@pytest.mark.parametrize(
    ("header", "charge", "rate"),
    [
        ("Commission", "10.00", "0.8"),
        ("Commission", "10.00", "1.25"),
        ("Commission", "10.00 USD", ""),
        ("Commission (USD)", "10.00", ""),
        ("Commission (USD)", "10.00", "1.25"),
        ("Commission (local)", "10.00", ""),
        ("Commission,Commission currency", "10.00,USD", ""),
        ("Brokerage,Fee Ccy", "10.00,USD", ""),
        ("Commission,FX fee", "5.00,4.00", "0.8"),
        ("Commission", "8.00", "0.8"),
        ("Commission", "8.00", ""),
        ("Commission,Commission currency", "8.00,EUR", "1.25"),
    ],
)
def test_a_commission_is_in_the_accounts_currency_however_it_is_stated(read, header, charge, rate):
    result = read(foreign_trades(header, charge, rate))
    assert (result.commission, result.price, result.amount) == ([8, 8], [80, 96], [4008, -2392])
    assert (result.reading.currency, result.reading.warnings) == ("EUR", [])


def test_an_amount_before_charges_does_not_make_them_foreign(read):
    assert read(foreign_trades("Commission", "8.00", "0.8", ("-4000.00", "2400.00"))).commission == [8, 8]


def test_a_charge_in_a_currency_with_no_rate_is_named(read):
    result = read(foreign_trades("Commission (CHF)", "7.50", "0.8"))
    assert "line 2, are in another currency" in result.reading.warnings[0]
