import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pipeline.core.steps import make_table
from pipeline.ledger.balances import find_balances
from pipeline.ledger.streams import as_stream
from pipeline.ledger.tables import joined
from tests.ledgers import EVERYDAY, MONTHLY, SALARY, followed, ledger_of, months, paid, received, scored

OPENING = {"current": 50_000, "savings": 200_000, "card": 0}
TEXTS = [
    "TESCO STORES",
    "FPO J SMITH",
    "HMRC",
    "VANGUARD",
    "BET365",
    "UNPAID DD",
    "AMEX",
    "ACME SALARY",
    "ZOPA LOAN",
    "",
]
pennies = st.integers(-500_000, 500_000).map(lambda amount: amount / 100)
rows = st.tuples(
    st.sampled_from(TEXTS),
    st.integers(0, 200),
    st.one_of(pennies, st.sampled_from([50, -50])),
    st.sampled_from(list(OPENING)),
)


@given(st.lists(rows, min_size=1, max_size=40))
def test_the_flows_add_up_to_the_change_in_balances(given_rows):
    found = months(*(paid(*row) for row in given_rows), opening=OPENING)
    came = found[["income", "from_investments", "borrowing", "other_in"]].sum().sum()
    went = found[["spending", "to_investments", "to_own_accounts"]].sum().sum()
    opening = sum(OPENING[account] for account in {row[3] for row in given_rows})
    assert came - went == pytest.approx(found.cash.iloc[-1] - opening, abs=0.05)


WORDINGS = [
    ("TO SAVINGS", "FROM CURRENT ACCOUNT"),
    ("TFR 20-11-33 40012345", "TFR 40099871"),
    ("MOBILE-CHANNEL FT", ""),
]


@pytest.fixture(scope="module")
def unmoved():
    return months(*EVERYDAY)[["income", "spending"]]


@given(
    st.lists(
        st.tuples(
            st.sampled_from(WORDINGS),
            st.integers(1, 700),
            st.sampled_from([500, 3000, 10_000, 77.5]),
            st.integers(0, 1),
        ),
        max_size=12,
    )
)
def test_moving_money_between_own_accounts_changes_neither_income_nor_spending(unmoved, moves):
    legs = [
        leg
        for (out, back), ago, amount, late in moves
        for leg in (paid(out, ago, amount), received(back, ago - late, amount, "savings"))
    ]
    pd.testing.assert_frame_equal(months(*EVERYDAY, *legs)[unmoved.columns], unmoved)


FLOWS = {
    "Own transfer": [
        ("FPO A LISTER MONZO 03SEP26", 900),
        ("LISTER A 20-11-33", 900),
        ("FPI MRS ANN M LISTER", -900),
        ("Bank credit LISTER A TFR", -900),
        ("CR ANN LISTER FROM NATWEST", -900),
        ("FROM STARLING MRS A M LISTER", -900),
        ("MOVE/A LISTER/FP68340485", -900),
        ("OBP ANN LISTER TOP UP", 900),
        ("BP ANN LISTER", 900),
        ("Ann Lister - S/O 48722307", 900),
        ("FP Out 21489965 TRANSFER/A LISTER", 900),
    ],
    "Spending": [
        ("FPO B LISTER", 900),
        ("PLUS500UK", 900),
        ("ETON COLLEGE A LISTER", 900),
        ("DD AMERICAN EXPRESS", 900),
        ("HMRC REFUND", -90),
        ("DD HALIFAX A LISTER", 900),
        ("OAKDENE LTD HARGREAVES", 900),
        ("MERCHANDISE RETURN FARLOWS", -90),
        ("ASHBY CHIMNEY SWEEPS", 90),
    ],
    "To investments": [
        ("RATHBONE NOMINEES", 900),
        ("FPO HARGREAVES LAN", 900),
        ("OUTWARD CHAPS F/O RUFFER LLP", 900),
        ("FP12345678 QUILLFIELD STOCKBR LISTER 2812", 900),
    ],
    "From investments": [("BGC QUILTER PORTFOLIO INCOME", -900), ("BACS QTRLY INCOME SARASIN", -900)],
    "Borrowing": [
        ("FACILITY DRAWDOWN 1615", -9000),
        ("PERSONAL LOAN PROCEEDS", -9000),
        ("ZOPA LOAN ADVANCE", -9000),
        ("LENDING STREAM", -300),
    ],
    "Income": [
        ("BGC SCHRODERS PLC SALARY", -900),
        ("COMPUTERSHARE DIVIDEND", -900),
        ("SAVILLS RENT 14 ELM RD", -900),
        ("GROSS INTEREST", -9),
    ],
    "Other money in": [("ESTATE OF MRS E GREY", -90_000), ("FPI JOHN SMITH", -900), ("BET365", -900)],
}


@pytest.mark.parametrize(
    ("flow", "text", "amount"), [(flow, *each) for flow, own in FLOWS.items() for each in own]
)
def test_each_flow(flow, text, amount):
    rows = ledger_of(*EVERYDAY, paid(text, 10, amount)).to_pandas()
    assert rows.flow[rows.text == text].item() == flow


