from datetime import date, timedelta

import pandas as pd
import pyarrow as pa
import pytest

from pipeline.core.errors import InputError
from pipeline.simulation.portfolios import STORIES, THROUGH_THE_BANK, Custodian, write_custodian
from pipeline.simulation.portfolios.securities import TRACKERS
from pipeline.simulation.private_bank import STORIES as BANK_STORIES
from pipeline.simulation.private_bank import PrivateBank, write_private_bank

ACCOUNT = ["client_id", "account"]


def tables_of(custodian, valued_on=()):
    batches = zip(*custodian.statements(valued_on), strict=True)
    return [pa.concat_tables(each).to_pandas(date_as_object=False) for each in batches]


@pytest.fixture(scope="module")
def custodian():
    return Custodian.alone(4 * len(STORIES), share=0.5)


@pytest.fixture(scope="module")
def tables(custodian):
    return tables_of(custodian)


@pytest.fixture(scope="module")
def clients(custodian, tables):
    """The truth, with what each client's files show."""
    activity, holdings = tables
    end = pd.Timestamp(custodian.bank.end)
    year, now = activity[activity.date > end - pd.Timedelta(days=365)], holdings[holdings.date == end]
    truth = custodian.truth().set_index("client_id")
    bought = -year[year.type == "Buy"].groupby("client_id").amount.sum()
    cash = now[now.security.str.contains("^Cash$|Money Market")].groupby("client_id").value.sum()
    return truth.assign(
        held=now.groupby("client_id").value.sum(), turnover=bought / truth.value, cash=cash / truth.value
    )


def test_cash_and_quantities_roll_from_one_holdings_date_to_the_next(tables):
    activity, holdings = tables
    assert (activity.groupby(ACCOUNT).balance.diff() - activity.amount).abs().max() < 0.005
    first, last = sorted(set(holdings.date))
    between = activity[activity.date > first]
    change = holdings.assign(sign=holdings.date.map({first: -1, last: 1}))
    for keys, held, moved, rows in (
        ([*ACCOUNT, "isin"], change.quantity, "quantity", change["isin"].notna()),
        (ACCOUNT, change.value, "amount", change["isin"].isna()),
    ):
        gained = change.assign(gain=held * change.sign)[rows].groupby(keys).gain.sum()
        assert gained.sub(between.groupby(keys)[moved].sum(), fill_value=0).abs().max() < 0.0005
    assert holdings.quantity.min() > 0


def test_the_true_return_equals_one_taken_from_daily_holdings():
    names = ["a change of manager", "securities leaving", "rolling treasury bills", "drawing too much"]
    custodian = Custodian.alone(4, chosen={f"SIM-00000{n}": name for n, name in enumerate(names, 1)})
    activity, holdings = tables_of(custodian, [custodian.bank.end - timedelta(ago) for ago in range(366)])
    flows = activity.amount.where(activity.type.isin(["Deposit", "Withdrawal", "Payment"]), 0)
    per = activity.security.str.contains("Treasury", na=False).map({True: 100, False: 1})
    in_kind = (activity.quantity * activity.price / per).where(activity.type.str.startswith("Transfer"))
    flows += in_kind.fillna(0)
    for client, true_return in custodian.truth().set_index("client_id")["return"].items():
        values, growth = holdings[holdings.client_id == client].groupby("date").value.sum(), 1
        for day in pd.date_range(end=custodian.bank.end, periods=365):
            today = flows[(activity.client_id == client) & (activity.date == day)]
            if before := values.get(day - pd.Timedelta(days=1), 0) + today[today > 0].sum():
                growth *= (values[day] - today[today < 0].sum()) / before
        assert growth - 1 == pytest.approx(true_return, abs=1e-5)


def test_every_story_is_told_and_every_value_is_the_holdings(clients):
    assert set(clients.story) == {"", *(story.name for story in STORIES)}
    assert (clients.value - clients.held).abs().max() < 0.005
    assert clients.value.min() > 0


