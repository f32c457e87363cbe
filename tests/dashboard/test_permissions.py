"""Every route, page and callback, as a visitor and as each role, asking for the manager South's client."""

import io
import json
import zipfile
from datetime import date

import dash
import pytest

from dashboard.app import create_app
from pipeline.store import sign_ins
from pipeline.store.catalogue import catalogue
from pipeline.store.drafts import Drafts
from pipeline.store.jobs import enqueue
from pipeline.store.notes import reassign
from pipeline.store.queries.client import ClientView
from pipeline.store.records import CategoryRule, Record
from pipeline.store.reviews import Verdict, add_review
from pipeline.store.roster import load_roster
from pipeline.store.rules import add_rule
from pipeline.store.segments import save_selection
from pipeline.store.users import Role, add_user
from pipeline.store.view import Viewer
from tests.books import casino_nights, day, decide, key_of, weekly_shop, write_statement

SECRETS = ["ZQ-7741", "Zarathand", "XQZV", "Xqzv", "7,777", "private remark"]
# What each role may change by pressing a button, given South's client and an admin's files.
WRITES = {
    Role.MANAGER: {"analyse-book"},
    Role.COMPLIANCE: {"note-save", "review-save", "decision-replay"},
}
WRITES[Role.ADMIN] = {
    *WRITES[Role.MANAGER], *WRITES[Role.COMPLIANCE], "correction-save", "rule-undo", "decision-save",
    "client-erase", "upload-undo", "settings-save-pressed",
    "product-save", "risk-recalibrate", "segment-find-pressed", "segment-rename", "user-save", "analyse-pressed",
    "policy-preview", "policy-save",
}  # fmt: skip
# Dash's own page router, whose pages are each checked, and the worker, which takes and gives nothing.
UNMARKED_CALLBACKS = {"update", "run_worker"}
PATTERNS = {"segment-name": ({"segment-name": 0}, "Text"), "setting": ({"setting": "worse_by"}, 2)}


@pytest.fixture
def firm(desk, store, tmp_path):
    others = [f"N{number}" for number in range(12)]
    secret = [
        *casino_nights("ZQ-7741", [250, 252, 255]),
        ("ZQ-7741", day(5), -7777, "XQZV"),
        ("ZQ-7741", "never", -1, "XQZV"),
    ]
    rows = secret + [row for client in ["ZQ-7741", *others] for row in weekly_shop(client)]
    upload = desk.add_file(write_statement(tmp_path / "Zarathand.csv", rows))
    table = [(client, f"Simulated {n}", "North", 10 + n + 900 * (n % 2)) for n, client in enumerate(others)]
    desk.add([("ZQ-7741", "Quillon Zarathand", "South", 7777), *table], "client_id,name,manager,aum")
    view = desk.run()
    key = key_of(view, "ZQ-7741")
    concern = next(ClientView.open(view, key).concerns.itertuples())
    add_review(view, concern, Verdict.NOTE, "private remark")
    rule = CategoryRule(
        book_id=desk.id, applies_to="merchant", text="Xqzv", example="XQZV", category="Cafe", actor="admin"
    )
    add_rule(store, rule)
    for role in Role:
        add_user(store, role, role, None, "North", "tester")
    drafts = Drafts(store)
    content = io.BytesIO(b"client_id,date,amount\nZQ-7741,2025-01-20,-7777\n")
    with store.transaction() as session:
        product = next(iter(catalogue(session, desk.id)))
    return {
        "book": desk.id,
        "run": view.run.id,
        "client": key,
        "preview": enqueue(store, "preview", desk.id, "admin", version=1, policy={"worse_by": 1}).id,
        "upload": upload.id,
        "rule": rule.id,
        "product": product,
        "start": str(concern.start.date()),
        "decision": decide(view, "ZQ-7741", reason="private remark").id,
        "selection": save_selection(store, desk.id, [key], "admin"),
        "draft": drafts.read(drafts.receive(content, "Zarathand.csv", Viewer("admin"), view.book)).id,
    }


