"""Made-up accounts, taken through the ledger and the detectors in memory. Days are counted back from TODAY."""

from contextlib import contextmanager
from datetime import date, timedelta

import numpy as np
import pandas as pd
import pyarrow as pa

from pipeline.concerns.limits import ConcernLimits
from pipeline.concerns.model import Seasons
from pipeline.concerns.wording import describe_concern
from pipeline.core.sql import connect_for_steps
from pipeline.core.steps import make_table
from pipeline.ledger.balances import find_balances
from pipeline.ledger.building import build_ledger
from pipeline.ledger.months import by_month
from pipeline.ledger.profiles import find_profiles
from pipeline.ledger.row_counts import count_rows, coverage_from
from pipeline.ledger.tables import IN_ORDER, PLAIN, joined
from pipeline.ledger.wordings import Reader
from pipeline.patterns.network import SHIPPED_WEIGHTS
from pipeline.portfolio.coverage import with_portfolios
from pipeline.run.policy import Policy
from pipeline.run.scoring import ScoringContext, score_clients

TODAY = date(2026, 11, 29)
MONTHLY = np.arange(3, 720, 30)
_READER = Reader()


def paid(text, ago, amount, account="current"):
    text, ago, amount = (np.ravel(each) for each in np.broadcast_arrays(text, ago, amount))
    return pd.DataFrame({"text": text, "ago": ago, "amount": amount * 1.0, "account": account})


def received(text, ago, amount, account="current"):
    return paid(text, ago, -np.asarray(amount), account)


SALARY = received("BGC VELLUM WORKS LTD SALARY", MONTHLY, 10_000)
SHOPPING = paid("CARD PAYMENT TO WAITROSE 0412", np.arange(0, 720, 3), np.linspace(480, 520, 240))
MORTGAGE = paid("DD HALIFAX MORTGAGE 88120451", MONTHLY - 2, 3000)
EVERYDAY = [SALARY, SHOPPING, MORTGAGE]


@contextmanager
def followed(*parts, opening=None, name="Ann Lister", as_of=None, corrections=()):
    """A connection with the ledger's tables.

    `opening` is a balance for the current account, or one for each account. Without it there are no balances.
    """
    rows = pd.concat(parts).sort_values(
        ["ago", "amount"], ascending=[False, True], kind="stable", ignore_index=True
    )
    openings = opening if isinstance(opening, dict) else {"current": opening}
    balance = rows.account.map(openings).astype(float) - rows.groupby("account").amount.cumsum()
    days = [TODAY - timedelta(int(ago)) for ago in rows.ago]
    line = rows.get("line", rows.index)
    given = rows.assign(client=rows.get("client", 1), row=(1 << 32) + line, date=days, balance=balance)
    if "is_sent" in given:  # A row that was not sent still moved the balance.
        given = given[given.is_sent.ne(False)].drop(columns="is_sent").reset_index(drop=True)
    with connect_for_steps() as sql:
        build_ledger(
            sql, sql.from_arrow(pa.table(given)), {1: [name, "Bo Haddad"]}, _READER, as_of, corrections
        )
        yield sql


def ledger_of(*parts, **options):
    with followed(*parts, **options) as sql:
        return sql.sql(f"SELECT {PLAIN} FROM {joined()} ORDER BY client, {IN_ORDER}").to_arrow_table()


def months(*parts, **options):
    with followed(*parts, **options) as sql:
        make_table(sql, "ledger", f"FROM {joined()}")
        find_balances(sql)
        return by_month(sql).df()


def scored(*parts, opening=None, limits=ConcernLimits(), as_of=TODAY, **profile):  # noqa: B008
    meanings = {name.removeprefix("is_"): [name] for name in profile}
    profiles = find_profiles(pd.DataFrame(profile, [1], dtype=float), pd.DataFrame(), meanings, as_of)
    setting = ScoringContext(as_of, False, Policy(concerns=limits), Seasons(), SHIPPED_WEIGHTS, "GBP")
    with followed(*parts, opening=opening) as sql:
        at_the_bank = coverage_from([count_rows(sql)]).of_clients(sql, as_of)
        clients = with_portfolios(sql, at_the_bank, "activity", None, as_of).join(profiles, "client")
        return score_clients(sql, joined(), "activity", clients, setting)


def sentences(rows):
    return [describe_concern(row) for row in rows.itertuples()]
