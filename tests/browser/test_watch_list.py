from playwright.sync_api import expect

from dashboard.access.passwords import hash_password
from pipeline.services.admin.users import add_user, change_user, login_of
from pipeline.store.kinds import Role
from tests.books import Desk, day, weekly_shop
from tests.browser.server import serving_quickly
from tests.casework import review

PASSWORD = "correct horse battery"


def test_one_confirmed_case_reaches_another_clients_manager(own_store, new_tab, run_command, tmp_path):
    store = own_store
    desk = Desk(store, tmp_path)
    desk.add(
        [*weekly_shop("C1"), *weekly_shop("C2"), ("C2", day(270), -45, "FPO HOLLOWAY J")]
        + [("C1", day(230 + 6 * n), -900 - 100 * n, "FPO JAMES HOLLOWAY") for n in range(6)]
    )
    desk.add([("C1", "Ann Lister", "North"), ("C2", "Bea Marsh", "South")], "client_id,name,manager")
    for name, role in {"North": Role.MANAGER, "South": Role.MANAGER, "Checker": Role.COMPLIANCE}.items():
        add_user(store, name, role, hash_password(PASSWORD), None, "tester")
    change_user(store, login_of("South"), "tester", email="south@firm.example")
    case = review(desk.run(), "C1")

    with serving_quickly(store.home) as address:
        checker, south = tabs = [new_tab(address, private=True) for _ in range(2)]
        for tab, name in zip(tabs, ("Checker", "South"), strict=True):
            tab.open("/worklist")
            tab.sign_in(name, PASSWORD)
        south.see("No open concerns", "h1")

        checker.go(f"/cases/{case}?book={desk.id}")
        expect(checker.page.get_by_role("button", name="Add to the watch list")).to_have_count(0)
        checker.page.get_by_role("radio", name="Confirm the concern").check()
        checker.fill("Note", "She has never met him.")
        checker.press("Save")
        checker.press("Add to the watch list")
        checker.wait_for_analysis()
        checker.press("More")
        checker.page.get_by_role("menuitem", name="Watch list").click()
        checker.see("James Holloway", "#watch-table")
        checker.follow("James Holloway")
        checker.see("Ann Lister", "#payee-clients")
        checker.go(f"/watch-list?book={desk.id}")

        env = {"CLIENTLENS_HOME": str(store.home), "CLIENTLENS_URL": address}
        assert (
            run_command("digest", "--book", "Test book", "--out", tmp_path / "mail", env=env).exit_code == 0
        )
        (message,) = (each.read_text() for each in (tmp_path / "mail").glob("*south@firm.example*"))
        assert "1 client with a new concern" in message
        assert not any(name in message for name in ("Holloway", "Lister", "Marsh"))

        south.open(next(line for line in message.splitlines() if line.startswith(address)))
        south.see("Bea Marsh", "#work-table")
        south.see("£45 to Holloway J on 21 November; the payee is on the firm’s watch list", "#work-table")
        expect(south.page.locator("body")).not_to_contain_text("Lister")

        (tmp_path / "list.csv").write_text("Payee;Account no\nApex Recovery Ltd;4455 6677\n")
        checker.page.set_input_files("#watch-file input", tmp_path / "list.csv")
        checker.see("2 payees on the watch list", "h1")
        checker.page.get_by_role("row", name="James Holloway").get_by_role("button", name="Remove").click()
        checker.see("1 payee on the watch list", "h1")
        checker.wait_for_analysis()
        south.go("/worklist")
        south.see("No open concerns", "h1")
        for tab in tabs:
            tab.page.close()  # Before its server goes.
