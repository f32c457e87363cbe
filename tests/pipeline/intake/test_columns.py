"""Which kind of file it is, what each column is, and corrections to both."""

from pathlib import Path

import pytest

from pipeline.core.errors import InputError
from pipeline.intake import ReadOptions, outline

CASES = Path(__file__).parent / "cases"


def test_an_outline_shows_a_file_that_cannot_be_read_yet(tmp_path):
    path = tmp_path / "file"
    path.write_text("Title\nmerchant,,Amount,amount\nShop,x,5.00,6.00\n")
    found = outline(path)
    assert (found.kind, found.headers) == (
        "transactions",
        ["merchant", "Column 2", "Amount", "amount (2)"],
    )
    assert found.sample == [["Shop", "x", "5.00", "6.00"]]
    assert "date" not in found.columns


def test_files_with_the_same_headers_share_a_layout():
    starling, again, lloyds = (outline(next(CASES.glob(f"{n}_*"))).layout for n in ("01", "10", "02"))
    assert starling == again != lloyds


def test_corrections_override_guesses():
    options = ReadOptions(columns={"date": "posted date", "category": ""})
    columns = outline(CASES / "28_posting_date_capital_one.csv", options).columns
    assert columns["date"] == "Posted Date"
    assert "category" not in columns


def test_a_chosen_amount_replaces_the_guessed_pair(read):
    result = read(CASES / "20_sep_line_ubs_card.csv", columns={"amount": "Betrag"})
    assert "debit" not in result.reading.outline.columns


def test_an_outlines_own_columns_change_nothing(read):
    for path in CASES.glob("0[1-8]_*"):
        plain = read(path)
        assert read(path, columns=plain.reading.outline.columns).rows == plain.rows, path.name


@pytest.mark.parametrize(
    ("columns", "message"),
    [({"date": "When"}, 'no column "When".*date, amount'), ({"colour": "date"}, "no column role")],
)
def test_a_wrong_correction_is_explained(read, columns, message):
    with pytest.raises(InputError, match=message):
        read("date,amount\n2025-01-01,5.00\n", columns=columns)


@pytest.mark.parametrize(
    ("content", "missing"),
    [
        ("client_id,merchant,amount\nA,Shop,5.00\nB,Cafe,6.00\n", "date"),
        ("client_id,amount\nA,5.00\nB,6.00\n", "date"),
        ("client_id,amount,balance,category\nA,5.00,1.00,Food\nB,6.00,2.00,Fuel\n", "date"),
        ("client_id,date,merchant,mcc,balance\nA,2025-01-01,Shop,5411,9.50\n", "amount"),
        ("client_id,date,fee,points\nA,2025-01-01,0.50,1\nA,2025-01-02,0.25,2\n", "amount"),
    ],
)
def test_a_missing_column_is_named_with_the_columns_found(read, content, missing):
    with pytest.raises(InputError, match=f"no {missing} column.*columns are: client_id"):
        read(content)


def test_several_accounts_are_clients_and_one_is_not(read):
    assert read("Card No,Date,Amount\n01,2025-01-01,5\n02,2025-01-01,6\n").client_id == ["01", "02"]
    one = read("Card No,Date,Amount\n01,2025-01-01,5\n01,2025-01-01,6\n")
    assert (one.client_id, one.account) == ([None, None], ["01", "01"])


def test_the_account_is_taken_from_the_titles(read):
    assert set(read(CASES / "11_preamble_nationwide.csv").account) == {"****04711"}
    titled = "Girokonto;DE00 1000 0000 0000 0047 11\n\nDatum;Text;Betrag\n01.02.2025;Laden;-5,00\n"
    assert read(titled).account == ["DE00 1000 0000 0000 0047 11"]


@pytest.mark.parametrize(
    ("title", "account"),
    [
        ("Account statement: 2025-01-01 - 2025-01-31", None),
        ("Card statement 31-01-2025", None),
        ("Account statement: January 31 2025", None),
        ("Portfolio: 2024-2025", None),
        ("Account: 20-12-25 40918273", "20-12-25 40918273"),
    ],
)
@pytest.mark.parametrize(
    "table",
    [
        "Date,Description,Amount\n2025-01-14,Tesco,-5.00",
        "Date,Action,Symbol,Quantity,Price,Amount\n2025-01-14,Buy,KSTL,10,8.20,-82.00",
    ],
)
def test_a_titles_period_is_no_account(read, title, account, table):
    """Two clients' statements for one month would be taken for one account's."""
    assert read(f"{title}\n\n{table}\n").account == [account]


def test_a_clients_name_is_not_the_merchant(read):
    rows = "".join(f"{client},Holder {client},2025-01-01,Shop {n},5\n" for n, client in enumerate("ABCABC"))
    assert read("Client ID,Name,Date,Description,Amount\n" + rows).merchant[0] == "Shop 0"


@pytest.mark.parametrize("header", ["Name", "ID"])
def test_a_bare_header_over_repeating_values_is_the_client(read, header):
    rows = "".join(f"Holder {client},2025-01-0{n},Shop {n},5\n" for n, client in enumerate("ABABAB", start=1))
    assert read(f"{header},Date,Merchant,Amount\n{rows}").client_id == ["Holder A", "Holder B"] * 3


def test_a_column_for_each_currency_is_not_money_out_and_money_in(read):
    with pytest.raises(InputError, match="no amount column"):
        read("Date,Description,CAD$,USD$\n3/14/2025,Shop,-12.50,\n3/15/2025,Cafe,,-9.50\n")


def test_money_in_is_from_the_payer(read):
    assert read(CASES / "07_decimal_comma_dkb.csv").merchant[:2] == [
        "Café Kupferkanne",
        "Gehalt Pergament GmbH",
    ]


@pytest.mark.parametrize(
    ("header", "basis"), [("Trans Date", "purchase"), ("Buchungstag", "posting"), ("Date", "unknown")]
)
def test_the_header_says_which_day_it_is(read, header, basis):
    assert read(f"{header},Amount\n2025-01-01,5\n").reading.dated_by == basis
