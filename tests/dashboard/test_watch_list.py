from pipeline.intake.watch_list import Payee
from pipeline.services.admin.users import add_user
from pipeline.services.casework.watch_list import watch
from pipeline.store.kinds import Role
from tests.books import day, decide, key_of, weekly_shop
from tests.casework import review
from tests.dashboard.firm import as_text, page_requests, signed_in


def test_a_payment_from_years_before_the_heatmaps_opens_everywhere(desk, store, caplog):
    desk.add([*weekly_shop("A"), ("A", day(-900), -20, "FPO DARREN COLE")])
    watch(store, desk.id, [Payee("Darren Cole")], "tester")
    view = desk.run()
    add_user(store, "Checker", Role.COMPLIANCE, None, None, "tester")
    firm = {
        "book": desk.id,
        "client": key_of(view, "A"),
        "case": review(view, "A"),
        "payee": 0,
        "decision": decide(view, "A").id,
    }
    web = signed_in(store, "Checker")
    (concern,) = view.records("FROM concerns")
    focus = f"&about={concern['party_id']}&concern={day(-900)}"
    for path, request in page_requests(web, firm, focus):
        if path.startswith(("/clients/", "/cases/")):
            assert web.post("/_dash-update-component", json=request).status_code == 200
    assert "Darren Cole" in as_text(web.get("/export/evidence.pdf", query_string=firm))
    assert not caplog.records
