"""What must change no concern or event: the currency's scale, client keys, neighbours and the order of rows."""

import re
from datetime import timedelta
from functools import cache

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pandas.testing import assert_frame_equal

from pipeline.concerns.detect import find_concerns
from pipeline.concerns.limits import ConcernLimits
from pipeline.concerns.model import PORTFOLIO_KINDS, EventKind, Kind
from pipeline.core.category_names import CODE, Category
from pipeline.core.sql import connect
from pipeline.core.steps import CATEGORY, MONEY, make_table
from pipeline.ledger.account_spans import find_partial_accounts
from pipeline.ledger.balances import find_balances
from tests.ledgers import EVERYDAY, MONTHLY, MORTGAGE, SALARY, SHOPPING, TODAY, ledger_of, paid, received
from tests.pipeline.concerns.test_signs import BINGE, HARMLESS, HARMS

ROUND_SUMS = paid("CARD PAYMENT TO ARGOS", [44, 40, 33, 27, 20, 12, 9, 3], [500, 250, 400, 1000] * 2)
STORIES = [
    [*EVERYDAY, BINGE],
    [*EVERYDAY, ROUND_SUMS],
    [*EVERYDAY, ROUND_SUMS.assign(amount=ROUND_SUMS.amount + 12)],
    [*EVERYDAY, paid("HMRC", 100, 150_000)],
    [*EVERYDAY, received("CHAPS ESTATE OF E GREY", 20, 400_000)],
    [*EVERYDAY, paid("DD NETJETS", MONTHLY, 20_000), received("PORTFOLIO WITHDRAWAL", MONTHLY, 18_000)],
    [SALARY[4:], SHOPPING, MORTGAGE],
    *([*EVERYDAY, *parts] for parts in (*HARMS.values(), *HARMLESS.values())),
]
MONEY_COLUMNS = [
    "amount",
    "usual",
    "rate",
    "cash",
    "income",
    "spending",
    "to_investments",
    "from_investments",
]
EVERYONE = range(len(STORIES))
_SUM = re.compile(r"£[\d,.]*\d")


@cache
def ledger():
    """A client for each story, keyed by its position."""
    rows = (pd.concat(parts).round({"amount": 2}) for parts in STORIES)
    tables = [ledger_of(own, opening=30_000) for own in rows]
    return pa.concat_tables(
        own.set_column(0, "client", pa.array([key] * len(own))) for key, own in enumerate(tables)
    )


@cache
def found(scale=1, keys=EVERYONE, order="row"):
    """For the clients in `keys`, which may include some with no rows."""
    profiles = pd.DataFrame(
        {
            "age": 60.0,
            "assets": 20_000.0 * scale,
            "is_vulnerable": False,
            "next_review": TODAY,
            "is_covered": True,
        },
        list(keys),
    )
    start, end = (pd.Timestamp(TODAY - timedelta(int(ago))) for ago in (BINGE.ago.max(), BINGE.ago.min()))
    rise = {"client": [0], "category": CODE[Category.TAKEAWAY], "start": start, "end": end, "severity": 5.0}
    scaled = ", ".join(
        f"({name}::{MONEY} * {scale})::{MONEY} AS {name}" for name in ("amount", "net", "balance")
    )
    with connect() as sql:
        sql.register("given", ledger())
        sql.register("profiles", profiles.reset_index(names="client"))
        make_table(
            sql,
            "ledger",
            f"SELECT * REPLACE ({scaled}, category::{CATEGORY} AS category) "
            f"FROM given SEMI JOIN profiles USING (client) ORDER BY {order}",
        )
        find_balances(sql)
        find_partial_accounts(sql, TODAY)
        tables = find_concerns(
            sql, pd.DataFrame(rise).query("client in @profiles.index"), TODAY, ConcernLimits(), "GBP"
        )
    return [each.to_pandas() for each in tables]


def without_scale(rows, scale):
    rows = rows.assign(**{name: rows[name] / scale for name in MONEY_COLUMNS if name in rows})
    if "peak_rates" in rows:
        rows["peak_rates"] = [each if each is None else each / scale for each in rows.peak_rates]
    return rows.assign(reason=rows.reason.str.replace(_SUM, "£", regex=True)) if "reason" in rows else rows


def test_the_stories_raise_most_kinds():
    concerns, events, _ = found()
    assert set(Kind) - set(PORTFOLIO_KINDS) - set(concerns.kind) == {
        Kind.WATCHED,
        Kind.MORTGAGE,
        Kind.ESCALATION,
        Kind.PAY_DAY,
        Kind.MONTHLY,
    }
    assert EventKind.WINDFALL in set(events.kind)
    assert concerns.query("client in (1, 2)")[["client", "kind"]].values.tolist() == [[1, Kind.GIFT_CARDS]]


@pytest.mark.parametrize("scale", [0.1, 100, 1_000_000])
def test_a_power_of_ten_changes_only_the_money(scale):
    for scaled, plain in zip(found(scale), found(), strict=True):
        assert_frame_equal(without_scale(scaled, scale), without_scale(plain, 1))


@settings(max_examples=4)
@given(st.integers(2, 20_000))
def test_any_other_rate_changes_only_which_sums_are_round(scale):
    for scaled, plain in zip(found(scale), found(), strict=True):
        scaled, plain = (rows.query("client != 1").reset_index(drop=True) for rows in (scaled, plain))
        assert_frame_equal(without_scale(scaled, scale), without_scale(plain, 1))


@settings(max_examples=4)
@given(st.frozensets(st.integers(0, len(STORIES) - 1), min_size=1), st.integers(0, 1000))
def test_neighbours_and_the_order_of_rows_change_nothing(keys, seed):
    for some, everyone in zip(found(keys=keys, order=f"hash(row + {seed})"), found(), strict=True):
        assert_frame_equal(
            some,
            everyone[everyone.client.isin(keys)].reset_index(drop=True),
            check_exact=True,
            check_dtype=False,
        )


def test_a_client_with_no_rows_has_only_their_review():
    concerns, events, clients = found(keys=(999,))
    assert concerns.empty and events.kind.tolist() == [EventKind.REVIEW]
    assert clients.gaps.item() == "no balances, no income shown, short history"
    assert clients.last_date.item().date() == TODAY and np.isnan(clients.cash.item())
