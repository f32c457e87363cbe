import zipfile
from datetime import date

import numpy as np
import pandas as pd
import pytest

from pipeline.core.errors import InputError
from pipeline.intake import Ambiguous, ReadOptions, outline, read_file

YAHOO = """Date,Open,High,Low,Close,Adj Close,Volume
2025-03-13,10.1,10.6,10.0,10.5,9.9,1200
2025-03-14,null,null,null,null,null,null
2025-03-17,10.5,10.9,10.2,10.25,9.7,900
"""


@pytest.fixture
def prices(tmp_path):
    """The reading, and its prices by instrument and day."""

    def prices(content, name="prices.csv", **options):
        path = tmp_path / name
        if content is not None:
            path.write_text(content)
        reading = read_file(path, tmp_path / "out", ReadOptions(**options))
        rows = pd.read_parquet(tmp_path / "out/rows.parquet")
        assert (reading.outline.kind, list(rows)) == ("prices", ["instrument", "date", "price"])
        left_out = pd.read_parquet(tmp_path / "out/rejected.parquet")
        assert reading.receipt.rows_in == reading.receipt.kept + len(left_out)
        return reading, {(name, str(day)): price for name, day, price in rows.itertuples(index=False)}

    return prices


def test_a_wide_file_may_be_newest_first_with_gaps(prices):
    reading, found = prices(
        "date,  G,  Income Fund (GB00B3X7QG63)\n12/31/2019,16.350,\n12/30/2019,16.349,19.734\n"
        "12/27/2019,16.341,19.701\n12/26/2019,16.339,#N/A\n12/24/2019,16.332,19.655\n"
    )
    assert (reading.instruments, reading.first, reading.last) == (2, date(2019, 12, 24), date(2019, 12, 31))
    assert (len(found), found["G", "2019-12-31"], found["GB00B3X7QG63", "2019-12-30"]) == (8, 16.35, 19.734)
    assert reading.warnings == []


def test_a_quote_sites_download_is_the_close_of_the_ticker_in_its_name(prices):
    reading, found = prices(YAHOO, "OSPR.L (1).csv")
    assert found == {("OSPR.L", "2025-03-13"): 10.5, ("OSPR.L", "2025-03-17"): 10.25}
    assert [part.rows for part in reading.receipt.left_out] == [1]


def test_a_zip_of_downloads_has_an_instrument_in_each(prices, tmp_path):
    with zipfile.ZipFile(tmp_path / "all.zip", "w") as archive:
        archive.writestr("quotes/AAA.csv", YAHOO)
        archive.writestr("quotes/BBB.csv", YAHOO.replace("10.25", "11"))
    _, found = prices(None, "all.zip")
    assert (len(found), found["AAA", "2025-03-17"], found["BBB", "2025-03-17"]) == (4, 10.25, 11)


def test_a_long_file_lists_a_price_under_each_name_that_is_its_instruments_alone(prices):
    reading, found = prices(
        "Datum;ISIN;Symbol;Kurs;Währung\n14.03.2025;DE0007164600;SAP;1.240,50;EUR\n"
        "14.03.2025;GB0007980591;BP;4,125;GBP\n14.03.2025;US0556221044;BP;33,10;USD\n14.03.2025;;XYZ;7,00;EUR\n"
    )
    assert reading.instruments == 4
    assert {name: price for (name, _), price in found.items()} == {
        "DE0007164600": 1240.5,
        "SAP": 1240.5,
        "GB0007980591": 4.125,
        "US0556221044": 33.1,
        "XYZ": 7,
    }


def test_the_last_price_of_a_day_counts_and_a_disagreement_is_reported(prices):
    reading, found = prices("Date,Ticker,Price\n2025-03-13,A,5\n2025-03-13,A,6\n2025-03-14,A,7\n")
    assert found == {("A", "2025-03-13"): 6, ("A", "2025-03-14"): 7}
    assert reading.warnings == ["1 price gave way to another for the same instrument and day. See line 2."]


def test_dates_and_decimals_that_could_be_read_two_ways_are_asked_about(prices):
    text = "Date;Ticker;Close\n03/04/2025;A;1,250\n"
    with pytest.raises(Ambiguous, match="day or with the month"):
        prices(text)
    with pytest.raises(Ambiguous, match="thousands or decimals"):
        prices(text, date_order="dmy")
    assert prices(text, date_order="dmy", decimal="comma")[1] == {("A", "2025-04-03"): 1.25}


def test_prices_that_cannot_be_read_are_refused_with_their_line(prices):
    with pytest.raises(InputError, match='Line 2 has "ask Jo" in column "Close"'):
        prices("Date,Ticker,Close\n2025-03-13,A,ask Jo\n2025-03-14,A,ask Jo\n", columns={"price": "Close"})
    with pytest.raises(InputError, match="no column of dates"):
        prices("ISIN,Price\nGB0007980591,4.12\n")


@pytest.mark.parametrize("ending", ["csv", "parquet", "xlsx"])
@pytest.mark.parametrize("is_long", [False, True])
def test_every_shape_and_format_gives_the_same_prices(prices, tmp_path, ending, is_long):
    walk = np.random.default_rng(0).normal(0, 0.01, (15, 1200 if ending == "csv" else 30)).cumsum(axis=0)
    wide = pd.DataFrame((50 * np.exp(walk)).round(3), pd.bdate_range("2025-01-01", periods=15, name="Date"))
    wide = wide.add_prefix("T").reset_index()
    long = wide.melt("Date", var_name="Symbol", value_name="Price")
    write = getattr(long if is_long else wide, {"xlsx": "to_excel"}.get(ending, f"to_{ending}"))
    write(tmp_path / f"p.{ending}", index=False)
    expected = {(name, str(day.date())): price for day, name, price in long.itertuples(index=False)}
    assert prices(None, f"p.{ending}")[1] == expected


@pytest.mark.parametrize(
    "text",
    [
        "Date,Name,Price\n2025-03-13,Milk,1.20\n2025-03-14,Bread,1.25\n",
        "Date,Amount,Balance\n2025-03-13,10,100\n2025-03-14,10,110\n2025-03-15,10,120\n",
        "Date,Groceries,Fuel\n2025-03-13,12,60\n2025-03-14,80,20\n2025-03-15,7,45\n",
        "Date,Symbol,Quantity,Price\n2025-03-13,A,10,5\n",
        "Date,Symbol,Sztuk,Price\n2025-03-13,A,10,5\n",
        "Date,Account,ISIN,Price,Market Value\n2025-03-13,1,GB0007980591,5,50\n",
    ],
)
def test_spending_trades_and_holdings_are_not_prices(tmp_path, text):
    (path := tmp_path / "file.csv").write_text(text)
    assert outline(path).kind == "transactions"
