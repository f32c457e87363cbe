import numpy as np
import pandas as pd
import pytest

from pipeline.ledger.due_dates import next_due
from pipeline.ledger.regular import find_regular
from pipeline.ledger.streams import as_stream
from tests.ledgers import TODAY, paid, received
from tests.pipeline.ledger.test_comparison import due, frame

STARTS = pd.date_range("2024-01-01", periods=40, freq="MS")


def on(day, starts=STARTS):
    return starts + pd.Timedelta(days=day - 1)


def friday_before(dates):
    return dates.map(pd.offsets.BDay().rollback)


CALENDARS = {
    "the 5th": ("monthly", on(5)),
    "the 28th or the Monday after": ("monthly", on(28) + pd.offsets.BDay(0)),
    "the 1st or the Friday before": ("monthly", friday_before(on(1))),
    "the last day": ("monthly", STARTS + pd.offsets.MonthEnd()),
    "the last working day": ("monthly", STARTS + pd.offsets.BMonthEnd()),
    "the second Wednesday": ("monthly", pd.date_range("2024-01-01", periods=40, freq="WOM-2WED")),
    "the 1st and 15th": ("twice-monthly", on(1).union(on(15))),
    "the 15th and the last working day": (
        "twice-monthly",
        friday_before(on(15)).union(STARTS + pd.offsets.BMonthEnd()),
    ),
    "every other Friday": ("fortnightly", pd.date_range("2024-01-05", periods=40, freq="14D")),
    "every fourth Monday": ("four-weekly", pd.date_range("2024-01-08", periods=40, freq="28D")),
    "each quarter's 25th": ("quarterly", on(25, pd.date_range("2020-03-01", periods=30, freq="3MS"))),
    "each term's 8th": (
        "termly",
        pd.DatetimeIndex([f"{y}-{m}-8" for y in range(2016, 2026) for m in (1, 4, 9)]),
    ),
}


def numbers(dates):
    return dates.to_numpy().astype("datetime64[D]").astype(int)


@pytest.mark.parametrize(("rhythm", "dates"), CALENDARS.values(), ids=CALENDARS)
def test_the_rhythm_and_the_next_date_follow_the_calendar(rhythm, dates):
    days = numbers(dates)
    for seen in range(4, len(days)):
        assert as_stream(days[:seen], np.ones(seen)).rhythm == rhythm
    assert [next_due(days[:seen], rhythm) for seen in range(20, len(days))] == list(days[20:])


@pytest.mark.parametrize(("every", "rhythm"), [(7, "weekly"), (14, "fortnightly"), (28, "four-weekly")])
def test_pay_that_a_holiday_brought_forward_keeps_its_rhythm_and_its_weekday(every, rhythm):
    days = np.arange(13) * every
    days[[5, -1]] -= 2
    assert as_stream(days, np.ones(13)).rhythm == rhythm
    assert next_due(days, rhythm) == 13 * every


def found(*parts):
    return sorted((each.stream.rhythm, each.amount, len(each.rows)) for each in find_regular(frame(*parts)))


def test_pay_on_the_1st_and_15th_is_two_payments_a_month():
    (pay,) = find_regular(frame(received("HOOLI PAYROLL", [*due(1), *due(15)], 4000)))
    assert (pay.stream.rhythm, pay.stream.a_month) == ("twice-monthly", pytest.approx(8000))


@pytest.mark.parametrize("texts", [("DD AVIVA LIFE 448812", "DD AVIVA HOME 990021"), ("DD AVIVA",) * 2])
@pytest.mark.parametrize("dearer", [0, 1, 2, 9])
def test_two_policies_with_one_insurer_are_two_streams_through_a_price_rise(texts, dearer):
    life, home = due(3)[::-1][:24], due(17)[::-1][:24]
    prices = np.where(np.arange(24) < dearer, 66, 61)
    assert found(paid(texts[0], life, 42), paid(texts[1], home, prices)) == [
        ("monthly", 42, 24),
        ("monthly", prices[0], 24),
    ]


@pytest.mark.parametrize("text", ["DD HALIFAX 4471822", "DD HBOS PLC 4471822"])
@pytest.mark.parametrize("since", [1, 2, 12, 23])
def test_a_stream_whose_text_changed_is_one_stream(text, since):
    days = due(5)[::-1][:24]
    rows = frame(paid(text, days[:since], 900), paid("DD HALIFAX MORTGAGE", days[since:], 900))
    (mortgage,) = find_regular(rows)
    assert len(mortgage.rows) == 24 and not mortgage.is_late(TODAY)


def test_another_payee_at_the_same_price_is_another_stream():
    days = due(5)[::-1][:24]
    assert len(found(paid("NETFLIX.COM", days[12:], 11), paid("SPOTIFY", days[:12], 11))) == 2
