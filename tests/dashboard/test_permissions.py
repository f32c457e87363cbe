"""Every route, page and callback, as a visitor and as each role, asking for the manager South's client."""

import dash
import pytest

from dashboard.app import create_app
from pipeline.services.admin.users import add_user
from pipeline.services.casework.notes import reassign
from pipeline.store.kinds import Role
from pipeline.store.roster import load_roster
from tests.books import weekly_shop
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

SECRETS = ["ZQ-7741", "Zarathand", "XQZV", "Xqzv", "7,777", "private remark"]
# What each role may change by pressing a button, given South's client and an admin's files.
WRITES = {
    Role.MANAGER: {"analyse-book", "demo-reset"},
    Role.COMPLIANCE: {"note-save", "call-save", "review-save", "case-save", "decision-replay", "demo-reset"},
}
WRITES[Role.COMPLIANCE] |= {"watch-add", "watch-file", "watch-offer", "watch-dismiss", "watch-remove"}
WRITES[Role.ADMIN] = {
    *WRITES[Role.MANAGER], *WRITES[Role.COMPLIANCE], "correction-save", "correction-undo", "decision-save",
    "client-erase", "upload-undo", "settings-save-pressed",
    "product-save", "risk-recalibrate", "segment-find-pressed", "segment-rename", "user-save", "analyse-pressed",
    "policy-preview", "policy-save", "reassign-save", "merge-pressed", "rate-save-pressed", "rate-forget",
    "segment-tightest", "asset-class-save", "merge-undo",
}  # fmt: skip
# Dash's own page router, whose pages are each checked, and the worker, which takes and gives nothing.
UNMARKED_CALLBACKS = {"update", "run_worker"}


def leaks(response):
    text = as_text(response)
    return [secret for secret in SECRETS if secret in text]


def test_every_callback_page_and_route_is_marked_with_a_permission(web):
    unmarked = {
        entry["callback"].__name__
        for entry in server_callbacks(web).values()
        if not hasattr(entry["callback"], "needs")
    }
    assert unmarked == UNMARKED_CALLBACKS
    assert [name for name, page in dash.page_registry.items() if not hasattr(page["layout"], "needs")] == []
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
        "segment-tightest",
    )  # They upset the others.
    # A preview holds only until the book changes.
    order = {"policy-preview": -2, "policy-save": -1} | dict.fromkeys(last, 1)
    after = records(store)
    for name, entry in sorted(callbacks.items(), key=lambda each: order.get(each[1]["inputs"][0]["id"], 0)):
        before = after
        request = request_for(name, entry, values) if role else {"output": name}
        response = web.post("/_dash-update-component", json=request)
        assert response.status_code in ((200, 204) if role else (401,)), name
        seen += leaks(response)
        if (after := records(store)) != before:
            wrote.add(entry["inputs"][0]["id"])
            web.post("/_dash-update-component", json=request)
            assert records(store) == after, f"{name} writes again when it is sent twice"
    assert wrote - {"job-button"} == WRITES.get(role, set())
    assert bool(seen) == (role in (Role.COMPLIANCE, Role.ADMIN)), seen
    assert not caplog.records


@pytest.mark.parametrize("role", [None, *Role])
def test_every_page_and_route(firm, store, role, caplog):
    web, sees_all = signed_in(store, role), role in (Role.COMPLIANCE, Role.ADMIN)
    closed = set()
    for path, request in page_requests(web, firm) if role else []:
        response = web.post("/_dash-update-component", json=request)
        assert response.status_code == 200 and (sees_all or not leaks(response)), path
        assert not path.startswith(("/clients/", "/cases/")) or bool(leaks(response)) == sees_all
        closed |= {path} if "Not for your role" in response.text else set()
    assert closed == {
        Role.MANAGER: {"/audit", "/report", "/users", "/watch-list"},
        Role.COMPLIANCE: {"/users"},
    }.get(role, set())

    for endpoint, method, path in routes():
        if (
            endpoint.startswith("sign_in.")
            or path.startswith("/assets/")
            or (role and not endpoint.startswith(("exports.", "upload.", "presenter.")))
        ):
            continue
        response = web.open(path, method=method, query_string=firm)
        if role is None:
            assert response.status_code == 401 or response.location.startswith("/sign-in"), path
        elif path == "/export/report.zip":
            assert response.status_code == (200 if sees_all else 403) and not leaks(response)
        elif path == "/upload":
            assert response.status_code == (403 if role == Role.COMPLIANCE else 200)
        else:
            assert bool(leaks(response)) == (sees_all and path not in ("/presenter", "/export/sample.csv")), (
                path
            )
    assert not caplog.records


def test_a_manager_loses_an_upload_when_its_client_is_reassigned(desk, store):
    add_user(store, "North", Role.MANAGER, None, None, "tester")
    upload = desk.add([*weekly_shop("A"), ("A", "never", -1, "X")], manager="North")
    web, path = signed_in(store, "North"), f"/export/left-out.csv?book={desk.id}&upload={upload.id}"
    assert web.get(path).status_code == 200
    reassign(store, desk.id, load_roster(store, desk.id).index.item(), "South", "admin")
    assert web.get(path).status_code == 404
