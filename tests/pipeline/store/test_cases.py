import io
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from pypdf import PdfReader
from sqlalchemy import select, update

from dashboard.reports.evidence import evidence_pack
from pipeline.core.errors import InputError, NotFound
from pipeline.core.periods import Period
from pipeline.services.admin.erasure import erase_client
from pipeline.services.admin.users import add_user, change_user
from pipeline.services.casework.cases import Entry, Plan, add_to_case, join_case, open_case
from pipeline.services.casework.notes import reassign
from pipeline.store.kinds import Driver, Outcome, Role, Step
from pipeline.store.records import AuditRow, CaseEntry
from pipeline.views.case_queues import cases_table, queues
from pipeline.views.cases import cases, find_case
from pipeline.views.findings import client_findings
from pipeline.views.outcomes import flag_rates, verdicts_by_kind
from pipeline.views.report_facts import History, Measure
from pipeline.views.viewer import Viewer
from pipeline.views.worklist import CONTACT, clients_to_call
from tests.books import casino_nights, day, everything_in, weekly_shop
from tests.casework import EXPLAIN, NEXT_MONTH, TODAY, add, client_of, let_pass, review, standings
from tests.copies import filled_once

NORTH, SOUTH = (Viewer(name, name, Role.MANAGER) for name in ("North", "South"))
COMPLIANCE = Viewer("Checker", role=Role.COMPLIANCE)
YESTERDAY = TODAY - timedelta(days=1)


@pytest.fixture
@filled_once
def book(desk, store):
    """A and B are North's, and C and D are South's. D has a funeral, and the others gamble."""
    rows = [row for client in "ABC" for row in weekly_shop(client) + casino_nights(client, [250, 252, 255])]
    rows += [("A", day(number), -90, "DELIVEROO") for number in range(200, 214)]
    desk.add([*rows, *weekly_shop("D"), ("D", day(260), -4200, "CO-OP FUNERALCARE")])
    table = [("A", "North", 25, "Bold"), ("B", "North", 80, "Cautious"), ("C", "South", 81, "Cautious")]
    desk.add([*table, ("D", "South", 82, "Bold")], "client_id,manager,Age,Risk profile")
    for viewer in (NORTH, SOUTH, COMPLIANCE):
        add_user(store, viewer.name, viewer.role, None, None, "tester")
    return desk.run()


@pytest.fixture
def seen_by(desk, book):
    return lambda viewer: desk.view(book.run, viewer)


def queued(view):
    return {
        name: [case.identity["client_id"] for case in own]
        for name, own in queues(view, cases(view)).items()
        if own
    }


def test_a_case_goes_from_its_concern_through_compliance_to_an_outcome(seen_by, store):
    north, south, checker = map(seen_by, (NORTH, SOUTH, COMPLIANCE))
    case = review(north, "B", driver=Driver.RESILIENCE)
    let_pass(store, 8)
    assert queued(north) == {"open": ["B"], "mine": ["B"], "overdue": ["B"]} and queued(south) == {}
    assert list(standings(north, "overdue")) == ["B"]
    with pytest.raises(NotFound):
        find_case(south, case)

    add(north, "B", case, Step.NO_ANSWER, "", day=TODAY - timedelta(days=6))
    add(north, "B", case, Step.CONTACT, day=TODAY - timedelta(days=5))
    add(north, "B", case, Step.ESCALATED)
    closing = {"outcome": Outcome.SUPPORTED, "until": NEXT_MONTH}
    for step in (Step.CLOSED, Step.ANSWERED, Step.ESCALATED):
        with pytest.raises(InputError, match="with compliance"):
            add(north, "B", case, step, **closing)
    assert queued(checker)["escalated"] == ["B"]
    add(checker, "B", case, Step.ANSWERED)
    assert "escalated" not in queued(checker)
    assert client_of(north, "B").key in clients_to_call(north)
    add(north, "B", case, Step.CLOSED, "A gambling block is on.", **closing)
    assert clients_to_call(north) == {client_of(north, "A").key}

    assert queued(checker) == {"closed": ["B"]} and list(standings(north)) == ["A"]
    (row,) = cases_table(cases(checker)).to_dict("records")
    assert row == {
        "client_id": "B", "case_id": case, "status": "closed", "about": "Heavy gambling", "owner": "North",
        "due": YESTERDAY, "overdue": False, "escalated": True, "driver": "Resilience",
        "opened": TODAY - timedelta(days=8), "opened_by": "North", "first_contact": TODAY - timedelta(days=5),
        "days_to_first_contact": 3, "closed": TODAY, "closed_by": "North", "outcome": "Support in place",
        "until": NEXT_MONTH, "last_note": "A gambling block is on.", "reason": None,
    }  # fmt: skip
    add(north, "B", case, Step.REOPENED)
    assert standings(north)["B"] == ["In hand"]


