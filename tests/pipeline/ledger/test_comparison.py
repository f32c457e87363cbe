import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

from pipeline.core.flows import Flow
from pipeline.ledger.comparison import Comparison
from pipeline.ledger.headings import headings_of
from pipeline.ledger.regular import find_regular
from pipeline.simulation.private_bank import PrivateBank
from tests.ledgers import TODAY, ledger_of, paid, received
from tests.measures.briefs import reported_changes


def due(day, months=range(1, 13)):
    """Days ago. A payment that falls at the weekend goes on Monday."""
    dates = pd.date_range(end=TODAY, periods=800)
    dates = dates[(dates.day == day) & dates.month.isin(months)] + pd.offsets.BDay(0)
    return np.array([ago for ago in (pd.Timestamp(TODAY) - dates).days if ago >= 0])


UNCHANGED = [
    paid("SO OAKFIELD LETTINGS RENT", due(28), 1075),
    paid("DD ALDERWICK COUNCIL TAX", due(1, [1, *range(4, 13)]), 260),
    paid("DD MAPLE PREP SCHOOL FEES", due(8, [1, 4, 9]), 3400),
    paid("DD ADMIRAL INSURANCE", due(17, [3]), 900),
    paid("DD THAMES WATER", due(30, [1, 4, 7, 10]), 240),
    paid("HMRC SELF ASSESSMENT", due(31, [1]), 9000),
    paid("HMRC SELF ASSESSMENT", due(31, [7]), 5000),
    paid("FPO MR J OLDFIELD XMAS", due(14, [12]), 1500),
    paid("FPO MR J OLDFIELD BIRTHDAY", due(9, [5]), 800),
    paid("FPO KESTREL HOUSE LTD", due(6, [2, 8]), 2500),
    paid("SO ANA NOWAK CLEANER", np.arange(2, 800, 14), 120),
    paid("CARD PAYMENT TO WAITROSE 0412", np.arange(0, 800, 7), 150),
]


def frame(*parts):
    rows = ledger_of(*parts).to_pandas(date_as_object=False)
    return rows.astype(dict.fromkeys(["flow", "kind", "category"], "str")).assign(
        net=rows.amount - rows.undone
    )


def compared(rows, days=800, ago=0):
    known = pd.date_range(end=pd.Timestamp(TODAY) - pd.Timedelta(days=ago), periods=days)
    rows = rows[rows.date.between(known[0], known[-1])]
    comparison = Comparison.of(rows, find_regular(rows), known)
    return comparison, comparison.spending(headings_of(rows, comparison.regular))


@pytest.mark.parametrize("days", [150, 200, 365, 470, 730])
def test_an_unchanged_stream_is_never_a_change_whatever_the_end_date(days):
    rows = frame(*UNCHANGED)
    for ago in range(0, min(365, 800 - days), 11 if days < 400 else 17):
        _, spending = compared(rows, days, ago)
        assert not spending.is_marked.any(), ago
        assert spending.loc["Rent", ["now", "before"]].tolist() == pytest.approx([1075, 1075]), ago


@pytest.mark.parametrize(("days", "same_months"), [(365, 0), (500, 4), (730, 12)])
def test_a_real_change_is_one_against_last_year_where_there_is_one(days, same_months):
    rent, since = due(28), 30.4 * (same_months or 3)
    dearer = paid("SO OAKFIELD LETTINGS RENT", rent, np.where(rent < since, 2000, 1075))
    comparison, spending = compared(frame(dearer, *UNCHANGED[1:]), days)
    assert comparison.same_months == same_months
    assert list(spending.index[spending.is_marked]) == ["Rent"]


def test_a_new_payment_to_a_person_is_news_once_last_years_statements_show_none():
    rows = frame(*UNCHANGED, paid("FPO MRS T SELBY", 20, 9000))
    for days, is_news in ((300, False), (430, True), (730, True)):
        spending = compared(rows, days)[1].loc["Payments to people"]
        assert (spending.differs, spending.is_marked) == (True, is_news), days


def test_no_brief_of_a_simulated_bank_reports_a_change_in_an_unchanged_stream():
    bank = PrivateBank(16, seed=3)
    rows, ends = (
        pa.concat_tables(bank.statements()).to_pandas(),
        pd.date_range(end=bank.end, periods=9, freq="67D"),
    )
    changes = reported_changes(rows, bank.client_table(), ends)
    assert changes.about.nunique() > 5
    assert not changes.is_false.any()


def test_a_refund_undoes_an_earlier_period_and_a_win_or_a_loan_hides_nothing():
    comparison, spending = compared(
        frame(
            UNCHANGED[-1],
            paid("CARD PAYMENT TO CURRYS", 96, 2400),
            received("CURRYS REFUND", 85, 2400),
            paid("BET365", [10, 21, 45], 300),
            received("BET365", 9, 5000),
            paid("LENDING STREAM", [5, 26, 50], 200),
            received("LENDING STREAM", 70, 1000),
        ),
        280,
    )
    assert spending.now.round().to_dict() == {"Supermarket": 652, "Gambling": 300, "Short-term credit": 200}
    assert spending.before.sum() == pytest.approx(652, abs=1)
    assert comparison.of_flow(Flow.BORROWING)[0] == pytest.approx(1000 / 3)


def test_streams_are_told_apart_by_amount_and_followed_through_a_price_rise():
    months = due(5)
    rows = frame(
        paid("DD HISCOX INSURANCE", months, np.where(months < 100, 66, 60)),
        paid("DD AVIVA INSURANCE", months, 31),
        paid("DD AVIVA INSURANCE", due(14), 420),
        paid("DD OCTOPUS ENERGY", months[months > 150], 200),
        paid("CARD PAYMENT TO WAITROSE 0412", np.arange(0, 700, 7), np.linspace(100, 200, 100)),
    )
    found = {
        each.amount: (each.amount_before(TODAY.replace(2025)), each.has_stopped(TODAY))
        for each in find_regular(rows)
    }
    assert found == {66: (60, False), 31: (None, False), 420: (None, False), 200: (None, True)}
