"""The worklist's order and bands, what has just come in, and a year without contact."""

from datetime import date, timedelta
from types import SimpleNamespace

import pandas as pd
import pytest
from sqlalchemy import select

from pipeline.concerns.model import EventKind, Family, Kind
from pipeline.concerns.signs.watched import ON_THE_LIST
from pipeline.services.casework.cases import Entry
from pipeline.services.casework.looks import record_look
from pipeline.services.casework.notes import log_call
from pipeline.simulation.private_bank import PrivateBank, write_private_bank
from pipeline.store.kinds import Driver, NoteKind, Source, Step
from pipeline.store.records import Look
from pipeline.views.cases import Seen
from pipeline.views.findings import Finding
from pipeline.views.triage import Band, band_of
from pipeline.views.viewer import Viewer
from pipeline.views.worklist import CONTACT, JUST_IN, PROTECT, WorkFilter, by_client, work_items
from tests.books import LAST_DAY, casino_nights, day, weekly_shop
from tests.casework import EXPLAIN, add, client_of, let_pass, review, standings


def leading(view, name=PROTECT):
    """Each client's first line, in order."""
    return {row[0].identity.client_id: row[0] for row in by_client(work_items(view, WorkFilter()), name)}


def bands(view):
    return [(client, item.band) for client, item in leading(view).items()]


def paying_a_stranger(client, first=210):
    return [(client, day(first + 8 * n), -300 - 90 * n, "FPO DARREN COLE") for n in range(9)]


def assert_money_going_to_someone_leads(view):
    listed = leading(view)
    paying = view.query(
        'SELECT client_id FROM concerns JOIN roster USING (client) WHERE family = $family AND "end" >= $since',
        family=Family.TO_SOMEONE.value,
        since=view.spending.as_of - timedelta(weeks=5),
    )
    paying, today = set(paying.client_id), [key for key, item in listed.items() if item.band == Band.TODAY]
    assert set(list(listed)[: len(paying)]) == paying
    assert 0 < len(today) <= len(listed) / 3
    return today


def test_the_outside_private_bank(desk, shared):
    folder = shared / "data/private_bank"
    desk.add_file(folder / "transactions.csv.gz", rates={"EUR": 0.85, "USD": 0.78})
    desk.add_file(folder / "clients.xlsx")
    today = assert_money_going_to_someone_leads(view := desk.run())
    truth = pd.read_csv(folder / "truth.csv", index_col="client_id")
    assert truth.story[today[0]] == "Safe-account scam, 3 days"
    assert len(today) == 5 and set(truth.group[today]) == {"protect"}
    assert leading(view)["PB10014"].band == Band.NEXT_REVIEW  # Has overspent all year.


def test_a_simulated_bank(desk, tmp_path):
    for path in write_private_bank(PrivateBank(60, seed=8356, share=0.8), tmp_path / "bank")[:2]:
        desk.add_file(path)
    assert_money_going_to_someone_leads(desk.run())


def test_the_vulnerable_come_first_and_a_call_moves_a_client_down(desk):
    clients = ("Young", "Old", "Flagged", "Unwell")
    desk.add([row for each in clients for row in weekly_shop(each) + paying_a_stranger(each)])
    desk.add(weekly_shop("Gambler") + casino_nights("Gambler", [270, 272, 275], 9000))
    desk.add([("Young", 40, "N"), ("Old", 82, "N"), ("Flagged", 40, "Y")], "client_id,age,vulnerable")
    case = review(view := desk.run(), "Unwell", driver=Driver.HEALTH)
    assert list(leading(view)) == ["Flagged", "Old", "Young", "Unwell", "Gambler"]
    assert [item.vulnerability for item in leading(view).values()] == [
        "Flagged as vulnerable", "Aged 75 or over", None, "Vulnerable: health", None
    ]  # fmt: skip
    add(view, "Unwell", case, Step.NO_ANSWER)
    assert leading(view)["Unwell"].band == Band.TODAY
    add(view, "Unwell", case, Step.CONTACT)
    assert bands(view)[-2:] == [("Unwell", Band.THIS_WEEK), ("Gambler", Band.THIS_WEEK)]


@pytest.mark.parametrize(
    ("kind", "ending", "days_ago", "band"),
    [
        (Kind.WATCHED, ON_THE_LIST, 3, Band.TODAY),
        (Kind.WATCHED, ON_THE_LIST, 200, Band.THIS_WEEK),
        (Kind.NEW_PAYEE, ON_THE_LIST, 3, Band.TODAY),
        (Kind.NEW_PAYEE, "new", 3, Band.THIS_WEEK),
    ],
)
def test_a_small_payment_is_for_today_only_if_it_is_recent_and_to_a_watched_payee(
    kind, ending, days_ago, band
):
    paid = LAST_DAY - timedelta(days=days_ago)
    row = SimpleNamespace(
        family=Family.TO_SOMEONE, severity=4, reason=f"£50 to someone; the payee is {ending}"
    )
    finding = Finding(row, Seen(Source.CONCERN, "Party 1", kind, paid, paid, 50, 12.5))
    assert band_of(finding, LAST_DAY, is_vulnerable=False) == band


