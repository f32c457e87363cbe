"""The Book page and its PDF."""

from datetime import date

from pipeline.services.admin.users import add_user
from pipeline.services.casework.cases import Entry
from pipeline.store.kinds import Outcome, Role, Step
from tests.books import casino_nights, weekly_shop
from tests.casework import review
from tests.dashboard.firm import signed_in
from tests.dashboard.test_portfolio import Page, text_of

NAMES = {"A": "Ann Abel", "B": "Bea Bright", "C": "Cy Cole", "D": "Di Dunn"}
STAKES = {"A": 400, "B": 900, "C": 500}


def add_table(desk, names=NAMES):
    rows = [
        (id, name, "North" if id < "C" else "South", 1e6 * (n + 1))
        for n, (id, name) in enumerate(names.items())
    ]
    desk.add(rows, "client_id,name,manager,aum")


def add_statements(desk):
    desk.add([row for each in NAMES for row in weekly_shop(each)])
    desk.add([row for each, stake in STAKES.items() for row in casino_nights(each, [270, 272, 275], stake)])


def printed(view, user=None):
    return text_of(signed_in(view.store, user).get(f"/export/book.pdf?book={view.book.id}").data)


def test_the_page_and_its_one_page_pdf_follow_the_worklist_and_the_viewer(desk, store):
    add_table(desk)
    add_statements(desk)
    view = desk.run()
    (page,) = printed(view)
    for text in (Page(view, "/").text, " ".join(page.split())):
        assert "10m" in text and "Clients to call 3" in text and "5,400" in text
        assert text.index("Bea Bright") < text.index("Cy Cole") < text.index("Ann Abel")

    review(view, "B", Entry(Step.CLOSED, "A wedding", outcome=Outcome.EXPLAINED, until=date.today()))
    add_user(store, "north", Role.MANAGER, None, "North", "tester")
    for text in (Page(view, "/", user="north").text, " ".join(printed(view, "north")[0].split())):
        assert "3m" in text and "Clients to call 1" in text and "1,200" in text and "Cy Cole" not in text


def test_a_client_table_alone_gives_its_largest_clients_and_calls_nobody_clear(desk):
    add_table(desk, NAMES | {f"E{n}": "Wolfeschlegelstein " * 9 for n in range(20)})
    view = desk.run()
    (page,) = printed(view)
    for text in (Page(view, "/").text, " ".join(page.split())):
        assert "300m" in text and "Largest clients" in text and "nobody has been checked" in text
        assert "Clients to call" not in text


def test_too_short_a_history_is_not_taken_for_a_quiet_book(desk):
    desk.add(weekly_shop("A", days=range(250, 280, 7)))
    text = Page(desk.run(), "/").text
    assert "not yet enough data" in text and "1 not fully checked" in text and "Clients to call" not in text


def test_a_saved_link_to_the_worklist_still_opens_it(web):
    assert web.get("/?book=1&show=worse").location == "/worklist?book=1&show=worse"
    assert web.get("/?book=1").status_code == 200
