"""The pages of a manager's day. Each is first seen to show the client, so that their absence means something."""

import re

import pytest

from dashboard.links import sealed
from pipeline.intake.watch_list import Payee
from pipeline.services.admin.erasure import erase_client
from pipeline.services.casework.watch_list import watch
from pipeline.store.kinds import Role
from pipeline.views.books import BookView
from pipeline.views.payees import find_payees
from pipeline.views.run_view import RunView
from pipeline.views.viewer import Viewer
from tests.copies import filled_once
from tests.dashboard.firm import (
    ISIN,
    as_text,
    page_requests,
    request_for,
    server_callbacks,
    signed_in,
    values_for,
)

THEIRS = re.compile(r"ZQ-7741|quillon|private remark|casino|zarathand (plc|trust)", re.I)


@pytest.fixture
@filled_once
def firm(firm, desk, store):
    watch(store, desk.id, [Payee("Quillon Zarathand")], "tester")
    (shop,) = desk.view(desk.run().run).records(
        "SELECT DISTINCT party_id FROM transactions WHERE text ILIKE '%tesco%'"
    )
    return firm | {"shop": sealed(shop["party_id"]), "security": sealed(ISIN)}


def pages(web, firm):
    """What each says. The firm's run is no longer the latest, so both are asked for."""
    callbacks, values = server_callbacks(web), values_for(firm)

    def ask(request):
        response = web.post("/_dash-update-component", json=request)
        assert response.status_code in (200, 204)
        return as_text(response)

    def part(output, **changed):
        named = [each for each in callbacks.items() if f"{output}." in each[0]]
        return " ".join(ask(request_for(*each, values | changed)) for each in named)

    def page(start, tab="", **changed):
        return " ".join(
            ask(request)
            for more in ("", f"&run={firm['run']}")
            for path, request in page_requests(web, firm | changed, more)
            if path.startswith(start) and request["inputs"][1]["value"].endswith(f"&{tab}{more}")
        )

    def export(name, method="GET"):
        return as_text(web.open(f"/export/{name}.csv", method=method, query_string=firm))

    return {
        "transactions": part("payment-list"),
        "transactions' filters": page("/clients/", "tab=transactions"),
        "transactions' export": export("transactions", "POST"),
        "payee": page("/payees/"),
        "security": page("/payees/", payee=firm["security"]),
        "security's holders": part("payee-clients", payee=firm["security"]),
        "shared payee's clients": part("payee-clients", payee=firm["shop"]),
        "payee search": part("found-payees", **{"client-search": "s"}),
        "watch list": part("watch-table"),
        "calls": page("/clients/", "tab=timeline"),
        "follow-ups": part("work-table", **{"work-list": "contact"}),
        "decisions": part("decision-list"),
        "decisions' export": export("decisions"),
    }


def showing(said, words=THEIRS):
    return {name for name, text in said.items() if words.search(text)}


def test_only_those_who_may_see_the_client_do_and_nobody_once_they_are_erased(firm, desk, store, caplog):
    checker, north, presenter = (
        signed_in(store, role) for role in (Role.COMPLIANCE, Role.MANAGER, Role.ADMIN)
    )
    presenter.post("/presenter", data={"on": "true"})
    said = pages(checker, firm)
    assert showing(said) == set(said)
    assert showing(pages(north, firm)) == set()
    view = RunView(BookView.open(store, desk.id, Viewer("admin", presenting=True)))
    (security,), _ = find_payees(view, "security")
    masked = pages(presenter, firm | {"security": sealed(security["subject"])})
    assert showing(masked) == set()
    assert showing(masked, re.compile("Client [A-Z]{3}|Party |Security |Hidden while")) == set(said) - {
        "watch list"
    }

    erase_client(store, desk.id, firm["client"], "tester")
    for _ in ("with what the server had kept", "after the next analysis"):
        said = pages(checker, firm)
        assert showing(said) == set()
        assert "Simulated 1" in said["shared payee's clients"] and "12 clients" in said["payee search"]
        desk.run()
    assert not caplog.records
