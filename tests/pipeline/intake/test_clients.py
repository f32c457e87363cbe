from datetime import date

import pytest

from pipeline.core.errors import InputError
from pipeline.intake import Ambiguous


def test_only_measures_are_features(read):
    result = read("""
        Book of business

        Client No,Name,Adviser,Phone,Postcode,Date joined,AUM,Trades,Equity,Segment,Spare,Manager fee
        007,First Holder,North desk,07700 900001,10115,2019-01-05,"£1,200,000",4,40%,A,,1
        008,Second Holder,,07700 900002,80331,2020-02-06,£2.5m,n/a,12.5%,B,,2
        Total,,,,,,"£3,700,000",4,,,,
    """)
    assert result.rows == {
        "line": [4, 5],
        "client_id": ["007", "008"],
        "name": ["First Holder", "Second Holder"],
        "manager": ["North desk", None],
        "AUM": [1_200_000, 2_500_000],
        "Trades": [4, None],
        "Equity": [40, 12.5],
        "Manager fee": [1, 2],
        "Phone": ["07700 900001", "07700 900002"],
        "Postcode": ["10115", "80331"],
        "Date joined": ["2019-01-05", "2020-02-06"],
        "Segment": ["A", "B"],
    }
    assert result.reasons == {6: "Total or balance line"}
    assert result.reading.currency == "GBP"


def test_a_feature_cannot_take_a_fixed_name(read):
    assert read("client_id,Name,aum\nA1,5,7\nA2,6,8\n").reading.features == ["Name (in file)", "aum"]


def test_names_are_joined_and_age_comes_from_the_date_of_birth(read):
    born = f"01.01.{date.today().year - 40}"
    result = read(f"Kundennummer;Vorname;Nachname;Geburtsdatum;Vermögen\n1;Erste;Person;{born};1.200,50\n")
    assert (result.name, result.Age, result.rows["Vermögen"]) == (["Erste Person"], [40], [1200.5])


def test_without_an_id_clients_go_by_name_or_line(read):
    assert read("name,aum\nOne Holder,5\nTwo Holder,6\n").client_id == ["One Holder", "Two Holder"]
    assert read("aum,age\n500,41\n600,52\n").client_id == ["Line 2", "Line 3"]


def test_a_repeated_row_counts_once_and_a_conflicting_one_is_refused(read):
    table = "client_id,aum,age\nA,5,\nB,6,50\nC,7,60\n"
    assert read(table + "A,5,\n").reasons == {5: "Repeats an earlier row"}
    with pytest.raises(InputError, match=r'"A" on lines 2 and 5.*"aum"'):
        read(table + "A,9,\n")


def test_one_column_settles_the_decimal_mark_of_another(read):
    assert read("client;aum;share\nA;1.250;0,5\nB;2.500;0,25\n").aum == [1250, 2500]
    with pytest.raises(Ambiguous, match="--decimal"):
        read("client;aum\nA;1.250\nB;2.500\n")


def test_whole_numbers_in_another_column_settle_nothing(read):
    with pytest.raises(Ambiguous, match="--decimal"):
        read("client;ratio;age\nA;1.251;40\nB;2.503;50\n")


def test_a_date_and_a_value_do_not_make_it_transactions(read):
    result = read("Client,Date,Value,Age,Trades\nA1,2025-03-31,5000,40,3\nA2,2025-03-31,6000,50,4\n")
    assert result.reading.features == ["Value", "Age", "Trades"]


def test_an_unrelated_table_is_read_only_on_request(read):
    table = "petal,sepal,species\n1.4,5.1,setosa\n4.7,7.0,versicolor\n"
    with pytest.raises(InputError, match=r"does not look like.*petal, sepal, species"):
        read(table)
    assert read(table, kind="clients").reading.features == ["petal", "sepal"]


@pytest.mark.parametrize(
    "table",
    [
        "id,name,manager\nA1,One Holder,North\nA2,Two Holder,South\n",
        "client_id,name\nA1,One Holder\nA2,Two Holder\n",
        "Customer ID;Adviser\nA1;North\nA2;South\n",
        "client_id,first name,surname\nA1,One,Holder\nA2,Two,Holder\n",
    ],
)
def test_ids_with_names_or_managers_need_no_numbers(read, table):
    result = read(table)
    assert (result.reading.outline.kind, result.reading.features) == ("clients", [])
    assert result.client_id == ["A1", "A2"]
    assert result.name == ["One Holder", "Two Holder"] or result.manager == ["North", "South"]


def test_a_name_without_its_id_is_a_fault(read):
    rows = "".join(f"A{n},Holder\n" for n in range(9))
    assert read(f"client_id,name\n{rows},Lost Holder\n").reasons == {11: "No client id"}


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("client_id,city\nA1,Leeds\nA2,York\n", "no column of numbers"),
        ("name,manager\nOne Holder,North\nTwo Holder,South\n", "no column of numbers"),
        ("client_id,name,date\nA1,Shop,2025-03-14\nA2,Cafe,2025-03-15\n", "no amount column"),
        ("client_id,name,amount\nA1,Shop,5.00\nA1,Cafe,6.50\n", "no date column"),
        ("client_id,name,description\nA1,One,Shop\nA1,One,Cafe\n", "no date or amount column"),
    ],
)
def test_other_tables_with_too_little_are_refused(read, table, cause):
    with pytest.raises(InputError, match=cause):
        read(table)


def test_one_question_covers_the_currencies_of_every_column(read):
    with pytest.raises(Ambiguous) as raised:
        read("client_id,aum,debt\nA,£5,£1\nB,€6,£2\nC,£7,CHF 3\n")
    assert raised.value.question.currencies == ["CHF", "EUR"]


def test_other_columns_are_kept_as_text_with_iso_dates(read):
    result = read("""
        Client ID,First name,Surname,AUM,Household,Vulnerable,Next review,Date of birth,Empty
        A,Ann,Lee,100,7,Yes,03/04/2027,25/12/45,
        B,Bob,Lee,200,7,,05/04/2027,01/02/80,
    """)
    assert result.reading.features == ["AUM", "Age"]
    assert {header: result.rows[header] for header in result.reading.details} == {
        "Household": ["7", "7"],
        "Vulnerable": ["Yes", None],
        "Next review": ["2027-04-03", "2027-04-05"],
        "Date of birth": ["1945-12-25", "1980-02-01"],
    }


def test_a_date_that_could_be_either_way_round_is_not_guessed(read):
    table = "Client ID,AUM,Next review\nA,100,03/04/2027\nB,200,05/04/2027\n"
    assert read(table).rows["Next review"] == ["03/04/2027", "05/04/2027"]
    assert read(table, date_order="mdy").rows["Next review"] == ["2027-03-04", "2027-05-04"]


@pytest.mark.parametrize(
    "headers",
    [
        "Client ID,Name,Start date,Amount invested",
        "Client ID,Name,Date joined,Amount",
        "Client ID,Name,Review date,Value",
        "Customer No,Surname,Date,Portfolio amount",
        "Client ID,Notes,Start date,Amount invested",
    ],
)
def test_a_date_and_an_amount_do_not_make_clients_into_payments(read, headers):
    rows = "".join(f"C{n},{name},2020-01-1{n},{n + 1}0000\n" for n, name in enumerate(["Lee", "Roy", "Fox"]))
    assert read(f"{headers}\n{rows}").reading.features == [headers.rpartition(",")[2]]
