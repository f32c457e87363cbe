import pytest

from pipeline.core.errors import InputError


@pytest.mark.parametrize(
    "table",
    [
        "Client ID,Name,Accounts\nA,Ann Lee,770010001; U123\nB,Bo Ray,770010003\n",
        'Client ID,Name,Account numbers\nA,Ann Lee,"770010001 (ISA), SIPP: U123"\nB,Bo Ray,770010003\n',
        'Client ID,Name,Custodian accounts\nA,Ann Lee,"770010001\nU123"\nB,Bo Ray,770010003\n',
        "Client ID,Name,Account 1,Account 2\nA,Ann Lee,770010001,U123\nB,Bo Ray,770010003,\n",
        "Client ID,Name,Account No,Wrapper\nA,Ann Lee,770010001,ISA\nB,Bo Ray,770010003,ISA\nA,,U123,SIPP\n",
        "Kundennummer;Name;Depotnummer\nA;Ann Lee;770010001\nA;Ann Lee;U123\nB;Bo Ray;770010003\n",
    ],
)
def test_a_table_lists_accounts_in_one_column_in_several_or_in_rows(read, table):
    found = read(table)
    assert (found.client_id, found.name) == (["A", "B"], ["Ann Lee", "Bo Ray"])
    assert found.listed_accounts == [["770010001", "U123"], ["770010003"]]
    assert found.reading.features == []


def test_an_iban_or_a_sort_code_is_part_of_one_account(read):
    found = read("Client,Name,Account number\nA1,Ann,GB29 NWBK 6016 1331 9268 19\nB2,Bo,30-94-41 18822460\n")
    assert found.listed_accounts == [["GB29 NWBK 6016 1331 9268 19"], ["30-94-41 18822460"]]


def test_counts_and_balances_of_accounts_are_figures(read):
    found = read("Client ID,Accounts,Savings account,Account value\nA,2,12500,410233\nB,3,180000,220981\n")
    assert found.reading.features == ["Accounts", "Savings account", "Account value"]
    assert "listed_accounts" not in found.rows


def test_money_that_differs_between_a_clients_accounts_is_added_up(read):
    found = read("Client ID,Name,Account No,Age,AUM\nA,Ann,7701,61,100\nA,Ann,7702,61,50\nB,Bo,7703,40,9\n")
    assert (found.rows["Age"], found.rows["AUM"]) == ([61, 40], [150, 9])
    assert found.reasons == {3: "Joined to the client’s first row"}


def test_a_table_of_bands_has_each_clients_latest_profile(read):
    found = read("""
        customerID,customerType,riskLevel,investmentCapacity,timestamp
        A1,Mass,Balanced,CAP_LT30K,2022-01-21
        A1,Mass,Income,CAP_LT30K,2021-03-19
        B2,Premium,Conservative,CAP_GT300K,2020-05-01
        B2,Premium,Aggressive,CAP_GT300K,2021-05-01
    """)
    assert (found.client_id, found.rows["riskLevel"]) == (["A1", "B2"], ["Balanced", "Aggressive"])
    assert set(found.reasons.values()) == {"The client has a later row"}


@pytest.mark.parametrize(
    "table",
    [
        "Client ID,Name,Risk profile\nA,Ann,Cautious\nA,Ann,Growth\n",
        "Client ID,Name,Age,Last review\nA,Ann,50,2025-01-20\nA,Bo,60,2025-02-20\n",
        "Client ID,Name,Account No\nA,Ann,7701\nA,Bo,7702\n",
    ],
)
def test_rows_that_differ_for_no_reason_are_refused(read, table):
    with pytest.raises(InputError, match='client "A" on lines 2 and 3'):
        read(table)


@pytest.mark.parametrize("kind", [None, "clients"])
def test_a_list_of_securities_is_not_clients(read, kind):
    with pytest.raises(InputError, match="a list of securities"):
        read("ISIN,Name,Category,TER\nGB0007980591,BP,Stock,0\nIE00B4L5Y983,World,Fund,0.2\n", kind=kind)


@pytest.mark.parametrize(
    ("accounts", "clients"),
    [
        (["Everyday Checking (...4410)", "Travel Card (...9027)", "Ashgrove Brokerage (...7731)"], 1),
        (["Individual - TOD", "ROTH IRA"], 1),
        (["Quillen 401(k)", "Quillen Roth IRA"], 1),
        (["Stocks & Shares ISA", "Fund and Share Account", "SIPP"], 1),
        (["Bill Paying", "Emma College UTMA", "Traditional IRA", "Individual"], 1),
        (["Smith IRA", "Jones Trust", "Brown Joint"], 3),
        (["Card 1041", "Card 1042", "Savings 1043"], 3),
        (["770010001", "770010002"], 2),
    ],
)
def test_accounts_that_are_called_after_their_purposes_are_one_persons(read, accounts, clients):
    rows = (f"2025-03-1{n},{account},Tesco,-5.10\n" for n, account in enumerate(accounts))
    assert len(set(read("Date,Account,Merchant,Amount\n" + "".join(rows)).client_id)) == clients
    trades = (f"2025-03-14,{account},Buy,NVWD,5,-500\n" for account in accounts)
    assert (
        len(set(read("Date,Account,Action,Symbol,Quantity,Amount\n" + "".join(trades)).client_id)) == clients
    )