@pytest.mark.parametrize(
    "texts",
    [
        ["FPO A N OTHER HELP 03SEP26", "A N OTHER CAR BBP", "FASTER PAYMENT TO A N OTHER REF 9912"],
        ["HARTLEY ROOFING LTD INV 2291", "FPO HARTLEY ROOFIN", "14OCT26 HARTLEY ROOFING STAGE 2"],
        ["SO 01OCT26 C T HALLORAN", "SO 01NOV26 C HALLORAN", "SO 02DEC26 MRS CHLOE HALLORAN XMAS"],
        ["FPO JOHN SMITH", "TO MR J SMITH 0817", "FP 7K29QX41 J SMITH"],
    ],
)
def test_a_party_is_the_same_across_references_and_truncation(texts):
    rows = ledger_of(paid(texts, [3, 2, 1], 100), paid("FPO JANE HARTLEY", 0, 100)).to_pandas()
    assert (rows.party[:3].nunique(), rows.party.nunique()) == (1, 2)


@pytest.mark.parametrize("credit", ["PAYMENT RECEIVED - THANK YOU", "DIRECT DEBIT", None])
def test_a_card_is_never_counted_twice(credit):
    purchases = paid("CARD PAYMENT TO SELFRIDGES", MONTHLY + 10, 800 + MONTHLY, "card")
    parts = [SALARY, purchases, paid("DD BARCLAYCARD 4929", MONTHLY - 2, 800 + MONTHLY)]
    parts += [received(credit, MONTHLY, 800 + MONTHLY, "card")] if credit else []
    found = months(*parts)
    assert (found.spending.sum(), found.income.sum()) == (purchases.amount.sum(), -SALARY.amount.sum())


@pytest.mark.parametrize("bank_calls_it", [None, "Bills", "Finances"])
@pytest.mark.parametrize("text", ["CHARGE CARD PAYMENT", "DD BARCLAYCARD 4929", "DD KESTREL 4929"])
def test_no_category_counts_a_cards_repayment_beside_its_purchases(text, bank_calls_it):
    purchases = paid("CARD PAYMENT TO SELFRIDGES", MONTHLY + 10, 800 + MONTHLY, "card")
    repaid = paid(text, MONTHLY, 800 + MONTHLY).assign(file_category=bank_calls_it)
    scores = scored(purchases, repaid, received("PAYMENT RECEIVED", MONTHLY, 800 + MONTHLY, "card")).scores
    assert set(scores.category) == {"Clothing shop", "Transfer"}


def test_a_refund_or_a_return_is_taken_off_what_it_undoes():
    bought = paid("JOHN LEWIS", [96, 90], [2400, 30]), received("JOHN LEWIS", [85, 50], [2400, 10])
    bounced = paid("DD THAMES WATER", 30, 95), received("UNPAID DIRECT DEBIT", 28, 95)
    assert months(*bought, *bounced).set_index("month").spending.to_dict() == {
        "2026-08": 20,
        "2026-09": 0,
        "2026-10": 0,
        "2026-11": 0,
    }


@given(st.integers(0, 1000))
def test_cash_is_exact_in_any_order_of_a_days_rows(seed):
    rng = np.random.default_rng(seed)
    rows = paid("SHOP", rng.integers(0, 20, 60), rng.integers(-5000, 9000, 60) / 100)
    with followed(rows.assign(line=rng.permutation(60)), opening=1000) as sql:
        make_table(sql, "ledger", f"FROM {joined()}")
        find_balances(sql)
        found = sql.sql("SELECT balance::DOUBLE FROM balances ORDER BY date").fetchall()
    expected = 1000 - rows.groupby("ago").amount.sum()[::-1].cumsum()
    assert [balance for (balance,) in found] == pytest.approx(expected.tolist())


def test_cash_is_blank_without_balances():
    assert months(*EVERYDAY).cash.isna().all()


def test_streams():
    rent = as_stream(np.array([1, 32, 60, 93, 121]), np.array([1000, 1000, 1075, 1075, 1075]))
    assert (rent.rhythm, rent.usual, rent.is_level) == ("monthly", 1075, True)
    assert as_stream(np.array([1, 5, 60, 71, 160]), np.ones(5)) is None


def test_payees_without_a_name_go_by_an_account_number_that_recurs():
    texts = [
        "TRANSFER 20-11-33 40012345",
        "TFR 40012345",
        "transfer out AB-77001122",
        "transfer out AB-77001122",
        "TFR 91827364",
    ]
    assert ledger_of(paid(texts, [5, 4, 3, 2, 1], 100))["party"].to_pylist() == [
        *["Account …2345"] * 2,
        *["Account …1122"] * 2,
        "",
    ]


def test_a_clients_total_counts_a_cards_purchases_and_not_its_repayments_too():
    (client,) = scored(
        paid("WAITROSE", [40, 10], 300, "card"),
        paid("AMEX CARD PAYMENT", 5, 600),
        received("PAYMENT RECEIVED THANK YOU", 5, 600, "card"),
        paid("FPO J SMITH", 3, 50),
    ).clients.itertuples()
    assert (client.spend, client.categorised) == (650, 1)


