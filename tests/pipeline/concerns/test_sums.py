"""Every sum in a sentence is money that moved, or a balance, or is worded as a pace."""

import re
from functools import cache

import numpy as np
import pytest

from pipeline.concerns.model import FAMILY, Family, Kind
from pipeline.core.flows import Flow
from pipeline.services.runs.one_off import analyse_book, throwaway_book
from pipeline.simulation import portfolios
from pipeline.simulation.private_bank import STORIES, PrivateBank, write_private_bank
from pipeline.simulation.private_bank.second_stories import SECOND_STORIES
from pipeline.views.activity import rows_of_finding
from pipeline.views.client import ClientView
from pipeline.views.finances import Finances
from pipeline.views.subjects import Subject

SUM = re.compile(r"−?£([\d,]+(?:\.\d+)?)")
# In each of these, # is the sum.
PACE = r"(pace of|About|usually) #|income of # a month"
BALANCE = (
    r"(assets|wealth|portfolio|account) of #|by up to #|Cash averaged #|up from #|, to #$"
    r"|# (now|borrowed against|is left|is (still )?in cash|in (“|shares|leveraged))"
    r"|# transferred to another firm"  # Securities move with no cash, and are valued as holdings are.
)
BEFORE = r"# in the \d+ months before"
RECEIVED = r"# (came back|has come from investments since)|paid # since"
ONE_PAYMENT = r"payments? of # to|rent of #|rising from #|rising from \S+ to #|stake was #"


@pytest.fixture(scope="module", params=["bank", "portfolios"])
def view(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp(request.param)
    if request.param == "bank":
        stories = list({each.name: each for each in (*STORIES, *SECOND_STORIES)}.values())
        statements, table, *_ = write_private_bank(
            PrivateBank(len(stories), stories=stories, share=1), folder
        )
        files, prices = [statements], []
    else:
        custodian = portfolios.Custodian.alone(clients=len(portfolios.STORIES), share=1)
        activity, holdings, *prices, table, _ = portfolios.write_custodian(custodian, folder)
        files = [activity, holdings]
    with throwaway_book(files, [table], prices=prices) as book:
        yield analyse_book(book)


def totals_by(rows, column, *keys):
    """Of all the rows, and of each sort among them."""
    return [rows[column].sum(), *(each for key in keys for each in rows.groupby(key)[column].sum())]


@cache
def client_of(view, key):
    return ClientView.open(view, key)


@cache
def finances_of(view, key):
    return Finances(client_of(view, key))


def opened_at_the_bank(client, finding, words):
    """What a sum with these words around it may be."""
    subject = Subject.of_finding(finances_of(client.view, client.key), finding)
    own, ledger = subject.rows_of_finding, subject.finances.transactions
    if re.search(BEFORE, words):
        alike = [subject.rows, ledger[ledger.kind.isin(own.kind)]]
        earlier = [
            rows[(rows.date <= own.date.min()) & ~rows.row.isin(own.row) & (rows.net > 0)] for rows in alike
        ]
        return np.concatenate([rows.net[::-1].cumsum() for rows in earlier])
    if "# was moved in" in words:
        moved = ledger[(ledger.flow != Flow.INCOME) & (ledger.amount < 0) & (ledger.date <= finding.end)]
        return [*moved.amount[::-1].cumsum(), *moved[::-1].groupby("flow").amount.cumsum()]
    if re.search(RECEIVED, words):
        since = ledger[(ledger.date >= finding.start) & (ledger.net < 0) & ~ledger.row.isin(own.row)]
        return totals_by(since, "net", "flow", "kind", "party_id")
    if re.search(ONE_PAYMENT, words):
        return (ledger[ledger.date >= finding.start] if "rent of" in words else own).net
    return totals_by(own, "amount" if "returned unpaid" in words else "net", "flow")


def opened_in_the_portfolio(client, finding, words):
    rows = rows_of_finding(client, finding)
    if re.search(ONE_PAYMENT, words):
        return [*rows.amount, rows.amount[rows.amount > 0].median()]
    if re.search("# in fees, commissions|charges of #", words):
        return [rows.amount.where(rows.activity == "Fee", rows.commission).sum()]
    return totals_by(rows, "amount", "activity")


def is_among(amount, totals):
    return np.isclose(np.abs(np.array(totals, float)), amount, rtol=0, atol=0.51).any()


def test_each_sum_stated_as_a_fact_is_in_the_rows_that_open(view):
    wrong, kinds = [], set()
    for finding in (
        each for table in ("concerns", "events") for each in view.query(f"FROM {table}").itertuples()
    ):
        client, stated = client_of(view, finding.client), []
        opened = opened_in_the_portfolio if client.is_about_portfolio(finding) else opened_at_the_bank
        for match in SUM.finditer(finding.reason):
            words = f"{finding.reason[: match.start()]}#{finding.reason[match.end() :]}"
            if re.search(PACE, words):
                continue
            stated.append(amount := float(match[1].replace(",", "")))
            if not re.search(BALANCE, words) and not is_among(amount, opened(client, finding, words)):
                wrong.append((finding.kind, amount, words))
        if finding.kind == Kind.BEYOND_MEANS:
            assert finding.amount == pytest.approx(stated[0] - stated[1], abs=1.01)
        elif FAMILY.get(finding.kind) == Family.HEAVY_TRADING:  # Money that is traded again counts once.
            assert finding.amount < stated[0] + 1
        elif finding.kind in FAMILY and finding.kind != Kind.MORTGAGE and finding.amount:
            assert is_among(finding.amount, stated), finding.reason
        kinds.add(finding.kind)
    assert wrong == []
    assert len(kinds) >= 15
