"""Where a file can be read in several ways, its balances choose, or else its user is asked."""

import pytest

from pipeline.core.errors import InputError
from pipeline.intake import Ambiguous

# Each is 12.50 to a cafe, 200 to a furniture shop, 900 coming in and 30 to a bookshop.
READINGS = {
    "a fee under an unknown header": """
        Date,Description,Amount,Teenustasu,Balance
        2025-03-14,Kettle Cafe,-12.50,0.00,87.50
        2025-03-15,Oak Furniture,-198.00,-2.00,-112.50
        2025-03-17,Salary,901.00,-1.00,787.50
        2025-03-18,Quill Books,-30.00,0.00,757.50""",
    "a fee that the amount includes": """
        Date,Description,Amount,Fee,Balance
        2025-03-14,Kettle Cafe,-12.50,0.00,87.50
        2025-03-15,Oak Furniture,-200.00,2.00,-112.50
        2025-03-17,Salary,900.00,0.00,787.50
        2025-03-18,Quill Books,-30.00,0.00,757.50""",
    "the price abroad under the plain header": """
        Date,Description,Amount,Posted,Balance
        2025-03-14,Kettle Cafe,-14.00,-12.50,87.50
        2025-03-15,Oak Furniture,-230.00,-200.00,-112.50
        2025-03-17,Salary,900.00,900.00,787.50
        2025-03-18,Quill Books,-35.00,-30.00,757.50""",
    "no known word at all": """
        Päev;Kellele;Välja;Sisse;Jääk
        14.03.2025;Kettle Cafe;12,50;;87,50
        15.03.2025;Oak Furniture;200,00;;-112,50
        17.03.2025;Vellum Works;;900,00;787,50
        18.03.2025;Quill Books;30,00;;757,50""",
    "unknown markers": """
        Date,Description,Amount,Suund,Balance
        2025-03-14,Kettle Cafe,12.50,Välja,87.50
        2025-03-15,Oak Furniture,200.00,Välja,-112.50
        2025-03-17,Vellum Works,900.00,Sisse,787.50
        2025-03-18,Quill Books,30.00,Välja,757.50""",
    "a marker for the balance too": """
        Date,Description,Amount,Dr / Cr,Balance,Dr / Cr
        2025-03-14,Kettle Cafe,12.50,DR,87.50,CR
        2025-03-15,Oak Furniture,200.00,DR,112.50,DR
        2025-03-17,Vellum Works,900.00,CR,787.50,CR
        2025-03-18,Quill Books,30.00,DR,757.50,CR""",
    "a two-way header": """
        Date,Description,Debit/Credit,Balance
        2025-03-14,Kettle Cafe,-12.50,87.50
        2025-03-15,Oak Furniture,-200.00,-112.50
        2025-03-17,Vellum Works,900.00,787.50
        2025-03-18,Quill Books,-30.00,757.50""",
    "holds with no balance, newest first": """
        Date,Type,Description,Amount,Balance
        2025-03-18,Card,Quill Books,-30.00,757.50
        2025-03-17,Blokering,Quill Books,-30.00,
        2025-03-17,Credit,Vellum Works,900.00,787.50
        2025-03-15,Card,Oak Furniture,-200.00,-112.50
        2025-03-14,Blokering,Oak Furniture,-180.00,
        2025-03-14,Card,Kettle Cafe,-12.50,87.50""",
    "one hold, told by its text": """
        Date,Description,Amount,Balance
        2025-03-14,Kettle Cafe,-12.50,87.50
        2025-03-14,PRE-AUTH Oak Furniture,-200.00,87.50
        2025-03-15,Oak Furniture,-200.00,-112.50
        2025-03-17,Vellum Works,900.00,787.50
        2025-03-18,Quill Books,-30.00,757.50""",
    "an unlabelled twin that moves nothing": """
        Date,Description,Amount,Balance
        2025-03-14,Kettle Cafe,-12.50,87.50
        2025-03-14,Oak Furniture,-200.00,87.50
        2025-03-15,Oak Furniture,-200.00,-112.50
        2025-03-17,Vellum Works,900.00,787.50
        2025-03-18,Quill Books,-30.00,757.50""",
    "parts under their whole": """
        Date,Description,Category,Amount,Balance
        2025-03-14,Kettle Cafe,Food,-12.50,87.50
        2025-03-15,Oak Furniture,,-200.00,-112.50
        ,,Home,-150.00,
        ,,Gifts,-50.00,
        2025-03-17,Vellum Works,Pay,900.00,787.50
        2025-03-18,Quill Books,Books,-30.00,757.50""",
    "totals in another language": """
        Date,Description,Amount,Balance
        2025-03-14,Kettle Cafe,-12.50,87.50
        2025-03-15,Oak Furniture,-200.00,-112.50
        2025-03-17,Vellum Works,900.00,787.50
        2025-03-18,Quill Books,-30.00,757.50
        2025-03-31,Kokku,-242.50,
        2025-03-31,Kokku,900.00,""",
    "two cards on one account": """
        Date,Card No,Description,Amount,Balance
        2025-03-14,1111,Kettle Cafe,-12.50,87.50
        2025-03-15,2222,Oak Furniture,-200.00,-112.50
        2025-03-17,1111,Vellum Works,900.00,787.50
        2025-03-18,2222,Quill Books,-30.00,757.50""",
    "a balance for each product": """
        Date,Product,Description,Amount,Balance
        2025-03-14,Current,Kettle Cafe,-12.50,87.50
        2025-03-15,Savings,Oak Furniture,-200.00,5000.00
        2025-03-17,Savings,Vellum Works,900.00,5900.00
        2025-03-18,Current,Quill Books,-30.00,57.50""",
    "a pending row within the balance": """
        Date,Description,Amount,Status,Balance
        2025-03-14,Kettle Cafe,-12.50,Booked,87.50
        2025-03-14,Orbit Cinema,-9.00,Pending,78.50
        2025-03-15,Oak Furniture,-200.00,Booked,-121.50
        2025-03-17,Vellum Works,900.00,Booked,778.50
        2025-03-18,Quill Books,-30.00,Booked,748.50""",
    "text that runs down to its amount": """
        Date,Details,Paid out,Paid in,Balance
        14 Mar 25,BALANCE BROUGHT FORWARD,,,100.00
        14 Mar 25,Kettle Cafe,,,
        ,LEEDS,12.50,,
        ,Oak Furniture,,,
        ,YORK,200.00,,-112.50
        17 Mar 25,Vellum Works,,900.00,787.50
        18 Mar 25,Quill Books,,,
        ,BATH,30.00,,757.50""",
    "a conversion, newest first": """
        Date,Description,Amount,Currency,Balance
        2025-03-18,Quill Books,-30.00,GBP,757.50
        2025-03-17,Vellum Works,900.00,GBP,787.50
        2025-03-15,Oak Furniture,-230.00,EUR,0.00
        2025-03-15,Converted GBP to EUR,230.00,EUR,230.00
        2025-03-15,Converted GBP to EUR,-200.00,GBP,-112.50
        2025-03-14,Kettle Cafe,-12.50,GBP,87.50""",
}