def test_cases_open_from_an_event_or_by_hand_and_can_cover_several_signs(seen_by):
    north, south = seen_by(NORTH), seen_by(SOUTH)
    assert standings(south, name=CONTACT) == {"D": ["New"]}
    review(south, "D", Entry(Step.CLOSED, "We had heard.", outcome=Outcome.NO_ACTION))
    assert standings(south, name=CONTACT) == {} and "D" not in standings(south)
    review(south, "D", by_hand=True)
    assert standings(south)["D"] == ["In hand"]

    client, case = client_of(north, "A"), review(north, "A", subject="Gambling")
    (other,) = (each for each in client_findings(north, client.key) if each.needs_a_case)
    join_case(client, case, other.reference, None)
    assert standings(north)["A"] == ["In hand", "In hand"]
    add_to_case(client, case, EXPLAIN)
    assert "A" not in standings(north)
    assert verdicts_by_kind(north) == {"Heavy gambling": {"Explained": 1}, other.now.kind: {"Explained": 1}}


def test_a_refused_entry_names_its_field_and_changes_nothing(seen_by):
    north = seen_by(NORTH)
    client, case = client_of(north, "B"), review(north, "B")
    refused = {
        "text": lambda: add_to_case(client, case, Entry(Step.CONTACT, " "), driver=Driver.HEALTH),
        "day": lambda: add(north, "B", case, Step.CONTACT, day=NEXT_MONTH),
        "outcome": lambda: add(north, "B", case, Step.CLOSED, outcome="Fine", until=NEXT_MONTH),
        "until": lambda: add(north, "B", case, Step.CLOSED, outcome=Outcome.EXPLAINED, until=YESTERDAY),
        "step": lambda: add(north, "B", case, Step.OPENED),
        "owner": lambda: add_to_case(client, case, None, owner="South"),
        "due": lambda: open_case(client, Plan("North", None), Entry(Step.NOTE, "Why")),
        "driver": lambda: add_to_case(client, case, None, driver="Age"),
    }
    for field, attempt in refused.items():
        with pytest.raises(InputError) as error:
            attempt()
        assert error.value.field == field
    with pytest.raises(NotFound):
        add(north, "A", case, Step.NOTE)
    assert [len(each.entries) for each in cases(north)] == [1]


def test_two_people_at_once_open_one_case_and_keep_each_others_changes(seen_by):
    views = [seen_by(NORTH), seen_by(COMPLIANCE)]
    with ThreadPoolExecutor() as pool:
        attempts = [pool.submit(review, view, "B") for view in views]
    (refusal,) = filter(None, (each.exception() for each in attempts))
    assert "has just dealt with this" in str(refusal)
    (case,) = cases(views[0])
    add_to_case(client_of(views[0], "B"), case.id, None, due=NEXT_MONTH)
    add_to_case(client_of(views[1], "B"), case.id, None, driver=Driver.HEALTH)
    plan = find_case(views[0], case.id).plan
    assert (plan.owner, plan.due, plan.driver) == ("North", NEXT_MONTH, "Health")


def test_a_case_follows_its_client_and_asks_for_a_new_owner(seen_by, desk, store):
    case = review(seen_by(NORTH), "B")
    reassign(store, desk.id, client_of(seen_by(NORTH), "B").key, "South", "admin")
    assert queued(seen_by(NORTH)) == {}
    assert queued(seen_by(SOUTH)) == {"open": ["B"], "unowned": ["B"]}
    add_to_case(client_of(seen_by(SOUTH), "B"), case, None, owner="South")
    assert queued(seen_by(SOUTH)) == {"open": ["B"], "mine": ["B"]}
    change_user(store, "South", "admin", disabled=True)
    assert queued(seen_by(COMPLIANCE))["unowned"] == ["B"]


def test_outcomes_count_each_concern_once_by_its_last_verdict(seen_by, store):
    checker = seen_by(COMPLIANCE)
    review(checker, "A", Entry(Step.ESCALATED, "Please look."), "Gambling")
    assert verdicts_by_kind(checker) == {}
    review(checker, "B", EXPLAIN)
    review(checker, "C", EXPLAIN)
    assert verdicts_by_kind(checker) == {"Heavy gambling": {"Explained": 2}}
    let_pass(store, 31)
    review(checker, "B", Entry(Step.CONFIRMED))
    assert verdicts_by_kind(checker) == {"Heavy gambling": {"Confirmed": 1, "Explained, but since back": 1}}
    assert flag_rates(checker)["Age"].concern.to_dict() == {
        "Under 30": 1,
        "75 and over": pytest.approx(2 / 3),
    }


