"""A page says what its link asked for in vain, and its heading and exports agree with its table."""

import io
import json
from datetime import date, datetime
from types import SimpleNamespace

import pandas as pd
import pytest

from pipeline.services.admin.policy import change_policy
from pipeline.views.risk import RiskFilter, clients_scored
from pipeline.views.risk_grid import grid_page
from tests.books import casino_nights, weekly_shop
from tests.dashboard.firm import signed_in
from tests.dashboard.test_overview import parts_of
from tests.dashboard.test_portfolio import Page


def view_of(desk, firm):
    return desk.view(SimpleNamespace(id=firm["run"]))


def test_a_client_with_a_concern_is_never_said_to_have_only_habits(desk):
    desk.add([*casino_nights("A", [250, 252, 255]), *weekly_shop("A"), *weekly_shop("B")])
    change_policy(desk.store, desk.id, {"threshold": 0.01}, "Every routine is a habit", "tester")
    view = desk.run()
    for chosen in (RiskFilter(), RiskFilter(status="Habit"), RiskFilter(category="Supermarket")):
        totals = clients_scored(view, chosen)
        assert (totals["clients"], totals["concerns"], totals["habits"]) == (2, 1, 1)
    assert "1 client with a concern Of 2" in Page(view, "/risk", "status=Habit").text


def test_a_link_to_what_no_longer_exists_says_so_on_every_page(firm, desk):
    view, client = view_of(desk, firm), f"/clients/{firm['client']}"
    gone = {
        "/worklist": ["segment=99", "segment=x", "manager=Gone", "detail=abc", "about=Gone"],
        "/risk": ["segment=99", "manager=Gone", "detail=abc", "category=Gone", "status=Gone"],
        "/cases": ["manager=Gone", "driver=Gone"],
        "/segments": ["segment=99", "client=1"],
        "/products": ["product=999", "answer=Gone"],
        "/audit": ["actor=Gone", "event=Gone"],
        client: ["concern=2001-01-01&about=1", "event=2001-01-01&about=1", "show=household"],
    }
    for path, queries in gone.items():
        assert "no longer exist" not in Page(view, path, "manager=North", "admin").text
        for query in queries:
            assert "no longer exist" in Page(view, path, query, "admin").text, (path, query)


def test_an_export_has_its_address_from_the_first_and_follows_controls_that_exist(firm, desk):
    for path, query in (("/risk", "manager=North"), ("/products", "answer=Gone")):
        page = Page(view_of(desk, firm), path, query, "admin")
        ids = [each.get("id") for each in parts_of(page.sent)]
        links = [each for each in parts_of(page.sent) if "download" in each]
        assert links
        for each in links:
            assert "attachment" in page.web.get(each["href"]).headers["Content-Disposition"]
            assert ("manager=North" in each["href"]) == (path == "/risk") and "Gone" not in each["href"]
            assert all(id in ids for id in json.loads(each["data-follows"]).values())


def test_by_client_the_export_is_in_the_order_of_the_page(firm, desk, store):
    web = signed_in(store, "admin")
    for sort in ("-status", "client", "-client", "-Supermarket", "Supermarket"):
        sent = web.get(f"/export/risk.csv?book={desk.id}&view=clients&sort={sort}").data
        shown = grid_page(view_of(desk, firm), RiskFilter(sort=sort), 50, 0)
        assert list(pd.read_csv(io.BytesIO(sent)).client_id) == list(shown.client_id)


def test_dates_in_workbooks_are_dates(firm, store):
    web = signed_in(store, "admin")
    dated = {"cases": ["due", "opened"], "worklist": ["start", "end"], "audit": ["time_utc"]}
    for name, columns in dated.items():
        sent = web.get(f"/export/{name}.xlsx?book={firm['book']}").data
        rows = pd.read_excel(io.BytesIO(sent), engine="calamine", dtype=object)
        for column in columns:
            assert {type(each) for each in rows[column].dropna()} in ({date}, {datetime}), (name, column)


@pytest.mark.parametrize("is_typed", [True, False])
def test_a_typed_threshold_is_not_blamed_on_the_book(desk, monkeypatch, is_typed):
    monkeypatch.setattr("pipeline.run.summary.calibrate_threshold", lambda scores: 0.2)
    monkeypatch.setattr("pipeline.run.policy.calibrate_threshold", lambda scores: 0.9)
    desk.add(weekly_shop("A"))
    if is_typed:
        change_policy(desk.store, desk.id, {"threshold": 0.9}, "By hand", "tester")
    text = Page(desk.run(), "/risk").text
    assert ("An admin set the threshold at 0.900" in text) == is_typed
    assert ("The book has changed" in text) != is_typed
