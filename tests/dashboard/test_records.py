"""Who reads compliance's words, what a second press does, the audit trail, and the evidence pack."""

import io
from concurrent.futures import ThreadPoolExecutor
from datetime import date, timedelta

import pandas as pd
import pytest
from pypdf import PdfReader

from dashboard.components.actions import PRESSED_AGAIN
from dashboard.reports import concern_evidence, pdf
from dashboard.reports.evidence import evidence_pack
from pipeline.concerns.products import Choice
from pipeline.core.errors import InputError
from pipeline.services.admin.books import create_book, delete_book
from pipeline.services.admin.erasure import erase_client
from pipeline.services.admin.upkeep import prune_runs
from pipeline.services.admin.users import add_user
from pipeline.services.casework.notes import add_note, reassign
from pipeline.services.jobs import active_jobs, cancel_job, enqueue, update_job
from pipeline.store import audit
from pipeline.store.databases import STILL_READ
from pipeline.store.kinds import Action, JobStatus, NoteKind, Role
from pipeline.store.records import Book
from pipeline.views.books import BookView
from pipeline.views.decisions import decisions
from pipeline.views.run_view import RunView
from pipeline.views.viewer import Viewer
from tests.books import Desk, casino_nights, day, decide, weekly_shop
from tests.casework import client_of
from tests.dashboard.firm import as_text, page_requests, request_for, server_callbacks, signed_in, values_for


def press(web, firm, store_id, **values):
    name, entry = next(
        each for each in server_callbacks(web).items() if each[1]["inputs"][0]["id"] == store_id
    )
    return web.post("/_dash-update-component", json=request_for(name, entry, values_for(firm) | values))


def all_about_the_client(web, firm):
    pages = [
        request for path, request in page_requests(web, firm) if path.startswith(("/clients", "/decisions"))
    ]
    answers = [web.post("/_dash-update-component", json=request) for request in pages]
    answers += [press(web, firm, "jobs-changed"), press(web, firm, "decisions-search")]
    for query in (firm, {name: firm[name] for name in ("book", "client")}):
        answers += [web.get(f"/export/{name}", query_string=query) for name in ("evidence.pdf", "client.zip")]
    return " ".join(map(as_text, answers)).replace("\n", " ").lower()


def test_a_manager_sees_no_hold_and_no_comment_of_compliances(firm, store):
    add_note(store, firm["book"], firm["client"], NoteKind.HOLD_PLACED, "laundering", "compliance")
    add_note(
        store, firm["book"], firm["client"], NoteKind.NOT_UPHELD, "negligent", "compliance", firm["decision"]
    )
    reassign(store, firm["book"], firm["client"], "North", "admin")
    secrets = ["laundering", "negligent", "legal hold"]

    theirs = all_about_the_client(signed_in(store, Role.MANAGER), firm)
    assert "zarathand" in theirs and "not upheld" in theirs
    assert not [secret for secret in secrets if secret in theirs]
    web = signed_in(store, Role.COMPLIANCE)
    overseen = all_about_the_client(web, firm)
    assert all(secret in overseen for secret in secrets)
    web.post("/presenter", data={"on": "true"})
    assert "legal hold" not in all_about_the_client(web, firm)


@pytest.mark.parametrize("kind", [NoteKind.UPHELD, NoteKind.NOT_UPHELD])
def test_nobody_reviews_their_own_decision(firm, desk, store, kind):
    own = decide(RunView(BookView.open(store, desk.id, Viewer("admin"))), "ZQ-7741")
    save = {"note-save": {"kind": kind, "decision": own.id}}
    assert "your own decision" in press(signed_in(store, Role.ADMIN), firm, "note-save", **save).text
    assert "your own" not in press(signed_in(store, Role.COMPLIANCE), firm, "note-save", **save).text