def test_the_stories_stand_out_from_ordinary_life(clients):
    told, ordinary = clients.set_index("story"), clients[clients.group == "ordinary"]
    assert ordinary.turnover.max() < 1.5 and told.turnover["churned by the firm"].min() > 6
    assert ordinary.cash.between(-0.01, 0.2).all()
    assert told.cash["sold everything in the fall"].min() > 0.35
    assert told.cash["growing margin borrowing"].max() < -0.15
    assert (told.costs / told.value)["trading at great cost"].min() > 0.2
    assert (told.withdrawals / told.value)["drawing too much"].min() > 0.2


def test_each_kind_of_activity_happens_and_only_on_market_days(custodian, tables):
    activity, prices = tables[0], custodian.market.price_table()
    assert set(activity.type) == {
        "Buy", "Sell", "Maturity", "Dividend", "Interest", "Fee", "Tax", "Deposit", "Withdrawal", "Transfer in",
        "Transfer out", "Split", "Payment",
    }  # fmt: skip
    assert set(activity.date.dt.date) <= set(prices.date)
    assert date(2025, 12, 25) not in set(prices.date)
    assert activity.placed_by.notna().equals(activity.type.isin(["Buy", "Sell"]))


@pytest.mark.parametrize("end", [date(2026, 11, 29), date(2027, 1, 3), date(2027, 4, 1)])
def test_the_market_falls_by_a_fifth_and_partly_recovers(end):
    market = Custodian.alone(1, seed=end.day, end=end).market
    closes = market.prices[:, market.groups[TRACKERS][0].number]
    assert market.peak > market.today - 365
    assert closes[market.trough] / closes[market.peak] == pytest.approx(0.8, abs=0.02)
    assert closes[market.trough] < closes[-1] < closes[market.peak]


def test_the_banks_payments_are_the_custodians_deposits_and_withdrawals():
    stories = (*BANK_STORIES, THROUGH_THE_BANK)
    bank = PrivateBank(16, stories=stories, chosen={"SIM-000001": THROUGH_THE_BANK.name})
    activity, _ = tables_of(Custodian(bank))
    own = activity[activity.type.isin(["Deposit", "Withdrawal"])].sort_values(["client_id", "amount", "date"])
    rows = pa.concat_tables(bank.statements()).to_pandas(date_as_object=False)
    rows = rows[rows.flow.str.contains("investments") & rows.party.str.contains("Aldermoor|Pershing")]
    rows = rows.assign(amount=-rows.amount).sort_values(["client_id", "amount", "date"])
    assert len(own) > 100 and list(own.amount) == list(rows.amount)
    assert abs(own.date.to_numpy() - rows.date.to_numpy()).max() <= pd.Timedelta(days=6)
    first = activity[activity.client_id == "SIM-000001"]
    largest = first.loc[first.amount[first.type == "Withdrawal"].idxmin()]
    assert first.amount[(first.type == "Sell") & (first.date == largest.date)].sum() > -0.8 * largest.amount


def test_portfolios_leave_the_banks_statements_as_they_were(tmp_path):
    alone, *_ = write_private_bank(PrivateBank(4), tmp_path / "bank")
    beside, *_ = write_custodian(Custodian(PrivateBank(4)), tmp_path / "both")
    assert alone.read_bytes() == beside.read_bytes()


def test_the_same_seed_writes_the_same_bytes_over_its_own_files_only(tmp_path):
    first = [path.read_bytes() for path in write_custodian(Custodian.alone(20), tmp_path)]
    assert [path.read_bytes() for path in write_custodian(Custodian.alone(20), tmp_path)] == first
    (tmp_path / "prices.csv").write_text("date,isin,close\n2026-01-02,GB0002634946,18.2\n")
    with pytest.raises(InputError, match="not simulated"):
        write_custodian(Custodian.alone(20), tmp_path)


def test_a_story_that_sets_its_own_cash_is_refused_beside_a_bank():
    with pytest.raises(InputError, match="can have no story called 'drawing too much'"):
        Custodian(PrivateBank(2), chosen={"SIM-000001": "drawing too much"})


def test_beside_a_bank_portfolios_hold_and_trade_as_its_client_table_says():
    bank = PrivateBank(30, share=0)
    stated, true = bank.client_table(), Custodian(bank, share=0).truth()
    assert stated.instruments.corr(true.instruments) > 0.9 and stated.trades.corr(true.trades) > 0.9