def test_what_is_escalated_or_overdue_never_sinks(desk, store):
    clients = ("Escalated", "Late", "Left")
    desk.add([row for each in clients for row in weekly_shop(each) + paying_a_stranger(each)])
    review(view := desk.run(), "Escalated", Entry(Step.ESCALATED, "Please look."))
    review(view, "Late")
    let_pass(store, 8)
    desk.add([row for each in clients for row in weekly_shop(each, days=range(280, 350, 7))])
    desk.add(weekly_shop("Fresh", days=range(0, 350, 7)) + paying_a_stranger("Fresh", 278))
    assert bands(desk.run()) == [
        *((each, Band.TODAY) for each in ("Escalated", "Late", "Fresh")),
        ("Left", Band.THIS_WEEK),
    ]


def test_what_is_just_in_lasts_the_day_and_is_each_persons_own(desk, store):
    def just_in(view, name=PROTECT):
        record_look(view)
        return set(standings_since(view, name))

    def standings_since(view, name):
        return [
            row[0].identity.client_id for row in by_client(work_items(view, WorkFilter(show=JUST_IN)), name)
        ]

    def next_day():
        with store.transaction() as session:
            for look in session.scalars(select(Look)):
                look.at -= timedelta(days=1)
        let_pass(store, 2)

    def windfall(client):
        return [(client, day(250), 90_000, "CHAPS ORME SALE PROCEEDS")]

    desk.add(weekly_shop("A") + weekly_shop("B") + casino_nights("A", [270, 272, 275]) + windfall("A"))
    first = desk.run()
    assert just_in(first) == set()
    desk.add(casino_nights("B", [270, 272, 275]) + windfall("B"))
    desk.run()
    next_day()
    view = desk.run()
    for _ in range(2):
        assert just_in(view) == just_in(view, CONTACT) == {"B"}
    colleague = desk.view(view.run, Viewer("colleague"))
    assert just_in(colleague) == set()
    runs = [
        {key: item.finding.row.news_run for key, item in leading(view, name).items()}
        for name in (PROTECT, CONTACT)
    ]
    assert runs == [{"A": 1, "B": 2}] * 2

    next_day()
    assert just_in(view) == set()
    review(colleague, "A", Entry(Step.ESCALATED, "Please look."))
    assert (just_in(view), just_in(colleague)) == ({"A"}, set())


def test_an_item_keeps_the_day_on_which_it_was_first_listed(desk, monkeypatch):
    desk.add(weekly_shop("A") + weekly_shop("B") + casino_nights("A", [270, 272, 275]))
    with monkeypatch.context() as patch:
        patch.setattr("pipeline.services.runs.handover.now", lambda: pd.Timestamp("2025-12-01 12:00"))
        desk.run()
    desk.add(casino_nights("A", [279], 2000) + casino_nights("B", [270, 272, 275]))
    listed = {key: item.first_listed for key, item in leading(desk.run()).items()}
    assert listed == {"A": date(2025, 12, 1), "B": date.today()}


@pytest.mark.parametrize("has_statements", [True, False])
def test_a_year_without_contact_by_the_table_or_the_log(desk, has_statements):
    as_of = LAST_DAY if has_statements else date.today()
    long_ago, lately = as_of - timedelta(days=400), as_of - timedelta(days=300)
    table = [
        ("Quiet", long_ago, ""),
        ("Reviewed", long_ago, lately),
        ("Unreviewed", "", long_ago),
        ("Called", lately, long_ago),
        ("Logged", "", ""),
        ("Unknown", "", ""),
    ]
    if has_statements:
        desk.add([row for client, *_ in table for row in weekly_shop(client)])
    desk.add([(*row, 1000 * at) for at, row in enumerate(table)], "client_id,Last contact,Last review,aum")
    log_call(client_of(view := desk.run(), "Logged"), NoteKind.CALL, "Spoke.", long_ago)
    assert set(standings(view, name=CONTACT)) == {"Quiet", "Unreviewed", "Logged"}
    assert leading(view, CONTACT)["Quiet"].finding.now.kind == EventKind.NO_CONTACT

    log_call(client_of(view, "Quiet"), NoteKind.NO_ANSWER, "", date.today())
    log_call(client_of(view, "Logged"), NoteKind.CALL, "Spoke.", date.today())
    review(view, "Unreviewed", EXPLAIN)
    assert standings(view, name=CONTACT) == {"Quiet": ["New"]}
    add(view, "Quiet", case := review(view, "Quiet"), Step.CONTACT)
    assert leading(view, CONTACT)["Quiet"].finding is None and leading(view, CONTACT)["Quiet"].case.id == case
