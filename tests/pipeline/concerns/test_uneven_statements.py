"""Missing statements are no news: what is found must be true of the life behind them."""

from datetime import timedelta
from itertools import count

import numpy as np
import pandas as pd
import pyarrow as pa

from pipeline.concerns.checks import describe_checks
from pipeline.concerns.model import EventKind, Kind
from pipeline.intake.model import ReadOptions
from pipeline.services.runs.one_off import analyse_book, throwaway_book
from pipeline.simulation.private_bank import PrivateBank
from pipeline.views.results import result_parts
from tests.ledgers import EVERYDAY, MONTHLY, MORTGAGE, SALARY, SHOPPING, TODAY, paid, received, scored

SHORTEST_DAYS = 30
CARD = SHOPPING.assign(account="card")
OPENING = {"current": 20_000, "card": -500}


def with_each_account_cut(bank, seed):
    """Each life whole, and again without the start, middle or end of each account. Each is a client of its own."""
    rows = pa.concat_tables(bank.statements()).drop_columns(["flow", "party", "transaction_id"]).to_pandas()
    random, lives, numbers = np.random.default_rng(seed), [], count()
    middles = random.spawn(1)[0]
    for client, life in rows.groupby("client_id"):
        versions = {"whole": life}
        for account in life.account.unique():
            late, early = (
                bank.end - timedelta(int(ago))
                for ago in random.integers(SHORTEST_DAYS, bank.days - SHORTEST_DAYS, 2)
            )
            is_other = life.account != account
            versions[f"{account} from {late}"] = life[is_other | (life.date >= late)]
            versions[f"{account} to {early}"] = life[is_other | (life.date <= early)]
            for missing in (30, 91):
                last = bank.end - timedelta(int(middles.integers(7, 400)))
                first = last - timedelta(missing)
                versions[f"{account} without {first} to {last}"] = life[
                    is_other | ~life.date.between(first, last)
                ]
        lives += [
            own.assign(client_id=f"C{next(numbers)}", life=client, cut=cut) for cut, own in versions.items()
        ]
    return pd.concat(lives)


def what_appears(bank, seed, folder):
    """The concerns and events of cut lives that the whole life does not have."""
    rows = with_each_account_cut(bank, seed)
    lives = rows[["client_id", "life", "cut"]].drop_duplicates()
    people = (
        bank.client_table().drop(columns=["household", "next_review"]).rename(columns={"client_id": "life"})
    )
    rows.drop(columns=["life", "cut"]).to_csv(folder / "rows.csv", index=False)
    lives.merge(people).drop(columns=["life", "cut"]).to_csv(folder / "clients.csv", index=False)
    with throwaway_book(
        [folder / "rows.csv"], [folder / "clients.csv"], ReadOptions(accept_unproved=True)
    ) as book:
        view = analyse_book(book)
        found = pd.concat(part for name in ("concerns", "events") for part in result_parts(view, name))
    found = found.merge(lives, on="client_id")
    story = pd.MultiIndex.from_frame(found[["life", "kind"]])
    return found[~story.isin(story[found.cut == "whole"])]


def test_nothing_appears_when_one_account_loses_its_start_its_middle_or_its_end(tmp_path):
    appeared = what_appears(PrivateBank(20, seed=1, share=0), 1, tmp_path)
    assert appeared[["cut", "kind", "reason"]].to_numpy().tolist() == []


def test_what_first_shows_in_a_late_account_is_not_new_and_its_year_is_not_spread_over_the_other_s():
    fees = paid("DD ST OSWALD SCHOOL FEES", MONTHLY, 4000)
    firsts = (pd.Timestamp(TODAY) - pd.date_range(end=TODAY, periods=len(MONTHLY), freq="MS")).days
    monthly = [each.assign(ago=firsts) for each in (SALARY, MORTGAGE, fees)]
    whole = scored(CARD, *monthly, opening=OPENING)
    late = scored(CARD, *(each[each.ago < 94] for each in monthly), opening=OPENING)
    assert late.concerns.empty and late.events.empty
    assert np.allclose(late.clients[["income", "spending"]], whole.clients[["income", "spending"]], rtol=0.05)
    assert "start late" in late.clients.gaps.item()


def test_an_account_s_end_is_not_income_stopping_and_its_balance_is_not_today_s_cash():
    found = scored(CARD, *(each[each.ago > 150] for each in (SALARY, MORTGAGE)), opening=OPENING)
    assert found.concerns.empty and found.events.empty and found.clients.cash.isna().all()
    assert "income stopping" in describe_checks(found.clients.gaps.item())[1]


def test_harm_is_still_found_beside_a_late_account_and_within_one():
    for account in ("current", "card"):
        sent = paid(
            "FASTER PAYMENT TO MR K OSEI", [60, 45, 31, 20, 9], [4000, 9000, 7000, 15_000, 22_000], account
        )
        shops = paid(
            np.resize(["BOOTS", "COSTA COFFEE", "JOHN LEWIS", "TESCO"], 100), range(0, 300, 3), 50, "card"
        )
        found = scored(*EVERYDAY, shops, sent, opening=OPENING)
        assert "start late" in found.clients.gaps.item() and Kind.NEW_PAYEE in set(found.concerns.kind)


def test_a_gap_is_no_missed_mortgage_but_pay_that_stopped_after_it_is_found():
    def with_a_gap(*parts):
        rows = pd.concat(parts)
        return scored(
            CARD, rows.assign(is_sent=~rows.ago.between(100, 190)), opening=OPENING | {"current": 0}
        )

    spent = paid("CARD PAYMENT TO TESCO", np.arange(0, 720, 3), 690)
    found = with_a_gap(SALARY, MORTGAGE, spent)
    assert Kind.MORTGAGE not in set(found.concerns.kind) and "have a gap" in found.clients.gaps.item()
    assert Kind.INCOME_STOPPED in set(with_a_gap(SALARY[SALARY.ago > 60], MORTGAGE, spent).concerns.kind)


def test_a_biller_is_not_yearly_because_last_year_is_cut_off():
    bills = paid("DD THAMES WATER", [280, 150, 110, 70, 30], 1500)
    found = scored(CARD, *(each[each.ago < 400] for each in (SALARY, MORTGAGE)), bills, opening=OPENING)
    assert Kind.PAID_TWICE not in set(found.concerns.kind)
    assert Kind.PAID_TWICE in set(scored(CARD, SALARY, MORTGAGE, bills, opening=OPENING).concerns.kind)


def test_accounts_that_stop_together_in_a_firm_s_extract_have_gone_silent():
    neighbour = SHOPPING.assign(client=2, text="TESCO")
    found = scored(
        *(each[each.ago > 70].assign(client=1) for each in (CARD, SALARY, MORTGAGE)),
        neighbour,
        opening=OPENING,
    )
    assert list(found.events.kind) == [EventKind.SILENT] and found.concerns.empty


def test_overdrafts_are_not_said_to_be_checked_for_a_card_alone():
    cashback = received("INTEREST PAID", MONTHLY, 5, "card")
    repaid = received("PAYMENT RECEIVED - THANK YOU", MONTHLY, 4900, "card")
    gaps = scored(CARD, cashback, repaid, opening={"card": -9000}).clients.gaps.item()
    checked, missed = describe_checks(gaps)
    assert "only cards" in gaps and "overdrafts" in missed and "overdrafts" not in checked
