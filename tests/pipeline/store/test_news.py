"""News lasts until someone has dealt with it, whatever the rhythm of runs."""

from datetime import date

import numpy as np
import pandas as pd

from pipeline.parties import identity
from pipeline.run.method import Method
from pipeline.services.casework.cases import Entry
from pipeline.services.uploads.undoing import set_undone
from pipeline.store.kinds import Source, Step
from pipeline.views.cases import Seen
from pipeline.views.findings import NEWS, client_findings
from pipeline.views.worklist import WorkFilter, by_client, work_items
from tests.books import Desk, casino_nights, day, key_of, scores_of, weekly_shop
from tests.casework import EXPLAIN, add, let_pass, review, standings

FRIDAYS = range(4, 280, 7)


def weeks(stakes, first=284):
    """Further Fridays at the casino, by client, with the shopping that goes with them."""
    return [
        row
        for client, own in stakes.items()
        for week, stake in enumerate(own)
        for row in casino_nights(client, [first + 7 * week], stake)
        + weekly_shop(client, days=[first + 7 * week])
    ]


def regulars(*clients, stake=100):
    return [row for client in clients for row in weekly_shop(client) + casino_nights(client, FRIDAYS, stake)]


def test_an_explained_concern_reopens_by_its_rate_and_not_by_its_total(desk):
    desk.add(regulars("Triples", "Steady", "Relents") + weekly_shop("Young"))
    desk.add(casino_nights("Young", FRIDAYS[-8:], 200))
    first = desk.run()
    for client in ("Triples", "Steady", "Relents"):
        review(first, client, EXPLAIN)
    review(first, "Young")
    assert standings(first) == {"Young": ["In hand"]}

    stakes = {"Triples": [300] * 4, "Steady": [100] * 4, "Young": [200] * 4, "Relents": [300] * 4}
    desk.add(weeks(stakes))
    expected = {"Triples": ["Reopened"], "Relents": ["Reopened"], "Young": ["In hand"]}
    assert standings(desk.run()) == expected

    # Nobody has looked, so a month back at the old stake does not take the news away.
    desk.add(weeks(stakes | {"Relents": [100] * 4}, first=312))
    view = desk.run()
    assert standings(view) == expected
    review(view, "Relents", EXPLAIN)
    review(view, "Triples", EXPLAIN)
    assert standings(view) == {"Young": ["In hand"]}


def test_slow_growth_adds_up_through_notes_and_calls_until_it_is_dealt_with(desk):
    desk.add(regulars("A"))
    view = desk.run()
    case, seen = review(view, "A"), []
    for month, stake in enumerate([110, 121, 133]):
        add(view, "A", case, Step.CONTACT)
        desk.add(weeks({"A": [stake] * 4}, first=284 + 28 * month))
        view = desk.run()
        seen += standings(view)["A"]
    assert seen == ["In hand", "In hand", "Worse"]
    add(view, "A", case, Step.NOTE)
    assert standings(view) == {"A": ["Worse"]}
    add(view, "A", case, Step.CONTACT)
    assert standings(view) == {"A": ["In hand"]}


def test_an_explanation_ends_on_its_date(desk, store):
    desk.add(regulars("A"))
    review(view := desk.run(), "A", EXPLAIN)
    let_pass(store, 30)
    assert standings(view, "closed") == {"A": ["Closed"]}
    let_pass(store, 1)
    assert standings(view) == {"A": ["Reopened"]}


def test_a_few_later_rows_for_one_client_wipe_nobodys_news(desk):
    desk.add(regulars("Worse") + [row for client in ("New", "Gone", "Other") for row in weekly_shop(client)])
    mistaken = desk.add(casino_nights("Gone", [250, 252, 255]))
    review(desk.run(), "Worse")
    set_undone(desk.store, desk.id, mistaken.id, True, "tester")
    desk.add(casino_nights("New", [258, 260, 262]) + casino_nights("Worse", [278], 900))
    for later in (None, 280, 281):
        if later:
            desk.add(weekly_shop("Other", days=[later]))
        view = desk.run()
        assert standings(view) == {"Worse": ["Worse"], "New": ["New"]}
        assert standings(view, "resolved") == {"Gone": ["Resolved"]}


def test_each_concern_has_its_own_standing_and_news_comes_first(desk):
    takeaways = [("A", day(number), -90, "DELIVEROO") for number in range(200, 214)]
    desk.add(weekly_shop("A") + takeaways + regulars("B", stake=900))
    view = desk.run()
    review(view, "A", subject="Takeaway")
    review(view, "B")
    desk.add(casino_nights("A", [270, 272, 275], 100))
    view = desk.run()
    rows = by_client(work_items(view, WorkFilter()), "protect")
    assert [[(item.finding.now.subject, item.standing) for item in row] for row in rows] == [
        [("Gambling", "New"), ("Takeaway", "In hand")],
        [("Gambling", "In hand")],
    ]

    case = next(each.case.id for each in client_findings(view, key_of(view, "A")) if each.case)
    add(view, "A", case, Step.ESCALATED)
    assert standings(view, "escalated") == {"A": ["In hand"]}
    assert standings(view, "escalated", about="Gambling") == {}


