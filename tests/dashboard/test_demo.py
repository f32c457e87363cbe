from datetime import date, timedelta

import pytest

from pipeline.concerns.model import Family, Kind
from pipeline.core.periods import Period
from pipeline.demo.book import cast_of, demo_book, ensure_demo, sample_file
from pipeline.demo.portfolios import WITHOUT_A_PORTFOLIO
from pipeline.demo.town import CLIENTS
from pipeline.services.admin.audit_trail import verify
from pipeline.services.opening import get_store
from pipeline.services.runs.making import make_run
from pipeline.services.runs.replays import MATCHES, replay_decision
from pipeline.services.uploads.adding import add_uploads
from pipeline.services.uploads.drafts import Drafts
from pipeline.store.records import Decision
from pipeline.views.books import BookView
from pipeline.views.cases import cases
from pipeline.views.client import ClientView
from pipeline.views.findings import client_findings
from pipeline.views.household import rest_of_household
from pipeline.views.report_facts import History, Measure
from pipeline.views.run_view import RunView
from pipeline.views.triage import Band
from pipeline.views.viewer import Viewer
from pipeline.views.worklist import PROTECT, WorkFilter, by_client, work_items


@pytest.fixture
def store(demo_home, monkeypatch):
    monkeypatch.setenv("CLIENTLENS_HOME", str(demo_home()))
    yield (opened := get_store())
    opened.close()


def test_the_story_holds(store, web, desk):
    today = date.today()
    book = ensure_demo(store)
    cast = cast_of(store, book)

    def client(role):
        view = RunView(BookView(store, book, Viewer("tester")))
        return ClientView.open(view, cast[role]["key"])

    def found(role):
        return [
            (each.now.kind, each.standing) for each in client_findings(client(role).view, cast[role]["key"])
        ]

    view = client("friend").view
    assert (Kind.NEW_PAYEE, "Worse") in found("friend") and client("friend").concerns.shape[0] == 1
    assert view.segment_names[client("friend").place["segment"]] == "Retired"
    assert client("renovation").concerns.empty and rest_of_household(client("renovation"))
    assert {row["category"]: row["status"] for row in client("lunches").scores}["Restaurant"] == "Habit"
    assert client("lunches").concerns.empty

    valued = view.query("SELECT value FROM portfolios")
    assert len(valued) == CLIENTS - WITHOUT_A_PORTFOLIO and valued.value.min() > 0
    families = set(view.query("SELECT family FROM concerns").family)
    assert {Family.HEAVY_TRADING, Family.TOO_RISKY, Family.SOLD_IN_A_FALL} <= families

    listed = [row[0] for row in by_client(work_items(view, WorkFilter()), PROTECT)]
    first = [item for item in listed if item.band == Band.TODAY]
    assert cast["friend"]["key"] in [item.identity.client for item in first]
    assert sum(item.is_escalated or item.is_overdue for item in first) <= 2
    assert len(first) < len(listed) / 2  # About a quarter, but the book changes with the date.

    known, recent = cases(view), Period(today - timedelta(weeks=13), today)
    assert all(
        list(case.entries) == sorted(case.entries, key=lambda entry: entry.created_at) for case in known
    )
    assert max(entry.day for case in known for entry in case.entries) < today
    history = History(view)
    for period in (recent, recent.before):
        counted = set(history.facts(period).measure)
        assert {Measure.RAISED, Measure.CONTACTED, Measure.CLOSED, Measure.DECIDED} <= counted
    with store.transaction() as session:
        decision = session.get_one(Decision, cast["decision"])
    assert (decision.answer, decision.choice) == ("No concern found", "Offered")
    assert timedelta(150) < today - decision.created_at.date() < timedelta(162)
    assert (
        replay_decision(store, decision.book_id, decision.id, "tester") == MATCHES
        and verify(store).fault is None
    )

    # The sample joins the demo wherever it is dropped, and nothing else can.
    assert book.id in web.post(f"/upload?book={desk.id}", data=sample_file(store, book)).json["open"]
    assert (
        "new"
        in web.post(f"/upload?book={book.id}", data=sample_file(store, book).replace(b"SQ", b"ZQ")).json[
            "open"
        ]
    )
    (draft,) = (draft for draft in Drafts(store)._all() if draft.book_id)
    assert (
        draft.book_id == book.id
        and len(draft.reading.receipt.left_out) == 3
        and client("card").concerns.empty
    )
    add_uploads(store, book.id, [Drafts(store).as_read_file(draft)], "tester")
    make_run(store, book.id, "tester")
    assert list(client("card").concerns.category) == ["Gambling"]

    assert ensure_demo(store).id == book.id != ensure_demo(store, afresh=True).id == demo_book(store).id
    assert not store.book_folder(book.id).exists()