def test_presses_on_one_drawing_of_a_page_record_one_decision(firm, desk, store):
    def save(choice, reason="Why", drawing="one"):
        request = {"client": firm["client"], "product": firm["product"], "amends": None, "choice": choice}
        values = {"decision-save": request, "decision-reason": reason, "drawing": drawing}
        return press(signed_in(store, Role.ADMIN), firm, "decision-save", **values).text

    def made():
        return len(decisions(RunView(BookView.open(store, desk.id, Viewer("admin"))))) - 1

    assert "going against" in save(Choice.OFFERED, reason="") and made() == 0
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(save, [Choice.OFFERED, Choice.OFFERED, Choice.WITHHELD, Choice.WITHHELD]))
    assert made() == 1 and sum(PRESSED_AGAIN in answer for answer in answers) == 3
    save(Choice.OFFERED, drawing="the next")
    assert made() == 2


def test_the_trail_names_what_happened_and_is_filtered_and_exported(firm, store, clientlens, tmp_path):
    book, key, web = firm["book"], firm["client"], signed_in(store, Role.ADMIN)
    audit.record_alone(store, "earlier", Action.NOTED, book, key, NoteKind.HOLD_LIFTED)  # As first released.
    add_note(store, book, key, NoteKind.HOLD_PLACED, "Case", "compliance")
    add_note(store, book, key, NoteKind.UPHELD, "", "compliance", firm["decision"])
    reassign(store, book, key, "North", "admin")
    assert "legal hold" in press(web, firm, "client-erase").text
    cancel_job(store, firm["preview"], "")
    with pytest.raises(InputError, match="legal hold"):
        delete_book(store, book, "admin")

    def exported(**query):
        return pd.read_csv(io.BytesIO(web.get("/export/audit.csv", query_string=query).data))

    today, yesterday = date.today(), date.today() - timedelta(days=1)
    rows = exported(client=key, **{"from": today, "to": today}).query("what != 'Client viewed'")
    assert rows.what.tolist()[-6:] == [
        "Legal hold lifted", "Legal hold placed", "Decision upheld", "Manager changed", *["Erasure refused"] * 2,
    ]  # fmt: skip
    assert set(rows.client_id) == {"ZQ-7741"}
    assert exported(event="Legal hold lifted").who.tolist() == ["earlier"]
    assert exported(to=yesterday).empty and exported(**{"from": today + timedelta(days=1)}).empty
    assert "Nothing matches" in press(web, firm, "audit-page", **{"audit-to": str(yesterday)}).text
    assert "Erasure refused" in press(web, firm, "audit-page", **{"audit-from": "0002-01-01"}).text

    assert clientlens("audit", "export", tmp_path / "trail.csv", "--from", today).exit_code == 0
    whole = pd.read_csv(tmp_path / "trail.csv")
    assert whole.row.tolist() == list(range(1, len(whole) + 1)) and whole.what.iloc[-1] == "Exported"
    assert whole.hash.iloc[-1] in clientlens("audit", "verify").stdout


def test_a_decisions_pack_leads_with_it_and_keeps_then_from_now(desk, web):
    desk.add(weekly_shop("A") + casino_nights("A", [250, 252, 255]))
    desk.add([("A", "王小明 Łukasz", 1)], "client_id,name,aum")
    view = desk.run()
    decide(view, "A", reason="An earlier one")
    decision = decide(
        view, "A", choice=Choice.OFFERED, reason="The one asked for ann.other@firm.example " + "W" * 300
    )
    desk.add(casino_nights("A", [258, 260]))
    decide(desk.run(), "A", choice=Choice.WITHHELD, reason="A later one", amends=decision.id)

    content = web.get("/export/evidence.pdf", query_string={"book": desk.id, "decision": decision.id}).data
    pages = [page.extract_text(extraction_mode="layout") for page in PdfReader(io.BytesIO(content)).pages]
    lead, then = " ".join(" ".join(pages).split()).split("As it was on")
    assert decision.id in lead[:100] and "王小明" in lead and "ann.other@firm.example" in lead
    assert lead.index("The one asked for") < lead.index("Then and now") < lead.index("A later one")
    assert lead.index("£1,200", lead.index("Then and now")) < lead.index("£2,000")
    assert "An earlier one" in then and "A later one" not in then and "£2,000" not in then
    assert max(word.count("W") for word in lead.split()) < 60  # A line holds about 50.


