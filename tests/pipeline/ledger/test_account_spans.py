from datetime import timedelta

import numpy as np
import pytest

from pipeline.ledger.account_spans import account_spans
from pipeline.ledger.tables import joined
from pipeline.services.runs.one_off import analyse_book, throwaway_book
from pipeline.views.client import ClientView
from tests.books import day, key_of, write_statement
from tests.ledgers import EVERYDAY, MONTHLY, SALARY, TODAY, followed, paid, received

SHOPS = ["WAITROSE", "BOOTS", "COSTA COFFEE", "JOHN LEWIS"]
CARD = paid(np.resize(SHOPS, 240), np.arange(0, 720, 3), 50, "card")
SAVED = paid("TRANSFER TO SAVINGS", MONTHLY, 500), received("TRANSFER FROM CURRENT", MONTHLY, 500, "savings")


def missing(*parts, **opening):
    """The days ago on which each account's statements start late and end early."""
    with followed(*parts, opening=opening or None) as sql:
        spans = sql.execute(account_spans(joined(), TODAY)).fetchall()
    return {
        account: tuple(each and (TODAY - each) // timedelta(1) for each in ends)
        for _, account, *ends, _ in spans
        if any(ends)
    }


@pytest.mark.parametrize(("owed", "expected"), [(-700, {"card": (90, None)}), (0, {})])
def test_an_account_that_starts_from_nothing_was_opened(owed, expected):
    assert missing(*EVERYDAY, CARD[CARD.ago <= 90], current=9000, card=owed) == expected


@pytest.mark.parametrize(("left", "expected"), [(-700, {"card": (None, 90)}), (0, {})])
def test_an_account_that_ends_at_nothing_was_closed(left, expected):
    card = CARD[CARD.ago >= 90]
    assert missing(*EVERYDAY, card, current=9000, card=card.amount.sum() + left) == expected


def test_only_balances_that_do_not_join_up_make_a_silence_a_gap():
    def gaps(rows, **opening):
        with followed(*EVERYDAY, rows, opening=opening or None) as sql:
            spans = sql.execute(account_spans(joined(), TODAY)).fetchall()
        return {account: [(TODAY - each).days for each in days] for _, account, *_, days in spans if days}

    is_sent = ~CARD.ago.between(91, 119)
    assert gaps(CARD.assign(is_sent=is_sent), current=9000, card=-700) == {"card": list(range(119, 90, -1))}
    assert gaps(CARD[is_sent], current=9000, card=-700) == gaps(CARD.assign(is_sent=is_sent)) == {}


def test_a_savings_account_with_few_rows_is_only_quiet():
    moved = paid("TRANSFER TO SAVINGS", 300, 500), received("TRANSFER FROM CURRENT", 300, 500, "savings")
    assert missing(*EVERYDAY, *moved, current=9000, savings=50_000) == {}


def test_transfers_with_no_other_leg_show_that_statements_are_missing():
    sent, arrived = SAVED
    assert missing(*EVERYDAY, sent, arrived[arrived.ago.between(90, 400)]) == {"savings": (393, 93)}
    assert missing(*EVERYDAY, *(each[each.ago.between(90, 400)] for each in SAVED)) == {}


def test_an_only_account_ends_early_when_its_income_stops_with_everything_else():
    assert missing(SALARY[SALARY.ago > 200]) == {"current": (None, 213)}


def test_a_client_s_view_gives_each_account_its_days(tmp_path):
    rows = [
        ("A", day(number), 20, SHOPS[number % 4], account)
        for account, first in (("Card", 0), ("Current", 200))
        for number in range(first, 280)
    ]
    statement = write_statement(tmp_path / "a.csv", rows, "client_id,date,amount,merchant,account")
    with throwaway_book([statement], []) as book:
        view = analyse_book(book)
        days = ClientView.open(view, key_of(view, "A")).account_days
    assert {account: len(each) for account, each in days.items()} == {"Card": 280, "Current": 80}