@pytest.mark.parametrize(
    "text", ["CARD PAYMENT TO THE POT STILL", "DD CURRENT ENERGY", "HONEY POT NURSERY", "SUMUP *CLEAN SWEEP"]
)
def test_a_business_with_an_accounts_word_in_its_name_is_spending(text):
    assert ledger_of(paid(text, 3, 40))["flow"].to_pylist() == ["Spending"]


@pytest.mark.parametrize(
    ("text", "party", "kind"),
    [
        ("PLUS500UK", "Plus500 UK", "CFDs or spread bets"),
        ("FPO MS KENJI WOJCIK XMAS", "Kenji Wojcik", "Person"),
        ("FPO DR I MERRIMAN XMAS", "I Merriman", "Person"),
        ("FPO HARGREAVES ANDREW 25153801", "Andrew Hargreaves", "Person"),
        ("FPO FERRERS SECURITIES", "Ferrers Securities", "Investments"),
        ("FENWICK PREP SCHOOL", "Fenwick Prep School", "School fees"),
        ("BRACKENFIELD FINAN 4737473", "Brackenfield Finan", "Business"),
        ("FASTER PAYMENT TO BILL SMITH", "Bill Smith", "Person"),
        ("DIRECT DEBIT DIRECT LINE", "Direct Line", "Bill"),
        ("FPO ROWAN ACCOUNTANTS", "Rowan Accountants", "Professional"),
        ("MS WHITE CITY", "M&S", "Shop"),
        ("HARLOW FLAGPOLE CO INC", "Harlow Flagpole", "Business"),
    ],
)
def test_a_name_is_not_taken_for_one_that_it_resembles(text, party, kind):
    assert ledger_of(paid(text, 3, 40)).select(["party", "kind"]).to_pylist() == [
        {"party": party, "kind": kind}
    ]


@pytest.mark.parametrize(
    ("leaves", "arrives", "amount", "days"),
    [
        ("Transfer into account 4219", "Transfer from account 7092", 5000, 3),
        ("Withdrawal", "FPI ANN LISTER", 5000, 0),
        ("KESTREL BANK", "DIRECT DEBIT PAYMENT", 1845.9, 3),
        ("200588 11114219 MOBILE-CHANNEL FT", "200588 22227092 MOBILE-CHANNEL FT", 5000, 20),
    ],
)
def test_two_legs_are_known_without_a_telling_word(leaves, arrives, amount, days):
    legs = (
        paid(leaves, 30, amount, "20-05-88 22227092"),
        received(arrives, 30 - days, amount, "20-05-88 11114219"),
    )
    assert ledger_of(*legs)["flow"].to_pylist() == ["Own transfer"] * 2


def test_a_round_sum_that_is_received_and_sent_on_days_later_is_no_own_transfer():
    legs = received("FPI JOHN SMITH", 30, 5000, "savings"), paid("FPO DARREN COLE", 27, 5000)
    assert ledger_of(*legs)["flow"].to_pylist() == ["Other money in", "Spending"]


def test_bp_is_a_code_before_another_payee_and_a_filling_station_before_a_place():
    texts = ["BP HMRC SHIPLEY", "BP DYER COOMBS LLP", "BP CONNECT 3281370", "BP LEEDS"]
    assert ledger_of(paid(texts, [4, 3, 2, 1], 80))["party"].to_pylist() == [
        "HMRC",
        "Dyer Coombs",
        "BP",
        "BP",
    ]


@pytest.mark.parametrize("credit", ["DIRECT DEBIT PAYMENT", "PAYMENT - THANK YOU"])
def test_a_card_by_itself_shows_no_income_and_no_overdraft_though_it_is_sometimes_in_credit(credit):
    purchases = paid("CARD PAYMENT TO WAITROSE 0412", np.arange(0, 720, 3), 100)
    found = scored(purchases, received(credit, MONTHLY, 1000), opening=-600)
    assert found.clients.income.isna().all() and found.concerns.empty


@pytest.mark.parametrize(
    ("amount", "flow"),
    [
        (16_181.52, "Income"),
        (4166.67, "From investments"),
        (4000, "From investments"),
        (900.25 + MONTHLY, "From investments"),
    ],
)
def test_an_investment_firms_pay_is_told_from_drawings_and_yield_by_its_amounts(amount, flow):
    assert set(ledger_of(received("BAC SCHRODERS CORP SER", MONTHLY, amount))["flow"].to_pylist()) == {flow}


def test_a_drawdown_that_is_repaid_was_a_loan():
    lent, repaid = (
        received("KESTREL LATHAM DRAWDOWN", 100, 90_000),
        paid("DD KESTREL LATHAM", [70, 40, 10], 1408),
    )
    assert ledger_of(lent, repaid)["flow"].to_pylist() == ["Borrowing", *["Spending"] * 3]