@pytest.mark.parametrize("quirk", READINGS)
def test_the_balance_chooses_the_reading(read, quirk):
    result = read(READINGS[quirk])
    assert (sorted(result.amount), set(result.client_id)) == ([-900, 12.5, 30, 200], {None})
    assert result.merchant[result.amount.index(200)].startswith("Oak Furniture")
    assert result.reading.proof.status == "holds"


def test_a_converted_payment_keeps_its_price(read):
    result = read(READINGS["a conversion, newest first"])
    assert (result.original_amount, result.original_currency) == (
        [None, None, 230, None],
        [None, None, "EUR", None],
    )


def test_three_payments_that_happen_to_add_up_are_not_a_split(read):
    rows = "".join(f"2025-03-14,Tram,Travel,-{fare}.00\n" for fare in (4, 2, 2, 7))
    assert read("Date,Payee,Category,Amount\n" + rows).amount == [4, 2, 2, 7]


def test_fees_with_no_balance_are_counted_only_when_chosen(read):
    text = "Date,Description,Amount,Fee\n2025-03-14,ATM,-300.00,2.00\n"
    assert "fees" in read(text).reading.warnings[0]
    assert read(text, columns={"fee": "Fee"}).amount == [302]


def test_unknown_markers_with_no_balance_are_asked_about(read):
    text = "Date,Payee,Amount,Sisse/Välja\n2025-03-14,A,5.00,Välja\n2025-03-15,B,7.00,Sisse\n"
    with pytest.raises(Ambiguous, match="--money-out"):
        read(text)
    assert [read(text, money_out=answer).amount for answer in ("välja", "all")] == [[5, -7], [5, 7]]
    with pytest.raises(InputError):
        read(text, money_out="out")


def test_an_ordinary_column_of_two_values_is_no_marker(read):
    rows = "".join(f"2025-03-14,Shop {n},5.00,{'Online' if n % 3 else 'Store'}\n" for n in range(9))
    assert read("Date,Payee,Amount,Channel\n" + rows).amount == [5] * 9


@pytest.mark.parametrize(
    ("headers", "rows"),
    [
        ("Välja,Sisse", ["12.50,", "200.00,", ",900.00", "30.00,"]),
        (
            "Bruto,Neto,Jääk",
            [
                "-12.50,-12.50,87.50",
                "-200.00,-200.00,-112.50",
                "900.00,900.00,787.50",
                "-30.00,-30.00,757.50",
            ],
        ),
    ],
)
def test_money_under_unknown_headers_keeps_its_currency(read, headers, rows):
    payees = ["Kettle Cafe", "Oak Furniture", "Salary", "Quill Books"]
    lines = [f"2025-03-1{n + 3},{payees[n]},SEK,{row}" for n, row in enumerate(rows)]
    result = read("\n".join([f"Date,Payee,Currency,{headers}", *lines]))
    assert (result.reading.currency, result.amount) == ("SEK", [12.5, 200, -900, 30])