def test_the_pack_leads_with_a_concerns_payments_and_gives_other_categories_a_line(desk, monkeypatch):
    gifts = [("A", day(200 + 6 * n), -(900 + 150 * n), "FASTER PAYMENT TO MR DARREN COLE") for n in range(12)]
    rows = [(*row, "Everyday") for row in weekly_shop("A")] + [(*row, "Reserve") for row in gifts]
    desk.add(rows, "client_id,date,amount,description,account")
    client = client_of(desk.run(), "A")

    def printed():
        pages = PdfReader(io.BytesIO(evidence_pack(client))).pages
        return " ".join(" ".join(page.extract_text() for page in pages).split())

    evidence, rest = printed().split("Decisions None.")
    assert all(
        f"DARREN COLE Reserve -£{-amount:,}.00" in evidence.replace("−", "-") for _, _, amount, _ in gifts
    )
    assert "Account: Reserve (£20,700.00 out)" in evidence
    assert "Darren Cole £20,700 in 12 payments over these weeks" in evidence
    assert "40 payments £4,000" in rest and "largest day" not in rest and "TESCO" not in evidence

    monkeypatch.setattr(concern_evidence, "MOST_ROWS", 2)
    text = printed()
    assert "the largest 2 of 12 payments" in text and "£2,550.00" in text and "£900.00" not in text


def test_letters_that_no_font_has_are_spelt_out(monkeypatch):
    assert pdf._printable(["Zoë 王小明 김민준 Иван"]) == ["Zoë 王小明 김민준 Иван"]
    assert pdf._printable("A\U0010fffd") == "A[U+10FFFD]"
    monkeypatch.setattr(pdf, "_has_font", lambda letter: False)
    assert pdf._printable({"title": "Mr Иван"}) == {"title": "Mr [Ivan]"}


def test_an_erasure_that_left_copies_is_finished_from_the_job_bar(firm, store):
    erase_client(store, firm["book"], firm["client"], "admin")
    job = enqueue(store, "erase", firm["book"], "admin", client=firm["client"])
    update_job(store, job, status=JobStatus.FAILED, message=STILL_READ)
    web = signed_in(store, Role.ADMIN)
    assert '"Finish"' in press(web, firm, "job-poll").text
    for _ in range(2):
        press(web, firm, "job-button", **{"job-button": "Finish"})
    assert [job.arguments for job in active_jobs(store) if job.task == "erase"] == [
        {"client": firm["client"]}
    ]

    assert "keeping out no" in press(web, firm, "readmit", **{"readmit-id": "N1"}).text
    assert "will be kept" in press(web, firm, "readmit").text


def test_a_manager_with_no_clients_is_told_so_in_the_demo(store, tmp_path):
    demo = Desk(store, tmp_path)
    demo.add(weekly_shop("A"))
    demo.run()
    with store.transaction() as session:
        session.get_one(Book, demo.id).simulated = True
    create_book(store, "Project Secret", None, "admin")
    add_user(store, "north", Role.MANAGER, None, "North", "tester")
    web = signed_in(store, "north")
    _, start = next(page_requests(web, {"book": "", "client": 0, "decision": ""}))
    assert "No book has a client managed by" in web.post("/_dash-update-component", json=start).text
    name, entry = next(each for each in server_callbacks(web).items() if "masthead" in each[0])
    at_the_start = {"url.pathname": "/", "url.search": "", "redraw": None}
    menu = web.post("/_dash-update-component", json=request_for(name, entry, at_the_start)).text
    assert "Test book" in menu and "Project Secret" not in menu


def test_the_list_of_runs_counts_only_those_that_were_not_pruned(firm, desk, store, monkeypatch):
    monkeypatch.setattr("dashboard.pages.data.history.PAGE_ROWS", 1)
    desk.run()
    desk.run()
    assert prune_runs(store, desk.id, 1, "tester") == [2]
    web = signed_in(store, Role.ADMIN)
    name = "runs.children"
    last_page = request_for(name, server_callbacks(web)[name], values_for(firm) | {"runs-page": 3})
    shown = web.post("/_dash-update-component", json=last_page).text
    assert "Run 1" in shown and "2 to 2 of 2" in shown
