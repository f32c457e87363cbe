import io

import pandas as pd

from pipeline.views.details import detail_code
from tests.books import casino_nights, weekly_shop
from tests.casework import review
from tests.dashboard.firm import request_for, server_callbacks


def drawn(web, view, **filters):
    """The worklist's heading, totals and rows, as its callback sends them."""
    name, entry = next(each for each in server_callbacks(web).items() if "work-table" in each[0])
    values = {each["id"]: filters.get(each["id"].removeprefix("work-")) for each in entry["inputs"]}
    values |= {"work-page": (1, ""), "scope": {"book": view.book.id, "run": view.run.id}}
    return web.post("/_dash-update-component", json=request_for(name, entry, values)).text


def test_the_heading_the_totals_and_the_export_follow_the_filters(web, desk):
    stakes = {"A": 400, "B": 900, "C": 500}
    desk.add([row for each in "ABCD" for row in weekly_shop(each)])
    desk.add([row for each, stake in stakes.items() for row in casino_nights(each, [270, 272, 275], stake)])
    desk.add(
        zip("ABCD", ["North"] * 3 + ["South"], ["Bold", "Bold", "Shy", "Shy"], strict=True),
        "client_id,manager,Risk",
    )
    view, bold = desk.run(), detail_code("Risk", "Bold")

    assert all(words in drawn(web, view) for words in ("3 clients to look at", "3 new", "5,400"))
    narrowed = drawn(web, view, detail=bold)
    assert all(words in narrowed for words in ("2 clients to look at under", "2 new", "3,900"))
    sheet = web.get(f"/export/worklist.csv?book={desk.id}&detail={bold}").data
    assert list(pd.read_csv(io.BytesIO(sheet)).client_id) == ["B", "A"]

    for nobody in ({"manager": "South"}, {"show": "worse"}, {"about": "Windfall"}, {"detail": "mangled"}):
        text = drawn(web, view, **nobody)
        assert "No client matches these filters" in text and "Nothing stands out" not in text


def test_a_book_with_no_transactions_still_lists_its_cases(web, desk):
    desk.add([(f"C{number}", number) for number in range(6)], "client_id,aum")
    review(view := desk.run(), "C1", by_hand=True)
    assert all(words in drawn(web, view) for words in ("1 client to look at", "Opened by hand"))
    for path in ("worklist.csv", "cases.xlsx", "report.zip"):
        assert web.get(f"/export/{path}?book={desk.id}&from=2025-01-01&to=2099-01-01").status_code == 200