def values_for(firm):
    """What a browser would send, by component id. A callback with a new input fails until it is listed here."""
    book, key = firm["book"], firm["client"]
    concern = {"client": key, "category": "Gambling", "start": firm["start"]}
    decision = {"client": key, "product": firm["product"], "amends": None}
    scope, outcome = {"book": book, "run": firm["run"]}, {"kind": "Upheld", "decision": firm["decision"]}
    merchant = {"subject": "merchant", "name": "Xqzv"}
    new_one = {"entry": None, "login": None}
    nothing = """job-poll job-retry jobs-changed job-ended files-changed redraw worker-start as-of
        audit-event audit-actor
        merchant-category check-answer risk-category risk-status risk-segment members-segment work-segment
        work-category book-currency settings-currency book-name risk-manager work-manager"""
    pressed = """client-erase decision-replay analyse-pressed settings-save-pressed book-delete risk-recalibrate
        segment-find-pressed uploads-page
        policy-preview policy-page runs-page decision-page movers-page"""
    return (
        dict.fromkeys(nothing.split())
        | dict.fromkeys(pressed.split(), 1)
        | dict.fromkeys(["audit-page", "merchant-page", "check-page", "risk-page", "work-page"], (1, ""))
        | dict.fromkeys(["scope", "place"], scope)
        | dict.fromkeys(["target-book", "data-book"], book)
        | dict.fromkeys(["client", "circle-hovered", "client-search.value"], key)
        | dict.fromkeys(["client-search", "circle-search", "risk-search"], "quillon")
        | dict.fromkeys(
            ["policy-reason", "note-text", "review-note", "decision-reason", "product-name", "settings-name"],
            "Text",
        )
        | dict.fromkeys(["user-name", "user-manager", "user-password"], "someone else")
        | dict.fromkeys(["correction-open", "correction-subject"], merchant)
        | dict.fromkeys(["note-open", "note-save"], outcome)
        | dict.fromkeys(["product-open", "product-save", "user-open", "user-save"], new_one)
        | {
            "analyse-book": scope,
            "policy-job": firm["preview"],
            "policy-save": firm["preview"],
            "decision-shown": firm,
            "jobs-watched": {},
            "job-button": "Cancel",
            "url.pathname": "/",
            "url.search": f"?book={book}",
            "correction-category": "Travel",
            "correction-save": "wait",
            "merchant-search": "",
            "rule-undo": firm["rule"],
            "review-open": concern,
            "review-save": concern | {"verdict": "Explained"},
            "review-until": str(date.today()),
            "decision-open": decision,
            "decision-save": decision | {"choice": "Deferred"},
            "heatmap": {"points": [{"x": 1, "y": 1}]},
            "heatmap-view": "money",
            "focus": {"category": "Uncategorised"},
            "draft-action": {"draft": firm["draft"], "field": "decimal", "value": "point"},
            "upload-undo": {"upload": firm["upload"], "undone": True},
            "product-categories": ["Cafe"],
            "product-kinds": [],
            "check-product": str(firm["product"]),
            "risk-sort": "-spend",
            "risk-selection": firm["selection"],
            "segment-features": ["aum"],
            "segment-count": "2",
            "segment-rename": 0,
            "circle-view": "density",
            "circle": {"points": [{"customdata": key}]},
            "circle-lassoed": [key],
            "user-role": "manager",
            "work-list": "open",
        }
    )


def request_for(name, entry, values):
    def dependency(each):
        if each["id"].startswith("{"):
            own, value = PATTERNS.get(next(iter(json.loads(each["id"]))), (None, None))
            return (
                [
                    {
                        "id": own,
                        "property": each["property"],
                        "value": own if each["property"] == "id" else value,
                    }
                ]
                if own
                else []
            )
        full = f"{each['id']}.{each['property']}"
        return each | {"value": values[full] if full in values else values[each["id"]]}

    outputs = [
        dict(zip(("id", "property"), part.rsplit(".", 1), strict=False))
        for part in name.strip(".").split("...")
    ]
    return {
        "output": name,
        "outputs": [] if entry["no_output"] else outputs if name.startswith("..") else outputs[0],
        "inputs": [dependency(each) for each in entry["inputs"]],
        "state": [dependency(each) for each in entry["state"]],
        "changedPropIds": [],
    }


def signed_in(store, role):
    web = create_app().server.test_client()
    if role:
        with web.session_transaction() as session:
            session["token"] = sign_ins.start_session(store, sign_ins.find_user(store, role), "test")
    return web


def server_callbacks(web):
    web.get("/")  # Dash gathers its callbacks on the first request that it is given.
    create_app()._setup_server()
    return {name: entry for name, entry in create_app().callback_map.items() if "callback" in entry}


def records(store):
    passing = ("audit", "audit_head", "sign_ins", "selections")
    with store.engine.connect() as connection:
        return {
            name: sorted(map(str, connection.execute(table.select())))
            for name, table in Record.metadata.tables.items()
            if name not in passing
        }


def leaks(response):
    text = response.data.decode("latin-1")
    if response.data.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(response.data)) as archive:
            text = " ".join(archive.read(name).decode("latin-1") for name in archive.namelist())
    return [secret for secret in SECRETS if secret in text] + ["a PDF"] * response.data.startswith(b"%PDF")