def test_what_has_only_aged_is_lapsed_and_a_silent_clients_concern_stays_open(desk):
    for client in ("Active", "Cased", "Silent"):
        desk.add(weekly_shop(client) + casino_nights(client, [250, 252, 255]))
    review(desk.run(), "Cased", Entry(Step.ESCALATED, "Please look."))
    desk.add([row for client in ("Active", "Cased") for row in weekly_shop(client, days=range(280, 600, 7))])
    view = desk.run()
    assert standings(view, "resolved") == {}
    assert set(standings(view, "lapsed")) == {"Active", "Cased"}
    assert scores_of(view).status["Silent"].to_dict() == {"Gambling": "Concern"}
    # An open case keeps its client listed, whatever becomes of its concern.
    assert standings(view) == {"Cased": ["In hand"], "Silent": ["New"]}
    assert list(standings(view, "escalated")) == ["Cased"]


def test_a_concern_found_long_after_it_ended_is_marked_so_for_as_long_as_it_is_new(desk):
    desk.add(weekly_shop("Late") + weekly_shop("Fresh"))
    desk.run()
    desk.add(casino_nights("Late", [150, 152, 155]) + casino_nights("Fresh", [280, 281, 283]))
    for view in (desk.run(), desk.run()):
        marked = {
            item.identity.client_id: item.finding.row.in_hindsight for item in work_items(view, WorkFilter())
        }
        assert marked == {"Late": True, "Fresh": False}


def test_daily_and_monthly_runs_of_the_same_rows_leave_the_same_people_waiting(store, tmp_path):
    random, clients, month = np.random.default_rng(16), [f"C{n:02}" for n in range(40)], range(280, 308)
    rows = [row for client in clients for row in weekly_shop(client, days=range(0, 308, 7))]
    for client in clients:
        first, stake = random.choice([4, 200, 283, 295, 400]), random.uniform(80, 400)
        nights = [number for number in range(first, 308) if random.random() < 0.25]
        change = random.choice([0.3, 1, 1, 2])
        rows += [
            casino_nights(client, [number], round(stake * (change if 280 <= number < 294 else 1)))[0]
            for number in nights
        ]
    rows += [row for number in month for row in weekly_shop("Daily", 5, [number])]
    dealt_with = {client: random.choice(["nobody", "case", "explained"]) for client in clients}

    def lived(name, stretches):
        desk, ever = Desk(store, tmp_path, name), set()
        desk.add(
            [(client, 1) for client in clients], "client_id,aum"
        )  # Segments of spending take most of a run.
        desk.add([row for row in rows if row[1] < day(280)])
        view = desk.run()
        for client in standings(view):
            if dealt_with[client] != "nobody":
                review(view, client, EXPLAIN if dealt_with[client] == "explained" else None)
        for days in stretches:
            desk.add([row for row in rows if day(days[0]) <= row[1] <= day(days[-1])])
            waiting = standings(desk.run())
            ever |= {client for client, own in waiting.items() if set(own) & set(NEWS)}
        return waiting, ever

    (daily, ever), (monthly, news) = lived("Daily", [[number] for number in month]), lived("Monthly", [month])
    assert daily == monthly and list(daily) == list(monthly)
    assert ever == news
    assert set(pd.Series(monthly).explode()) == {"New", "Worse", "Reopened", "In hand"}


def test_cases_stay_with_their_findings_when_parties_are_read_again(desk, monkeypatch):
    sums = [("A", day(200 + 8 * n), -300 - 90 * n, "FPO DARREN COLE") for n in range(9)]
    desk.add([*weekly_shop("A"), *sums, ("A", day(250), 90_000, "CHAPS ORME SALE PROCEEDS")])
    first = desk.run()
    before = client_findings(first, key_of(first, "A"))
    assert [each.now.kind for each in before] == ["Repeated payments to a new payee", "Windfall"]
    for each in before:
        review(first, "A", EXPLAIN, each.now.kind)

    digest = identity.digest
    monkeypatch.setattr(identity, "digest", lambda stem: digest(stem and f"{stem}, read again"))
    monkeypatch.setattr(Method, "changed_stages", lambda _: ["categories"])
    for _ in range(2):
        after = client_findings(desk.run(), key_of(first, "A"))
        assert {each.row.party_id for each in after}.isdisjoint(each.row.party_id for each in before)
        assert [each.standing for each in after] == ["Closed", "Closed"]


def test_a_life_event_whose_first_payment_is_understood_later_is_the_same_event():
    def seen(kind, day):
        return Seen(Source.EVENT, kind, kind, day, day)

    july, august = date(2026, 7, 15), date(2026, 8, 31)
    assert seen("New child", august).is_same_as(seen("New child", july))
    assert not seen("Review falling due", august).is_same_as(seen("Review falling due", july))
