"""Two clients who are merged may each have an "Account 1"."""

import pytest
from sqlalchemy import select

from pipeline.services.admin.erasure import erase_client
from pipeline.services.uploads.choices import Choices
from pipeline.store.records import ClientMove
from pipeline.views.client import ClientView
from pipeline.views.finances import Finances
from tests.books import key_of
from tests.pipeline.store.uploads.ledger import counted
from tests.pipeline.store.uploads.test_statement_accounts import CURRENT, HEADER, RESERVE, months, shopping
from tests.pipeline.store.uploads.test_unmerging import keys, merge, unmerge


def add(desk, owner, rows, account=None, number=None):
    header = f"{HEADER},account" if number else HEADER
    rows = [(*row, number) for row in rows] if number else rows
    desk.add(rows, header, owner=owner, choices=Choices(account=account), spending_sign="negative")


def accounts(desk):
    return counted(desk).fillna({"account": "Account 1"}).groupby(["client", "account"]).size().to_dict()


def cash(view, client):
    return Finances(ClientView.open(view, key_of(view, client))).cash.iloc[-1]


def test_they_keep_their_cash_and_their_fees_and_part_again(desk):
    add(desk, "Kept", CURRENT)
    add(desk, "Twin", RESERVE)
    before = accounts(desk)
    merge(desk, "Twin", "Kept")
    assert accounts(desk) == {("Kept", "Account 1"): len(CURRENT), ("Kept", "Account 2"): len(RESERVE)}
    assert cash(desk.run(), "Kept") == pytest.approx(CURRENT[-1][3] + RESERVE[-1][3])
    unmerge(desk, "Twin")
    assert accounts(desk) == before
    view = desk.run()
    assert (cash(view, "Kept"), cash(view, "Twin")) == pytest.approx((CURRENT[-1][3], RESERVE[-1][3]))


@pytest.mark.parametrize("later", [(3, 4), (2, 3, 4)])
def test_those_whose_balances_join_up_are_one_whatever_their_names(desk, later):
    for rows in (CURRENT, RESERVE):
        add(desk, "Kept", months(rows, 1, 2))
    for rows in (RESERVE, CURRENT):
        add(desk, "Twin", months(rows, *later))
    merge(desk, "Twin", "Kept")
    assert accounts(desk) == {("Kept", "Account 1"): len(CURRENT), ("Kept", "Account 2"): len(RESERVE)}


@pytest.mark.parametrize("numbered", ["Kept", "Twin"])
def test_one_that_has_its_number_on_one_side_only(desk, numbered):
    for owner, period in (("Kept", (1, 2)), ("Twin", (2, 3))):
        add(desk, owner, months(CURRENT, *period), number="12345678" if owner == numbered else None)
    merge(desk, "Twin", "Kept")
    add(desk, numbered, months(CURRENT, 4), number="12345678")
    assert list(accounts(desk).values()) == [len(CURRENT)]


@pytest.mark.parametrize("owner", ["Kept", "Twin"])
def test_later_statements_continue_each_under_either_id(desk, owner):
    add(desk, "Kept", months(CURRENT, 1, 2))
    add(desk, "Twin", months(RESERVE, 1, 2))
    merge(desk, "Twin", "Kept")
    for rows in (CURRENT, RESERVE):
        add(desk, owner, months(rows, 2, 3, 4))
    assert accounts(desk) == {("Kept", "Account 1"): len(CURRENT), ("Kept", "Account 2"): len(RESERVE)}


def test_later_statements_go_back_to_the_account_that_they_continued(desk):
    add(desk, "Kept", months(CURRENT, 1, 2))
    add(desk, "Twin", months(RESERVE, 1, 2))
    merge(desk, "Twin", "Kept")
    add(desk, "Kept", months(CURRENT, 3, 4))
    add(desk, "Twin", months(RESERVE, 3, 4))
    unmerge(desk, "Twin")
    assert accounts(desk) == {("Kept", "Account 1"): len(CURRENT), ("Twin", "Account 1"): len(RESERVE)}


def test_three_records_of_one_client(desk):
    for owner, rows in zip("ABC", (RESERVE, CURRENT, shopping(2, 500)), strict=True):
        add(desk, owner, rows)
    merge(desk, "A", "B")
    merge(desk, "B", "C")
    assert sorted(accounts(desk).values()) == [len(RESERVE), len(CURRENT), len(CURRENT)]


def test_two_that_were_given_one_name_stay_apart_and_erasure_forgets_it(desk):
    add(desk, "Kept", CURRENT, "Cara’s")
    add(desk, "Twin", RESERVE, "Cara’s")
    merge(desk, "Twin", "Kept")
    assert accounts(desk) == {("Kept", "Cara’s"): len(CURRENT), ("Kept", "Cara’s 2"): len(RESERVE)}
    erase_client(desk.store, desk.id, keys(desk)["Kept"], "tester")
    with desk.store.transaction() as session:
        assert list(session.scalars(select(ClientMove.accounts))) == [None]