def test_every_callback_page_and_route_is_marked_with_a_permission(web):
    unmarked = {
        entry["callback"].__name__
        for entry in server_callbacks(web).values()
        if not hasattr(entry["callback"], "needs")
    }
    assert unmarked == UNMARKED_CALLBACKS
    assert [name for name, page in dash.page_registry.items() if not hasattr(page["layout"], "needs")] == [
        "not_found_404"
    ]
    own = {
        name: view
        for name, view in create_app().server.view_functions.items()
        if view.__module__.startswith("dashboard")
    }
    assert all(hasattr(view, "needs") or name.startswith("sign_in.") for name, view in own.items())


@pytest.mark.parametrize("role", [None, *Role])
def test_every_callback(firm, store, role, caplog):
    web, values, seen, wrote = signed_in(store, role), values_for(firm), [], set()
    callbacks = {
        name: entry
        for name, entry in server_callbacks(web).items()
        if not role or entry["callback"].__name__ not in UNMARKED_CALLBACKS
    }
    last = (
        "analyse-pressed",
        "book-delete",
        "risk-recalibrate",
        "segment-find-pressed",
    )  # They upset the others.
    for name, entry in sorted(callbacks.items(), key=lambda each: each[1]["inputs"][0]["id"] in last):
        before = records(store)
        response = web.post(
            "/_dash-update-component", json=request_for(name, entry, values) if role else {"output": name}
        )
        assert response.status_code in ((200, 204) if role else (401,)), name
        seen += leaks(response)
        if records(store) != before:
            wrote.add(entry["inputs"][0]["id"])
    assert wrote - {"job-button"} == WRITES.get(role, set())
    assert bool(seen) == (role in (Role.COMPLIANCE, Role.ADMIN)), seen
    assert not caplog.records


@pytest.mark.parametrize("role", [None, *Role])
def test_every_page_and_route(firm, store, role, caplog):
    web, sees_all = signed_in(store, role), role in (Role.COMPLIANCE, Role.ADMIN)
    router = next(name for name in server_callbacks(web) if "_pages_content" in name) if role else "any"
    closed = set()
    for page in dash.page_registry.values() if role else []:
        path = f"/clients/{firm['client']}" if page["path_template"] else page["path"]
        for extra in (
            ("", "&tab=products", "&tab=timeline", f"&decision={firm['decision']}")
            if page["path_template"]
            else ("", "&tab=policy", "&tab=outcomes")
        ):
            values = {
                "_pages_location.pathname": path,
                "_pages_location.search": f"?book={firm['book']}{extra}",
                "redraw": None,
            }
            response = web.post(
                "/_dash-update-component", json=request_for(router, create_app().callback_map[router], values)
            )
            assert response.status_code == 200 and (sees_all or not leaks(response)), path
            assert not page["path_template"] or bool(leaks(response)) == sees_all
            closed |= {path} if "Not for your role" in response.text else set()
    assert closed == {Role.MANAGER: {"/audit", "/users"}, Role.COMPLIANCE: {"/users"}}.get(role, set())

    adapter = create_app().server.url_map.bind("")
    for rule in create_app().server.url_map.iter_rules():
        if (
            rule.endpoint.startswith("sign_in.")
            or rule.rule.startswith("/assets/")
            or (role and not rule.endpoint.startswith("files."))
        ):
            continue
        for extension in ("csv", "xlsx"):
            path = adapter.build(
                rule.endpoint,
                dict.fromkeys(rule.arguments, extension),
                next(iter(rule.methods - {"HEAD", "OPTIONS"})),
            )
            response = web.open(path, method="POST" if "POST" in rule.methods else "GET", query_string=firm)
            if role is None:
                assert response.status_code == 401 or response.location.startswith("/sign-in"), path
            elif path == "/upload":
                assert response.status_code == (403 if role == Role.COMPLIANCE else 200)
            else:
                assert bool(leaks(response)) == sees_all, path
    assert not caplog.records


def test_a_manager_loses_an_upload_when_its_client_is_reassigned(desk, store):
    add_user(store, "North", Role.MANAGER, None, None, "tester")
    upload = desk.add([*weekly_shop("A"), ("A", "never", -1, "X")], manager="North")
    web, path = signed_in(store, "North"), f"/export/left-out.csv?book={desk.id}&upload={upload.id}"
    assert web.get(path).status_code == 200
    reassign(store, desk.id, load_roster(store, desk.id).index.item(), "South", "admin")
    assert web.get(path).status_code == 404