def test_a_case_is_in_the_evidence_pack_and_the_trail_and_goes_with_its_client(seen_by, desk, store):
    desk.add([("B", "Quillon Zarathand"), ("A", "Mirela Zarathand")], "client_id,name")
    north = seen_by(NORTH)
    review(north, "B", Entry(Step.ESCALATED, "Spoke of a xylophone."), driver=Driver.HEALTH)
    review(north, "A", Entry(Step.NOTE, "Mrs Zarathand asked after Quillon Zarathand."))
    pages = PdfReader(io.BytesIO(evidence_pack(client_of(north, "B")))).pages
    text = " ".join(" ".join(page.extract_text() for page in pages).split())
    assert "Health None Open, escalated" in text and "Spoke of a xylophone." in text
    with store.transaction() as session:
        trail = session.scalars(select(AuditRow.event).filter_by(actor="North").order_by(AuditRow.number))
        assert list(trail) == ["Case opened", "Case escalated", "Case opened"]

    erase_client(store, desk.id, client_of(north, "B").key, "admin")
    assert [case.entries[0].note for case in cases(seen_by(NORTH))] == ["Mrs Zarathand asked after [erased]."]
    assert "xylophone" not in everything_in(store.home)


def reported(view, days_ago=0):
    period = Period(TODAY - timedelta(days=400), TODAY - timedelta(days=days_ago))
    return History(view).facts(period).groupby("measure").value.sum().to_dict()


def test_a_closure_and_its_lateness_outlast_a_moved_date_and_a_reopening(seen_by, store):
    north = seen_by(NORTH)
    client, case = client_of(north, "B"), review(north, "B")
    closing = Entry(Step.CLOSED, "Done.", outcome=Outcome.SUPPORTED, until=NEXT_MONTH)
    let_pass(store, 8)
    add_to_case(client, case, closing, due=TODAY)
    let_pass(store, 20)
    add(north, "B", case, Step.REOPENED)
    assert find_case(north, case).plan.due == TODAY + timedelta(days=7) and "overdue" not in queued(north)
    kept = (Measure.CLOSED, Measure.CLOSED_LATE, Measure.CONFIRMED, Measure.REOPENED, Measure.OPEN)
    assert [reported(north)[each] for each in kept] == [1] * 5

    add_to_case(client, case, None, due=NEXT_MONTH)  # In good time.
    let_pass(store, 10)
    add_to_case(client, case, closing)
    assert (reported(north)[Measure.CLOSED], reported(north)[Measure.CLOSED_LATE]) == (2, 1)


def test_a_contact_long_before_its_case_is_refused_and_a_wrong_date_can_be_corrected(seen_by, store):
    north, last_year = seen_by(NORTH), TODAY - timedelta(days=365)
    case = review(north, "B")
    let_pass(store, 5)
    with pytest.raises(InputError, match="long before"):
        add(north, "B", case, Step.CONTACT, day=last_year)
    add(north, "B", case, Step.CONTACT)
    with store.transaction() as session:  # As an earlier release would have let it be.
        session.execute(update(CaseEntry).filter_by(step=Step.CONTACT).values(day=last_year))
    assert Measure.DAYS not in reported(north)

    add_to_case(client_of(north, "B"), case, EXPLAIN)
    opening, contact, _ = find_case(north, case).entries
    with pytest.raises(InputError, match="whose date is wrong"):
        add(north, "B", case, Step.CORRECTED, day=TODAY, corrects=opening.id)
    for ago in (4, 2):
        add(north, "B", case, Step.CORRECTED, day=TODAY - timedelta(days=ago), corrects=contact.id)
    assert reported(north)[Measure.DAYS] == 3 and Measure.DAYS not in reported(north, days_ago=3)


def test_an_explained_concern_that_has_come_back_is_not_reported_as_explained(seen_by, store):
    checker = seen_by(COMPLIANCE)

    def verdicts(**when):
        return [reported(checker, **when).get(each, 0) for each in (Measure.EXPLAINED, Measure.CAME_BACK)]

    review(checker, "B", EXPLAIN)
    case = review(checker, "C", EXPLAIN)
    let_pass(store, 2)
    assert verdicts() == [2, 0]
    add(checker, "C", case, Step.REOPENED)
    assert verdicts(days_ago=1) == [1, 1]
    let_pass(store, 30)
    assert standings(checker)["B"] == ["Reopened"] and verdicts() == [0, 1]
    review(checker, "B")
    assert verdicts() == [0, 1]
