"""Every route, page and callback in presenter mode, on a book with a client's name typed into everything."""

import re
from itertools import islice

import pytest

from dashboard.access.passwords import hash_password
from pipeline.concerns.products import Product
from pipeline.services.admin.books import edit_book
from pipeline.services.admin.catalogue import change_catalogue
from pipeline.services.admin.policy import change_policy
from pipeline.services.admin.users import add_user
from pipeline.services.casework.cases import Entry
from pipeline.services.casework.notes import add_note, reassign
from pipeline.services.casework.segments import rename_segment
from pipeline.services.jobs import enqueue, update_job
from pipeline.store.kinds import JobStatus, NoteKind, Role, Step
from pipeline.views.viewer import Viewer
from tests.books import day, decide
from tests.casework import review
from tests.copies import filled_once
from tests.dashboard.firm import (
    as_text,
    page_requests,
    records,
    request_for,
    routes,
    server_callbacks,
    signed_in,
    values_for,
)

REAL = re.compile(
    r"ZQ-7741|zarathand|quillon|xqzv|private remark|Simulated \d|North|South|\bN\d\b|tesco|casino", re.I
)
TYPED = "Zarathand"


@pytest.fixture
@filled_once
def typed_into(firm, desk, store):
    desk.add([("ZQ-7741", day(9), -5, f"TO MR {TYPED}", TYPED)], "client_id,date,amount,merchant,category")
    edit_book(store, desk.id, TYPED, None)
    add_user(store, TYPED, Role.MANAGER, None, "North", "tester")
    change_policy(store, desk.id, {"worse_by": 0.5}, TYPED, TYPED)
    change_catalogue(store, desk.id, None, Product(name=f"{TYPED} loan", categories=("Cafe",)), TYPED)
    rename_segment(store, desk.id, 0, TYPED, TYPED)
    reassign(store, desk.id, firm["client"], "North", TYPED)
    view = desk.view(desk.run().run, Viewer(TYPED))
    review(view, "ZQ-7741", Entry(Step.ESCALATED, TYPED))
    decision = decide(view, "ZQ-7741", f"{TYPED} loan", reason=TYPED)
    add_note(store, desk.id, firm["client"], NoteKind.NOT_UPHELD, TYPED, f"Mrs {TYPED}", decision.id)
    update_job(
        store,
        enqueue(store, "analyse", desk.id, "admin"),
        status=JobStatus.FAILED,
        message=f"{TYPED}.csv is empty.",
    )
    return firm | {"run": view.run.id, "decision": decision.id}


def everything(web, firm):
    """Each response, with what asked for it."""
    values = values_for(firm) | dict.fromkeys(["client-search", "circle-search", "risk-search"], "")
    for name, entry in server_callbacks(web).items():
        if entry["inputs"][0]["id"] not in ("_pages_location", "worker-start", "demo-reset"):
            yield name, web.post("/_dash-update-component", json=request_for(name, entry, values))
    for more in ("", f"&search={TYPED}&manager=North"):
        for path, request in page_requests(web, firm, more):
            yield path, web.post("/_dash-update-component", json=request)
        for endpoint, method, path in routes():
            if endpoint.startswith(("exports.", "upload.", "presenter.")) and path != "/presenter":
                query = "&".join(f"{name}={value}" for name, value in firm.items() if name != "selection")
                yield path, web.open(f"{path}?{query}{more}", method=method)


@pytest.mark.parametrize("role", Role)
def test_no_response_holds_a_real_name_or_id_and_nothing_is_changed(typed_into, store, role, caplog):
    web = signed_in(store, role)
    assert (
        web.post("/presenter", data={"on": "true"}, headers={"Referer": "/risk?search=x&page=2"}).location
        == "/risk?page=2"
    )
    before, shown = records(store), ""
    for asked, response in everything(web, typed_into):
        text = as_text(response)
        assert not REAL.findall(text), asked
        shown += text
    assert all(
        stand_in in shown for stand_in in ("Client BBB", "Manager B", "Party ", "Book 1", "Hidden while")
    )
    assert records(store) == before
    assert not caplog.records


def test_the_same_requests_do_show_them_once_presenting_stops(typed_into, store):
    web = signed_in(store, Role.COMPLIANCE)
    web.post("/presenter", data={"on": "true"})
    assert 'class="presenting"' in web.get("/").text
    web.post("/presenter", data={"on": "false"})
    showing = (asked for asked, response in everything(web, typed_into) if REAL.search(as_text(response)))
    assert len(list(islice(showing, 41))) > 40


def test_signing_in_again_does_not_end_it(web, store):
    add_user(store, "admin", Role.ADMIN, hash_password("a long enough password"), None, "tester")
    with web.session_transaction() as session:
        session["presenting"] = True
    web.post("/sign-in", data={"name": "admin", "password": "a long enough password"})
    web.post("/password", data=dict.fromkeys(["password", "again"], "one of their own choice"))
    assert 'class="presenting"' in web.get("/").text
